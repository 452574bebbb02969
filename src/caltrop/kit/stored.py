"""The small JSON files that Caltrop keeps for the user, each stamped with its format."""

import json
from pathlib import Path
from typing import Any

from caltrop.errors import BadInput
from caltrop.home import write_whole

FORMAT = 1


def read(path: Path, key: str) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
        version, content = int(stored["format"]), dict(stored[key])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadInput(f"{path} is damaged. Mend it or delete it.") from None
    if version > FORMAT:
        raise BadInput(f"{path} was saved by a newer Caltrop (format {version}). Upgrade Caltrop to read it.")
    return content


def write(path: Path, key: str, content: dict[str, Any]) -> None:
    try:
        write_whole(path, json.dumps({"format": FORMAT, key: content}, indent=2, ensure_ascii=False).encode())
    except OSError as error:
        raise BadInput(f"{path} could not be saved: {error.strerror}. Nothing was changed.") from None
