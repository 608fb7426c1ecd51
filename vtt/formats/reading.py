"""Telling the files of an upload apart, and handing each to its reader."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from combat.engine.registry import ruleset_named
from combat.scenarios.errors import COMMENTED_JSON, BadInput
from combat.text import CODE_PAGES, RARE_CODE_PAGES
from vtt.formats.files import File
from vtt.formats.limits import MAX_PARSED
from vtt.formats.parsed import Parsed, ParsedContent, ReadContext, Reader, listed

_ENCODING = "encoding"
_CODE_PAGES = CODE_PAGES | RARE_CODE_PAGES
_SIGNATURES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8"): (
        "this is a picture with no map data. To play on it, make a new map from a picture under Maps"
    ),
    (b"Rar!", b"7z\xbc\xaf", b"BZh", b"\xfd7zXZ"): "this kind of archive is not read. Make a zip instead",
    (b"%PDF",): "this is a PDF, which Hexfront does not read",
    (b"\xd0\xcf\x11\xe0",): "this is an old or password-protected Office file. Save it as XLSX or CSV",
}


def read_all(files: Sequence[File], context: ReadContext, readers: Sequence[Reader]) -> list[Parsed]:
    """Everything in the files, or a `BadInput`. Content that one reader finds is given to those after it."""
    seen = _Recogniser()
    claims = list(seen.claims(files, [reader for reader in readers if not reader.last_resort]))
    if not claims:
        claims = list(seen.claims(files, [reader for reader in readers if reader.last_resort]))
    if not claims:
        raise next(iter(seen.faults.values()), None) or _unknown(files, readers)
    claims.sort(key=lambda claim: readers.index(claim[0]))
    _check_count(len(claims))
    all_parsed: list[Parsed] = []
    for index, (reader, file) in enumerate(chain(claims, seen.leftovers(readers))):
        _check_count(index + 1)
        parsed = _read(reader, file, _context_for(context, index, max(len(claims), index + 1), file))
        if context.game and parsed.game and parsed.game != context.game:
            theirs, ours = ruleset_named(parsed.game).title, ruleset_named(context.game).title
            raise BadInput(f"{file.name}: this is for {theirs}, but the campaign plays {ours}.")
        if isinstance(parsed, ParsedContent):
            others = (each for each in context.content if each.key != parsed.content.key)
            context = replace(context, content=(*others, parsed.content))
        all_parsed.append(parsed)
    for file, fault in seen.faults.items():
        if not file.used:
            raise fault
    if skipped := tuple(file.base for file in seen.unrecognised if not file.used):
        warning = f"Not needed or not recognised, and so skipped: {listed(skipped, 5)}."
        all_parsed[0] = replace(all_parsed[0], warnings=(*all_parsed[0].warnings, warning), skipped=skipped)
    return all_parsed


def _check_count(count: int) -> None:
    if count > MAX_PARSED:
        raise BadInput(f"This upload holds {count:,} things; import at most {MAX_PARSED} at a time.")


def _read(reader: Reader, file: File, context: ReadContext) -> Parsed:
    """A few accented letters can fit several code pages, so the preview names the one used and offers the rest."""
    code_pages, chosen = file.folder.code_pages, context.answers.get(_ENCODING, "")
    if file.code_page:
        file.forget()
    code_pages.allowed = (chosen,) if chosen in _CODE_PAGES else tuple(CODE_PAGES)
    code_pages.found = {}
    parsed = reader.read(file, context)
    file.forget()
    guesses = {each.base: found for each, found in code_pages.found.items()}
    if not guesses:
        return parsed
    warnings = (
        f"Not Unicode, and so read as {_CODE_PAGES[code_page]}: "
        f"{listed(name for name in guesses if guesses[name] == code_page)}. Check that the names look right."
        for code_page in dict.fromkeys(guesses.values())
    )
    hint = "Choose another if letters look wrong."
    question = context.ask(_ENCODING, "Encoding", _CODE_PAGES, next(iter(guesses.values())), hint=hint)
    return replace(
        parsed,
        warnings=tuple(dict.fromkeys((*warnings, *parsed.warnings))),
        questions=(*parsed.questions, question),
    )


class _Recogniser:
    """`faults` are files too damaged to recognise. Unless a reader has a use for them, they stop the import."""

    def __init__(self) -> None:
        self.unrecognised: dict[File, None] = {}
        self.faults: dict[File, BadInput] = {}

    def claims(self, files: Iterable[File], readers: Sequence[Reader]) -> Iterator[tuple[Reader, File]]:
        files = list(files)
        for owner in (each for each in readers if each.manifest):
            if manifests := [file for file in files if file.base == owner.manifest]:
                yield from ((owner, file) for file in manifests)
                return
        for file in files:
            try:
                reader = next((each for each in readers if each.recognises(file)), None)
                members = None if reader else file.members
            except BadInput as fault:
                self.faults[file] = fault
                continue
            if reader:
                file.used = True
                for member in file.members or ():
                    member.used = True
                yield reader, file
            elif members:
                yield from self.claims(members, readers)
            else:
                file.forget()
                self.unrecognised[file] = None

    def leftovers(self, readers: Sequence[Reader]) -> Iterator[tuple[Reader, File]]:
        """Ask for these last, when the other readers have marked the files that they used."""
        for file in self.unrecognised:
            if not file.used and (reader := next((each for each in readers if each.is_sure_of(file)), None)):
                file.used = True
                yield reader, file


def _context_for(context: ReadContext, index: int, count: int, file: File) -> ReadContext:
    """An answer whose id starts with a parsed file's index and a colon is for that file alone."""
    context.progress(index / count, f"Reading {file.base}")
    own = f"{index}:"
    return replace(
        context,
        answers={key.removeprefix(own): answer for key, answer in context.answers.items()},
        progress=lambda part, doing: context.progress((index + part) / count, doing),
    )


def _unknown(files: Sequence[File], readers: Sequence[Reader]) -> BadInput:
    if not files:
        return BadInput("Choose at least one file.")
    file = files[0]
    known = f"It reads: {', '.join(dict.fromkeys(reader.title for reader in readers))}"
    if len(files) > 1:
        return BadInput(
            f"{file.name} and {len(files) - 1:,} more: none is a file that Hexfront imports. {known}."
        )
    if file.members:
        cause = f"the archive holds nothing that Hexfront imports. {known}"
    elif not file.opening and file.size == len(file.head):
        cause = "the file is empty"
    elif re.match(r"(?:```|//|/\*).*\s*\{", file.opening):
        cause = COMMENTED_JSON
    elif re.search(r'<tileset\b|"type"\s*:\s*"tileset"', file.opening):
        cause = "this is a Tiled tileset. Bring it together with the map that uses it"
    else:
        hints = (hint for starts, hint in _SIGNATURES.items() if file.head.startswith(starts))
        cause = next(hints, f"this is not a file that Hexfront imports. {known}")
    return BadInput(f"{file.name}: {cause}.")
