"""Where a unit could attack from, and how well."""

from collections.abc import Sequence
from functools import cached_property
from typing import Generic

from msgspec.structs import replace

from combat.engine.advice import Stakes
from combat.engine.offers import Offer
from combat.engine.scene import Scene, lacks_pilot
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.tactics.attack_choice import AttackChoice, attack_offers
from combat.tactics.danger import exposure
from combat.tactics.policy import Policy

_TARGETS_WEIGHED = 2
_WATCHERS_WEIGHED = 4
# An attack is not rated again where another is worth this many times the most that it has been.
_OUTCLASSED = 1.3


def with_unit_at(scene: Scene[S], unit: Unit[S], at: Hex) -> tuple[Scene[S], Unit[S]]:
    """The scene with the unit standing elsewhere, and free of what it has spent."""
    if at == unit.at:
        return Scene(scene.ruleset, scene.state, unit.id), unit
    moved = replace(scene.ruleset._advice.after_moving(unit), at=at)
    state = replace(scene.state, units={**scene.state.units, unit.id: moved})
    return Scene(scene.ruleset, state, unit.id), moved


class Positions(Generic[S]):
    """Attacks are rated as if the unit's turn had just begun. `enemies` are those worth attacking, nearest first."""

    def __init__(self, scene: Scene[S], unit: Unit[S], stakes: Stakes, policy: Policy) -> None:
        self.scene, self.unit, self.stakes, self.policy = scene, unit, stakes, policy
        enemies = (
            each
            for each in scene.enemies_of(unit)
            if stakes.priorities.get(each.id, not lacks_pilot(scene, each)) > 0
        )
        self.enemies = sorted(
            enemies, key=lambda each: unit.at.distance(each.at) / stakes.of_harm(scene, each)
        )
        self.targets = self.enemies[:_TARGETS_WEIGHED]
        # The most that each attack has been worth from any hex so far.
        self._seen: dict[str, float] = {}
        self._exposures: dict[Hex, float] = {}

    @cached_property
    def _attacks(self) -> list[Offer[S]]:
        """Its weapons and the like. Listing offers is slow, and they serve from any hex."""
        scene, unit = with_unit_at(self.scene, self.unit, self.unit.at)
        offers = (each for each in scene.ruleset.offers(scene, unit) if each.group == "attack")
        return attack_offers(scene, offers, self.policy)

    @property
    def is_armed(self) -> bool:
        return bool(self._attacks)

    def worth_at(self, at: Hex, most_price: float = 99) -> float:
        """That of its best attack from there."""
        choice = AttackChoice(*with_unit_at(self.scene, self.unit, at), self.stakes, self.policy)
        best = 0.0
        for offer in sorted(self._attacks, key=lambda each: -self._seen.get(each.id, 0)):
            if 0 < _OUTCLASSED * self._seen.get(offer.id, 0) < best:
                continue
            for each in choice.rated([offer], self.targets):
                self._seen[offer.id] = max(self._seen.get(offer.id, 0), each.rate)
                best = max(best, each.rate) if each.price <= most_price else best
        return best

    def has_shot(self, at: Hex, targets: Sequence[Unit[S]]) -> bool:
        choice = AttackChoice(*with_unit_at(self.scene, self.unit, at), self.stakes, self.policy)
        return any(each.worth > 0 for target in targets for each in choice.rated(self._attacks, [target]))

    def exposure_at(self, at: Hex) -> float:
        if at not in self._exposures:
            watchers = self.enemies[:_WATCHERS_WEIGHED]
            self._exposures[at] = sum(exposure(self.scene, self.unit, enemy, at) for enemy in watchers)
        return self._exposures[at]

    def shortlist(self, hexes: Sequence[Hex]) -> list[Hex]:
        """Rating a hex is slow, so only a few are rated: one beside the target, and the safest at three ranges."""
        scene, unit, target = self.scene, self.unit, self.targets[0]
        post = scene.post(target)
        by_distance: dict[int, list[Hex]] = {}
        for at in hexes:
            by_distance.setdefault(scene.distance(scene.post(unit, at), post), []).append(at)
        beside = by_distance.pop(1, [])
        # Straight behind it first.
        shortlist = sorted(beside, key=target.at.step(target.facing + 3).distance)[:1]
        distances = sorted(by_distance)
        for distance in dict.fromkeys(distances[:1] + distances[len(distances) // 2 :][:1] + distances[-1:]):
            in_sight = [at for at in by_distance[distance] if exposure(scene, unit, target, at)]
            shortlist += [min(in_sight, key=self.exposure_at)] if in_sight else []
        return shortlist

    def is_beyond_harm(self, enemy: Unit[S]) -> bool:
        """Whether closing in would be of no use, as with a blade against a flier or a rifle against a mech."""
        scene, unit = self.scene, self.unit
        beside = (at for at in enemy.at.neighbours() if scene.fits(unit, at))
        spot = next((at for at in beside if scene.sees(scene.post(unit, at), enemy)), None)
        return spot is not None and not self.has_shot(spot, [enemy])
