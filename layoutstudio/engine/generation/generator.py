"""Runs a kit's LACE generator: the diffusion sampler, and the reader that predicts counts and labels."""

import functools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from layoutstudio.engine import runtime
from layoutstudio.engine.tokens import BINS, CONTEXT, REGION, UNLABELLED, Flags, Floats, Ints, Task, slot_key
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit

WEIGHTS = "generator.safetensors"
READER = "reader.onnx"
SAMPLER = "sampler.onnx"
INTEGER_SAMPLER = "sampler.int8.onnx"  # nearly twice as fast on a CPU; CUDA has no kernel for it

STATE = ("x", "y", "mean", "spread", "names", "present")  # what the sampler carries from step to step
GPU_CANDIDATES = 8  # times as many as on a CPU


class Conditioning(NamedTuple):
    """What the generator is given: the elements that stay, and where and in which style to add others."""

    labels: Ints  # [G]
    edges: Floats  # [G, 4]
    style: int
    region: Floats | None = None  # [4] where new elements must lie
    context: tuple[Ints, Floats] | None = None  # the tokens for a plan's outer walls and front door
    size: tuple[float, float] = (0, 0)  # its `tokens.plan_size` or `screen_size`


class BoxEstimate(NamedTuple):
    """The n elements to sample. A result has a leading axis of candidates."""

    labels: Ints  # [n]
    edges: Floats  # [n, 4]
    spread: Floats  # [n, 4] how unsure each edge is; 0 where it is known


class Pruning(NamedTuple):
    """Stops sampling at a step, and goes on with only the chosen candidates. One may be chosen twice."""

    step: int
    survivors: Callable[[BoxEstimate], Ints]


@dataclass(frozen=True)
class NoiseSchedule:
    """The sampler's noise levels, from first to last, and how much randomness each step has."""

    levels: tuple[float, ...]
    temperature: float = 1  # below 1, likelier and less varied boxes
    noise_scale: float = 1  # scales the fresh noise of each step

    @functools.cached_property
    def table(self) -> Floats:
        following = (*self.levels[1:], 0)
        return np.array(
            [(*pair, self.temperature, self.noise_scale) for pair in zip(self.levels, following, strict=True)],
            np.float32,
        )


DEFAULT_SCHEDULE = NoiseSchedule(tuple(np.geomspace(2.5, 0.015, 12)), temperature=0.8)  # from pure noise


def network_coordinates(edges: Floats) -> Floats:
    return (np.concatenate([edges, edges[..., 2:] - edges[..., :2]], -1) * 2 - 1).astype(np.float32)


