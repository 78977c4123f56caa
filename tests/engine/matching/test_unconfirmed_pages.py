"""What nobody has confirmed is neither searched nor learnt from."""

import layoutstudio
from layoutstudio import Element, Layout, formats
from layoutstudio.engine.matching.indexing import index_files
from layoutstudio.engine.matching.library import Library
from layoutstudio.layout import review
from layoutstudio.layout.model import Underlay
from layoutstudio.training.kits.collection import collect


def test_pages_with_ghosts_stay_out_of_a_library_and_of_training(tmp_path):
    blank = Layout(600, 800, kit="document", underlay=Underlay(str(tmp_path / "a.png"), layoutstudio.Box(0, 0, 6, 8)))
    pages = [review.proposed(blank, [review.as_ghost(Element("text", (9, 9, 99, 50 + n)), 0.9)]) for n in range(22)]
    layoutstudio.write(file := tmp_path / "work.jsonl", [*map(review.confirmed, pages[:20]), *pages[20:]])
    collected = collect([file], formats.Job())
    assert (len(collected.layouts), collected.omissions) == (20, "2 not confirmed")
    *_, progress = index_files(Library(tmp_path / "library", create=True), [file])
    assert progress.added == 20 and [each.endswith("it is not confirmed") for each in progress.problems] == [True] * 2
