"""What each kind of design typically holds, counted in the layouts whose record has a `topic`."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.text.facts import Relation, relations
from layoutstudio.layout.kit import Kit

from .description import LayoutArrays

USUAL_SHARE, FREQUENT_SHARE, MIN_LIFT = (
    0.55,
    0.25,
    1.5,
)  # a label is in most of them, or in many and this much oftener than elsewhere
MIN_LAYOUTS = 30


def inventories(layouts: Sequence[LayoutArrays], kit: Kit) -> dict[str, dict[str, int]]:
    """By topic, the median number of each typical label. What lies inside another element comes with that."""
    layouts = [shapes for shapes in layouts if shapes.topic]
    outermost = (shapes.labels[~relations(shapes.edges)[..., Relation.INSIDE].any(1)] for shapes in layouts)
    counts = np.array([np.bincount(labels, minlength=len(kit.labels)) for labels in outermost])
    topics, found = np.array([shapes.topic for shapes in layouts]), {}
    for topic in (topic for topic, count in Counter(topics.tolist()).items() if count >= MIN_LAYOUTS):
        own = counts[topics == topic]
        share = (own > 0).mean(0)
        typical = np.flatnonzero(
            (share >= USUAL_SHARE) | ((share >= FREQUENT_SHARE) & (share >= MIN_LIFT * (counts > 0).mean(0)))
        )
        found[topic] = {kit.names[n]: int(np.median(own[own[:, n] > 0, n])) for n in typical}
    return found
