"""Rolling one weapon against one target, and resolving its hits one by one (M9, M10)."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from combat.abilities.definition.ability import Roll
from combat.abilities.queries.listeners import Listener
from combat.abilities.queries.standing import Standing
from combat.abilities.queries.testing import amount_of
from combat.abilities.records import Event, Result
from combat.abilities.resolution.events import RollStep, announce
from combat.abilities.resolution.paying import count
from combat.dice.notation import parse
from combat.dice.odds import at_least
from combat.engine.checks import AttackRoll, Harm, Odds
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.rulesets.mecha.attack.hit_location import rolled_part
from combat.rulesets.mecha.attack.odds import OpposedRoll
from combat.rulesets.mecha.checks import DIE, total_of
from combat.rulesets.mecha.conditions import add_condition, is_immune
from combat.rulesets.mecha.damage.calculation import DamageTaken, Hit, Piercing, after_hit
from combat.rulesets.mecha.damage.taking import PendingDamage, against_hit, damage_text
from combat.rulesets.mecha.sheet.body_parts import BodyPart, is_destroyed, remaining_parts
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import counted


class RollAttack(RollStep, frozen=True, kw_only=True, tag="attack_roll"):
    """`ruling` is the GM's, for the log."""

    opposed: OpposedRoll
    ruling: tuple[Detail, ...] = ()
    odds: Odds | None = None

    def is_still_possible(self, fight: Fight[Sheet]) -> bool:
        attacker = fight.state.units.get(self.unit)
        return (
            attacker is not None and not fight.defeated(attacker) and self.event.target in fight.state.units
        )

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        standing = Standing(self.event.effects)
        opposed = self.opposed.with_abilities(fight, standing)
        odds = opposed.odds(fight, self.event, standing)
        if not fight.unit(self.event.target).hidden:
            count(fight, standing)
        return replace(self, opposed=opposed, odds=odds)

    def roll(self, fight: Fight[Sheet]) -> Result:
        """A reroll is of the attacker's die alone."""
        opposed, face = self.opposed, fight.roll(DIE, "attack").total
        if earlier := self.event.result:
            defence = opposed.scoring.defence_in(earlier)
        else:
            die = fight.roll(DIE, "defence").total if opposed.defender_rolls else 0
            defence = die + total_of(opposed.defence)
        return opposed.scoring.result(face, face + total_of(opposed.attack), defence)

    def question(self, fight: Fight[Sheet], asked: Combatant, name: str) -> Sequence[str | Combatant]:
        attacker, target, result = fight.unit(self.unit), fight.unit(self.event.target), self.event.result
        weapon = f" with the {self.opposed.weapon.name}"
        if result is None:
            return attacker, " attacks ", target, f"{weapon}."
        hits = self.opposed.scoring.hits_in(result)
        verb = " is about to hit " if hits else " is about to miss "
        return attacker, verb, target, f"{_times(hits)}{weapon}, on a total of {result.total}."

    def _choice(
        self, fight: Fight[Sheet], unit: Combatant, taken: Sequence[tuple[Listener, int]], is_only: bool
    ) -> Choice:
        """A block or a parry shows the chance that its roll passes."""
        choice = super()._choice(fight, unit, taken, is_only)
        match taken[0][0].held.ability.do:
            case (Roll(amount=amount, against=str(against)),) if len(taken) == 1:
                context = replace(taken[0][0].context, points=taken[0][1])
                rolled, needed = (amount_of(fight, context, each) for each in (amount, against))
                if rolled.terms == parse(DIE).terms:
                    return replace(choice, chance=at_least(rolled, needed.bonus))
        return choice

    def finish(self, fight: Fight[Sheet]) -> None:
        if not (hits := self._rolled_hits(fight)):
            self.tell(fight, fight.unit(self.event.target), [])
            announce(fight, replace(self.event, phase="resolved"))
            return
        pending = AttackHits.of(
            self._hitting(),
            hits,
            ap=self.opposed.weapon.ap,
            knockout=self.opposed.knockout,
            attack=replace(self, event=replace(self.event, effects=())),
        )
        run_now(fight, pending)

    def tell(self, fight: Fight[Sheet], target: Combatant, hits_taken: list[DamageTaken]) -> None:
        opposed, result, hits = self.opposed, self.event.result, len(hits_taken)
        assert result
        assert self.odds
        defence, taken = opposed.scoring.defence_in(result), sum(hit.taken for hit in hits_taken)
        details = [
            *(Detail(f"Defender: {each.label}", f"{each.value:+}", of=target.id) for each in opposed.defence),
            Detail("Defence total", str(defence), of=target.id),
            Detail("Margin", f"{result.total - defence:+}: {counted(hits, 'hit')}", of=target.id),
            *self.ruling,
            *(
                hit.detail(f"Hit {number}" + f": {hit.part.label}" * (not target.is_scenery), target)
                for number, hit in enumerate(hits_taken, start=1)
            ),
        ]
        locations = tuple(each.part.location for each in hits_taken)
        fight.tell(
            fight.state.units.get(self.unit, "Someone"),
            " hits " if hits else " misses ",
            target,
            _outcome_text(opposed, target, hits_taken),
            attack=AttackRoll(
                self.odds,
                result.total,
                hits > 0,
                hits=hits,
                locations=locations,
                to_hit=opposed.shown(result),
                look=opposed.weapon.shown_as,
                shots=0 if opposed.weapon.pattern else opposed.scoring.burst,
            ),
            harm=Harm(target.id, taken, self.unit) if hits else None,
            details=details,
        )

    def _hitting(self) -> Event:
        return replace(self.event, kinds=(*self.event.kinds, "hit"))

    def _rolled_hits(self, fight: Fight[Sheet]) -> list[Hit]:
        """Each is placed on the body as those before it would leave it."""
        opposed, hits, sheet = self.opposed, list[Hit](), fight.unit(self.event.target).sheet
        assert self.event.result
        standing, piercing = (
            Standing(self.event.effects),
            Piercing(opposed.weapon.ap, lethal=not opposed.knockout),
        )
        for _ in range(opposed.scoring.hits_in(self.event.result)):
            if hits:
                sheet, _ = after_hit(sheet, hits[-1], piercing, against_hit(fight, self._hitting(), hits[-1]))
            part, damage = _part_hit(fight, opposed, sheet, hits), opposed.weapon.damage
            amount = fight.roll(damage, "damage").total if isinstance(damage, str) else damage
            amount += sum(fight.roll(dice, "bonus_damage").total for _, dice in standing.amounts("damage"))
            hits.append(Hit(part, max(0, amount), standing.damage_type() or opposed.weapon.measure))
        count(fight, standing)
        return hits


