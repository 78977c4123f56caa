"""Sets neighbouring parts together as a designer would: figures in a grid, switches in a list, one primary button."""

import itertools
from collections.abc import Callable, Sequence

from layoutstudio.layout.patterns.outline import Outline, OutlineNode, node, replaced, walk

from .vocabulary import plain, word_list

PLAYER_ORDER = ("shuffle", "rewind", "previous", "play", "pause", "forward", "next", "repeat")
_PHONE_LINE = 44  # letters, with 6 more for each part


def fits_line(parts: Sequence[OutlineNode], is_phone: bool) -> bool:
    return sum(len((part.text or "").split("|")[0]) + 6 for part in parts) < _PHONE_LINE * (1 if is_phone else 2)


def abreast(sides: Sequence[Outline]) -> OutlineNode:
    parts = [side[0] if len(side) == 1 else node("vstack gap=16", *side) for side in sides if side]
    kinds = {part.kind for part in parts}
    if kinds == {"icon"}:
        return node("hstack center icons", *parts).having(
            gap=32 if len(parts) < 5 else 20, wrap="" if parts[5:] else None
        )
    if kinds == {"button"}:
        return node("hstack buttons", *(part.having("phone-fill") for part in parts))
    if [part.kind for part in parts] == ["field", "button"]:  # the label would put them out of line
        field = OutlineNode("input", parts[0].text, parts[0].having(hint=None, h=None, select=None).settings)
        return node("hstack gap=8", field, parts[1])
    is_large = any(each.kind in ("table", "chart", "grid", "row", "map", "calendar") for each in walk(parts))
    wraps = kinds <= {"avatar", "badge", "link"}
    return node("hstack split top gap=24" if is_large else "hstack wrap" if wraps else "hstack", *parts)


def loose_buttons(parts: Sequence[OutlineNode]) -> list[OutlineNode]:
    """Those of the screen itself, and not of one of its items or blocks."""
    members = (each for part in parts for each in (part.children if "buttons" in part else [part]))
    return [each for each in members if each.kind == "button" and "float" not in each]


def with_one_primary(parts: Sequence[OutlineNode]) -> Outline:
    """The button that commits, as Save does, stays strong. Of equals, the first."""

    def strength(button: OutlineNode) -> tuple[bool, bool, bool]:
        verb = plain(button.text or "").partition(" ")[0]
        return "primary" in button, verb in word_list("commits"), "aside" not in button

    strong = [button for button in loose_buttons(parts) if "plain" not in button]
    for button in sorted(strong, key=strength, reverse=True)[1:]:
        parts = replaced(parts, button, button.having("plain", primary=None))
    return tuple(parts)


def _run_kind(part: OutlineNode) -> str:
    flag = next((flag for flag in ("stat", "chart-card", "tool", "provider") if flag in part), None)
    if flag or part.kind in ("switch", "row"):
        return flag or "setting"
    is_button = part.kind == "button" and "float" not in part and "aside" not in part and "bottom" not in part
    return part.kind if part.kind in ("pair", "icon") or is_button else ""


def grouped(parts: Sequence[OutlineNode], is_phone: bool) -> Outline:
    def stats(run: list[OutlineNode]) -> Sequence[OutlineNode]:
        cards = (part.having(**{"from": index}) for index, part in enumerate(run))
        return [node("grid", *cards).having(min=105 if len(run) == 3 else 160)]

    def facts(run: list[OutlineNode]) -> Sequence[OutlineNode]:
        values = [part.settings.get("value") for part in run]  # a departure and an arrival get different times
        lines = (part.having(**{"from": values[:at].count(values[at])}) for at, part in enumerate(run))
        return [node("card filled gap=10 facts", *lines)]

    def settings(run: list[OutlineNode]) -> Sequence[OutlineNode]:
        return [node("vstack gap=0", *(p if p.kind == "row" else node("row", p.having("fill")) for p in run))]

    def buttons(run: list[OutlineNode]) -> Sequence[OutlineNode]:
        is_pair = len(run) == 2 and "plain" in run[0] and fits_line(run, is_phone)  # as Cancel and Save
        return [abreast([(part,) for part in run])] if is_pair or not is_phone else run

    def tools(run: list[OutlineNode]) -> Sequence[OutlineNode]:
        """A desktop's tools join the heading later."""
        first = run[: run[0].kind == "input" and (len(run) > 2 or run[1].kind != "button")]
        rest = run[len(first) :]
        return run if not is_phone or not 1 < len(rest) < 4 else [*first, node("hstack gap=8", *rest)]

    rules: dict[str, Callable[[list[OutlineNode]], Sequence[OutlineNode]]] = {
        "stat": stats,
        "chart-card": lambda run: [node("grid min=340", *run)],
        "setting": settings,
        "pair": facts,
        "icon": lambda run: [abreast([(part,) for part in run])],
        "button": buttons,
        "tool": tools,
    }
    found: list[OutlineNode] = []
    for kind, members in itertools.groupby(parts, _run_kind):
        run = list(members)
        found += rules[kind](run) if kind in rules and len(run) > 1 else run
    return tuple(found)
