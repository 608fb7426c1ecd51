"""Zip and tar files, and compressed data. Nothing is ever unpacked to disk."""

import gzip
import io
import lzma
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING

import zstandard

from combat.scenarios.errors import BadInput
from combat.text import decoded
from vtt.formats.limits import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TAR_BYTES,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    MB,
)

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Opener = Callable[[], IO[bytes]]
PackedFile = tuple[str, int, Opener]

# Enough of a file to tell whether it is packed, and how.
SIGNATURE_BYTES = 262
_GZIP = b"\x1f\x8b"
_DAMAGE = (
    *(OSError, EOFError, ValueError, OverflowError, NotImplementedError, RecursionError, IndexError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error, zstandard.ZstdError),
)
# Room for a few hundred characters of path and extras in each entry of a zip's index.
_MAX_INDEX_BYTES = MAX_FILES * 400


class UnpackLimit:
    """What all the archives of one upload may still unpack to."""

    def __init__(self) -> None:
        self.files, self.size = MAX_FILES, MAX_UNPACKED_BYTES

    def spend(self, size: int, name: str) -> None:
        self.files -= 1
        self.size -= size
        if self.files < 0:
            raise _too_many(name)
        if self.size < 0:
            raise BadInput(f"{name}: an archive may unpack to at most {MAX_UNPACKED_BYTES // MB:,} MB.")


class FileSlice(io.RawIOBase):
    """A part of a file, read as if it were the whole. It holds nothing open, so nobody has to close it.

    While `too_long` is set, it is raised for any read that is longer than a zip's index may be.
    """

    too_long: BadInput | None = None

    def __init__(self, opener: Opener, start: int, size: int) -> None:
        super().__init__()
        self._opener, self._start, self._size, self._at = opener, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if (at := offset + (0, self._at, self._size)[whence]) < 0:
            raise OSError("That is before the start of the file.")
        self._at = at
        return at

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        view = memoryview(buffer)
        if self.too_long and len(view) > _MAX_INDEX_BYTES:
            raise self.too_long
        with self._opener() as whole:
            whole.seek(self._start + min(self._at, self._size))
            content = whole.read(min(len(view), max(self._size - self._at, 0)))
        view[: len(content)] = content
        self._at += len(content)
        return len(content)

    def stream(self) -> IO[bytes]:
        return io.BufferedReader(self, 2**16)


@contextmanager
def damage_named(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        if isinstance(error, BadInput):
            raise
        if isinstance(error, FileNotFoundError | PermissionError | NotADirectoryError):
            raise BadInput(f"{name}: the file cannot be opened ({error.strerror}).") from None
        raise BadInput(
            f"{name}: the packed data is damaged or cut short. Make or download it again."
        ) from None


def is_packed(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06", _GZIP)) or head[257:262] == b"ustar"


def most_bytes(head: bytes) -> int:
    """How large a file that starts with these bytes may be."""
    if not is_packed(head):
        return MAX_FILE_BYTES
    return MAX_UPLOAD_BYTES if head.startswith(b"PK") else MAX_TAR_BYTES


def members(opener: Opener, name: str, unpack_limit: UnpackLimit) -> list[PackedFile]:
    """Only plain files are listed: no links, no folders, and none of the hidden files that file managers add."""
    with damage_named(name):
        with opener() as stream:
            is_zip = stream.read(2) == b"PK"
        found = list((_zipped if is_zip else _tarred)(opener, name, unpack_limit))
    return [member for member in found if not _is_junk(member[0])]


def inflated(content: bytes, method: str, most: int, name: str) -> bytes:
    """At most `most` bytes and one more, so that the caller can tell too much from enough."""
    with damage_named(name):
        if method == "zstd":
            with zstandard.ZstdDecompressor(max_window_size=2**27).stream_reader(content) as stream:
                return stream.read(most + 1)
        # 47 takes either header, zlib's or gzip's.
        return zlib.decompressobj(47).decompress(content, most + 1)


def _zipped(opener: Opener, name: str, unpack_limit: UnpackLimit) -> Iterator[PackedFile]:
    with opener() as stream:
        source = FileSlice(opener, 0, stream.seek(0, io.SEEK_END))
    # `zipfile` reads a whole index at once, however long the file says that it is.
    source.too_long = _too_many(name)
    archive = zipfile.ZipFile(source.stream())
    source.too_long = None
    for entry in archive.infolist():
        unpack_limit.spend(entry.file_size, name)
        if entry.flag_bits & 1:
            raise BadInput(f"{name}: the zip has a password. Make it again without one.")
        # Python unpacks the other methods a whole block at a time, without bound.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput(f"{name}: the zip uses an unusual compression. Make it again with Deflate.")
        if not entry.filename.endswith(("/", "\\")):
            yield _spelled(entry), entry.file_size, partial(archive.open, entry)


def _spelled(entry: zipfile.ZipInfo) -> str:
    """macOS writes names as UTF-8 without saying so, and `zipfile` then reads them as the format's own code page."""
    if entry.flag_bits & 0x800 or entry.filename.isascii() or entry.filename != entry.orig_filename:
        return entry.filename
    return decoded(entry.filename.encode("cp437"), ["cp437"]).text


def _tarred(opener: Opener, name: str, unpack_limit: UnpackLimit) -> Iterator[PackedFile]:
    with opener() as stream:
        is_gzip = stream.read(2) == _GZIP
        stream.seek(0)
        content = (gzip.GzipFile(fileobj=stream) if is_gzip else stream).read(MAX_TAR_BYTES + 1)
    if len(content) > MAX_TAR_BYTES:
        raise BadInput(f"{name}: a tar or gzip file may unpack to at most {MAX_TAR_BYTES // MB} MB.")
    if content[257:262] != b"ustar":
        unpack_limit.spend(len(content), name)
        yield name.rpartition("/")[2].removesuffix(".gz"), len(content), partial(io.BytesIO, content)
        return
    with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
        for entry in archive:
            unpack_limit.spend(max(entry.size, 0), name)
            if entry.isreg() and not entry.issparse():
                if not 0 <= entry.size <= len(content) - entry.offset_data:
                    raise EOFError
                body = content[entry.offset_data : entry.offset_data + entry.size]
                yield entry.name, entry.size, partial(io.BytesIO, body)


def _is_junk(path: str) -> bool:
    parts = path.replace("\\", "/").split("/")
    return (
        parts[-1].startswith("._")
        or parts[-1] in (".DS_Store", "Thumbs.db", "desktop.ini")
        or any(part in ("__MACOSX", ".git") for part in parts)
    )


def _too_many(name: str) -> BadInput:
    return BadInput(f"{name}: an archive may hold at most {MAX_FILES:,} files.")
