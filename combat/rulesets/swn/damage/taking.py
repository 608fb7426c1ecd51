"""Losing and regaining hit points, or a mob's hit dice."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import Standing, against_damage
from combat.abilities.records import Event
from combat.abilities.resolution.conditions import give_condition
from combat.abilities.resolution.events import EventStep, announce_damage
from combat.abilities.resolution.paying import count
from combat.engine.checks import AttackRoll, Harm
from combat.engine.crew import get_out
from combat.engine.fight import Fight, Rolled
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.scene import pilot_of
from combat.engine.steps import Step
from combat.kit.healing import tell_regained
from combat.rulesets.swn.abilities.vocabulary import LETHAL, NON_LETHAL
from combat.rulesets.swn.checks import SavingThrow, save_event
from combat.rulesets.swn.conditions import DOWNED, remove_conditions, update_sheet
from combat.rulesets.swn.damage.calculation import Damage, DamageTaken, damage_taken
from combat.rulesets.swn.damage.defeat import defeat
from combat.rulesets.swn.damage.morale import CheckMoraleAfterLoss
from combat.rulesets.swn.sheet.model import Combatant, Sheet

_ESCAPE_POD = "escape_pod"


def amount_text(sheet: Sheet, amount: int) -> str:
    if sheet.is_mob:
        return "1 hit die" if amount == 1 else f"{amount} hit dice"
    return f"{amount} damage"


def lose_health(fight: Fight[Sheet], unit: Combatant, amount: int, kind: str, event: Event) -> None:
    """Take off health whose loss the caller has logged, and log any defeat that follows."""
    unit = fight.unit(unit.id)
    if amount <= 0 or unit.sheet.health <= 0:
        return
    unit = fight.write(unit, **{_health_field(unit.sheet): max(0, unit.sheet.health - amount)})
    if unit.is_scenery:
        return
    if unit.sheet.health == 0:
        defeat(
            fight,
            fight.update(remove_conditions(fight, unit, "charging", "surprised"), readied=None),
            kind == NON_LETHAL,
        )
    if unit.sheet.health == 0 and pilot_of(fight, unit):
        event = replace(event, kinds=(*event.kinds, "piloted"))
        fight.then(ThrownClear(unit=unit.id))
    announce_damage(fight, event, {kind: amount})
    if unit.sheet.is_mob or unit.sheet.health == 0:
        fight.then(CheckMoraleAfterLoss(unit=unit.id))


def heal(fight: Fight[Sheet], unit: Combatant, amount: int) -> None:
    sheet = unit.sheet
    health = min(sheet.full_health, sheet.health + amount)
    statuses = tuple(status for status in sheet.statuses if not (amount and status in DOWNED))
    unit = update_sheet(fight, unit, statuses=statuses, **{_health_field(sheet): health})
    tell_regained(fight, unit, str(max(0, health - sheet.health)), str(amount), "is healed for")
    if sheet.is_out and not unit.sheet.is_out:
        fight.tell(unit, " is back in the fight.", tone="good")


def _health_field(sheet: Sheet) -> str:
    return "hit_dice" if sheet.is_mob else "hp"


class PendingDamage(EventStep, frozen=True, kw_only=True, tag="blow"):
    """Damage that has been rolled against `unit`, and that reactions can still change. A save has `halved` it.

    Its sentence in the log is the attacker if it `names_attacker`, the `verb`, the target, and the `means`.
    """

    damage: Damage
    rolled: Rolled
    verb: str
    means: str = ""
    names_attacker: bool = False
    halved: bool = False
    attack: AttackRoll | None = None
    details: tuple[Detail, ...] = ()

    def run(self, fight: Fight[Sheet]) -> None:
        target = fight.state.units.get(self.unit)
        if target is None or (fight.defeated(target) and self.listening is None and self.attack is None):
            return
        event = self.event
        if self.listening is None:
            event = replace(event, damage={self.damage.type: max(1, self.rolled.total)})
            if is_heard(fight, "about_to_take_damage"):
                amount = self._taken(fight, against_damage(fight, event)).amount
                if not amount:
                    replace(self, event=event).finish(fight)
                    return
                event = replace(event, kinds=(*event.kinds, *["last blow"] * (amount >= target.sheet.health)))
        EventStep.run(replace(self, event=event), fight)

    def question(self, fight: Fight[Sheet], asked: Combatant, name: str) -> Sequence[str | Combatant]:
        target = fight.unit(self.unit)
        if target.side != asked.side:
            return super().question(fight, asked, name)
        amount = self._taken(fight, against_damage(fight, self.event)).amount
        falls = ", which would bring it down" * (amount >= target.sheet.health)
        return target, f" is about to take {amount_text(target.sheet, amount)}{falls}."

    def outcome(self, fight: Fight[Sheet], asked: Combatant, event: Event) -> str:
        target = fight.unit(self.unit)
        if target.side != asked.side:
            return ""
        return f"take {amount_text(target.sheet, self._taken(fight, against_damage(fight, event)).amount)}"

    def finish(self, fight: Fight[Sheet]) -> None:
        target, defences, attack = fight.unit(self.unit), against_damage(fight, self.event), self.attack
        taken, attacker = self._taken(fight, defences), fight.state.units.get(self.event.attacker)
        count(fight, defences)
        excess = max(0, taken.amount - target.sheet.health)
        fight.tell(
            *[attacker or "Someone"] * self.names_attacker,
            self.verb,
            target,
            *filter(None, [self.means]),
            f" for {amount_text(target.sheet, taken.amount)}." if taken.amount else ", but does no harm.",
            tone="danger" if taken.amount else "neutral",
            attack=attack,
            harm=Harm(target.id, taken.amount, attack.odds.attacker if attack else None, excess),
            details=(*self.details, *taken.working),
        )
        tears = (
            self.damage.tears_suits and target.sheet.vacc_suit and "suit_torn" not in target.sheet.statuses
        )
        if tears and give_condition(fight, target, "suit_torn", "scene"):
            fight.tell(target, "'s vacc suit is torn.", tone="danger")
        lose_health(fight, target, taken.amount, self.damage.type, self.event)
        self.follow(fight, 0 if target.is_scenery else excess)

    def follow(self, fight: Fight[Sheet], excess: int) -> None:
        """`excess` is what went beyond all that the target had left."""

    def _taken(self, fight: Fight[Sheet], defences: Standing) -> DamageTaken:
        return damage_taken(fight, self.damage, self.rolled, fight.unit(self.unit), self.halved, defences)


class SaveAgainstDamage(SavingThrow, frozen=True, kw_only=True, tag="damage_save"):
    """Passing halves the damage, unless it `negates` it."""

    pending: PendingDamage
    negates: bool = False

    def follow(self, fight: Fight[Sheet], passed: bool) -> None:
        if not (passed and self.negates):
            run_now(fight, replace(self.pending, halved=passed))


class ThrownClear(Step[Sheet], frozen=True, tag="thrown_clear"):
    """The pilot of the wreck called `unit` comes out beside it, and makes a Physical save."""

    def run(self, fight: Fight[Sheet]) -> None:
        wreck = fight.unit(self.unit)
        if (pilot := pilot_of(fight, wreck)) is None:
            return
        pilot = get_out(fight, pilot)
        fight.tell(pilot, " is thrown from the wreck of ", wreck, ".", tone="warn")
        if not fight.defeated(pilot):
            has_pod = any(each.key == _ESCAPE_POD for each in wreck.sheet.abilities)
            event = save_event(pilot, "physical", "wreck")
            run_now(fight, WreckSave(unit=pilot.id, event=event, save="physical", has_pod=has_pod))


class WreckSave(SavingThrow, frozen=True, kw_only=True, tag="wreck_save"):
    """Passing leaves a quarter of the pilot's hit points, and failing none. An escape pod gives a second try."""

    has_pod: bool = False

    def follow(self, fight: Fight[Sheet], passed: bool) -> None:
        pilot = fight.unit(self.unit)
        if self.has_pod and not passed:
            fight.tell("The escape pod gives ", pilot, " a second try.", tone="info")
            fight.then(
                WreckSave(unit=pilot.id, event=save_event(pilot, "physical", "wreck"), save="physical")
            )
        elif lost := pilot.sheet.hp - (max(1, pilot.sheet.hp // 4) if passed else 0):
            fight.tell(pilot, f" takes {lost} damage in the wreck.", tone="danger", harm=Harm(pilot.id, lost))
            lose_health(fight, pilot, lost, LETHAL, Event("damage", pilot.id))
