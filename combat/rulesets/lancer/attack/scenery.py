"""What a weapon's pattern does to the scenery in it, before anyone is rolled against."""

from combat.abilities.queries.standing import Standing
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.scenery.stand_ins import with_unit
from combat.kit.areas import Area
from combat.kit.scenery import area_notes, exposed
from combat.rulesets.lancer.attack.changes import additions, in_place_of, with_tags
from combat.rulesets.lancer.attack.damage_roll import main_type
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.targeting import AimedAttack
from combat.rulesets.lancer.damage.calculation import Amounts
from combat.rulesets.lancer.damage.scenery import blast_scenery
from combat.rulesets.lancer.sheet.model import Sheet


def _areas(aimed: AimedAttack) -> tuple[Area, ...]:
    return aimed.areas if aimed.mode.attack_type != "tech" and aimed.mode.profile.damage else ()


def scenery_notes(scene: Scene[Sheet], aimed: AimedAttack) -> list[str]:
    return [note for area in _areas(aimed) for note in area_notes(scene, area)]


def hits_scenery(scene: Scene[Sheet], aimed: AimedAttack) -> bool:
    return any(exposed(scene, area) for area in _areas(aimed))


def hit_scenery(fight: Fight[Sheet], declared: Declaration, aimed: AimedAttack) -> None:
    """It takes the weapon's damage as abilities make that against an object, with no bonus damage."""
    for area in _areas(aimed):
        if sample := next(iter(exposed(fight, area).values()), None):
            standing = declared.plan(with_unit(fight, sample), aimed.mode).standing(sample)
            ap = with_tags(aimed.mode, standing).profile.tags.ap or bool(standing.trait("ignores_armor"))
            blast_scenery(fight, aimed.attacker, area, _rolled(fight, aimed, standing), ap)


def _rolled(fight: Fight[Sheet], aimed: AimedAttack, standing: Standing) -> Amounts:
    profile, instead = aimed.mode.profile, in_place_of(standing, "own_damage")
    own = profile.damage.items() if instead is None else [(main_type(profile), str(instead))]
    more = ((each.kind or main_type(profile), each.dice) for each in additions(standing, with_bonus=False))
    dealt: Amounts = {}
    for kind, dice in (*own, *more):
        dealt[kind] = dealt.get(kind, 0) + max(0, fight.roll(dice, "scenery").total)
    return dealt
