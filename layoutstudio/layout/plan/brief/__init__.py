"""A home's brief: reading it from words, writing it back, and comparing a plan with it. No model is involved."""

from .descriptions import is_description
from .follow_ups import followed_up
from .matching import brief_of, matched_rooms
from .model import SIDES, Brief, RoomLink, RoomRelation, WantedRoom
from .parser import parse_brief
from .wording import asked_text, brief_text, example_brief, place_text, with_explicit_units

__all__ = [
    "SIDES",
    "Brief",
    "RoomLink",
    "RoomRelation",
    "WantedRoom",
    "asked_text",
    "brief_of",
    "brief_text",
    "example_brief",
    "followed_up",
    "is_description",
    "matched_rooms",
    "parse_brief",
    "place_text",
    "with_explicit_units",
]
