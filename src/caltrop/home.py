"""Where the user's files live, and how they are written."""

import os
import tempfile
from pathlib import Path


def home() -> Path:
    """The folder of the user's library, rulings, saved games and compile cache."""
    if chosen := os.environ.get("CALTROP_HOME"):
        return Path(chosen).expanduser()
    import platformdirs  # Imported late: `caltrop roll` has 0.4 s in all.

    return platformdirs.user_data_path("caltrop", appauthor=False)


def write_whole(path: Path, content: bytes) -> None:
    """Leaves the old file or the new one, never a part of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
