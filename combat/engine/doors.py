"""Opening, shutting and finding doors. Walks, actions and the GM's tool all come through here."""

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state, visible
from combat.engine.state import S, Unit
from combat.hexes.board import Edge, door_id


def change_edge(fight: Fight[S], edge: Edge, unit: Unit[S] | None = None) -> None:
    """Put `edge` in the place of whatever is on its side. Events hear of it if that opens a door."""
    before = fight.board.edge_between(*edge.between)
    fight.change(board=fight.board.with_side(edge))
    if edge.kind == "open_door" and before is not None and before.kind != "open_door":
        fight.ruleset._abilities.happened(fight, "opened_door", unit, door_id(edge))


def open_door(fight: Fight[S], door: Edge, unit: Unit[S] | None = None) -> None:
    """Locked and secret doors open too: the caller has checked that it may."""
    is_secret = door.kind == "secret_door" or door.was_secret
    change_edge(fight, replace(door, kind="open_door", was_secret=is_secret), unit)


def shut_door(fight: Fight[S], door: Edge, unit: Unit[S] | None = None) -> None:
    """A secret door that no player has seen open is secret again."""
    if door.was_secret and not _is_known(fight, door):
        change_edge(fight, replace(door, kind="secret_door", was_secret=False), unit)
    else:
        change_edge(fight, replace(door, kind="door", was_secret=False), unit)


def reveal_door(fight: Fight[S], door: Edge) -> None:
    change_edge(fight, replace(door, kind="locked_door" if door.is_locked else "door", find="normal"))


def _is_known(fight: Fight[S], door: Edge) -> bool:
    for side in fight.state.settings.seated:
        region = visible(fight, side)
        if region is None or any(at in region for at in door.between):
            return True
        believed = known_state(fight, side).board.edge_between(*door.between)
        if believed is not None and believed.kind == "open_door":
            return True
    return False
