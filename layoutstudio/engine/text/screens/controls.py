"""Outlines for single parts, such as a button or a field, with the user's wording on them."""

import re
from collections.abc import Callable, Sequence

from layoutstudio.drawing.icons import find_icon, icon_for_words
from layoutstudio.layout.patterns.outline import OutlineNode, node
from layoutstudio.layout.patterns.subjects import alternative, subjects

from . import vocabulary
from .things import Thing, capitalised
from .vocabulary import choices_for, hint_for, nearest_sample, plain, sample_for, word_list

_SHOP_FIGURES = "$48,200|1,284|32.4k|3.9%|21|412"
_BIG = {"big", "large", "huge", "full-screen", "fullscreen", "prominent"}
_CHARTS = {
    "line": "line",
    "trend": "line",
    "area": "area",
    "pie": "pie",
    "donut": "donut",
    "doughnut": "donut",
    "bar": "bar",
}
_PLAYER_ICONS = {"play": "play filled", "pause": "pause filled", "previous": "skip-previous filled"}
_PLAYER_ICONS |= {"next": "skip-next filled", "skip": "skip-next filled", "rewind": "rewind filled"}
_PLAYER_ICONS |= {"forward": "fast-forward filled", "shuffle": "shuffle", "repeat": "repeat"}
_GENERIC_TEXT = re.compile(r"(?i)\b(?:message|intro|explanation|instructions|note)$")
_OF_A_PERSON = (
    "client",
    "customer",
    "person",
    "full",
    "first",
    "last",
    "display",
    "their",
    "my",
    "owner",
    "sender",
    "recipient",
)
_LINKS = {"forgot password": "Forgot password?", "resend": "Resend code"}
_TABS = ["Overview", "Activity", "Files", "Team", "Settings", "More"]
_UNWORDED = {
    "button": "Continue|Learn more|Share|Save|Open",
    "link": "Learn more|About|Help|Contact|Privacy",
    "field": "Name|Email|Phone|Company|Address|City|Postcode|Website",
    "area": "Message",
    "select": "Category|Sort by|Country",
    "checkbox": "Remember me|Send me updates|Keep a copy|Share my progress|Accept the terms",
    "radio": "Standard|Express|Pick up|Later|Other",
    "switch": "Notifications|Dark mode|Location|Sounds|Weekly summary|Sync",
    "slider": "Amount|Distance|Volume",
    "heading": "Everything in one place|How it works|Get started",
    "text": "A line or two that says what this is for, and what to do next.",
    "badge": "New|Popular|Featured",
    "stat": "Revenue|Orders|Visitors|Conversion|Refunds|Sign-ups",
}


def worded(line: str, words: str, sample: str = "") -> OutlineNode:
    """The part with the user's words, or with sample words if there are none."""
    return node(f"{line} own", text=words) if words else node(line, text=sample or None)


def listed(names: Sequence[str]) -> str:
    """As the items of tabs, or a row of a table."""
    return ", ".join(name.replace(",", " ").replace("|", " ") for name in names)


def control(thing: Thing, subject: str, index: int = 0) -> OutlineNode:
    """`subject` gives sample words, and `index` tells copies apart."""
    built = _BUILDERS[thing.kind](thing, subject)
    return built.having(**{"from": index}) if index else built


def is_control(thing: Thing) -> bool:
    return thing.kind in _BUILDERS


def _plain_part(line: str) -> Callable[[Thing, str], OutlineNode]:
    return lambda thing, _: worded(line, thing.wording, _UNWORDED.get(thing.kind, ""))


def _button(thing: Thing, subject: str) -> OutlineNode:
    words = plain(thing.wording)
    if provider := next((word for word in words.split() if word in word_list("providers")), None):
        is_bare = not thing.phrase.quote and re.fullmatch(rf"{provider}(?: (?:sign ?(?:in|up)|log ?in))?", words)
        text = f"Continue with {capitalised(thing.wording.split()[0])}" if is_bare else thing.wording
        return worded("button plain fill provider", text).having(icon=provider if find_icon(provider) else None)
    if "floating" in thing.looks:
        return worded("button h=52 hug float", thing.wording, "New").having(icon=icon_for_words(words) or "add")
    if words in ("filter", "filters", "sort"):
        return worded("button plain tool", thing.wording).having(icon=words.removesuffix("s"))
    if re.match(r"(?:attach|upload|add (?:a )?(?:photo|image|file)|copy|take photo)", words):  # it does not end a form
        return worded("button aside", thing.wording).having(icon=icon_for_words(words))
    is_plain = words in word_list("secondary") or bool(thing.looks & {"secondary", "outlined", "ghost"})
    is_plain = is_plain or (words.startswith("delete") and thing.is_guessed)  # unless it is asked for as a button
    button = worded("button" + " plain" * is_plain, thing.wording, _UNWORDED["button"])
    button = button.having("primary") if thing.looks & {"primary", "main"} or thing.head == "cta" else button
    return button.having(h=52, font=16) if thing.looks & _BIG else button


