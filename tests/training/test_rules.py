"""What is learnt from layouts without a network, what a kit's rules do to the engine, and kits written by hand."""

import shutil
from dataclasses import replace

import pytest

import layoutstudio
from layoutstudio import Box, Element, Layout, LayoutError, formats
from layoutstudio.engine.generation.context import GenerationContext
from layoutstudio.engine.generation.tidy import tidy
from layoutstudio.engine.matching.graphs import read_vocabulary
from layoutstudio.engine.matching.matcher import load_matcher
from layoutstudio.engine.tokens import to_edges, to_numbers
from layoutstudio.layout.kit import Kit, Label, Preset, find_kit, kit_of, load_kit, own_folder
from layoutstudio.layout.paths import MODEL_ZOO
from layoutstudio.layout.training_events import ValidationEvent
from layoutstudio.training.kits.card import TrainingSummary, model_card
from layoutstudio.training.kits.collection import collect, split
from layoutstudio.training.kits.describe import describe
from layoutstudio.training.kits.staging import kit_toml
from tests.fixtures.v1.kits.make_slides import slides


@pytest.fixture
def collected(tmp_path):
    def collected(layouts):
        layoutstudio.write(tmp_path / "data.jsonl", layouts)
        return collect([tmp_path / "data.jsonl"], formats.Job())

    return collected


def relabelled(layout, **names):
    return layout.with_elements(
        replace(element, label=names.get(element.label, element.label)) for element in layout.elements
    )


def flat(number, units="m", per_metre=1, wall=0):
    """A hall between a bedroom and a studio."""
    left, depth = 3 + number / 20, 4 + number / 30
    rooms = {"Bedroom": (0, 0, left, depth), "gallery": (left, 0, 1.5, depth), "studio": (left + 1.5, 0, 4, depth)}
    boxes = {
        label: [side * per_metre for side in Box(*box).moved(1, 1).grown(-wall / 2)] for label, box in rooms.items()
    }
    return Layout(14 * per_metre, 8 * per_metre, [Element(label, box) for label, box in boxes.items()], units=units)


def test_labels_canvas_and_looks_come_from_the_layouts():
    kit = describe([relabelled(slide, bullet="List-Item", headline="heading") for slide in slides(40)], "my-deck").kit
    assert (kit.title, kit.units, kit.aspect) == ("My deck", "px", 0.5625)
    assert kit.presets == (Preset("Landscape", 960, 540),)
    assert kit.names == ("List-Item", "heading", "page number", "photo")
    assert not (kit.nests or kit.overlaps or kit.tiles)
    number = kit.label("page number")
    assert (number.size, number.look, number.rigid) == (pytest.approx((40 / 960, 25 / 540), abs=1e-4), "box", True)
    assert kit.label("heading").look in ("title", "text") and not kit.label("heading").rigid
    assert kit.label("photo").look == "image"
    assert len({label.colour for label in kit.labels}) == 4


def test_what_nests_is_learnt_label_by_label():
    framed = [slide.adding([Element("frame", slide.elements[0].box.grown(8))]) for slide in slides(30)]
    kit = describe(framed, "framed").kit
    assert kit.may_nest("headline", "frame") and not kit.overlaps
    assert not kit.may_nest("bullet", "frame") and not kit.may_nest("frame", "headline")


def test_elements_that_usually_cross_make_a_kit_that_overlaps():
    crossed = [
        slide.adding(Element("sticker", e.box.moved(20, 20)) for e in slide.elements[:2]) for slide in slides(30)
    ]
    assert describe(crossed, "collage").kit.overlaps
    assert not describe(crossed[:3] + slides(30), "slips").kit.overlaps


def test_portrait_and_landscape_are_told_apart():
    kit = describe(slides(30) + [replace(slide, height=1400) for slide in slides(10)], "mixed").kit
    assert [preset.name for preset in kit.presets] == ["Landscape", "Portrait"]
    assert (kit.style(540 / 960).number, kit.style(1400 / 960).number) == (0, 1)
    assert 1400 / 960 / kit.aspect < 1.5  # so it is taken in one frame


@pytest.mark.parametrize("wall", [0, 0.1])
def test_rooms_in_real_units_make_a_kit_that_tiles(wall):
    kit, _, plans, *_ = describe([flat(n, wall=wall) for n in range(20)] + [flat(20, "mm", 1000, wall)], "flats")
    assert kit.tiles and kit.units == "m"
    assert Box.of(plans[-1].outline) == pytest.approx(Box(1, 1, 9.5, 4 + 2 / 3).grown(-wall / 2), abs=1e-3)
    gallery, studio = kit.label("gallery"), kit.label("studio")
    assert (gallery.narrowest, studio.narrowest) == pytest.approx((1.5 - wall, 4 - wall))
    assert gallery.smallest == pytest.approx(5.8, abs=0.4) and gallery.passage > 4 * studio.passage
    assert kit.label("bedroom").needs_daylight


