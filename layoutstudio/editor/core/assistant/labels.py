"""Guesses the label of a drawn box, and offers the runners-up."""

from collections.abc import Callable

from layoutstudio.editor.core.classes import vocabulary_of
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.engine.api import LabelGuess, label_guesses
from layoutstudio.layout import edits

from .jobs import Jobs

RUNNERS_UP = 4


class LabelGuesser:
    """Names bare boxes, and holds the label choices of the one selected element."""

    def __init__(self, document: Document, jobs: Jobs) -> None:
        self.choices: tuple[int, list[LabelGuess]] | None = None  # for the element of this key
        self._document, self._jobs = document, jobs
        self._unnamed: set[int] = set()

    def document_changed(self, change: Change) -> None:
        if self.choices and (
            change in (Change.LOADED, Change.REWOUND) or self._document.selection != {self.choices[0]}
        ):
            self.choices = None

    def guess(self, key: int, apply: bool, then: Callable[[], None], expected: str | None = None) -> None:
        """Offers labels for an element. With `apply`, one that is still bare takes the `expected`, or the likeliest."""
        document = self._document
        self._unnamed |= {key} if apply else set()
        layout, keys = document.layout, self._unnamed | {key}
        vocabulary = vocabulary_of(document.file, document.kit)

        def named(found: dict[int, list[LabelGuess]]) -> None:
            found.get(key, []).sort(key=lambda guess: guess.label != expected)
            for bare in self._unnamed & found.keys():
                document.name_bare_box(bare, found[bare][0].label)
            self._unnamed -= keys
            if key in found and document.selection == {key} and not document.is_labelling:  # where keys are fixed
                self.choices = key, found[key][:RUNNERS_UP]

        self._jobs.submit("label", lambda: [label_guesses(layout, keys, vocabulary)], named, lambda _: then(), apply)

    def choose(self, rank: int) -> None:
        if self.choices and rank < len(self.choices[1]):
            key, choices = self.choices
            self._document.edit("Relabel", edits.relabel(self._document.layout, {key}, choices[rank].label))