def _badge(thing: Thing, subject: str) -> OutlineNode:
    sample = "" if thing.phrase.quote else sample_for(thing.words)
    return worded("badge", "" if sample else thing.wording, sample or _UNWORDED["badge"]).having(name=thing.name)


def _link(thing: Thing, subject: str) -> OutlineNode:
    return worded("link", thing.phrase.quote or _LINKS.get(plain(thing.wording), thing.wording), _UNWORDED["link"])


def _field(thing: Thing, subject: str) -> OutlineNode:
    label = capitalised(re.sub(r"^(?:Type|Enter) (?:in )?(?:the|your|an?) ", "", thing.wording))
    field = worded("field", label, _UNWORDED.get(thing.kind, ""))
    words = plain(label.partition(" (")[0]).split() or [""]
    if thing.kind == "area" or words[-1].removesuffix("?") in word_list("long"):
        return field.having(h=104, hint="Write here")
    is_date = bool({"date", "birthday"} & {*words}) and "expiry" not in words
    is_persons = subject in ("", "people", "doctors")  # a product's name is no person's, and a mail goes to no city
    if (words == ["name"] and not is_persons) or (words == ["to"] and subject in ("chats", "emails")):
        return field
    return field.having(hint=hint_for(label) or None, icon="calendar" if is_date else None)


def _select(thing: Thing, subject: str) -> OutlineNode:
    label, first = thing.wording, thing.names[0].name if thing.names else ""
    if thing.head == "filters" or re.search(r"(?i)\b(?:sort|filter|range|period|month$)", label):
        text = {"sort": "Sort by"}.get(plain(label), re.sub(r"(?i)(?<=\w) filter$", "", label))
        return worded("select tool", f"{text}: {first}" if first else text)
    if (thing.is_guessed or thing.head == "choice") and 1 < len(thing.names) < 5:
        options = worded("tabs segmented selected=0", listed([name.name for name in thing.names]))
        return node("vstack gap=6", worded("text font=14 strong", label), options)
    if re.search(r"(?i)\b(?:date|time)s?$", label) and "drop" not in thing.head:
        return _field(thing, subject)
    return worded("field select", label, _UNWORDED["select"]).having(hint=first or hint_for(label) or "Choose")


def _search(thing: Thing, subject: str) -> OutlineNode:
    text = thing.phrase.quote or f"Search {thing.topic.removeprefix('hero')}".strip()
    return worded("input icon=search tool", text)


def _checkbox(thing: Thing, subject: str) -> OutlineNode:
    if not thing.phrase.quote and re.match(r"(?i)terms|privacy policy|t&c", thing.topic):
        return worded("checkbox", f"I agree to the {thing.topic}")
    return worded("checkbox", thing.wording, _UNWORDED["checkbox"])


def _sample(thing: Thing, subject: str) -> str:
    """Words that could stand for "song title" or "price"; empty if the phrase is better shown as it is."""
    phrase = thing.phrase.text
    role, length = vocabulary.ending(phrase.split(), vocabulary.roles())
    own = vocabulary.subject_in(" ".join(phrase.split()[:-length])) if length else ""
    if role == "name" and (known := own or (subject if length == len(phrase.split()) else "")):
        return subjects()[known].name
    if role == "name" and plain(phrase).endswith(" name") and plain(phrase).split()[-2] not in _OF_A_PERSON:
        return ""  # "stop name" is no person's
    if plain(phrase).startswith("artist"):
        return subjects()["songs"].detail
    return sample_for(phrase)


