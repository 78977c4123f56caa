"""Tells captions that say what shapes are from the words that they show, in a drawing that somebody else made."""

from collections.abc import Sequence

from layoutstudio.formats.common.imported_shapes import known_labels
from layoutstudio.formats.io.job import Job
from layoutstudio.layout.kit import Kit, find_kit, spelling, working_kits
from layoutstudio.layout.mapping import suggestion

from .drawn_shape import DrawnShape

SCREEN = "screen"  # the kit of wireframes
CONTROL_HEIGHT = 56  # pixels: a button or a field is seldom taller
_SAMPLE = 200  # captions, from which a file's kind is told
_SURE = 3  # captions, which one in lower case that only another kit knows counts for


def shown_words(caption: str, job: Job) -> str | None:
    """None for a kit's label in lower case, such as `toolbar`."""
    is_label = caption.islower() and spelling(caption) in job.once(known_labels)
    return None if is_label or not caption.strip() else caption


def _part_names() -> dict[str, str]:
    return {spelling(word): label.name for label in find_kit(SCREEN).labels for word in (*label.also, label.name)}


def named_part(caption: str, job: Job) -> str | None:
    """The part that a caption such as `Logo` or `Header` names."""
    return job.once(_part_names).get(spelling(caption))


def is_wireframe(shapes: Sequence[DrawnShape], job: Job) -> bool:
    """Whether a file's shapes are parts with words, and not boxes captioned with the labels of some kit."""
    if job.captions_are_labels is not None:
        return not job.captions_are_labels
    shapes = [each for each in shapes if not each.is_ours and not each.left_out_as]
    widgets, texts = sum(each.is_widget for each in shapes), [each for each in shapes if each.form == "text"]
    plain = [each for each in shapes if each.form not in ("text", "group") and not each.is_widget]
    captioned = [each for each in plain if each.words]
    captions, kits = [each.words for each in captioned or texts][:_SAMPLE], working_kits()
    if 2 * sum(_weight_as_label(caption, kits) for caption in captions) > len(captions) + widgets:
        return False
    has_controls = any(each.box.height <= CONTROL_HEIGHT or named_part(each.words, job) for each in captioned)
    return bool(widgets or has_controls or (texts and plain and len(texts) > len(captioned)))


def _weight_as_label(caption: str, kits: Sequence[Kit]) -> int:
    knowing = {kit.name for kit in kits if kit.number(caption) is not None}
    if knowing - {SCREEN}:
        return _SURE if caption.islower() and SCREEN not in knowing else 1
    return any(kit.tiles and suggestion(caption, kit) for kit in kits)
