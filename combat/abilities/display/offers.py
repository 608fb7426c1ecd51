"""Activated abilities on the action bar."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import shorten
from typing import Any

from msgspec.structs import asdict, replace

from combat.abilities.actions import SwitchOff, UseAbility, dismissible
from combat.abilities.definition.ability import Ability, Deploy, Trap
from combat.abilities.definition.choices import ChooseArea, ChooseHex, ChoosePath, ChooseUnits
from combat.abilities.definition.inspecting import every_effect, is_harmful
from combat.abilities.definition.simple_effects import Heal
from combat.abilities.definition.uses import Activated
from combat.abilities.definition.wording.sentences import summary
from combat.abilities.queries.choosing import can_be_affected, free_hexes, gait_for, reach_of
from combat.abilities.queries.holding import held_by, is_related
from combat.abilities.rules import rules_of
from combat.engine.display import Icon, Overlay, capitalised
from combat.engine.offers import Aiming, AtHex, AtUnit, Direct, Offer
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.kit.movement import AlongPath, Gait
from combat.kit.placing import Placing
from combat.kit.ranges import hexes_in_range


def ability_offers(
    scene: Scene[Any],
    unit: Unit[Any],
    use_kind: type[UseAbility[Any]],
    switch_off: type[SwitchOff[Any]] = SwitchOff,
) -> Iterator[Offer[Any]]:
    """One that needs an attack roll is left to the game, which offers it with its attacks."""
    abilities = {held.ability.key: held.ability for held in reversed(list(held_by(scene, unit, "")))}
    for ability in reversed(abilities.values()):
        if isinstance(ability.use, Activated) and ability.use.attack is None:
            yield _offer(scene, unit, ability, use_kind(unit=unit.id, ability=ability.key))
    for name in dict.fromkeys(each.name for each in dismissible(scene, unit.id)):
        off = Direct(switch_off(unit=unit.id, ability=name))
        yield Offer(f"switch_off:{name}", f"End {name}", "power", "free", off, cost="Free")


def _offer(scene: Scene[Any], unit: Unit[Any], ability: Ability, use: UseAbility[Any]) -> Offer[Any]:
    rules = rules_of(scene)
    cost = rules.vocabulary.cost(use.cost(scene))
    aiming, shows = _aiming(scene, unit, ability, use)
    return Offer(
        f"use:{ability.key}",
        capitalised(ability.name),
        _icon(ability) or rules.icon(unit, ability),
        "roll" if cost.any_time else "free" if cost.is_free else "action",
        aiming,
        cost=cost.label,
        hint=shorten(
            ability.text if ability.has_published_text else summary(rules.vocabulary, ability),
            300,
            placeholder="…",
        )
        or shorten(ability.text, 100, placeholder="…"),
        confirm=True,
        check=partial(use.require_available, scene),
        shows=shows,
        ability=ability.key,
    )


def _icon(ability: Ability) -> Icon | None:
    for effect in every_effect(ability.do):
        if isinstance(effect, Deploy | Heal | Trap):
            return "drone" if isinstance(effect, Deploy) else "heal" if isinstance(effect, Heal) else "alert"
    return next((each.shape for each in ability.choose if isinstance(each, ChooseArea)), None)


def _aiming(
    scene: Scene[Any], unit: Unit[Any], ability: Ability, use: UseAbility[Any]
) -> tuple[Aiming[Any], Callable[[], Sequence[Overlay]] | None]:
    rules = rules_of(scene)
    for choice in sorted(ability.choose, key=lambda each: isinstance(each, ChooseUnits)):
        match choice:
            case ChooseArea() if choice.shape != "burst" or choice.range is not None:
                spread, hostile = rules.spread(scene, choice), is_harmful(ability)
                return Placing(spread, lambda placement: replace(use, **asdict(placement)), hostile), None
            case ChooseHex():
                hexes = partial(free_hexes, scene, unit, choice)
                return AtHex(lambda at: replace(use, aim=at), hexes, "Can go here"), None
            case ChoosePath():
                gait = _gait(scene, unit, ability, choice)
                return AlongPath(gait, lambda path: replace(use, path=path)), None
            case ChooseUnits():
                return _at_unit(scene, unit, ability, use, choice)
    return Direct(use), None


def _gait(scene: Scene[Any], unit: Unit[Any], ability: Ability, choice: ChoosePath) -> Gait[Any]:
    """A unit that cannot move is still offered the ability, which then says why not."""
    try:
        return gait_for(scene, unit, ability, choice)
    except Refusal:
        return Gait(scene, unit, 0, rationed=True)


def _at_unit(
    scene: Scene[Any], unit: Unit[Any], ability: Ability, use: UseAbility[Any], choice: ChooseUnits
) -> tuple[Aiming[Any], Callable[[], Sequence[Overlay]]]:
    def among(other: Unit[Any]) -> bool:
        return can_be_affected(scene, ability, other) and is_related(choice.among, unit.id, unit.side, other)

    def shows() -> list[Overlay]:
        hexes = hexes_in_range(scene, unit, reach_of(scene, unit, choice)[1], choice.needs_sight)
        return [Overlay(tuple(hexes), "info", "outline", "In reach")]

    return AtUnit(lambda target: replace(use, target=target.id), among), shows
