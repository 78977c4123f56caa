"""What the generator does in each step of the training loop."""

from collections import Counter

import torch

from layoutstudio.training.device import has_native_bfloat16

from .data import Corpus
from .exercises import Exercises, pose
from .loss import Aesthetics, losses
from .network import Denoiser

FED_BACK = 2 / 3  # the share of exercises that get a previous estimate
PIECE = 26  # layouts at a time on a CPU


class GeneratorCourse:
    def __init__(
        self, net: Denoiser, corpus: Corpus, held_out: Corpus, batch: int, aesthetics: Aesthetics, exam: int = 0
    ) -> None:
        """`exam` is the number of held-out exercises; eight batches' worth if left out."""
        self._device, self._corpus, self._batch, self._aesthetics = corpus.label.device, corpus, batch, aesthetics
        self.net = net.to(self._device)
        self.loss = 0.0  # of the last batch
        torch.manual_seed(0)
        self._exam = pose(held_out.draw(exam or 8 * batch, augmented=0), net.labels)

    def backward(self) -> None:
        exercises, on_gpu = pose(self._corpus.draw(self._batch), self.net.labels), self._device.type == "cuda"
        self.loss, halved = 0.0, has_native_bfloat16(self._device)
        for piece in exercises.pieces(1 if on_gpu else max(self._batch // PIECE, 1)):
            with torch.autocast(self._device.type, torch.bfloat16, enabled=halved):
                terms = losses(self.net, piece, self._aesthetics, feed_back=torch.rand(()).item() < FED_BACK)
            loss = torch.stack(list(terms.values())).sum() / _placed(exercises)
            loss.backward()
            self.loss += loss.item()

    @torch.no_grad()
    def validate(self, net: Denoiser | None = None) -> dict[str, float]:
        net, totals = (net or self.net).eval(), Counter[str]()
        for piece in self._exam.pieces(min(len(self._exam.task) // 8 + 1, 32)):
            totals.update({name: term.item() for name, term in losses(net, piece, Aesthetics(), True).items()})
        return {name: total / _placed(self._exam) for name, total in totals.items()}


def _placed(exercises: Exercises) -> int:
    return max(int(((exercises.sigma > 0).any(-1) & exercises.valid).sum()), 1)
