"""Taking damage, once reactions have had their say, and repairing it."""

from collections.abc import Sequence
from typing import Any, Self, get_args

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing, against_damage
from combat.abilities.records import Event
from combat.abilities.resolution.events import EventStep, announce_damage
from combat.abilities.resolution.paying import count
from combat.engine.checks import Harm
from combat.engine.crew import get_out
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene, pilot_of
from combat.engine.steps import Step
from combat.kit.healing import tell_regained
from combat.rulesets.mecha.attack.hit_location import rolled_part
from combat.rulesets.mecha.conditions import land_if_unable_to_fly, move_off_occupied_hex
from combat.rulesets.mecha.damage.calculation import DamageTaken, Hit, Piercing, after_hit
from combat.rulesets.mecha.damage.defeat import apply_losses, joined_with_and
from combat.rulesets.mecha.damage.stun import roll_stun
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import (
    is_destroyed,
    is_vital,
    locations,
    with_kills,
    with_loss_effects,
)
from combat.rulesets.mecha.sheet.fields import PartKind
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted

_PART_KINDS = frozenset((*get_args(PartKind), "weapon"))


def against_hit(scene: Scene[Sheet], event: Event, hit: Hit) -> Standing:
    """A passive is tested for each hit, with the one part that it lands on."""
    kinds = (*(kind for kind in event.kinds if kind not in _PART_KINDS), hit.part.kind)
    return against_damage(
        scene, replace(event, phase="damage", kinds=kinds, damage={hit.measure: hit.amount})
    )


def damage_text(unit: Combatant, hits_taken: Sequence[DamageTaken]) -> str:
    """Such as "3 Kills to the head and torso"."""
    harmed = [hit for hit in hits_taken if hit.taken] or hits_taken
    where = joined_with_and(list(dict.fromkeys(hit.part.label for hit in harmed)))
    amount = counted(sum(hit.taken for hit in hits_taken), unit.sheet.damage_unit)
    return amount if unit.is_scenery else f"{amount} to the {where}"


class PendingDamage(EventStep, frozen=True, kw_only=True, tag="damage"):
    """All the hits of one roll are one event, so a reaction is asked for once and holds for each of them."""

    hits: tuple[Hit, ...]
    ap: bool = False
    ignores_armor: bool = False
    knockout: bool = False
    cause: str = ""

    @classmethod
    def of(cls, event: Event, hits: Sequence[Hit], **fields: Any) -> Self:
        dealt: dict[str, int] = {}
        for hit in hits:
            dealt[hit.measure] = dealt.get(hit.measure, 0) + hit.amount
        kinds = tuple(dict.fromkeys((*event.kinds, *(hit.part.kind for hit in hits))))
        # Nobody reacts to damage of 0, such as a net's.
        event = replace(event, phase="damage" if any(dealt.values()) else "", kinds=kinds, damage=dealt)
        return cls(unit=event.target, event=event, hits=tuple(hits), **fields)

    def question(self, fight: Fight[Sheet], asked: Combatant, name: str) -> Sequence[str | Combatant]:
        unit = fight.unit(self.unit)
        if unit.side != asked.side:
            return super().question(fight, asked, name)
        return unit, f" is about to take {damage_text(unit, self._worked_out(fight, self.event)[1])}."

    def outcome(self, fight: Fight[Sheet], asked: Combatant, event: Event) -> str:
        unit, taken = fight.unit(self.unit), sum(hit.taken for hit in self._worked_out(fight, event)[1])
        return f"take {counted(taken, unit.sheet.damage_unit)}" if unit.side == asked.side else ""

    def finish(self, fight: Fight[Sheet]) -> None:
        before = fight.unit(self.unit)
        sheet, hits_taken, standings = self._worked_out(fight, self.event)
        land_if_unable_to_fly(fight, fight.update(before, sheet=sheet))
        count(fight, *standings)
        self.tell(fight, before, hits_taken)
        if before.is_scenery:
            self.follow(fight, hits_taken)
            return
        if not fight.defeated(before):
            taken = sum(hit.taken for hit in hits_taken)
            announce_damage(fight, self.event, {"hits" if sheet.is_person else "kills": taken})
        knockout = self.knockout and not all(hit.stopped_by for hit in hits_taken)
        apply_losses(fight, before, hits_taken, knockout, self.event.attacker)
        if is_destroyed(sheet) and pilot_of(fight, before):
            fight.then(ThrownClear(unit=self.unit))
        self.follow(fight, hits_taken)

    def tell(self, fight: Fight[Sheet], unit: Combatant, hits_taken: list[DamageTaken]) -> None:
        taken = sum(hit.taken for hit in hits_taken)
        fight.tell(
            unit,
            f" takes {damage_text(unit, hits_taken)}{f' from {self.cause}' * bool(self.cause)}.",
            tone="danger" if taken else "neutral",
            harm=Harm(unit.id, taken),
            details=[hit.detail(hit.part.label.capitalize(), unit) for hit in hits_taken],
        )

    def follow(self, fight: Fight[Sheet], hits_taken: list[DamageTaken]) -> None:
        """Whatever else the hits do."""

    def _worked_out(
        self, scene: Scene[Sheet], event: Event
    ) -> tuple[Sheet, list[DamageTaken], list[Standing]]:
        sheet, hits_taken = scene.unit(self.unit).sheet, []
        piercing = Piercing(self.ap, self.ignores_armor, lethal=not self.knockout)
        standings = [against_hit(scene, event, hit) for hit in self.hits]
        for hit, standing in zip(self.hits, standings, strict=True):
            sheet, taken = after_hit(sheet, hit, piercing, standing)
            hits_taken.append(taken)
        return sheet, hits_taken, standings


class ThrownClear(Step[Sheet], frozen=True, tag="thrown_clear"):
    """The pilot of the wreck called `unit` comes out beside it and rolls for stun, unless its powerplant explodes."""

    def run(self, fight: Fight[Sheet]) -> None:
        wreck = fight.unit(self.unit)
        if (pilot := pilot_of(fight, wreck)) is None:
            return
        pilot = get_out(fight, pilot)
        fight.tell(pilot, " is thrown from the wreck of ", wreck, ".", tone="warn")
        if is_destroyed(pilot.sheet):
            return
        if fight.roll("d10", "powerplant").total > fight.rules(HouseRules).powerplant_explodes_on:
            fight.tell(wreck, "'s powerplant holds.", kind="roll")
            roll_stun(fight, pilot, knocks_out=False, attacker="")
            return
        fight.tell(wreck, "'s powerplant explodes.", tone="danger")
        hit = Hit(rolled_part(fight, pilot.sheet), 1, "kills")
        run_now(fight, PendingDamage.of(Event("damage", pilot.id), [hit], cause="the explosion"))


def heal(fight: Fight[Sheet], unit: Combatant, in_hits: int) -> None:
    """Restore the vital parts first, and then the others in the sheet's order. Armour stays worn."""
    sheet = unit.sheet
    left = given = in_hits if sheet.is_person else in_hits // HITS_IN_A_KILL
    for part in sorted(locations(sheet), key=lambda part: not is_vital(sheet, part.id)):
        restored = min(left, part.max_kills - part.kills)
        sheet = with_kills(sheet, part, part.kills + restored, part.armor)
        left -= restored
    unit = move_off_occupied_hex(fight, fight.update(unit, sheet=with_loss_effects(sheet)))
    tell_regained(fight, unit, counted(given - left, sheet.damage_unit), counted(given, sheet.damage_unit))
