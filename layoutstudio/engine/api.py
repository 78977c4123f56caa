"""Everything that the editor may use of the engine, beside the thread in `worker.py`.

No model is loaded, and ONNX Runtime is not imported, until a call needs one.
"""

from .following import Follower, collides
from .generation.generator import device_of, has_generator, load_generator
from .generation.refine import DEFAULT_STRENGTH
from .labelling import LabelGuess, LabelVocabulary, label_guesses
from .matching.editor_search import find_similar, own_patterns, query_of
from .matching.graphs import node_elements
from .matching.indexing import IndexProgress, index_files, own_library
from .matching.library import Library, LibraryEntry
from .matching.search import SearchHit
from .pictures.detector import detect_like
from .pictures.ink import PageInk
from .proposal import Proposal
from .request import (
    KINDS_THAT_FOLLOW,
    KINDS_WITH_COUNT,
    KINDS_WITH_VARIANTS,
    Request,
    RequestKind,
    check_arrangeable,
    check_brief,
    unplaced,
)
from .runtime import Device
from .suggestion.library import library_at
from .suggestion.step import next_step
from .text import encoder as text_encoder
from .text.compose import can_describe, example_description
from .text.screens.commands import is_follow_up
from .text.screens.proposal import ScreenProposal
from .tokens import MAX_TOKENS as MAX_PROPOSAL_SIZE

__all__ = [  # noqa: RUF022 (grouped by purpose)
    # Asking for proposals
    "Request",
    "RequestKind",
    "KINDS_THAT_FOLLOW",
    "KINDS_WITH_COUNT",
    "KINDS_WITH_VARIANTS",
    "DEFAULT_STRENGTH",
    "MAX_PROPOSAL_SIZE",
    "Proposal",
    # Preparing a request, quickly enough for the interface's thread
    "check_arrangeable",
    "check_brief",
    "unplaced",
    # Keeping a proposal up to date during edits
    "Follower",
    "collides",
    # Suggesting the next element or block
    "next_step",
    # Guessing labels
    "LabelGuess",
    "LabelVocabulary",
    "label_guesses",
    # Finding blocks in a picture
    "PageInk",
    "detect_like",
    # The library of designs
    "Library",
    "LibraryEntry",
    "IndexProgress",
    "SearchHit",
    "find_similar",
    "index_files",
    "node_elements",
    "library_at",
    "own_library",
    "own_patterns",
    "query_of",
    # Which models a kit has, and where they run
    "Device",
    "can_describe",
    "is_follow_up",
    "ScreenProposal",
    "device_of",
    "example_description",
    "has_generator",
    "load_generator",
    "text_encoder",
]
