"""A model's safetensors file: the one copy of its weights, read by ONNX Runtime and by training alike.

Matrices are stored input-major, as MatMul takes them. Those of the transformer blocks are integers with a scale a
column, in 7 bits: AVX2's 8-bit multiply-add overflows beyond that.
"""

from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor, nn

from layoutstudio.layout.errors import LayoutError

WEIGHTS_VERSION = 1
MAX_INTEGER = 63


def packed(net: nn.Module) -> dict[str, Tensor]:
    tensors = {name: tensor.detach().cpu() for name, tensor in net.state_dict().items()}
    for name, module in net.named_modules():
        if isinstance(module, nn.Linear):
            matrix = tensors.pop(f"{name}.weight").T.contiguous()
            if name.startswith("blocks"):
                scale = tensors[f"{name}.scale"] = matrix.abs().amax(0).clamp(min=1e-12) / MAX_INTEGER
                matrix = (matrix / scale).round().to(torch.int8)
            tensors[f"{name}.matrix"] = matrix
    return tensors


def save(net: nn.Module, path: Path) -> None:
    path.write_bytes(safetensors.torch.save(packed(net), {"version": str(WEIGHTS_VERSION)}))


def load(path: Path) -> dict[str, Tensor]:
    """The weights as a state dict."""
    with safetensors.safe_open(path, "pt") as file:
        version = int((file.metadata() or {}).get("version", WEIGHTS_VERSION))
    if version > WEIGHTS_VERSION:
        raise LayoutError(f"{path}: version {version} is newer than this Layout Studio reads ({WEIGHTS_VERSION})")
    tensors = safetensors.torch.load_file(path)
    for name in [name.removesuffix(".matrix") for name in tensors if name.endswith(".matrix")]:
        tensors[f"{name}.weight"] = (tensors.pop(f"{name}.matrix") * tensors.pop(f"{name}.scale", 1)).T
    return tensors
