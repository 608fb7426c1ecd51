"""The charge: a run of at least one hex, then a melee attack at +2 to hit and damage, for 2 worse AC (S10)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import asdict, replace

from combat.abilities.queries.holding import PASSIVE, is_heard
from combat.engine.actions import Preview
from combat.engine.display import Choice, ChoiceInput, Input
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.likely_damage import LikelyDamage, Reads
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, enemies_beside, is_idle
from combat.engine.touch import is_within_arms_reach
from combat.hexes.arcs import Arc
from combat.hexes.coords import Hex, gap, grown
from combat.kit.crew import crewed_sheet
from combat.kit.movement import Path
from combat.rulesets.swn.actions.costs import require_able, require_action, require_mobile
from combat.rulesets.swn.actions.wielding import all_weapons, drawing_notes, is_unarmed, weapon_named
from combat.rulesets.swn.attack.action import Attack, AttackOrCharge, ResolveAttack
from combat.rulesets.swn.attack.likely_damage import aimed_damage, likely_damage
from combat.rulesets.swn.attack.odds import ROLL_EVENTS, attack_odds, damage_notes
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.distances import in_hexes, speed_in_hexes
from combat.rulesets.swn.movement.facing import arc_facing
from combat.rulesets.swn.movement.move import MoveGait, ResolveMove
from combat.rulesets.swn.movement.terrain import in_hazard
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

_BEARING_ON_ODDS = (PASSIVE, "attacking", *ROLL_EVENTS)
_ARCS = {Arc.FRONT: "Front", Arc.FLANK: "Flank (+2)", Arc.REAR: "Rear (+4)"}


class Approach(NamedTuple):
    """A hex from which to strike. They sort best first: the furthest round, then the nearest."""

    frontal: int
    cost: int
    end: Hex
    arc: Arc


def can_charge_with(sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.is_melee and (sheet.hands_are_weapons or not is_unarmed(weapon))


def _is_in_melee(scene: Scene[Sheet], unit: Combatant) -> bool:
    return any(
        scene.distance(unit, enemy) <= 1 and scene.sees(unit, enemy) and not is_idle(scene, enemy)
        for enemy in enemies_beside(scene, unit)
    )


class ChargeGait(MoveGait):
    """Aiming previews a charge at every enemy, so what one search finds is kept with the state for the next."""

    def __init__(self, scene: Scene[Sheet], unit: Combatant, extra_metres: int = 0) -> None:
        extra = in_hexes(scene, abs(extra_metres)) * (1 if extra_metres > 0 else -1)
        super().__init__(scene, unit, max(1, speed_in_hexes(scene, unit, charging=True) + extra))
        self._costs: dict[tuple[Hex, Hex], int | None] = scene.state.remember(("charge steps", unit.id), dict)
        self._provoked: dict[Hex, frozenset[str]] = scene.state.remember(("charge threats", unit.id), dict)

    def cost(self, start: Hex, end: Hex) -> int | None:
        if (start, end) not in self._costs:
            self._costs[start, end] = super().cost(start, end)
        return self._costs[start, end]

    def provoked(self, leaving: Hex) -> frozenset[str]:
        if leaving not in self._provoked:
            self._provoked[leaving] = super().provoked(leaving)
        return self._provoked[leaving]

    def reachable(self) -> dict[Hex, int]:
        return self.scene.state.remember(("charge reach", self.unit.id, self.allowance), super().reachable)


def approaches(gait: MoveGait, target: Combatant) -> Iterator[Approach]:
    scene, unit = gait.scene, gait.unit
    if gap(scene.hexes(unit), scene.hexes(target)) > gait.allowance + 1:
        return
    costs = gait.reachable()
    shape = [(at.q - unit.at.q, at.r - unit.at.r) for at in scene.hexes(unit)]
    ends = {Hex(at.q - q, at.r - r) for at in grown(scene.hexes(target), 1) for q, r in shape}
    for end in sorted(ends & costs.keys()):
        arrived = replace(unit, at=end)
        if is_within_arms_reach(scene, arrived, target):
            arc = arc_facing(scene, target, arrived)
            yield Approach(-list(Arc).index(arc), costs[end], end, arc)


def safest_path(gait: MoveGait, ways: Iterable[Approach]) -> tuple[Hex, ...]:
    """The path with fewest free attacks and hazards, and of those the one to the best approach."""
    found = []
    for way in sorted(ways):
        path = gait.path_to(way.end)
        hazards = sum(in_hazard(gait.scene, replace(gait.unit, at=at)) for at in path)
        preview = gait.preview(path)
        if not (dangers := len(preview.provokes) + preview.hazards + hazards):
            return path
        found.append((dangers, way, path))
    return min(found)[2]


def _on_arrival(scene: Scene[Sheet], arrived: Combatant) -> Scene[Sheet]:
    """The scene as abilities will find it when the charge strikes. Without any, the present one serves."""
    if not any(is_heard(scene, topic) for topic in _BEARING_ON_ODDS):
        return scene
    charging = replace(arrived, sheet=replace(arrived.sheet, statuses=(*arrived.sheet.statuses, "charging")))
    state = replace(scene.state, units=scene.state.units | {arrived.id: charging})
    return Scene(scene.ruleset, state, scene.unrationed)


class ChargeMove(ResolveMove, frozen=True, tag="charging"):
    def verb(self) -> str:
        return "charges"


class Charge(AttackOrCharge, frozen=True, tag="charge"):
    """Without a `path`, the best one is found: into the `approach` arc, if one is named.

    Range that is added by hand lengthens the run.
    """

    path: Path | None = None
    approach: Arc | None = None

    def usable_weapon(self, scene: Scene[Sheet]) -> Weapon:
        unit = scene.unit(self.unit)
        if not can_charge_with(crewed_sheet(scene, unit), weapon_named(unit, self.weapon)):
            raise Refusal(
                "cannot_charge", "A charge needs a melee weapon, or empty hands and Melee 1 or better."
            )
        (require_able if self.bend.free else require_action)(scene, unit)
        require_mobile(scene, unit)
        if "prone" in unit.sheet.statuses:
            raise Refusal("prone", f"{unit.name} must stand up before charging.")
        if not (self.override or scene.rules(HouseRules).charge_from_melee) and _is_in_melee(scene, unit):
            raise Refusal("in_melee", f"{unit.name} is already in melee, so there is no charging into it.")
        return super().usable_weapon(scene)

    def _scenery_target(self, scene: Scene[Sheet]) -> None:
        return None

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit, weapon, target = scene.unit(self.unit), self.usable_weapon(scene), self.chosen_target(scene)
        path = self._route(scene)
        run = ChargeGait(scene, unit, self.bend.range).preview(path)
        arrived = replace(unit, at=path[-1])
        if not is_within_arms_reach(scene, arrived, target):
            raise Refusal("out_of_reach", f"A charge must end beside {target.name}, with no wall between.")
        self.plan(scene, weapon, "charge").check()
        there = _on_arrival(scene, arrived)
        aimed = self.aimed_at(there, weapon, target, "charge")._replace(unit=arrived)
        exposed = "The charger's AC is 2 worse until its next action."
        notes = (*drawing_notes(unit, weapon), *run.notes, *damage_notes(there, aimed), exposed)
        return replace(run, attacks=(attack_odds(there, aimed).odds,), notes=notes)

    def _likely_damage(self, scene: Scene[Sheet], preview: Preview, reads: Reads) -> Iterator[LikelyDamage]:
        arrived, target = replace(scene.unit(self.unit), at=preview.path[-1]), self.chosen_target(scene)
        there = _on_arrival(scene, arrived)
        aimed = self.aimed_at(there, self.usable_weapon(scene), target, "charge")._replace(unit=arrived)
        chance = preview.attacks[0].chance or 0
        yield likely_damage(there, aimed.event, target, aimed_damage(there, aimed, reads), chance, reads)

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        # The path must be the one previewed, so it is found again from what the side knows.
        path = self._route(fight if self.override else Scene(fight.ruleset, known_state(fight, unit.side)))
        self.pay(fight, weapon_named(unit, self.weapon))
        add_condition(fight, unit, "charging")
        attack = Attack(
            **{key: value for key, value in asdict(self).items() if key in Attack.__struct_fields__}
        )
        fight.then(
            ChargeMove(unit=unit.id, path=path, allowance=ChargeGait(fight, unit, self.bend.range).allowance),
            ResolveAttack(unit=unit.id, attack=attack, manner="charge"),
        )

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        unit = scene.unit(self.unit)
        inputs = self.plan(scene, weapon_named(unit, self.weapon), "charge").inputs(
            [self.chosen_target(scene)]
        )
        weapons = [
            each for each in all_weapons(unit.sheet) if can_charge_with(crewed_sheet(scene, unit), each)
        ]
        if len(weapons) > 1:
            choices = tuple(Choice(weapon.name, weapon.title) for weapon in weapons)
            inputs.append(ChoiceInput("weapon", "Weapon", self.weapon, choices))
        arcs = {
            way.arc for way in approaches(ChargeGait(scene, unit, self.bend.range), self.chosen_target(scene))
        }
        if len(arcs) > 1 or self.approach:
            choices = (Choice("", "Best"), *(Choice(arc.value, _ARCS[arc]) for arc in Arc if arc in arcs))
            inputs.append(
                ChoiceInput("approach", "Approach", str(self.approach or ""), choices, _per_target=True)
            )
        return (*inputs, *super().inputs(scene))

    def _route(self, scene: Scene[Sheet]) -> tuple[Hex, ...]:
        if self.path == ():
            raise Refusal("no_path", "A charge covers at least one hex. From here, just attack.")
        if self.path is not None:
            return self.path
        unit, target = scene.unit(self.unit), self.chosen_target(scene)
        gait = ChargeGait(scene, unit, self.bend.range)
        ways = [way for way in approaches(gait, target) if self.approach in (None, way.arc)]
        if not ways:
            where = f"{target.name}'s {self.approach}" if self.approach else target.name
            raise Refusal("too_far", f"A charge of {gait.allowance} hexes cannot reach {where}.")
        return safest_path(gait, ways)
