"""Writes a kit's ONNX graphs. They hold no weights of their own, but point into its safetensors file."""

import copy
import json
import logging
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper
from torch import Tensor, nn

from ..engine.generator import INTEGER_SAMPLER, READER, SAMPLER, WEIGHTS
from ..engine.tokens import BINS, CONTEXT
from . import weights
from .network import Denoiser
from .sampler import STATE, Reader, Step

OPSET = 18


class StoredLinear(nn.Module):
    """A linear layer over the tensors as `weights.packed` stores them."""

    matrix: Tensor
    scale: Tensor | None
    bias: Tensor

    def __init__(self, tensors: dict[str, Tensor], name: str, integer: bool) -> None:
        super().__init__()
        self.integer = integer
        for part in ("matrix", "scale", "bias"):
            self.register_buffer(part, tensors.get(f"{name}.{part}"))

    def forward(self, x: Tensor) -> Tensor:
        if self.scale is None:
            return x @ self.matrix + self.bias
        if not self.integer:
            return x @ (self.matrix.float() * self.scale) + self.bias  # ONNX Runtime folds this when it loads
        inputs, shape = (x, self.matrix, self.scale, None, self.bias), (*x.shape[:-1], self.matrix.shape[1])
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul", inputs, dtype=x.dtype, shape=shape, version=1
        )


def export(net: Denoiser, folder: Path) -> None:
    for chatty in ("onnx_ir", "torch.onnx"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
    folder.mkdir(parents=True, exist_ok=True)
    weights.save(net, folder / WEIGHTS)
    floating, integer = _stored(net, integer=False), _stored(net, integer=True)
    graphs = {
        READER: _trace(Reader(floating), _reader_inputs(net.labels), ["names", "missing"]),
        SAMPLER: _sampler(floating),
        INTEGER_SAMPLER: _sampler(integer),
    }
    for name, model in graphs.items():
        _point_into(model.graph, folder / WEIGHTS)
        (folder / name).write_bytes(model.SerializeToString())


def _stored(net: Denoiser, integer: bool) -> Denoiser:
    tensors, net = weights.packed(net), copy.deepcopy(net).cpu().eval()
    for name, module in list(net.named_modules()):
        if isinstance(module, nn.Linear):
            net.set_submodule(name, StoredLinear(tensors, name, integer))
    return net


# Example inputs, as (dtype, shape). Letters are sizes that vary.
Inputs = dict[str, tuple[torch.dtype, tuple[int | str, ...]]]
_EXAMPLE_SIZES = {"B": 3, "N": 11, "T": 7}
_FLOAT, _LONG, _BOOL = torch.float32, torch.int64, torch.bool


def _reader_inputs(labels: int) -> Inputs:
    return {
        "known": (_FLOAT, ("B", "N", 6)),
        "hot": (_FLOAT, ("B", "N", labels + CONTEXT)),
        "valid": (_BOOL, ("B", "N")),
        "scale": (_FLOAT, ("B", 2)),
        "style": (_LONG, ("B",)),
        "warp": (_LONG, ("B",)),
    }


def _step_inputs(labels: int) -> Inputs:
    boxes, names, each = (_FLOAT, ("B", "N", 6)), (_FLOAT, ("B", "N", labels)), (_LONG, ("B",))
    return {
        "index": (_LONG, (1,)),
        **dict(zip(STATE, (boxes, names, boxes, boxes, names, (_FLOAT, ("B",))), strict=True)),
        "schedule": (_FLOAT, ("T", 4)),
        "noise": (_FLOAT, ("T", "B", "N", 6 + labels)),
        "unknown": boxes,
        "unnamed": (_BOOL, ("B", "N", 1)),
        "hot": (_FLOAT, ("B", "N", labels + CONTEXT)),
        "allowed": (_FLOAT, (6, BINS)),
        "slot": (_LONG, ("B", "N")),
        "task": each,
        "scale": (_FLOAT, ("B", 2)),
        "style": each,
        "count": each,
    }


def _trace(module: nn.Module, inputs: Inputs, outputs: list[str]) -> onnx.ModelProto:
    dims = {letter: torch.export.Dim(letter) for letter in _EXAMPLE_SIZES}
    examples = tuple(
        torch.zeros([_EXAMPLE_SIZES[size] if isinstance(size, str) else size for size in shape], dtype=dtype)
        for dtype, shape in inputs.values()
    )
    varying = [
        {axis: dims[size] for axis, size in enumerate(shape) if isinstance(size, str)} for _, shape in inputs.values()
    ]
    program = torch.onnx.export(
        module.eval(),
        examples,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_shapes=varying,
        opset_version=OPSET,
        optimize=False,
        verbose=False,
    )
    assert program is not None
    # As inputs, the weights are safe from constant folding, so the graph suits any weights of the same shapes.
    stored = module.state_dict()
    program.model.graph.inputs.extend(v for name, v in program.model.graph.initializers.items() if name in stored)
    program.optimize()
    model = program.model_proto
    graph = model.graph
    del graph.input[len(inputs) :]
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer]
    for part in parts:
        part.ClearField("metadata_props")  # stack traces, with the paths of the exporting machine
    return model


def _sampler(net: Denoiser) -> onnx.ModelProto:
    """The whole reverse process as one graph: a Loop around Step, so that a run never comes back to Python."""
    model = _trace(Step(net), _step_inputs(net.labels), [f"next_{name}" for name in STATE])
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


def _point_into(graph: onnx.GraphProto, file: Path) -> None:
    """Replaces each weight of the graph with its place in a safetensors file."""
    data = file.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    bodies = [attribute.g for node in graph.node for attribute in node.attribute if attribute.HasField("g")]
    for tensor in (tensor for part in (graph, *bodies) for tensor in part.initializer):
        if entry := header.get(tensor.name.removeprefix("net.")):
            begin, end = entry["data_offsets"]
            onnx.external_data_helper.set_external_data(tensor, file.name, start + begin, end - begin)
            tensor.ClearField("raw_data")
