"""What an ability does to scenery. Its damaging areas hit it, and it fails every save."""

from collections.abc import Iterator
from typing import Any


from combat.abilities.definition import ability as parts
from combat.abilities.definition.ability import Effect
from combat.abilities.definition.simple_effects import Damage
from combat.abilities.queries.testing import amount_of, holds, with_target
from combat.abilities.records import Context, RolledDamage
from combat.abilities.rules import Blow, rules_of
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.engine.scenery.stand_ins import with_unit
from combat.hexes.scenery import has_materials
from combat.kit.areas import Area
from combat.kit.scenery import area_notes, exposed, harm_area

# An area that picks out one side spares the scenery.
_EVERYONE = ("anyone", "others")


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


def _damage_to_scenery(
    scene: Scene[Any], context: Context, area: Area, affects: str, effects: tuple[Effect, ...], where: Any
) -> list[tuple[Damage, str]]:
    """Each with its dice. The tests are put to one piece, for all of them."""
    if affects not in _EVERYONE or not has_materials(scene.board):
        return []
    if (sample := next(iter(exposed(scene, area).values()), None)) is None:
        return []
    scene, context = with_unit(scene, sample), with_target(context, sample)
    found = _damage_in(scene, context, effects) if holds(scene, context, where) else ()
    return [(each, str(amount_of(scene, context, each.amount))) for each in found]


def scenery_notes(
    scene: Scene[Any], context: Context, area: Area, affects: str, effects: tuple[Effect, ...], where: Any = ()
) -> tuple[str, ...]:
    return area_notes(scene, area) if _damage_to_scenery(scene, context, area, affects, effects, where) else ()


def harm_scenery(
    fight: Fight[Any], context: Context, area: Area, affects: str, effects: tuple[Effect, ...], where: Any = ()
) -> None:
    """Call it before finding who is in the area, which goes on past what it breaks."""
    rules, blows = rules_of(fight), list[Blow]()
    for effect, dice in _damage_to_scenery(fight, context, area, affects, effects, where):
        kind = effect.type or next(iter(rules.vocabulary.damage_types))
        total, faces = fight.roll(dice, "scenery")
        rolled = RolledDamage(kind, dice, max(0, total), faces)
        if blows and blows[-1].ignores_armor == effect.ignores_armor:
            blows[-1] = blows[-1]._replace(parts=(*blows[-1].parts, rolled))
        else:
            blows.append(Blow((rolled,), context.me, context.name, effect.ignores_armor, False, True))
    if blows:
        dealt = " + ".join(f"{each.total} {each.type}" for blow in blows for each in blow.parts)
        harm_area(
            fight,
            area,
            fight.state.units.get(context.me),
            lambda unit: sum(rules.through_scenery(fight, unit, blow) for blow in blows),
            [Detail("Dealt", dealt)],
        )
