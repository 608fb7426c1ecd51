"""The GM's changes to what scenery is made of, and breaking or repairing it by hand."""

from msgspec.structs import replace

from combat.engine.commands import ChangeScenery, SetMaterials
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scenery.breaking import break_scenery
from combat.engine.scenery.stand_ins import name_of
from combat.engine.state import S
from combat.hexes.scenery import Piece, scenery_at, with_scenery


def set_materials(fight: Fight[S], command: SetMaterials) -> None:
    fight.change(board=replace(fight.board, materials=command.materials))
    fight.tell("The GM changes what the map is made of.", kind="gm", secret=True)


def change(fight: Fight[S], command: ChangeScenery) -> None:
    piece = Piece(command.at, command.direction)
    if (thing := scenery_at(fight.board, piece)) is None:
        raise Refusal("no_target", "There is no wall, door or cover there. Draw it again if it has broken.")
    name = f"the {name_of(fight, thing).lower()} at {piece.at}"
    if command.change == "break":
        break_scenery(fight, [piece], None)
        fight.tell(f"The GM breaks {name}.", kind="gm", secret=True)
    elif command.change == "repair":
        fight.change(board=with_scenery(fight.board, {piece: replace(thing, damage=0)}))
        fight.tell(f"The GM repairs {name}.", kind="gm", secret=True)
    else:
        made = replace(thing, material=command.material.strip(), damage=0)
        fight.change(board=with_scenery(fight.board, {piece: made}))
        fight.tell(f"The GM makes {name} of {made.material or 'the usual'}.", kind="gm", secret=True)
