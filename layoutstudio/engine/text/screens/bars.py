"""Outlines for the bars at a screen's edges, with what a description puts into them."""

from layoutstudio.drawing.icons import icon_for_words
from layoutstudio.layout.parts.splitting import split_items
from layoutstudio.layout.patterns import find_pattern
from layoutstudio.layout.patterns.outline import OutlineNode, node

from .controls import control, is_control, listed, worded
from .things import Thing
from .vocabulary import plain, word_list

_USUAL = {"tab bar": "tab-bar", "sidebar": "side-menu", "footer": "simple-footer"}
_LOGO = "image size=32 icon=hexagon name=Logo"
_TABS = ("Home", "Search", "Saved", "Inbox", "Profile")


def bar_of(thing: Thing, usual: OutlineNode | None, is_phone: bool) -> OutlineNode:
    """`usual` is the bar of this kind that the nearest pattern has."""
    block = _USUAL.get(thing.kind) or ("app-bar" if is_phone else "site-header")
    bar = usual or find_pattern(block).outline.children[0]
    if thing.kind == "navbar":
        return _navbar(thing, bar, is_phone)
    if thing.kind == "footer":
        return _footer(thing, bar)
    if thing.children and thing.kind == "sidebar":
        return _sidebar(thing, bar)
    if thing.names:
        bar = worded(f"{thing.kind.replace(' ', '-')} selected=0", listed([name.name for name in thing.names]))
    elif thing.count and thing.kind == "tab bar":
        bar = bar.saying(listed([*_TABS[: min(thing.count, len(_TABS)) - 1], _TABS[-1]])).having(selected=0)
    return bar.having("keep") if (thing.kind == "tab bar") == is_phone or "drawer" in thing.head else bar


def titled(bar: OutlineNode, title: str) -> OutlineNode:
    return bar.holding(each.saying(title).having("own") if each.kind == "heading" else each for each in bar.children)


def _asked(thing: Thing) -> list[Thing]:
    return [one for each in thing.children for one in each.members]


def _sidebar(thing: Thing, usual: OutlineNode) -> OutlineNode:
    """With more than a menu in it."""
    top, names = list[OutlineNode](), list[str]()
    for child in _asked(thing):
        if child.kind == "avatar":
            top.append(node("hstack pad=8,0", node('avatar "Alex Morgan"'), node('text "Alex Morgan" bold fill')))
        elif child.kind == "logo":
            top.append(node("hstack pad=8,0", node(_LOGO), node('heading "Acme" font=18 fill')))
        elif child.kind in ("search", "button") and child.head:
            top.append(control(child, ""))
        elif child.is_capitalised or (child.wording and not child.is_many and plain(child.wording) != "name"):
            names.append(
                child.name if child.is_capitalised and not child.partners and child.kind != "link" else child.wording
            )
    items = [worded("text", name) for name in names] or [
        node("text", text=i.text) for i in split_items(usual.text or "")
    ]
    return node(
        "sidebar gap=20", *top, *(item.having(icon=icon_for_words(item.text or "") or "circle") for item in items)
    )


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
            before.append(node(_LOGO))
        elif child.kind == "heading":
            is_said = child.phrase.quote or child.words[:1].isupper()
            title = title.saying(child.wording).having("own") if is_said else title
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
        icon = Thing(child.phrase, "icon", child.words, child.head if child.kind == "icon" else "")
        return [control(icon, "", index) for index in range(child.count or 1 + child.is_many)]
    if child.kind == "button" and (child.head or child.phrase.joint == "and"):
        return [worded("button h=40", child.wording, "Get started")]
    if child.is_capitalised:
        return [worded("link desktop", child.wording if child.kind == "link" else child.name)]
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
        if child.is_capitalised and child.kind != "link":
            links.append(worded("link", child.name))
        elif child.block and "footer" not in child.block:
            others += find_pattern(child.block).outline.children
        elif child.is_guessed or (child.kind == "link" and child.wording):
            links.append(worded("link", child.wording))
        elif child.kind == "logo":
            usual = usual.holding((node(_LOGO), *usual.children))
        elif is_control(child) and child.kind not in ("link", "text"):
            others.append(control(child, ""))
    if not links and not others:
        return usual
    if links:
        usual = node("footer split", node('text "© 2027 Acme" font=13 muted fill'), node("hstack gap=24", *links))
    return usual.holding((*usual.children, *others))
