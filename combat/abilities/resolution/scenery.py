"""What an ability does to scenery. Its damaging areas hit it, and it fails every save."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition.ability import Ability, Effect
from combat.abilities.definition.choices import ChooseArea
from combat.abilities.definition.predicates import Test
from combat.abilities.definition.simple_effects import Damage
from combat.abilities.queries.catching import area_of
from combat.abilities.queries.choosing import caught_in
from combat.abilities.queries.testing import amount_of, holds, with_target
from combat.abilities.records import Context, RolledDamage
from combat.abilities.rules import Blow, rules_of
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.engine.scenery.stand_ins import with_unit
from combat.hexes.scenery import has_materials
from combat.hexes.sight import post_at
from combat.kit.areas import Area, VerticalReach
from combat.kit.scenery import area_notes, exposed, harm_area

# An area that picks out one side spares the scenery.
_EVERYONE = ("anyone", "others")


class SceneryDamage(NamedTuple):
    """The effects that reach the scenery of an area, each with its dice."""

    area: Area
    effects: list[tuple[Damage, str]]


def caught_scenery(scene: Scene[Any], context: Context, effect: parts.Catch) -> SceneryDamage | None:
    if effect.affects not in _EVERYONE or not has_materials(scene.board):
        return None
    area = area_of(scene, context, effect)
    return _scenery_damage(scene, context, area, effect.do, effect.where) if area else None


def _area_choice(ability: Ability) -> ChooseArea | None:
    return next((each for each in ability.choose if isinstance(each, ChooseArea)), None)


def _chosen_scenery(scene: Scene[Any], ability: Ability, context: Context) -> SceneryDamage | None:
    choice = _area_choice(ability) if context.area and has_materials(scene.board) else None
    if choice is None or choice.affects not in _EVERYONE:
        return None
    me, spread = scene.unit(context.me), rules_of(scene).spread(scene, choice)
    origin = scene.post(me) if context.origin == scene.hexes(me) else post_at(scene.board, context.origin[0])
    span = VerticalReach(scene.level(me), me.altitude, (spread.range or 0) + spread.pattern.size)
    return _scenery_damage(scene, context, Area(context.area, origin, span=span), ability.do, ())


def _scenery_damage(
    scene: Scene[Any], context: Context, area: Area, effects: tuple[Effect, ...], where: tuple[Test, ...]
) -> SceneryDamage | None:
    """The tests are put to one piece, for all of them."""
    if (sample := next(iter(exposed(scene, area).values()), None)) is None:
        return None
    scene, context = with_unit(scene, sample), with_target(context, sample)
    found = _damage_in(scene, context, effects) if holds(scene, context, where) else ()
    dice = [(each, str(amount_of(scene, context, each.amount))) for each in found]
    return SceneryDamage(area, dice) if dice else None


def _damage_in(scene: Scene[Any], context: Context, effects: tuple[Effect, ...]) -> Iterator[Damage]:
    for effect in effects:
        match effect:
            case Damage(to="target"):
                yield effect
            case parts.Save(to="target"):
                yield from _damage_in(scene, context, effect.failed)
            case parts.If():
                branch = effect.do if holds(scene, context, effect.when) else effect.otherwise
                yield from _damage_in(scene, context, branch)


def scenery_notes(
    scene: Scene[Any], ability: Ability, context: Context, catch: parts.Catch | None
) -> tuple[str, ...]:
    damage = caught_scenery(scene, context, catch) if catch else _chosen_scenery(scene, ability, context)
    return area_notes(scene, damage.area) if damage else ()


def harm_scenery(fight: Fight[Any], context: Context, damage: SceneryDamage | None) -> None:
    """Call it before finding who is in the area, which goes on past what it breaks."""
    if damage is None:
        return
    rules, blows = rules_of(fight), list[Blow]()
    for effect, dice in damage.effects:
        kind = effect.type or next(iter(rules.vocabulary.damage_types))
        total, faces = fight.roll(dice, "scenery")
        rolled = RolledDamage(kind, dice, max(0, total), faces)
        if blows and blows[-1].ignores_armor == effect.ignores_armor:
            blows[-1] = blows[-1]._replace(parts=(*blows[-1].parts, rolled))
        else:
            blows.append(Blow((rolled,), context.me, context.name, effect.ignores_armor, False, True))
    dealt = " + ".join(f"{each.total} {each.type}" for blow in blows for each in blow.parts)
    harm_area(
        fight,
        damage.area,
        fight.state.units.get(context.me),
        lambda unit: sum(rules.through_scenery(fight, unit, blow) for blow in blows),
        [Detail("Dealt", dealt)],
    )


def after_scenery(fight: Fight[Any], ability: Ability, context: Context) -> Context:
    """Harm the scenery in the area that was chosen. Whoever that lays open joins the targets."""
    choice, damage = _area_choice(ability), _chosen_scenery(fight, ability, context)
    if choice is None or damage is None:
        return context
    harm_scenery(fight, context, damage)
    caught = {*context.targets, *caught_in(fight, ability, context, choice, damage.area)}
    return replace(context, targets=tuple(key for key in fight.state.units if key in caught))
