"""Trains the next-element network, and writes it as an ONNX file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor

from layoutstudio.engine.suggestion.canvas import DrawnBoxes
from layoutstudio.engine.suggestion.prediction import WINDOW
from layoutstudio.training import loop, onnx_files

from .designs import varied
from .network import NextElementNet, slot_loss

BATCH_ELEMENTS = 512
BATCHES_SORTED_TOGETHER = 16  # by length, so that little is padding


class NextElementTask:
    """Batches of windows from the designs, for the training loop."""

    def __init__(self, net: NextElementNet, designs: Sequence[DrawnBoxes], stretch: float, shares: np.ndarray) -> None:
        self.net, self.designs, self.stretch = net, designs, stretch
        self.shares, self.rng = shares / shares.sum(), np.random.default_rng(0)
        self.waiting: list[list[DrawnBoxes]] = []
        self.recent = torch.zeros(2)

    def backward(self) -> None:
        self.waiting = self.waiting or self._batches()
        loss = slot_loss(self.net, *padded(self.waiting.pop()))
        loss.sum().backward()
        self.recent.lerp_(loss.detach(), 0.02)

    def validate(self) -> dict[str, float]:
        return dict(zip(("training label loss", "training box loss"), self.recent.tolist(), strict=True))

    def _batches(self) -> list[list[DrawnBoxes]]:
        chosen = self.rng.choice(len(self.designs), 40 * BATCHES_SORTED_TOGETHER, p=self.shares)
        batches: list[list[DrawnBoxes]] = [[]]
        for window in sorted((self._window(self.designs[index]) for index in chosen), key=len):
            if len(window) * len(batches[-1]) > BATCH_ELEMENTS:
                batches.append([])
            batches[-1].append(window)
        return [batches[index] for index in self.rng.permutation(len(batches))]

    def _window(self, design: DrawnBoxes) -> DrawnBoxes:
        start = int(np.clip(self.rng.integers(-WINDOW // 2, len(design)), 0, max(len(design) - WINDOW - 1, 0)))
        return varied(design.select(slice(start, start + WINDOW + 1)), self.rng, self.stretch)


def padded(windows: Sequence[DrawnBoxes]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Labels, boxes, canvases and lengths. All but the windows that were cut short end in padding."""
    count = min(max(map(len, windows)) + 1, WINDOW + 1)
    labels, boxes = np.zeros((len(windows), count), np.int64), np.ones((len(windows), count, 4), np.float32)
    for row, window in enumerate(windows):
        labels[row, : len(window)], boxes[row, : len(window)] = window.labels, window.boxes
    canvases = np.array([window.canvas for window in windows], np.float32)
    return torch.tensor(labels), torch.tensor(boxes), torch.tensor(canvases), torch.tensor(list(map(len, windows)))


def train_network(
    designs: Sequence[DrawnBoxes], shares: np.ndarray, label_count: int, steps: int, small: bool, checkpoint: Path
) -> NextElementNet:
    """`shares` say how often each design is drawn. A `small` collection is augmented and regularised more."""
    torch.manual_seed(0)
    net = NextElementNet(label_count, dropout=0.1 if small else 0)
    task = NextElementTask(net, designs, 0.15 if small else 0.02, shares)
    config = loop.TrainingConfig(steps=steps, rate=2, report_every=500)
    loop.train(task, config, checkpoint, lambda progress, losses: print(checkpoint.stem, progress, losses, flush=True))
    return net.eval()


def export_network(net: NextElementNet, path: Path) -> None:
    """The weights are stored at half precision; ONNX Runtime widens them when it loads the file."""
    inputs: onnx_files.Inputs = {
        "labels": (onnx_files.LONG, ("N",)),
        "boxes": (onnx_files.FLOAT, ("N", 4)),
        "canvas": (onnx_files.FLOAT, (2,)),
    }
    outputs = ["chance", "label", "anchor", "relation", "weights", "gates", "means", "scales"]
    model = onnx_files.trace(net, inputs, outputs)
    del model.graph.value_info[:]
    for tensor in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > 256:
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    path.write_bytes(model.SerializeToString())
