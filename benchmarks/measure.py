"""What the benchmark's parts share. Each part is a module with `rows()`, which yields a `Row` for each figure."""

import contextlib
import os
import signal
import statistics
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


def megabytes(process):
    """Waits for a process. Its peak memory, or that of the largest child that it waited for."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def command(arguments, home):
    """The time and peak memory of one whole process. Any compile that it leaves running is stopped."""
    began, env = time.perf_counter(), {**os.environ, "CALTROP_HOME": str(home)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen([CALTROP, *arguments], env=env, start_new_session=True, **pipes)
    peak, seconds = megabytes(process), time.perf_counter() - began
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 0, arguments
    return seconds, peak


def first_use(arguments):
    """The same with an empty CALTROP_HOME."""
    with tempfile.TemporaryDirectory() as home:
        return command(arguments, home)


def whole_process(*arguments, repeats=5):
    return statistics.median(first_use(arguments)[0] for _ in range(repeats))
