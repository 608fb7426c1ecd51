"""A snowball fight: move and throw once a turn, and three hits send you indoors."""

import pathlib
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from combat.abilities.hook import RulesetWithAbilities, SheetWithAbilities
from combat.dice.odds import at_least
from combat.engine.actions import Action, Preview
from combat.engine.checks import AttackRoll, Harm, Modifier, Odds, ToHit
from combat.engine.display import Card, Choice, Meter
from combat.engine.fight import NO, Fight
from combat.engine.offers import AtUnit, Offer
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Body, Budget, Description
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.engine.steps import Step
from combat.kit.attacks import AttackAction
from combat.kit.cover import cover_from
from combat.kit.movement import AlongPath, Gait, Path, Walk
from combat.kit.orders import AlternatingSides

SPEED, RANGE, WARMTH = 4, 7, 3
Bookkeeping = Annotated[tuple[str, ...], Meta(extra_json_schema={"hidden": True})]
COCOA = {
    "id": "cocoa",
    "name": "Hot cocoa",
    "use": {"kind": "activated"},
    "choose": [{"kind": "units", "among": "allies", "range": 1}],
    "do": [{"kind": "heal", "amount": "1"}],
    "limit": {"uses": 1, "per": "scene"},
}


class Sheet(SheetWithAbilities, frozen=True):
    warmth: Annotated[int, Meta(ge=0, le=WARMTH, title="Warmth")] = WARMTH
    aim: Annotated[int, Meta(ge=-3, le=3, title="Aim")] = 0
    done: Bookkeeping = ()


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    to_hit: Annotated[int, Meta(ge=2, le=12, title="Roll needed on 2d6")] = 7


def check(scene: Scene[Sheet], unit: Unit[Sheet], what: str) -> None:
    if scene.rationed(unit) and what in unit.sheet.done:
        raise Refusal("spent", f"{unit.name} can {what} only once a turn.")


def spend(fight: Fight[Sheet], unit: Unit[Sheet], what: str) -> None:
    if fight.rationed(unit):
        fight.write(unit, done=(*unit.sheet.done, what))


class Moving(Walk[Sheet], frozen=True, tag="trudge"):
    def gait(self, scene: Scene[Sheet], unit: Unit[Sheet]) -> Gait[Sheet]:
        return Gait(scene, unit, SPEED)


class Move(Action[Sheet], frozen=True, tag="move"):
    path: Path

    def preview(self, scene: Scene[Sheet]) -> Preview:
        check(scene, scene.unit(self.unit), "move")
        return Gait(scene, scene.unit(self.unit), SPEED).preview(self.path)

    def perform(self, fight: Fight[Sheet]) -> None:
        spend(fight, fight.unit(self.unit), "move")
        fight.then(Moving(unit=self.unit, path=self.path))


class Throw(AttackAction[Sheet], frozen=True, tag="attack"):
    def odds(self, scene: Scene[Sheet]) -> Odds:
        unit, target = scene.unit(self.unit), self.chosen_target(scene)
        if scene.distance(unit, target) > RANGE or not scene.sees(unit, target):
            raise Refusal("out_of_range", f"A snowball needs a clear line, and flies {RANGE} hexes.")
        cover = cover_from(scene, scene.post(unit), scene.post(target), lambda at: at.cell.terrain == "woods")
        reasons = (
            Modifier("aim", "Aim", unit.sheet.aim),
            cover and Modifier("cover", "Trees", -2),
            *Snowballs.attack_modifiers(scene, unit, target),
            self.by_hand(),
        )
        modifiers = tuple(reason for reason in reasons if reason)
        needed = scene.rules(HouseRules).to_hit - sum(modifier.value for modifier in modifiers)
        chance = self.forced_chance(at_least("2d6", needed))
        return Odds(
            unit.id, target.id, "snowball", modifiers, chance, "2d6", harm=chance / target.sheet.warmth
        )

    def preview(self, scene: Scene[Sheet]) -> Preview:
        check(scene, scene.unit(self.unit), "throw")
        return Preview(attacks=(self.odds(scene),))

    def perform(self, fight: Fight[Sheet]) -> None:
        spend(fight, fight.unit(self.unit), "throw")
        if not self.roll(fight):
            fight.then(ThrowBack(unit=self.chosen_target(fight).id, thrower=self.unit))

    def roll(self, fight: Fight[Sheet]) -> bool:
        """Returns whether it hit."""
        unit, target, odds = fight.unit(self.unit), self.chosen_target(fight), self.odds(fight)
        total = fight.roll("2d6", "attack").total + odds.modifier
        hit = self.forced_hit(total >= fight.rules(HouseRules).to_hit)
        needed = fight.rules(HouseRules).to_hit - odds.modifier
        roll = AttackRoll(odds, total, hit, to_hit=ToHit(needed), look="thrown")
        fight.tell(unit, " hits " if hit else " misses ", target, ".", attack=roll)
        Snowballs.announce_attack(fight, unit, target, hit)
        if hit:
            fight.ruleset.damage(fight, target, 1, "cold")
        return hit


