"""The parts that synthetic screens are made of: bars, list rows, cards, fields and blocks of copy."""

import random
from collections.abc import Sequence
from typing import TypeVar

from .blocks import NOTHING, BoxGroup, bar, cell_width, column, inside, leaf, line, middle, overlay

Choice = TypeVar("Choice")


class PartFactory:
    """Makes parts in one random set of sizes and spacings, as a design system would. Sizes are in pixels."""

    def __init__(self, rng: random.Random, is_phone: bool) -> None:
        self.rng, self.is_phone = rng, is_phone
        self.margin = self.pick(16, 16, 16, 20, 24) if is_phone else self.pick(24, 32, 40)
        self.gap = self.pick(12, 16, 16) if is_phone else self.pick(16, 24, 24, 32)
        self.padding = self.pick(12, 16, 16) if is_phone else self.pick(16, 20, 24)
        self.control = self.pick(40, 44, 44, 48, 48)
        self.text_height = self.pick(18, 20, 20)
        self.title_height = self.pick(32, 32, 36) if is_phone else self.pick(32, 36, 40)
        self.icon = leaf("icon", *[self.pick(20, 24, 24, 24)] * 2)

    def pick(self, *choices: Choice) -> Choice:
        return self.rng.choice(choices)

    def maybe(self, chance: float, group: BoxGroup) -> BoxGroup:
        return group if self.rng.random() < chance else NOTHING

    def some(self, choices: Sequence[BoxGroup], count: int) -> list[BoxGroup]:
        """A random few, in their order."""
        return [choices[index] for index in sorted(self.rng.sample(range(len(choices)), count))]

    def text(self, width: float, lines: int = 1) -> BoxGroup:
        return leaf("text", width, self.text_height + (lines - 1) * (self.text_height + 4))

    def title(self, width: float) -> BoxGroup:
        return leaf("heading", width, self.title_height)

    def subheading(self, width: float) -> BoxGroup:
        return leaf("heading", width, self.text_height + 4)

    def link(self, width: float = 0) -> BoxGroup:
        return leaf("link", width or self.pick(56, 64, 72, 88), self.text_height)

    def button(self, width: float = 0) -> BoxGroup:
        return leaf("button", width or self.pick(104, 120, 136), self.control)

    def avatar(self, side: float = 40) -> BoxGroup:
        return leaf("avatar", side, side)

    def picture(self, width: float, label: str = "image") -> BoxGroup:
        return leaf(label, width, min(width * self.pick(0.5625, 0.5625, 0.667, 0.75), 400))

    def two_lines(self, width: float) -> BoxGroup:
        return column([self.text(width)] * 2, 4)

    def navbar(self, width: float, margin: float) -> BoxGroup:
        if self.is_phone:
            title = leaf("heading", self.pick(160, 200), 28)
            end = self.pick(NOTHING, self.icon, self.icon, self.avatar(32))
            return bar(
                "navbar", width, self.pick(56, 56, 64), margin, line([self.maybe(0.5, self.icon), title], 16), end
            )
        links = line([self.link()] * self.pick(3, 3, 4), 24)
        sign_up = line([links, leaf("button", 104, 40)], 24)
        end = self.pick(links, sign_up, self.avatar(36), line([self.icon, self.avatar(36)], 20))
        return bar("navbar", width, self.pick(64, 64, 72), margin, leaf("heading", self.pick(120, 160), 28), end)

    def sidebar(self, height: float) -> BoxGroup:
        width, count = self.pick(220, 240, 256), self.pick(3, 4, 4, 5)
        entry = self.link(width - 48)
        content = column([leaf("heading", width - 48, 28), column([entry] * count, self.pick(20, 24))], 32)
        return overlay(leaf("sidebar", width, height), content.at(24, 24))

    def footer(self, width: float, margin: float) -> BoxGroup:
        links = self.maybe(0.6 * (not self.is_phone), line([self.link()] * 2, 24))
        return bar("footer", width, self.pick(64, 80), margin, self.text(240), links)

    def page_header(self, width: float) -> BoxGroup:
        if self.is_phone or self.rng.random() < 0.5:
            return self.title(width)
        return middle(self.title(width / 2), self.button().flush_right(width))

    def setting_row(self, width: float, padding: float) -> BoxGroup:
        end = self.pick(leaf("switch", 48, 28), leaf("switch", 48, 28), self.icon, NOTHING)
        first = (
            self.maybe(0.5, self.icon)
            if end.boxes
            else self.pick(self.icon, leaf("checkbox", 20, 20), leaf("radio", 20, 20))
        )
        words = self.text(min(width - 2 * padding - 112, 360))
        return bar("row", width, self.pick(52, 56, 56, 64), padding, line([first, words], 16), end)

    def person_row(self, width: float, padding: float) -> BoxGroup:
        first = self.pick(self.avatar(), self.avatar(48), leaf("image", 56, 56))
        end = self.maybe(0.3, self.pick(self.icon, leaf("badge", 56, 24), leaf("button", 72, 32)))
        room = min(width - 2 * padding - first.width - 24 - end.width, 420)
        words = self.two_lines(room) if self.rng.random() < 0.75 else self.text(room)
        return bar("row", width, first.height + self.pick(24, 32), padding, line([first, words], 12), end)

    def field(self, width: float, labelled: bool, label: str = "input", lines: int = 1) -> BoxGroup:
        box = leaf(label, width, self.control + (lines - 1) * 28)
        return column([self.text(width) if labelled else NOTHING, box], 8)

    def option(self, width: float, label: str) -> BoxGroup:
        return line([leaf(label, 20, 20), self.text(width - 32)], 12)

    def form(self, width: float, fields: int) -> BoxGroup:
        labelled = self.rng.random() < 0.65
        rows = [self.field(width, labelled)] * fields
        if width > 500 and self.rng.random() < 0.5:
            rows[0] = line([self.field(cell_width(width, 2, 16), labelled)] * 2, 16)
        if fields > 2:
            rows[-1] = self.pick(rows[-1], self.field(width, labelled, "select"), self.field(width, labelled, lines=3))
        agree = self.maybe(0.35, self.option(width, "checkbox"))
        return column([column([*rows, agree], 16), self.button(width if width < 500 else 0)], 24)

    def product(self, width: float) -> BoxGroup:
        """A picture over a name and a price, in a card or bare."""
        framed, tall = self.rng.random() < 0.6, self.pick(0.667, 0.75, 1) if width < 300 else 0.5625
        padding = framed * min(self.padding, 12 if width < 200 else 24)
        inner = width - 2 * padding
        words = column([self.pick(self.subheading(inner), self.text(inner)), self.text(inner)], 4)
        words = column([words, self.maybe(0.15, leaf("button", inner, 36))], 12)
        if framed and self.rng.random() < 0.5:
            content = column([leaf("image", width, width * tall), words.at(padding)], padding)
            return overlay(leaf("card", width, content.height + padding), content)
        content = column([leaf("image", inner, inner * tall), words], 12)
        return inside("card", content, width, padding) if framed else content

    def post(self, width: float) -> BoxGroup:
        inner = width - 2 * self.padding
        author = line([self.avatar(), self.pick(self.two_lines, self.text)(min(inner - 52, 200))], 12)
        words, picture = self.text(inner, self.pick(1, 2)), leaf("image", inner, min(inner * 0.5, 220))
        body = self.pick([words, picture], [picture, words], [picture], [self.text(inner, 3)])
        actions = self.maybe(0.4, line([self.icon] * self.pick(2, 3), 20))
        return inside("card", column([author, *body, actions], 12), width, self.padding)

    def statistic(self, width: float) -> BoxGroup:
        inner = width - 2 * self.padding
        return inside("card", column([self.text(inner), leaf("heading", inner, 32)], 8), width, self.padding)

    def panel(self, width: float, height: float, label: str) -> BoxGroup:
        """A chart or a table, usually in a card with a heading."""
        if self.rng.random() < 0.25:
            return leaf(label, width, height)
        inner = width - 2 * self.padding
        heading = self.subheading(inner)
        content = column([heading, leaf(label, inner, height - 2 * self.padding - heading.height - 12)], 12)
        return inside("card", content, width, self.padding)

    def feature(self, width: float) -> BoxGroup:
        framed = self.rng.random() < 0.5
        inner = width - 2 * self.padding * framed
        icon = leaf("icon", *[self.pick(32, 40, 48)] * 2)
        if inner > 280 and self.rng.random() < 0.5:
            room = inner - icon.width - 16
            content = line([icon, column([self.subheading(room), self.text(room, 2)], 8)], 16, centre=False)
        else:
            content = column([icon, column([self.subheading(inner), self.text(inner, self.pick(2, 3))], 8)], 16)
        return inside("card", content, width, self.padding) if framed else content

    def price_plan(self, width: float) -> BoxGroup:
        inner = width - 48
        top = column([self.subheading(inner), leaf("heading", inner, 44)], 8)
        benefits = self.pick(self.text(inner, 4), column([self.text(inner)] * 2, 12))
        return inside("card", column([top, benefits, self.button(inner)], 24), width, 24)

    def pitch(self, width: float, centred: bool) -> BoxGroup:
        """A large heading, a paragraph and a call to action."""
        heading = leaf("heading", width, self.pick(40, 80) if self.is_phone else self.pick(56, 104, 112))
        sign_up = line([leaf("input", min(width - 132, 280), self.control), self.button(120)], 12)
        action = self.pick(self.button(160), line([self.button(144)] * 2, 16), sign_up)
        words = column([heading, self.text(width, self.pick(2, 3))], 16)
        return column([words, action.centred(width) if centred else action], self.pick(24, 32))

    def chips(self) -> BoxGroup:
        return line([leaf("badge", self.pick(64, 72, 80), self.pick(28, 32))] * self.pick(3, 4), 8)

    def filters(self, width: float) -> BoxGroup:
        search = leaf("input", min(width, 400), self.control)
        return self.pick(NOTHING, NOTHING, search, search, leaf("tabs", min(width, 480), 44), self.chips())
