"""What an ability's user may choose, and whom a choice makes its targets."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, Catch, Deploy, LeaveArea, Trap
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.choices import (
    Choose,
    ChooseArea,
    ChooseHex,
    ChooseOption,
    ChoosePath,
    ChooseUnits,
)
from combat.abilities.definition.inspecting import every_effect, is_harmful, lays_mine, tests_of
from combat.abilities.definition.simple_effects import Heal, Move, Special, Teleport
from combat.abilities.queries.affording import is_used_on
from combat.abilities.queries.destinations import move_gait
from combat.abilities.queries.holding import is_related
from combat.abilities.queries.sites import mines, own_sites
from combat.abilities.queries.testing import holds, unit_in_role, with_target
from combat.abilities.records import Context, Event
from combat.abilities.rules import rules_of
from combat.engine.fog.knowledge import seen_units
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, require_on_map, units_within
from combat.engine.state import Unit
from combat.hexes.coords import Hex, gap
from combat.hexes.sight import post_at
from combat.kit.areas import Area, Placement, covered, place
from combat.kit.deployment import new_unit
from combat.kit.movement import Gait
from combat.kit.ranges import hexes_in_range

_NOT_ONE = {"me": "its user", "enemies": "an enemy", "others": "another unit"}


class Picks(Struct, frozen=True, omit_defaults=True):
    """What was picked for an ability's choices. A hex is the placement's `aim`."""

    targets: tuple[str, ...] = ()
    placement: Placement = Placement()
    path: tuple[Hex, ...] = ()
    option: str = ""
    points: int = 1


def in_order(ability: Ability) -> list[Choose]:
    """An option can decide who is a legal target, and a target where there is room."""
    return sorted(
        ability.choose,
        key=lambda each: (not isinstance(each, ChooseOption), not isinstance(each, ChooseUnits)),
    )


def choose(scene: Scene[Any], ability: Ability, context: Context, choice: Choose, picks: Picks) -> Context:
    """The context with one choice made, or a `Refusal`."""
    me = scene.unit(context.me)
    match choice:
        case ChooseOption():
            for option in choice.options:
                if normalised(picks.option) in ("", normalised(option)):
                    return replace(context, option=option)
            raise Refusal("no_option", f"Choose one of: {', '.join(choice.options)}.")
        case ChooseUnits():
            if not picks.targets:
                picks = replace(picks, targets=(_only_target(scene, ability, context, choice),))
            if len(picks.targets) > choice.count:
                raise Refusal(
                    "too_many", f"{ability.name} has at most {choice.count} of its targets at once."
                )
            for key in picks.targets:
                require_target(scene, ability, context, choice, scene.unit(key))
            if choice.chained:
                return replace(context, targets=_chained(scene, me, choice, picks.targets))
            return replace(context, targets=tuple(key for key in scene.state.units if key in picks.targets))
        case ChooseArea():
            area = place(scene, me, rules_of(scene).spread(scene, choice), picks.placement)
            if choice.touches_me and gap(area.hexes, scene.hexes(me)) > 1:
                raise Refusal("out_of_range", f"Part of {ability.name} must be beside {me.name}.")
            caught = caught_in(scene, ability, context, choice, area)
            return replace(context, targets=caught, area=area.hexes, origin=area.origin.hexes)
        case ChooseHex():
            if picks.placement.aim is None:
                raise Refusal("no_aim", f"Choose a hex for {ability.name}.")
            require_hex(scene, ability, context, choice, picks.placement.aim)
            return replace(context, at=picks.placement.aim)
        case ChoosePath():
            return replace(context, path=gait_for(scene, me, ability, choice).preview(picks.path).path[1:])


def caught_in(
    scene: Scene[Any], ability: Ability, context: Context, choice: ChooseArea, area: Area
) -> tuple[str, ...]:
    me = scene.unit(context.me)
    return tuple(
        unit.id
        for unit in covered(scene, area)
        if can_be_affected(scene, ability, unit)
        and is_related(choice.affects, me.id, me.side, unit)
        and suits(scene, ability, context, unit)
    )


def _only_target(scene: Scene[Any], ability: Ability, context: Context, choice: ChooseUnits) -> str:
    """Standing orders make a choice that has one legal answer, unless it would harm a friend."""
    me = scene.unit(context.me)
    if me.ability_orders == "always":
        spares_allies = is_harmful(ability) and choice.among not in ("allies", "other_allies")
        legal = legal_targets(scene, ability, context, choice)
        seen = seen_units(scene, me.side, legal)
        if len(seen) == 1 and not (spares_allies and scene.unit(min(seen)).side == me.side):
            return min(seen)
    raise Refusal("no_target", "Choose a target.")


def _chained(scene: Scene[Any], me: Unit[Any], choice: ChooseUnits, keys: tuple[str, ...]) -> tuple[str, ...]:
    """In the order given, as far as each is in range of the one before."""
    chain, left = [me], [scene.unit(key) for key in keys]
    reach = reach_of(scene, me, replace(choice, chained=False))[1]
    while left:
        if (
            following := next((each for each in left if scene.distance(chain[-1], each) <= reach), None)
        ) is None:
            raise Refusal("out_of_range", f"{left[0].name} is more than {reach} hexes from {chain[-1].name}.")
        chain.append(following)
        left.remove(following)
    return tuple(each.id for each in chain[1:])


def can_be_affected(scene: Scene[Any], ability: Ability, unit: Unit[Any]) -> bool:
    if not scene.defeated(unit):
        return True
    revivals = rules_of(scene).vocabulary.revivals
    if any(isinstance(each, Special) and each.does in revivals for each in every_effect(ability.do)):
        return True
    return rules_of(scene).can_be_revived(unit) and any(
        isinstance(each, Heal | Special) for each in every_effect(ability.do)
    )


def reach_of(
    scene: Scene[Any], me: Unit[Any], choice: ChooseUnits, event: Event | None = None
) -> tuple[str, int]:
    rules = rules_of(scene)
    if choice.chained:
        return "a chain of", choice.count * reach_of(scene, me, replace(choice, chained=False))[1]
    if choice.weapon_reach and event and event.reach is not None:
        return "the weapon's reach of", event.reach
    return (
        rules.usual_reach(scene, me) if choice.range is None else ("Range", rules.hexes(scene, choice.range))
    )


def require_target(
    scene: Scene[Any], ability: Ability, context: Context, choice: ChooseUnits, target: Unit[Any]
) -> None:
    me, rules = scene.unit(context.me), rules_of(scene)
    require_on_map(scene, target)
    if not can_be_affected(scene, ability, target) or (target.hidden and target.id != me.id):
        raise Refusal("no_target", f"{target.name} is out of the fight.")
    if not is_related(choice.among, me.id, me.side, target):
        raise Refusal("no_target", f"{target.name} is not {_NOT_ONE.get(choice.among, 'an ally')}.")
    if choice.other and context.event and target.id == context.event.target:
        raise Refusal("no_target", f"{ability.name} needs another target than {target.name}.")
    if target.id != me.id:
        if not (rules.vocabulary.revivals and scene.defeated(target)):
            rules.require_target(scene, me, target)
        (name, reach), distance = reach_of(scene, me, choice, context.event), scene.distance(me, target)
        if distance > reach:
            in_metres = rules.vocabulary.in_metres and choice.range is not None
            far = f"past the {choice.range} m of {ability.name}" if in_metres else f"beyond {name} {reach}"
            raise Refusal("out_of_range", f"{target.name} is {distance} hexes away, {far}.")
        if choice.needs_sight and not rules.sees(scene, me, target):
            raise Refusal("no_sight", f"{me.name} cannot see {target.name}.")
        if scene.is_cut_off(me, target):
            raise Refusal("no_path", f"Nothing can reach {target.name} from where {me.name} is.")
    if is_used_on(scene, me, ability, [target.id]):
        raise Refusal("used_up", f"{ability.name} has already been used on {target.name}.")
    if not suits(scene, ability, context, target):
        raise Refusal("no_target", f"{ability.name} cannot be used on {target.name} now.")


def suits(scene: Scene[Any], ability: Ability, context: Context, target: Unit[Any]) -> bool:
    """A side may try what it cannot know the answer to. The use itself is tested on the true state."""
    if rules_of(scene).is_immune(scene, target, context):
        return False
    tests = tests_of(ability, for_each_target=True)
    return holds(scene, with_target(context, target), tests, if_secret=True)


def legal_targets(
    scene: Scene[Any], ability: Ability, context: Context, choice: ChooseUnits
) -> list[Unit[Any]]:
    def is_legal(unit: Unit[Any]) -> bool:
        return refusal_of(lambda: require_target(scene, ability, context, choice, unit)) is None

    me = scene.unit(context.me)
    return list(filter(is_legal, units_within(scene, me, reach_of(scene, me, choice, context.event)[1])))


def deployed(scene: Scene[Any], owner: Unit[Any], deploy: Deploy, at: Hex) -> Unit[Any]:
    sheet = rules_of(scene).deployed_sheet(scene, deploy, owner)
    unit = new_unit(scene, owner, str(sheet.get("kind", "unit")), deploy.name, at, sheet)
    return replace(unit, deployed_by=owner.id)


def is_for_a_hex_alone(ability: Ability) -> bool:
    """Whether the chosen hex gets a trap or an area, and no unit."""
    effects = every_effect(ability.do)
    first = next(
        (each for each in effects if isinstance(each, Deploy | Teleport | Trap | Catch | LeaveArea)), None
    )
    return isinstance(first, Trap | Catch | LeaveArea)


def hex_reach(scene: Scene[Any], me: Unit[Any], choice: ChooseHex) -> int:
    rules = rules_of(scene)
    return max(
        1, rules.usual_reach(scene, me)[1] if choice.range is None else rules.hexes(scene, choice.range)
    )


def _require_bare_hex(scene: Scene[Any], me: Unit[Any], ability: Ability, choice: ChooseHex, at: Hex) -> None:
    if (distance := gap(scene.hexes(me), [at])) > (reach := hex_reach(scene, me, choice)):
        raise Refusal("out_of_range", f"That hex is {distance} away; the limit is {reach}.")
    if choice.free:
        _require_explored(scene, me, at)
    if at not in scene.board.cells or (choice.free and scene.occupant(at)):
        raise Refusal("occupied", "That hex is not free.")
    if choice.needs_sight and not scene.sees(me, post_at(scene.board, at)):
        raise Refusal("no_sight", f"{me.name} cannot see that hex.")
    if lays_mine(ability) and any(gap(each.hexes, [at]) <= 1 for each in mines(scene)):
        raise Refusal("occupied", "A mine cannot go beside another.")


def _require_explored(scene: Scene[Any], me: Unit[Any], at: Hex) -> None:
    if at in scene.board.cells and at not in scene.board.skyline:
        raise Refusal("no_sight", f"{me.name} cannot see that hex.")


def standing_at(scene: Scene[Any], ability: Ability, context: Context, at: Hex) -> Unit[Any]:
    """Whoever the ability puts on the chosen hex, as it would be there."""
    me = scene.unit(context.me)
    for effect in every_effect(ability.do):
        if isinstance(effect, Deploy) and effect.again and context.anchor in scene.state.units:
            return replace(scene.unit(context.anchor), at=at)
        if isinstance(effect, Deploy):
            return replace(deployed(scene, me, effect, at), id="")
        if isinstance(effect, Teleport):
            return replace(unit_in_role(scene, context, effect.to) or me, at=at)
    return replace(me, at=at)


def require_hex(scene: Scene[Any], ability: Ability, context: Context, choice: ChooseHex, at: Hex) -> None:
    me = scene.unit(context.me)
    if choice.holding and all(at != each.hexes[0] for each in own_sites(scene, me.id, choice.holding)):
        raise Refusal("no_aim", f"There is no {choice.holding} there.")
    if is_for_a_hex_alone(ability):
        _require_bare_hex(scene, me, ability, choice, at)
        return
    unit, reach = standing_at(scene, ability, context, at), hex_reach(scene, me, choice)
    if (distance := gap(scene.hexes(me), scene.hexes(unit))) > reach:
        raise Refusal("out_of_range", f"That hex is {distance} away; the limit is {reach}.")
    _require_explored(scene, me, at)
    if at not in scene.board.cells or at == me.at or not scene.fits(unit):
        raise Refusal("occupied", f"There is no room for {unit.name} there.")
    if choice.needs_sight and not rules_of(scene).sees(scene, me, unit):
        raise Refusal("no_sight", f"{me.name} cannot see that hex.")


def free_hexes(scene: Scene[Any], me: Unit[Any], choice: ChooseHex) -> list[Hex]:
    """Nearest first."""
    if choice.holding:
        return sorted((each.hexes[0] for each in own_sites(scene, me.id, choice.holding)), key=me.at.distance)
    distances = hexes_in_range(scene, me, hex_reach(scene, me, choice), choice.needs_sight)
    hexes = (at for at in distances if not (choice.free and scene.occupant(at)))
    return sorted(hexes, key=lambda at: (distances[at], at))


def gait_for(scene: Scene[Any], me: Unit[Any], ability: Ability, choice: ChoosePath) -> Gait[Any]:
    manner = next((each for each in every_effect(ability.do) if isinstance(each, Move)), Move())
    return move_gait(scene, me, rules_of(scene).hexes(scene, choice.distance), manner)
