"""Opening the pictures that map files carry or name."""

import binascii
import io
import struct

from PIL import Image, UnidentifiedImageError

from combat.scenarios.errors import BadInput
from vtt.formats.limits import MAX_PIXELS

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


class TooManyPixels(BadInput):
    """Unlike damage, this is never let pass with a warning."""


def opened(content: bytes, name: str, most: int = MAX_PIXELS) -> Image.Image:
    """Its size is checked against `most` before any of it is unpacked."""
    too_many = TooManyPixels(
        f"{name}: a map's pictures may have at most {MAX_PIXELS // 10**6} megapixels in all."
    )
    try:
        image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if image.width * image.height <= most:
            image.load()
            return image
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise BadInput(f"{name}: the picture is not a PNG, JPEG, WebP, GIF or BMP.") from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error):
        raise BadInput(f"{name}: the picture is damaged or cut short.") from None
    raise too_many


def from_base64(text: str, name: str) -> bytes:
    """With or without a data URL's prefix, line breaks or padding."""
    if text.startswith("data:"):
        text = text.partition(",")[2]
    try:
        return binascii.a2b_base64(text + "==")
    except ValueError:
        raise BadInput(f"{name}: this is not valid base64; the file may have been cut short.") from None
