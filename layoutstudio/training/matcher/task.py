"""Trains the matcher: the pairs of layouts in each step, and their losses."""

from collections import Counter
from collections.abc import Iterator, Mapping

import torch
import torch.nn.functional as F
from torch import Tensor

from layoutstudio.engine.matching.graphs import PADDING
from layoutstudio.engine.tokens import USUAL_MAX_TOKENS

from . import data
from .data import GraphCorpus
from .network import GraphBatch, GraphMatchingNetwork, MatchTensors

CHUNK = 36  # graphs or pairs at a time, of like length, so that little is padding
MARGIN = 0.08
SKETCH_LIKENESS = 0.8  # of a sketch to its own layout
UNKNOWN_KIT_RATE = 0.06
MIRRORABLE_KITS = {"floorplan"}  # kits whose mirror images are as real as they are

# Each anchor brings these graphs, and is learnt from in these pairs.
REAL = ("anchor", "near", "middling", "far")
PAIRS = (
    ("anchor", "near"),
    ("anchor", "middling"),
    ("anchor", "far"),
    ("sketch", "anchor"),
    ("sketch", "near"),
    ("sketch", "other"),
    ("part", "anchor"),
    ("part", "far"),
    ("bare 0", "source 0"),
    ("bare 1", "source 1"),
)


class MatcherTask:
    """The `TrainingTask` of the matcher."""

    def __init__(
        self,
        net: GraphMatchingNetwork,
        corpora: Mapping[str, GraphCorpus],
        held_out: Mapping[str, GraphCorpus],
        batch: int,
    ) -> None:
        self.net, self._corpora, self._held_out, self._batch = net, corpora, held_out, batch
        # A kit with more labels has more to learn.
        self._shares = torch.tensor([corpus.graphs.label.unique().numel() ** 0.7 for corpus in corpora.values()])

    def backward(self) -> None:
        kit = list(self._corpora)[int(torch.multinomial(self._shares, 1))]
        terms = losses(self.net, self._corpora[kit], self._batch, kit in MIRRORABLE_KITS, augment=True)
        torch.stack(list(terms.values())).sum().backward()

    def validate(self) -> dict[str, float]:
        totals: Counter[str] = Counter()
        with torch.random.fork_rng():
            torch.manual_seed(0)
            for kit, corpus in self._held_out.items():
                terms = losses(self.net, corpus, 4 * self._batch, False, augment=False)
                totals.update({f"{kit} {name}": term.item() for name, term in terms.items()})
        return dict(totals)


def _chunks(lengths: Tensor) -> Iterator[tuple[Tensor, int]]:
    for rows in lengths.argsort().split(CHUNK):
        yield rows, int(lengths[rows].max())


def _cut(graphs: GraphBatch, rows: Tensor, length: int) -> GraphBatch:
    return GraphBatch(
        graphs.label[rows, :length], graphs.group[rows, :length], graphs.shape[rows, :length], graphs.kit[rows]
    )


def run(
    net: GraphMatchingNetwork, graphs: GraphBatch, first: Tensor, second: Tensor
) -> tuple[Tensor, MatchTensors, Tensor]:
    """Every graph's vectors; and for the pairs, the match and the first graph's label logits, in pieces."""
    lengths, longest = (graphs.label != PADDING).sum(1), graphs.label.shape[1]
    nodes, vectors, done = [], [], []
    for rows, length in _chunks(lengths):
        chunk = _cut(graphs, rows, length)
        h = net.encode(chunk)
        nodes.append(F.pad(h, (0, 0, 0, longest - length)))
        vectors.append(net.vectors(h, chunk))
        done.append(rows)
    place, h = torch.cat(done).argsort(), torch.cat(nodes)

    chunks = list(_chunks(torch.maximum(lengths[first], lengths[second])))
    members = [torch.cat([first[rows], second[rows]]) for rows, _ in chunks]
    encoded, results = h.index_select(0, place[torch.cat(members)]).split([len(both) for both in members]), []
    for (rows, length), both, codes in zip(chunks, members, encoded, strict=True):
        match, final = net.match(codes[:, :length], _cut(graphs, both, length))
        attention = F.pad(torch.stack(match.attention, 1)[: len(rows)], (0, longest - length) * 2, value=-1e4)
        names = F.pad(net.naming(final[: len(rows)]), (0, 0, 0, longest - length))
        results.append((match.distance, match.outside, attention, names))
    order = torch.cat([rows for rows, _ in chunks]).argsort()
    distance, outside, attention, names = (
        torch.cat(parts).index_select(0, order) for parts in zip(*results, strict=True)
    )
    return torch.cat(vectors)[place], MatchTensors(distance, outside, list(attention.unbind(1))), names


