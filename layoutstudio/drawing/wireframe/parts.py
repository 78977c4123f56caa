"""Draws an element as the wireframe part that its label's look names."""

from collections.abc import Callable

from . import charts, containers, content, controls, navigation, tables
from .painter import PartPainter

DISABLED_OPACITY = 0.5
DRAW_PART: dict[str, Callable[[PartPainter], None]] = {
    "text": content.text,
    "heading": content.heading,
    "link": content.link,
    "divider": content.divider,
    "icon": content.icon,
    "avatar": content.avatar,
    "image": content.image,
    "video": content.video,
    "map": content.street_map,
    "button": controls.button,
    "badge": controls.badge,
    "input": controls.text_input,
    "select": controls.select,
    "checkbox": controls.checkbox,
    "radio": controls.radio,
    "switch": controls.switch,
    "slider": controls.slider,
    "progress": controls.progress,
    "chart": charts.chart,
    "table": tables.table,
    "calendar": tables.month_calendar,
    "tabs": navigation.tabs,
    "tab bar": navigation.tab_bar,
    "sidebar": navigation.sidebar,
    "navbar": navigation.navbar,
    "pagination": navigation.pagination,
    "card": containers.card,
    "section": containers.section,
    "footer": containers.footer,
    "row": containers.row,
    "dialog": containers.dialog,
    "sheet": containers.sheet,
}


def draw_part(painter: PartPainter) -> None:
    disabled = painter.options.disabled and "disabled" in painter.part.options
    if disabled:
        painter.surface.push(opacity=DISABLED_OPACITY)
    DRAW_PART[painter.part.name](painter)
    if disabled:
        painter.surface.pop()
    is_words = painter.part.name in ("text", "heading", "link")  # an edge would touch the letters
    if painter.colours.is_ghost and not painter.has_frame and not is_words:
        painter.dashed_edge(3)
