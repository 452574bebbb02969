"""Sets Caltrop up in .venv, with nothing but Python, and then does one job.

python dev.py [ARGUMENTS]       opens the app, or runs any other `caltrop` command
python dev.py test [ARGUMENTS]  runs the tests, those in a browser included
python dev.py lint              runs Ruff, mypy and the import rules
python dev.py bench [PARTS]     runs the benchmark
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(*command, cwd=ROOT):
    if code := subprocess.run(command, cwd=cwd, check=False).returncode:
        sys.exit(code)


def install(name, *requirements):
    """Runs pip only when what is asked for has changed."""
    stamp = VENV / f"installed-{name}"
    wanted = b"".join((ROOT / file).read_bytes() for file in ("pyproject.toml", "constraints.txt"))
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        print(f"Installing {name} in {VENV} ...", file=sys.stderr)
        if not shutil.which("pip", path=TOOLS):
            run(sys.executable, "-m", "venv", VENV)
        run(TOOLS / "python", "-m", "pip", "install", "--quiet", "-c", "constraints.txt", *requirements)
        stamp.write_bytes(wanted)


def install_browser():
    if shutil.which("chromium"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0 and "ID=debian" in Path("/etc/os-release").read_text():
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium")
    else:
        run(TOOLS / "playwright", "install", "chromium")


def main(job="", *rest):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Caltrop needs Python 3.11 or newer.")
    if job not in ("test", "lint", "bench"):
        install("caltrop", "-e", ".")
        run(TOOLS / "caltrop", *sys.argv[1:], cwd=None)
        return
    install("tools", "-e", ".[dev]")
    if job == "lint":
        run(TOOLS / "ruff", "check")
        run(TOOLS / "ruff", "format", "--check")
        run(TOOLS / "mypy")
        run(TOOLS / "lint-imports")
        return
    install_browser()
    if job == "test":
        run(TOOLS / "pytest", "-n", "auto", "--dist", "loadgroup", *rest)
    else:
        install("d20", "--no-deps", "d20", "cachetools")  # It asks for an old fork of lark, which would replace ours.
        run(TOOLS / "python", "-m", "benchmarks", *rest)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
