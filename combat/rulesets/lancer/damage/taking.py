"""Taking damage off Overshield, HP and Structure, and taking heat and burn."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from combat.abilities.definition.modifications import Grant, Resist
from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import (
    Standing,
    against_damage,
    granted,
)
from combat.abilities.records import Event
from combat.abilities.resolution.conditions import give_condition
from combat.abilities.resolution.events import EventStep, announce
from combat.abilities.resolution.paying import count
from combat.engine.checks import Harm
from combat.engine.fight import Fight
from combat.engine.hazards import touch_down
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.steps import Step
from combat.rulesets.lancer.checks import CHECK_TARGET, RollCheck
from combat.rulesets.lancer.conditions import has_condition, untouchable_by
from combat.rulesets.lancer.damage.calculation import (
    PHYSICAL,
    Amounts,
    DamageTaken,
    damage_taken,
    damage_text,
    immunity,
)
from combat.rulesets.lancer.damage.defeat import destroy
from combat.rulesets.lancer.damage.structure import StressCheck, StructureCheck
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.movement.flight import is_airborne
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

# The sheet's bound on heat, burn and Overshield.
MAX_AMOUNT = 1000
# What the working says to those who may not read the target's sheet.
_PUBLIC_WORKING = {"Armor": "", "Overshield": "absorbs damage", "HP left": ""}


class PendingDamage(EventStep, frozen=True, kw_only=True, tag="blow"):
    """Damage that has been rolled against `unit`, and that reactions such as Brace can still change."""

    ap: bool = False
    cause: str = ""

    def question(self, fight: Fight[Sheet], asked: Combatant, name: str) -> Sequence[str | Combatant]:
        unit = fight.unit(self.unit)
        if unit.side != asked.side:
            return super().question(fight, asked, name)
        taken = self._taken(fight, self.event, against_damage(fight, self.event))
        breaks = taken.damage >= unit.sheet.hp + unit.sheet.overshield
        return unit, f" is about to take {taken}{', which costs Structure' * breaks}."

    def outcome(self, fight: Fight[Sheet], asked: Combatant, event: Event) -> str:
        is_known = fight.unit(self.unit).side == asked.side
        return f"take {self._taken(fight, event, against_damage(fight, event))}" if is_known else ""

    def _announce(self, fight: Fight[Sheet]) -> None:
        if untouchable_by(fight.unit(self.unit)) is None:
            super()._announce(fight)

    def finish(self, fight: Fight[Sheet]) -> None:
        unit, event = fight.unit(self.unit), self.event
        if unit.sheet.destroyed:
            return
        defences = against_damage(fight, event)
        taken = self._taken(fight, event, defences)
        count(fight, defences)
        details = (Detail("Dealt", damage_text(event.damage)),)
        if _is_grunt(unit) and "saved" in event.kinds:
            taken = DamageTaken(0, 0, 0, (("Grunt", "no damage on a passed save"),))
        take_damage(fight, unit, taken, self.cause, event, details)

    def _taken(self, fight: Fight[Sheet], event: Event, defences: Standing) -> DamageTaken:
        return damage_taken(fight.unit(self.unit), cast(Amounts, event.damage), self.ap, defences)


def pending_damage(
    unit: Combatant, dealt: Amounts, ap: bool = False, cause: str = "", kinds: tuple[str, ...] = ()
) -> PendingDamage:
    event = Event("damage", unit.id, kinds=kinds, damage=cast(dict[str, int], dealt))
    return PendingDamage(unit=unit.id, event=event, ap=ap, cause=cause)


def deal_damage(
    fight: Fight[Sheet], unit: Combatant, dealt: Amounts, *, ap: bool = False, cause: str = ""
) -> None:
    """For damage that no unit deals."""
    run_now(fight, pending_damage(unit, dealt, ap, cause))


def take_damage(
    fight: Fight[Sheet],
    unit: Combatant,
    taken: DamageTaken,
    cause: str = "",
    event: Event | None = None,
    details: Sequence[Detail] = (),
) -> None:
    """Take what has got through, log it, and queue any Structure and Stress checks."""
    unit = fight.unit(unit.id)
    breaks = taken.damage >= unit.sheet.hp + unit.sheet.overshield and not unit.sheet.holds_together
    if breaks and is_heard(fight, "about_to_lose_structure"):
        at_stake = replace(event or Event("", unit.id), phase="about_to_lose_structure", effects=())
        step = StructureAtStake(
            unit=unit.id, event=at_stake, taken=taken, cause=cause, dealt=event, details=tuple(details)
        )
        run_now(fight, step)
    else:
        _take(fight, unit, taken, cause, event, details)


class StructureAtStake(EventStep, frozen=True, kw_only=True, tag="structure_at_stake"):
    """Damage that would cost Structure. Abilities may save each point in turn, and `lost` were not saved."""

    taken: DamageTaken
    cause: str
    dealt: Event | None
    details: tuple[Detail, ...]
    lost: int = 0

    def finish(self, fight: Fight[Sheet]) -> None:
        unit, taken = fight.unit(self.unit), self.taken
        sheet = unit.sheet
        enough = sheet.overshield + sheet.hp + self.lost * sheet.max_hp
        if cause := Standing(self.event.effects).trait("keeps_structure"):
            damage = min(taken.damage, enough - 1)
            working = (*taken.working, (cause, "stops at 1 HP"))
            taken = DamageTaken(damage, min(damage, taken.burn), taken.heat, working)
        elif taken.damage >= enough + sheet.max_hp and self.lost + 1 < sheet.structure:
            fight.then(replace(self, event=replace(self.event, effects=()), lost=self.lost + 1))
            return
        _take(fight, unit, taken, self.cause, self.dealt, self.details)


def _is_grunt(unit: Combatant) -> bool:
    return unit.sheet.npc is not None and "grunt" in unit.sheet.npc.templates


def _take(
    fight: Fight[Sheet],
    unit: Combatant,
    taken: DamageTaken,
    cause: str,
    event: Event | None,
    details: Sequence[Detail],
) -> None:
    sheet = unit.sheet
    if sheet.destroyed:
        return
    if event and (taken.damage or taken.heat):
        # Armor and Resistance leave one figure for the three physical types, which goes to the largest.
        main = max(PHYSICAL, key=lambda kind: event.damage.get(kind, 0))
        through: dict[str, int] = {main: taken.damage - taken.burn, "burn": taken.burn, "heat": taken.heat}
        announce(fight, replace(event, phase="damaged", damage=through))
    shielded = min(sheet.overshield, taken.damage)
    hp, structure = sheet.hp - (taken.damage - shielded), sheet.structure
    is_hurt = taken.damage > shielded
    while is_hurt and hp <= 0 and (structure := max(0, structure - 1)) > 0:
        hp += sheet.max_hp
    outlasts = structure == 0 and (sheet.outlasts or bool(granted(fight, unit, "outlasts_structure")))
    burn = min(MAX_AMOUNT, sheet.burn + taken.burn)
    fight.write(
        unit,
        hp=max(0, hp),
        structure=structure,
        overshield=sheet.overshield - shielded,
        burn=burn,
        outlasts=outlasts,
    )

    working = [*taken.working, *([("Overshield", f"absorbs {shielded}")] if shielded else [])]
    if taken.damage:
        working.append(("HP left", f"{max(0, hp)} of {sheet.max_hp}"))
    attacker = event.attacker if event and "attack" in event.kinds else None
    excess = max(0, taken.damage - shielded - sheet.total_hp)
    fight.tell(
        unit,
        f" takes {taken}{f' from {cause}' if cause else ''}.",
        kind="harm",
        tone="danger" if taken.damage else "warn" if taken.heat else "neutral",
        details=[
            *details,
            *(Detail(label, value, unit.id, _PUBLIC_WORKING.get(label)) for label, value in working),
        ],
        harm=Harm(unit.id, taken.damage, attacker, excess) if taken.damage or not taken.heat else None,
    )
    if unit.is_scenery:
        return
    is_overheated_grunt = taken.heat and _is_grunt(unit) and event and event.attacker != unit.id
    if (structure == 0 and not outlasts) or is_overheated_grunt:
        destroy(fight, unit, event.attacker if event else "")
        return
    fight.then(
        *(StructureCheck(unit=unit.id, left=left) for left in range(sheet.structure - 1, structure - 1, -1))
    )
    if is_hurt and sheet.holds_together:
        fight.then(StructureCheck(unit=unit.id, left=0))
    if taken.heat:
        _take_heat(fight, fight.unit(unit.id), taken.heat)
    if unit.altitude and (structure < sheet.structure or fight.unit(unit.id).sheet.stress < sheet.stress):
        fight.then(StayAloft(unit=unit.id))


def fall_damage(levels: int) -> int:
    return min(9, max(0, levels) // 3 * 3)


def fall(fight: Fight[Sheet], unit: Combatant, levels: int) -> None:
    fight.tell(fight.update(unit, altitude=0), " falls.", tone="warn")
    announce(fight, Event("forced", unit.id, distance=levels))
    if amount := fall_damage(levels):
        deal_damage(fight, unit, {"kinetic": amount}, ap=True, cause="the fall")
    if unit.altitude:
        touch_down(fight, unit)


class StayAloft(Step[Sheet], frozen=True, tag="stay_aloft"):
    """For a flier that has lost Structure or Stress, and that the checks for it have left in the air."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if is_airborne(fight, unit) and fight.rules(HouseRules).strict_flight:
            run_now(fight, FlightSave.of(unit, "agility", "to stay in the air", CHECK_TARGET))


