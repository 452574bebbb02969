"""The other commands, as whole processes."""

import json
import os
import random
import tempfile
from pathlib import Path

from benchmarks.measure import command, duration, first_use

COLUMNS = ("Command", "First use", "Warm", "Peak MB")
COMMANDS = (
    "--help", "dice 3d6", "dice 4d6k3 --odds", "dice 100d100 --odds", "rules", "build rqg stakes --cells 5000",
    "build drase ditch", "build drase 40 ditch 40 mound 10 pitfall --people 30", "armoury", "block rats",
    "block rats --count 10000", "shortcut", "crib rqg", "odds rqg caltrops --who rurik --vary siz=5..24",
    "odds rqg caltrops --who rurik --runs 10000000", "check hold-the-pass", "import 8.csv --game rqg --dry-run",
    "import 200.csv --game rqg --dry-run", "import 15.uvtt --dry-run", "import 150.uvtt --dry-run",
)  # fmt: skip


def write_files(folder):
    pick = random.Random(1)
    for size in 8, 200:
        rows = (f"Hero {n},{pick.randint(8, 20)},{pick.randint(8, 18)}\n" for n in range(size))
        (folder / f"{size}.csv").write_text("name,siz,con\n" + "".join(rows))
    for side in 15, 150:
        starts = [(pick.uniform(0, side - 1), pick.uniform(0, side - 1)) for _ in range(side * side // 4)]
        resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": side, "y": side}, "pixels_per_grid": 70}
        walls = [[{"x": x, "y": y}, {"x": x + 1, "y": y + 0.5}] for x, y in starts]
        (folder / f"{side}.uvtt").write_text(json.dumps({"resolution": resolution, "line_of_sight": walls}))


def rows():
    with tempfile.TemporaryDirectory() as folder:
        write_files(files := Path(folder))
        for line in COMMANDS:
            arguments = [str(files / word) if (files / word).is_file() else word for word in line.split()]
            cold, cold_peak = first_use(arguments)
            warm, peak = min(command(arguments, os.environ["CALTROP_HOME"]) for _ in range(2))
            yield f"`caltrop {line}`", duration(cold), duration(warm), f"{max(cold_peak, peak):.0f}"
