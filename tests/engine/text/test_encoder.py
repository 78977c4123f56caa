"""Where the text encoder comes from."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from layoutstudio.engine.text import encoder, hub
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


@pytest.fixture
def released(files, monkeypatch):
    """A hub on this machine. It sends half of the model, and the rest once the event is set."""
    event = threading.Event()

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            (file,) = (file for file in files if self.path.endswith(file.name))
            self.send_response(200)
            self.send_header("Content-Length", file.stat().st_size)
            self.send_header("ETag", file.stem)
            self.send_header("X-Repo-Commit", encoder.REVISION)
            self.end_headers()
            return file.read_bytes()

        def do_GET(self):
            content = self.do_HEAD()
            with contextlib.suppress(ConnectionError):
                self.wfile.write(content[: len(content) // 2])
                if self.path.endswith(".onnx"):
                    event.wait(30)
                self.wfile.write(content[len(content) // 2 :])

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        serve_at(server.server_port, monkeypatch)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield event
        event.set()
        server.shutdown()


def serve_at(port, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_a_download_reports_progress(released):
    heard = []

    def listen(share):
        heard.append(share)
        if share:
            released.set()

    encoder.fetch(listen)
    assert encoder.is_ready() and heard == sorted(heard) and heard[-1] == 1 and any(0 < share < 1 for share in heard)


def test_a_download_can_be_stopped_and_begun_again(released):
    def stop(share):
        if share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        encoder.fetch(stop)
    released.set()
    assert not encoder.is_ready()
    assert encoder.load_encoder().knows("kitchen")


def test_a_download_leaves_no_client_in_memory(released):
    released.set()
    script = f"import sys, {encoder.__name__} as e; e.fetch(); print(e.is_ready(), 'huggingface_hub' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["True", "False"]


def test_a_download_that_never_starts_is_given_up(files, monkeypatch):
    monkeypatch.setattr(hub, "CONNECT_TIMEOUT", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        serve_at(silent.getsockname()[1], monkeypatch)
        with pytest.raises(ModelError, match=r"could not be downloaded \(no connection\)"):
            encoder.fetch()


def test_a_cache_that_cannot_be_written_is_named_as_the_cause(released, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(ModelError, match="Not a directory"):
        encoder.fetch()


def test_offline_the_verb_explains_itself(files, tmp_path):
    (source := tmp_path / "in.json").write_text(
        '{"kit": "ui", "width": 9, "height": 16, "text": "a map", "elements": []}'
    )
    command = [sys.executable, "-m", "layoutstudio", "compose", source]
    done = subprocess.run(command, env={**os.environ, "HF_HUB_OFFLINE": "1"}, capture_output=True, text=True)
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1
    assert "could not be downloaded" in done.stderr and "--encoder" in done.stderr
