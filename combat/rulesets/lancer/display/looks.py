"""Which silhouette fits a frame or an NPC's class, and how a unit looks once it is destroyed."""

from combat.engine import silhouettes
from combat.engine.looks import LookRules, TokenState, role_of
from combat.engine.ruleset import Body
from combat.engine.silhouettes import Role, fitting_silhouette
from combat.rulesets.lancer.sheet.model import Combatant

# For each role, at Size 1 and at Size 2.
_ROLES = {
    "striker": (("mecha-mask", "battle-mech", "heavy-helm", "mecha-head"), ("brutal-helm", "golem-head")),
    "defender": (("static-guard", "black-knight-helm"), ("robot-golem", "metal-golem-head")),
    "artillery": (("walking-turret", "walking-scout"), ("missile-mech",)),
    "controller": (("robot-antennas", "robot-helmet"), ("overlord-helm",)),
    "support": (("vintage-robot", "tracked-robot"), ("tracked-robot",)),
}


class LancerLooks(LookRules):
    def silhouette(self, unit: Combatant, body: Body) -> str:
        sheet = unit.sheet
        if sheet.kind == "mech":
            role = silhouettes.FLIER if sheet.flies and sheet.size <= 1 else _by_size(sheet.size)
            return fitting_silhouette(sheet.frame or unit.name, role)
        role = Role(("astronaut-helmet",), ("People",)) if sheet.kind == "pilot" else role_of(body)
        return fitting_silhouette(unit.name, role)

    def defeated_state(self, unit: Combatant, body: Body) -> TokenState:
        return "down" if unit.sheet.kind == "pilot" else "wrecked"


def silhouette_for_role(name: str, role: str, size: float) -> str:
    """For an importer, since a sheet does not keep the role of its frame or class."""
    role = role.casefold()
    if role == "biological":
        return fitting_silhouette(name, Role(silhouettes.BEAST.usual, silhouettes.PERSON.groups))
    if role not in _ROLES or not 1 <= size <= 2:
        return fitting_silhouette(name, _by_size(size))
    return fitting_silhouette(name, Role(_ROLES[role][size > 1]))


def _by_size(size: float) -> Role:
    if size < 1:
        return silhouettes.SMALL_MECH
    return silhouettes.MECH if size < 2 else silhouettes.LARGE_MECH if size < 3 else silhouettes.HUGE_MECH
