"""What a reader is given, and what it makes of a file. None of it needs a database."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from msgspec import Struct

from vtt.formats.files import File

RosterPart = Literal["character", "opponent"]


class ImportQuestion(Struct, frozen=True):
    """Something that the file leaves open. `options` are values with their labels.

    `chosen` is the answer that was used. If it is empty, the import waits for one. `picture` is a small data URL.
    """

    id: str
    text: str
    options: tuple[tuple[str, str], ...]
    chosen: str = ""
    picture: str = ""
    hint: str = ""


class Content(Struct, frozen=True):
    """A game's data that other files refer to. `data` is JSON text, in its reader's shape number `format`.

    Content with the same `key` replaces it.
    """

    game: str
    key: str
    name: str
    version: str
    format: int
    data: str


@dataclass(frozen=True)
class ReadContext:
    """`game` is the campaign's, or None for `inspect`. `answers` are by question id, and are unchecked.

    `progress` takes a fraction of this file and a few words. It raises if the import was cancelled.
    Without `pictures`, none is opened or drawn.
    """

    game: str | None = None
    content: tuple[Content, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    progress: Callable[[float, str], None] = lambda fraction, doing: None
    pictures: bool = True

    def ask(
        self, key: str, text: str, options: Mapping[str, str], guess: str, **looks: str
    ) -> ImportQuestion:
        """A question with the answer that was given, or else the guess."""
        chosen = self.answers.get(key, guess)
        return ImportQuestion(
            key, text, tuple(options.items()), chosen if chosen in options else guess, **looks
        )


@dataclass(frozen=True, kw_only=True)
class Parsed:
    """What a reader made of one file.

    `warnings` are sentences about what was left out or guessed. `game` is None if any game can use it.
    The first of an upload names the files that were `skipped`.
    """

    kind: ClassVar[str]
    name: str
    game: str | None = None
    warnings: tuple[str, ...] = ()
    questions: tuple[ImportQuestion, ...] = ()
    skipped: tuple[str, ...] = ()

    def summary(self) -> dict[str, Any]:
        """What `inspect` prints beside the kind and the warnings."""
        raise NotImplementedError

    def facts(self) -> tuple[str, ...]:
        """Short phrases that describe it in the preview."""
        raise NotImplementedError


class ParsedUnit(Struct, frozen=True):
    """`sheet` is as in a scenario file. `summary` and `details` (a heading and its text) are for the preview.

    A unit with the `key` of an earlier import updates that one's sheet. `usual_machine` names another of its file.
    """

    name: str
    sheet: dict[str, Any]
    part: RosterPart = "opponent"
    key: str = ""
    notes: str = ""
    summary: str = ""
    details: tuple[tuple[str, str], ...] = ()
    secret_name: str = ""
    usual_machine: str = ""


@dataclass(frozen=True, kw_only=True)
class ParsedUnits(Parsed):
    kind = "units"
    units: tuple[ParsedUnit, ...]

    def summary(self) -> dict[str, Any]:
        return {"units": [{"name": unit.name, "sheet": unit.sheet} for unit in self.units]}

    def facts(self) -> tuple[str, ...]:
        return (counted(len(self.units), "sheet"),)


@dataclass(frozen=True, kw_only=True)
class ParsedContent(Parsed):
    """`counts` are by plural noun, with underscores for spaces. `automated` lists ids as full, partly and manual."""

    kind = "content"
    content: Content
    counts: Mapping[str, int]
    automated: Mapping[str, list[str]] = field(default_factory=dict)

    def summary(self) -> dict[str, Any]:
        return {**self.counts, "automated": dict(self.automated)}

    def facts(self) -> tuple[str, ...]:
        counts = (
            f"{noun.replace('_', ' ').replace('npc', 'NPC')}: {count:,}"
            for noun, count in self.counts.items()
            if count
        )
        full, partly, manual = (len(self.automated.get(word, ())) for word in ("full", "partly", "manual"))
        automated = f"abilities: {full:,} automated, {partly:,} partly, {manual:,} by hand"
        return (*counts, *[automated] * bool(full + partly + manual))


@dataclass(frozen=True)
class Reader:
    """`recognises` goes by content, and lets a `BadInput` pass. `title` names the format for people.

    A reader of `last_resort` is asked only if nothing else in the upload was recognised. Otherwise it gets the
    files that no other reader had a use for, if it `is_sure_of` them.
    Where a file is named like its `manifest`, all those beside it are this reader's too.
    """

    title: str
    recognises: Callable[[File], bool]
    read: Callable[[File, ReadContext], Parsed]
    last_resort: bool = False
    is_sure_of: Callable[[File], bool] = lambda file: False
    manifest: str = ""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], most: int = 8) -> str:
    """The first few names, joined for use in a sentence."""
    every = list(dict.fromkeys(names))
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(name[:80] for name in every[:most]) + more
