"""What the autopilot needs to know of Lancer: heat, Stabilize, Overcharge, Invade, and which part to give up."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from msgspec.structs import replace

from combat.abilities.queries.holding import all_abilities
from combat.abilities.queries.worth import worth_of_effects
from combat.abilities.records import Context
from combat.abilities.rules import rules_of
from combat.dice.odds import at_least, average
from combat.engine.actions import Action, Preview
from combat.engine.advice import Advice, Stakes, restored_share
from combat.engine.display import Choice, CoverRating
from combat.engine.fight import NO
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.rulesets.lancer.abilities.specials import ClearOne, ReloadOne
from combat.rulesets.lancer.actions.costs import PaidAction, actions_left
from combat.rulesets.lancer.actions.features import Use
from combat.rulesets.lancer.actions.reactor import AvertMeltdown, Overcharge, overcharge_heat
from combat.rulesets.lancer.actions.stabilize import Stabilize
from combat.rulesets.lancer.actions.stealth import Search
from combat.rulesets.lancer.actions.taking import FreeStabilize
from combat.rulesets.lancer.actions.tech import LockOn
from combat.rulesets.lancer.attack.action import Attack
from combat.rulesets.lancer.attack.barrage import AttackCost
from combat.rulesets.lancer.attack.cover import cover_of
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.modes import IMPROVISED, INVADE, RAM, invade_options
from combat.rulesets.lancer.attack.overwatch import Overwatch
from combat.rulesets.lancer.attack.targeting import aim
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.damage.structure import LosePart
from combat.rulesets.lancer.movement.move import Boost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Profile

_PRICES = {"quick": 1, "quick_tech": 1, "full": 2, "full_tech": 2}
_WEAPON_PRICES = {AttackCost.SKIRMISH: 1, AttackCost.UPGRADED: 1, AttackCost.BARRAGE: 2}
# In ordinary attacks. The cost of a point of heat doubles as the heat nears its cap.
_OVERHEATING, _HEAT, _STRUCTURE, _LIMITED_USE, _BURN = 3.0, 0.07, 0.7, 0.2, 0.3
_USUAL_DAMAGE = 5
_ENEMIES_TRIED = 4


class LancerAdvice(Advice):
    usual_attack = 0.12
    other_attacks = frozenset(f"attack:{mode.label}" for mode in (INVADE, RAM, IMPROVISED))
    weights = MappingProxyType(
        {
            "attack": 0.3, "attacks_against": -0.3, "attack_bonus": 0.1, "evasion": 0.1, "e_defense": 0.03,
            "damage": 0.25, "armor": 0.25, "resistance": 0.6, "immune_to_damage": 1.2, "hard_cover": 0.45,
            "invisible": 0.7, "attacks_miss": 1.0, "hidden": 0.4, "flying": 0.02,
            "stunned": -2.2, "shut_down": -2.5, "absent": -2.0, "in_stasis": -1.5, "intangible": -1.0,
            "jammed": -1.5, "exposed": -1.2, "braced": -1.0, "impaired": -0.35, "prone": -0.35, "shredded": -0.2,
            "immobilized": -0.25, "slowed": -0.1, "lock_on": -0.25, "self_driving": -2.0,
            "cannot_act": -2.0, "basic_actions_only": -1.2, "barred": -0.6, "no_tech": -0.2, "short_sight": -0.8,
            "no_cover": -0.15, "unprotected": -0.4, "no_bonus_damage": -0.1, "charges": -0.2, "cannot_fly": -0.05,
            "cannot_hide": -0.05, "moves_straight": -0.05, "must_approach": -0.2, "cannot_approach": -0.2,
            "cannot_retreat": -0.1, "visible": -0.1, "tracked": -0.05,
            "explode": -20.0, "explode_later": -20.0, "destroy_item": -0.5, "end_systems": -0.3,
            "take_damage": -1.0, "take_half_damage": -0.5, "quick_tech": -0.4,
            "full_action": 2.0, "boost": 0.0, "hide": 0.0, "search": 0.0,
        }
    )  # fmt: skip

    def cover(self, scene: Scene[Sheet], unit: Combatant, enemy: Combatant) -> CoverRating:
        cover = cover_of(scene, scene.post(enemy), unit)
        return (
            CoverRating(("Soft cover", "Hard cover")[cover.level - 1], cover.level)
            if cover
            else CoverRating()
        )

    def is_fresh(self, scene: Scene[Sheet], unit: Combatant) -> bool:
        turn = unit.sheet.turn
        return not (turn.moved or turn.travelled or turn.spent > 0)

    def can_act_again(self, unit: Combatant) -> bool:
        sheet = unit.sheet
        has_room = sheet.heat < sheet.heat_cap
        return sheet.is_player_mech and has_room and actions_left(unit) < 1 and not sheet.turn.overcharged

    def after_moving(self, unit: Combatant) -> Combatant:
        """Ordnance cannot fire then."""
        if not any(weapon.tags.ordnance for weapon in unit.sheet.weapons):
            return unit
        return replace(unit, sheet=replace(unit.sheet, turn=replace(unit.sheet.turn, stirred=True)))

    def price(self, scene: Scene[Sheet], action: Action[Sheet]) -> float:
        match action:
            case Attack():
                cost = action.weapon_cost(scene)
                return _WEAPON_PRICES.get(cost, 0) if cost else _PRICES.get(action.mode(scene).cost or "", 0)
            case Use():
                return _PRICES.get(action.cost(scene), 0)
            case Boost():
                return 1
            case PaidAction():
                return _PRICES.get(action.cost_and_name(scene)[0], 0)
        return 0

    def variants(self, scene: Scene[Sheet], attack: Action[Sheet]) -> Iterator[Action[Sheet]]:
        if isinstance(attack, Attack) and attack.weapon == INVADE.name:
            for option in invade_options(scene.unit(attack.unit)):
                yield replace(attack, option=option.profile.name)

    def side_effects(
        self, scene: Scene[Sheet], attack: Action[Sheet], preview: Preview, stakes: Stakes
    ) -> float:
        if not isinstance(attack, Attack):
            return 0
        unit, mode = scene.unit(attack.unit), attack.mode(scene)
        tags, effects = mode.profile.tags, mode.on_hit
        total = -_cost_of_heat(unit, tags.heat or 0, stakes) - stakes.attack * _LIMITED_USE * bool(
            tags.limited
        )
        for odds in preview.attacks if effects else ():
            context = Context(unit.id, unit.side, mode.profile.name, odds.target, targets=(odds.target,))
            total += stakes.chance(scene, odds) * worth_of_effects(scene, effects, context, stakes, True)
        return total

    def actions(
        self, scene: Scene[Sheet], unit: Combatant, stakes: Stakes
    ) -> Iterator[tuple[float, Action[Sheet]]]:
        sheet = unit.sheet
        if sheet.kind != "mech":
            return
        if sheet.meltdown and sheet.meltdown_avoidable:
            yield 1, AvertMeltdown(unit=unit.id)
        if actions_left(unit) < 1 and not sheet.turn.extra_action:
            if stakes.shot:
                # Each one makes the next hotter, and leaves less room for the heat of weapons.
                cost = 2 * _cost_of_heat(unit, overcharge_heat(scene, unit), stakes)
                yield stakes.shot - cost, Overcharge(unit=unit.id)
            return
        stabilize = Stabilize(unit=unit.id)
        also = max(stabilize.second_choices(scene), key=lambda each: self._of_second(unit, each, stakes))
        for each in (replace(stabilize, also=also), replace(stabilize, also=also, first="repair")):
            yield self._of_stabilizing(unit, each, stakes), each
        enemies = sorted(scene.enemies_of(unit), key=lambda enemy: unit.at.distance(enemy.at))
        for enemy in enemies[:_ENEMIES_TRIED]:
            worth = -stakes.attack * self.weights["lock_on"] * stakes.of_harm(scene, enemy)
            if has_condition(enemy, "hidden"):
                yield worth, Search(unit=unit.id, target=enemy.id)
            elif not has_condition(enemy, "lock_on"):
                yield worth, LockOn(unit=unit.id, target=enemy.id)

    def loss(
        self,
        scene: Scene[Sheet],
        unit: Combatant,
        kind: str,
        amount: float,
        stakes: Stakes,
        kinds: Sequence[str],
    ) -> float | None:
        sheet = unit.sheet
        if kind == "heat":
            return _cost_of_heat(unit, round(amount), stakes) if sheet.heat_cap else None
        share = rules_of(scene).harm(scene, unit, kind, amount)
        breaks = round(share * sheet.total_hp) >= sheet.hp + sheet.overshield
        return share + stakes.attack * _STRUCTURE * breaks

    def healing(
        self, scene: Scene[Sheet], unit: Combatant, kind: str, amount: float, stakes: Stakes
    ) -> float:
        sheet = unit.sheet
        match kind:
            case "heat":
                return _worth_of_cooling(unit, amount, stakes)
            case "burn":
                return stakes.attack * _BURN * min(amount, sheet.burn)
            case "overshield":
                return restored_share(sheet.total_hp, 10_000, amount - sheet.overshield) * stakes.is_engaged
            case "movement":
                return 0
        return restored_share(sheet.total_hp, sheet.total_hp + sheet.max_hp - sheet.hp, amount)

    def special(self, scene: Scene[Sheet], unit: Combatant, word: str, stakes: Stakes) -> float:
        if word in ("reload", "reload_one") and unit.side == stakes.side:
            return self._of_second(unit, "reload", stakes)
        if word == "repair_wreck":
            return 2 * stakes.attack * unit.sheet.destroyed
        return super().special(scene, unit, word, stakes)

    def answer(
        self, scene: Scene[Sheet], step: Step[Sheet], choices: Sequence[Choice], stakes: Stakes
    ) -> str | None:
        if (unit := scene.state.units.get(step.unit)) is None:
            return None
        worths: dict[str, float] = {}
        match step:
            case LosePart():
                worths = {each.id: -_worth_of_part(scene, unit, each.id) for each in choices}
            case ClearOne():
                worths = {each.id: -self.weights.get(each.id, 0) for each in choices}
            case ReloadOne():
                worths = {f"weapon:{weapon.name}": _damage(weapon) for weapon in unit.sheet.weapons}
            case FreeStabilize():
                options = step.options(scene).items()
                worths = {choice.id: self._of_stabilizing(unit, each, stakes) for choice, each in options}
            case Overwatch():
                shots = step.options(scene).items()
                worths = {choice.id: _of_overwatch(scene, each.attack, stakes) for choice, each in shots}
                worths[NO.id] = 0
        return max((each.id for each in choices if each.id in worths), key=worths.__getitem__, default=None)

    def _of_stabilizing(self, unit: Combatant, action: Stabilize, stakes: Stakes) -> float:
        sheet = unit.sheet
        if action.first == "cool":
            exposed = -self.weights["exposed"] * 2 * has_condition(unit, "exposed")
            first = _worth_of_cooling(unit, sheet.heat, stakes) + stakes.attack * exposed
        else:
            # Repairs are few, so a scratch is not worth one.
            missing = sheet.max_hp - sheet.hp
            first = restored_share(sheet.total_hp, 10_000, missing) * (2 * missing >= sheet.max_hp)
        return first + self._of_second(unit, action.also, stakes)

    def _of_second(self, unit: Combatant, also: str, stakes: Stakes) -> float:
        """The worth of the second thing that Stabilize does."""
        if also == "reload":
            empty = (each for each in unit.sheet.weapons if not (each.loaded or each.destroyed))
            return stakes.attack * sum(map(_damage, empty)) / _USUAL_DAMAGE
        if also == "burn":
            return stakes.attack * _BURN * unit.sheet.burn
        return -stakes.attack * self.weights.get(also.rpartition(":")[2], 0) / 2


def _damage(profile: Profile) -> float:
    return sum(map(average, profile.damage.values()))


def _cost_of_heat(unit: Combatant, heat: str | int, stakes: Stakes) -> float:
    sheet, mean = unit.sheet, average(heat)
    if not mean:
        return 0
    if not sheet.heat_cap:
        return mean / max(1, sheet.total_hp)
    room = sheet.heat_cap - sheet.heat
    overheats = float(heat > room) if isinstance(heat, int) else at_least(heat, room + 1)
    is_last = sheet.stress <= 1
    return overheats * (1 if is_last else stakes.attack * _OVERHEATING) + stakes.attack * _HEAT * mean * (
        1 + sheet.heat / sheet.heat_cap
    )


def _worth_of_cooling(unit: Combatant, amount: float, stakes: Stakes) -> float:
    """It is worth most once the mech's best weapon, or an Invade, would overheat it."""
    sheet = unit.sheet
    if not sheet.heat_cap or not sheet.heat:
        return 0
    room, whole = sheet.heat_cap - sheet.heat, [each for each in sheet.weapons if not each.destroyed]
    best = max(map(_damage, whole), default=0)
    best_now = max((_damage(each) for each in whole if average(each.tags.heat or 0) <= room), default=0)
    at_risk = 2 * (best - best_now) / max(1, best) + _OVERHEATING / 4 * (room < 2)
    return stakes.attack * (2 * _HEAT * min(amount, sheet.heat) + at_risk)


def _worth_of_part(scene: Scene[Sheet], unit: Combatant, choice: str) -> float:
    """A mount by its damage, and a system by how many abilities rest on it."""
    part, _, name = choice.partition(":")
    if part == "mount":
        whole = (each for each in unit.sheet.weapons if each.mount_name == name and not each.destroyed)
        return sum(
            _damage(each) * (1 if each.is_melee else 1.3) * (1 if each.loaded else 0.5) for each in whole
        )
    features = [each for each in unit.sheet.features if name in (each.name, each.part_of)]
    names, items = {each.name for each in features}, {each.item for each in features if each.item}
    return sum(each.key in names or each.item in items for each in all_abilities(scene, unit))


def _of_overwatch(scene: Scene[Sheet], attack: Declaration, stakes: Stakes) -> float:
    unit, mode = scene.unit(attack.unit), attack.mode(scene)
    caught = aim(scene, unit, mode, attack.placement).targets
    hit = stakes.attack * max(_damage(mode.profile), 1) / _USUAL_DAMAGE
    gain = hit * sum(stakes.of_harm(scene, each) for each in caught)
    return gain - _cost_of_heat(unit, mode.profile.tags.heat or 0, stakes)
