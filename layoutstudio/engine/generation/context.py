"""Converts one frame of a layout into the inputs of the generator and of clean-up, and their results back."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.boxes import areas, shared_area, sizes
from layoutstudio.engine.cleanup.problem import BoxProblem
from layoutstudio.engine.tokens import UNLABELLED, Flags, Floats, Ints, screen_size, to_boxes, to_edges, to_numbers
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.geometry import Box, grid_unit
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from .generator import BoxEstimate, Conditioning, Generator, generator_for, has_generator

MAX_CONTEXT = 40  # given elements that the generator is shown
MAX_OBSTACLES = 96  # given elements that the tidying minds
EDGE_ERROR = np.array([0.004, 0.0025])  # how far a sampled edge is typically off, along x and y
MIN_SIDE = 0.006


@functools.cache
def _nesting(kit: Kit) -> Flags:
    names = (*kit.names, None)  # the last row and column are BARE's
    return np.array([[kit.may_nest(inner, outer) for outer in names] for inner in names])


class GenerationContext:
    """The given elements in one frame of the canvas, in shares of that frame."""

    def __init__(
        self,
        layout: Layout,
        kit: Kit,
        given: Sequence[Element],
        frame: Box,
        region: Box | None = None,
        near: Box | None = None,
        max_context: int = MAX_CONTEXT,
    ) -> None:
        """`given` stay as they are. New boxes must lie in `region`. If there are too many, those `near` count."""
        stop_if_superseded()
        self.kit, self.frame = kit, frame
        edges, labels = to_edges([element.bounds for element in given], frame), to_numbers(given, kit)
        visible = areas(edges.clip(0, 1))
        # Where nothing nests, a large box of a foreign label is a frame around the page rather than a thing on it.
        rows = np.flatnonzero((visible > 0) & (kit.nests | kit.overlaps | (labels != UNLABELLED) | (visible < 0.6)))
        focus = to_edges([near or region or frame], frame)[0]
        if len(rows) > max_context:
            gap = np.maximum(np.maximum(focus[:2] - edges[rows, 2:], edges[rows, :2] - focus[2:]), 0).sum(1)
            rows = rows[np.argsort(gap - 1e-3 * visible[rows], kind="stable")]
        self._ignored = edges[rows[MAX_OBSTACLES:]]
        self._edges, self._labels = edges[rows[:MAX_OBSTACLES]], labels[rows[:MAX_OBSTACLES]]
        self.shown = [given[row] for row in rows[:max_context]]

        self.bounds = to_edges([region or frame], frame)[0].clip(0, 1)
        self.canvas = to_edges([layout.canvas], frame)[0]
        unit = grid_unit(layout.canvas)
        self.grid = unit / frame.width, unit / frame.height
        self._stretch = frame.height / frame.width / kit.aspect
        style = kit.style(frame.height / frame.width).number
        shown = slice(max_context)
        self.raw_conditioning = Conditioning(
            self._labels[shown],
            self._edges[shown].clip(0, 1),
            style,
            self.bounds if region else None,
            size=screen_size(kit, frame),
        )

    @property
    def generator(self) -> Generator:
        return generator_for(self.kit)

    @functools.cached_property
    def reader_output(self) -> tuple[Floats, Floats]:
        """The probabilities of each shown element's label, and of each number of missing elements."""
        return self.generator.read(self.raw_conditioning)

    @functools.cached_property
    def conditioning(self) -> Conditioning:
        """The generator's input. A box without a label of the kit gets the likeliest one."""
        labels = self.raw_conditioning.labels
        if (labels == UNLABELLED).any() and has_generator(self.kit):
            labels = np.where(labels == UNLABELLED, self.reader_output[0].argmax(1), labels)
        return self.raw_conditioning._replace(labels=labels)

    def problem(self, labels: Ints, edges: Floats, sized: Flags | None = None) -> BoxProblem:
        """Sampled boxes among the given ones. `sized` ones may move but not change size."""
        size = sizes(edges)
        edge_error = np.minimum(EDGE_ERROR, 0.08 * size) * (1 if sized is None else ~sized[:, None])
        shift_error = np.sqrt(EDGE_ERROR**2 * 1.2 - edge_error**2)  # small boxes would rather move than shrink
        return self.problem_with_errors(labels, edges, np.hstack([edge_error, edge_error]), shift_error)

    def problem_with_errors(self, labels: Ints, edges: Floats, edge_error: Floats, shift_error: Floats) -> BoxProblem:
        fixed = len(self._labels)
        labels = np.concatenate([self.conditioning.labels, self._labels[len(self.shown) :], labels])
        edge_error, shift_error = (
            np.vstack([np.zeros((fixed, part.shape[1])), part]) for part in (edge_error, shift_error)
        )
        edges = np.vstack([self._edges, edges])
        return BoxProblem(
            labels,
            edges,
            edge_error,
            shift_error,
            fixed,
            self.bounds,
            self.canvas,
            _nesting(self.kit),
            self.kit.overlaps,
        )

    def candidates(self, estimates: BoxEstimate, sized: Flags | None = None) -> list[BoxProblem]:
        """A clean-up problem for each sampled candidate, with its boxes in bounds and in proportion."""
        size = self._in_proportion(estimates.labels, sizes(estimates.edges))
        if sized is not None:
            size = np.where(sized[:, None], sizes(estimates.edges), size)
        edges = self.clamped(estimates.edges, size)
        return [self.problem(*candidate, sized) for candidate in zip(estimates.labels, edges, strict=True)]

    def _in_proportion(self, labels: Ints, size: Floats) -> Floats:
        """The sizes, with a rigid label's corrected for the shape of the frame."""
        size, rigid = np.maximum(size, MIN_SIDE), np.array([label.rigid for label in self.kit.labels])[labels, None]
        if self.kit.viewports:
            usual = np.array([self.kit.usual_size(name, *self.frame[2:]) for name in self.kit.names]) / self.frame[2:]
            return np.where(rigid, usual[labels] * np.sqrt((size / usual[labels]).prod(-1, keepdims=True)), size)
        if abs(math.log(self._stretch)) > 0.1:
            return np.where(rigid, size * [min(self._stretch, 1), min(1 / self._stretch, 1)], size)
        return size

    def clamped(self, edges: Floats, size: Floats | None = None) -> Floats:
        """The boxes at this size or their own, about the same centres, and pushed into bounds."""
        size = np.minimum(np.maximum(sizes(edges), MIN_SIDE / 3) if size is None else size, sizes(self.bounds))
        low = ((edges[..., :2] + edges[..., 2:] - size) / 2).clip(self.bounds[:2], self.bounds[2:] - size)
        return np.concatenate([low, low + size], -1)

    def clear_of_ignored(self, edges: Floats) -> Flags:
        """Which boxes touch none of the given elements that were too many to tidy against."""
        return np.asarray(~(shared_area(edges, self._ignored) > 1e-12).any(1) | self.kit.overlaps)

    def boxes(self, problem: BoxProblem) -> list[Box]:
        return to_boxes(problem.edges[problem.fixed :], self.frame)
