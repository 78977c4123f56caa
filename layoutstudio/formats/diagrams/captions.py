"""Tells a caption that says what a shape is from the words that it shows, in a drawing that somebody else made."""

from layoutstudio.formats.io.job import Job
from layoutstudio.layout.kit import spelling, working_kits


def _known_labels() -> frozenset[str]:
    return frozenset(spelling(name) for kit in working_kits() for name in kit.names)


def shown_words(caption: str, job: Job) -> str | None:
    """None for a kit's label in lower case, such as `toolbar`."""
    is_label = caption.islower() and spelling(caption) in job.once(_known_labels)
    return None if is_label or not caption.strip() else caption