def test_a_grid_of_pixels_or_of_millimetres_is_no_plan():
    for units in ("px", "mm"):
        assert not describe([flat(n, units, 20) for n in range(20)], "grid").kit.tiles


def test_what_cannot_be_learnt_from_is_counted_and_spellings_are_merged(collected):
    good = slides(25)
    odd = [good[0], good[1].with_elements([]), good[2].adding([Element(box=(1, 1, 5, 5))])]
    found = collected([*good[:-1], relabelled(good[-1], headline="Head_Line"), *odd])
    assert found.omissions == "1 repeated, 1 with no box on the canvas, 1 with a box that has no label"
    assert {e.label for layout in found.layouts for e in layout.elements} == {e.label for s in good for e in s.elements}
    assert [len(part) for part in split(found.layouts)] == [21, 4]
    assert collected(good[::-1]).digest == found.digest


def test_too_few_layouts_or_too_many_labels_are_refused(collected):
    with pytest.raises(LayoutError, match=r"needs at least 20 labelled layouts, and found 7 \(left out: 21 repeated"):
        collected(slides(7) * 4)
    with pytest.raises(LayoutError, match="303 different labels, and a kit has at most 256"):
        collected([relabelled(slide, headline=f"Layer {n}") for n, slide in enumerate(slides(300))])


def test_a_label_stays_text_in_the_kit_and_its_card(collected, tmp_path):
    odd = '<b>&"/\\|厨房]]'
    collection = collected([relabelled(slide, photo=odd) for slide in slides(20)])
    kit = describe(collection.layouts, "odd").kit
    (tmp_path / "kit.toml").write_bytes(kit_toml(kit))
    assert odd in kit.names and load_kit(tmp_path).labels == kit.labels
    assert '| \\<b\\>\\&"/\\\\\\|厨房\\]\\] |' in model_card(
        kit, "", collection, TrainingSummary(None, 1, 1, "a CPU", [ValidationEvent(1, 2.0)])
    )


@pytest.mark.parametrize(
    "name", ["", "..", "../up", "a/b", "a\\b", ".hidden", "-x", "two words", "NUL", "x" * 41, "a\n"]
)
def test_a_name_that_is_no_plain_folder_name_is_refused(name):
    with pytest.raises(LayoutError, match="cannot name a kit"):
        own_folder(name)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "version 2 is newer"),
        ('name = "list"', 'name = "Text"', "comes twice"),
        ("#475569", "red;", "must be written like"),
        ('look = "table"', 'art = "../../x.svg"', "must lie in the kit's folder"),
        ("width = 420", "width = 0", "must be above zero"),
    ],
)
def test_a_kit_edited_by_hand_is_read_again_and_its_faults_are_named(home, old, new, message):
    file = own_folder("страницы") / "kit.toml"
    file.parent.mkdir(parents=True)
    shutil.copy(MODEL_ZOO / "document" / "kit.toml", file)
    assert find_kit("страницы").title == "Document page"
    file.write_text(file.read_text().replace(old, new) + "\n")
    with pytest.raises(LayoutError, match=f"kit.toml: .*{message}"):
        find_kit("страницы")
    assert kit_of(Layout(595, 842, [Element("figure", (0, 0, 9, 9))])).name == "document"


def test_the_matcher_tells_apart_labels_whose_hashes_collide():
    vocabulary, names = (
        read_vocabulary(MODEL_ZOO / "matcher"),
        ("list-item", "picture", "page-footer", "section-header"),
    )
    assert len({vocabulary.number("mine", name) for name in names}) == 2
    assert len({vocabulary.number("mine", name, names) for name in names}) == 4


def test_a_matcher_in_the_users_folder_takes_the_place_of_the_shipped_one(home):
    shipped, own = load_matcher(), shutil.copytree(MODEL_ZOO / "matcher", home / "matcher")
    with (own / "matcher.toml").open("a") as file:
        file.write("# mine\n")
    assert load_matcher().fingerprint != shipped.fingerprint  # so a library is indexed again


def test_where_elements_may_overlap_only_doubles_go_and_nothing_lines_up():
    labels, presets = (Label("tree"), Label("dog")), (Preset("Picture", 500, 400),)
    kit = Kit(1, "Pictures", "px", 0.8, False, labels, presets, overlaps=True)
    layout = Layout(500, 400, [Element("tree", (100, 50, 150, 250))])
    ghosts = [Element("dog", box) for box in ((101.2, 260.1, 80, 60), (103, 262, 80, 60), (150.3, 280, 80, 60))]
    context = GenerationContext(layout, kit, layout.placed, layout.canvas)
    problem = context.problem(to_numbers(ghosts, kit), to_edges([ghost.box for ghost in ghosts], layout.canvas))
    result = tidy(context, problem, may_drop=True)
    assert context.boxes(result.problem) == [Box(101, 260, 80, 60), Box(150, 280, 80, 60)]
    assert not result.collisions
