"""Whether a unit can use an ability now: its limits, the counters that it spends, and a reaction's cost."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.uses import Limit, Triggered
from combat.abilities.queries.counters import counter_named
from combat.abilities.queries.holding import usage_of
from combat.abilities.queries.standing import refuse_if_forbidden
from combat.abilities.rules import rules_of
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit


def most_points(scene: Scene[Any], unit: Unit[Any], ability: Ability) -> int | None:
    """How many it could spend now, for an ability that spends any number."""
    for spend in ability.spends:
        if spend.up_to:
            counter = counter_named(scene, unit, spend.counter)
            return min(spend.amount, counter.available if counter else 0)
    return None


def require_affordable(
    scene: Scene[Any], unit: Unit[Any], ability: Ability, points: int = 1, targets: Iterable[str] = ()
) -> None:
    rules = rules_of(scene)
    rules.require_usable(scene, unit, ability)
    if isinstance(ability.use, Triggered) and ability.use.cost:
        refuse_if_forbidden(scene, unit, "react")
        rules.require_reaction(scene, unit, ability.use.cost, ability.name)
    if limit := ability.limit:
        usage = usage_of(scene, unit, ability)
        if is_used_on(scene, unit, ability, targets):
            raise Refusal("used_up", f"{ability.name} has been used on that target this {limit.per}.")
        if _counts(scene, limit) and not limit.each_target and 0 < limit.uses <= usage.used:
            raise Refusal("used_up", f"{ability.name} has no uses left this {limit.per}.")
        if usage.recharging and not scene.free_play:
            raise Refusal("recharging", f"{ability.name} has not recharged.")
    for spend in ability.spends:
        if spend.up_to and not 1 <= points <= spend.amount:
            raise Refusal("points", f"{ability.name} takes from 1 to {spend.amount} {spend.counter}.")
    _require_counters(scene, unit, ability, points)


def is_used_on(scene: Scene[Any], unit: Unit[Any], ability: Ability, targets: Iterable[str]) -> bool:
    """Whether a limit for each target has run out for any of these."""
    limit = ability.limit
    if not (limit and limit.each_target and _counts(scene, limit)):
        return False
    return not set(targets).isdisjoint(usage_of(scene, unit, ability).targets)


def _counts(scene: Scene[Any], limit: Limit) -> bool:
    """Outside a fight no turns or rounds pass to bring uses back."""
    return not (scene.free_play and limit.per in ("turn", "round"))


def _require_counters(scene: Scene[Any], unit: Unit[Any], ability: Ability, points: int) -> None:
    needed: Counter[str] = Counter()
    for spend in ability.spends:
        needed[name := normalised(spend.counter)] += points if spend.up_to else spend.amount
        counter = counter_named(scene, unit, name)
        if counter is None or counter.available < needed[name]:
            has = "none" if counter is None else str(counter.available)
            has = f"room for {has}" if counter and counter.counts == "strain" else has
            raise Refusal(
                "spent", f"{ability.name} takes {needed[name]} {spend.counter}, and {unit.name} has {has}."
            )
