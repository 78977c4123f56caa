"""ONNX Runtime sessions, and the choice of the device that they run on."""

import functools
import logging
import os
from pathlib import Path
from typing import Any, NamedTuple

from layoutstudio.layout.errors import ModelError
from layoutstudio.layout.packages import installed_version

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
log = logging.getLogger(__name__)


class Device(NamedTuple):
    """Where a model runs, and why there."""

    name: str  # "CPU" or "CUDA"
    reason: str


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
    try:
        return _runtime().InferenceSession(path, options, providers=providers, enable_fallback=False)
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise ModelError(f"{path} could not be loaded: {' '.join(str(error).split())}") from error


def has_driver() -> bool:
    import ctypes

    for library in ("libcuda.so.1", "nvcuda.dll"):
        try:
            return bool(ctypes.CDLL(library).cuInit(0) == 0)
        except OSError:
            continue
    return False


def open_on_gpu(path: Path) -> tuple[Any | None, Device]:
    """A CUDA session if one really loads, and in any case the device and the reason for it."""
    if installed_version("onnxruntime") and installed_version("onnxruntime-gpu"):
        repair = "pip uninstall -y onnxruntime onnxruntime-gpu && pip install onnxruntime-gpu"
        return None, Device("CPU", f"onnxruntime and onnxruntime-gpu are both installed and conflict; run: {repair}")
    if CUDA not in _runtime().get_available_providers():
        return None, Device("CPU", "this build of ONNX Runtime has no CUDA support")
    if not has_driver():
        return None, Device("CPU", "no NVIDIA GPU with a driver was found")
    advice = "CUDA or cuDNN did not load; installing Layout Studio's `cuda` extra brings both"
    try:
        _runtime().preload_dlls()  # finds the libraries that pip installed
        session = open_session(path, CUDA)
    except (ModelError, OSError) as error:
        log.info("CUDA failed: %s", error)
        return None, Device("CPU", advice)
    if CUDA not in session.get_providers():  # it can be listed as available and still fail to load
        return None, Device("CPU", advice)
    return session, Device("CUDA", "the CUDA provider loaded")
