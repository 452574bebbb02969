"""What the benchmark's parts share. Each part is a module with `rows()`, which yields a `Row` for each figure."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

CALTROP = str(Path(sys.executable).with_name("caltrop"))


class Row(NamedTuple):
    work: str
    figure: str
    target: str = ""
    met: bool | None = None


def at_least(work, ratio, target, detail=""):
    return Row(work, f"{ratio:,.1f}x{detail and f' ({detail})'}", f"{target:,}x", ratio >= target)


def within(work, seconds, target, detail=""):
    return Row(work, f"{duration(seconds)}{detail and f' ({detail})'}", duration(target), seconds <= target)


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def timed(job, repeats=3):
    """The job's result, and its best time."""
    best = float("inf")
    for _ in range(repeats):
        began = time.perf_counter()
        result = job()
        best = min(best, time.perf_counter() - began)
    return result, best


def whole_process(*arguments, repeats=5):
    """The median time of a command, each time with an empty CALTROP_HOME."""
    seconds = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            began = time.perf_counter()
            subprocess.run(
                [CALTROP, *arguments], env={**os.environ, "CALTROP_HOME": home}, check=True, capture_output=True
            )
            seconds.append(time.perf_counter() - began)
    return sorted(seconds)[len(seconds) // 2]
