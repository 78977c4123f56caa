"""Other structures for the same outline, so that proposals differ in more than their words."""

import itertools
from collections.abc import Callable, Iterable, Iterator

from layoutstudio.layout.patterns.outline import OutlineNode, node, rewritten
from layoutstudio.layout.patterns.screens import BARS, OVERLAYS

Variation = Callable[[OutlineNode, bool], OutlineNode]


def variants(drafts: Iterable[OutlineNode], is_phone: bool) -> Iterator[OutlineNode]:
    """The drafts, then each with one variation, then with two. Some come out alike."""
    seen = []
    for draft in drafts:
        seen.append(draft)
        yield draft
    for count in (1, 2):
        for draft, chosen in itertools.product(seen, itertools.combinations(_VARIATIONS, count)):
            for variation in chosen:
                draft = variation(draft, is_phone)
            yield draft


def _is_content(part: OutlineNode) -> bool:
    return part.kind not in (*BARS, *OVERLAYS) and "float" not in part and "pinned" not in part


def _other_columns(screen: OutlineNode, is_phone: bool) -> OutlineNode:
    """Grids get another number of columns, and rows become cards."""

    def changed(part: OutlineNode) -> Iterator[OutlineNode]:
        if part.kind == "grid" and "columns" not in part and any(each.kind == "card" for each in part.children):
            is_even = sum(each.number("repeat", 1) for each in part.children) % 2 == 0
            is_wide = not is_phone or part.number("min", 240) > 175
            yield part.having(columns=2) if is_even and is_wide else part.having(columns=1) if is_phone else part
        elif part.kind == "vstack" and part.children and part.children[0].kind == "row":
            cards = (
                OutlineNode("card", None, row.having("row", gap=12, pad=12).settings, row.children)
                for row in part.children
            )
            yield node("grid min=340 gap=12", *cards)
        else:
            yield part

    return screen.holding(rewritten(screen.children, changed))


def _other_action(screen: OutlineNode, is_phone: bool) -> OutlineNode:
    """Buttons go from the bottom into the flow, or the other way. On a desktop, a sidebar comes or goes."""
    parts = list(screen.children)
    if not is_phone:
        bar = next((part for part in parts if part.kind in ("sidebar", "tab bar")), None)
        if bar is None:
            return screen.holding([*parts, node('sidebar "Home, Projects, Reports, Settings" selected=0')])
        tabs = OutlineNode("tabs", bar.text, bar.having(h=None).settings)
        return screen.holding([tabs, *(part for part in parts if part is not bar)])
    if any("bottom" in part and "pinned" not in part for part in parts):
        return screen.holding(part if "pinned" in part else part.having(bottom=None) for part in parts)
    is_action = [(part.kind == "button" and "float" not in part) or "buttons" in part for part in parts]
    return screen.holding(part.having("bottom") if pin else part for part, pin in zip(parts, is_action, strict=True))


def _with_picture(screen: OutlineNode, is_phone: bool) -> OutlineNode:
    """A picture leads a form or a short screen: above it on a phone, beside it on a desktop."""
    content = [part for part in screen.children if _is_content(part)]
    kinds = {each.kind for part in content for each in part.walk()}
    if not content or kinds & {"image", "map", "grid", "table", "section", "row", "chart", "video"}:
        return screen
    others = [part for part in screen.children if not _is_content(part)]
    if is_phone:
        return screen.having(middle=None).holding([node("image ratio=2.4 bleed"), *screen.children])
    halves = node("hstack split gap=80", node("image ratio=1.1"), node("vstack gap=16 w=400", *content))
    return screen.having("middle", narrow=None, medium=None, center=None).holding([*others, halves])


def _in_card(screen: OutlineNode, is_phone: bool) -> OutlineNode:
    """The longest run of loose parts goes into a card. A dialog becomes a sheet."""

    def is_loose(part: OutlineNode) -> bool:
        is_boxed = any(each.kind in ("card", "section", "map") for each in part.walk())
        return _is_content(part) and not is_boxed and "bleed" not in part and "bottom" not in part

    runs = [(loose, list(parts)) for loose, parts in itertools.groupby(screen.children, is_loose)]
    longest = max((parts for loose, parts in runs if loose), key=len, default=None)
    card = node("card raised gap=16" + " center" * ("center" in screen)).having(pad=16 if is_phone else 28)
    parts = [part for _, run in runs for part in ([card.holding(run)] if run is longest else run)]
    return screen.holding(
        OutlineNode("sheet", None, p.settings, p.children) if p.kind == "dialog" else p for p in parts
    )


def _other_header(screen: OutlineNode, is_phone: bool) -> OutlineNode:
    """A navbar's title becomes a large heading in the content, or a screen without a navbar gets one."""
    bar = next((part for part in screen.children if part.kind == "navbar"), None)
    if bar is None:
        start = node("icon icon=back") if is_phone else node("image size=32 icon=hexagon name=Logo")
        new = node("navbar", start, node('heading "Acme" font=18 fill'))
        return screen.having(middle=None).holding([new, *screen.children])
    line = node("hstack gap=16", *(part.having(font=28) if part.kind == "heading" else part for part in bar.children))
    return screen.having(middle=None).holding([line, *(part for part in screen.children if part is not bar)])


def _centred(screen: OutlineNode, is_phone: bool) -> OutlineNode:
    """An icon leads the content or the dialog, which is centred under it."""
    badge = node("icon icon=info size=56 circle")
    if any(part.kind in OVERLAYS for part in screen.children):
        return screen.holding(
            part.having("center").holding([badge, *part.children]) if part.kind in OVERLAYS else part
            for part in screen.children
        )
    return screen.having("center", "middle").holding([badge, *screen.children])


_VARIATIONS: tuple[Variation, ...] = (_other_columns, _with_picture, _in_card, _other_action, _other_header, _centred)
