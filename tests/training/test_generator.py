from pathlib import Path

import numpy as np
import pytest
import torch

import layoutstudio
from layoutstudio.engine import runtime
from layoutstudio.engine.generation.generator import (
    INTEGER_SAMPLER,
    READER,
    SAMPLER,
    STATE,
    WEIGHTS,
    Conditioning,
    Generator,
    NoiseSchedule,
    unknown_elements,
)
from layoutstudio.engine.matching import matcher
from layoutstudio.engine.matching.graphs import read_vocabulary, stack
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.tokens import Task, to_edges, to_numbers
from layoutstudio.layout.kit import find_kit
from layoutstudio.training import weights
from layoutstudio.training.generator import constraints
from layoutstudio.training.generator.data import LayoutDataset
from layoutstudio.training.generator.export import export
from layoutstudio.training.generator.loss import ConstraintWeights
from layoutstudio.training.generator.network import Denoiser, denoiser_from
from layoutstudio.training.generator.sampler import CountAndLabel, SamplerStep
from layoutstudio.training.generator.task import GeneratorTask
from layoutstudio.training.loop import TrainingConfig, train
from layoutstudio.training.matcher.data import GraphCorpus
from layoutstudio.training.matcher.network import GraphBatch, GraphMatchingNetwork
from layoutstudio.training.matcher.task import MatcherTask
from tests.samples import ARTICLE, SIGN_IN, sample, shaken

CPU = torch.device("cpu")
torch.set_num_threads(1)


def check_against_torch(folder, net, path):
    layout = sample(path, [0, 1, 3])
    kit = find_kit(layout.kit)
    edges = to_edges([element.box for element in layout.elements], layout.canvas)
    scene = Conditioning(to_numbers(layout.elements, kit), edges, 0, np.array([0.1, 0.5, 0.9, 0.95]))
    feed = Generator(kit).feed(
        scene, Task.COMPLETE, unknown_elements(5), NoiseSchedule((2, 0.7, 0.3), 0.8), np.random.default_rng(0), 2
    )
    tensors = {name: torch.tensor(value) for name, value in feed.items()}
    state = [tensors.pop(f"first_{name}") for name in STATE]
    with torch.no_grad():
        for index in range(tensors.pop("steps")):
            state = SamplerStep(net)(torch.tensor([index]), *state, **tensors)
    for graph, tolerance in ((SAMPLER, 1e-4), (INTEGER_SAMPLER, 0.02)):
        for found, expected in zip(runtime.open_session(folder / graph).run(None, feed), state, strict=True):
            assert np.abs(found - expected.numpy()).mean() < tolerance

    asked = {name: tensors[name] for name in ("hot", "scale", "style")}
    asked |= {"known": state[0], "valid": tensors["slot"] == 0, "warp": tensors["style"]}
    found = runtime.open_session(folder / READER).run(None, {name: value.numpy() for name, value in asked.items()})
    for ours, theirs in zip(found, CountAndLabel(net)(**asked), strict=True):
        assert ours == pytest.approx(theirs.detach().numpy(), abs=1e-4)


@pytest.mark.parametrize("path", [SIGN_IN, ARTICLE], ids=["ui", "document"])
def test_the_shipped_onnx_matches_torch(path):
    folder = Path(find_kit(sample(path).kit).folder)
    check_against_torch(folder, denoiser_from(weights.load(folder / WEIGHTS)), path)


def test_training_learns_resumes_and_exports(tmp_path):
    torch.manual_seed(0)
    corpus = LayoutDataset([shaken(sample(ARTICLE), seed, 0.002) for seed in range(8)], find_kit("document"), CPU)
    reports = {}
    for until in (10, 25):
        task = GeneratorTask(Denoiser(5, layers=1), corpus, corpus, 16, ConstraintWeights(1, 1, 1))
        config, checkpoint = TrainingConfig(steps=until, warm_up=2, report_every=5), tmp_path / "checkpoint.safetensors"
        train(task, config, checkpoint, lambda progress, losses: reports.update({progress.step: sum(losses.values())}))
    assert list(reports) == [5, 10, 15, 20, 25]
    assert reports[25] < reports[15] < reports[10] < reports[5]
    export(task.net, tmp_path)
    check_against_torch(tmp_path, denoiser_from(weights.load(tmp_path / WEIGHTS)), ARTICLE)
    assert str(Path(torch.__file__).parent).encode() not in (tmp_path / SAMPLER).read_bytes()