class Generator:
    """The ONNX sessions of one kit's generator, on the GPU if that is faster and else on the CPU."""

    def __init__(self, kit: Kit) -> None:
        self.kit, folder = kit, Path(kit.folder)
        self._labels = len(kit.labels)
        self._one_hot = np.eye(
            self._labels + CONTEXT + 1, self._labels + CONTEXT, dtype=np.float32
        )  # BARE: the zero row
        self._reader = runtime.open_session(folder / READER)
        self._cpu = runtime.open_session(folder / INTEGER_SAMPLER)
        self._gpu, self.device = runtime.open_on_gpu(folder / SAMPLER)
        self._gpu_from = 0
        if self._gpu:
            self._gpu_from = self._gpu_threshold()

    @property
    def candidate_factor(self) -> int:
        """How many times the usual number of candidates this device can afford."""
        return GPU_CANDIDATES if self._gpu else 1

    def _tokens(self, conditioning: Conditioning) -> tuple[Ints, Floats]:
        tokens = [(conditioning.labels, conditioning.edges), *([conditioning.context] if conditioning.context else [])]
        if conditioning.region is not None:
            tokens.append((np.array([self._labels + REGION]), conditioning.region[None]))
        labels, edges = zip(*tokens, strict=True)
        return np.concatenate(labels), np.vstack(edges)

    def read(self, conditioning: Conditioning) -> tuple[Floats, Floats]:
        """The probability of each label for each given box [G, C], and of each number of missing elements."""
        labels, edges = self._tokens(conditioning)
        valid = np.arange(max(len(labels), 1)) < len(labels)
        if not len(labels):  # the graph needs a token, if only a masked one
            labels, edges = np.array([UNLABELLED]), np.zeros((1, 4))
        feed = {
            "known": network_coordinates(edges)[None],
            "hot": self._one_hot[labels][None],
            "valid": valid[None],
            "scale": np.array([conditioning.size], np.float32),
            "style": np.array([conditioning.style], np.int64),
            "warp": np.zeros(1, np.int64),
        }
        names, missing = self._reader.run(None, feed)
        return names[0, : len(conditioning.labels)], missing[0]

    def sample(
        self,
        conditioning: Conditioning,
        task: Task,
        sought: BoxEstimate,
        schedule: NoiseSchedule,
        rng: np.random.Generator,
        candidates: int,
        pruning: Pruning | None = None,
    ) -> BoxEstimate:
        """Samples what `sought` leaves open: the boxes, and in COMPLETE also the UNLABELLED labels.

        Its `edges` are where REFINE and a warm start begin. In PLACE, they give the size of those with no `spread`.
        """

        def estimate(boxes: Floats, spread: Floats, names: Floats) -> BoxEstimate:
            boxes, spread, names = (part[:, -len(sought.labels) :].astype(float) for part in (boxes, spread, names))
            labels = np.where((sought.labels == UNLABELLED) & (task == Task.COMPLETE), names.argmax(-1), sought.labels)
            return BoxEstimate(labels, (boxes[..., :4] + 1) / 2, spread[..., :4] / 2)

        feed = self.feed(conditioning, task, sought, schedule, rng, candidates)
        if pruning:
            state = self._run(feed | {"steps": np.array(pruning.step, np.int64)})
            feed = _resumed(feed, state, pruning.step, pruning.survivors(estimate(*state[2:5])))
        x, _, _, spread, names, _ = self._run(feed)
        return estimate(x, spread, names)

    def feed(
        self,
        conditioning: Conditioning,
        task: Task,
        sought: BoxEstimate,
        schedule: NoiseSchedule,
        rng: np.random.Generator,
        candidates: int,
    ) -> dict[str, Any]:
        """The sampler's inputs; `training/generator/sampler.py` says what each means."""
        given_labels, given_edges = self._tokens(conditioning)
        given, count, level = len(given_labels), len(sought.labels), float(schedule.levels[0])
        hot = self._one_hot[np.concatenate([given_labels, sought.labels])]
        known = network_coordinates(np.vstack([given_edges, sought.edges]))
        unknown, slot = np.zeros_like(known), np.zeros(given + count, np.int64)
        unknown[given:], slot[given:] = _open_coordinates(task, sought), _slots(task, sought)
        unnamed = (slot > 0) & ~hot.any(1) & (task == Task.COMPLETE)

        noise = rng.standard_normal((len(schedule.levels) + 1, candidates, given + count, 6 + self._labels), np.float32)
        cold = level > 1  # from pure noise, rather than from the boxes as they are
        start = np.where(unknown * cold > 0, level * noise[0, ..., :6] - 0.3, known).astype(np.float32)

        def each(value: Any, dtype: type = np.float32) -> Any:
            return np.repeat(np.asarray(value, dtype)[None], candidates, 0)

        return {
            "steps": np.array(len(schedule.levels), np.int64),
            "first_x": start,
            "first_y": level * noise[0, ..., 6:],
            "first_mean": start,
            "first_spread": each(unknown * level),
            "first_names": each(hot[:, : self._labels]),
            "first_present": each(0),
            "schedule": schedule.table,
            "noise": noise[1:],
            "unknown": each(unknown),
            "unnamed": each(unnamed[:, None], bool),
            "hot": each(hot),
            "allowed": _allowed(conditioning.region),
            "slot": each(slot, np.int64),
            "task": each(task.value, np.int64),
            "scale": each(conditioning.size),
            "style": each(conditioning.style, np.int64),
            "count": each(count, np.int64),
        }

    def _run(self, feed: dict[str, Any]) -> list[Any]:
        if (gpu := self._gpu) and feed["slot"].size >= self._gpu_from:
            try:
                return list(gpu.run(None, feed))
            except Exception as error:  # out of memory, or a driver fault: the CPU still works
                self._gpu, self.device = None, runtime.Device("CPU", f"the GPU failed: {' '.join(str(error).split())}")
        return list(self._cpu.run(None, feed))

    def _gpu_threshold(self) -> int:
        """The number of tokens from which the GPU wins. Its time hardly depends on them, and the CPU's is in step."""
        nothing = Conditioning(np.zeros(0, int), np.zeros((0, 4)), 0)
        feed = self.feed(
            nothing, Task.COMPLETE, unknown_elements(12), NoiseSchedule((5, 1, 0.1)), np.random.default_rng(0), 2
        )
        seconds = []
        for run in (self._run, self._run, lambda feed: self._cpu.run(None, feed)):  # the first warms the GPU up
            start = time.perf_counter()
            run(feed)
            seconds.append(time.perf_counter() - start)
        return round(feed["slot"].size * seconds[1] / seconds[2])


