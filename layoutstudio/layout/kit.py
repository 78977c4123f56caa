"""A kit is one kind of design: its labels, canvases, rules and models, read from a folder's `kit.toml`."""

import contextlib
import difflib
import functools
import math
import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

import msgspec

from . import paths
from .errors import LayoutError
from .model import Layout
from .settings import read_settings

KIT_VERSION = 1
DEFAULT_KIT = "screen"  # for a new screen


class Label(msgspec.Struct, frozen=True):
    """One kind of element in a kit: its name, its look and the rules for it."""

    name: str
    size: tuple[float, float] = (0.3, 0.1)  # when dropped from the palette, in shares of the native canvas
    wide_size: tuple[float, float] | None = None  # in place of `size`, beyond the first of a kit's viewports
    colour: str = "#64748b"
    look: str = "box"  # how it is drawn: a name in drawing/looks.py
    art: str = ""  # or an SVG picture, by its path in the kit's folder
    rank: int = 0  # where it comes when a person places things one by one
    also: tuple[str, ...] = ()  # everyday names for it, in a list of what is needed
    holds: tuple[str, ...] | None = None  # the labels that may lie inside it, in a kit that nests; None for any
    rigid: bool = False  # keeps its proportions on a canvas of another shape
    # In a kit that tiles, in metres:
    narrowest: float = 0.7
    smallest: float = 1  # area
    passage: float = 0.2  # from 0 to 1: how well it serves as a way to other rooms
    daylight: bool = False  # it gets a window
    needs_daylight: bool = False  # without an outer wall, it is a fault
    outdoors: bool = False
    expected: bool = False  # a proposal that has one is preferred


class Preset(msgspec.Struct, frozen=True):
    """A named canvas size."""

    name: str
    width: float
    height: float


class Style(msgspec.Struct, frozen=True):
    """A variety of training data that the generator is told about. A layout has the first whose conditions hold."""

    number: int
    title: str = ""  # if users may choose it
    aspect: float | None = None  # height over width
    source: str | None = None  # the `source` field of a training record
    grid: int | None = None  # the data was rounded to this many steps
    names_boxes: bool = False  # bare boxes are named in this style, whatever the layout's own


class WornRule(msgspec.Struct, frozen=True):
    """Where accessories such as hats sit on their wearers in a described picture."""

    labels: tuple[str, ...]
    by: tuple[str, ...]
    foot: tuple[float, float]  # the middle of its lower edge, in shares of the wearer's box
    width: float


class Kit(msgspec.Struct, frozen=True, dict=True):
    """The contents of a `kit.toml`, with where it was found."""

    version: int
    title: str
    units: str
    aspect: float  # height over width of the canvases that the generator was trained on
    nests: bool  # may an element lie inside another?
    labels: tuple[Label, ...]
    presets: tuple[Preset, ...]
    styles: tuple[Style, ...] = (Style(0),)
    overlaps: bool = False  # may elements cut across each other, as in a picture?
    parents: bool = False  # do proposed elements name the container that they lie in, even in a flat layout?
    tiles: bool = False  # are its elements rooms, which fill an outline?
    worn: tuple[WornRule, ...] = ()
    viewports: tuple[Preset, ...] = ()  # if any, sizes are real pixels, and a long page is taken a viewport at a time
    guessable: bool = True  # may a layout that names no kit be taken for one of this kit?
    terms: str = ""
    name: str = ""  # these three come from where the kit was found
    folder: str = ""
    stamp: int = 0  # differs after the kit was trained again or edited

    @functools.cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(label.name for label in self.labels)

    @functools.cached_property
    def _numbers(self) -> dict[str, int]:
        return {spelling(name): number for number, name in enumerate(self.names)}

    def number(self, name: str | None) -> int | None:
        """The place of a label in this kit, whatever its case or separators; None if the kit lacks it."""
        return self._numbers.get(spelling(name)) if name else None

    def label(self, name: str | None) -> Label:
        """The kit's label of this name, or a plain box for one that it lacks."""
        number = self.number(name)
        return Label(name or "") if number is None else self.labels[number]

    def may_nest(self, inner: str | None, outer: str | None) -> bool:
        holds, number = self.label(outer).holds, self.number(inner)
        return self.nests and (holds is None or (bool(holds) if number is None else self.names[number] in holds))

    def __hash__(self) -> int:
        return hash(self.folder)

    def require(self, name: str) -> int:
        number = self.number(name)
        if number is None:
            meanings = {word: label.name for label in self.labels for word in (*label.also, label.name)}
            nearest = meanings[difflib.get_close_matches(name.casefold(), meanings, n=1, cutoff=0)[0]]
            raise LayoutError(f"the {self.name} kit has no label {name!r}; the nearest is {nearest!r}")
        return number

    def viewport(self, width: float) -> Preset | None:
        """The viewport that a canvas of this width is seen through, if the kit has any."""
        return min(self.viewports, key=lambda viewport: abs(math.log(viewport.width / width)), default=None)

    def usual_size(self, name: str | None, width: float, height: float) -> tuple[float, float]:
        """The size of a new element of this label on a canvas of this size. A share of 1 spans the canvas."""
        label, viewport = self.label(name), self.viewport(width)
        if viewport:
            native = self.viewports[0].width, self.viewports[0].height
            share = label.size if viewport is self.viewports[0] else label.wide_size or label.size
        else:
            across = min(width, height / self.aspect * 1.1)
            native, share = (across, across * self.aspect), label.size
        return (
            width if share[0] == 1 else min(native[0] * share[0], width),
            height if share[1] == 1 else min(native[1] * share[1], height),
        )

    def style(self, aspect: float, source: str | None = None) -> Style:
        for style in self.styles:
            if style.source in (None, source) and (style.aspect is None or abs(aspect / style.aspect - 1) < 0.01):
                return style
        return Style(0)


