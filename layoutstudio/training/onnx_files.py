"""Writes ONNX graphs that hold no weights of their own, but point into a safetensors file beside them."""

import copy
import json
import logging
from pathlib import Path
from typing import Any, TypeVar

import onnx
import torch
from torch import Tensor, nn

from . import weights

OPSET = 18
Net = TypeVar("Net", bound=nn.Module)
# Example inputs, as (dtype, shape). Letters are sizes that vary.
Inputs = dict[str, tuple[torch.dtype, tuple[int | str, ...]]]
FLOAT, LONG, BOOL = torch.float32, torch.int64, torch.bool
_EXAMPLE_SIZES = {"B": 3, "N": 11, "T": 7}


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


def stored(net: Net, integer: bool = False) -> Net:
    tensors, net = weights.packed(net), copy.deepcopy(net).cpu().eval()
    for name, module in list(net.named_modules()):
        if isinstance(module, nn.Linear):
            net.set_submodule(name, StoredLinear(tensors, name, integer))
    return net


def trace(module: nn.Module, inputs: Inputs, outputs: list[str]) -> onnx.ModelProto:
    for chatty in ("onnx_ir", "torch.onnx"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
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
    kept = module.state_dict()
    program.model.graph.inputs.extend(v for name, v in program.model.graph.initializers.items() if name in kept)
    program.optimize()
    model = program.model_proto
    graph = model.graph
    del graph.input[len(inputs) :]
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer]
    for part in parts:
        part.ClearField("metadata_props")  # stack traces, with the paths of the exporting machine
    return model


def write(graphs: dict[str, onnx.ModelProto], net: nn.Module, weights_file: Path) -> None:
    weights_file.parent.mkdir(parents=True, exist_ok=True)
    weights.save(net, weights_file)
    for name, model in graphs.items():
        _point_into(model.graph, weights_file)
        weights_file.with_name(name).write_bytes(model.SerializeToString())


def subgraphs(graph: onnx.GraphProto) -> list[onnx.GraphProto]:
    """The graph, and the bodies of its loops."""
    return [graph, *(attribute.g for node in graph.node for attribute in node.attribute if attribute.HasField("g"))]


def _point_into(graph: onnx.GraphProto, file: Path) -> None:
    """Replaces each weight of the graph with its place in a safetensors file."""
    data = file.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    for tensor in (tensor for part in subgraphs(graph) for tensor in part.initializer):
        if entry := header.get(tensor.name.removeprefix("net.")):
            begin, end = entry["data_offsets"]
            onnx.external_data_helper.set_external_data(tensor, file.name, start + begin, end - begin)
            tensor.ClearField("raw_data")
