"""Arranges a screen's content for a phone or for a desktop, by the habits of each. All by rule."""

import itertools
from collections.abc import Sequence

from layoutstudio.layout.patterns.outline import OutlineNode, node, walk
from layoutstudio.layout.patterns.screens import BARS, OVERLAYS

from .grouping import grouped
from .vocabulary import plain

Parts = list[OutlineNode]
_SORTS = {"field": "input", "select": "input", "row": "items", "pair": "text", "video": "image"}
_SORTS |= {"icon": "", "vstack": "", "hstack": "", "grid": "", "card": "", "section": "", "divider": ""}
_MAIN_SORTS = ("items", "table", "chart", "map", "calendar", "input", "slider", "switch", "radio", "checkbox", "image")
_BESIDE_A_MAP = {"map", "items", "input", "button", "text", "heading", "title", "badge", "checkbox"}
_DATA = ("table", "items", "chart", "calendar")


def sort_of(part: OutlineNode) -> str:
    """What a part is mainly, to tell whether a description has its like already."""
    if part.kind in (*BARS, *OVERLAYS):
        return part.kind
    if "items" in part or any("repeat" in each and each.kind in ("card", "vstack") for each in part.walk()):
        return "items"
    sorts = [_SORTS.get(each.kind, each.kind) for each in part.walk()]
    first = next((sort for sort in sorts if sort), "icon")
    return next((sort for sort in _MAIN_SORTS if sort in sorts), first)


def has_fields(parts: Sequence[OutlineNode]) -> bool:
    return any(each.kind == "field" for each in walk(parts))


def with_filters_first(content: Parts) -> Parts:
    """Search, tabs and chips go above the list that they narrow, though they were named after it."""
    lists = [at for at, part in enumerate(content) if sort_of(part) in ("items", "table")]
    if len(lists) != 1:
        return content

    if all("select" in each for each in walk(content) if each.kind == "field"):  # not a form, so they narrow it
        content = [
            _as_tool(part) if part.kind == "field" and at < lists[0] else part for at, part in enumerate(content)
        ]

    def is_filter(part: OutlineNode) -> bool:
        return "placed" not in part and (
            "tool" in part or part.kind == "tabs" or part.settings.get("block") == "category-chips"
        )

    at = lists[0] - (lists[0] > 0 and content[lists[0] - 1].kind == "title")
    return [*content[:at], *filter(is_filter, content[at:]), *itertools.filterfalse(is_filter, content[at:])]


def _as_tool(field: OutlineNode) -> OutlineNode:
    return OutlineNode("select", field.text, field.having("tool", select=None, hint=None).settings)


def with_centred_opening(content: Parts) -> Parts:
    """An avatar, a logo or a large icon is centred, with the name and the words under it."""
    at = int(len(content) > 1 and "bleed" in content[0] and content[1].kind == "avatar")  # under a cover photo
    if at >= len(content):
        return content
    lead = content[at]
    is_badge = lead.kind == "avatar" or lead.settings.get("name") == "Logo" or lead.number("size", 0) >= 88
    if not is_badge:
        return content
    words = list(itertools.takewhile(lambda part: part.kind in ("heading", "text"), content[at + 1 : at + 4]))
    if lead.kind == "avatar" and words and "image" in [part.kind for part in content[at + 2 : at + 2 + len(words)]]:
        return [
            *content[:at],
            node("hstack", lead.having(size=40), node("vstack", *words)),
            *content[at + 1 + len(words) :],
        ]
    return [*content[:at], node("vstack center gap=12 pad=8,0", lead, *words), *content[at + 1 + len(words) :]]


def with_names_beside_avatars(content: Parts) -> Parts:
    """An avatar in the flow shares a line with the name that follows it."""
    found: Parts = []
    for part in content:
        if found and found[-1].kind == "avatar" and part.kind == "heading":
            found[-1] = node("hstack", found[-1].having(size=48), part.having("fill", font=18))
        else:
            found.append(part)
    return found