def losses(
    net: GraphMatchingNetwork, corpus: GraphCorpus, batch: int, mirrorable: bool, augment: bool
) -> dict[str, Tensor]:
    sampling_weights = torch.where(
        (corpus.graphs.label != PADDING).sum(1) > USUAL_MAX_TOKENS, 0.25, 1
    )  # long layouts cost the most
    anchor = torch.multinomial(sampling_weights, batch, replacement=True)
    far = torch.where(torch.rand(batch) < 0.5, corpus.neighbour(anchor, 400), torch.randint(len(corpus), (batch,)))
    rows = {"anchor": anchor, "near": corpus.neighbour(anchor, 5), "middling": corpus.neighbour(anchor, 60), "far": far}
    rows["other"] = torch.where(torch.rand(batch) < 0.5, rows["middling"], far)
    graphs = {name: corpus.take(taken) for name, taken in rows.items()}
    (sketch, drawn_from), (graphs["part"], cut_from) = data.sketches(graphs["anchor"]), data.parts(graphs["anchor"])
    graphs["sketch"] = data.hidden(sketch, False, torch.rand(batch, 1) * 12 - 10.5)  # now and then with bare boxes
    graphs |= {f"{name} sketch": data.sketches(graphs[name])[0] for name in REAL[1:]}  # for the vectors only
    truths, source_labels = [], []
    for number in range(2):
        target = torch.multinomial(corpus.has_twin * sampling_weights, batch, replacement=True)
        source = corpus.take(corpus.overlapping[target, torch.randint(corpus.overlapping.shape[1], (batch,))])
        bare = corpus.take(target)
        if number == 0:  # some targets are loose copies of their source
            copy, loose = torch.rand(batch) < 0.5, data.sketches(source)[0]
            bare = GraphBatch(
                *(torch.where(copy.view(-1, *[1] * (a.dim() - 1)), a, b) for a, b in zip(loose, bare, strict=True))
            )
        truths.append(bare.label)
        source_labels.append(source.label)
        graphs[f"bare {number}"], graphs[f"source {number}"] = data.hidden(bare, False), data.hidden(source, True)

    everything = GraphBatch(*map(torch.cat, zip(*graphs.values(), strict=True)))
    if augment:
        flip = torch.rand(batch, 2) < torch.tensor([0.5, 0.5] if mirrorable else [0.15, 0])
        everything = data.mirrored(everything, flip.repeat(len(graphs), 1))
        everything = data.as_unknown_kit(everything) if torch.rand(()) < UNKNOWN_KIT_RATE else everything
    at = {name: torch.arange(batch) + number * batch for number, name in enumerate(graphs)}
    first, second = (torch.cat([at[pair[side]] for pair in PAIRS]) for side in (0, 1))
    vectors, match, names = run(net, everything, first, second)

    distance, outside = match.distance.view(-1, batch), match.outside.view(-1, batch)
    attention = torch.stack(match.attention, 1).unflatten(0, (-1, batch))  # [pair, batch, round, N, N]
    like = torch.stack(
        [corpus.likeness[anchor, rows[name]] for name in ("near", "middling", "far", "anchor", "near", "other")]
    )
    wanted = 1 - like * torch.tensor([1, 1, 1, *[SKETCH_LIKENESS] * 3])[:, None]
    truth, offered = torch.cat(truths), torch.cat(source_labels)
    real = torch.cat([rows[name] for name in REAL])
    sketched = vectors[torch.cat([at["sketch"], *(at[f"{name} sketch"] for name in REAL[1:])])]
    return {
        "triplet": 4 * triplet(distance[:3], like[:3]),
        "distance": 14 * F.smooth_l1_loss(distance[:3], wanted[:3], beta=0.05)
        + 3 * F.smooth_l1_loss(distance[3:6], wanted[3:], beta=0.1),
        "sketch": F.cross_entropy(-distance[3:6].T / 0.05, torch.zeros(batch, dtype=torch.long)),
        "part": 0.3
        * (
            F.binary_cross_entropy(outside[6], outside[6].detach() * 0)
            + F.binary_cross_entropy(outside[7], outside[7].detach() * 0 + 1)
        ),
        "matches": 0.5 * known_matches(attention[3], drawn_from, sketch)
        + 0.15 * known_matches(attention[6], cut_from, graphs["part"]),
        "transfer": 3 * carried_labels(attention[8:, :, -1].flatten(0, 1), truth, offered),
        "naming": F.cross_entropy(names[8 * batch :][truth != PADDING], truth[truth != PADDING]),
        "vectors": shortlist(
            vectors[: len(real), 0], sketched, vectors[at["part"], 1], corpus.likeness[real[:, None], real]
        ),
    }


def triplet(distance: Tensor, likeness: Tensor) -> Tensor:
    """Equation 8, for each two partners of an anchor whose likenesses to it are at least 0.1 apart."""
    ordered = likeness[:, None] >= likeness + 0.1
    return (F.relu(MARGIN + distance[:, None] - distance) * ordered).sum() / ordered.sum().clamp(min=1)


def known_matches(attention: Tensor, origin: Tensor, copy: GraphBatch) -> Tensor:
    """In every round, a copied node should attend to its original."""
    right = attention.gather(3, origin[:, None, :, None].expand(-1, attention.shape[1], -1, 1))[..., 0].mean(1)
    return -right[copy.label != PADDING].mean()


def carried_labels(attention: Tensor, truth: Tensor, offered: Tensor) -> Tensor:
    """With all labels hidden, a node should attend to nodes of its own label, where the source has any."""
    right = (truth[:, :, None] == offered[:, None]) & (truth[:, :, None] != PADDING)
    possible = right.any(2)
    return -attention[possible].masked_fill(~right[possible], -1e4).logsumexp(1).sum() / possible.sum().clamp(min=1)


def shortlist(vectors: Tensor, sketches: Tensor, parts: Tensor, likeness: Tensor) -> Tensor:
    """Vectors should rank layouts as their likeness does, and a copy's vectors should find its original.

    `sketches` holds both vectors of a sketch of each layout, and `parts` the second of a part of the first few.
    """

    def finds(queries: Tensor, sharpness: float) -> Tensor:
        return F.cross_entropy(queries @ vectors.T * sharpness, torch.arange(len(queries)))

    itself = torch.eye(len(vectors)) * 1e4
    wanted = (likeness / 0.06 - itself).softmax(1)
    ranking = F.kl_div((vectors @ vectors.T / 0.07 - itself).log_softmax(1), wanted, reduction="batchmean")
    return 2 * ranking + 0.3 * finds(sketches[:, 0], 14) + 1.2 * finds(sketches[:, 1], 25) + 0.3 * finds(parts, 18)
