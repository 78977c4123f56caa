"""Outlines for the bars at a screen's edges, with what a description puts into them."""

from layoutstudio.layout.patterns import find_pattern
from layoutstudio.layout.patterns.outline import OutlineNode, node

from .controls import control, is_control, listed, worded
from .things import Thing
from .vocabulary import plain, word_list

_USUAL = {"tab bar": "tab-bar", "sidebar": "side-menu", "footer": "simple-footer"}
_TABS = ("Home", "Search", "Saved", "Inbox", "Profile")


def bar_of(thing: Thing, usual: OutlineNode | None, is_phone: bool) -> OutlineNode:
    """`usual` is the bar of this kind that the nearest pattern has."""
    block = _USUAL.get(thing.kind) or ("app-bar" if is_phone else "site-header")
    bar = usual or find_pattern(block).outline.children[0]
    if thing.kind == "navbar":
        return _navbar(thing, bar, is_phone)
    if thing.kind == "footer":
        return _footer(thing, bar)
    if thing.names:
        bar = worded(f"{thing.kind.replace(' ', '-')} selected=0", listed([name.name for name in thing.names]))
    elif thing.count and thing.kind == "tab bar":
        bar = bar.saying(listed([*_TABS[: min(thing.count, len(_TABS)) - 1], _TABS[-1]])).having(selected=0)
    return bar.having("keep") if (thing.kind == "tab bar") == is_phone or "drawer" in thing.head else bar


def titled(bar: OutlineNode, title: str) -> OutlineNode:
    return bar.holding(each.saying(title).having("own") if each.kind == "heading" else each for each in bar.children)


def _asked(thing: Thing) -> list[Thing]:
    return [one for each in thing.children for one in each.partners or [each]]


def _navbar(thing: Thing, usual: OutlineNode, is_phone: bool) -> OutlineNode:
    usual = titled(usual, thing.phrase.quote) if thing.phrase.quote else usual
    if not thing.children:
        return usual
    title = next((each for each in usual.children if each.kind == "heading"), node('heading "Acme" font=20 fill'))
    before, after = list[OutlineNode](), list[OutlineNode]()
    for child in _asked(thing):
        words = plain(child.wording or child.head)
        if words in ("back", "close") or "menu" in child.head.split() or words in ("menu", "hamburger"):
            before.append(node("icon").having(icon=words if words in ("back", "close") else "menu"))
        elif child.kind == "logo":
            before.append(node("image size=32 icon=hexagon name=Logo"))
        elif child.kind == "heading":
            title = title.saying(child.wording).having("own") if child.wording else title
        else:
            after += _in_navbar(child, is_phone)
    if is_phone and any("desktop" in each for each in after):
        after.append(node("icon icon=menu"))
    return node("navbar", *before, title, *after)


def _in_navbar(child: Thing, is_phone: bool) -> list[OutlineNode]:
    if child.kind == "search":
        return [node("icon icon=search name=Search") if is_phone else control(child, "").having(w=280, h=40)]
    if child.kind == "avatar":
        return [node('avatar "Alex Morgan" size=32')]
    if child.kind == "icon" or (plain(child.wording) in word_list("icons") and not child.name[:1].isupper()):
        child.kind = "icon"
        return [control(child, "", index) for index in range(child.count or 1 + child.is_many)]
    if child.kind == "button" and (child.head or child.phrase.joint == "and"):
        return [worded("button h=40", child.wording, "Get started")]
    if (child.is_many and not child.is_guessed and child.kind in ("link", "list")) or "menu" in plain(child.name):
        return [node('link "Features|Pricing|About|Blog|Contact|Help" desktop').having(repeat=child.count or 4)]
    if plain(child.name) in word_list("icons"):
        return [node("icon").having(icon=plain(child.name), name=child.name)]
    return [worded("link desktop", child.wording if child.kind == "link" else child.name)]


def _footer(thing: Thing, usual: OutlineNode) -> OutlineNode:
    if any(child.kind == "column" or child.block == "footer-with-columns" for child in thing.children):
        usual = find_pattern("footer-with-columns").outline.children[0]
    links, others = list[OutlineNode](), list[OutlineNode]()
    for child in _asked(thing):
        if child.block and "footer" not in child.block:
            others += find_pattern(child.block).outline.children
        elif child.is_guessed or (child.kind == "link" and child.wording):
            links.append(worded("link", child.wording))
        elif is_control(child) and child.kind not in ("link", "text"):
            others.append(control(child, ""))
    if not links and not others:
        return usual
    if links:
        usual = node("footer split", node('text "© 2027 Acme" font=13 muted fill'), node("hstack gap=24", *links))
    return usual.holding((*usual.children, *others))
