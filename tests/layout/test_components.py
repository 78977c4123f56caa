# ruff: noqa: B023 (each action is called in the round that made it)
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from layoutstudio import Box, LayoutError
from layoutstudio.layout import components, edits, groups
from layoutstudio.layout.nesting import reparent
from layoutstudio.layout.properties import Options
from layoutstudio.layout.tree import check_tree, tree_of
from tests.layout.test_stacks import LONG, card, get, keys, part, reflowed, screen


class Pages:
    """A file that is edited as the editor does it. Page 0 has the master of a bar, and page 1 an instance."""

    def __init__(self, first=None, root="bar"):
        bar = screen(
            part("bar", "card", (0, 700, 390, 80), name="Bar"),
            part("title", "link", (16, 710, 100, 30), "bar", text="Home"),
            part("tabs", "tabs", (130, 710, 200, 40), "bar", text="A, B, C"),
        )
        self.pages = [first or bar, screen(), screen()]
        self.name = self.make(0, root).component
        self.place(1, (0, 100))

    def edit(self, page, layout):
        after = [*self.pages[:page], reflowed(self.pages[page], layout), *self.pages[page + 1 :]]
        self.pages = components.update_instances(self.pages, after)

    def make(self, page, *ids):
        layout, master = components.make_component(self.pages, page, keys(self.pages[page], *ids))
        self.edit(page, layout)
        return master

    def place(self, page, corner, name=None):
        master = components.masters(self.pages)[name or self.name]
        layout, root = components.add_instance(self.pages[page], master, corner)
        self.edit(page, layout)
        return root

    def the(self, page, label):
        return next(element for element in self.pages[page].elements if element.label == label)

    def change(self, page, label, **fields):
        self.edit(page, self.pages[page].updating([replace(self.the(page, label), **fields)]))

    def apply(self, page, edit, label, *arguments):
        self.edit(page, edit(self.pages[page], {self.the(page, label).key}, *arguments))

    def labels(self, page):
        return [element.label for element in self.pages[page].elements]


def test_instances_follow_words_geometry_and_structure_in_their_own_place():
    file = Pages()
    untouched, key = file.pages[2], file.the(1, "link").key
    file.change(0, "link", text="Start")
    file.apply(0, edits.move, "link", 4, 6)
    file.apply(0, edits.delete, "tabs")
    file.edit(0, file.pages[0].adding([part(None, "icon", (350, 720, 24, 24), "bar")]))
    assert file.labels(1) == ["card", "link", "icon"]
    assert (file.the(1, "link").text, file.the(1, "link").box[:2], file.the(1, "link").key) == ("Start", (20, 116), key)
    assert file.the(1, "icon").box == (350, 120, 24, 24) and file.pages[2] is untouched


def test_moving_a_master_leaves_other_pages_alone():
    file = Pages()
    other = file.pages[1]
    file.apply(0, edits.move, "card", 0, -50)
    assert file.pages[1] is other


def test_overrides_stay_one_by_one_until_they_are_reset():
    file = Pages()
    file.change(1, "link", text="Cart", link="Checkout")
    file.change(1, "tabs", options=Options(selected=1))
    file.change(0, "link", text="Start", bold=True)
    for selected in (1, 2):
        file.change(0, "tabs", text="X, Y, Z", options=Options(selected=selected, disabled=True))
    assert (file.the(1, "link").text, file.the(1, "link").link, file.the(1, "link").bold) == ("Cart", "Checkout", True)
    assert (file.the(1, "tabs").text, file.the(1, "tabs").options) == ("X, Y, Z", Options(selected=1, disabled=True))
    file.edit(1, components.reset_overrides(file.pages, 1, {file.the(1, "card").key}))
    assert (file.the(1, "link").text, file.the(1, "tabs").options.selected) == ("Start", 2)
    assert not any(element.instance.overrides for element in file.pages[1].elements)


def test_what_is_added_to_or_deleted_from_an_instance_stays_so():
    file = Pages()
    file.apply(1, edits.delete, "tabs")
    file.edit(1, file.pages[1].adding([part("own", "badge", (300, 110, 40, 20), file.the(1, "card").id)]))
    file.change(0, "link", text="Start")
    assert file.labels(1) == ["card", "link", "badge"] and file.the(1, "link").text == "Start"


def test_an_instance_with_longer_words_is_laid_out_for_them():
    file = Pages(card(), "card")
    file.change(1, "text", text=LONG)
    height = file.the(1, "card").box.height
    file.change(0, "button", box=file.the(0, "button").box._replace(height=60), sizing=("fill", "fixed"))
    assert file.the(1, "card").box.height == pytest.approx(height + 16, abs=0.05)


