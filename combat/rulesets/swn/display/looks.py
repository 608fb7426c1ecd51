"""Which silhouette fits a sheet, and how a unit looks once it is out of the fight."""

import re

from combat.engine import silhouettes
from combat.engine.looks import LookRules, TokenState, role_of
from combat.engine.ruleset import Body
from combat.engine.scene import Scene
from combat.engine.silhouettes import Role, fitting_silhouette
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet, is_player_character

_CLASSES = {
    "warrior": Role(("barbute", "light-helm", "stahlhelm", "spartan-helmet")),
    "expert": Role(("doctor-face", "spy", "cyborg-face", "steampunk-goggles")),
    "psychic": Role(("psychic-waves", "third-eye", "meditation", "frontal-lobe")),
}
_NATURAL_WEAPON = re.compile(r"\b(bite|claw|fang|talon|sting|mandible|tentacle)s?\b", re.IGNORECASE)


class SwnLooks(LookRules):
    def silhouette(self, unit: Combatant, body: Body) -> str:
        return fitting_silhouette(unit.name, _role(unit) or role_of(body))

    def defeated_state(self, unit: Combatant, body: Body) -> TokenState:
        sheet = unit.sheet
        if sheet.is_machine and (sheet.hp <= 0 or "dead" in sheet.statuses):
            return "wrecked"
        if "dead" in sheet.statuses:
            return "dead"
        if "dying" in sheet.statuses:
            return "dying"
        if "stable" in sheet.statuses or "unconscious" in sheet.statuses:
            return "down"
        return "dead" if sheet.health <= 0 else "routed"

    def rounds_left(self, scene: Scene[Sheet], unit: Combatant) -> int:
        return rounds_to_live(scene, unit.sheet)


def rounds_to_live(scene: Scene[Sheet], sheet: Sheet) -> int:
    return max(1, scene.rules(HouseRules).dying_rounds - sheet.rounds_dying)


def _role(unit: Combatant) -> Role | None:
    sheet = unit.sheet
    if sheet.kind == "vehicle":
        return silhouettes.TANK if sheet.tank else silhouettes.TURRET if sheet.move == 0 else None
    if sheet.kind == "mech":
        return silhouettes.LARGE_MECH if sheet.size > 2 else None
    if sheet.kind != "person":
        return None
    # An opponent's class is a secret.
    if is_player_character(unit) and sheet.character_class in _CLASSES:
        return _CLASSES[sheet.character_class]
    # Claws are there for all to see, whether or not they are in use.
    if any(_NATURAL_WEAPON.search(weapon.name) for weapon in sheet.weapons):
        return silhouettes.BEAST
    return silhouettes.SPACER if sheet.vacc_suit else None
