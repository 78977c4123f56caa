"""How the composer's training data differs between pages, pictures and plans."""

from typing import NamedTuple

from layoutstudio.layout.kit import Kit


class TrainingProfile(NamedTuple):
    """The settings for one kind of design."""

    reading_order_share: float  # of synthetic descriptions that name their elements from top to bottom
    label_smoothing: float  # in bins: a near miss is nearly right, the more so where nothing lines up
    any_side_up: bool = False  # a layout may be mirrored vertically and transposed
    implies_the_rest: bool = False  # a description stands for the whole layout, also for what it does not name
    shares_walls: bool = False  # elements touch along walls, and their bounds overlap although they do not
    has_real_size: bool = False  # the placer is told a layout's size in metres
    numbers_elements: bool = False  # people write "bedroom 2" and "a 2 bedroom flat", and place each in turn


PAGES = TrainingProfile(reading_order_share=0.8, label_smoothing=0.5)
PICTURES = TrainingProfile(reading_order_share=0.3, label_smoothing=1.6)
PLANS = TrainingProfile(
    0.3, 0.9, any_side_up=True, implies_the_rest=True, shares_walls=True, has_real_size=True, numbers_elements=True
)


def profile_of(kit: Kit) -> TrainingProfile:
    return PLANS if kit.tiles else PICTURES if kit.overlaps else PAGES
