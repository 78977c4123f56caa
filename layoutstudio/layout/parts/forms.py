"""The usual fields of forms, recognised by the words of their labels, and their usual order. Model-written."""

import re
from collections.abc import Collection
from typing import NamedTuple


class FieldKind(NamedTuple):
    """Something that forms ask for."""

    pattern: str  # of its label, in lower case
    example: str  # what the field shows under its label


class FormKind(NamedTuple):
    """A usual form."""

    pattern: str  # of some words in its heading
    fields: tuple[str, ...]
    button: str


FIELDS = {
    "Name": FieldKind("(full )?name", "Alex Morgan"),
    "First name": FieldKind("(first|given) name", "Alex"),
    "Last name": FieldKind("(last|family) name|surname", "Morgan"),
    "Username": FieldKind("user ?name( or e-?mail)?", "alex"),
    "Email": FieldKind("(work )?e-?mail( address| or .*)?", "alex@example.com"),
    "Password": FieldKind("(new |current |(create|choose) (a )?)?password", "••••••••"),
    "Confirm password": FieldKind("(confirm|repeat|retype) (new )?password|password confirmation", "••••••••"),
    "Phone": FieldKind("(mobile|(tele)?phone)( number)?", "+1 555 0100"),
    "Address": FieldKind("(street|shipping|billing|delivery)? ?address|street", "12 Park Street"),
    "City": FieldKind("city|town", "Springfield"),
    "Postcode": FieldKind("(post(al)?|zip) ?code|zip", "12345"),
    "Country": FieldKind("country", "Canada"),
    "Company": FieldKind("company( name)?|organi[sz]ation", "Acme"),
    "Website": FieldKind("website|url", "example.com"),
    "Date of birth": FieldKind("date of birth|birthday", "12 May 1990"),
    "Card number": FieldKind("(credit )?card number", "1234 5678 9012 3456"),
    "Expiry date": FieldKind("expir(y|ation)( date)?", "MM / YY"),
    "Security code": FieldKind("cv[cv]|security code", "123"),
    "Subject": FieldKind("subject", "What is it about?"),
    "Message": FieldKind("message|comments?|feedback", "How can we help?"),
}
LONG_FIELD = "Message"
FORMS = (
    FormKind("reset|forgot|recover", ("Email",), "Send link"),
    FormKind("subscribe|newsletter|waitlist", ("Email",), "Subscribe"),
    FormKind("(sign|log) ?in|welcome back", ("Email", "Password"), "Sign in"),
    FormKind("sign ?up|create.*account|register|join", ("Name", "Email", "Password"), "Create account"),
    FormKind("contact|touch|feedback|support", ("Name", "Email", "Subject", "Message"), "Send message"),
    FormKind("shipping|delivery|address", ("Name", "Address", "City", "Postcode"), "Continue"),
    FormKind("pay|billing|card", ("Name", "Card number", "Expiry date", "Security code"), "Pay now"),
    FormKind("profile|details", ("Name", "Email", "Phone"), "Save"),
)
_STANDS_FOR = {"First name": "Name", "Last name": "Name", "Username": "Email", "Confirm password": "Password"}


def field_named(words: str | None) -> str | None:
    """The key in `FIELDS` of the field that has this label."""
    plain = re.sub(r"^(enter )?(your )?|\(optional\)", "", (words or "")[:60].casefold()).strip(" :*")
    return next((name for name, kind in FIELDS.items() if re.fullmatch(kind.pattern, plain)), None)


def form_of(heading: str, fields: Collection[str]) -> FormKind:
    """The form that has most of these fields. Its heading counts for more than one of them."""
    asked, heading = {_STANDS_FOR.get(name, name) for name in fields}, heading[:200].casefold()

    def fit(form: FormKind) -> float:
        is_named = bool(re.search(form.pattern, heading))
        return len(asked & {*form.fields}) + 1.5 * is_named - (len(form.fields) == 1 and not is_named)

    return max(FORMS, key=fit)


def next_field(form: FormKind, fields: Collection[str], last: str) -> str | None:
    """The field that follows those drawn, of which `last` is the latest, or None if it is time for the button."""
    if last == "First name" and "Last name" not in fields:
        return "Last name"
    asked = {_STANDS_FOR.get(name, name) for name in fields}
    reached = max((place for place, name in enumerate(form.fields) if name in asked), default=-1)
    return next(iter(form.fields[reached + 1 :]), None)
