"""The files of one upload. A reader can reach these and nothing else."""

import io
import math
import posixpath
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import Element

from combat.scenarios.errors import BadInput
from combat.text import CODE_PAGES, decoded
from vtt.formats import decoding, packed, yaml
from vtt.formats.limits import MAX_ARCHIVE_DEPTH, MAX_FILE_BYTES, MAX_YAML_BYTES, MB

_HEAD_BYTES = 16_384


@dataclass
class CodePages:
    """What the files of one upload that are not Unicode may be read as, and what each was `found` to be."""

    allowed: tuple[str, ...] = tuple(CODE_PAGES)
    found: dict["File", str] = field(default_factory=dict)


class File:
    """Nothing is read or decoded until it is asked for. Every failure is a `BadInput` that names the file.

    `path` is its place in its `folder`, with forward slashes. `used` keeps it out of the list of skipped files.
    `code_page` is set once its text has been read, unless that was Unicode.
    """

    def __init__(self, folder: "Folder", path: str, size: int, opener: Callable[[], IO[bytes]]) -> None:
        self.folder, self.path, self.size, self.open = folder, path, size, opener
        self.used, self.code_page = False, ""

    @property
    def name(self) -> str:
        """Its name in messages, with the archive that holds it."""
        return f"{self.folder.name}/{self.path}" if self.folder.name else self.path

    @property
    def base(self) -> str:
        return posixpath.basename(self.path)

    @property
    def title(self) -> str:
        """A name for whatever is made of it."""
        return " ".join(posixpath.splitext(self.base)[0].replace("_", " ").split())[:200] or "Untitled"

    @cached_property
    def head(self) -> bytes:
        return self.start(_HEAD_BYTES)

    @cached_property
    def opening(self) -> str:
        """The start of its text, without leading space."""
        return decoded(self.head).text.lstrip("\ufeff").lstrip()

    @property
    def content(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise too_large(self.name, self.size, MAX_FILE_BYTES)
        return self.start(self.size)

    @property
    def text(self) -> str:
        text, self.code_page = decoded(self.content, self.folder.code_pages.allowed)
        if self.code_page:
            self.folder.code_pages.found[self] = self.code_page
        # A program that adds a byte-order mark to a file that has one leaves two.
        return text.lstrip("\ufeff")

    @property
    def is_json(self) -> bool:
        """Whether it starts like JSON. `json` may still refuse it."""
        return self.opening.startswith(("{", "[")) and not self.opening.startswith(("{\\", "{{", "{%"))

    @property
    def is_xml(self) -> bool:
        return self.opening.startswith("<")

    @cached_property
    def json(self) -> Any:
        return decoding.json_of(self.text, self.name)

    @property
    def fields(self) -> dict[str, Any]:
        """Its top level if it is a JSON object, and otherwise nothing. For telling formats apart."""
        return self.json if self.is_json and self.opening[0] == "{" and isinstance(self.json, dict) else {}

    @cached_property
    def xml(self) -> Element:
        return decoding.xml_of(self.text, self.name)

    @cached_property
    def yaml(self) -> Any:
        if self.size > MAX_YAML_BYTES:
            raise too_large(f"{self.name} (YAML)", self.size, MAX_YAML_BYTES)
        return yaml.yaml_of(self.text, self.name)

    @cached_property
    def members(self) -> "Folder | None":
        """What it holds, if it is a zip (so also .lcp and .xlsx) or a tar."""
        if not packed.is_packed(self.head):
            return None
        if self.folder.depth >= MAX_ARCHIVE_DEPTH:
            raise BadInput(f"{self.name}: archives may be nested at most {MAX_ARCHIVE_DEPTH} deep.")
        inner = Folder(self.name, self.folder)
        # Seeking backwards in a packed stream starts it again, so an inner archive is held in memory.
        opener = partial(io.BytesIO, self.content) if self.folder.depth else self.open
        for path, size, open_member in packed.members(opener, self.name, self.folder.unpack_limit):
            inner.add(path, size, open_member)
        return inner

    def forget(self) -> None:
        """Free what was decoded."""
        for cached in ("json", "xml", "yaml", "head", "opening"):
            self.__dict__.pop(cached, None)

    def start(self, count: int) -> bytes:
        with packed.damage_named(self.name), self.open() as stream:
            return stream.read(count)


class Folder:
    """Files dropped together, or the inside of one archive."""

    def __init__(self, name: str = "", parent: "Folder | None" = None) -> None:
        self.name, self.parent = name, parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.unpack_limit: packed.UnpackLimit = parent.unpack_limit if parent else packed.UnpackLimit()
        self.code_pages: CodePages = parent.code_pages if parent else CodePages()
        self._files: list[File] = []
        self._by_base: dict[str, list[File]] = {}

    def __iter__(self) -> Iterator[File]:
        return iter(self._files)

    def add(self, path: str, size: int, opener: Callable[[], IO[bytes]]) -> File:
        file = File(self, _tidy(path), size, opener)
        self._files.append(file)
        self._by_base.setdefault(_key(file.base), []).append(file)
        return file

    def add_bytes(self, path: str, content: bytes) -> File:
        return self.add(path, len(content), partial(io.BytesIO, content))

    def add_path(self, path: Path, name: str | None = None) -> File:
        with packed.damage_named(str(path)):
            if path.exists() and not path.is_file():
                raise BadInput(f"{path}: this is not a file. Zip a folder first.")
            return self.add(name or path.as_posix(), path.stat().st_size, lambda: path.open("rb"))

    def named(self, base: str) -> list[File]:
        """Every file with this name in any subfolder and any letter case."""
        return list(self._by_base.get(_key(base), ()))

    def find(self, reference: str, beside: File) -> File | None:
        """The file that `beside` means by a relative path. It counts as used.

        Dropping files loses their folders, so the one that shares most of the path's end is taken.
        """
        wanted = _key(_tidy(posixpath.join(posixpath.dirname(beside.path), _tidy(reference)))).split("/")[
            ::-1
        ]

        def likeness(file: File) -> tuple[bool, int]:
            parts = _key(file.path).split("/")[::-1]
            return parts == wanted, len(posixpath.commonprefix([parts, wanted]))

        found = max(self.named(wanted[0]), key=likeness, default=None)
        if found is None:
            return self.parent.find(reference, beside) if self.parent else None
        found.used = True
        return found


def too_large(name: str, size: int, most: int) -> BadInput:
    return BadInput(f"{name}: the file is {math.ceil(size / MB):,} MB; one may be at most {most // MB:,} MB.")


def _tidy(path: str) -> str:
    printable = "".join(mark if mark.isprintable() else "_" for mark in path[-1000:])
    return posixpath.normpath(printable.replace("\\", "/"))


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