def as_message(content: Parts, icon: str) -> Parts:
    """A picture or a large icon over the words, all centred, as on an empty or a success screen."""
    lead = next((part for part in content if part.kind in ("image", "icon")), node("icon").having(icon=icon))
    rest = [part for part in content if part is not lead]
    words = [part for part in rest if part.kind in ("heading", "text") and "note" not in part]
    lead = lead.having("circle", size=88) if lead.kind == "icon" else lead
    message = node("vstack center gap=12 pad=8,0", *([] if "bleed" in lead else [lead]), *words)
    others = (
        _centred(part) if part.kind == "link" or "buttons" in part else part
        for part in rest
        if not any(part is w for w in words)
    )
    return [*([lead] if "bleed" in lead else []), *([message] if message.children else []), *others]


def with_icons_in_navbar(content: Parts, bars: Parts) -> tuple[Parts, Parts]:
    """A few loose icons, such as Share, are the navbar's actions."""

    def is_action(part: OutlineNode) -> bool:
        return part.kind == "icon" and "name" in part and "size" not in part

    rows = [part for part in content if all(map(is_action, part.children if "icons" in part else [part]))]
    icons = [each for part in rows for each in part.children or [part]]
    bar = next((bar for bar in bars if bar.kind == "navbar"), None)
    if bar is None or not 0 < len(icons) < 3:
        return content, bars
    kept = [part for part in bar.children if part is bar.children[0] or part.kind != "icon" or "name" in part]
    new = bar.holding([*kept, *icons])
    return [p for p in content if not any(p is row for row in rows)], [new if b is bar else b for b in bars]


def with_closing_at_bottom(content: Parts) -> Parts:
    """A phone's closing buttons go to the bottom, with the links and the small print after them."""

    def is_button(part: OutlineNode) -> bool:
        return (part.kind == "button" and "aside" not in part) or "buttons" in part

    start = len(content)
    while start > 1 and (
        is_button(content[start - 1]) or sort_of(content[start - 1]) == "link" or "note" in content[start - 1]
    ):
        start -= 1
    start = next((at for at in range(start, len(content)) if is_button(content[at])), len(content))
    closing = [part for part in content[start:] if "float" not in part]
    pinned = (part.having("bottom") if is_button(part) else _centred(part).having("bottom") for part in closing)
    return [*content[:start], *pinned, *(part for part in content[start:] if "float" in part)]


def with_centred_links(content: Parts) -> Parts:
    """Under a button as wide as the screen, a link is centred."""
    return [
        _centred(part) if part.kind == "link" and ("bottom" in part or (before and before.kind == "button")) else part
        for before, part in zip([None, *content], content, strict=False)
    ]


def _centred(part: OutlineNode) -> OutlineNode:
    centred = node("hstack center", part) if part.kind == "link" else part.having("center")
    return centred.having(bottom=part.settings.get("bottom"))


def for_desktop(content: Parts, left: Parts, right: Parts, is_site: bool) -> Parts:
    """Side panels stand beside the content. In an app, tools share a line above a table or a list."""
    head = list(itertools.takewhile(lambda part: part.kind == "heading" or _is_breadcrumbs(part), content[:2]))
    main, below = content[len(head) :], list[OutlineNode]()
    if not left and not right:
        left, main, right = _usual_sides(main)
    if left and right and main and all(sort_of(part) == "button" for part in main):
        main, below = [], main
    is_figures = all(part.children and "stat" in part.children[0] for part in main)
    if left and right and main and (main[0].kind == "image" or is_figures):  # these stay above two columns
        head, main = [*head, *main], []
    if left and right and sort_of(left[0]) in ("image", "map", "input"):  # the rest goes under the larger side
        left, main = [*left, *main], []
    if left and has_fields(right) and not main and sort_of(left[0]) == "image":
        main, right = right, []
    if left and sort_of(left[0]) == "image" and not right:  # the facts of a product stand beside its picture
        end = next((at for at, part in enumerate(main) if sort_of(part) in ("tabs", "title", "map", *_DATA)), len(main))
        main, below = main[: end or None], main[end or len(main) :]
        if head and head[-1].kind == "heading" and main:
            head, main = head[:-1], [head[-1], *main]
    elif not is_site and not any(part.kind in ("image", "video", "avatar") for part in main):
        head, main = _with_toolbar(head, main)
    if not left and not right:
        return [*head, *_with_fields_abreast(_with_form_as_card(main) if is_site else main)]

    def column(parts: Parts, usual: int | None) -> OutlineNode:
        """A picture, a map or a form takes half of the page."""
        is_half = any(sort_of(part) in ("image", "map") for part in parts) or has_fields(parts) > (
            "checkbox" in map(sort_of, parts)
        )
        is_half |= not main and not (parts is right and left and (parts[0].kind == "card" or left[0].kind == "video"))
        parts = [part.having(h=520) if part.kind == "map" else part.having(bleed=None) for part in parts]
        whole = parts[0] if len(parts) == 1 else node("vstack gap=20", *grouped(parts, True))
        return whole.having(w=None if is_half else usual)

    columns = [column(parts, usual) for parts, usual in ((left, 280), (main, None), (right, 340)) if parts]
    return [*head, node("hstack split top gap=40", *columns), *below]


