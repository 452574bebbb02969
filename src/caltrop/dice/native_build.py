"""Makes Numba optimise a rule once. Only for the child process that fills the cache, which runs nothing.

Left alone, Numba links each function with all that it calls, optimises the lot and makes machine code of it, so a
rule ten calls deep is compiled ten times over. Here only the kernel gets that treatment.
"""

import gc
from typing import Any

from numba.core import codegen

WHOLE = ("kernel", "nrt")  # Libraries that must become machine code.


class _Library(codegen.JITCodeLibrary):
    def finalize(self) -> None:
        if self.name in WHOLE:
            self._linking_libraries = list(reversed(_callees_first(self, {})))[1:]
            super().finalize()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> Any:
        self._ensure_finalized()
        return super().get_pointer_to_function(name) if self.name in WHOLE else 0


def _callees_first(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    """Link them the other way round: the linker drops a function that nothing has called yet."""
    for callee in library._linking_libraries:
        if callee not in found:
            _callees_first(callee, found)
    found[library] = None
    return found


def build_only() -> None:
    gc.set_threshold(100_000)
    codegen.JITCPUCodegen._library_class = _Library
    codegen.JITCPUCodegen.set_env = lambda self, name, env: None
