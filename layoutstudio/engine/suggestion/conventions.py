"""Next steps that follow from a wireframe's words: the input under a field's name, a form's next field or its button.

These are written rules, not a model. The models read no words, and judge a ghost by a box that a designer would not
mind about: the length of a text that is retyped anyway. Lengths are in pixels.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.forms import FIELDS, LONG_FIELD, field_named, form_of, next_field
from layoutstudio.layout.parts.measuring import natural_size
from layoutstudio.layout.parts.sample_roles import TEXT_AREA, Surroundings

from .ghosts import Draft

FIELD_HEIGHT, LONG_FIELD_HEIGHT, WIDEST_FIELD, NARROWEST_FIELD = 44, 120, 400, 160
LABEL_GAP, FIELD_GAP, BUTTON_GAP, PADDING = 6, 16, 24, 16
FORM_GAP = 64  # parts that lie further apart are not of one form
FORM_CONTAINERS = ("", "card", "section", "dialog", "sheet")


class Convention(NamedTuple):
    """A conventional next step."""

    drafts: list[Draft]
    is_firm: bool = False  # the user's own words ask for it, so it goes before the ranker's choice


def conventional_step(layout: Layout, recent: Sequence[Element], kit: Kit) -> Convention | None:
    """`recent` ends with the element just drawn. Sketches, and wireframes without any words, get none."""
    part = part_of(recent[-1], kit)
    if not (rule := _RULES.get(part.name)) or part.scaled or not any(element.text for element in recent):
        return None
    situation = _Situation(layout, recent, kit)
    found = rule(situation)
    return found if found and all(situation.has_room(draft) for draft, _ in found.drafts) else None


class _Situation:
    """The element just drawn, with its container and its neighbours."""

    def __init__(self, layout: Layout, recent: Sequence[Element], kit: Kit) -> None:
        self.layout, self.kit, self.last = layout, kit, recent[-1]
        self.around = Surroundings(layout.with_elements(recent), kit)
        self.container = self.around.container(self.last)
        self.frame = self.container.bounds if self.container else layout.canvas

    def has_room(self, draft: Element) -> bool:
        is_known = self.kit.number(draft.label) is not None
        return is_known and self.frame.grown(1).encloses(draft.bounds) and self.layout.canvas.encloses(draft.bounds)

    def field_above(self, element: Element) -> Element | None:
        """The nearest input over it in its column, if that is near enough to be of the same form."""
        box = element.bounds
        above = (field for field in self.around.siblings(element, "input") if field.key != element.key)
        near = [
            f for f in above if -2 <= box.y - f.bounds.bottom <= FORM_GAP and f.bounds.x - 8 <= box.x < f.bounds.right
        ]
        return max(near, key=lambda field: field.bounds.bottom, default=None)

    def caption(self, field: Element) -> Element:
        """What names a field: its label, or else its own words."""
        return self.around.label_of(field) or field

    def heading(self) -> str:
        headings = (e for e in self.around.elements if self.around.kind(e) in ("heading", "navbar") and not e.sample)
        return " ".join(e.text or "" for e in headings if e.bounds.y < self.last.bounds.y)


def _after_text(now: _Situation) -> Convention | None:
    """The input under a field's name, like the one above it if there is one."""
    label, box, around = now.last, now.last.bounds, now.around
    if field := around.field_of(label):
        return _after_field(now, field)
    name, model = field_named(label.text), now.field_above(label)
    earlier = around.label_of(model) if model else None
    is_next_label = earlier and abs(earlier.bounds.x - box.x) <= 8 and len((label.text or "").split()) <= 4
    if label.sample or not (name or is_next_label) or around.kind(now.container) not in FORM_CONTAINERS:
        return None
    if model and earlier:
        x, width, gap = model.bounds.x, model.bounds.width, max(model.bounds.y - earlier.bounds.bottom, 0)
    else:
        x, gap, room = box.x, LABEL_GAP, now.frame.width - 2 * (box.x - now.frame.x)
        width = room if room <= 1.5 * WIDEST_FIELD else WIDEST_FIELD
    if width < NARROWEST_FIELD and not earlier:
        return None
    field = _sample("input", Box(x, box.bottom + gap, width, _field_height(name, model)), _example(name))
    return Convention([(field, model)], is_firm=bool(name))


def _after_input(now: _Situation) -> Convention | None:
    return _after_field(now, now.last)


