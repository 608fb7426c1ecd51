"""Reading an uploaded picture. Only its pixels are kept, so nothing else in the file reaches a browser."""

import io
import struct
import threading
import warnings
from dataclasses import dataclass, field

from PIL import ExifTags, Image, UnidentifiedImageError

MAX_BYTES = 30 * 2**20
MAX_PIXELS = 80_000_000
# The most that WebP can hold, and about the most that a browser will draw.
MAX_SIDE = 16_000
PREVIEW_SIDE = 640
LIMITS = f"PNG, JPEG or WebP, up to {MAX_BYTES // 2**20} MB and {MAX_PIXELS // 10**6} megapixels"

_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)
# Pillow's own exif_transpose also rewrites the other tags, and fails on a camera's malformed ones.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# The largest picture takes several hundred megabytes while it is open.
_one_at_a_time = threading.Lock()
# Our own limit is lower than the one that Pillow warns of.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class BadPicture(ValueError):
    """The message names the cause, for whoever chose the file."""


@dataclass(frozen=True)
class PreparedPicture:
    """A picture as it will be stored. `suffix` is "jpg", or "webp" for one with see-through parts."""

    width: int
    height: int
    suffix: str
    content: bytes = field(repr=False)
    preview: bytes = field(repr=False)


def check_size(byte_count: int, most: int = MAX_BYTES) -> None:
    if byte_count > most:
        raise BadPicture(
            f"This file is {byte_count / 2**20:.1f} MB. A picture may be {most // 2**20} MB at most."
        )


def prepare(content: bytes, *, longest_side: int = MAX_SIDE, max_bytes: int = MAX_BYTES) -> PreparedPicture:
    """Turn it upright, shrink it to `longest_side` and encode it afresh."""
    check_size(len(content), max_bytes)
    if not content:
        raise BadPicture("This file is empty.")
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as image:
            _check_pixels(*image.size)
            with _one_at_a_time:
                return encoded(image, longest_side)
    except BadPicture:
        raise
    except Image.DecompressionBombError:
        raise BadPicture(
            f"This picture has more than {MAX_PIXELS // 10**6} megapixels. Scale it down."
        ) from None
    except UnidentifiedImageError:
        raise BadPicture("This is not a PNG, JPEG or WebP picture.") from None
    except _DAMAGE:
        raise BadPicture("This picture is damaged or cut short. Save or download it again.") from None


def _check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise BadPicture(
            f"This picture is {width:,} × {height:,} pixels. Scale it down to {MAX_PIXELS // 10**6} megapixels, "
            f"and {MAX_SIDE:,} pixels on its longer side."
        )


def encoded(image: Image.Image, longest_side: int = MAX_SIDE) -> PreparedPicture:
    """Encodes a picture that is already open and known to be within the limits. `image` may be modified."""
    image.draft(None, (longest_side, longest_side))
    turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    image = _in_colour(image)
    image.thumbnail((longest_side, longest_side))
    image = image if turn is None else image.transpose(turn)
    image.info.clear()
    content, preview = io.BytesIO(), io.BytesIO()
    if image.mode == "RGBA":
        image.save(content, "WEBP", quality=88, method=1)
    else:
        image.save(content, "JPEG", quality=88, subsampling=0)
    width, height = image.size
    suffix = "webp" if image.mode == "RGBA" else "jpg"
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    image.save(preview, "WEBP", quality=80, method=2)
    return PreparedPicture(width, height, suffix, content.getvalue(), preview.getvalue())


def _in_colour(image: Image.Image) -> Image.Image:
    """RGB, or RGBA if any of it is see-through."""
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        return image.point(lambda value: value / 257).convert("L").convert("RGB")
    if image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            return image
    return image if image.mode == "RGB" else image.convert("RGB")
