"""A sheet in brief, as the roster and the rest page show it."""

from typing import NamedTuple

from combat.engine.display import Badge, Card
from combat.engine.rests import marks_of
from vtt.campaigns.models import RosterEntry
from vtt.play import roster


class Box(NamedTuple):
    """A part of a body's outline. Its numbers are text, so that no locale formats them."""

    label: str
    tone: str
    place: tuple[str, ...]


class Tile(NamedTuple):
    """`outline` is empty for a game that draws no body, and `extent` is its width and height."""

    entry: RosterEntry
    card: Card
    badges: tuple[Badge, ...]
    is_dead: bool
    outline: tuple[Box, ...]
    extent: str


def tile_of(entry: RosterEntry, sheet: object) -> Tile:
    scene, game = roster.scene_with(entry, sheet), entry.campaign.ruleset
    card = game.describe(scene.unit(entry.source), scene).private
    badges = {badge.label: badge for badge in (*marks_of(game, sheet), *card.badges)}
    outline = tuple(
        Box(f"{part.label} {part.note}", _tone(part.health), tuple(map(str, part.box)))
        for part in card.diagram
    )
    ends = (max((part.box[axis] + part.box[axis + 2] for part in card.diagram), default=0) for axis in (0, 1))
    extent = " ".join(f"{end:g}" for end in ends)
    return Tile(entry, card, tuple(badges.values()), game._is_dead(sheet), outline, extent)


def _tone(health: float) -> str:
    return "lost" if not health else "tone-good" if health == 1 else "tone-warn"
