"""What is left of an f-string when a rule is solved or sampled."""

from typing import Any, NoReturn

from caltrop.errors import RuleError


class _Wording(str):
    """It can be passed along. Reading it would give odds that differ from the refereed result, so that is refused."""

    def _refuse(self, *others: Any) -> NoReturn:
        raise RuleError("A rule reads the text of an f-string, which is for the trace only. Pass a number or IntEnum.")

    __len__ = __iter__ = __getitem__ = __contains__ = __int__ = __float__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        return True

    def _itself(self, other: Any) -> "_Wording":
        return self

    __add__ = __radd__ = __mul__ = __rmul__ = _itself


WORDING = _Wording("(wording)")
