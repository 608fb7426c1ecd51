"""The GM's changes to a fight's name, zones, scale, look, kinds of hazard, settings and house rules."""

from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from combat.engine.commands import (
    Configure,
)
from combat.engine.fight import Fight
from combat.engine.hazards import require_sound
from combat.engine.log import Detail
from combat.engine.refusals import checked
from combat.engine.state import S

_OF_THE_BOARD = ("metres_per_hex", "walls_shown", "theme", "hazards")


def configure(fight: Fight[S], command: Configure) -> None:
    fields = {key: value for key, value in asdict(command).items() if value is not UNSET}
    if "name" in fields:
        fight.change(name=fields.pop("name"))
    if "zones" in fields:
        fight.change(zones=fields.pop("zones"))
    if of_board := {key: fields.pop(key) for key in _OF_THE_BOARD if key in fields}:
        _change_board(fight, of_board)
    if "house_rules" in fields:
        old = msgspec.to_builtins(fight.state.house_rules)
        rules = checked(old | fields.pop("house_rules"), fight.ruleset.house_rules_type, "house_rules")
        if rules != fight.state.house_rules:
            fight.change(house_rules=rules)
            fight.tell("The GM changes the house rules.", kind="gm")
    fight.change(settings=replace(fight.state.settings, **fields))
    details = [Detail(key, str(value)) for key, value in fields.items()]
    fight.tell("The GM changes the settings.", kind="gm", details=details, secret=True)


def _change_board(fight: Fight[S], fields: dict[str, Any]) -> None:
    require_sound(fight.ruleset, fields.get("hazards", ()))
    old = fight.board
    board = replace(old, **fields)
    if gone := old.hazards_by_name.keys() - board.hazards_by_name.keys():
        usual = {at: replace(cell, hazard="") for at, cell in old.cells.items() if cell.hazard in gone}
        board = board.with_cells({**old.cells, **usual})
    fight.change(board=board)
    if board.metres_per_hex != old.metres_per_hex:
        fight.tell(f"The GM sets the scale to {board.metres_per_hex:g} m a hex.", kind="gm")
