"""Starts a kit's generator from another kit's weights. Only the rows that stand for labels need to change."""

from collections.abc import Sequence
from pathlib import Path

import safetensors
import torch
import torch.nn.functional as F
from torch import Tensor

from layoutstudio.engine.generation.generator import WEIGHTS
from layoutstudio.engine.tokens import CONTEXT
from layoutstudio.layout.errors import ModelError
from layoutstudio.layout.kit import Kit
from layoutstudio.training import weights
from layoutstudio.training.synonyms import find_synonym

from .batch import PADDING
from .data import LayoutDataset
from .encodings import encoding_of
from .loss import ConstraintWeights
from .network import Denoiser, denoiser_from, network_coordinates
from .sampler import CountAndLabel
from .task import GeneratorTask

EXAMPLES = 6  # layouts of each label, whose boxes the source network is asked to name
TRIAL_SIZE = 96  # examples on which source kits are compared
NEW_LABEL_NOISE = 0.5  # noise on a new label's row, so that the network can tell it from similar ones at once


def best_warm_start(sources: Sequence[Kit], dataset: LayoutDataset) -> tuple[Kit, Denoiser]:
    """The kit whose weights have the lowest loss on these layouts, and those weights adapted to their labels."""

    def loss(candidate: tuple[Kit, Denoiser]) -> float:
        return sum(
            GeneratorTask(candidate[1], dataset, dataset, TRIAL_SIZE, ConstraintWeights(), TRIAL_SIZE)
            .validate()
            .values()
        )

    candidates = [(source, warm_started(source, dataset)) for source in sources]
    return min(candidates, key=loss) if len(candidates) > 1 else candidates[0]


def load_denoiser(kit: Kit) -> Denoiser:
    file = Path(kit.folder) / WEIGHTS
    try:
        net = denoiser_from(weights.load(file))
    except (OSError, KeyError, RuntimeError, safetensors.SafetensorError) as error:
        raise ModelError(f"{file} could not be loaded: {' '.join(str(error).split())}") from error
    if net.labels != len(kit.labels):
        raise ModelError(f"{file} knows {net.labels} labels, but its kit.toml lists {len(kit.labels)}")
    return net


@torch.no_grad()
def warm_started(source: Kit, dataset: LayoutDataset) -> Denoiser:
    """A label takes the rows of its synonym in `source`, or else a blend of the labels predicted for its boxes."""
    old, kit = load_denoiser(source).to(dataset.label.device), dataset.kit
    style = encoding_of(source).default_style(kit.aspect)
    blend, named = _resemblance(old, style, dataset), torch.zeros(len(kit.labels), dtype=torch.bool)
    for number, name in enumerate(kit.names):
        if like := find_synonym(name, source):
            blend[number], named[number] = torch.eye(old.labels)[source.labels.index(like)], True

    state = {name: tensor.cpu() for name, tensor in old.state_dict().items()}
    now, belief, context, before, guessed = state["embed.weight"].split(old.input_parts, 1)
    noise = torch.randn(len(belief), len(blend), generator=torch.Generator().manual_seed(0))
    noise *= NEW_LABEL_NOISE * belief.std() * ~named
    state["embed.weight"] = torch.cat([now, belief @ blend.T + noise, context, before, guessed @ blend.T], 1)

    # Labels that descend from the same one split its probability as they split the data.
    counts = torch.bincount(dataset.label.flatten().cpu() + 1, minlength=len(blend) + 1)[1 : len(blend) + 1] + 1.0
    state["label.bias"] = blend @ state["label.bias"] + (counts / (blend @ (counts @ blend))).log().clamp(max=0)
    state["label.weight"] = blend @ state["label.weight"]
    state["style.weight"] = state["style.weight"][style].repeat(len(state["style.weight"]), 1)
    return denoiser_from(state)


def _resemblance(old: Denoiser, style: int, dataset: LayoutDataset) -> Tensor:
    """[new labels, old labels] what `old` calls the boxes of each label when it is not told."""
    count, device = len(dataset.kit.labels), dataset.label.device
    rows = torch.cat([(dataset.label == label).any(1).nonzero()[:EXAMPLES, 0] for label in range(count)]).unique()
    lengths, totals = (dataset.label[rows] != PADDING).sum(1), torch.full((count, old.labels), 1e-6, device=device)
    for chunk in lengths.argsort().split(16):
        taken, length = rows[chunk], int(lengths[chunk].max())
        label, edges, zero = dataset.label[taken, :length], dataset.edges[taken, :length], torch.zeros_like(taken)
        context = (label[..., None] == count + torch.arange(CONTEXT, device=device)).float()
        hot, valid = F.pad(context, (old.labels, 0)), label != PADDING
        names, _ = CountAndLabel(old)(network_coordinates(edges), hot, valid, dataset.scale[taken], zero + style, zero)
        totals.index_add_(0, label[valid & (label < count)], names[valid & (label < count)])
    return F.normalize(totals, p=1).cpu()
