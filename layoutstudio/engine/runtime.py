"""ONNX Runtime sessions, and the choice of the device that they run on."""

import contextlib
import functools
import io
import logging
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from layoutstudio.layout import paths
from layoutstudio.layout.errors import ModelError
from layoutstudio.layout.packages import installed_version

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
CUDA_NEEDS = {12: (525, (5, 0), "Maxwell"), 13: (580, (7, 5), "Turing")}  # driver, compute capability and its name
COPY_PREFIX, COPY_SECONDS = "layoutstudio-weights-", 3600
_PRELOADING = threading.Lock()  # two threads that redirect standard output would leave it redirected
log = logging.getLogger(__name__)


class Device(NamedTuple):
    """Where a model runs, and why there."""

    name: str  # "CPU" or "CUDA"
    reason: str


class GpuInfo(NamedTuple):
    """What a GPU and its driver can run."""

    cuda: int  # the newest major version that the driver supports
    capability: tuple[int, int]


@functools.cache
def _runtime() -> Any:
    # Otherwise the import itself leaves a device id and queued events in the user's home folder.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # takes a while, so not before a model is needed

    onnxruntime.set_default_logger_severity(4)  # its complaints reach us as exceptions or as a missing provider
    onnxruntime.disable_telemetry_events()
    return onnxruntime


def open_session(path: Path, provider: str = CPU) -> Any:
    options = _runtime().SessionOptions()
    # A layout is too small to share between cores; this also leaves the others to the interface or to other layouts.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # shapes change with every request
    options.enable_cpu_mem_arena = False  # or each model would keep the memory of its largest request for good
    providers = list(dict.fromkeys([provider, CPU]))
    graph = path
    try:
        with contextlib.nullcontext(path) if _loads_in_place(path) else _private_copy(path) as graph:
            return _runtime().InferenceSession(graph, options, providers=providers, enable_fallback=False)
    except Exception as error:  # ONNX Runtime's errors share no base class
        cause = " ".join(str(error).replace(str(graph.parent), str(path.parent)).split())
        raise ModelError(f"{path} could not be loaded: {cause}") from error


def _loads_in_place(graph: Path) -> bool:
    """A shipped model does, unless its weights are hard links, as uv installs them: ONNX Runtime refuses those."""
    weights = graph.parent.glob("*.safetensors")
    return paths.MODEL_ZOO in graph.parents and all(file.stat().st_nlink == 1 for file in weights)


@contextlib.contextmanager
def _private_copy(graph: Path) -> Iterator[Path]:
    """ONNX Runtime maps the weights, and Windows cannot replace a mapped file when its kit is trained again."""
    for old in Path(tempfile.gettempdir()).glob(f"{COPY_PREFIX}*"):  # for the same reason, Windows kept these
        with contextlib.suppress(OSError):
            if old.stat().st_mtime < time.time() - COPY_SECONDS:
                shutil.rmtree(old)
    with tempfile.TemporaryDirectory(prefix=COPY_PREFIX, ignore_cleanup_errors=True) as folder:
        for file in (graph, *graph.parent.glob("*.safetensors")):
            shutil.copyfile(file, Path(folder, file.name))
        yield Path(folder, graph.name)


def installed_gpu() -> GpuInfo | None:
    """The first NVIDIA GPU, as its driver describes it."""
    import ctypes

    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None
    version, device, major, minor = (ctypes.c_int() for _ in range(4))
    if driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(device), 0):
        return None
    driver.cuDriverGetVersion(ctypes.byref(version))
    driver.cuDeviceComputeCapability(ctypes.byref(major), ctypes.byref(minor), device)
    return GpuInfo(version.value // 1000, (major.value, minor.value))


def _too_old(gpu: GpuInfo) -> str:
    """Why this build of ONNX Runtime cannot use the GPU, whatever libraries are installed. Empty if it can."""
    needed = int(_runtime().cuda_version.partition(".")[0] or 0)
    if needed not in CUDA_NEEDS:
        return ""
    driver, capability, family = CUDA_NEEDS[needed]
    if gpu.capability < capability:
        has = "{}.{}".format(*gpu.capability)
        return f"ONNX Runtime's CUDA {needed} needs a {family} card or newer; this one has compute capability {has}"
    if gpu.cuda < needed:
        return f"ONNX Runtime's CUDA {needed} needs NVIDIA driver {driver} or later; this one is for CUDA {gpu.cuda}"
    return ""


@functools.cache
def _preload_libraries() -> None:
    """Finds the CUDA libraries that pip installed. What it prints must not get among a verb's results."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        _runtime().preload_dlls()
    log.info("Loading CUDA: %s", printed.getvalue())


def open_on_gpu(path: Path) -> tuple[Any | None, Device]:
    """A CUDA session if one really loads, and in any case the device and the reason for it."""
    if installed_version("onnxruntime") and installed_version("onnxruntime-gpu"):
        repair = "pip uninstall -y onnxruntime onnxruntime-gpu && pip install onnxruntime-gpu"
        return None, Device("CPU", f"onnxruntime and onnxruntime-gpu are both installed and conflict; run: {repair}")
    if CUDA not in _runtime().get_available_providers():
        return None, Device("CPU", "this build of ONNX Runtime has no CUDA support")
    if not (gpu := installed_gpu()):
        return None, Device("CPU", "no NVIDIA GPU with a driver was found")
    if reason := _too_old(gpu):
        return None, Device("CPU", reason)
    advice = "CUDA or cuDNN did not load; installing Layout Studio's `cuda` extra brings both"
    try:
        with _PRELOADING:
            _preload_libraries()
        session = open_session(path, CUDA)
    except (ModelError, OSError) as error:
        log.info("CUDA failed: %s", error)
        return None, Device("CPU", advice)
    if CUDA not in session.get_providers():  # it can be listed as available and still fail to load
        return None, Device("CPU", advice)
    return session, Device("CUDA", "the CUDA provider loaded")
