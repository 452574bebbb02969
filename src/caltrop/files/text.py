"""A user's file as text."""

import codecs
import re
from pathlib import Path

from caltrop.errors import BadInput

MB = 1_000_000
MOST_TEXT = 2 * MB
SAVE_AS = "Save it as UTF-8 (in a spreadsheet, as 'CSV UTF-8')."


def check_size(size: int, most: int, source: str) -> None:
    if size > most:
        raise BadInput(f"{source} is too large: the limit is {most / MB:g} MB. Split it, or leave some of it out.")


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Check the file's name.") from None
    check_size(len(data), most, str(path))
    return data


def decode(data: bytes, source: str, most: int = MOST_TEXT) -> str:
    """Every kind of line end comes out as a newline."""
    check_size(len(data), most, source)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadInput(f"{source} is saved as UTF-16, which Windows calls 'Unicode'. {SAVE_AS}")
    if b"\0" in data:
        raise BadInput(f"{source} is not plain text, or is saved as UTF-16. {SAVE_AS}")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(
            f"{source}, line {line}: this is not UTF-8, but perhaps an older encoding such as Windows-1252. {SAVE_AS}"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """As copied from a chat or a manual. The fence's lines stay, for their numbers."""
    return re.sub(r"^```\w*$", "", text, flags=re.MULTILINE) if text.startswith("```") else text


def read_text(path: Path) -> str:
    return decode(read_bytes(path, MOST_TEXT), str(path))
