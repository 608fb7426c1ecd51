"""Finding mines and disarming them."""

from msgspec.structs import replace

from combat.abilities.queries.sites import is_near, mines
from combat.abilities.queries.standing import with_bonus
from combat.abilities.records import Context, Lasting
from combat.abilities.resolution.lasting import end_lasting
from combat.abilities.resolution.traps import GoOff
from combat.engine.actions import Preview
from combat.engine.fight import YES, Fight
from combat.engine.interruptions import run_now
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex, gap
from combat.rulesets.lancer.actions.costs import MechAction, PaidAction
from combat.rulesets.lancer.checks import RollCheck
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def found_beside(scene: Scene[Sheet], unit: Combatant) -> list[Lasting]:
    return [each for each in mines(scene) if unit.side in each.found_by and is_near(scene, each, unit, 1)]


class FindMines(MechAction, frozen=True, tag="find_mines"):
    """It is always on offer, or the offer would tell that there is a mine."""

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Find mines"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        return Preview(notes=("A Systems check. Passing it shows your side every mine within Sensors.",))

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        run_now(fight, FindingCheck.of(unit, "systems", "to find mines"))


class FindingCheck(RollCheck, frozen=True, tag="finding_check"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if not passed:
            return
        sensors = with_bonus(fight, unit, "sensors", unit.sheet.sensors)
        found = {
            each.key: replace(each, found_by=(*each.found_by, unit.side))
            for each in mines(fight)
            if unit.side not in (each.side, *each.found_by) and gap(each.hexes, fight.hexes(unit)) <= sensors
        }
        fight.change(lasting=fight.state.lasting | found)
        count = "no new mine" if not found else "a mine" if len(found) == 1 else f"{len(found)} mines"
        fight.tell(unit, f" finds {count}.", tone="good" if found else "neutral", only_side=unit.side)


class Disarm(PaidAction, frozen=True, tag="disarm"):
    aim: Hex | None = None

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Disarm"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        return Preview(
            hexes=self._mine(scene, unit).hexes, notes=("A Systems check. Failing it sets the mine off.",)
        )

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        mine = self._mine(fight, unit)
        context = Context(mine.holder, mine.side, mine.name, unit.id, targets=(unit.id,), site=mine.key)
        going_off = GoOff(unit=mine.holder, context=context)
        run_now(fight, DisarmingCheck.of(unit, "systems", "to disarm a mine", going_off=going_off))

    def _mine(self, scene: Scene[Sheet], unit: Combatant) -> Lasting:
        for mine in found_beside(scene, unit):
            if self.aim is None or self.aim in mine.hexes:
                return mine
        raise Refusal("no_target", f"{unit.name} is not beside a mine that has been found there.")


class DisarmingCheck(RollCheck, frozen=True, kw_only=True, tag="disarming_check"):
    going_off: GoOff

    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if not passed:
            fight.then(self.going_off)
        elif mine := fight.state.lasting.get(self.going_off.context.site):
            end_lasting(fight, mine)
            fight.tell(unit, f" disarms the {mine.name}.", tone="good")


class OfferDisarming(Step[Sheet], frozen=True, tag="offer_disarming"):
    """For a unit that has just come up to a mine that its side has found."""

    going_off: GoOff

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        is_its_turn = fight.free_play or fight.is_active(unit)
        if not is_its_turn or refusal_of(lambda: self._action(fight).preview(fight)):
            fight.then(self.going_off)
        else:
            fight.ask(self, unit, unit, " is beside a mine. Take a quick action to try to disarm it?")

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        if choice == YES.id:
            self._action(fight).perform(fight)
        else:
            fight.then(self.going_off)

    def _action(self, scene: Scene[Sheet]) -> Disarm:
        return Disarm(unit=self.unit, aim=next(iter(self.going_off.context.origin), None))
