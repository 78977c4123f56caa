"""Exports the generator: its reader, and its whole sampler in floats and in integers."""

from pathlib import Path

import onnx
from onnx import TensorProto, helper

from ...engine.generator import INTEGER_SAMPLER, READER, SAMPLER, WEIGHTS
from ...engine.tokens import BINS, CONTEXT
from ..onnx_files import BOOL, FLOAT, LONG, Inputs, stored, trace, write
from .network import Denoiser
from .sampler import STATE, Reader, Step


def export(net: Denoiser, folder: Path) -> None:
    graphs = {
        READER: trace(Reader(stored(net)), _reader_inputs(net.labels), ["names", "missing"]),
        SAMPLER: _sampler(stored(net)),
        INTEGER_SAMPLER: _sampler(stored(net, integer=True)),
    }
    write(graphs, net, folder / WEIGHTS)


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
    """The whole reverse process as one graph: a Loop around Step, so that a run never comes back to Python."""
    model = trace(Step(net), _step_inputs(net.labels), [f"next_{name}" for name in STATE])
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
