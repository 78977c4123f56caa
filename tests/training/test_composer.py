"""The composer's data and training."""

import gzip
import json

import numpy as np
import pytest
import torch

from layoutstudio.engine.text import facts, models
from layoutstudio.engine.text.encoder import load_encoder
from layoutstudio.engine.text.features import word_features
from layoutstudio.engine.text.words import words_of
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.training import weights
from layoutstudio.training.composer import placer_task, reader_task
from layoutstudio.training.composer.annotation import Annotator
from layoutstudio.training.composer.corpus import DescriptionCorpus
from layoutstudio.training.composer.description import Description, LayoutArrays
from layoutstudio.training.composer.reader import ReaderNetwork
from layoutstudio.training.composer.synthetic import DescriptionWriter
from layoutstudio.training.composer.wording import load_wording

ROOMS = {"kitchen": [(6, 0, 3, 3)], "living room": [(0, 0, 6, 5)], "bedroom": [(0, 5, 4, 4), (4, 5, 5, 4)]}
PLAN = Layout(
    9,
    9,
    tuple(Element(label, box) for label, boxes in ROOMS.items() for box in boxes),
    "floorplan",
    outline=((0, 0), (9, 0), (9, 9), (0, 9)),
)


@pytest.fixture
def corpus(tmp_path):
    for name in load_wording().kits:
        names = find_kit(name).names
        elements = [{"label": names[n], "box": [n, 3 * n, 4, 2]} for n in range(3)]
        record = {"kit": name, "width": 9, "height": 9, "text": f"The {names[0]} is on the left.", "elements": elements}
        (tmp_path / name).mkdir()
        for part in ("train", "val"):
            (tmp_path / name / f"{part}.jsonl.gz").write_bytes(gzip.compress(f"{json.dumps(record)}\n".encode() * 4))
    made = DescriptionCorpus(tmp_path, tmp_path / "encoded", load_encoder())
    made.fillers = ["plum"]
    return made


def test_training_never_sees_a_held_out_phrase():
    train, test = (load_wording().phrases_of(split) for split in ("train", "test"))
    assert all(test[kind] and not set(test[kind]) & set(train[kind]) for kind in train)


def test_synthetic_descriptions_state_only_what_is_true_of_their_mirrored_layouts():
    kit = find_kit("floorplan")
    writer, stated = DescriptionWriter(kit, [LayoutArrays.of(PLAN, kit)], "train", ["plum"], seed=0), 0
    for text in (writer.write() for _ in range(200)):
        thirds, holds = facts.thirds(text.shapes.edges), facts.relations(text.shapes.edges)
        members = [text.entities[owner] for owner in text.owners]
        for mention, rows in zip(text.mentions, members, strict=True):
            assert all(mention.across in (1, 1 << x) and mention.down in (1, 1 << y) for x, y in thirds[rows])
            assert mention.numeral < 0 or text.words[mention.numeral] in (str(len(rows)), "pair", "couple")
        for (a, b), bits in text.links.items():
            assert holds[np.ix_(members[a], members[b])][..., bits.bit_length() - 1].all()
            stated += 1
    assert stated > 50


def test_a_turned_plan_has_its_walls_on_the_right_sides():
    shapes = LayoutArrays.of(PLAN, find_kit("floorplan")).mirrored(across=True, turned=True)
    assert [edges[side] for side, edges in zip(shapes.walls, shapes.wall_edges, strict=True)] == list(shapes.walls // 2)


def test_a_persons_numbered_rooms_are_matched_by_where_they_are_said_to_be():
    kit = find_kit("floorplan")
    words = words_of("Bedroom 1 is in the south east. Bedroom 2 is south west, near bedroom 1.")
    text = Annotator(kit).annotated(words, LayoutArrays.of(PLAN, kit))
    assert text.owners == [0, 1, 0] and text.entities == [[3], [2]] and text.implied.sum() == 2


def test_both_networks_learn(corpus, monkeypatch):
    for module, name, size in (
        (reader_task, "ENCODED", 4),
        (reader_task, "FRESH", 4),
        (reader_task, "VALIDATION_SIZE", 6),
        (placer_task, "FRESH", 14),
    ):
        monkeypatch.setattr(module, name, size)
    torch.manual_seed(0)
    reading = reader_task.ReaderTask(corpus, 0)
    for course in (reading, placer_task.PlacerTask(corpus, reading.net, 0)):
        with torch.no_grad():
            before = sum(course.validate().values())
        optimiser = torch.optim.Adam(course.net.parameters(), 0.002)
        for _ in range(3):
            course.net.train().zero_grad()
            course.backward()
            optimiser.step()
        with torch.no_grad():
            assert sum(course.validate().values()) < 0.95 * before


def test_the_shipped_reader_graph_agrees_with_its_network(corpus):
    net = ReaderNetwork([len(kit.labels) for kit in corpus.kits]).eval()
    net.load_state_dict(weights.load(models.FOLDER / "reader.safetensors"))
    words = words_of("two buttons under a map")
    context = corpus.encoder.in_context(words)
    with torch.no_grad():
        expected = reader_task.read_annotated(net, [Description(corpus.kits[0], words, context=context)], corpus)
    found = models.load_composer().read(0, context, word_features(words, corpus.encoder), np.zeros(1, int))
    assert found.labels == pytest.approx(expected.labels[0].softmax(-1).numpy(), abs=0.05)
