"""Exports the generator: its reader, and its whole sampler in floats and in integers.

Tracing takes a minute, but the graphs hold no weights and depend on a kit only through its number of labels. So they
are traced once for a stand-in number, kept in `templates/`, and given each kit's own number in an instant.
"""

import functools
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from layoutstudio.engine.generation.generator import INTEGER_SAMPLER, READER, SAMPLER, STATE, WEIGHTS
from layoutstudio.engine.tokens import BINS, CONTEXT
from layoutstudio.training import weights
from layoutstudio.training.onnx_files import BOOL, FLOAT, LONG, Inputs, stored, subgraphs, trace, write

from .network import Denoiser, DenoiserSize
from .sampler import CountAndLabel, SamplerStep

TEMPLATES = Path(__file__).with_name("templates")
SHIPPED_SIZES = (
    DenoiserSize(),
    DenoiserSize(128, 5, 384),
)  # these have templates; any other is traced when it is exported
PLACEHOLDER_LABELS = 10_007  # more than any other size in the network, so that a size which depends on it shows


def export(net: Denoiser, folder: Path) -> None:
    if net.size in SHIPPED_SIZES:
        templates = {name: (_folder(net.size) / name).read_bytes() for name in (READER, SAMPLER, INTEGER_SAMPLER)}
    else:
        templates = traced(net.size)
    write({name: _for_labels(template, net.labels) for name, template in templates.items()}, net, folder / WEIGHTS)


def write_templates() -> None:
    for size in SHIPPED_SIZES:
        for name, template in traced(size).items():
            (_folder(size) / name).write_bytes(template)


def _folder(size: DenoiserSize) -> Path:
    return TEMPLATES / "x".join(map(str, size))


@functools.cache
def traced(size: DenoiserSize) -> dict[str, bytes]:
    """The templates of a network of this size, by the name of their file."""
    net = Denoiser(PLACEHOLDER_LABELS, *size)
    graphs = {
        READER: trace(CountAndLabel(stored(net)), _reader_inputs(net.labels), ["names", "missing"]),
        SAMPLER: _sampler(stored(net)),
        INTEGER_SAMPLER: _sampler(stored(net, integer=True)),
    }
    learnt = {f"net.{name}" for name in weights.packed(net)}
    for tensor in (t for model in graphs.values() for part in subgraphs(model.graph) for t in part.initializer):
        if tensor.name in learnt:
            tensor.raw_data = b""
    return {name: model.SerializeToString() for name, model in graphs.items()}


def _for_labels(template: bytes, labels: int) -> onnx.ModelProto:
    def own(size: int) -> int:
        times, rest = divmod(size, PLACEHOLDER_LABELS)
        return times * labels + rest if times in (1, 2) else size

    model = onnx.load_from_string(template)
    for graph in subgraphs(model.graph):
        for value in (*graph.input, *graph.output, *graph.value_info):
            for axis in value.type.tensor_type.shape.dim:
                if axis.HasField("dim_value"):
                    axis.dim_value = own(axis.dim_value)
        for tensor in graph.initializer:
            tensor.dims[:] = [own(size) for size in tensor.dims]
            if tensor.data_type == TensorProto.INT64:  # shapes, and the ends of slices
                numbers = [own(number) for number in numpy_helper.to_array(tensor).ravel().tolist()]
                tensor.CopyFrom(numpy_helper.from_array(np.array(numbers, np.int64).reshape(tensor.dims), tensor.name))
    return model


def _reader_inputs(labels: int) -> Inputs:
    return {
        "known": (FLOAT, ("B", "N", 6)),
        "hot": (FLOAT, ("B", "N", labels + CONTEXT)),
        "valid": (BOOL, ("B", "N")),
        "scale": (FLOAT, ("B", 2)),
        "style": (LONG, ("B",)),
        "warp": (LONG, ("B",)),
    }


def _step_inputs(labels: int) -> Inputs:
    boxes, names, each = (FLOAT, ("B", "N", 6)), (FLOAT, ("B", "N", labels)), (LONG, ("B",))
    return {
        "index": (LONG, (1,)),
        **dict(zip(STATE, (boxes, names, boxes, boxes, names, (FLOAT, ("B",))), strict=True)),
        "schedule": (FLOAT, ("T", 4)),
        "noise": (FLOAT, ("T", "B", "N", 6 + labels)),
        "unknown": boxes,
        "unnamed": (BOOL, ("B", "N", 1)),
        "hot": (FLOAT, ("B", "N", labels + CONTEXT)),
        "allowed": (FLOAT, (6, BINS)),
        "slot": (LONG, ("B", "N")),
        "task": each,
        "scale": (FLOAT, ("B", 2)),
        "style": each,
        "count": each,
    }


def _sampler(net: Denoiser) -> onnx.ModelProto:
    """The whole reverse process as one graph: a Loop around SamplerStep, so that a run never comes back to Python."""
    model = trace(SamplerStep(net), _step_inputs(net.labels), [f"next_{name}" for name in STATE])
    step = model.graph
    state, fixed = step.input[1 : 1 + len(STATE)], step.input[1 + len(STATE) :]

    def scalar(name: str, kind: int) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, kind, [])

    def renamed(prefix: str) -> list[onnx.ValueInfoProto]:
        return [helper.make_value_info(f"{prefix}_{value.name}", value.type) for value in state]

    preamble = [
        helper.make_node("Constant", [], ["one_long"], value_ints=[1]),
        helper.make_node("Reshape", ["turn", "one_long"], ["index"]),
        helper.make_node("Identity", ["go_on"], ["still_go_on"]),
    ]
    body = helper.make_graph(
        [*preamble, *step.node],
        "step",
        [scalar("turn", TensorProto.INT64), scalar("go_on", TensorProto.BOOL), *state],
        [scalar("still_go_on", TensorProto.BOOL), *step.output],
        step.initializer,
        value_info=step.value_info,
    )
    first, last = renamed("first"), renamed("last")
    loop = helper.make_node("Loop", ["steps", "", *(v.name for v in first)], [v.name for v in last], body=body)
    graph = helper.make_graph([loop], "sampler", [scalar("steps", TensorProto.INT64), *first, *fixed], last)
    return helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
