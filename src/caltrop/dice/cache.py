"""Compiled rules on disk. Each is built in a child process, so that compiling never stalls the app."""

import functools
import hashlib
import importlib.metadata
import importlib.util
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from caltrop.errors import RuleError
from caltrop.home import home, write_whole

ENGINE = ("stream.py", "native_dice.py", "native_types.py", "native_build.py")
_lock = threading.Lock()


@functools.cache
def _engine() -> bytes:
    """Numba's cache sees only the rule's own file, so all else that shapes the code goes into that file's name."""
    versions = f"{sys.version} {importlib.metadata.version('numba')}".encode()
    return versions + b"".join(Path(__file__).with_name(name).read_bytes() for name in ENGINE)


def _import(path: Path) -> Any:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.kernel


class Build:
    def __init__(self, text: str, folder: Path) -> None:
        self._text = text
        self._path = folder / f"rule_{hashlib.sha256(_engine() + text.encode()).hexdigest()[:24]}.py"
        self._child: subprocess.Popen[bytes] | None = None
        self._kernel: Any = None

    @property
    def loaded(self) -> bool:
        return self._kernel is not None

    @property
    def ready(self) -> bool:
        return self.loaded or self._path.with_suffix(".ready").exists()

    def start(self) -> None:
        """The child outlives a command that finishes first or is interrupted, so the next finds the work done."""
        with _lock:
            if self.ready or self._child:
                return
            if not self._path.exists():
                write_whole(self._path, self._text.encode())
            with self._path.with_suffix(".log").open("wb") as log:
                command = [sys.executable, "-P", "-m", __name__, str(self._path)]
                self._child = subprocess.Popen(
                    command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
                )
            threading.Thread(target=self._child.wait, daemon=True).start()

    def kernel(self) -> Any:
        """Waits for the build if it must."""
        self.start()
        if self._child and self._child.wait():
            report = self._path.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
            raise RuleError(f"The rule does not compile. Numba says:\n{report}")
        with _lock:
            self._kernel = self._kernel or _import(self._path)
        return self._kernel


_build = functools.cache(Build)


def build_of(text: str) -> Build:
    return _build(text, home().absolute() / "compiled")


if __name__ == "__main__":
    from caltrop.dice.native_build import build_only

    sys.tracebacklimit = 0
    build_only()
    _import(Path(sys.argv[1]))
    Path(sys.argv[1]).with_suffix(".ready").touch()
