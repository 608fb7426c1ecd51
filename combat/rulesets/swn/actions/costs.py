"""A turn is a move, then one action, which may be a second move (S2), at half the usual rate (S3)."""

from msgspec.structs import replace

from combat.abilities.queries.standing import refuse_if_forbidden
from combat.engine.display import Meter
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Budget
from combat.engine.scene import Scene, require_piloted
from combat.rulesets.swn.conditions import remove_conditions
from combat.rulesets.swn.movement.distances import speed_in_hexes
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def update_turn(fight: Fight[Sheet], unit: Combatant, **used: int | bool) -> Combatant:
    return fight.write(unit, tally=replace(fight.unit(unit.id).sheet.tally, **used))


def require_able(scene: Scene[Sheet], unit: Combatant) -> None:
    require_piloted(scene, unit)
    if "stunned" in unit.sheet.statuses:
        raise Refusal("stunned", f"{unit.name} is stunned and can do nothing.")


def require_action(scene: Scene[Sheet], unit: Combatant) -> None:
    require_able(scene, unit)
    if scene.rationed(unit) and unit.sheet.tally.acted:
        raise Refusal("acted", f"Already acted. A turn has one action, and {unit.name} has taken it.")


def spend_action(fight: Fight[Sheet], unit: Combatant) -> None:
    """Taking an action also ends the AC penalty for having charged (S10)."""
    if remove_conditions(fight, unit, "charging").sheet.last_fought_in_melee:
        fight.write(unit, last_fought_in_melee=False)
    if fight.rationed(unit):
        update_turn(fight, unit, acted=True, spare=0, can_walk_on=False)


def require_attack(scene: Scene[Sheet], unit: Combatant) -> None:
    require_able(scene, unit)
    if not unit.sheet.tally.attacks_left:
        require_action(scene, unit)


def spend_attack(fight: Fight[Sheet], unit: Combatant) -> None:
    """A large or vast mob's action holds several attacks (S7), each aimed on its own."""
    left = unit.sheet.tally.attacks_left if fight.rationed(unit) else 0
    if not left:
        spend_action(fight, unit)
    if fight.rationed(unit):
        update_turn(fight, unit, attacks_left=(left or unit.sheet.attacks_an_action) - 1)


def require_mobile(scene: Scene[Sheet], unit: Combatant) -> None:
    refuse_if_forbidden(scene, unit, "move")
    if not speed_in_hexes(scene, unit):
        raise Refusal("immobile", f"{unit.name} cannot move.")


def require_move(scene: Scene[Sheet], unit: Combatant) -> None:
    require_able(scene, unit)
    require_mobile(scene, unit)
    require_unmoved(scene, unit)


def require_unmoved(scene: Scene[Sheet], unit: Combatant) -> None:
    """Refuse unless the turn still holds a move, which may be the second."""
    require_able(scene, unit)
    if scene.rationed(unit) and unit.sheet.tally.acted:
        raise Refusal("acted", "Already acted. The move comes before the action, so end the turn.")


def spend_move(fight: Fight[Sheet], unit: Combatant) -> None:
    if not fight.rationed(unit):
        return
    if unit.sheet.tally.moved:
        spend_action(fight, unit)
    update_turn(fight, unit, moved=True, spare=0, can_walk_on=False)


def is_mid_move(scene: Scene[Sheet], unit: Combatant) -> bool:
    """Whether it began a move by using a door, and has some of that move left to walk."""
    return scene.rationed(unit) and unit.sheet.tally.can_walk_on and unit.sheet.tally.spare > 0


def budget(scene: Scene[Sheet], unit: Combatant) -> Budget:
    sheet, tally, full = unit.sheet, unit.sheet.tally, speed_in_hexes(scene, unit)
    move = tally.spare if is_mid_move(scene, unit) else 0 if tally.moved or tally.acted else full
    meters = [Meter("Move", move, full, "accent"), Meter("Action", int(not tally.acted), 1, "accent", True)]
    if sheet.attacks_an_action > 1:
        left = tally.attacks_left if tally.acted else sheet.attacks_an_action
        meters.append(Meter("Attacks", left, sheet.attacks_an_action, "accent", True))
    unspent = (not tally.acted or tally.attacks_left > 0) and "stunned" not in sheet.statuses
    return Budget(tuple(meter for meter in meters if meter.maximum), unspent)
