"""How many of a deployed thing its owner has left. Each has a slot in the owner's usage, which holds its damage."""

from typing import Any

from combat.abilities.definition.ability import Ability, Deploy, Remove, every_effect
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


def require_stock(scene: Scene[Any], owner: Unit[Any], ability: Ability) -> None:
    """Refuse an ability whose every deployment has none left, unless it first takes some back."""
    effects = list(every_effect(ability.do))
    deploys = [each for each in effects if isinstance(each, Deploy)]
    if not deploys or any(isinstance(each, Remove) for each in effects):
        return
    if all(each.stock and not spare_slots(scene, owner, each) for each in deploys):
        out = (scene.state.units.get(each.anchor) for each in own_sites(scene, owner.id, deploys[0].name))
        why = "already deployed" if any(each and not scene.defeated(each) for each in out) else "destroyed"
        raise Refusal("used_up", f"{deploys[0].name} is {why}.")
