"""Which silhouette fits a body, and how a unit looks once it is out of the fight."""

from combat.engine import silhouettes
from combat.engine.looks import LookRules, TokenState, role_of
from combat.engine.ruleset import Body
from combat.engine.silhouettes import Role, fitting_silhouette
from combat.rulesets.mecha.sheet.body_parts import is_destroyed, locations
from combat.rulesets.mecha.sheet.model import Combatant, Sheet

_MANY_LEGGED = Role(("spider-bot", "walking-turret", "scorpion"), ("Mechs",))


class MechaLooks(LookRules):
    def silhouette(self, unit: Combatant, body: Body) -> str:
        sheet = unit.sheet
        role = _built_as(sheet) if sheet.scale == "mech" else role_of(body)
        return fitting_silhouette(sheet.model or unit.name, role)

    def defeated_state(self, unit: Combatant, body: Body) -> TokenState:
        if not is_destroyed(unit.sheet):
            return "down"
        return "dead" if unit.sheet.is_person else "wrecked"


def _built_as(sheet: Sheet) -> Role:
    """Parts that have been shot off still count, so that damage never changes the silhouette."""
    kinds = [part.kind for part in locations(sheet)]
    if "wing" in kinds or ("thruster" in kinds and "leg" not in kinds):
        return silhouettes.FLIER
    if "leg" not in kinds:
        return silhouettes.TANK
    return _MANY_LEGGED if kinds.count("leg") > 2 else silhouettes.MECH
