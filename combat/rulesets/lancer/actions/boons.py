"""Accuracy and bonus damage from features: passive ones, those held for a while, and ongoing bursts."""

from collections.abc import Iterator

from combat.engine.fight import Fight
from combat.engine.scene import Scene, units_within
from combat.kit.areas import Area, burst_round, caught, is_in_burst
from combat.rulesets.lancer.conditions import set_for_duration
from combat.rulesets.lancer.sheet.features import Effect, Feature
from combat.rulesets.lancer.sheet.fields import Duration, RollKind
from combat.rulesets.lancer.sheet.model import Boon, Combatant, Sheet

# The engine times conditions by name. These prefixes let it time a boon or an ongoing burst too.
BOON = "boon:"
ONGOING = "ongoing:"


def boon_from(name: str, effect: Effect) -> Boon:
    return Boon(name, effect.accuracy, effect.bonus_damage, effect.applies_to, effect.once)


def grant_boon(
    fight: Fight[Sheet], unit: Combatant, boon: Boon, lasts: Duration, user: Combatant | None = None
) -> None:
    unit = fight.clear(unit, BOON + boon.name)
    set_for_duration(fight, fight.write(unit, boons=(*unit.sheet.boons, boon)), BOON + boon.name, lasts, user)


def boons_on(scene: Scene[Sheet], unit: Combatant, roll: RollKind) -> list[Boon]:
    passive = [
        boon_from(feature.name, effect)
        for feature in unit.sheet.features
        if (effect := feature.effect)
        and feature.action == "passive"
        and not (feature.destroyed or effect.ongoing)
    ]
    around = [boon_from(feature.name, effect) for _, feature, effect in bursts_covering(scene, unit)]
    kinds = (roll,) if roll == "checks" else (roll, "attacks")
    return list(
        {
            boon.name: boon for boon in (*passive, *unit.sheet.boons, *around) if boon.applies_to in kinds
        }.values()
    )


def spend_boons(fight: Fight[Sheet], unit: Combatant, roll: RollKind) -> None:
    unit = fight.unit(unit.id)
    for boon in boons_on(fight, unit, roll):
        # Bonus damage alone is of no use to a tech attack, so it keeps.
        if boon.once and boon in unit.sheet.boons and (boon.accuracy or roll != "tech"):
            fight.clear(unit, BOON + boon.name)


def ongoing_bursts(scene: Scene[Sheet], unit: Combatant) -> Iterator[tuple[Feature, Effect, Area]]:
    """Worked out from where the unit stands now, which is how a burst travels with it."""
    for feature, effect, size in _running_bursts(unit):
        yield feature, effect, burst_round(scene, unit, size)


def bursts_covering(scene: Scene[Sheet], unit: Combatant) -> list[tuple[Combatant, Feature, Effect]]:
    def sizes() -> set[int]:
        return {size for owner in scene.units for _, _, size in _running_bursts(owner)}

    def find() -> list[tuple[Combatant, Feature, Effect]]:
        now, largest = (
            scene.state.units.get(unit.id, unit),
            max(scene.state.remember("bursts", sizes), default=None),
        )
        return [
            (owner, feature, effect)
            for owner in ([] if largest is None or scene.defeated(now) else units_within(scene, now, largest))
            for feature, effect, size in _running_bursts(owner)
            if not owner.hidden
            and is_valid_target(owner, effect, now)
            and is_in_burst(scene, owner, size, now)
        ]

    return scene.state.remember(("bursts covering", unit.id), find)


def _running_bursts(unit: Combatant) -> Iterator[tuple[Feature, Effect, int]]:
    for feature in unit.sheet.features if not unit.sheet.destroyed else ():
        effect, on = feature.effect, feature.running or feature.action == "passive"
        if on and effect and effect.ongoing and effect.pattern and not feature.destroyed:
            yield feature, effect, effect.pattern.size


def units_affected(scene: Scene[Sheet], user: Combatant, effect: Effect, area: Area) -> list[Combatant]:
    """A burst that is not an attack also affects the unit at its centre."""
    return [unit for unit in caught(scene, area, spare_centre=False) if is_valid_target(user, effect, unit)]


def is_valid_target(user: Combatant, effect: Effect, unit: Combatant) -> bool:
    return effect.target != ("enemy" if unit.side == user.side else "ally")
