"""Returns freed memory to the system. glibc would keep some 150 MB of the speech models'."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_MEGABYTE = 2**20


def release_memory() -> None:
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        # Large blocks go back at once. Lower limits save little more, and slow the speaking.
        libc.mallopt(_M_MMAP_THRESHOLD, 3 * _MEGABYTE)
        libc.mallopt(_M_TRIM_THRESHOLD, 16 * _MEGABYTE)
        libc.malloc_trim(0)
