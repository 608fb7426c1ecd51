"""What the import page shows of each thing that was parsed."""

import base64

from msgspec import Struct

from combat.engine.state import PARTY
from vtt.formats.boards import ParsedMap
from vtt.formats.encounters import ParsedEncounter
from vtt.formats.parsed import ImportQuestion, Parsed, ParsedContent, ParsedUnit, ParsedUnits
from vtt.imports.saving import unsaved_pack
from vtt.maps.thumbnails import Dot, start_dots, thumbnail

_MOST_UNITS = 100
_MOST_WARNINGS = 50


class ImportPreview(Struct, frozen=True):
    """`pictures` are captions with data URLs. `units` are the first few of `unit_count`, without their sheets.

    `pack_key` is set for a content pack.
    """

    kind: str
    name: str
    facts: tuple[str, ...]
    warnings: tuple[str, ...]
    questions: tuple[ImportQuestion, ...]
    pictures: tuple[tuple[str, str], ...] = ()
    units: tuple[ParsedUnit, ...] = ()
    unit_count: int = 0
    part: str = ""
    pack_key: str = ""

    @property
    def can_be_named(self) -> bool:
        return self.kind in ("map", "encounter", "campaign")

    @property
    def choices(self) -> list[ImportQuestion]:
        return [question for question in self.questions if not question.id.startswith("tile-")]

    @property
    def tiles(self) -> list[ImportQuestion]:
        return [question for question in self.questions if question.id.startswith("tile-")]


def preview_of(found: Parsed) -> ImportPreview:
    warnings = found.warnings[:_MOST_WARNINGS]
    if more := len(found.warnings) - len(warnings):
        warnings = (*warnings, f"There are {more:,} more warnings.")
    units = found.units if isinstance(found, ParsedUnits) else ()
    parts = {unit.part for unit in units}
    return ImportPreview(
        found.kind,
        found.name,
        found.facts(),
        warnings,
        found.questions,
        _pictures(found),
        tuple(
            ParsedUnit(unit.name, {}, summary=unit.summary, details=unit.details)
            for unit in units[:_MOST_UNITS]
        ),
        len(units),
        parts.pop() if len(parts) == 1 else "",
        unsaved_pack(found.content).key if isinstance(found, ParsedContent) else "",
    )


def _pictures(found: Parsed) -> tuple[tuple[str, str], ...]:
    dots: list[Dot]
    if isinstance(found, ParsedEncounter):
        units = found.scenario.state.units.values()
        ground, dots = (
            found.ground,
            [(unit.at, "#3fb6f2" if unit.side == PARTY else "#f4623a") for unit in units],
        )
    elif isinstance(found, ParsedMap):
        ground, dots = found, start_dots(found.starts)
    else:
        return ()
    views = {"As it looks": ground.art, "As the rules see it": None} if ground.art else {"The map": None}
    return tuple(
        (caption, f"data:image/webp;base64,{base64.b64encode(thumbnail(ground.board, dots, art)).decode()}")
        for caption, art in views.items()
    )
