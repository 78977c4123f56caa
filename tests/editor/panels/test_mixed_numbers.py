"""A number field for values that differ."""

from layoutstudio.editor.panels.inspector.controls import LabelledNumber


def test_it_stays_blank_when_its_section_comes_into_view(qtbot):
    qtbot.addWidget(field := LabelledNumber("Text size", "Size", 0.01))
    field.show_value(None)
    field.show()
    assert field.text() == ""
