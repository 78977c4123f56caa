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
from layoutstudio.training.kits.namesakes import namesake

from .course import GeneratorCourse
from .data import PADDING, Corpus
from .loss import Aesthetics
from .network import Denoiser, denoiser_from, six
from .sampler import Reader

EXAMPLES = 6  # layouts of each label, in which the elder says what it takes that label for
TRIAL = 96  # exercises that choose between elders
DISTINCTION = 0.5  # noise on a new label's row, so that the network can tell it from its kin at once


def nearest(elders: Sequence[Kit], corpus: Corpus) -> tuple[Kit, Denoiser]:
    """The kit whose weights, carried over, do best on these layouts. Names alone mislead: a screen has lists too."""

    def loss(heir: tuple[Kit, Denoiser]) -> float:
        return sum(GeneratorCourse(heir[1], corpus, corpus, TRIAL, Aesthetics(), TRIAL).validate().values())

    heirs = [(elder, inherited(elder, corpus)) for elder in elders]
    return min(heirs, key=loss) if len(heirs) > 1 else heirs[0]


def generator_of(kit: Kit) -> Denoiser:
    file = Path(kit.folder) / WEIGHTS
    try:
        net = denoiser_from(weights.load(file))
    except (OSError, KeyError, RuntimeError, safetensors.SafetensorError) as error:
        raise ModelError(f"{file} could not be loaded: {' '.join(str(error).split())}") from error
    if net.labels != len(kit.labels):
        raise ModelError(f"{file} knows {net.labels} labels, but its kit.toml lists {len(kit.labels)}")
    return net


@torch.no_grad()
def inherited(elder: Kit, corpus: Corpus) -> Denoiser:
    """A label takes the rows of its namesake, or else a blend of those that the elder takes its boxes for."""
    old, kit = generator_of(elder).to(corpus.label.device), corpus.kit
    style = 0 if elder.tiles else elder.style(kit.aspect).number
    blend, named = _resemblance(old, style, corpus), torch.zeros(len(kit.labels), dtype=torch.bool)
    for number, name in enumerate(kit.names):
        if like := namesake(name, elder):
            blend[number], named[number] = torch.eye(old.labels)[elder.labels.index(like)], True

    state = {name: tensor.cpu() for name, tensor in old.state_dict().items()}
    now, belief, context, before, guessed = state["embed.weight"].split(old.input_parts, 1)
    noise = torch.randn(len(belief), len(blend), generator=torch.Generator().manual_seed(0))
    noise *= DISTINCTION * belief.std() * ~named
    state["embed.weight"] = torch.cat([now, belief @ blend.T + noise, context, before, guessed @ blend.T], 1)

    # Labels that descend from the same one split its probability as they split the data.
    counts = torch.bincount(corpus.label.flatten().cpu() + 1, minlength=len(blend) + 1)[1 : len(blend) + 1] + 1.0
    state["label.bias"] = blend @ state["label.bias"] + (counts / (blend @ (counts @ blend))).log().clamp(max=0)
    state["label.weight"] = blend @ state["label.weight"]
    state["style.weight"] = state["style.weight"][style].repeat(len(state["style.weight"]), 1)
    return denoiser_from(state)


def _resemblance(old: Denoiser, style: int, corpus: Corpus) -> Tensor:
    """[new labels, old labels] what `old` calls the boxes of each label when it is not told."""
    count, device = len(corpus.kit.labels), corpus.label.device
    rows = torch.cat([(corpus.label == label).any(1).nonzero()[:EXAMPLES, 0] for label in range(count)]).unique()
    lengths, totals = (corpus.label[rows] != PADDING).sum(1), torch.full((count, old.labels), 1e-6, device=device)
    for piece in lengths.argsort().split(16):
        taken, length = rows[piece], int(lengths[piece].max())
        label, edges, zero = corpus.label[taken, :length], corpus.edges[taken, :length], torch.zeros_like(taken)
        context = (label[..., None] == count + torch.arange(CONTEXT, device=device)).float()
        hot, valid = F.pad(context, (old.labels, 0)), label != PADDING
        names, _ = Reader(old)(six(edges), hot, valid, corpus.scale[taken], zero + style, zero)
        totals.index_add_(0, label[valid & (label < count)], names[valid & (label < count)])
    return F.normalize(totals, p=1).cpu()