def test_noised_batches_give_away_nothing_that_is_asked():
    torch.manual_seed(0)
    noised = LayoutDataset([sample(SIGN_IN)], find_kit("ui"), CPU).draw(400)
    counting = noised.task == Task.COUNT
    assert not (noised.sigma[counting].any(-1) & noised.valid[counting]).any()
    assert not noised.inputs.sought[counting].any()
    assert not noised.belief[noised.unnamed & (noised.slot == 0)].any()
    assert torch.equal(noised.x[noised.sigma == 0], noised.clean[noised.sigma == 0])


def test_the_label_mix_can_be_matched():
    kit, with_table, without = find_kit("document"), sample(ARTICLE), sample(ARTICLE, [0, 1, 2, 5])
    corpus = LayoutDataset([with_table] + [without] * 3, kit, CPU)
    corpus.mix_like(LayoutDataset([with_table, without], kit, CPU))
    assert corpus.weight[0] / corpus.weight.sum() == pytest.approx(0.5, abs=0.01)


def test_laces_constraints_by_hand():
    real = torch.ones(1, 2, dtype=torch.bool)
    stacked = torch.tensor([[[0.1, 0.1, 0.5, 0.2], [0.1, 0.4, 0.9, 0.6]]])
    shifted = stacked + torch.tensor([[[0, 0, 0, 0], [0.06, 0, 0, 0]]])
    nested = torch.tensor([[[0, 0, 1, 1], [0.25, 0.25, 0.75, 0.75]]])
    assert constraints.local_alignment(stacked, real) == constraints.overlap(stacked, real) == 0
    assert constraints.local_alignment(shifted, real).item() == pytest.approx(-2 * np.log(0.94))
    assert constraints.global_alignment(shifted, stacked, real).item() == pytest.approx(-np.log(1 - 0.06 / 6))
    assert constraints.overlap(nested, real).item() == pytest.approx(0.25 + 1, abs=1e-3)
    assert constraints.weight(torch.tensor([0, 0.1, 5])).tolist() == pytest.approx([1, 0.33, 0], abs=0.01)


def test_the_shipped_matcher_matches_torch():
    net, shipped = GraphMatchingNetwork().eval(), matcher.load_matcher()
    net.load_state_dict(weights.load(matcher.FOLDER / matcher.WEIGHTS))
    pair = [shipped.graph(sample(SIGN_IN)), shipped.graph(shaken(sample(SIGN_IN, [0, 3, 4, 7])))]
    graphs = GraphBatch(*map(torch.tensor, stack(pair)))
    with torch.no_grad():
        nodes = net.encode(graphs)
        expected, (found,) = net.match(nodes, graphs)[0], shipped.match(pair[0], pair[1:])
        assert shipped.vectors(pair) == pytest.approx(net.vectors(nodes, graphs).numpy(), abs=1e-4)
    assert found.distance == pytest.approx(expected.distance.item(), abs=1e-4)
    assert found.attention == pytest.approx(expected.attention[-1][0, :, :4].exp().numpy(), abs=1e-3)


def test_the_matcher_learns(tmp_path):
    torch.manual_seed(0)
    layouts = layoutstudio.read(GALLERY / "document.jsonl.gz")[:40]
    corpora = {"document": GraphCorpus(layouts, "document", read_vocabulary(matcher.FOLDER))}
    task, reports = MatcherTask(GraphMatchingNetwork(), corpora, corpora, 4), []
    config = TrainingConfig(steps=16, warm_up=2, report_every=16)
    before = sum(task.validate().values())
    train(task, config, tmp_path / "checkpoint.safetensors", lambda _, losses: reports.append(sum(losses.values())))
    assert reports[-1] < 0.8 * before
