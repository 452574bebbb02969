"""Checks that an upload is a whole picture of a sane size, without unpacking it in full."""

import hashlib
import io
import warnings
from dataclasses import dataclass, field

from caltrop.errors import BadInput
from caltrop.files.text import MB, check_size

MOST_BYTES = 60 * MB
MOST_SIDE = 16_384
MOST_PIXELS = 150_000_000
KINDS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "WEBP": "webp"}  # Phones save JPEGs as MPO.


@dataclass(frozen=True)
class Picture:
    data: bytes = field(repr=False)
    kind: str  # png, jpeg or webp: from the content, never from the file's name.
    width: int
    height: int

    @property
    def media_type(self) -> str:
        return f"image/{self.kind}"

    @property
    def file_name(self) -> str:
        """The same for the same picture, and safe in a path."""
        return f"{hashlib.sha256(self.data).hexdigest()[:32]}.{self.kind}"


def check(data: bytes, source: str) -> Picture:
    from PIL import Image

    check_size(len(data), MOST_BYTES, source)
    too_large = BadInput(
        f"{source} is too large: the limit is {MOST_SIDE:,} pixels a side and {MOST_PIXELS // MB} megapixels. "
        "Export it with fewer pixels a square."
    )
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # Our own limit follows.
    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as image:
            picture = Picture(data, KINDS[image.format or ""], *image.size)
            if max(image.size) > MOST_SIDE or image.width * image.height > MOST_PIXELS:
                raise too_large
            if picture.kind == "jpeg":  # It has no checksum, so decode it at an eighth of its size.
                image.draft("L", (1, 1))
                image.load()
            else:
                image.verify()
    except (BadInput, Image.DecompressionBombError):
        raise too_large from None
    except Exception:  # Pillow's decoders report damage with many kinds of error.
        raise BadInput(f"{source} is not a whole PNG, JPEG or WebP picture. Save it again as one of those.") from None
    return picture