class ThrowBack(Step[Sheet], frozen=True, tag="throw_back"):
    """A reaction: a unit that was missed may throw the snowball back at the `thrower`."""

    thrower: str

    @property
    def throw(self) -> Throw:
        return Throw(unit=self.unit, weapon="snowball", target=self.thrower)

    def run(self, fight: Fight[Sheet]) -> None:
        unit, thrower = fight.unit(self.unit), fight.unit(self.thrower)
        if "throw back" not in unit.sheet.done:
            choices = (Choice("yes", "Throw it back", chance=self.throw.odds(fight).chance), NO)
            fight.ask(self, unit, thrower, " missed. Throw it back?", choices=choices, about=thrower)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        if choice != NO.id:
            spend(fight, fight.unit(self.unit), "throw back")
            self.throw.roll(fight)


class Snowballs(RulesetWithAbilities[Sheet]):
    id = "snowballs"
    title = "Snowballs"
    sheet_type = Sheet
    house_rules_type = HouseRules
    actions = (Move, Throw)
    steps = (Moving, ThrowBack)
    turn_order = AlternatingSides[Sheet]()
    damage_kinds = ("cold",)
    demo = pathlib.Path(__file__).with_name("demo.json")
    ability_catalogue = (COCOA,)

    def body(self, unit: Unit[Sheet]) -> Body:
        return Body(defeated=unit.sheet.warmth == 0)

    def describe(self, unit: Unit[Sheet], scene: Scene[Sheet]) -> Description:
        card = Card(meters=(Meter("Warmth", unit.sheet.warmth, WARMTH, pips=True),))
        return Description(unit.sheet.warmth / WARMTH, public=card, private=card)

    def offers(self, scene: Scene[Sheet], unit: Unit[Sheet]) -> Iterable[Offer[Sheet]]:
        move = AlongPath(Gait(scene, unit, SPEED), lambda path: Move(unit=unit.id, path=path))
        throw = AtUnit[Sheet](lambda target: Throw(unit=unit.id, weapon="snowball", target=target.id))
        yield Offer("move", "Move", "move", "move", move, check=lambda: check(scene, unit, "move"))
        yield Offer("throw", "Throw", "target", "attack", throw, check=lambda: check(scene, unit, "throw"))

    def budget(self, scene: Scene[Sheet], unit: Unit[Sheet]) -> Budget:
        return Budget(unspent="throw" not in unit.sheet.done)

    def check_ability_cost(self, scene: Scene[Sheet], unit: Unit[Sheet]) -> None:
        check(scene, unit, "throw")

    def pay_ability_cost(self, fight: Fight[Sheet], unit: Unit[Sheet]) -> None:
        spend(fight, unit, "throw")

    def begin_turn(self, fight: Fight[Sheet], unit: Unit[Sheet]) -> None:
        fight.write(unit, done=())

    def damage(self, fight: Fight[Sheet], unit: Unit[Sheet], amount: int, kind: str) -> None:
        unit = fight.write(unit, warmth=max(0, unit.sheet.warmth - amount))
        fight.tell(unit, " shivers." if unit.sheet.warmth else " goes indoors.", harm=Harm(unit.id, amount))

    def heal(self, fight: Fight[Sheet], unit: Unit[Sheet], amount: int, kind: str) -> None:
        fight.tell(fight.write(unit, warmth=min(WARMTH, unit.sheet.warmth + amount)), " warms up.")


RULESET = Snowballs()
