"""`python -m benchmarks [PART ...]` prints the tables in docs/performance.md."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

PARTS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
    os.environ["CALTROP_HOME"] = home
    for part in sys.argv[1:] or PARTS:
        module = importlib.import_module(f"benchmarks.bench_{part}")
        print(f"\n### {module.__doc__.splitlines()[0].rstrip('.')}\n\n| Work | Figure | Target |\n|---|---|---|")
        for row in module.rows():
            print(f"| {row.work} | {row.figure} | {row.target}{', **missed**' * (row.met is False)} |", flush=True)
