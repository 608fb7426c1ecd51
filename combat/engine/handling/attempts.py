"""Checks on locks and props, and searches: their odds, and what follows from them."""

from combat.engine.checks import CheckRoll
from combat.engine.doors import open_door, reveal_door
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import visible
from combat.engine.handling.props import update_prop
from combat.engine.handling.rules import Attempt
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.engine.state import Item, S, Unit
from combat.hexes.challenges import Approach, Difficulty
from combat.hexes.coords import Hex, grown
from combat.hexes.sight import post_at

SEARCH_REACH = 3
LOCK_VERBS: dict[Approach, str] = {"pick": "pick", "hack": "hack", "force": "force", "notice": "work out"}


def odds_notes(scene: Scene[S], unit: Unit[S], attempt: Attempt) -> tuple[str, ...]:
    odds = scene.ruleset._handling.odds(scene, unit, attempt)
    reasons = (f"{each.label}: {each.value:+}" if each.value else each.label for each in odds.modifiers)
    return f"{odds.roll} against {attempt.needed}: {odds.chance:.0%}.", *reasons


def make_attempt(fight: Fight[S], unit: Unit[S], attempt: Attempt) -> None:
    if check := fight.ruleset._handling.roll(fight, fight.unit(unit.id), attempt):
        conclude(fight, attempt, check)


def conclude(fight: Fight[S], attempt: Attempt, check: CheckRoll) -> None:
    """The GM may have removed the door or the prop while a reaction to the roll was open."""
    unit = fight.unit(check.unit)
    if attempt.between is not None:
        verb = LOCK_VERBS[attempt.approach]
        outcome = (
            f" manages to {verb} a lock, and opens the door." if check.passed else f" fails to {verb} a lock."
        )
        _tell(fight, unit, outcome, attempt, check)
        if check.passed and (door := fight.board.edge_between(*attempt.between)) and door.is_door:
            open_door(fight, door, unit)
    elif attempt.prop is None:
        _conclude_search(fight, unit, attempt, check)
    elif item := next((each for each in fight.state.items if each.id == attempt.prop), None):
        _tell(
            fight,
            unit,
            f" {'passes' if check.passed else 'fails'} the check for {item.name}.",
            attempt,
            check,
        )
        if check.passed:
            use_prop(fight, unit, item)


def use_prop(fight: Fight[S], unit: Unit[S], item: Item) -> None:
    update_prop(fight, item, used_by=tuple(dict.fromkeys((*item.used_by, unit.side))))
    fight.tell(unit, f" uses {item.name}.", tone="good")
    if item.says:
        fight.tell(f"{item.name}: {item.says}", tone="info", only_side=unit.side)
    fight.ruleset._abilities.happened(fight, "used_prop", unit, item.id)


def searched_hexes(scene: Scene[S], unit: Unit[S]) -> set[Hex]:
    board, region = scene.board, visible(scene, unit.side)
    near = (at for at in grown(scene.hexes(unit), SEARCH_REACH) if at in board.cells)
    return {at for at in near if (region is None or at in region) and scene.sees(unit, post_at(board, at))}


def _conclude_search(fight: Fight[S], unit: Unit[S], attempt: Attempt, check: CheckRoll) -> None:
    """It passes by finding something, so a poor roll reads the same as an empty room."""
    hexes = searched_hexes(fight, unit)
    # An ability can pass a check whatever its total.
    total = max(check.total, attempt.needed) if check.passed else check.total

    def finds(difficulty: Difficulty | None) -> bool:
        return difficulty is not None and total >= fight.ruleset._handling.needed(difficulty)

    secret = (edge for edge in fight.board.edges if edge.kind == "secret_door")
    doors = [door for door in secret if finds(door.find) and not hexes.isdisjoint(door.between)]
    lying = (item for item in fight.state.items if item.hidden and item.carrier is None)
    props = [item for item in lying if finds(item.find) and item.at in hexes]
    for door in doors:
        reveal_door(fight, door)
    for item in props:
        update_prop(fight, item, hidden=False)
    found = [f"{len(doors)} secret doors" if len(doors) > 1 else "a secret door"] * bool(doors)
    found += (item.name for item in props)
    fight.tell(
        unit,
        f" searches, and finds {' and '.join(found) or 'nothing'}.",
        tone="good" if found else "neutral",
        check=CheckRoll(unit.id, check.total, bool(found), check.modifiers),
        details=[Detail("Total", str(check.total))],
    )


def _tell(fight: Fight[S], unit: Unit[S], outcome: str, attempt: Attempt, check: CheckRoll) -> None:
    """Other sides have not tried it, so they do not learn its difficulty."""
    details = [Detail("Total", f"{check.total} against {attempt.needed}", unit.id, str(check.total))]
    fight.tell(unit, outcome, tone="good" if check.passed else "warn", check=check, details=details)
