"""What a kit's rules do to the engine."""

from layoutstudio import Box, Element, Layout
from layoutstudio.engine.stage import Stage
from layoutstudio.engine.tidy import tidy
from layoutstudio.engine.tokens import to_edges, to_numbers
from layoutstudio.layout.kit import Kit, Label, Preset


def test_where_elements_may_overlap_only_doubles_go_and_nothing_lines_up():
    labels, presets = (Label("tree"), Label("dog")), (Preset("Picture", 500, 400),)
    kit = Kit(1, "Pictures", "px", 0.8, False, labels, presets, overlaps=True)
    layout = Layout(500, 400, [Element("tree", (100, 50, 150, 250))])
    ghosts = [Element("dog", box) for box in ((101.2, 260.1, 80, 60), (103, 262, 80, 60), (150.3, 280, 80, 60))]
    stage = Stage(layout, kit, layout.placed, layout.canvas)
    board = stage.board(to_numbers(ghosts, kit), to_edges([ghost.box for ghost in ghosts], layout.canvas))
    result = tidy(stage, board, may_drop=True)
    assert stage.boxes(result.board) == [Box(101, 260, 80, 60), Box(150, 280, 80, 60)]
    assert not result.collisions
