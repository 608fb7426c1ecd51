"""The smallest game that uses every part of the engine, so that the engine's tests name no real one."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from combat.engine.actions import Action, Preview
from combat.engine.checks import AttackRoll, Harm, Modifier, Odds
from combat.engine.display import Badge, Card, Choice, Condition, Meter
from combat.engine.fight import NO
from combat.engine.offers import AtHex, AtUnit, Direct, Offer
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Body, Budget, Description, Ruleset
from combat.engine.steps import Step
from combat.hexes.coords import gap
from combat.hexes.patterns import Pattern
from combat.kit import doors, ready
from combat.kit.areas import Spread, caught, place
from combat.kit.attacks import AttackAction
from combat.kit.cover import cover_from
from combat.kit.movement import AlongPath, Gait, Walk
from combat.kit.movement import Path as Hexes
from combat.kit.orders import Initiative
from combat.kit.placing import Placing

RANGE = 8
BOMB = Spread(Pattern("blast", 1), range=6)


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    hp: int = 3
    size: int = 1
    speed: int = 4
    guard: bool = False
    statuses: tuple[str, ...] = ()
    actions: int = 2


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    to_hit: int = 4


def afford(scene, unit):
    if scene.rationed(unit) and unit.sheet.actions < 1:
        raise Refusal("spent", f"{unit.name} has no action left.")


def spend(fight, unit):
    if fight.rationed(unit):
        fight.write(unit, actions=unit.sheet.actions - 1)


def odds_of(scene, attack, target, origin):
    cover = cover_from(scene, origin, scene.post(target), lambda crossing: crossing.cell.terrain == "woods")
    modifiers = tuple(filter(None, (cover and Modifier("cover", "Woods", -1), attack.by_hand())))
    needed = scene.rules(HouseRules).to_hit - sum(modifier.value for modifier in modifiers)
    chance = attack.forced_chance(min(6, max(0, 7 - needed)) / 6)
    return Odds(
        attack.unit,
        target.id,
        attack.weapon,
        modifiers,
        chance,
        roll="d6",
        against="Defence",
        harm=chance / target.sheet.hp,
    )


def hurt(fight, unit, amount, attacker=None):
    fight.write(unit, hp=unit.sheet.hp - amount)
    fight.tell(unit, f" takes {amount}.", harm=Harm(unit.id, amount, attacker))


class Attack(AttackAction[Sheet], frozen=True, tag="attack"):
    def aimed(self, scene):
        """The area, if any, and the odds against each target."""
        unit = scene.unit(self.unit)
        if self.weapon == "bomb":
            area = place(scene, unit, BOMB, self.placement)
            return area.hexes, [odds_of(scene, self, each, area.origin) for each in caught(scene, area)]
        target = self.chosen_target(scene)
        if scene.distance(unit, target) > RANGE or not scene.sees(unit, target):
            raise Refusal("out_of_range", f"{target.name} is out of range or sight.")
        return (), [odds_of(scene, self, target, scene.post(unit))]

    def preview(self, scene):
        afford(scene, scene.unit(self.unit))
        hexes, attacks = self.aimed(scene)
        return Preview(hexes=hexes, attacks=tuple(attacks))

    def perform(self, fight):
        spend(fight, fight.unit(self.unit))
        fight.then(Shoot(unit=self.unit, attack=self))


class Shoot(Step[Sheet], frozen=True, tag="shoot"):
    attack: Attack

    def run(self, fight):
        unit = fight.unit(self.unit)
        hexes, attacks = self.attack.aimed(fight)
        if hexes:
            fight.tell(unit, " throws a bomb.", area=hexes)
        for odds in attacks:
            target = fight.unit(odds.target)
            total = fight.roll("d6", "attack").total + odds.modifier
            hit = self.attack.forced_hit(total >= fight.rules(HouseRules).to_hit)
            fight.tell(
                unit, " hits " if hit else " misses ", target, ".", attack=AttackRoll(odds, total, hit)
            )
            if hit:
                hurt(fight, target, 1, unit.id)


class Strike(Step[Sheet], frozen=True, tag="strike"):
    target: str

    def run(self, fight):
        target = fight.unit(self.target)
        if fight.in_play(target):
            choices = (Choice("yes", "Strike", chance=0.5), NO)
            fight.ask(
                self, fight.unit(self.unit), target, " is leaving. Strike?", choices=choices, about=target
            )

    def answered(self, fight, choice):
        if choice == "yes":
            fight.then(Shoot(unit=self.unit, attack=Attack(unit=self.unit, weapon="gun", target=self.target)))


class Stride(Gait[Sheet]):
    def provoked(self, leaving):
        guards = [enemy for enemy in self.scene.enemies_of(self.unit) if enemy.sheet.guard]
        return frozenset(each.id for each in guards if gap(self.scene.hexes(each), self.hexes(leaving)) == 1)


class March(Walk[Sheet], frozen=True, tag="march"):
    def gait(self, scene, unit):
        return Stride(scene, unit, unit.sheet.speed)

    def reaction(self, unit, enemy):
        return Strike(unit=enemy.id, target=unit.id)


class Move(Action[Sheet], frozen=True, tag="move"):
    path: Hexes

    can_be_taken_back = True

    def preview(self, scene):
        unit = scene.unit(self.unit)
        afford(scene, unit)
        return Stride(scene, unit, unit.sheet.speed).preview(self.path)

    def perform(self, fight):
        spend(fight, fight.unit(self.unit))
        fight.then(March(unit=self.unit, path=self.path))


class Ready(ready.Ready[Sheet], frozen=True, tag="ready"):
    check_price = staticmethod(afford)
    pay = staticmethod(spend)


class UseDoor(doors.UseDoor[Sheet], frozen=True, tag="door"):
    check_price = staticmethod(afford)
    pay = staticmethod(spend)


class Quickest(Initiative[Sheet]):
    die = "d6"


class Skirmish(Ruleset[Sheet]):
    id = "skirmish"
    title = "Skirmish"
    sheet_type = Sheet
    house_rules_type = HouseRules
    actions = (Move, Attack, Ready, UseDoor)
    steps = (March, Strike, Shoot)
    turn_order = Quickest()
    demo = Path(__file__).with_name("demo.json")
    conditions = (Condition("dazed", Badge("Dazed")),)

    def body(self, unit):
        return Body(size=unit.sheet.size, defeated=unit.sheet.hp <= 0, leaves_wreck=unit.sheet.size > 1)

    def describe(self, unit, scene):
        public = Card(badges=tuple(Badge(status.title()) for status in unit.sheet.statuses))
        private = replace(public, meters=(Meter("HP", unit.sheet.hp, 3),))
        return Description(min(1, max(0, unit.sheet.hp / 3)), public, private)

    def situation(self, scene, unit):
        return None

    def offers(self, scene, unit):
        def check():
            afford(scene, unit)

        move = AlongPath(Stride(scene, unit, unit.sheet.speed), lambda path: Move(unit=unit.id, path=path))
        gun = AtUnit(lambda target: Attack(unit=unit.id, weapon="gun", target=target.id))
        bomb = Placing(BOMB, lambda placement: Attack(unit=unit.id, weapon="bomb", **asdict(placement)))
        door = AtHex(lambda at: UseDoor(unit=unit.id, beyond=at), lambda: doors.doors_beside(scene, unit))
        yield Offer("move", "Move", "move", "move", move, check=check)
        yield Offer("gun", "Gun", "gun", "attack", gun, check=check)
        yield Offer("bomb", "Bomb", "blast", "attack", bomb, check=check)
        yield Offer("door", "Door", "door", "action", door, check=check)
        yield Offer("ready", "Ready", "ready", "action", Direct(Ready(unit=unit.id)), confirm=True)

    def budget(self, scene, unit):
        return Budget((Meter("Actions", unit.sheet.actions, 2, pips=True),), unit.sheet.actions > 0)

    def begin_turn(self, fight, unit):
        fight.write(unit, actions=2)

    def damage(self, fight, unit, amount, kind):
        hurt(fight, unit, amount)

    def heal(self, fight, unit, amount, kind):
        fight.tell(fight.write(unit, hp=unit.sheet.hp + amount), f" regains {amount}.")

    def set_condition(self, fight, unit, condition, on):
        others = tuple(status for status in unit.sheet.statuses if status != condition)
        fight.write(unit, statuses=(*others, condition) if on else others)


RULESET = Skirmish()