def test_a_copy_of_a_master_or_of_its_page_is_an_instance():
    file = Pages()
    file.edit(2, file.pages[2].adding(edits.copies(file.pages[0].elements, file.pages[2], 0, -100)))
    file.pages = components.update_instances(file.pages, [*file.pages, replace(file.pages[0])])
    file.change(0, "link", text="Start")
    assert [file.the(page, "link").text for page in range(4)] == ["Start"] * 4
    assert [file.the(page, "card").component for page in range(4)] == ["Bar", None, None, None]


def test_a_master_that_is_cut_and_pasted_keeps_its_instances():
    file = Pages()
    file.change(1, "tabs", text="Own")
    cut = file.pages[0].elements
    file.apply(0, edits.delete, "card")
    file.edit(2, file.pages[2].adding(edits.copies(cut, file.pages[2])))
    file.change(2, "link", text="Start")
    assert [element.text for element in file.pages[1].elements] == [None, "Start", "Own"]


def test_instances_outlive_their_masters_page_and_one_can_take_over():
    file = Pages()
    file.place(2, (0, 0))
    rest = file.pages[1:]
    file.pages = components.update_instances(file.pages, rest)
    assert file.pages == rest
    assert file.make(0, file.the(0, "card").id).component == "Bar"
    file.change(0, "link", text="Start")
    assert file.the(1, "link").text == "Start"


def test_detached_and_locked_instances_do_not_follow():
    file = Pages()
    file.place(2, (0, 0))
    file.apply(1, components.detach, "link")
    file.apply(2, edits.lock, "card", True)
    file.change(0, "link", text="Start")
    assert file.the(1, "link").text == file.the(2, "link").text == "Home"
    file.apply(2, edits.lock, "card", False)
    assert file.the(2, "link").text == "Start"


def test_a_locked_part_of_an_instance_outlives_the_group_that_its_master_gives_up():
    file = Pages()
    file.edit(0, groups.group(file.pages[0], keys(file.pages[0], "title", "tabs"))[0])
    file.apply(1, edits.lock, "link", True)
    locked = file.the(1, "link")
    file.edit(0, groups.ungroup(file.pages[0], {file.the(0, "group").key})[0])
    assert file.labels(1) == ["card", "link", "tabs"]
    assert file.the(1, "link") == replace(locked, parent=file.the(1, "card").id)


def test_nested_instances_follow_and_cycles_are_refused():
    file = Pages()
    outer = file.make(1, file.the(1, "card").id)
    file.place(2, (0, 300), outer.component)
    file.change(0, "link", text="Start")
    assert file.the(2, "link").text == "Start"
    for name, message in (("Bar", "'Bar' cannot be put inside itself$"), (outer.component, "inside itself, by way of")):
        root = file.place(0, (0, 0), name)
        with pytest.raises(LayoutError, match=message):
            file.edit(0, reparent(file.pages[0], {root.key}, get(file.pages[0], "bar")))


def test_renaming_keeps_the_tie():
    file = Pages()
    file.pages = components.update_instances(file.pages, components.rename_component(file.pages, "Bar", "Footer"))
    file.change(0, "link", text="Start")
    assert (file.the(1, "link").text, file.the(1, "link").instance.component) == ("Start", "Footer")


@given(st.data())
def test_any_edits_leave_a_sound_file_that_needs_no_further_update(data):
    file = Pages()
    for _ in range(10):
        page = data.draw(st.integers(0, 2))
        layout = file.pages[page]
        if not layout.elements:
            file.edit(page, screen(part("x", "card", (0, 0, 300, 300))))
            continue
        one, other = (data.draw(st.sampled_from(layout.elements)) for _ in range(2))
        chosen, found = {one.key}, list(components.masters(file.pages).values())
        actions = {
            "move": lambda: edits.move(layout, chosen, 7, 3),
            "size": lambda: edits.fit(layout, chosen, Box(5, 5, 90, 50)),
            "words": lambda: layout.updating([replace(one, text=None if one.locked else "Words")]),
            "delete": lambda: edits.delete(layout, chosen),
            "lock": lambda: edits.lock(layout, chosen, not one.locked),
            "copy": lambda: layout.adding(edits.copies(tree_of(layout).subtrees(chosen), layout, 5, 5)),
            "order": lambda: edits.restack(layout, chosen, True, True),
            "nest": lambda: reparent(layout, chosen, other),
            "make": lambda: components.make_component(file.pages, page, {one.key, other.key})[0],
            "place": lambda: components.add_instance(layout, found[-1], (9, 9))[0] if found else layout,
            "reset": lambda: components.reset_overrides(file.pages, page, chosen),
            "detach": lambda: components.detach(layout, chosen),
        }  # fmt: skip
        try:
            file.edit(page, actions[data.draw(st.sampled_from(sorted(actions)))]())
        except LayoutError as error:
            assert any(words in str(error) for words in ("itself", "locked", "instance", "already", "deleted"))
        for each in file.pages:
            check_tree(each.elements)
            assert len(keys(each)) == len(each.elements)
        assert components.update_instances(file.pages, [replace(each) for each in file.pages]) == file.pages
