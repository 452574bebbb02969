"""`python -m benchmarks [PART ...]` prints the tables in docs/performance.md."""

import compileall
import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import caltrop
from benchmarks.measure import Row

PARTS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def show(part):
    module = importlib.import_module(f"benchmarks.bench_{part}")
    columns = getattr(module, "COLUMNS", ("Work", "Figure", "Target"))
    print(f"\n### {module.__doc__.splitlines()[0].rstrip('.')}\n")
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in module.rows():
        cells = (*row[:2], row.target + ", **missed**" * (row.met is False)) if isinstance(row, Row) else row
        print(f"| {' | '.join(cells)} |", flush=True)


if len(sys.argv) == 2:
    compileall.compile_dir(Path(caltrop.__file__).parent, quiet=1)  # As installing it does.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["CALTROP_HOME"] = home
        show(sys.argv[1])
else:
    # A process for each part, because a child's peak memory counts its parent's at the fork.
    for part in sys.argv[1:] or PARTS:
        subprocess.run([sys.executable, "-m", "benchmarks", part], check=True)
