"""Outlines for tables, with the user's columns and sample rows."""

import re

from layoutstudio.layout.patterns.outline import OutlineNode, node
from layoutstudio.layout.patterns.subjects import Subject, alternative, subjects

from . import vocabulary
from .controls import listed
from .sampling import is_generic, is_person, subject_of
from .things import Thing, capitalised
from .vocabulary import key, nearest_sample, plain, sample_for, singular

_NO_COLUMNS = ("checkbox", "thumbnail", "avatar", "photo", "image")  # a table holds only words
_ROWS, _PHONE_COLUMNS = 6, 3


def table_of(thing: Thing, usual: str, is_phone: bool) -> OutlineNode:
    subject = subject_of(thing, usual or "people")
    headings = _headings(thing, subject)
    headings = headings[:_PHONE_COLUMNS] if is_phone and not thing.names else headings
    columns = [_cells(heading, subject, place == 0, bool(thing.names)) for place, heading in enumerate(headings)]
    if thing.names and (actions := thing.names[-1].children):
        columns[-1] = " · ".join(action.wording for action in actions)
    first = [alternative(column, 0) for column in columns]
    starts = [3 * first[:place].count(cell) for place, cell in enumerate(first)]  # so that no two columns are alike
    rows = [
        [alternative(column, start + row) for column, start in zip(columns, starts, strict=True)]
        for row in range(thing.count or _ROWS)
    ]
    return node("table own", text="\n".join(map(listed, [headings, *rows])))


def _headings(thing: Thing, subject: Subject) -> list[str]:
    noun = capitalised(singular(vocabulary.noun_of(thing.topic))) or "Name"
    if not thing.names:
        if subject is subjects()["people"]:
            return [noun, "Email", "Status", "Joined"]
        if subject is subjects()["products"] and noun == "Item":
            return [noun, "Qty", "Amount"]
        return [noun, "Status", "Date", "Amount"] if "$" in subject.value else [noun, "Status", "Updated", "Owner"]
    names = (name.name for name in thing.names if key(name.name) not in _NO_COLUMNS)
    headings = [re.sub(r"(?i)^actions? .*", "Actions", name) for name in names]
    tells_rows_apart = is_generic(thing.topic) or any(
        _is_identity(each, noun, each == headings[0]) for each in headings
    )
    return headings if tells_rows_apart and len(headings) > 1 else [noun, *headings]


def _is_identity(heading: str, noun: str, is_first: bool) -> bool:
    words = {*plain(heading).split()}
    is_name = bool(words & {"name", "title", "id", "number", "no", "#", "ref", "description", "date", plain(noun)})
    return is_name or (is_first and (is_person(heading) or bool(vocabulary.subject_in(heading))))


def _cells(heading: str, subject: Subject, is_first: bool, is_named: bool) -> str:
    sample = "1" if heading == "Qty" and not is_named else sample_for(heading)
    if plain(heading) in ("name", "title") or (is_first and (not is_named or subject.name.startswith(heading))):
        return subject.name
    if (not sample or plain(heading) in ("item", "order", "user", "post")) and (
        named := vocabulary.subject_in(heading)
    ):
        is_loose = key(heading) in vocabulary.word_list("loose")
        return _numbered(heading) if is_loose else subjects()[named].name
    if not sample and is_person(heading):
        return subjects()["people"].name
    return sample or (subject.name if is_first else nearest_sample(heading)) or "12|48|7|23|90|31"


def _numbered(heading: str) -> str:
    return "|".join(f"{re.sub(r'[|{}]', '', heading)} {number}" for number in (1, 2, 3, 4, 5, 6))
