"""The choice of device. The GPU here is a stand-in that runs the real float graph on the CPU."""

import os
import shutil
import sys
import time
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

from layoutstudio.engine import runtime
from layoutstudio.engine.generation.generator import DEFAULT_SCHEDULE, Conditioning, Generator, unknown_elements
from layoutstudio.engine.tokens import Task
from layoutstudio.layout import paths
from layoutstudio.layout.kit import find_kit


class PretendGpu:
    def __init__(self, session):
        self.session, self.providers, self.runs, self.broken = session, [runtime.CUDA, runtime.CPU], 0, False

    def get_providers(self):
        return self.providers

    def run(self, *arguments):
        if self.broken:
            raise RuntimeError("out of\nmemory")
        self.runs += 1
        return self.session.run(*arguments)


@pytest.fixture
def gpu(monkeypatch):
    real, events = runtime.open_session, []
    gpu = PretendGpu(real(Path(find_kit("ui").folder) / "sampler.onnx"))
    monkeypatch.setattr(runtime, "installed_gpu", lambda: runtime.GpuInfo(13, (8, 6)))
    monkeypatch.setattr(onnxruntime, "cuda_version", "13.0")
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [runtime.CUDA, runtime.CPU])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: events.append(print("Failed to load libcudnn.so.9")))
    runtime._preload_libraries.cache_clear()
    monkeypatch.setattr(runtime, "open_session", lambda path, provider=None: gpu if provider and events else real(path))
    return gpu


def draw(generator, count, candidates):
    nothing = Conditioning(np.zeros(0, int), np.zeros((0, 4)), 0)
    return generator.sample(
        nothing, Task.COMPLETE, unknown_elements(count), DEFAULT_SCHEDULE, np.random.default_rng(0), candidates
    )


def test_large_requests_go_to_the_gpu_and_small_ones_stay(gpu, monkeypatch):
    ticks = iter([0, 9, 0, 1, 0, 1])  # a slow warm-up, and then both devices are as fast as each other
    with monkeypatch.context() as clock:
        clock.setattr(time, "perf_counter", lambda: next(ticks))
        generator = Generator(find_kit("ui"))
    assert (generator.device.name, generator.candidate_factor) == ("CUDA", 8)
    gpu.runs = 0
    draw(generator, 3, 1)
    assert gpu.runs == 0
    draw(generator, 12, 4)
    assert gpu.runs == 1


def test_a_provider_that_is_listed_but_does_not_load_means_the_cpu(gpu):
    gpu.providers = [runtime.CPU]
    device = Generator(find_kit("ui")).device
    assert device.name == "CPU"
    assert "cuDNN" in device.reason


def test_a_gpu_that_fails_hands_over_to_the_cpu(gpu):
    generator, gpu.broken = Generator(find_kit("ui")), True
    assert draw(generator, 24, 16).edges.shape == (16, 24, 4)
    assert (generator.device, generator.candidate_factor) == (("CPU", "the GPU failed: out of memory"), 1)


def test_both_runtimes_installed_means_the_cpu_and_a_repair(gpu, monkeypatch):
    monkeypatch.setattr(runtime, "installed_version", lambda name: "1.0")
    device = Generator(find_kit("ui")).device
    assert device.name == "CPU"
    assert "pip uninstall" in device.reason


def test_loading_cuda_prints_nothing_among_the_results(gpu, capfd):
    assert Generator(find_kit("ui")).device.name == "CUDA"
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(("found", "cause"), [((12, (8, 6)), "driver 580 or later"), ((13, (6, 1)), "a Turing card")])
def test_an_old_driver_or_card_is_named_instead_of_the_extra(gpu, monkeypatch, found, cause):
    monkeypatch.setattr(runtime, "installed_gpu", lambda: runtime.GpuInfo(*found))
    device = Generator(find_kit("ui")).device
    assert (device.name, cause in device.reason, "extra" in device.reason) == ("CPU", True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_users_loaded_kit_holds_none_of_its_files(tmp_path):
    folder = shutil.copytree(find_kit("ui").folder, tmp_path / "mine")
    session = runtime.open_session(folder / "sampler.int8.onnx")
    assert session.get_inputs()
    assert str(folder) not in Path("/proc/self/maps").read_text()


def test_shipped_weights_load_when_the_installer_made_them_hard_links(tmp_path, monkeypatch):
    cached = shutil.copytree(paths.MODEL_ZOO / "matcher", tmp_path / "cache")
    installed = shutil.copytree(cached, tmp_path / "model_zoo" / "matcher", copy_function=os.link)
    monkeypatch.setattr(paths, "MODEL_ZOO", installed.parent)
    assert runtime.open_session(installed / "matcher.onnx").get_outputs()
