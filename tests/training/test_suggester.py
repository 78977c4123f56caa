"""The suggester's training, at a tiny scale."""

import itertools
import random

import lightgbm
import numpy as np
import onnxruntime
import pytest
import torch

from layoutstudio.engine.suggestion.canvas import LabelNumbers
from layoutstudio.engine.suggestion.ranking import Suggester, SuggesterModel, best_group
from layoutstudio.training.screens.patterns import synthetic_screens
from layoutstudio.training.suggester import pipeline
from layoutstudio.training.suggester.designs import by_groups, designs_of
from layoutstudio.training.suggester.network import slot_loss
from layoutstudio.training.suggester.next_element import padded, train_network
from layoutstudio.training.suggester.ranker import as_onnx, train_ranker
from tests.engine.suggestion.drawing import NAVBAR, ROW, design, repeated

LABELS = pipeline.kit_labels("screen")


@pytest.fixture(scope="module")
def designs():
    return designs_of(itertools.islice(synthetic_screens(random.Random(0), "screen"), 30), LabelNumbers(LABELS))


def session(model):
    return onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])


def test_exported_trees_answer_as_lightgbm_does():
    features = np.random.default_rng(0).normal(size=(400, 5)).astype(np.float32)
    data = lightgbm.Dataset(features, features[:, 0] * features[:, 1] > 0)
    booster = lightgbm.train({"objective": "binary", "verbose": -1, "num_threads": 1}, data, 10)
    (chances,) = session(as_onnx(booster)).run(None, {"features": features})
    assert chances[:, 0] == pytest.approx(booster.predict(features), abs=1e-5)


def test_the_network_learns(designs, tmp_path):
    drawn = [each.drawn.select(slice(32)) for each in designs]
    losses = []
    for steps in (1, 15):
        net = train_network(drawn, np.ones(len(drawn)), len(LABELS), steps, False, tmp_path / f"{steps}.safetensors")
        with torch.no_grad():
            losses.append(slot_loss(net, *padded(drawn)))
    assert (losses[1] < losses[0]).all()


def test_a_ranker_learns_that_a_list_goes_on(designs, tmp_path):
    settings = SuggesterModel(0.2, in_pixels=True)
    examples = pipeline.gather_examples(pipeline.any_kit_datasets([designs], 30), settings, tmp_path / "rough.onnx")
    suggester = Suggester(settings, None, session(train_ranker(examples, 60)))
    (rows,) = designs_of([design(NAVBAR + repeated(ROW, 3, dy=56))], LabelNumbers(LABELS))
    candidates, described = suggester.describe(rows.drawn)
    chosen = best_group(candidates, suggester.chances(candidates.origins, described), settings.threshold)
    assert candidates.boxes[chosen[0]].tolist() == [0, 240, 390, 56]


def test_drawing_by_groups_finishes_each_card_before_the_next():
    cards = repeated([("card", 0, 0, 100, 100), ("text", 10, 10, 80, 20)], 2, dx=120, columns=2)
    (lines,) = designs_of([design(cards[::2] + cards[1::2])], LabelNumbers())
    assert by_groups(lines.drawn).tolist() == [0, 2, 1, 3]
