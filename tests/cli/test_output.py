"""Standard output that fails, and what the command leaves to Windows."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import layoutstudio
from layoutstudio import Element
from layoutstudio.cli import verbs
from tests.samples import SIGN_IN, screen

COMMAND = [sys.executable, "-m", "layoutstudio"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and pipes that break")


@linux
@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["label", SIGN_IN]])
def test_a_full_disk_is_one_line(arguments):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "layoutstudio: could not write to standard output: No space left on device\n",
    )


@linux
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_midway_is_one_line(tmp_path, unbuffered):
    layoutstudio.write(tmp_path / "a.json", [screen(Element("text", (0, 0, 9, 9), name="x" * 500_000))])
    with subprocess.Popen(
        [*COMMAND, "label", tmp_path / "a.json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    ) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b"layoutstudio: could not write to standard output: its reader has closed it\n"
    assert process.returncode == 1


def test_wildcards_reach_the_parser_through_sys_argv(run, monkeypatch):
    calls = []
    monkeypatch.setattr(verbs, "app", lambda *given, **_: sys.exit(calls.append((given, sys.argv[1:]))))
    run("index", "*.json")
    run("*.json")
    assert calls == [((), ["index", "*.json"]), ((), ["edit", "*.json"])]


@pytest.mark.parametrize("system", ["linux x86_64", "linux aarch64", "win32 AMD64", "win32 ARM64", "darwin arm64"])
def test_the_cuda_extra_never_brings_a_second_runtime(system):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    machine = dict(zip(("sys_platform", "platform_machine"), system.split(), strict=True))
    wanted = map(Requirement, project["dependencies"] + project["optional-dependencies"]["cuda"])
    names = {each.name for each in wanted if not each.marker or each.marker.evaluate(machine)}
    assert len(names & {"onnxruntime", "onnxruntime-gpu"}) == 1
