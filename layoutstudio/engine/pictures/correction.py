"""Learns from a few examples where a prior is wrong."""

import numpy as np
import scipy

from layoutstudio.engine.tokens import Floats

MOST_EXAMPLES = 900  # the time to learn grows with their cube
NOISE = 0.3


class PriorCorrection:
    """Gaussian process regression on the errors of a prior. Far from all examples it corrects nothing.

    Vectors are scaled so that two things at a distance of 1 are probably, but not surely, treated alike.
    """

    def __init__(self, vectors: Floats, errors: Floats) -> None:
        if len(vectors) > MOST_EXAMPLES:  # the largest errors, and an even sample of the others
            order = np.argsort(-np.abs(errors).reshape(len(errors), -1).sum(1), kind="stable")
            half = MOST_EXAMPLES // 2
            kept = np.append(order[:half], order[np.linspace(half, len(order) - 1, half).astype(int)])
            vectors, errors = vectors[kept], errors[kept]
        self._vectors = vectors
        self._weights = np.linalg.solve(_kernel(vectors, vectors) + NOISE * np.eye(len(vectors)), errors)

    def __call__(self, vectors: Floats) -> Floats:
        """What to add to the prior's chances."""
        return _kernel(vectors, self._vectors) @ self._weights

    def familiarity(self, vectors: Floats) -> Floats:
        """From 0 to 1, how like the nearest example each is."""
        return _kernel(vectors, self._vectors).max(1, initial=0)


def _kernel(a: Floats, b: Floats) -> Floats:
    """Matérn 3/2."""
    distance = scipy.spatial.distance.cdist(a, b) if len(a) and len(b) else np.zeros((len(a), len(b)))
    return (1 + distance) * np.exp(-distance)