def _resumed(feed: dict[str, Any], state: list[Any], step: int, rows: Ints) -> dict[str, Any]:
    """The inputs for the rest of a run. What is not state or noise is the same for all candidates."""
    shared = ("unknown", "unnamed", "hot", "slot", "task", "scale", "style", "count")
    return {
        **feed,
        **{name: feed[name][rows] for name in shared},
        **{f"first_{name}": value[rows] for name, value in zip(STATE, state, strict=True)},
        "steps": np.array(feed["steps"] - step),
        "schedule": feed["schedule"][step:],
        "noise": np.ascontiguousarray(feed["noise"][step:, : len(rows)]),
    }


def unknown_elements(count: int) -> BoxEstimate:
    return BoxEstimate(np.full(count, UNLABELLED), np.zeros((count, 4)), np.ones((count, 4)))


def _open_coordinates(task: Task, sought: BoxEstimate) -> Flags:
    unsure = sought.spread > 0
    sizes = unsure[:, :2] | unsure[:, 2:]
    return np.hstack([unsure | (task != Task.REFINE), sizes])


def _slots(task: Task, sought: BoxEstimate) -> Ints:
    if task == Task.REFINE:
        return np.zeros(len(sought.labels), int)
    if task == Task.COMPLETE:  # in the order given, which is reading order
        return np.arange(len(sought.labels)) + 1
    sizes = (sought.edges[:, 2:] - sought.edges[:, :2]) * (sought.spread[:, :2] == 0)
    return np.asarray(slot_key(sought.labels, sizes).argsort(kind="stable").argsort() + 1)


def _allowed(region: Floats | None) -> Floats:
    if region is None:
        return np.zeros((6, BINS), np.float32)
    low, high = np.r_[region[:2], region[:2], 0, 0], np.r_[region[2:], region[2:], region[2:] - region[:2]]
    places, half_bin = np.linspace(0, 1, BINS), 0.5 / (BINS - 1)
    outside = (places < low[:, None] - half_bin) | (places > high[:, None] + half_bin)
    return np.where(outside, -1e6, 0).astype(np.float32)


_loaded: dict[str, Generator] = {}
_loading = threading.Lock()


@functools.cache
def has_generator(kit: Kit) -> bool:
    return any((Path(kit.folder) / name).exists() for name in (WEIGHTS, READER))


def generator_for(kit: Kit) -> Generator:
    """The kit's generator, loaded once. It is loaded again after the kit was retrained."""
    if kit.folder not in _loaded and not has_generator(kit):
        raise LayoutError(
            f"the {kit.name} kit has no generator, so it can only find similar designs and transfer labels"
        )
    with _loading:
        if kit.folder not in _loaded or _loaded[kit.folder].kit != kit:
            _loaded[kit.folder] = Generator(kit)
        return _loaded[kit.folder]


def load_generator(kit: Kit) -> runtime.Device:
    """Loads the kit's generator ahead of the first request, and returns the device that it runs on."""
    return generator_for(kit).device


def device_of(kit: Kit) -> runtime.Device | None:
    """Where the kit's generator runs, if it is loaded."""
    return _loaded[kit.folder].device if kit.folder in _loaded else None
