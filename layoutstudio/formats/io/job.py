"""What the readers and writers of one import or export share, and how they say where something went wrong."""

import contextlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from layoutstudio.drawing.paper import SheetSettings
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

from .encodings import NeedsEncoding, checked_encoding, undecodable

_LISTED = 12  # fields in a note
Result = TypeVar("Result")
Pages = Iterator[tuple[str, Layout]]  # each layout with its place in the file, such as "line 3"; "" for the only one


class NeedsScale(LayoutError):
    """A layout in pixels was to be written in real units, and nobody said how long a pixel is."""


@dataclass(eq=False)
class Job:
    """One import or export: its options, its notes for the user, and the results that its files share."""

    scale: float | None = None  # a plan is printed at 1 to this
    metres_per_unit: float | None = None  # for a layout without real units
    encoding: str | None = None  # of the text files that declare none; UTF-8 if left out
    layers: Sequence[tuple[str, str]] = ()  # of a CAD drawing: a name or a pattern, and what such layers hold
    unit: str | None = None  # of a CAD drawing, in place of the one that it states
    captions_are_labels: bool | None = field(default=None, kw_only=True)  # in a diagram; told from it if left out
    renames: Sequence[tuple[str, str]] = ()  # classes, old and new, that keep their places in the set's class list
    sheet: SheetSettings = field(default_factory=SheetSettings, kw_only=True)  # of a plan's PDF
    listings: dict[Hashable, Any] = field(default_factory=dict)  # may be kept from one job for the next
    _said: dict[str, None] = field(default_factory=dict)
    _left_out: Counter[str] = field(default_factory=Counter)
    _lost_fields: set[str] = field(default_factory=set)
    _results: dict[Hashable, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.encoding = self.encoding and checked_encoding(self.encoding)

    def say(self, sentence: str) -> None:
        self._said[sentence] = None

    def leave_out(self, thing: str, count: int = 1) -> None:
        """`thing` has `(s)` where its plural has an s."""
        if count:
            self._left_out[thing] += count

    def leave_out_fields(self, names: Iterable[str]) -> None:
        self._lost_fields.update(names)

    @property
    def notes(self) -> list[str]:
        things = [f"{count:,} {thing.replace('(s)', 's' * (count > 1))}" for thing, count in self._left_out.items()]
        if fields := sorted(self._lost_fields):
            more = f" and {len(fields) - _LISTED:,} more" * (len(fields) > _LISTED)
            things.append(
                f"the field{'s' * (len(fields) > 1)} {', '.join(repr(x[:40]) for x in fields[:_LISTED])}{more}"
            )
        return [*self._said, *([f"Left out: {', '.join(things)}."] if things else [])]

    def once(self, function: Callable[..., Result], *arguments: Hashable) -> Result:
        """Thousands of files of a set ask for the same class list."""
        return _cached(self._results, function, arguments)

    def listed(self, function: Callable[..., Result], *arguments: Hashable) -> Result:
        """Like `once`, for what takes longer in a larger folder, and which saving a few of its pages can reuse."""
        return _cached(self.listings, function, arguments)


def _cached(results: dict[Hashable, Any], function: Callable[..., Result], arguments: tuple[Hashable, ...]) -> Result:
    if (function, arguments) not in results:
        results[function, arguments] = function(*arguments)
    return results[function, arguments]


@contextlib.contextmanager
def errors_naming(place: object) -> Iterator[None]:
    """Turns whatever goes wrong with a file into one line that starts with the file."""
    try:
        yield
    except (NeedsScale, NeedsEncoding) as error:
        raise type(error)(f"{place}: {error}") from error
    except LayoutError as error:
        raise LayoutError(f"{place}: {error}") from error
    except UnicodeDecodeError as error:
        raise NeedsEncoding(f"{place}: {undecodable(error.encoding)}") from error
    except OSError as error:
        raise LayoutError(f"{place}: {error.strerror or error}") from error
