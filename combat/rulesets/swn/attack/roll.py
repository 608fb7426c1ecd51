"""Rolling an attack on one target, and its damage if it hits."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing
from combat.abilities.records import Result
from combat.abilities.resolution.events import RollStep, announce
from combat.abilities.resolution.paying import count
from combat.engine.checks import AttackRoll, Odds
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.sight import Post
from combat.rulesets.swn.attack.ammunition import start_cooling
from combat.rulesets.swn.attack.hit import HitDamage
from combat.rulesets.swn.attack.modifiers import attack_damage
from combat.rulesets.swn.attack.odds import AttackDie, attack_odds
from combat.rulesets.swn.attack.targeting import AimedAttack, Declaration, Manner
from combat.rulesets.swn.movement.facing import face, face_towards
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

_VERBS: dict[Manner, tuple[str, str]] = {
    "plain": (" hits ", " misses "),
    "charge": ("'s charge hits ", "'s charge misses "),
    "free": ("'s free attack hits ", "'s free attack misses "),
}


def as_declared(attack: Declaration) -> Declaration:
    """Without what a subclass adds, so that a step can store it."""
    return Declaration(**{name: getattr(attack, name) for name in Declaration.__struct_fields__})


def outcome_details(declared: Declaration, die: AttackDie, result: Result) -> tuple[Detail, ...]:
    is_changed = result.succeeds != die.result(result.face).succeeds
    return (*declared.forced_details(), *[Detail("The outcome", "changed by an ability")] * is_changed)


class RollAttack(RollStep, frozen=True, kw_only=True, tag="attack_roll"):
    """The roll against one target. The attack has been paid for, with its switches."""

    declared: Declaration
    weapon: Weapon
    manner: Manner = "plain"
    origin: Post | None = None
    die: AttackDie | None = None
    odds: Odds | None = None

    @classmethod
    def of(cls, aimed: AimedAttack) -> Self:
        return cls(
            unit=aimed.unit.id,
            event=aimed.event,
            declared=as_declared(aimed.declared),
            weapon=aimed.weapon,
            manner=aimed.manner,
            origin=aimed.origin,
        )

    def run(self, fight: Fight[Sheet]) -> None:
        if self.listening is not None or self.is_still_possible(fight):
            super().run(fight)

    def question(self, fight: Fight[Sheet], asked: Combatant, name: str) -> Sequence[str | Combatant]:
        if name != "about_to_be_hit":
            return super().question(fight, asked, name)
        return fight.unit(self.unit), " is about to hit ", fight.unit(self.event.target), f"{self._means}."

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        aimed = self._aimed(fight)
        die, odds = attack_odds(fight, aimed)
        if not aimed.target.hidden:
            count(fight, aimed.standing)
        return replace(self, die=die, odds=odds)

    def roll(self, fight: Fight[Sheet]) -> Result:
        assert self.die
        return self.die.roll(fight)

    def finish(self, fight: Fight[Sheet]) -> None:
        aimed, result = self._aimed(fight), self.event.result
        assert self.odds
        assert self.die
        assert result
        roll = AttackRoll(
            self.odds,
            result.total,
            result.succeeds,
            to_hit=self.die.shown(result),
            look=self.weapon.shown_as,
            shots=0 if self.weapon.is_area else 3 if self.declared.burst else 1,
        )
        verb, details = _VERBS[self.manner][not roll.hit], outcome_details(self.declared, self.die, result)
        if roll.hit:
            damage = attack_damage(fight, aimed)
            hit = HitDamage(
                unit=aimed.target.id,
                event=replace(self.event, phase="damage"),
                damage=damage,
                rolled=damage.roll(fight),
                verb=verb,
                means=self._means,
                names_attacker=True,
                attack=roll,
                details=details,
                weapon=self.weapon,
            )
            run_now(fight, hit)
        else:
            fight.tell(aimed.unit, verb, aimed.target, self._means, ".", attack=roll, details=details)
        announce(fight, replace(self.event, phase="resolved"))

    @property
    def _means(self) -> str:
        return " unarmed" if self.weapon.name == "unarmed" else f" with the {self.weapon.name}"

    def _aimed(self, fight: Fight[Sheet]) -> AimedAttack:
        unit, target, event = fight.unit(self.unit), fight.unit(self.event.target), self.event
        return AimedAttack(
            self.declared, unit, self.weapon, target, self.manner, self.origin, Standing(event.effects), event
        )


class FinishAttack(Step[Sheet], frozen=True, tag="after_attack"):
    """Once every roll is over, the weapon that is named `cools`, and the unit takes a `facing` or turns `towards`."""

    cools: str = ""
    facing: int | None = None
    towards: Hex | None = None

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if any(weapon.name == self.cools for weapon in unit.sheet.weapons):
            start_cooling(fight, unit, self.cools)
        if self.facing is not None:
            face(fight, unit, self.facing)
        elif self.towards is not None and self.towards != unit.at:
            face_towards(fight, unit, self.towards)