def _heading(thing: Thing, subject: str) -> OutlineNode:
    line = "heading font=32" if thing.looks & _BIG else "heading"
    if thing.phrase.quote or (thing.words[:1].isupper() and thing.head):
        return worded(line, thing.wording)
    sample = _sample(thing, subject if thing.head != "headline" else "")
    return worded(line, "" if sample else thing.wording, sample or _UNWORDED["heading"]).having(name=thing.name)


def _text(thing: Thing, subject: str) -> OutlineNode:
    if thing.phrase.quote:
        return worded("text", thing.wording)
    if plain(thing.words).rpartition(" ")[2] not in word_list("prose") and (sample := _sample(thing, subject)):
        is_fact = len(alternative(sample, 0)) < 24 and not re.search("(?i)artist|name", thing.name)
        if is_fact:
            return worded("pair", thing.name).having(value=sample)
        return node("text", text=sample).having(name=thing.name)
    if thing.head in ("small print", "fine print", "disclaimer"):
        return node('text "By going on, you agree to our terms and privacy policy." font=12 muted note')
    if thing.is_guessed and not thing.is_plural and (sample := nearest_sample(thing.words)):
        return (
            worded("pair", thing.name).having(value=sample)
            if len(alternative(sample, 0)) < 24
            else node("text", text=sample)
        )
    body = node("text", text=_UNWORDED["text"]).having(name=thing.name)
    if not thing.is_guessed or _GENERIC_TEXT.search(thing.words):
        return worded("text", thing.wording) if thing.words[:1].isupper() and thing.phrase.joint != ";" else body
    if len(thing.phrase.words) > 3:  # a sentence of the screen
        return worded("text", thing.name)
    if not thing.is_plural and not {*plain(thing.words).split()} & (word_list("long") | word_list("prose")):
        return worded("pair", thing.name).having(value="—")  # a made-up value would be wrong for most trades
    return node("vstack gap=6", worded("heading font=16", thing.name), body.having("muted", font=15))


def _value(thing: Thing, subject: str) -> OutlineNode:
    if plain(thing.wording) == "price":
        usual = subjects()[subject].value if subject else ""
        return node("text font=20 bold name=Price", text=usual if usual.startswith("$") else sample_for("price"))
    is_total = "total" in plain(thing.wording).split()
    return worded("pair" + " bold" * is_total, thing.wording).having(value=nearest_sample(thing.wording) or "$12.00")


def _stat(thing: Thing, subject: str) -> OutlineNode:
    sample = nearest_sample(re.sub(r"(?i)^total | total$", "", thing.wording))
    if vocabulary.is_plural(vocabulary.noun_of(thing.wording)) and ":" in sample:  # "arrivals" are counted
        sample = ""
    if sample.startswith("$"):
        is_counted = vocabulary.is_plural(thing.wording) and sample != sample_for("revenue")
        sample = "" if is_counted else "$4,820|$1,240|$860|$12,400"
    sample = sample_for("duration") if ":" in sample[:3] and "/" not in sample else sample
    figure = sample if re.match(r"\$?\d", sample) else "24|8|36|12|58|7" if thing.wording else _SHOP_FIGURES
    name = worded("text font=13 muted", thing.wording, _UNWORDED["stat"])
    return node("card gap=4 stat", name, node("heading font=26 phone-font=20", text=figure))


def _image(thing: Thing, subject: str) -> OutlineNode:
    words = plain(thing.phrase.text)
    image = worded("image", thing.name if thing.topic or thing.phrase.quote or "scanner" in words else "")
    if "signature" in words:
        return worded("image ratio=3 icon=edit", "Sign here")
    if re.search("scanner|camera|viewfinder", words):
        return image.having(ratio=1, icon="scan" if "scan" in words else "camera")
    if re.search(r"album|\bart\b|artwork", words):
        return image.having(ratio=1.1)
    if "hero" in words or "cover" in words or thing.looks & {"full-width", "full-screen", "full-bleed"}:
        return image.having("bleed", ratio=1.7)
    return image.having(
        ratio=1.2 if thing.looks & _BIG or "illustration" in words else 3 if "small" in thing.looks else 1.7
    )


def _icon(thing: Thing, subject: str) -> OutlineNode:
    words = plain(thing.wording) or ("" if thing.head.startswith("icon") else thing.head.replace("hamburger", "menu"))
    found = words if find_icon(words) else icon_for_words(words) if words else None
    if words in _PLAYER_ICONS:
        size = "size=64 circle" if words in ("play", "pause") else "size=40"
        return node(f"icon {size}").having(icon=_PLAYER_ICONS[words], name=capitalised(words))
    icon = node("icon size=88 circle" if thing.looks & _BIG else "icon")
    return icon.having(icon=found or "star|heart|share|bookmark|bell|chat", name=capitalised(words) or None)


