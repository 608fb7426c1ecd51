"""Making the pictures of a map or scenario from a file into the campaign's own."""

from typing import Any

from msgspec.structs import replace

from combat.engine.state import State
from combat.hexes.board import Board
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
    return replace(state, board=board_with_own_picture(campaign, state.board, art), units=units)


def board_with_own_picture(campaign: Campaign, board: Board, art: PreparedPicture | None) -> Board:
    if board.picture and art:
        return replace(board, picture=replace(board.picture, url=Picture.objects.keep(campaign, art).url))
    return (
        board
        if board.picture and Picture.objects.at(campaign, board.picture.url)
        else replace(board, picture=None)
    )
