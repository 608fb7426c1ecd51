"""Reading an uploaded picture. Only its pixels are kept, so nothing else in the file reaches a browser.

An open picture takes four bytes a pixel. So only one is open at a time, and a large one is never copied whole.
"""

import io
import math
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from typing import IO

from PIL import ExifTags, Image, UnidentifiedImageError

MAX_BYTES = 30 * 2**20
MAX_PIXELS = 80_000_000
# For a token or a handout, which is shrunk in any case.
MAX_PIXELS_TO_SHRINK = 32_000_000
# The most that WebP can hold, and about the most that a browser will draw.
MAX_SIDE = 16_000
PREVIEW_SIDE = 640

# What is kept of a picture that has to be copied, to turn it or to drop its alpha channel, and of a see-through one,
# whose encoder makes several copies.
_MOST_COPIED_PIXELS = 40_000_000
_MOST_SEE_THROUGH_PIXELS = 25_000_000
_STRIP_PIXELS = 2_000_000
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

    @property
    def size(self) -> int:
        return len(self.content) + len(self.preview)


def limits(longest_side: int = MAX_SIDE) -> str:
    most = _most_pixels(longest_side) // 10**6
    return f"PNG, JPEG or WebP, up to {MAX_BYTES // 2**20} MB and {most} megapixels ({most // 2} for WebP)"


def prepare(source: bytes | IO[bytes], *, longest_side: int = MAX_SIDE) -> PreparedPicture:
    """Turn it upright, shrink it to `longest_side` and encode it afresh."""
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    if (size := stream.seek(0, io.SEEK_END)) > MAX_BYTES:
        raise BadPicture(
            f"This file is {size / 2**20:.1f} MB. A picture may be {MAX_BYTES // 2**20} MB at most."
        )
    if not size:
        raise BadPicture("This file is empty.")
    with _opened(stream) as image:
        (width, height), most = image.size, _most_pixels(longest_side)
        # Their decoders keep copies of their own.
        if image.format == "WEBP" or image.info.get("progressive"):
            kind = "a WebP picture" if image.format == "WEBP" else "a progressive JPEG"
            _check_pixels(width, height, most // 2, f", which is the limit for {kind}")
        # A JPEG can be read at a fraction of its size.
        image.draft(None, _fitted(image.size, longest_side, most))
        if image.width * image.height > most:
            _check_pixels(width, height, most)
        image.load()
        return encoded(image, longest_side, _turn_of(image))


def as_it_is(content: bytes, suffix: str) -> PreparedPicture:
    """A picture that was prepared before, as in an archive. Encoding it again would blur it."""
    with _opened(io.BytesIO(content)) as image:
        if image.format != {"jpg": "JPEG", "webp": "WEBP"}.get(suffix):
            raise BadPicture("The picture is not of the kind that its name says.")
        width, height = image.size
        image.draft(None, (2 * PREVIEW_SIDE, 2 * PREVIEW_SIDE))
        return PreparedPicture(width, height, suffix, content, _preview(image, _mode_for(image)))


def encoded(
    image: Image.Image, longest_side: int = MAX_SIDE, turn: Image.Transpose | None = None
) -> PreparedPicture:
    """Encodes a picture that is already open, and closes it."""
    mode = _mode_for(image)
    # The last three take one byte a pixel, so they leave room for a copy.
    most = MAX_PIXELS if turn is None and image.mode in ("RGB", "P", "L", "1") else _MOST_COPIED_PIXELS
    size = _fitted(image.size, longest_side, _MOST_SEE_THROUGH_PIXELS if mode == "RGBA" else most)
    if size != image.size or image.mode != mode:
        with closing(image):
            image = _redrawn(image, size, mode)
    if turn is not None:
        with closing(image):
            image = image.transpose(turn)
    image.info.clear()
    content = io.BytesIO()
    with closing(image):
        if mode == "RGBA":
            image.save(content, "WEBP", quality=88, method=1)
        else:
            image.save(content, "JPEG", quality=88, subsampling=0)
        suffix = "webp" if mode == "RGBA" else "jpg"
        return PreparedPicture(*image.size, suffix, content.getvalue(), _preview(image, mode))


def in_mode(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        image = image.point(lambda value: value / 257).convert("L")
    return image.convert("RGBA").convert(mode) if "transparency" in image.info else image.convert(mode)


def _most_pixels(longest_side: int) -> int:
    return MAX_PIXELS if longest_side == MAX_SIDE else MAX_PIXELS_TO_SHRINK


@contextmanager
def _opened(stream: IO[bytes]) -> Iterator[Image.Image]:
    try:
        with _one_at_a_time, Image.open(stream, formats=("PNG", "JPEG", "WEBP")) as image:
            _check_pixels(*image.size, MAX_PIXELS)
            yield image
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


def _check_pixels(width: int, height: int, most: int, why: str = "") -> None:
    measures = f"This picture is {width:,} × {height:,} pixels. Scale it down to"
    if width * height > most:
        raise BadPicture(f"{measures} {most // 10**6} megapixels{why}.")
    if max(width, height) > MAX_SIDE:
        raise BadPicture(f"{measures} {MAX_SIDE:,} pixels on its longer side.")


def _turn_of(image: Image.Image) -> Image.Transpose | None:
    """The pixels are sound even if the camera's notes are not."""
    with suppress(*_DAMAGE, TypeError):
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _fitted(size: tuple[int, int], longest_side: int, most_pixels: int) -> tuple[int, int]:
    width, height = size
    scale = min(1, longest_side / max(size), math.sqrt(most_pixels / (width * height)))
    return max(1, math.floor(width * scale + 1e-6)), max(1, math.floor(height * scale + 1e-6))


def _mode_for(image: Image.Image) -> str:
    """RGB, or RGBA if any of it is see-through."""
    rows = max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height if image.has_transparency_data else 0, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if in_mode(strip, "RGBA").getchannel("A").getextrema() != (255, 255):
            return "RGBA"
    return "RGB"


def _redrawn(image: Image.Image, size: tuple[int, int], mode: str) -> Image.Image:
    """Converts and shrinks it a strip at a time. Each strip has a margin for the filter, so no seam shows."""
    result, step = Image.new(mode, size), image.height / size[1]
    rows, margin = max(1, int(_STRIP_PIXELS / image.width / step)), math.ceil(2 * step) + 1
    for row in range(0, size[1], rows):
        count = min(rows, size[1] - row)
        top, bottom = row * step, min((row + count) * step, image.height)
        start, end = max(0, int(top) - margin), min(image.height, int(bottom) + margin)
        strip = in_mode(image.crop((0, start, image.width, end)), mode)
        result.paste(
            strip.resize((size[0], count), box=(0, top - start, image.width, bottom - start)), (0, row)
        )
    return result


def _preview(image: Image.Image, mode: str) -> bytes:
    content = io.BytesIO()
    _redrawn(image, _fitted(image.size, PREVIEW_SIDE, MAX_PIXELS), mode).save(
        content, "WEBP", quality=80, method=2
    )
    return content.getvalue()
