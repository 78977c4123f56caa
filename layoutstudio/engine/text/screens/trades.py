"""Fits sample words to the trade that a description names. The patterns' own are a shop's and a software firm's."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence

from layoutstudio.layout.patterns.outline import OutlineNode, parse_outline, rewritten
from layoutstudio.layout.patterns.subjects import alternative, subjects

from . import vocabulary
from .controls import listed
from .nearest import title_of
from .reading import ScreenReading
from .things import Thing, capitalised
from .vocabulary import key, neutral_wording, plain, word_list

_SITE = r"(?:(?:landing|home|web|marketing|about|contact) ?page|(?:web ?|marketing )?site)"
_CLIENT = re.compile(rf"(?i).*\bfor (?:an?|the|my|our) (.+)|(.+?) {_SITE}(?: .+)?")
_REFERENCE = re.compile(r"\{(\w+)\.(name|detail|value)\}")
_SAMPLE_BRAND, _SAMPLE_SHOP = "Acme", "Northwind"
_SHOP_FIGURES = ("Revenue|Orders|", "$48,200|")
_SHOP_SUBJECTS = ("orders", "products", "transactions", "people", "notifications", "projects", "results")
_PLAIN_FILTERS = """
title "Filters" link="Clear"
text "Show" font=14 strong
checkbox "New|Recent|Saved|Archived" on=1|-|-|- x4
divider
text "Date" font=14 strong
radio "Any time|This month|This year" on=1|-|- x3
"""
MAX_CLIENT_WORDS = 3


def for_trade(screen: OutlineNode, reading: ScreenReading, is_usual: bool) -> OutlineNode:
    """With the client's name, the user's nouns, and words that suit every trade. `is_usual` if a pattern is meant."""
    client, nouns = _client(reading.topic), _listed_nouns(reading.things)
    said = {key(word) for word in plain(reading.topic).split()}
    is_named = plain(title_of(reading.topic)) in vocabulary.screen_names() and " for " not in reading.topic
    is_other = bool(said - _general_words() and not is_named) or any(
        vocabulary.subject_in(n) not in _SHOP_SUBJECTS for n in nouns
    )
    is_other = (is_other or bool(client)) and not said & word_list("technical")
    if not is_other or (re.search(rf"(?i){_SITE}", reading.topic) and {*plain(client).split()} & word_list("software")):
        return screen
    products = subjects()["products"]
    cells = {} if said & word_list("fashion") else _numbered_products()
    wording = dict(neutral_wording())
    wording |= {products.name: "|".join(cells.values()), products.detail: "Standard|Large|Small"} if cells else {}
    is_bank = bool(said & word_list("banking"))
    wording |= {} if is_bank else _monthly_payments()
    statement_icons = () if is_bank else ("{transactions.icon}", subjects()["transactions"].icon)
    sells = bool(said & word_list("selling"))
    samples = (part.text or "" for part in screen.walk() if part.kind == "text" and "own" not in part)
    has_prices = sells or any("$" in alternative(sample, 0) for sample in samples)
    is_overview = not nouns or "dashboard" in said or any(thing.kind in ("stat", "chart") for thing in reading.things)

    def fitted(part: OutlineNode) -> Iterator[OutlineNode]:
        text = part.text or ""
        if part.kind == "table":
            yield part.saying(re.sub(r"(?<=\n)[^,\n]+", lambda cell: cells.get(cell[0], cell[0]), text))
        elif part.settings.get("block") == "filter-panel" and part.children and not has_prices:
            yield part.holding(parse_outline(_PLAIN_FILTERS))
        elif part.settings.get("icon") in statement_icons:
            yield part.having(icon="payment")
        elif not text or "own" in part:
            yield part
        elif part.kind == "sidebar" and ("Projects" in text or not is_usual):
            yield _menu(part, nouns, is_overview)
        elif part.kind == "tab bar" and not has_prices:
            yield part.saying(text.replace("Cart", "Saved"))
        elif text.startswith(_SHOP_FIGURES) and not sells:
            yield part.saying(_figure_names(nouns) if text[0].isalpha() else "1,284|312|96|14|58|7")
        else:
            yield part.saying(_reworded(text, wording, client))

    return screen.holding(rewritten(screen.children, fitted))


def _reworded(text: str, wording: Mapping[str, str], client: str) -> str:
    if quoted := _REFERENCE.fullmatch(text):
        text = getattr(subjects()[quoted[1]], quoted[2])
    text = wording.get(text) or "|".join(wording.get(each, each) for each in text.split("|"))
    text = _SAMPLE_BRAND if text == _SAMPLE_SHOP else text
    return text.replace(_SAMPLE_BRAND, client or _SAMPLE_BRAND)


def _listed_nouns(things: Sequence[Thing]) -> list[str]:
    """What the description's lists and tables are of, in the plural."""
    lists = (thing for thing in things if thing.kind in ("list", "table", "grid") or thing.head == "cards")
    nouns = (vocabulary.noun_of(thing.topic) for thing in lists)
    plain_nouns = (noun for noun in nouns if noun.isalpha() and key(noun) not in word_list("generic"))
    return list(dict.fromkeys(vocabulary.plural(noun.casefold()) for noun in plain_nouns))


def _client(topic: str) -> str:
    match = _CLIENT.fullmatch(topic)
    words = [word for word in (match[1] or match[2] if match else "").split() if word not in word_list("looks")]
    words = words[:-1] if words[1:] and words[-1] in word_list("screens") else words
    is_name = len(words) <= MAX_CLIENT_WORDS and not (len(words) == 1 and vocabulary.subject_in(words[0]) == "people")
    return capitalised(re.sub(r"[|{}]", "", " ".join(words))) if is_name else ""


@functools.cache
def _general_words() -> frozenset[str]:
    """Those that name a kind of screen, and so no trade."""
    lists = ("software", "screens", "looks", "small", "general")
    return frozenset(map(key, (*vocabulary.screen_names(), *(word for name in lists for word in word_list(name)))))


@functools.cache
def _numbered_products() -> dict[str, str]:
    return {name: f"Product {at}" for at, name in enumerate(subjects()["products"].name.split("|"), 1)}


@functools.cache
def _monthly_payments() -> dict[str, str]:
    """In place of a bank statement."""
    statement = subjects()["transactions"]
    months = ("March", "February", "January", "December", "November", "October")
    return {
        statement.name: "|".join(f"{month} payment" for month in months),
        statement.detail: "|".join(f"Paid 1 {month}" for month in months),
        statement.value: "$48.00|$46.50|$51.20|$48.00|$44.90|$47.30",
    }


def _menu(sidebar: OutlineNode, nouns: list[str], is_overview: bool) -> OutlineNode:
    own = [capitalised(noun) for noun in nouns[:3]] or ["Activity"]
    names = dict.fromkeys(["Overview", *own, "Reports", "Settings"])
    return sidebar.saying(listed(list(names))).having(selected=0 if is_overview else 1)


def _figure_names(nouns: list[str]) -> str:
    total = f"Total {nouns[0]}" if nouns else "Total"
    return f"{total}|Active|New this week|Need attention|Completed|Overdue"
