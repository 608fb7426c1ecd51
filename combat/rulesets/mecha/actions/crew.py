"""Crewing a mech or a powersuit. Getting in or out takes both actions, and ejecting takes one."""

from collections.abc import Sequence

from combat.engine.crew_rules import CrewRules
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import crew
from combat.rulesets.mecha.actions.costs import require_action, spend_action
from combat.rulesets.mecha.conditions import is_flying
from combat.rulesets.mecha.sheet.body_parts import is_destroyed
from combat.rulesets.mecha.sheet.model import ACTIONS_A_TURN, Combatant, Sheet


class MechaCrew(CrewRules):
    pilots_fields = ("reflexes", "skills", "stun")

    def needs_pilot(self, sheet: Sheet) -> bool:
        return sheet.needs_pilot and not sheet.is_person

    def can_pilot(self, sheet: Sheet) -> bool:
        return sheet.is_person

    def is_wreck(self, sheet: Sheet) -> bool:
        return is_destroyed(sheet)

    def shared_conditions(self, sheet: Sheet) -> Sequence[str]:
        return [status for status in sheet.statuses if status in ("stunned", "unconscious")]

    def left(self, fight: Fight[Sheet], machine: Combatant) -> None:
        if is_flying(machine) and fight.state.phase != "setup":
            fight.tell(fight.clear(machine, "flying"), " comes down without its pilot.")
        _end(fight, machine, "dodging", "braced")

    def boarded(self, fight: Fight[Sheet], pilot: Combatant) -> None:
        _end(fight, pilot, "dodging", "braced", "prone")


def _end(fight: Fight[Sheet], unit: Combatant, *stances: str) -> None:
    for status in unit.sheet.statuses:
        if status in stances:
            fight.clear(unit, status)


class Board(crew.Board[Sheet], frozen=True, tag="board"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, unit, ACTIONS_A_TURN)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, spend_action(fight, unit))


class Leave(crew.Leave[Sheet], frozen=True, tag="leave"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, unit, ACTIONS_A_TURN)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, spend_action(fight, unit))


class Eject(crew.Eject[Sheet], frozen=True, tag="eject"):
    reach = 2

    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, unit)


CREW_ACTIONS = crew.CrewActions(Board, Leave, Eject, climbing_cost="2 actions", ejecting_cost="1 action")
