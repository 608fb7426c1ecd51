"""The stun roll: a d10 at or under Stun."""

from typing import Any, Self

from msgspec.structs import replace

from combat.abilities.records import Event, Result
from combat.abilities.resolution.effects import record_save
from combat.abilities.resolution.events import announce
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, lacks_pilot
from combat.kit.crew import crewed_sheet
from combat.rulesets.mecha.checks import OwnRoll, total_of
from combat.rulesets.mecha.conditions import add_condition, is_immune
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


class StunRoll(OwnRoll, frozen=True, kw_only=True):
    """It is rolled low, so a bonus raises the number that is needed."""

    die = "d10"

    @classmethod
    def of(cls, scene: Scene[Sheet], unit: Combatant, **fields: Any) -> Self:
        event = Event("save", unit.id, kinds=("stun",))
        return cls(unit=unit.id, event=event, needed=crewed_sheet(scene, unit).stun, **fields)

    def result_of(self, face: int) -> Result:
        return Result(face, face, self.needed + total_of(self.modifiers) - face)

    def shortfall(self, result: Result) -> str:
        return f"{result.face}, needing {result.face + result.margin} or less"

    def tell(self, fight: Fight[Sheet], result: Result, success: str, failure: str) -> None:
        unit = fight.unit(self.unit)
        fight.tell(
            unit,
            success if result.succeeds else failure,
            tone="neutral" if result.succeeds else "warn",
            check=CheckRoll(unit.id, result.face, result.succeeds, self.modifiers),
            details=[Detail("Stun roll", self.shortfall(result), of=unit.id)],
        )


class ResistStun(StunRoll, frozen=True, tag="stun_roll"):
    knocks_out: bool = False
    attacker: str = ""

    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        knocks_out = self.knocks_out and not result.succeeds and not is_immune(fight, unit, "unconscious")
        failure = " is knocked unconscious." if knocks_out else " is stunned."
        self.tell(fight, result, " passes the stun roll.", failure)
        if not result.succeeds:
            add_condition(fight, unit, "stunned")
        if knocks_out:
            add_condition(fight, unit, "unconscious")
            announce(fight, replace(self.event, phase="defeated", attacker=self.attacker, result=None))


class ShakeOffStun(StunRoll, frozen=True, tag="recovery_roll"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        self.tell(fight, result, " shakes off the stun.", " is still stunned.")
        if result.succeeds:
            fight.clear(unit, "stunned")


class StunSave(StunRoll, frozen=True, tag="stun_save"):
    """One that an ability calls for. The ability says what follows."""

    cause: str = ""

    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        self.tell(
            fight, result, *(f" {verb} a stun roll against {self.cause}." for verb in ("passes", "fails"))
        )
        record_save(fight, unit.id, result.succeeds)


def roll_stun(fight: Fight[Sheet], unit: Combatant, knocks_out: bool, attacker: str) -> None:
    if lacks_pilot(fight, unit):
        return
    if "unconscious" not in unit.sheet.statuses and not is_immune(fight, unit, "stunned"):
        run_now(fight, ResistStun.of(fight, unit, knocks_out=knocks_out, attacker=attacker))


def try_to_recover(fight: Fight[Sheet], unit: Combatant) -> None:
    run_now(fight, ShakeOffStun.of(fight, unit))


class Recover(Action[Sheet], frozen=True, tag="recover"):
    """Make the stun roll by hand, since outside a fight no turn starts to call for it."""

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        if "stunned" not in unit.sheet.statuses:
            raise Refusal("not_stunned", f"{unit.name} is not stunned.")
        if scene.rationed(unit):
            raise Refusal("not_now", "In a fight, the stun roll comes by itself as each turn starts.")
        roll, _ = ShakeOffStun.of(scene, unit).with_abilities(scene)
        return Preview(notes=(f"Passes on a d10 of {roll.needed + total_of(roll.modifiers)} or less.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        try_to_recover(fight, fight.unit(self.unit))
