"""An estimate of each effect's worth, by which the autopilot uses an ability that it has never met.

Harm and healing are shares of health. All else is so many ordinary attacks, by the weights here and the game's own.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.choices import ChooseOption
from combat.abilities.definition.inspecting import is_harmful
from combat.abilities.definition.modifications import Grant, Immune, Modification, Modify, Resist
from combat.abilities.queries.catching import caught_by
from combat.abilities.queries.holding import lasting_on
from combat.abilities.queries.testing import amount_of, has, holds, units_around, units_in_role, with_target
from combat.abilities.records import Context, Event
from combat.abilities.rules import rules_of
from combat.dice.odds import average
from combat.engine.advice import Stakes
from combat.engine.fog.knowledge import knows_defences
from combat.engine.scene import Scene
from combat.engine.state import Unit

# For the words that every game has. See `Advice.weights`.
_WEIGHTS = {
    "attack": 0.12, "damage": 0.17, "attacks_against": -0.12, "damage_taken": -0.15, "armor": 0.15, "speed": 0.01,
    "cover": 0.25, "no_damage": 1.0, "half_damage": -0.5, "cannot_attack": -1.0, "cannot_move": -0.25,
    "cannot_react": -0.1, "cannot_teleport": -0.02,
}  # fmt: skip
# For a word that has no weight.
_STAT, _TRAIT, _CONDITION = 0.03, 0.15, -0.3
_RESISTANCE, _MARK, _GIVEN_ABILITY = 0.4, 0.1, 0.25
_PUSH, _SMALL_ACTION, _ARMED_DEPLOYMENT = 0.08, 0.2, 1.5
# What it is worth to keep a limited use for later.
_USE_KEPT = 0.15
_TURNS_IN_A_FIGHT = 3
# A hit is worth this many attacks, since some of those miss.
_HIT = 1.6
_REVIVAL = 0.6
# What is assumed of a unit whose defences are secret.
_BLIND_HEALTH, _BLIND_SAVE = 20, 0.5


def worth(scene: Scene[Any], ability: Ability, context: Context, stakes: Stakes) -> float:
    return worth_of_effects(scene, ability.do, context, stakes, is_harmful(ability))


def worth_of_effects(
    scene: Scene[Any], effects: tuple[Effect, ...], context: Context, stakes: Stakes, is_hostile: bool
) -> float:
    return _Appraisal(scene, stakes, is_hostile).of(context, effects)


def worth_of_keeping(ability: Ability, stakes: Stakes) -> float:
    """What using it now takes from later turns."""
    renewed = {each.name for each in ability.counters if each.resets in ("turn", "round")}
    limit = ability.limit
    is_scarce = (
        ability.expends
        or (limit and limit.uses and limit.per not in ("turn", "round"))
        or any(each.counter not in renewed for each in ability.spends)
    )
    return _USE_KEPT * stakes.attack * bool(is_scarce)


class _Appraisal:
    def __init__(self, scene: Scene[Any], stakes: Stakes, is_hostile: bool) -> None:
        self.scene, self.stakes, self.is_hostile = scene, stakes, is_hostile
        self.rules, self.advice = rules_of(scene), scene.ruleset._advice

    def of(self, context: Context, effects: Iterable[Effect]) -> float:
        return sum(self._of_effect(context, effect) for effect in effects)

    def _of_effect(self, context: Context, effect: Effect) -> float:
        scene, attack = self.scene, self.stakes.attack
        match effect:
            case parts.Deploy():
                is_armed = effect.sheet.get("weapons") or effect.abilities or effect.like
                return 0 if effect.again else attack * (_ARMED_DEPLOYMENT if is_armed else _PUSH)
            case parts.Trap():
                # Its own side could walk into it as well.
                return attack * _SMALL_ACTION
            case simple.Strike():
                return attack * sum(map(self._if_hurt, units_in_role(scene, context, "target")))
            case parts.Catch():
                return self.of(caught_by(scene, context, effect), effect.do)
            case parts.AtHexes() | parts.EachPlaced():
                return self.of(context, effect.do)
            case parts.Ask(choose=(ChooseOption(options=options),)):
                return max(self.of(replace(context, option=each), effect.do) for each in options)
            case parts.Ask() | simple.TakeAction():
                return attack * _SMALL_ACTION
            case parts.Around():
                return sum(self.of(each, effect.do) for each in units_around(scene, context, effect))
            case parts.Roll():
                share = 1 if effect.against is None else 0.5
                return share * self.of(context, effect.passed) + (1 - share) * self.of(context, effect.failed)
            case parts.LeaveArea():
                inside = units_in_role(scene, context, "target") if self.stakes.is_engaged else ()
                held = attack * self._for_a_turn(context, effect.do) * sum(map(self._if_helped, inside))
                return held + self.of(context, effect.each_turn or effect.on_entering or effect.on_ending)
            case parts.If():
                each_target = (with_target(context, unit) for unit in units_in_role(scene, context, "target"))
                return sum(
                    self.of(one, effect.do if holds(scene, one, effect.when) else effect.otherwise)
                    for one in each_target
                )
        if hasattr(effect, "to"):
            units = units_in_role(scene, context, effect.to)
            return sum(self._on_unit(context, effect, unit) for unit in units)
        return self._on_event(context, effect, context.event) if context.event else 0

    def _on_unit(self, context: Context, effect: Effect, unit: Unit[Any]) -> float:
        scene, stakes, attack = self.scene, self.stakes, self.stakes.attack
        is_ally, if_helped = unit.side == stakes.side, self._if_helped(unit)
        # A cost that the user pays counts as it stands.
        if_hurt = -1 if unit.id == context.me and is_ally else self._if_hurt(unit)
        match effect:
            case parts.Save():
                is_known = knows_defences(scene.state, stakes.side, unit)
                source, one = scene.unit(context.me), replace(context, targets=(unit.id,))
                passes = self.rules.save_chance(scene, unit, effect.save, source) if is_known else _BLIND_SAVE
                failed, passed = self.of(one, effect.failed), self.of(one, effect.passed)
                return (1 - passes) * failed + passes * (passed + failed / 2 * effect.half)
            case simple.Damage():
                kind = effect.type or next(iter(self.rules.vocabulary.damage_types))
                return if_hurt * self._harm(unit, {kind: self._mean(context, effect.amount)})
            case simple.Heal() if not is_ally:
                return -attack
            case simple.Heal() if scene.defeated(unit):
                return _REVIVAL * self.rules.can_be_revived(unit)
            case simple.Heal():
                return self.advice.healing(
                    scene, unit, effect.type, self._mean(context, effect.amount), stakes
                )
            case simple.GiveCondition() if not has(scene, unit, effect.condition):
                weight = self._weight(effect.condition, _CONDITION) * effect.turns
                return attack * weight * (-if_hurt if weight < 0 else if_helped * stakes.is_engaged)
            case parts.Apply() if not has(scene, unit, effect.name or context.name):
                weight = self._of_lasting(context, effect, unit)
                return attack * weight * (-if_hurt if weight < 0 else if_helped)
            case simple.Clear():
                return attack * if_helped * self._of_clearing(effect, unit)
            case simple.Move(steered=True) | simple.Teleport(steered=True) if not is_ally:
                return attack * _PUSH
            case simple.Push():
                return attack * if_hurt * _PUSH
            case simple.AllowAction():
                return attack * if_helped * self._weight(effect.action, 1) * stakes.is_engaged
            case simple.Attack():
                return attack * if_hurt
            case simple.Special():
                return if_helped * self.advice.special(scene, unit, effect.does, stakes)
        return 0

    def _on_event(self, context: Context, effect: Effect, event: Event) -> float:
        """For an effect that amends the pending roll or damage."""
        units, attack = self.scene.state.units, self.stakes.attack
        if (target := units.get(event.target)) is None:
            return 0
        # A roll's success is bad for an attack's target, and good for whoever makes a save or a check.
        is_attack = event.phase in ("declared", "rolled")
        success = attack * (-_HIT if is_attack else 1) * self._if_helped(target)
        succeeds = bool(event.result and event.result.succeeds)
        match effect:
            case simple.SetOutcome():
                return success * (effect.succeeds - succeeds + effect.critical / 4)
            case simple.Reroll():
                result = event.result if is_attack else None
                chance = self.advice.chance_on_a_reroll(result.face - result.margin) if result else 0.5
                return success * (chance - succeeds)
            case simple.AddToRoll():
                added = self._mean(context, effect.amount)
                return success * ((added > 0) - succeeds) * (added != 0)
            case Resist() | Grant() if event.damage and self._concern(effect) == "damage":
                kept = 0.5 if isinstance(effect, Resist) else 0.25
                lessened = {kind: amount * kept for kind, amount in event.damage.items()}
                whole, less = (self._harm(target, each, event.kinds) for each in (event.damage, lessened))
                return self._if_helped(target) * (whole - less)
            case _ if isinstance(effect, Modification):
                is_attackers = self._concern(effect) == "attack"
                if_helped = -self._if_helped(target) if is_attackers else self._if_helped(target)
                return attack * _HIT * if_helped * self._for_a_turn(context, [effect])
        return 0

    def _of_lasting(self, context: Context, effect: parts.Apply, unit: Unit[Any]) -> float:
        """To its holder, in attacks."""
        weight = self._for_a_turn(context, effect.do) * (0.6 if effect.when else 1)
        weight += sum(self._weight(each, _CONDITION) for each in effect.conditions)
        if self.is_hostile and effect.to == "target":
            weight = -max(abs(weight) + _GIVEN_ABILITY * bool(effect.abilities), _MARK)
        elif effect.abilities or not (effect.do or effect.conditions):
            weight += _GIVEN_ABILITY if effect.abilities else _MARK
        if weight > 0 and not self.stakes.is_engaged:
            return 0
        if effect.lasts == "this_turn":
            return weight * (self.stakes.will_attack and self.scene.is_active(unit))
        return weight * (1 if effect.once else _TURNS_IN_A_FIGHT if effect.lasts == "scene" else effect.turns)

    def _of_clearing(self, effect: simple.Clear, unit: Unit[Any]) -> float:
        if self.rules.has_condition(unit, effect.name):
            return -self._weight(effect.name, _CONDITION)
        held = lasting_on(self.scene, unit.id)
        return _GIVEN_ABILITY * any(each.name == effect.name and each.side != unit.side for each in held)

    def _for_a_turn(self, context: Context, modifications: Iterable[Modification]) -> float:
        total = 0.0
        for each in modifications:
            match each:
                case Modify():
                    total += max(
                        -1, min(1, self._weight(each.stat, _STAT) * self._mean(context, each.amount))
                    )
                case Grant():
                    total += self._weight(each.trait, _TRAIT)
                case Resist():
                    total += _RESISTANCE / (3 if each.type else 1)
                case Immune():
                    total += _STAT
        return total

    def _harm(self, unit: Unit[Any], damage: Mapping[str, float], kinds: Sequence[str] = ()) -> float:
        if not knows_defences(self.scene.state, self.stakes.side, unit):
            return min(1, sum(damage.values()) / _BLIND_HEALTH)
        total, is_ally = 0.0, unit.side == self.stakes.side
        for kind, amount in damage.items():
            loss = self.advice.loss(self.scene, unit, kind, amount, self.stakes, kinds) if is_ally else None
            total += self.rules.harm(self.scene, unit, kind, amount) if loss is None else loss
        return total

    def _concern(self, effect: Modification) -> str:
        vocabulary = self.rules.vocabulary
        match effect:
            case Modify(stat=stat) if stat in vocabulary.stats:
                return vocabulary.stats[stat].concern
            case Grant(trait=trait) if trait in vocabulary.traits:
                return vocabulary.traits[trait].concern
        return "damage" if isinstance(effect, Resist) else "attack"

    def _weight(self, word: str, otherwise: float) -> float:
        return self.advice.weights.get(word, _WEIGHTS.get(word, otherwise))

    def _mean(self, context: Context, amount: str) -> float:
        return average(amount_of(self.scene, context, amount))

    def _if_hurt(self, unit: Unit[Any]) -> float:
        return 0 if self.scene.defeated(unit) else self.stakes.of_harm(self.scene, unit)

    def _if_helped(self, unit: Unit[Any]) -> float:
        return 1 if unit.side == self.stakes.side else -1
