"""Crewing a mech or a vehicle. Getting in or out takes the action, and ejecting is free."""

from collections.abc import Sequence

from combat.engine.crew_rules import CrewRules
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.kit import crew
from combat.rulesets.swn.actions.costs import require_able, require_action, spend_action
from combat.rulesets.swn.conditions import remove_conditions
from combat.rulesets.swn.sheet.model import Combatant, Sheet

_OF_THE_MIND = ("surprised", "stunned", "shaken", "routed")


class SwnCrew(CrewRules):
    pilots_fields = ("skills", "attributes", "attack_bonus", "saves", "level", "morale")

    def needs_pilot(self, sheet: Sheet) -> bool:
        return sheet.needs_pilot and sheet.is_machine

    def can_pilot(self, sheet: Sheet) -> bool:
        return sheet.kind == "person"

    def is_wreck(self, sheet: Sheet) -> bool:
        return sheet.hp <= 0

    def shared_conditions(self, sheet: Sheet) -> Sequence[str]:
        return [status for status in sheet.statuses if status in _OF_THE_MIND]

    def left(self, fight: Fight[Sheet], machine: Combatant) -> None:
        remove_conditions(fight, machine, "charging")

    def boarded(self, fight: Fight[Sheet], pilot: Combatant) -> None:
        remove_conditions(fight, pilot, "charging", "prone")


class Board(crew.Board[Sheet], frozen=True, tag="board"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, unit)


class Leave(crew.Leave[Sheet], frozen=True, tag="leave"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, unit)


class Eject(crew.Eject[Sheet], frozen=True, tag="eject"):
    reach = 3

    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_able(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        return


CREW_ACTIONS = crew.CrewActions(Board, Leave, Eject, climbing_cost="Action", ejecting_cost="Free")
