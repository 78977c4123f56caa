"""A tree of Android views as a screen. Rico's files and uiautomator's dumps both hold one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout

# By how a class name ends, the first that fits. The labels are Rico's.
_WIDGETS = {
    "radio button": ("RadioButton",),
    "checkbox": ("CheckBox", "CheckedTextView"),
    "on/off switch": ("Switch", "SwitchCompat", "SwitchMaterial", "ToggleButton"),
    "icon": ("ImageButton", "FloatingActionButton", "ActionMenuItemView"),
    "text button": ("Button", "Chip"),
    "input": ("EditText", "AutoCompleteTextView", "SearchView", "Spinner"),
    "text": ("TextView",),
    "image": ("ImageView",),
    "slider": ("SeekBar", "Slider", "RatingBar"),
    "toolbar": ("Toolbar", "ActionBarView"),
    "card": ("CardView",),
    "web view": ("WebView",),
    "advertisement": ("AdView",),
    "map view": ("MapView",),
    "video": ("VideoView", "PlayerView"),
    "multi-tab": ("TabLayout", "TabWidget"),
    "bottom navigation": ("BottomNavigationView",),
    "drawer": ("NavigationView",),
    "pager indicator": ("PageIndicator",),
    "date picker": ("DatePicker", "CalendarView"),
    "number stepper": ("NumberPicker",),
    "button bar": ("ButtonBarLayout",),
}
_LISTS = ("ListView", "RecyclerView", "GridView")
_ICON = 0.15  # of the screen's width: a picture no larger than this


class AndroidView(NamedTuple):
    """A view with its children, from either kind of file."""

    edges: Sequence[float]  # left, top, right, bottom
    classes: Sequence[str]  # its own, then those it inherits from
    text: str
    visible: bool
    children: Sequence["AndroidView"]
    label: str | None = None  # where the file gives one

    @property
    def box(self) -> Box:
        """Android clips by moving an edge past the opposite one, so such a view is empty, not turned round."""
        left, top, right, bottom = self.edges
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))


def _tree(view: AndroidView) -> Iterator[AndroidView]:
    yield view
    for child in view.children:
        yield from _tree(child)


def screen(roots: Sequence[AndroidView], size: tuple[float, float], path: Path, job: Job) -> Layout:
    if min(size) <= 0:
        raise LayoutError("no view in it has a size")
    canvas, labelled = Box(0, 0, *size), any(view.label for root in roots for view in _tree(root))

    def elements(view: AndroidView, in_list: bool) -> Iterator[Element]:
        if not view.visible:
            job.leave_out("invisible view(s)", sum(1 for _ in _tree(view)))
            return
        box = view.box.intersection(canvas)
        label = view.label if labelled else _label(view, in_list, canvas)
        if label and box:
            yield Element(label, box, name=view.text)
        elif label:
            job.leave_out("view(s) off the screen or without a size")
        elif not any(view is root for root in roots):
            job.leave_out("plain container(s)")
        for child in view.children:
            yield from elements(child, any(name.endswith(_LISTS) for name in view.classes))

    found = tuple(element for root in roots for element in elements(root, False))
    return pictures.with_underlay(Layout(*size, found, extra={"id": path.stem}), pictures.find(path.name, path, job))


def _label(view: AndroidView, in_list: bool, canvas: Box) -> str | None:
    label = next((label for name in view.classes for label, ends in _WIDGETS.items() if name.endswith(ends)), None)
    if label == "image" and max(view.box.width, view.box.height) <= _ICON * min(canvas.width, canvas.height):
        return "icon"
    return label or ("list item" if in_list else "text" if view.text else None)
