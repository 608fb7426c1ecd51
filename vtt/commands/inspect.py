"""`hexfront inspect`: needs no database, no data folder and no Django."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from combat.engine.refusals import Refusal
from combat.engine.registry import ruleset_named
from combat.scenarios.errors import BadInput
from vtt.formats.content import add_content_flag, content_in
from vtt.formats.disk import DiskFolder
from vtt.formats.parsed import Parsed, ReadContext
from vtt.formats.readers import READERS
from vtt.formats.reading import read_all


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file or zip to import")
    add_content_flag(parser)
    parser.add_argument("--game", metavar="RULESET", help="read it as a campaign of this game would")
    parser.add_argument(
        "--answer",
        metavar="ID=VALUE",
        action="append",
        default=[],
        help="answer a question that the preview would ask; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> None:
    try:
        game = options.game and ruleset_named(options.game.lower()).id
    except Refusal as refusal:
        raise BadInput(f"--game: {refusal.text}") from None
    answers = dict(answer.rpartition("=")[::2] for answer in options.answer)
    context = ReadContext(game, content_in(options.content, game), answers)
    all_parsed = read_all([DiskFolder().add_path(options.file)], context, READERS)
    for question in (question for found in all_parsed for question in found.questions):
        if not question.chosen:
            choices = " or ".join(
                f"--answer {question.id}={value} ({label})" for value, label in question.options
            )
            raise BadInput(f"{options.file}: {question.text} Add {choices}.")
    if not options.json:
        print("\n\n".join(map(_in_words, all_parsed)))
        return
    first, *others = map(_printed, all_parsed)
    if others:
        first["warnings"].append(f'The file holds {len(others)} more, listed under "others".')
        first["others"] = others
    print(json.dumps(first))


def _printed(found: Parsed) -> dict[str, Any]:
    return {"kind": found.kind, "name": found.name, **found.summary(), "warnings": list(found.warnings)}


def _in_words(found: Parsed) -> str:
    lines = [*found.facts(), *(f"Warning: {warning}" for warning in found.warnings)]
    return "\n  ".join([f"{found.name} ({found.kind})", *lines])
