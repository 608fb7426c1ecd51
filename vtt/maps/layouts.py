"""A library map as it is stored."""

import msgspec

from combat.battlefields import Starts
from combat.engine.storage.upgrades import Json, upgraded_board
from combat.hexes.board import Board


class Layout(msgspec.Struct, frozen=True):
    board: Board
    starts: Starts


def encode_layout(board: Board, starts: Starts) -> str:
    return msgspec.json.encode(Layout(board, starts)).decode()


def read_layout(text: str, written: int) -> Layout:
    layout = msgspec.json.decode(text, type=Json)
    return msgspec.convert(layout | {"board": upgraded_board(layout["board"], written)}, Layout)
