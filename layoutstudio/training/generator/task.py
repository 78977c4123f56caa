"""One training step of the generator, and its loss on held-out layouts."""

from collections import Counter

import torch

from layoutstudio.training.device import has_native_bfloat16

from .data import LayoutDataset
from .loss import ConstraintWeights, losses
from .network import Denoiser
from .noising import NoisedBatch

SELF_CONDITIONED = 2 / 3  # the share of the chunks that get a previous estimate
CHUNK = 26  # layouts at a time on a CPU


class GeneratorTask:
    """Draws and noises batches of layouts, and computes the denoiser's loss on them."""

    def __init__(
        self,
        net: Denoiser,
        dataset: LayoutDataset,
        held_out: LayoutDataset,
        batch_size: int,
        aesthetics: ConstraintWeights,
        validation_size: int = 0,
    ) -> None:
        """`validation_size` is the number of held-out examples; four batches' worth if left out."""
        self._device, self._dataset, self._batch_size, self._aesthetics = (
            dataset.label.device,
            dataset,
            batch_size,
            aesthetics,
        )
        self.net = net.to(self._device)
        self.loss = 0.0  # of the last batch
        torch.manual_seed(0)
        self._validation_batch = held_out.draw(validation_size or 4 * batch_size, augmented=0)

    def backward(self) -> None:
        batch, on_gpu = self._dataset.draw(self._batch_size), self._device.type == "cuda"
        self.loss, in_bfloat16 = 0.0, has_native_bfloat16(self._device)
        for chunk in batch.chunks(1 if on_gpu else max(self._batch_size // CHUNK, 1)):
            with torch.autocast(self._device.type, torch.bfloat16, enabled=in_bfloat16):
                terms = losses(
                    self.net, chunk, self._aesthetics, self_condition=torch.rand(()).item() < SELF_CONDITIONED
                )
            loss = torch.stack(list(terms.values())).sum() / _placed(batch)
            loss.backward()
            self.loss += loss.item()

    @torch.no_grad()
    def validate(self, net: Denoiser | None = None) -> dict[str, float]:
        net, totals = (net or self.net).eval(), Counter[str]()
        for chunk in self._validation_batch.chunks(min(len(self._validation_batch.task) // 8 + 1, 32)):
            totals.update({name: term.item() for name, term in losses(net, chunk, ConstraintWeights(), True).items()})
        return {name: total / _placed(self._validation_batch) for name, total in totals.items()}


def _placed(batch: NoisedBatch) -> int:
    return max(int(((batch.sigma > 0).any(-1) & batch.valid).sum()), 1)
