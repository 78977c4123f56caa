"""Keeps the process small where the C library would let it grow."""

import ctypes
import platform

M_ARENA_MAX, M_MMAP_THRESHOLD = -8, -3  # from glibc's malloc.h
LARGE_BLOCK = 2**20


def limit_allocator() -> None:
    """Makes threads share one heap, and large blocks go back to the system. Loading a model frees many of them."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
