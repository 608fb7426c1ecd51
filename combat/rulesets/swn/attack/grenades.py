"""Grenades: one throw at a hex, a scatter on a miss, and an Evasion save for half."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple, Self

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing
from combat.abilities.records import Event, Result
from combat.abilities.resolution.events import RollStep, announce
from combat.abilities.resolution.paying import count
from combat.dice.odds import chances
from combat.engine.checks import AttackRoll, Modifier, Odds
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.hexes.patterns import blast
from combat.hexes.sight import post_at
from combat.kit.areas import Area, caught
from combat.rulesets.swn.attack.modifiers import long_range, own_modifiers
from combat.rulesets.swn.attack.odds import AttackDie, odds_against
from combat.rulesets.swn.attack.roll import as_declared, outcome_details
from combat.rulesets.swn.attack.targeting import Declaration, spread_of
from combat.rulesets.swn.checks import applicable, save_event, total_of
from combat.rulesets.swn.damage.calculation import Damage, weapon_damage, with_abilities
from combat.rulesets.swn.damage.scenery import blast_scenery
from combat.rulesets.swn.damage.taking import PendingDamage, SaveAgainstDamage
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

# A hex is as easy to hit as an unarmoured person.
_GROUND_AC = 9
_GROUND = f"AC {_GROUND_AC} for a hex"
_SCATTER_METRES = "1d10"


class Throw(NamedTuple):
    """It attacks a hex, so its event has the thrower as the target."""

    declared: Declaration
    unit: Combatant
    weapon: Weapon
    area: Area
    standing: Standing
    event: Event

    @classmethod
    def of(cls, scene: Scene[Sheet], declared: Declaration, weapon: Weapon, area: Area) -> "Throw":
        unit, plan = scene.unit(declared.unit), declared.plan(scene, weapon)
        standing = plan.standing(None)
        return cls(declared, unit, weapon, area, standing, plan.event(unit, standing))

    def modifiers(self, scene: Scene[Sheet]) -> tuple[Modifier, ...]:
        distance = scene.distance(self.unit, self.area.origin)
        return applicable(
            *own_modifiers(scene, self.unit, self.weapon),
            long_range(scene, self.weapon, distance, self.standing.total("range")),
            *self.standing.modifiers("attack"),
            self.declared.by_hand(),
        )

    def die(self, scene: Scene[Sheet]) -> AttackDie:
        return AttackDie.of(scene, self.declared, total_of(self.modifiers(scene)) + _GROUND_AC)

    def damage(self, scene: Scene[Sheet]) -> Damage:
        return with_abilities(weapon_damage(scene, self.weapon), self.standing)

    def summary(self, scene: Scene[Sheet]) -> str:
        die = self.die(scene)
        needed, (chance, _) = die.lowest_hit, die.chance(scene, self.event)
        return f"On the mark on {needed}+ ({chance:.0%}); a miss scatters. An Evasion save halves the damage."

    def odds(self, scene: Scene[Sheet], target: Combatant) -> Odds:
        modifiers, damage = self.modifiers(scene), self.damage(scene)
        return odds_against(
            scene, self.event, self.die(scene), self.weapon, target, modifiers, damage, _GROUND
        )

    def caught_by_a_miss(self, scene: Scene[Sheet]) -> dict[str, float]:
        """The chance that the blast still catches each unit after it scatters."""
        landings: dict[Hex, float] = defaultdict(float)
        for direction, (metres, chance) in product(range(6), chances(_SCATTER_METRES).items()):
            landings[_landing(scene, self.area.origin.hexes[0], direction, metres)] += chance / 6
        size, board = spread_of(scene, self.weapon).pattern.size, scene.board
        victims: dict[str, float] = defaultdict(float)
        for at, chance in landings.items():
            hexes = tuple(each for each in blast(at, size) if each in board.cells)
            for unit in caught(scene, Area(hexes, post_at(board, at))):
                victims[unit.id] += chance
        return victims

    def step(self) -> "RollThrow":
        declared = as_declared(self.declared)
        return RollThrow(
            unit=self.unit.id, event=self.event, declared=declared, weapon=self.weapon, area=self.area
        )


class RollThrow(RollStep, frozen=True, kw_only=True, tag="throw_roll"):
    """`odds` are those shown for each unit in the area, from before the roll."""

    declared: Declaration
    weapon: Weapon
    area: Area
    die: AttackDie | None = None
    odds: dict[str, Odds] = {}  # noqa: RUF012

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        throw = self._throw(fight)
        odds = {target.id: throw.odds(fight, target) for target in caught(fight, self.area)}
        die = throw.die(fight)
        throw.damage(fight)
        count(fight, throw.standing)
        return replace(self, die=die, odds=odds)

    def roll(self, fight: Fight[Sheet]) -> Result:
        assert self.die
        return self.die.roll(fight)

    def finish(self, fight: Fight[Sheet]) -> None:
        throw, result, weapon = self._throw(fight), self.event.result, self.weapon
        assert self.die
        assert result
        area, damage = self.area if result.succeeds else self._scattered(fight), throw.damage(fight)
        rolled = damage.roll(fight)
        fight.tell(
            throw.unit,
            f"'s {weapon.name} {'lands on the mark' if result.succeeds else 'scatters'} and explodes.",
            tone="warn",
            area=area.hexes,
            look=weapon.shown_as,
            to_hit=replace(self.die.shown(result), hit=result.succeeds),
            modifiers=throw.modifiers(fight),
            details=(
                Detail("Against", f"{_GROUND}, needing {self.die.lowest_hit}+"),
                Detail("Damage", f"{damage.whole} = {rolled.total}"),
                *outcome_details(self.declared, self.die, result),
            ),
        )
        blast_scenery(fight, throw.unit, area, damage, rolled)
        victims = {each.id for each in caught(fight, area)}
        targets = [each for each in fight.state.units.values() if each.id in victims or each.id in self.odds]
        for target in targets:
            odds = self.odds.get(target.id) or throw.odds(fight, target)
            roll, event = (
                AttackRoll(odds, result.total, result.succeeds, look=weapon.shown_as, shots=0),
                replace(self.event, target=target.id),
            )
            if target.id not in victims:
                fight.tell("The blast goes wide of ", target, ".", attack=roll)
                continue
            pending = PendingDamage(
                unit=target.id,
                event=replace(event, phase="damage"),
                damage=damage,
                rolled=rolled,
                verb="The blast catches ",
                attack=roll,
            )
            saving = save_event(target, "evasion", weapon.name)
            run_now(fight, SaveAgainstDamage(unit=target.id, event=saving, save="evasion", pending=pending))
        for target in targets:
            outcome = replace(result, fixed=target.id in victims)
            announce(fight, replace(self.event, phase="resolved", target=target.id, result=outcome))

    def _throw(self, fight: Fight[Sheet]) -> Throw:
        unit, event = fight.unit(self.unit), self.event
        return Throw(self.declared, unit, self.weapon, self.area, Standing(event.effects), event)

    def _scattered(self, fight: Fight[Sheet]) -> Area:
        """The grenade scatters in a random direction, until a wall, higher ground or the map's edge stops it."""
        board, at = fight.board, self.area.origin.hexes[0]
        direction = fight.roll("d6", "scatter").total - 1
        at = _landing(fight, at, direction, fight.roll(_SCATTER_METRES, "scatter").total)
        hexes = blast(at, spread_of(fight, self.weapon).pattern.size)
        return Area(tuple(each for each in hexes if each in board.cells), post_at(board, at))


def _landing(scene: Scene[Sheet], at: Hex, direction: int, metres: int) -> Hex:
    for _ in range(max(1, in_hexes(scene, metres))):
        if not _can_scatter_to(scene, at, at.step(direction)):
            break
        at = at.step(direction)
    return at


def _can_scatter_to(scene: Scene[Sheet], start: Hex, end: Hex) -> bool:
    cells = scene.board.cells
    return (
        end in cells
        and (start, end) not in scene.board.opaque
        and cells[end].surface <= cells[start].surface + 1
    )