def _with_form_as_card(main: Parts) -> Parts:
    """Among a site's sections, a contact form is one of them."""
    found: Parts = []
    for is_form, members in itertools.groupby(main, lambda part: part.settings.get("block") == "contact-form"):
        run = list(members)
        found += [node("hstack center", node("card pad=24 gap=16 w=560", *run))] if is_form else run
    return found


def _is_breadcrumbs(part: OutlineNode) -> bool:
    return part.settings.get("block") == "breadcrumbs"


def _usual_sides(main: Parts) -> tuple[Parts, Parts, Parts]:
    """A product's picture goes left of its price, a map right of a form, and an open message right of its list."""
    sorts, blocks = [sort_of(part) for part in main], [part.settings.get("block") for part in main]
    is_sold = "quantity-stepper" in blocks or any(part.settings.get("name") == "Price" for part in main)
    if sorts[:1] == ["image"] and main[0].kind != "section" and is_sold:
        count = 2 if blocks[1:2] == ["image-carousel"] else 1
        pictures = (
            main[:count]
            if main[0].kind != "grid"
            else [node("image ratio=1.3"), node("grid columns=4 gap=8", node("image ratio=1.3 x4"))]
        )
        return pictures, main[count:], []
    if "reading-pane" in blocks and (at := blocks.index("reading-pane")):
        return main[:at], main[at:], []
    if "map" in sorts and (has_fields(main) or "items" in sorts) and {*sorts} <= _BESIDE_A_MAP:
        aside = [sort == "map" or block == "contact-details" for sort, block in zip(sorts, blocks, strict=True)]
        return [], [p for p, a in zip(main, aside, strict=True) if not a], list(itertools.compress(main, aside))
    return [], main, []


def _with_toolbar(head: Parts, main: Parts) -> tuple[Parts, Parts]:
    def is_tool(part: OutlineNode) -> bool:
        is_button = (part.kind == "button" or "buttons" in part) and "float" not in part and "key" not in part
        is_commit = plain(part.text or "").partition(" ")[0] in (
            "save",
            "continue",
            "submit",
            "done",
            "next",
            "checkout",
            "load",
            "pay",
            "place",
            "confirm",
        )
        return "tool" in part or (is_button and not is_commit and not has_fields(main))

    rest = [part for part in main if not is_tool(part)]
    tools = [
        part if part.kind not in ("input", "select") else part.having(w=280 if part.kind == "input" else 180)
        for part in main
        if is_tool(part)
    ]
    at = next((at for at, part in enumerate(rest) if sort_of(part) in _DATA), None)
    if at is None or not tools or any(part.settings.get("block") == "reading-pane" for part in main):
        return head, main
    if head and head[0].kind == "heading" and len(tools) < 4:
        return [node("hstack", head[0].having("fill"), *tools)], rest
    at -= at > 0 and rest[at - 1].kind == "title"
    return head, [*rest[:at], node("hstack wrap", *tools), *rest[at:]]


def _with_fields_abreast(main: Parts) -> Parts:
    """Across a wide page, short fields stand in a line or in two columns."""
    if not any(each.kind in ("grid", "table", "section", "chart") for each in walk(main)):
        return main
    found: Parts = []
    main = [
        each
        for part in main
        for each in (part.children if {child.kind for child in part.children} == {"field"} else [part])
    ]
    for is_short, members in itertools.groupby(main, lambda part: part.kind == "field" and "h" not in part):
        run = list(members)
        if is_short:
            run = (
                [node("grid", *run).having(columns=len(run) if len(run) < 5 else 2)]
                if run[1:]
                else [run[0].having(w=400)]
            )
        found += run
    return found
