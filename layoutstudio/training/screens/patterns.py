"""Synthetic screens: lists, forms, grids, feeds, dashboards and landing pages, at random sizes and spacings.

Open templates are mostly single components and crowded admin pages. These teach the generator whole, simple screens,
and the labels that no template has. The patterns are model-written.
"""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout

from .blocks import NOTHING, BoxGroup, bar, cell_width, column, inside, leaf, line, overlay
from .parts import PartFactory

FEWEST, MOST = 5, 25  # elements of a screen
CANVASES = {
    (390, 844): 36, (360, 640): 2, (360, 800): 3, (375, 667): 2, (393, 852): 2, (430, 932): 2, (390, 720): 1,
    (820, 1180): 11, (768, 1024): 3, (1024, 1366): 1, (1024, 768): 2, (1180, 820): 1,
    (1280, 800): 24, (1280, 720): 2, (1440, 900): 6, (1440, 1024): 2, (1920, 1080): 2,
}  # fmt: skip


class ContentArea(NamedTuple):
    """What the bars of a screen leave for its content."""

    width: float
    height: float
    elements: int


def stacked(parts: PartFactory, area: ContentArea, head: list[BoxGroup], item: BoxGroup, gap: float) -> BoxGroup:
    """The head, and below it the item as many times as there is room for."""
    top = column(head, parts.gap)
    by_height = (area.height - top.height - parts.gap * bool(top.boxes) + gap) // (item.height + gap)
    count = min(int(by_height), (area.elements - len(top.boxes)) // len(item.boxes))
    count -= count > 3 and parts.pick(0, 0, 1)
    return column([top, column([item] * count, gap)], parts.gap) if count > 0 else NOTHING


def across(parts: PartFactory, width: float, make: Callable[[float], BoxGroup], least: float) -> BoxGroup:
    """A line of up to four equal cells, none narrower than `least`."""
    columns = max(min(int((width + parts.gap) // (least + parts.gap)), parts.pick(3, 4)), 1)
    return line([make(cell_width(width, columns, parts.gap))] * columns, parts.gap)


def header(parts: PartFactory, width: float) -> BoxGroup:
    return parts.maybe(0.3 if parts.is_phone else 0.9, parts.page_header(width))


def rows(
    parts: PartFactory, area: ContentArea, head: list[BoxGroup], make: Callable[[float, float], BoxGroup]
) -> BoxGroup:
    return stacked(parts, area, head, make(area.width, parts.pick(12, 16, 16)), parts.pick(0, 0, 8, 12))


def settings(parts: PartFactory, area: ContentArea) -> BoxGroup:
    account = parts.maybe(0.25, line([parts.avatar(64), parts.two_lines(200)], 16))
    head = [header(parts, area.width), account, parts.maybe(0.3, parts.subheading(area.width))]
    return rows(parts, area, head, parts.setting_row)


def people(parts: PartFactory, area: ContentArea) -> BoxGroup:
    return rows(parts, area, [header(parts, area.width), parts.filters(area.width)], parts.person_row)


def form(parts: PartFactory, area: ContentArea) -> BoxGroup:
    width = min(area.width, parts.pick(560, 640, 720))
    intro = column([parts.title(width), parts.maybe(0.5, parts.text(width))], 8)
    return column([parts.maybe(0.1, leaf("progress", width, 8)), intro, parts.form(width, parts.pick(3, 4, 4, 5))], 24)


def sign_in(parts: PartFactory, area: ContentArea) -> BoxGroup:
    width = area.width if parts.is_phone else parts.pick(360, 384, 400)
    logo = parts.maybe(0.3, leaf("image", 72, 72).centred(width))
    intro = column([parts.title(width), parts.maybe(0.6, parts.text(width))], 8)
    other = parts.pick(
        NOTHING, parts.link(160).centred(width), column([leaf("divider", width, 1), parts.button(width)], 24)
    )
    content = column([logo, intro, parts.form(width, parts.pick(2, 2, 3, 4)), other], 24)
    if area.width > 1000 and parts.rng.random() < 0.35:
        return line([content, leaf("image", area.width - width - 96, min(area.height, 600))], 96)
    if not parts.is_phone and parts.rng.random() < 0.7:
        content = inside("card", content, width + 64, 32)
    return content.centred(area.width).at(0, max(area.height - content.height, 0) * parts.pick(0.2, 0.4))


def grid(parts: PartFactory, area: ContentArea) -> BoxGroup:
    cells = across(parts, area.width, parts.product, parts.pick(140, 140, 140, 300) if parts.is_phone else 200)
    return stacked(parts, area, [header(parts, area.width), parts.filters(area.width)], cells, parts.gap)


def gallery(parts: PartFactory, area: ContentArea) -> BoxGroup:
    shape = parts.pick(0.75, 1)
    cells = across(parts, area.width, lambda width: leaf("image", width, width * shape), parts.pick(96, 140))
    return stacked(parts, area, [parts.page_header(area.width), parts.filters(area.width)], cells, parts.gap)


def feed(parts: PartFactory, area: ContentArea) -> BoxGroup:
    width = min(area.width, parts.pick(560, 640))
    stories = parts.maybe(0.2, line([parts.avatar(56)] * 5, 12))
    return stacked(parts, area, [stories], parts.post(width), parts.gap).centred(area.width)


def dashboard(parts: PartFactory, area: ContentArea) -> BoxGroup:
    figures = across(parts, area.width, parts.statistic, 140 if parts.is_phone else 180)
    top = column([header(parts, area.width), figures], parts.gap)
    left = area.height - top.height - parts.gap
    if parts.is_phone and parts.rng.random() < 0.6:
        return rows(parts, area, [top, parts.panel(area.width, parts.pick(200, 240), "chart")], parts.person_row)
    height = min(left, 400) if left < 440 else min((left - parts.gap) / 2, 360)
    charts = parts.panel(area.width, height, "chart")
    if area.width > 700 and parts.rng.random() < 0.6:
        first = (area.width - parts.gap) * parts.pick(1 / 2, 2 / 3)
        widths = first, area.width - parts.gap - first
        charts = line([parts.panel(width, height, "chart") for width in widths], parts.gap)
    return column([top, charts, parts.panel(area.width, height, "table") if left >= 440 else NOTHING], parts.gap)


def records(parts: PartFactory, area: ContentArea) -> BoxGroup:
    search = leaf("input", min(area.width, 360), parts.control)
    if area.width > 700:
        search = overlay(search, parts.maybe(0.6, leaf("select", 180, parts.control).flush_right(area.width)))
    top = column([parts.page_header(area.width), parts.maybe(0.3, leaf("tabs", search.width, 44)), search], parts.gap)
    table = leaf("table", area.width, min(area.height - top.height - 36 - 2 * parts.gap, 640))
    return column([top, table, leaf("pagination", 240, 36).flush_right(area.width)], parts.gap)


def landing(parts: PartFactory, area: ContentArea) -> BoxGroup:
    if area.width > 700 and parts.rng.random() < 0.6:
        half = cell_width(area.width, 2, 48)
        hero = line([parts.pitch(half, centred=False), parts.picture(half)][:: parts.pick(1, 1, -1)], 48)
    else:
        pitch = parts.pitch(min(area.width, 680), centred=not parts.is_phone).centred(area.width)
        picture = parts.picture(min(area.width, 680), parts.pick("image", "image", "image", "video"))
        hero = column([pitch, parts.maybe(0.7, picture.centred(area.width))][:: parts.pick(1, 1, -1)], 32)
    hero = hero.at(0, parts.pick(8, 24, 40))
    whole = column([hero, across(parts, area.width, parts.feature, 200)], parts.pick(40, 56))
    return whole if whole.height <= area.height else hero


def offers(parts: PartFactory, area: ContentArea) -> BoxGroup:
    width = min(area.width, 640)
    intro = column([parts.title(width), parts.text(width, parts.pick(1, 2))], 12).centred(area.width).at(0, 16)
    cells = across(parts, area.width, parts.pick(parts.feature, parts.feature, parts.price_plan, parts.product), 220)
    return stacked(parts, area, [intro._replace(height=intro.height + 16)], cells, parts.gap)


def detail(parts: PartFactory, area: ContentArea) -> BoxGroup:
    width = area.width if area.width < 900 else cell_width(area.width, 2, 48)
    name = column([parts.title(width), parts.text(120)], 8)
    choices = [parts.chips(), parts.field(width, False, "select"), leaf("slider", width, 24), NOTHING]
    buy = parts.pick(parts.button(min(width, 400)), line([parts.button(cell_width(min(width, 400), 2, 12))] * 2, 12))
    words = column([name, parts.text(width, parts.pick(3, 4)), *parts.some(choices, parts.pick(1, 2)), buy], 20)
    picture = leaf("image", width, min(width * parts.pick(0.667, 0.8), 480))
    return column([picture, words], 20) if width == area.width else line([picture, words], 48, centre=False)


def article(parts: PartFactory, area: ContentArea) -> BoxGroup:
    width = min(area.width, 720)
    author = parts.pick(parts.text(160), line([parts.avatar(), parts.two_lines(160)], 12))
    head = [
        parts.title(width),
        author,
        parts.maybe(0.8, leaf(parts.pick("image", "image", "video"), width, min(width / 2, 280))),
    ]
    passage = column([parts.maybe(0.5, parts.subheading(width)), parts.text(width, parts.pick(3, 4, 5))], 8)
    return stacked(parts, area, head, passage, 20).centred(area.width)


def profile(parts: PartFactory, area: ContentArea) -> BoxGroup:
    person = [
        parts.avatar(parts.pick(80, 96)),
        leaf("heading", 200, 28),
        parts.text(240),
        parts.maybe(0.6, parts.button(160)),
    ]
    head = [column([part.centred(area.width) for part in person], 12), parts.maybe(0.5, leaf("tabs", area.width, 44))]
    if parts.rng.random() < 0.5:
        return rows(parts, area, head, parts.setting_row)
    photos = across(parts, area.width, lambda width: leaf("image", width, width), 96)
    return stacked(parts, area, head, photos, parts.gap)


def chat(parts: PartFactory, area: ContentArea) -> BoxGroup:
    width = min(area.width * 0.7, 400)
    theirs, ours = (inside("card", parts.text(width - 24, parts.pick(1, 2)), width, 12) for _ in range(2))
    exchange = column(
        [line([parts.maybe(0.6, parts.avatar(32)), theirs], 8, centre=False), ours.flush_right(area.width)], 16
    )
    reply = line([leaf("input", area.width - 36, parts.control), leaf("icon", 24, 24)], 12)
    messages = stacked(parts, ContentArea(area.width, area.height - 64, area.elements - 2), [], exchange, 16)
    return overlay(messages, reply.at(0, area.height - reply.height))


def places(parts: PartFactory, area: ContentArea) -> BoxGroup:
    """A map or a calendar, with a list of what is on it."""
    label = parts.pick("map", "calendar")
    if area.width < 900:
        return rows(parts, area, [leaf(label, area.width, parts.pick(280, 320, 360))], parts.person_row)
    entries = rows(parts, area._replace(width=360, elements=area.elements - 1), [parts.title(360)], parts.person_row)
    return line([entries, leaf(label, area.width - 384, area.height)], 24, centre=False)


def question(parts: PartFactory, area: ContentArea) -> BoxGroup:
    """A dialog in the middle of the screen, or on a phone a sheet at its foot."""
    as_sheet = parts.is_phone and parts.rng.random() < 0.5
    width = area.width if as_sheet else min(area.width - 16, 480) - 48
    choice = column([parts.option(width, parts.pick("radio", "checkbox"))] * 3, 16)
    body = parts.pick(parts.text(width, 2), parts.field(width, True), choice)
    content = column([leaf("heading", width, 28), body, line([parts.button(cell_width(width, 2, 12))] * 2, 12)], 20)
    if as_sheet:
        sheet = inside("sheet", content, width + 2 * parts.margin, parts.margin)
        return sheet.at(-parts.margin, area.height + parts.margin - sheet.height)._replace(height=area.height)
    dialog = inside("dialog", content, width + 48, 24)
    return dialog.centred(area.width).at(0, (area.height - dialog.height) * 0.4)


# How often each is drawn on a phone, and on a wider screen.
PATTERNS = {
    settings: (12, 6), people: (12, 6), form: (8, 7), sign_in: (9, 9), grid: (11, 12), gallery: (2, 2), feed: (9, 5),
    dashboard: (9, 14), records: (1, 6), landing: (6, 13), offers: (5, 10), detail: (6, 5), article: (4, 3),
    profile: (5, 2), chat: (2, 1), places: (3, 2), question: (2, 1),
}  # fmt: skip
IN_APPS = {settings, people, grid, gallery, feed, dashboard, records, profile, places}  # with a tab bar or a sidebar
NARROW = {settings, people, form, profile, chat}  # kept to one readable column


def synthetic_screens(rng: random.Random, kit: str) -> Iterator[Layout]:
    """Endless screens. Those that overflow their canvas, or have too few or too many elements, are drawn again."""
    while True:
        ((width, height),) = rng.choices(list(CANVASES), list(CANVASES.values()))
        parts = PartFactory(rng, is_phone=width < 600)
        (pattern,) = rng.choices(list(PATTERNS), [shares[not parts.is_phone] for shares in PATTERNS.values()])
        tries = (_screen(parts, pattern, width, height) for _ in range(4))
        boxes = next(filter(None, tries), NOTHING).boxes
        if FEWEST <= len(boxes) <= MOST:
            yield Layout(
                width,
                height,
                tuple(Element(label, _whole(box)) for label, box in boxes),
                kit,
            )


def _screen(
    parts: PartFactory, pattern: Callable[[PartFactory, ContentArea], BoxGroup], width: int, height: int
) -> BoxGroup | None:
    in_app = pattern in IN_APPS
    side = parts.maybe((0.2 if pattern in (grid, gallery) else 0.55) * (in_app and width > 1000), parts.sidebar(height))
    rest = width - side.width
    margin = max(parts.margin, (rest - parts.pick(1120, 1200) * max(width / 1440, 1)) / 2)
    chance = 0.25 if pattern is sign_in or side.boxes else 0.9
    top = parts.maybe(chance, parts.navbar(rest, margin))
    if side.boxes and top.boxes:
        top = bar("navbar", rest, 64, margin, leaf("input", 320, 40), parts.avatar(36))
    if in_app:
        foot = parts.maybe(0.6 * parts.is_phone, leaf("tab bar", width, parts.pick(56, 64, 64, 72)))
    else:
        foot = parts.maybe(
            0.3 * (pattern in (landing, offers, article, form, detail)) * (width > 600), parts.footer(width, margin)
        )
    bars = overlay(side, top.at(side.width), foot.at(0, height - foot.height))

    start = top.height + (parts.margin if top.boxes or not parts.is_phone else 48)
    inner = min(rest - 2 * margin, parts.pick(640, 720) if pattern in NARROW and width > 1000 else rest)
    area = ContentArea(
        inner,
        height - start - foot.height - parts.margin,
        MOST - parts.pick(11, 7, 5, 3, 0) - len(bars.boxes),
    )
    content = pattern(parts, area)
    if not 0.4 * area.height * (pattern is not question) < content.height <= area.height + 1:
        return None
    return overlay(bars, content.at(side.width + (margin if side.boxes else (rest - inner) / 2), start))


def _whole(box: Box) -> Box:
    return Box(*(float(round(value)) for value in box))
