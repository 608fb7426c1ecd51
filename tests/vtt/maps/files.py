"""Small picture files, as cameras and paint programs write them."""

import io
import struct
import zlib

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def encoded(image=None, kind="PNG", **options):
    content = io.BytesIO()
    (image or Image.new("RGB", (120, 80), "#c03020")).save(content, kind, **options)
    return content.getvalue()


def upload(content=None):
    return SimpleUploadedFile("map.png", encoded() if content is None else content)


def claiming(width, height):
    """A PNG whose header gives this size. It holds almost no pixels, so only the header can have been read."""
    content = encoded()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def opened(content):
    return Image.open(io.BytesIO(content))


def is_near(colour, wanted):
    return all(abs(part - other) < 14 for part, other in zip(colour, wanted, strict=False))
