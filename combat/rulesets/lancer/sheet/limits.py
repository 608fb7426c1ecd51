"""The figures of a sheet that the engine's limits apply to, besides its patterns."""

from collections.abc import Iterator

from combat.engine.limits import BOONS, ONGOING_BURSTS, SPEED, Figure
from combat.rulesets.lancer.sheet.model import Sheet


def figures(sheet: Sheet) -> Iterator[Figure]:
    yield Figure(SPEED, sheet.speed, "sheet.speed")
    yield Figure(SPEED, sheet.pilot.speed, "sheet.pilot.speed")
    for index, feature in enumerate(sheet.features):
        if feature.effect and (deployed := feature.effect.deploys):
            yield Figure(SPEED, deployed.speed, f"sheet.features[{index}].effect.deploys.speed")
    ongoing = sum(bool(feature.effect and feature.effect.ongoing) for feature in sheet.features)
    yield Figure(ONGOING_BURSTS, ongoing, "sheet.features")
    passive = sum(
        bool(each.effect and (each.effect.accuracy or each.effect.bonus_damage))
        for each in sheet.features
        if each.action == "passive"
    )
    yield Figure(BOONS, passive, "sheet.features")