class FlightSave(RollCheck, frozen=True, tag="flight_save"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if not passed:
            fall(fight, unit, unit.altitude)


def _take_heat(fight: Fight[Sheet], unit: Combatant, amount: int) -> None:
    sheet = unit.sheet
    heat, stress = sheet.heat + amount, sheet.stress
    if heat > sheet.heat_cap and (cause := granted(fight, unit, "vents_heat")):
        heat = 0
        fight.tell(unit, f" vents all its heat, because of {cause}.", tone="good")
        announce(fight, Event("vented", unit.id))
        announce(fight, Event("cleared_heat", unit.id))
    elif sheet.npc and sheet.max_stress == 1:
        if heat > sheet.heat_cap and not has_condition(unit, "exposed"):
            give_condition(fight, unit, "exposed", "scene")
            fight.tell(unit, " overheats and is Exposed.", tone="danger")
    else:
        while heat > sheet.heat_cap and stress > 0:
            heat, stress = heat - sheet.heat_cap, stress - 1
            fight.then(StressCheck(unit=unit.id, left=stress))
    fight.write(unit, heat=min(MAX_AMOUNT, heat), stress=stress)
    announce(fight, Event("took_heat", unit.id, damage={"heat": amount}))


class TakeSelfHeat(Step[Sheet], frozen=True, tag="own_heat"):
    """Heat that a unit brings on itself, which only Resistance or Immunity to heat from an ability lessens."""

    amount: str
    cause: str

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed:
            return
        take_own_heat(fight, unit, max(0, fight.roll(self.amount, "heat").total), self.cause)


def take_own_heat(fight: Fight[Sheet], unit: Combatant, amount: int, cause: str) -> None:
    defences = against_damage(fight, Event("damage", unit.id, unit.id, damage={"heat": amount}))
    own = Standing(each for each in defences if each.effect in (Resist("heat"), Grant("immune_to_heat")))
    bare = replace(unit, sheet=replace(unit.sheet, resistances=())) if unit.sheet.heat_cap else unit
    taken = damage_taken(bare, {"heat": amount}, standing=own)
    count(fight, own)
    take_damage(fight, unit, taken, cause)


class BurnCheck(Step[Sheet], frozen=True, tag="burning"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if not unit.sheet.burn or unit.sheet.destroyed or untouchable_by(unit) in ("absent", "in_stasis"):
            return
        run_now(fight, BurnRoll.of(unit, "engineering", "to put out its burn"))


class BurnRoll(RollCheck, frozen=True, tag="burn_check"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if passed:
            fight.write(unit, burn=0)
        else:
            take_damage(fight, unit, _marked_burn(fight, unit), "burn")


def _marked_burn(fight: Fight[Sheet], unit: Combatant) -> DamageTaken:
    """Resistance lessened it when it was marked, and does not do so again."""
    burn = unit.sheet.burn
    defences = against_damage(fight, Event("damage", unit.id, damage={"burn": burn}))
    for cause, left in ((immunity(defences, "burn"), 0), (defences.trait("damage_to_1"), 1)):
        if cause:
            return DamageTaken(min(burn, left), 0, 0, ((cause, f"reduced to {left}"),))
    return DamageTaken(burn, 0, 0, ())
