"""Where the text encoder comes from."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import huggingface_hub
import pytest

from layoutstudio.engine.text import encoder
from layoutstudio.layout.errors import ModelError


@pytest.fixture
def files(tmp_path, monkeypatch):
    """The encoder's real files, on a machine whose cache is empty."""
    encoder.fetch()
    found = encoder._found()
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    return found


def test_a_named_folder_is_checked_and_remembered(files, tmp_path):
    (folder := tmp_path / "my encoder").mkdir()
    with pytest.raises(ModelError, match="does not hold the text encoder"):
        encoder.use_folder(folder)
    for file in files:
        (folder / file.name).write_bytes(file.read_bytes()[:1000])
    with pytest.raises(ModelError, match=r"tokenizer\.json is damaged"):
        encoder.use_folder(folder)
    assert not encoder.is_ready()
    for file in files:
        shutil.copyfile(file, folder / file.name)
    encoder.use_folder(folder)
    assert encoder.is_ready() and encoder.load_encoder().knows("kitchen")


def test_a_download_reports_progress(files, monkeypatch):
    heard, halfway = [], threading.Event()

    def download(repository, name, *, revision, cache_dir, tqdm_class):
        (source,) = (file for file in files if file.name == Path(name).name)
        tqdm_class(total=source.stat().st_size).update(source.stat().st_size // 2)
        halfway.wait(5)
        target = cache_dir / f"models--{repository.replace('/', '--')}" / "snapshots" / revision / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)

    def listen(share):
        heard.append(share)
        if share:
            halfway.set()

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    encoder.fetch(listen)
    assert encoder.is_ready() and heard == sorted(heard) and heard[-1] == 1 and any(0 < share < 1 for share in heard)


def test_a_download_that_never_starts_is_given_up(files, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: over.wait())
    monkeypatch.setattr(encoder, "PATIENCE", 0.1)
    with pytest.raises(ModelError, match="could not be downloaded"):
        encoder.fetch()
    over.set()


def test_offline_the_verb_explains_itself(files, tmp_path):
    (source := tmp_path / "in.json").write_text(
        '{"kit": "ui", "width": 9, "height": 16, "text": "a map", "elements": []}'
    )
    command = [sys.executable, "-m", "layoutstudio", "compose", source]
    done = subprocess.run(command, env={**os.environ, "HF_HUB_OFFLINE": "1"}, capture_output=True, text=True)
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1
    assert "could not be downloaded" in done.stderr and "--encoder" in done.stderr
