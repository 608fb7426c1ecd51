"""What the editor and the server send each other, and the checks on a map that comes from a browser."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from combat.battlefields import Starts
from combat.engine.hazards import require_sound
from combat.engine.refusals import Refusal
from combat.hexes.board import Board
from combat.scenarios.maps import MAX_HEXES
from vtt.campaigns.models import Campaign
from vtt.maps.models import NAME_LENGTH, Map, Picture

MAX_DRAFT_BYTES = 16 * 2**20
MAX_LABELS = 2000
MAX_START_HEXES = 2000
_FURTHEST = 9000


class BadMapDraft(ValueError):
    """The message says why the map cannot be saved."""


class MapDraft(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=NAME_LENGTH)]
    board: Board
    starts: Starts


class MapVersion(Struct, frozen=True, forbid_unknown_fields=True):
    """The server sends a draft with its revision. The editor sends a draft with the revision that it builds on."""

    revision: Annotated[int, Meta(ge=0, lt=2**31)]
    draft: MapDraft


def version_of(kept: Map) -> MapVersion:
    return MapVersion(kept.revision, MapDraft(kept.name, kept.board, kept.starts))


def read_version(content: bytes, campaign: Campaign) -> MapVersion:
    if len(content) > MAX_DRAFT_BYTES:
        raise BadMapDraft(f"A map may take {MAX_DRAFT_BYTES // 2**20} MB at most.")
    try:
        version = msgspec.json.decode(content, type=MapVersion)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadMapDraft(f"This is not a map: {error}.") from None
    draft = version.draft
    if not draft.name.strip() or "\0" in draft.name:
        raise BadMapDraft("A map needs a name, in ordinary characters.")
    if len(draft.board.labels) > MAX_LABELS:
        raise BadMapDraft(f"A map has at most {MAX_LABELS:,} labels.")
    if max(map(len, draft.starts)) > MAX_START_HEXES:
        raise BadMapDraft(f"A side has at most {MAX_START_HEXES:,} starting hexes.")
    _check_ground(draft.board)
    _check_picture(draft.board, campaign)
    try:
        require_sound(campaign.ruleset, draft.board.hazards)
    except Refusal as refusal:
        raise BadMapDraft(refusal.text) from None
    return version


def _check_ground(board: Board) -> None:
    """Checks runs of hexes and not single ones, because this happens after every stroke of the brush."""
    hexes = 0
    for r, runs in board.rows.items():
        if not re.fullmatch(r"0|-?[1-9][0-9]{0,3}", r):
            raise BadMapDraft("Each row of a map is named by a whole number.")
        reached = -_FURTHEST
        for q, count, cell in runs:
            if q < reached or not 1 <= count <= _FURTHEST - q:
                raise BadMapDraft(f"The hexes of row {r} overlap, or lie too far out.")
            if cell.terrain == "unexplored":
                raise BadMapDraft('"unexplored" is not a terrain; use fog.')
            reached, hexes = q + count, hexes + count
    if not 1 <= hexes <= MAX_HEXES:
        raise BadMapDraft(f"A map has from 1 to {MAX_HEXES:,} hexes.")
    if len(board.edges) > 6 * hexes:
        raise BadMapDraft("This map has more walls than its hexes have sides.")


def _check_picture(board: Board, campaign: Campaign) -> None:
    if (laid := board.picture) is None:
        return
    if Picture.objects.at(campaign, laid.url) is None:
        raise BadMapDraft("The map's picture is not one of this campaign's. Upload it here.")
    area = laid.q[0] * laid.r[1] - laid.q[1] * laid.r[0]
    if abs(area) < 0.01 or max(map(abs, (*laid.origin, *laid.q, *laid.r))) > 1e8:
        raise BadMapDraft("The grid does not lie on the picture. Line it up again.")
