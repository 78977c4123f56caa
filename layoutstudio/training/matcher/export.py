"""Exports the matcher as two graphs, so that a query is encoded once however many layouts it is matched with."""

from pathlib import Path

from torch import Tensor, nn

from layoutstudio.engine.matching.matcher import ENCODER, MATCHER, WEIGHTS
from layoutstudio.training.onnx_files import FLOAT, LONG, Inputs, stored, trace, write

from .network import WIDTH, GraphBatch, GraphMatchingNetwork


class EncoderGraph(nn.Module):
    """The exported graph that encodes layouts, each by itself."""

    def __init__(self, net: GraphMatchingNetwork) -> None:
        super().__init__()
        self.net = net

    def forward(self, label: Tensor, group: Tensor, shape: Tensor, kit: Tensor) -> tuple[Tensor, Tensor]:
        graphs = GraphBatch(label, group, shape, kit)
        nodes = self.net.encode(graphs)
        return nodes, self.net.vectors(nodes, graphs)


class MatchingGraph(EncoderGraph):
    """The exported graph that compares encoded pairs. Each input is [2, B, ...]."""

    def forward(self, label: Tensor, group: Tensor, shape: Tensor, nodes: Tensor) -> tuple[Tensor, ...]:  # type: ignore[override]
        label, group, shape, nodes = (both.flatten(0, 1) for both in (label, group, shape, nodes))
        match, _ = self.net.match(
            nodes, GraphBatch(label, group, shape, kit=label[:, 0])
        )  # the nodes already know their kit
        return match.distance, match.outside, match.attention[-1].exp().unflatten(0, (2, -1))


def export(net: GraphMatchingNetwork, folder: Path) -> None:
    graph: Inputs = {"label": (LONG, ("B", "N")), "group": (LONG, ("B", "N")), "shape": (FLOAT, ("B", "N", 6))}
    pairs: Inputs = {name: (kind, (2, *shape)) for name, (kind, shape) in graph.items()}
    graphs = {
        ENCODER: trace(EncoderGraph(stored(net)), {**graph, "kit": (LONG, ("B",))}, ["nodes", "vectors"]),
        MATCHER: trace(
            MatchingGraph(stored(net)),
            {**pairs, "nodes": (FLOAT, (2, "B", "N", WIDTH))},
            ["distance", "outside", "attention"],
        ),
    }
    write(graphs, net, folder / WEIGHTS)
