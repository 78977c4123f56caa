"""Where training runs."""

import contextlib
import os
from pathlib import Path

import torch

CPU = torch.device("cpu")
MAX_THREADS = 16  # the matrices are too small to share further


def usable_cores() -> int:
    """Threads beyond what the affinity mask and a container's quota allow would only wait for each other."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):  # no such file, or "max"
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text(encoding="ascii").split())
        cores = min(cores, max(quota // period, 1))
    return cores


def best_device() -> torch.device:
    """A GPU if there is one. It also sets up torch for the CPU."""
    torch.set_num_threads(min(torch.get_num_threads(), usable_cores(), MAX_THREADS))
    torch.set_flush_denormal(True)
    return torch.device("cuda") if torch.cuda.is_available() else CPU


def has_native_bfloat16(device: torch.device) -> bool:
    """Whether it multiplies in bfloat16 itself, which doubles the speed. Emulation is far slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return f"a GPU ({torch.cuda.get_device_name(device)})"
    return "one CPU core" if (threads := torch.get_num_threads()) == 1 else f"{threads} CPU cores"
