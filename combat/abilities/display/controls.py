"""What the table can set on a unit's abilities: hand tools and standing orders."""

from collections.abc import Iterable
from typing import Any

from combat.abilities import hand_tools
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.uses import Limit, Triggered
from combat.abilities.display.cards import uses_left
from combat.abilities.hand_guesses import guessed_follow_up
from combat.abilities.hand_use import offers_by_hand
from combat.abilities.queries.holding import held_by, usage_of
from combat.abilities.resolution.pending import Pending
from combat.abilities.rules import rules_of
from combat.engine.commands import HandCommand
from combat.engine.controls import AbilityControls, AbilityOrder, Adjustable, FollowUp, Uses
from combat.engine.display import Choice, capitalised
from combat.engine.fight import Fight
from combat.engine.offers import Offer
from combat.engine.scene import Scene
from combat.engine.state import Unit


class Controls(AbilityControls):
    def describe(self, scene: Scene[Any], command: HandCommand, unit: Unit[Any]) -> str:
        return hand_tools.describe(scene, command, unit)

    def apply(self, fight: Fight[Any], command: HandCommand, unit: Unit[Any], who: str) -> None:
        hand_tools.apply(fight, command, unit, who)

    def adjustable(self, scene: Scene[Any], unit: Unit[Any], reads_sheet: bool) -> Adjustable:
        stats = rules_of(scene).vocabulary.stats
        abilities = _abilities(scene, unit).values() if reads_sheet else ()
        return Adjustable(
            tuple(Choice(word, capitalised(stat.label)) for word, stat in stats.items()),
            tuple(_uses(scene, unit, each, each.limit) for each in abilities if each.limit),
            tuple(
                dict.fromkeys(each.name for each in scene.state.lasting.values() if each.holder == unit.id)
            ),
        )

    def offers(self, scene: Scene[Any], unit: Unit[Any]) -> Iterable[Offer[Any]]:
        return offers_by_hand(scene, unit)

    def follow_up(self, scene: Scene[Any], unit: Unit[Any], ability: str) -> FollowUp | None:
        found = _abilities(scene, unit).get(ability)
        return guessed_follow_up(scene, unit, found.text) if found and not found.do else None

    def orders(self, scene: Scene[Any], unit: Unit[Any]) -> tuple[AbilityOrder, ...]:
        """One of the game's own reactions is listed only once it has orders apart from the unit's."""
        rules = rules_of(scene)
        return tuple(
            AbilityOrder(key, each.name, rules.orders(unit, each))
            for key, each in _abilities(scene, unit).items()
            if isinstance(each.use, Triggered)
            and each.use.optional
            and (key in unit.orders_by_ability or not rules.is_basic(each))
        )

    def offered(self, scene: Scene[Any]) -> dict[str, tuple[str, ...]]:
        state = scene.state
        step = state.stack[-1] if state.stack else None
        if state.prompt is None or not isinstance(step, Pending) or step.listening is None:
            return {}
        keys = {held.ref: held.ability.key for held in held_by(scene, scene.unit(state.prompt.unit))}
        return {
            choice: used
            for choice, taken in step.listening.offered.items()
            if (used := tuple(keys[each.ref] for each in taken if each.ref in keys))
        }


def _abilities(scene: Scene[Any], unit: Unit[Any]) -> dict[str, Ability]:
    return {held.ability.key: held.ability for held in held_by(scene, unit)}


def _uses(scene: Scene[Any], unit: Unit[Any], ability: Ability, limit: Limit) -> Uses:
    usage = usage_of(scene, unit, ability)
    has_more = usage.used < limit.uses if limit.uses else bool(limit.recharge)
    return Uses(
        ability.key,
        ability.name,
        uses_left(limit, usage),
        can_spend=has_more and not (usage.recharging or limit.each_target),
        can_give_back=bool(usage.used or usage.recharging or usage.targets),
    )
