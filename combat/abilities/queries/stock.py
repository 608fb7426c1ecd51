"""How many of a deployed thing its owner has left. Each has a slot in the owner's usage, which holds its damage."""

from typing import Any

from combat.abilities.definition.ability import Ability, Deploy, Effect
from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.simple_effects import Remove
from combat.abilities.queries.sites import own_sites
from combat.abilities.rules import rules_of
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit

# The damage that marks one as destroyed.
LOST = 10_000


def slots_of(name: str, count: int) -> list[str]:
    return [f"deployed:{name}:{place}" for place in range(count)]


def spare_slots(scene: Scene[Any], owner: Unit[Any], deploy: Deploy) -> list[str]:
    rules, out = rules_of(scene), {each.slot for each in own_sites(scene, owner.id, deploy.name)}
    slots = slots_of(deploy.name, deploy.stock * rules.copies(owner, deploy.name))
    spare = [each for each in slots if each not in out and rules.usage(owner, each).used < LOST]
    return spare[: max(0, len(slots) - len(out))]


def run_out(scene: Scene[Any], owner: Unit[Any], effects: tuple[Effect, ...]) -> Deploy | None:
    """The first deployment, if none of them has any left and nothing takes some back."""
    every = list(every_effect(effects))
    deploys = [each for each in every if isinstance(each, Deploy)]
    if any(isinstance(each, Remove) for each in every) or any(
        not each.stock or spare_slots(scene, owner, each) for each in deploys
    ):
        return None
    return next(iter(deploys), None)


def require_stock(scene: Scene[Any], owner: Unit[Any], ability: Ability) -> None:
    if deploy := run_out(scene, owner, ability.do):
        why = "already deployed" if own_sites(scene, owner.id, deploy.name) else "destroyed"
        raise Refusal("used_up", f"{deploy.name} is {why}.")
