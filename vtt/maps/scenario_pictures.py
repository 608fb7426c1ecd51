"""Making the pictures of a map or scenario from a file into the campaign's own."""

from typing import Any

from msgspec.structs import replace

from combat.engine.state import State
from combat.hexes.board import Board
from combat.missions.events import EventEffect, ShowHandout
from vtt.campaigns.models import Campaign
from vtt.maps.models import Picture
from vtt.maps.pictures import PreparedPicture


def with_own_pictures(campaign: Campaign, state: State[Any], art: PreparedPicture | None) -> State[Any]:
    """A scenario file names pictures by their address, which only the campaign that it came from can show."""
    units = {
        key: replace(unit, picture="")
        if unit.picture and not Picture.objects.at(campaign, unit.picture)
        else unit
        for key, unit in state.units.items()
    }
    events = tuple(
        replace(event, do=tuple(_without_foreign_picture(campaign, each) for each in event.do))
        for event in state.events
    )
    return replace(
        state, board=board_with_own_picture(campaign, state.board, art), units=units, events=events
    )


def _without_foreign_picture(campaign: Campaign, effect: EventEffect) -> EventEffect:
    if (
        isinstance(effect, ShowHandout)
        and effect.picture
        and not Picture.objects.at(campaign, effect.picture)
    ):
        return replace(effect, picture="")
    return effect


def board_with_own_picture(campaign: Campaign, board: Board, art: PreparedPicture | None) -> Board:
    if board.picture and art:
        return replace(board, picture=replace(board.picture, url=Picture.objects.keep(campaign, art).url))
    return (
        board
        if board.picture and Picture.objects.at(campaign, board.picture.url)
        else replace(board, picture=None)
    )
