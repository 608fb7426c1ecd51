"""What a game supplies to its abilities: its words, its costs, and its own arithmetic of damage and saves."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from combat.abilities.definition import counts
from combat.abilities.definition.ability import Ability, Ask, Deploy, Effect
from combat.abilities.definition.choices import ChooseArea
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.fields import Duration
from combat.abilities.definition.reading import Reader
from combat.abilities.definition.sheet import Usage
from combat.abilities.definition.simple_effects import Attack, Move, Strike
from combat.abilities.definition.vocabulary import Vocabulary
from combat.abilities.records import Context, Event, Lasting, RolledDamage, Shove
from combat.dice.notation import Expression
from combat.engine.ability_hooks import AbilityHooks
from combat.engine.actions import Action
from combat.engine.display import Icon
from combat.engine.fight import Fight
from combat.engine.hazards import harm_on
from combat.engine.scene import Scene
from combat.engine.state import Orders, Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.hazards import Hazard
from combat.hexes.patterns import Pattern
from combat.kit.areas import Spread
from combat.kit.movement import Gait

_LARGEST_PATTERN = 50


class Blow(NamedTuple):
    """Damage from the ability called `cause`. It is `halved` by a save. The test "using" finds its `kind`."""

    parts: tuple[RolledDamage, ...]
    dealer: str
    cause: str
    ignores_armor: bool
    halved: bool
    is_area: bool
    unstoppable: bool = False
    kind: str = "ability"

    def by_type(self) -> dict[str, int]:
        """Before any halving."""
        kinds = dict.fromkeys(each.type for each in self.parts)
        return {kind: sum(each.total for each in self.parts if each.type == kind) for kind in kinds}


class AbilityRules:
    """A game's sheet is an `AbilitySheet`. Whatever raises `NotImplementedError` here, its vocabulary may leave out."""

    reader: Reader
    modifier_id = "ability"
    # The ready-made kinds.
    hazards: tuple[Hazard, ...] = ()

    @property
    def vocabulary(self) -> Vocabulary:
        return self.reader.vocabulary

    def sources(self, unit: Unit[Any]) -> object:
        """All that `abilities_of` reads."""
        return unit.sheet.abilities

    def abilities_of(self, unit: Unit[Any]) -> Sequence[Ability]:
        abilities: Sequence[Ability] = unit.sheet.abilities
        return abilities

    def is_basic(self, ability: Ability) -> bool:
        """Whether it is one of the game's own reactions, which every unit has and the unit's `orders` decide."""
        return False

    def orders(self, unit: Unit[Any], ability: Ability) -> Orders:
        general = None if self.is_basic(ability) else unit.ability_orders
        if getattr(ability.use, "only_if_asked", False):
            general = "never"
        return unit.orders_by_ability.get(ability.key) or general or unit.orders

    def icon(self, unit: Unit[Any], ability: Ability) -> Icon:
        return "star"

    def health(self, scene: Scene[Any], unit: Unit[Any]) -> float:
        """From 0 to 1."""
        raise NotImplementedError

    def figure(self, scene: Scene[Any], unit: Unit[Any], name: str) -> int:
        """One of the game's own `figures`, before any abilities."""
        raise NotImplementedError

    def has_condition(self, unit: Unit[Any], condition: str) -> bool:
        return condition in getattr(unit.sheet, "statuses", ())

    def is_in_state(self, scene: Scene[Any], state: str, unit: Unit[Any], other: Unit[Any]) -> bool:
        raise NotImplementedError

    def hexes(self, scene: Scene[Any], distance: int) -> int:
        """A distance as definitions give it, in hexes."""
        return distance

    def usual_reach(self, scene: Scene[Any], unit: Unit[Any]) -> tuple[str, int]:
        """For a choice with no range: what the game calls it, and its hexes."""
        return "Range", 1

    def spread(self, scene: Scene[Any], choice: ChooseArea) -> Spread:
        pattern = Pattern(choice.shape, min(_LARGEST_PATTERN, self.hexes(scene, choice.size)))
        reach = None if choice.range is None else self.hexes(scene, choice.range)
        is_symmetric = getattr(scene.state.house_rules, "symmetric_cones", False)
        return Spread(pattern, reach, symmetric_cones=is_symmetric, hits_centre=True)

    def require_target(self, scene: Scene[Any], user: Unit[Any], target: Unit[Any]) -> None:
        """Refuse a unit that is in play but cannot be singled out."""

    def sees(self, scene: Scene[Any], unit: Unit[Any], other: Unit[Any]) -> bool:
        """Whether it has line of sight, as abilities leave that."""
        return scene.sees(unit, other)

    def kinds_of(self, context: Context) -> tuple[str, ...]:
        """What the test "using" finds in a save that this use forces."""
        return ()

    def is_immune(self, scene: Scene[Any], unit: Unit[Any], context: Context) -> bool:
        """Whether this use can have no effect on the unit."""
        return False

    def can_be_revived(self, unit: Unit[Any]) -> bool:
        """Whether healing reaches this defeated unit."""
        return False

    def require_able(self, scene: Scene[Any], unit: Unit[Any]) -> None:
        """Refuse if a condition keeps it from acting at all."""

    def require_usable(self, scene: Scene[Any], unit: Unit[Any], ability: Ability) -> None:
        """Refuse for a reason other than its cost and limits, such as a destroyed system."""

    def require_cost(self, scene: Scene[Any], action: Action[Any], cost: str, name: str) -> None:
        raise NotImplementedError

    def pay_cost(self, fight: Fight[Any], action: Action[Any], cost: str, name: str) -> None:
        """It may queue steps, which come before the ability."""
        raise NotImplementedError

    def cost_notes(self, scene: Scene[Any], unit: Unit[Any], cost: str) -> Sequence[str]:
        """Warnings for the confirm card."""
        return ()

    def require_reaction(self, scene: Scene[Any], unit: Unit[Any], cost: str, name: str) -> None:
        """For a triggered ability that has one of the `reaction_costs`."""
        raise NotImplementedError

    def pay_reaction(self, fight: Fight[Any], unit: Unit[Any], cost: str, name: str) -> None:
        raise NotImplementedError

    def expend(self, fight: Fight[Any], unit: Unit[Any], ability: Ability) -> None:
        """Take the uses that it `expends` from the item that it comes from."""

    def usage(self, unit: Unit[Any], key: str) -> Usage:
        usage: Usage = unit.sheet.ability_usage.get(key, _UNUSED)
        return usage

    def set_usage(self, fight: Fight[Any], unit: Unit[Any], key: str, usage: Usage) -> None:
        fight.write(unit, ability_usage=fight.unit(unit.id).sheet.ability_usage | {key: usage})

    def sheet_counter(self, unit: Unit[Any], name: str) -> Counter | None:
        """One of the sheet's own figures that abilities treat as a counter, by its normalised name."""
        return None

    def set_sheet_counter(self, fight: Fight[Any], unit: Unit[Any], name: str, value: int) -> None:
        raise NotImplementedError

    def waiting_to_recharge(self, unit: Unit[Any]) -> Mapping[str, int]:
        """What else the turn's one recharge die decides: the face that each needs, by name."""
        return {}

    def recharged(self, fight: Fight[Any], unit: Unit[Any], name: str) -> None:
        raise NotImplementedError

    def used(self, fight: Fight[Any], unit: Unit[Any], ability: Ability) -> None:
        """Called as an activated ability takes effect."""

    def sheet_written(self, fight: Fight[Any], unit: Unit[Any]) -> None:
        """Called for a sheet that has come from a person or a file, in a game whose sheets can name lasting effects."""

    def lasting_changed(self, fight: Fight[Any], lasting: Lasting, on: bool) -> None:
        """Called once a lasting effect on a unit has begun or ended."""

    def damage_dice(self, scene: Scene[Any], dealer: Unit[Any], dice: Expression) -> Expression:
        """What is rolled for an ability's damage to others."""
        return dice

    def usual_damage(self, unit: Unit[Any]) -> str:
        """The type of damage of a hazard that names none."""
        return next(iter(self.vocabulary.damage_types))

    def is_spared(self, scene: Scene[Any], unit: Unit[Any], hazard: Hazard) -> bool:
        """Whether a kind of hazard does nothing to it, as one that `spares_sealed` does to a sealed suit."""
        return False

    def damage_purpose(self, damage_type: str, on_self: bool) -> str:
        """What scripts call the roll."""
        return "damage"

    def damage(self, fight: Fight[Any], target: Unit[Any], blow: Blow) -> None:
        """Tell of it and deal it. Reactions come first, so this queues or runs a step of the phase "damage"."""
        raise NotImplementedError

    def through_scenery(self, scene: Scene[Any], unit: Unit[Any], blow: Blow) -> int:
        """What the scenery that the unit stands in for loses, in a game that has materials."""
        raise NotImplementedError

    def heal(self, fight: Fight[Any], target: Unit[Any], amount: int, healing: str, halved: bool) -> None:
        fight.ruleset.heal(fight, target, amount // 2 if halved else amount, fight.ruleset.damage_kinds[0])

    def duration_of(
        self, fight: Fight[Any], unit: Unit[Any], condition: str, lasts: Duration
    ) -> Duration | None:
        """How long a condition really lasts, or None if it does not take hold."""
        return lasts

    def save(self, fight: Fight[Any], unit: Unit[Any], save: str, source: str, cause: str) -> Step[Any]:
        """A `RollStep` that ends by calling `record_save`."""
        raise NotImplementedError

    def check(self, fight: Fight[Any], unit: Unit[Any], skill: str, cause: str) -> Step[Any]:
        """As `save`, in a game that `has_checks`."""
        raise NotImplementedError

    def contest(self, fight: Fight[Any], unit: Unit[Any], other: Unit[Any], skill: str) -> bool:
        """Whether `unit` wins, in a game that `has_checks`."""
        raise NotImplementedError

    def take_action(
        self, scene: Scene[Any], context: Context, unit: Unit[Any], action: str, target: str
    ) -> Step[Any]:
        """The step that takes one of the vocabulary's `actions` at no cost, or a `Refusal`."""
        raise NotImplementedError

    def save_chance(self, scene: Scene[Any], unit: Unit[Any], save: str, source: Unit[Any]) -> float:
        raise NotImplementedError

    def harm(self, scene: Scene[Any], target: Unit[Any], damage_type: str, amount: float) -> float:
        """For the autopilot: the share of its health that so much damage would take."""
        return min(1, amount / 10)

    def push(self, unit: Unit[Any], source: tuple[Hex, ...], distance: int, shove: Shove) -> Step[Any] | None:
        """The game's own step for a push, if it has one. A negative distance pulls."""
        return None

    def walk(
        self, scene: Scene[Any], unit: Unit[Any], path: tuple[Hex, ...], manner: Move
    ) -> Step[Any] | None:
        """The game's own step for a move that an ability gives, if it has one."""
        return None

    def gait_of(self, scene: Scene[Any], unit: Unit[Any], allowance: int, manner: Move) -> Gait[Any]:
        gait = self.gait(scene, unit, allowance)
        gait.flying |= manner.flying
        gait._is_straight |= manner.straight
        gait._shoulders = manner.through
        return gait

    def strike_at_mover(self, fight: Fight[Any], unit: Unit[Any], mover: Unit[Any]) -> None:
        """For a game whose `gait_of` can provoke, and that has no `walk` of its own."""
        raise NotImplementedError

    def require_can_teleport(self, scene: Scene[Any], unit: Unit[Any]) -> None:
        """Refuse if it cannot teleport itself now."""

    def can_affect(self, user: Unit[Any], unit: Unit[Any]) -> bool:
        """False if nothing that the one does can touch the other."""
        return True

    def gait(self, scene: Scene[Any], unit: Unit[Any], allowance: int) -> Gait[Any]:
        """For movement that an ability gives, which provokes nothing. Refuse if the unit cannot move."""
        return Gait(scene, unit, allowance, rationed=True)

    def after_moving(self, fight: Fight[Any], before: Unit[Any]) -> None:
        """Called once an ability has moved a unit, with the unit as it was."""

    def attack(self, fight: Fight[Any], context: Context, effect: Attack, target: Unit[Any]) -> None:
        """Queue an attack that costs nothing, or raise a `Refusal`."""
        raise NotImplementedError

    def deployed_sheet(self, scene: Scene[Any], deploy: Deploy, owner: Unit[Any]) -> dict[str, Any]:
        """The sheet as a person would write it."""
        raise NotImplementedError

    def strike(self, fight: Fight[Any], context: Context, effect: Strike) -> Sequence[Step[Any]]:
        raise NotImplementedError

    def copies(self, owner: Unit[Any], name: str) -> int:
        """How many of its systems each carry a stock of the deployed thing of this name."""
        return 1

    def lose(self, fight: Fight[Any], owner: Unit[Any], name: str) -> bool:
        """Destroy one of those systems, so that repairing it restores its stock. False if there is none."""
        return False

    def disarming(self, fight: Fight[Any], unit: Unit[Any], going_off: Any) -> Step[Any] | None:
        """The step that takes the place of `going_off`, for a unit that has come up to a mine that it knows of."""
        return None

    def special(self, fight: Fight[Any], unit: Unit[Any], word: str, context: Context) -> None:
        raise NotImplementedError


_UNUSED = Usage()


class HooksWithRules(AbilityHooks):
    rules: AbilityRules

    def notice(self, fight: Fight[Any], event: Event) -> Step[Any] | None:
        """For the code that listeners themselves run, which cannot import what runs them."""
        raise NotImplementedError

    def asking(self, chooser: str, context: Context, effect: Ask) -> Step[Any]:
        raise NotImplementedError

    def announce(self, fight: Fight[Any], event: Event) -> None:
        if notice := self.notice(fight, event):
            fight.then(notice)

    def running(self, context: Context, effects: tuple[Effect, ...]) -> Sequence[Step[Any]]:
        """The steps that carry out effects, for an effect that holds others."""
        raise NotImplementedError

    def with_counts(self, sheet: dict[str, Any]) -> dict[str, Any]:
        return counts.with_counts(sheet)

    def with_sound_counts(self, sheet: dict[str, Any]) -> dict[str, Any]:
        return counts.with_sound_counts(sheet)


def hooks_of(scene: Scene[Any]) -> HooksWithRules:
    return cast(HooksWithRules, scene.ruleset._abilities)


def weapon_for(context: Context, effect: Attack) -> str:
    """A name, a kind or blank."""
    return context.event.weapon if effect.same_weapon and context.event else effect.weapon


def rules_of(scene: Scene[Any]) -> AbilityRules:
    return cast(HooksWithRules, scene.ruleset._abilities).rules


def announce_arrival(fight: Fight[Any], before: Unit[Any]) -> None:
    """For a unit that has come to its hex other than by walking: hazards, auras and areas take effect there."""
    unit = fight.unit(before.id)
    if unit.at != before.at and (harm := harm_on(fight, unit, "entering")):
        fight.then(harm)
    if step := fight.ruleset._abilities.entered(fight, unit, before.at):
        fight.then(step)
