"""The stun roll: a d10 at or under Stun."""

from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.mecha.conditions import add_condition
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


def roll_stun(fight: Fight[Sheet], unit: Combatant, knocks_out: bool) -> None:
    if "unconscious" in unit.sheet.statuses:
        return
    failure = " is knocked unconscious." if knocks_out else " is stunned."
    if not _passes(fight, unit, " passes the stun roll.", failure):
        add_condition(fight, unit, "stunned")
        if knocks_out:
            add_condition(fight, unit, "unconscious")


def try_to_recover(fight: Fight[Sheet], unit: Combatant) -> None:
    if _passes(fight, unit, " shakes off the stun.", " is still stunned."):
        fight.clear(unit, "stunned")


class Recover(Action[Sheet], frozen=True, tag="recover"):
    """Make the stun roll by hand, since outside a fight no turn starts to call for it."""

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        if "stunned" not in unit.sheet.statuses:
            raise Refusal("not_stunned", f"{unit.name} is not stunned.")
        if scene.rationed(unit):
            raise Refusal("not_now", "In a fight, the stun roll comes by itself as each turn starts.")
        return Preview(notes=(f"Passes on a d10 of {unit.sheet.stun} or less.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        try_to_recover(fight, fight.unit(self.unit))


def _passes(fight: Fight[Sheet], unit: Combatant, success: str, failure: str) -> bool:
    face = fight.roll("d10", "check").total
    passed = face <= unit.sheet.stun
    fight.tell(
        unit,
        success if passed else failure,
        tone="neutral" if passed else "warn",
        check=CheckRoll(unit.id, face, passed),
        details=[Detail("Stun roll", f"{face}, needing {unit.sheet.stun} or less", of=unit.id)],
    )
    return passed