@functools.lru_cache(maxsize=1024)
def spelling(name: str) -> str:
    """A label in lower case and without separators, for comparing."""
    return re.sub(r"[\s_/-]+", "", name.casefold())


def load_kit(folder: Path) -> Kit:
    return _read_kit(folder, _stamp(str(folder)))


def _stamp(folder: str) -> int:
    try:
        status = os.stat(f"{folder}/kit.toml")  # noqa: PTH116 (every look-up comes here, and a Path costs more)
    except OSError:
        return 0
    return hash((status.st_ino, status.st_mtime_ns, status.st_size))


@functools.lru_cache(maxsize=64)
def _read_kit(folder: Path, stamp: int) -> Kit:
    kit = read_settings(folder / "kit.toml", Kit, KIT_VERSION)
    if fault := next(_faults(kit), None):
        raise LayoutError(f"{folder / 'kit.toml'}: {fault}")
    return msgspec.structs.replace(kit, name=folder.name, folder=str(folder), stamp=stamp)


def _faults(kit: Kit) -> Iterator[str]:
    """What the types alone let through in a kit that was written by hand."""
    if not kit.labels or not kit.presets:
        yield "a kit needs at least one label and one preset"
    if not all(
        0 < number < math.inf for p in (*kit.presets, *kit.viewports) for number in (p.width, p.height, kit.aspect)
    ):
        yield "the aspect and the presets' sizes must be above zero"
    for number, label in enumerate(kit.labels):
        if kit.number(label.name) != number:
            yield f"the label {label.name!r} is empty, or comes twice"
        if not all(0 < side < math.inf for side in (*label.size, *(label.wide_size or ()))):
            yield f"the size of {label.name!r} must be above zero"
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", label.colour):
            yield f"the colour of {label.name!r} must be written like #2563eb"
        if PureWindowsPath(label.art).anchor or ".." in PureWindowsPath(label.art).parts:  # which takes both slashes
            yield f"the art of {label.name!r} must lie in the kit's folder"


def own_folder(name: str) -> Path:
    """Where the user's kit of this name belongs. The name must suit a folder on any system.

    A shipped kit's name is refused, unless the user had a kit of that name before it was shipped.
    """
    if not re.fullmatch(r"[^\W_][\w-]{0,39}", name) or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name, re.I):
        raise LayoutError(f"{name!r} cannot name a kit; use up to 40 letters, digits, - and _, such as my-slides")
    own = paths.home() / "kits" / name
    if name.casefold() in {folder.name for folder in paths.MODEL_ZOO.iterdir()} and not (own / "kit.toml").exists():
        raise LayoutError(f"{name!r} comes with Layout Studio; give your kit another name, such as my-{name}")
    return own


def kit_folders() -> dict[str, Path]:
    """Every kit by name. One in the user's folder takes the place of a shipped one of the same name."""
    files = [*sorted(paths.MODEL_ZOO.glob("*/kit.toml")), *sorted(paths.home().glob("kits/*/kit.toml"))]
    return {file.parent.name: file.parent for file in files} | _on_trial


_on_trial: dict[str, Path] = {}
_found: dict[tuple[Path, str], Kit] = {}


def find_kit(name: str) -> Kit:
    """The kit of this name. It is read again if it has changed, and stays in memory if it was deleted."""
    key = paths.home(), name
    if key not in _found or _stamp(_found[key].folder) not in (_found[key].stamp, 0):
        folders = kit_folders()
        if name not in folders:
            raise LayoutError(f"unknown kit {name!r}; the kits are {', '.join(folders)}")
        _found[key] = load_kit(folders[name])
    return _found[key]


def working_kits() -> list[Kit]:
    """Every kit that can be read. `doctor` says what is wrong with the others."""
    kits = []
    for name in kit_folders():
        with contextlib.suppress(LayoutError):
            kits.append(find_kit(name))
    return kits


def guessable_kits() -> list[Kit]:
    """The kits that a layout which names none may get. Adding a shipped kit must not change how old files open."""
    return [kit for kit in working_kits() if kit.guessable]


@contextlib.contextmanager
def temporary_kit(folder: Path) -> Iterator[Kit]:
    """Lets this process find the kit in `folder` by its name, although it is not installed."""
    _on_trial[folder.name] = folder
    _found.clear()
    try:
        yield find_kit(folder.name)
    finally:
        del _on_trial[folder.name]
        _found.clear()


def kit_of(layout: Layout) -> Kit:
    """The kit that a layout names, or else the one that knows most of its labels and then is nearest its shape."""
    if layout.kit is not None:
        return find_kit(layout.kit)

    def fit(kit: Kit) -> tuple[int, float]:
        known = sum(kit.number(element.label) is not None for element in layout.elements)
        return known, -abs(kit.aspect - layout.height / layout.width)

    return max(guessable_kits(), key=fit)