def _chart(thing: Thing, subject: str) -> OutlineNode:
    words = plain(thing.phrase.text).split()
    style = next((_CHARTS[word] for word in words if word in _CHARTS), "line" if "time" in words else "")
    own = " ".join(word for word in thing.words.split() if word.casefold() not in _CHARTS)
    title = thing.phrase.quote or capitalised(own or re.sub(r"^(?:of|for) (?:the )?", "", thing.tail))
    is_weekly = any(word.startswith(("week", "da")) for word in words)
    names = "Mon, Tue, Wed, Thu, Fri, Sat, Sun" if is_weekly else "Jan, Feb, Mar, Apr, May, Jun"
    names = "06:00, 09:00, 12:00, 15:00, 18:00, 21:00" if {"hour", "hourly", "24h"} & {*words} else names
    names = "Home, Food, Travel, Other\n42, 28, 18, 12" if style in ("pie", "donut") else names
    chart = worded(
        f"chart style={style or 'bar|line|area'}",
        title and f"{title}\n{names}",
        f"Overview|Trend|Totals\n{names}".replace("|", f"\n{names}|"),
    )
    return node("card chart-card", chart)


def _tabs(thing: Thing, subject: str) -> OutlineNode:
    line = "tabs selected=0" + " segmented" * bool(re.search("segment|switcher", thing.head))
    usual = choices_for("period") if re.search("segment|switcher", thing.head) else _TABS
    samples = (choices_for(thing.topic, subject) or usual)[: thing.count or 3 + bool(thing.topic)]
    return worded(line, listed([name.name for name in thing.names]), listed(samples))


def _bar(thing: Thing, subject: str) -> OutlineNode:
    percent = 60 if thing.phrase.percent is None else thing.phrase.percent
    return worded(thing.kind, thing.wording, _UNWORDED.get(thing.kind, "")).having(value=percent / 100)


def _ring(thing: Thing, subject: str) -> OutlineNode:
    if thing.head == "spinner":
        return node("progress ring value=0.3 size=40")
    ring = node('progress "72%|45%|90%" ring value=0.72|0.45|0.9').having(size=96 if thing.is_many else 160)
    if (percent := thing.phrase.percent) is not None:
        ring = ring.saying(f"{percent}%").having("own", value=percent / 100)
    return node("vstack center gap=8", ring, worded("text font=14 muted", thing.wording, "Today's goal"))


def _map(thing: Thing, subject: str) -> OutlineNode:
    if plain(thing.words) in ("seat", "seating"):
        return worded("image ratio=1.1 icon=seat", thing.name)
    area = worded("map", "" if re.search(r"(?i)\b(?:pins?|markers?)$", thing.wording) else thing.wording)
    return area.having("bleed", "tall") if thing.looks & _BIG else area.having(ratio=1.6)


def _row(thing: Thing, subject: str) -> OutlineNode:
    icon = node("icon").having(icon=icon_for_words(thing.wording) or "circle")
    return node(
        "row pad=14,0", icon, worded("text strong fill", thing.wording, "Details"), node("icon icon=next size=20")
    )


_BUILDERS: dict[str, Callable[[Thing, str], OutlineNode]] = {
    "button": _button,
    "link": _link,
    "field": _field,
    "area": _field,
    "select": _select,
    "search": _search,
    "checkbox": _checkbox,
    "radio": _plain_part("radio"),
    "switch": _plain_part("switch font=15 on"),
    "slider": _bar,
    "progress": _bar,
    "badge": _badge,
    "divider": _plain_part("divider"),
    "video": _plain_part("video"),
    "ring": _ring,
    "heading": _heading,
    "text": _text,
    "value": _value,
    "stat": _stat,
    "image": _image,
    "logo": lambda thing, _: node("image size=64 icon=hexagon name=Logo"),
    "avatar": lambda thing, _: node('avatar "{people.name}"').having(size=48 if thing.is_many else 88),
    "icon": _icon,
    "chart": _chart,
    "tabs": _tabs,
    "map": _map,
    "calendar": lambda thing, _: node('calendar "March 2027" selected=11'),
    "row": _row,
}