def _after_field(now: _Situation, field: Element) -> Convention | None:
    """The field that such a form has next, or else its button."""
    around, caption, box = now.around, now.caption(field), field.bounds
    captions = [now.caption(other) for other in around.siblings(field, "input")]
    if around.is_search(field) or around.kind(now.container) not in FORM_CONTAINERS:
        return None
    if not (name := field_named(caption.text)):
        return _button(now, field, box.bottom) if len(captions) > 2 or box.height >= TEXT_AREA else None
    names, heading = {field_named(each.text) or "" for each in captions}, now.heading()
    is_firm = any(not each.sample for each in captions)
    if not (name := next_field(form_of(heading, names), names, name)):
        return (button := _button(now, field, box.bottom)) and button._replace(is_firm=is_firm)
    above = now.field_above(caption)
    top = box.bottom + (caption.bounds.y - above.bounds.bottom if above else FIELD_GAP)
    drop, height = top - min(caption.bounds.y, box.y), _field_height(name, field)
    words = name if caption is field else _example(name)
    drafts: list[Draft] = [(_sample("input", Box(box.x, box.y + drop, box.width, height), words), field)]
    if caption is not field:
        width = natural_size(replace(caption, text=name), now.layout, now.kit)[0]
        drafts.insert(0, (_sample("text", caption.bounds.moved(0, drop)._replace(width=width), name), caption))
    return Convention(drafts, is_firm)


def _after_form_ending(now: _Situation) -> Convention | None:
    """The button, after a checkbox or a link under a form's last field."""
    field = now.field_above(now.last)
    return _button(now, field, now.last.bounds.bottom) if field and not now.around.is_search(field) else None


def _button(now: _Situation, field: Element, bottom: float) -> Convention | None:
    """As wide as the fields on the last line. A form that has a button gets no second one."""
    around, line = now.around, Box(now.frame.x, field.bounds.y, now.frame.width, field.bounds.height)
    if any(0 < button.bounds.bottom - line.y < 4 * FORM_GAP for button in around.siblings(field, "button")):
        return None
    fields = around.siblings(field, "input")
    span = Box.around(other.bounds for other in (field, *fields) if line.holds(other.bounds.centre))
    names = {name for other in fields if (name := field_named(now.caption(other).text))}
    words = form_of(now.heading(), names).button if len(names) == len(fields) else "Continue"
    height = max(_field_height(None, field), FIELD_HEIGHT)
    return Convention([(_sample("button", Box(span.x, bottom + BUTTON_GAP, span.width, height), words), None)])


def _after_row(now: _Situation) -> Convention | None:
    """A row whose words were typed is complete, and is seldom the only one."""
    row = now.last
    if row.sample or not row.text or now.around.contents(row):
        return None
    if any(other.key != row.key for other in now.around.siblings(row, "row")):
        return None
    return Convention([(Element(row.label, row.bounds.moved(0, row.bounds.height)), row)])


def _after_image(now: _Situation) -> Convention | None:
    """The title and the line of text under the picture that heads a first card."""
    card, picture = now.frame, now.last.bounds
    if now.around.kind(now.container) != "card" or len(now.around.contents(now.container)) > 1:
        return None
    if picture.width < 0.75 * card.width or picture.y - card.y > 2 * PADDING or card.width < NARROWEST_FIELD / 2:
        return None
    inset = picture.x - card.x if picture.x - card.x >= PADDING / 2 else PADDING
    title = Box(card.x + inset, picture.bottom + 12, card.width - 2 * inset, 24)
    detail = Box(title.x, title.bottom + 4, title.width, 20)
    drafts: list[Draft] = [(Element("heading", title), None), (Element("text", detail), None)]
    return Convention(drafts) if detail.bottom + PADDING / 2 <= card.bottom else None


def _field_height(name: str | None, model: Element | None) -> float:
    usual = model.bounds.height if model and model.bounds.height < TEXT_AREA else FIELD_HEIGHT
    return LONG_FIELD_HEIGHT if name == LONG_FIELD else usual


def _example(name: str | None) -> str:
    return FIELDS[name].example if name else "Type here"


def _sample(label: str, box: Box, words: str) -> Element:
    return Element(label, box, text=words, sample=True)


_RULES = {
    "text": _after_text,
    "input": _after_input,
    "checkbox": _after_form_ending,
    "link": _after_form_ending,
    "row": _after_row,
    "image": _after_image,
}