class AttackHits(PendingDamage, frozen=True, kw_only=True, tag="attack_hits"):
    """One entry tells of the roll and its hits together."""

    attack: RollAttack

    def tell(self, fight: Fight[Sheet], unit: Combatant, hits_taken: list[DamageTaken]) -> None:
        self.attack.tell(fight, unit, hits_taken)

    def follow(self, fight: Fight[Sheet], hits_taken: list[DamageTaken]) -> None:
        target = fight.unit(self.unit)
        if (
            self.attack.opposed.weapon.entangles
            and not all(hit.stopped_by for hit in hits_taken)
            and not target.is_scenery
            and "entangled" not in target.sheet.statuses
            and not is_destroyed(target.sheet)
            and not is_immune(fight, target, "entangled")
        ):
            fight.tell(add_condition(fight, target, "entangled"), " is entangled.", tone="warn")
        announce(fight, replace(self.event, phase="resolved"))


def _part_hit(fight: Fight[Sheet], opposed: OpposedRoll, sheet: Sheet, earlier: list[Hit]) -> BodyPart:
    """Choose where a hit lands (M10). A linked weapon whose called part has just been destroyed hits at random."""
    if earlier and (opposed.weapon.fire == "autofire" or len(sheet.locations) == 1):
        return earlier[0].part
    called = None if earlier else opposed.called
    if called and (is_destroyed(sheet) or any(part.id == called.id for part in remaining_parts(sheet))):
        return called
    return rolled_part(fight, sheet)


def _times(hits: int) -> str:
    """In words, since it follows a name that may end in a number."""
    words = dict(enumerate(("three", "four", "five", "six", "seven", "eight", "nine", "ten"), 3))
    return "" if hits < 2 else " twice" if hits == 2 else f" {words.get(hits, hits)} times"


def _outcome_text(opposed: OpposedRoll, target: Combatant, hits_taken: list[DamageTaken]) -> str:
    opening = f"{_times(len(hits_taken))} with the {opposed.weapon.name}"
    if not hits_taken:
        return f"{opening}."
    if all(hit.stopped_by for hit in hits_taken):
        return f"{opening}, but the {hits_taken[0].stopped_by} holds."
    if not any(hit.taken for hit in hits_taken):
        was_stopped = opposed.weapon.damage != 0 and all(hit.part.armor for hit in hits_taken)
        return f"{opening}, but the armour holds." if was_stopped else f"{opening}, for no damage."
    return f"{opening}: {damage_text(target, hits_taken)}{', non-lethal' if opposed.knockout else ''}."
