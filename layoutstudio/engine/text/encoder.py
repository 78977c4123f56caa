"""Finds the text encoder's files: in a folder that the user named, or in the Hugging Face cache, fetched once."""

import functools
import hashlib
import json
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from layoutstudio.formats.io.atomic import write_atomically
from layoutstudio.layout import paths
from layoutstudio.layout.errors import ModelError
from layoutstudio.layout.settings import read_settings

from . import hub

if TYPE_CHECKING:
    from .minilm import TextEncoder

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
CHOICE, CHOICE_VERSION = "encoder.toml", 1


class EncoderFile(NamedTuple):
    """A file of the text encoder, with its expected size and hash."""

    name: str
    size: int
    sha256: str


# The composer was trained on the outputs of exactly these.
FILES = (
    EncoderFile("tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    EncoderFile(
        "onnx/model_quantized.onnx", 22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
    ),
)


class _FolderChoice(msgspec.Struct):
    """The contents of `encoder.toml`: the folder that the user named."""

    version: int
    folder: str


def is_ready() -> bool:
    """Whether descriptions can be read without a download."""
    return _found() is not None


def use_folder(path: Path | str) -> None:
    """From now on, takes the encoder from this folder."""
    folder = Path(path).expanduser().resolve()
    if not (files := _files_in(folder)):
        raise ModelError(f"{folder} does not hold the text encoder: {_WANTED}")
    _check(files)
    choice = f"version = {CHOICE_VERSION}\nfolder = {json.dumps(str(folder), ensure_ascii=False)}\n"
    paths.home().mkdir(parents=True, exist_ok=True)
    write_atomically(paths.home() / CHOICE, choice.encode())


def fetch(progress: Callable[[float], None] = lambda _: None) -> None:
    """Downloads the encoder unless it is there. `progress` hears the share that is done, and may raise to stop it."""
    if not is_ready():
        names, total = [file.name for file in FILES], sum(file.size for file in FILES)
        try:
            hub.download(REPOSITORY, REVISION, _cache(), names, lambda received: progress(min(received / total, 1)))
        except OSError as error:
            raise ModelError(
                f"describing needs a text encoder of 24 MB, which could not be downloaded ({error}); {_ADVICE}"
            ) from error
    progress(1)


def load_encoder() -> "TextEncoder":
    """Fetches it if need be."""
    with _loading:
        fetch()
        if not (files := _found()):
            raise ModelError(f"the text encoder is not in {_cache()} after its download; {_ADVICE}")
        return _loaded(files)


_WANTED = f"{' and '.join(file.name for file in FILES)} of {REPOSITORY}"
_ADVICE = f"connect once, or name a folder (--encoder) that holds {_WANTED}"
_loading = threading.Lock()


@functools.cache
def _loaded(files: tuple[Path, ...]) -> "TextEncoder":
    from .minilm import TextEncoder

    _check(files)
    return TextEncoder(*files)


def _found() -> tuple[Path, ...] | None:
    choice = paths.home() / CHOICE
    chosen = _files_in(Path(read_settings(choice, _FolderChoice, CHOICE_VERSION).folder)) if choice.exists() else None
    return chosen or _files_in(_cache() / f"models--{REPOSITORY.replace('/', '--')}" / "snapshots" / REVISION)


def _cache() -> Path:
    """Where the hub's client keeps files. Importing it to ask would take too long for `is_ready`."""
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "huggingface"
    return Path(os.environ.get("HF_HUB_CACHE") or Path(home) / "hub").expanduser()


def _files_in(folder: Path) -> tuple[Path, ...] | None:
    """As the repository has them, or side by side."""
    places = ((folder / file.name, folder / Path(file.name).name) for file in FILES)
    files = tuple(path for options in places for path in [option for option in options if option.is_file()][:1])
    return files if len(files) == len(FILES) else None


def _check(files: tuple[Path, ...]) -> None:
    for path, file in zip(files, FILES, strict=True):
        try:
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
        except OSError as error:
            raise ModelError(f"{path}: {error.strerror}") from error
        if digest != file.sha256:
            raise ModelError(f"{path} is damaged, or is not {file.name} of {REPOSITORY} at revision {REVISION[:7]}")
