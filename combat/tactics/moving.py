"""The autopilot's moves: to a better place to attack from, or along a route."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from heapq import nsmallest
from typing import Generic

from combat.engine.actions import Action
from combat.engine.handling.locks import doors_beside
from combat.engine.hazards import hazards_at
from combat.engine.offers import Offer, Pick
from combat.engine.refusals import Refusal
from combat.engine.state import S
from combat.hexes.coords import Hex
from combat.kit.movement import AlongPath, Gait
from combat.tactics.attack_choice import COST_OF_PROVOKING, is_legal, usable
from combat.tactics.navigation import Route, gait_alone, unexplored
from combat.tactics.positions import Positions

# What standing open to one enemy costs, as a share of the best attack's worth.
_EXPOSURE = 0.08
# A move must promise this much more than staying, and more again for each attack that it costs.
_MARGIN_TO_MOVE, _MARGIN_AN_ATTACK = 1.15, 0.6
_HEXES_TRIED = 5
# An ability must save this much of the way to be used in place of an ordinary move.
_ABILITY_GAIN = 3


class Moves(Generic[S]):
    """The moves that a unit can make now."""

    def __init__(self, positions: Positions[S], offers: Sequence[Offer[S]]) -> None:
        self.positions, self.scene, self.unit = positions, positions.scene, positions.unit
        self._offers = offers
        self._reach: dict[str, list[Hex]] = {}

    @cached_property
    def ordinary(self) -> list[Offer[S]]:
        return usable(each for each in self._offers if each.group == "move" and each.aiming.kind == "path")

    @cached_property
    def gait(self) -> Gait[S]:
        return gait_alone(self.scene, self.unit)

    def reach(self, offer: Offer[S]) -> list[Hex]:
        if offer.id not in self._reach:
            picks = offer.aiming.picks(self.scene, self.unit)
            self._reach[offer.id] = [pick.hex for pick in picks if pick.hex]
        return self._reach[offer.id]

    def price(self, offer: Offer[S]) -> float:
        aiming, scene = offer.aiming, self.scene
        if isinstance(aiming, AlongPath):
            return scene.ruleset._advice.price(scene, aiming.build(()))
        try:
            return scene.ruleset._advice.price(scene, aiming.action(scene, self.unit, Pick(hex=self.unit.at)))
        except Refusal:
            return 1

    def to_attack(
        self, worth_here: float, within: Collection[Hex] | None, caution: float = 1
    ) -> Action[S] | None:
        """A move to where its attack is better, or as good and safer. From outside `within`, any attack will do."""
        positions = self.positions
        if not self.ordinary or not positions.enemies:
            return None
        offer = self.ordinary[0]
        hexes = [at for at in self.reach(offer) if (within is None or at in within) and self._is_safe(at)]
        worths = {at: positions.worth_at(at) for at in positions.shortlist(hexes)}
        risk = _EXPOSURE * caution * max(worth_here, *worths.values(), 0)
        scores = {at: worth - risk * positions.exposure_at(at) for at, worth in worths.items() if worth}
        staying = -1e9
        if worth_here and (within is None or self.unit.at in within):
            margin = _MARGIN_TO_MOVE + _MARGIN_AN_ATTACK * self.price(offer)
            staying = worth_here * margin - risk * positions.exposure_at(self.unit.at)
            staying -= COST_OF_PROVOKING * len(hazards_at(self.scene, self.unit, self.unit.at, "staying"))
        for at in sorted(scores, key=scores.__getitem__, reverse=True):
            if scores[at] <= staying:
                break
            planned = self.to(offer, at)
            if planned and scores[at] - COST_OF_PROVOKING * planned[1] > staying:
                return planned[0]
        return None

    def to_shelter(self) -> Action[S] | None:
        """Out of the enemy's sight, or at least further off."""
        positions, here = self.positions, self.unit.at
        if not self.ordinary or not positions.enemies or not positions.exposure_at(here):
            return None
        offer, nearest = self.ordinary[0], positions.enemies[0].at

        def danger(at: Hex) -> tuple[float, int]:
            return positions.exposure_at(at), -nearest.distance(at)

        safer = nsmallest(
            _HEXES_TRIED, (at for at in self.reach(offer) if danger(at) < danger(here)), key=danger
        )
        planned = filter(None, (self.to(offer, at) for at in safer))
        return next((move for move, provokes in planned if not provokes), None)

    def along(
        self, route: Route[S], abilities: Sequence[Offer[S]] = (), most_price: float = 99
    ) -> Action[S] | None:
        """The cheapest move that shortens the route. Of those that cost the same, the one that shortens it most."""
        priced = [(self.price(each), each) for each in (*self.ordinary, *abilities)]
        for price in sorted({price for price, _ in priced if price <= most_price}):
            found = [each for cost, offer in priced if cost == price and (each := self._nearer(offer, route))]
            if found:
                return min(found, key=lambda each: each[0])[1]
        return None

    def to(self, offer: Offer[S], at: Hex | None) -> tuple[Action[S], int] | None:
        """The move, with how often it provokes or is harmed by a hazard."""
        try:
            action = offer.aiming.action(self.scene, self.unit, Pick(hex=at))
            preview = action.preview(self.scene)
            return self._opening(preview.path) or action, len(preview.provokes) + preview.hazards
        except Refusal:
            return None

    def _opening(self, path: Sequence[Hex]) -> Action[S] | None:
        """Under fog, a door that the path begins with is opened first. Someone behind it would stop every walk."""
        scene, unit = self.scene, self.unit
        door = next((each for each in self._offers if each.id == "door"), None)
        if door is None or len(path) < 2 or scene.state.settings.fog == "off":
            return None
        ahead = scene.hexes(unit, path[1])
        shut = (at for at, edge in doors_beside(scene, unit).items() if at in ahead and edge.kind == "door")
        actions = (door.aiming.action(scene, unit, Pick(hex=at)) for at in shut)
        return next((action for action in actions if is_legal(scene, action)), None)

    def _is_safe(self, at: Hex) -> bool:
        scene, unit = self.scene, self.unit
        return not (hazards_at(scene, unit, at, "entering") or hazards_at(scene, unit, at, "staying"))

    def _nearer(self, offer: Offer[S], route: Route[S]) -> tuple[int, Action[S]] | None:
        """A move, and what it would leave of the route."""
        handicap = _ABILITY_GAIN if offer.ability else 0
        if offer.aiming.kind == "none":
            # It asks where to once it is under way, so it is kept for when nothing else gets the unit nearer.
            planned = self.to(offer, None) if route.length > handicap and not route.is_barred else None
            return planned and (route.length, planned[0])
        nearer = (at for at in self.reach(offer) if route.cost_from(at) < max(1, route.length - handicap))
        order = self._order(route)
        best = nsmallest(
            _HEXES_TRIED, nearer if route.length else (), key=lambda at: (not self._is_safe(at), order(at))
        )
        found = []
        for place, at in enumerate(
            sorted(best, key=lambda at: order(at) + self.positions.exposure_at(at) / 2)
        ):
            if planned := self.to(offer, at):
                found.append((planned[1], place, route.cost_from(at) + handicap, planned[0]))
                if not planned[1]:
                    break
        return min(found)[2:] if found else None

    def _order(self, route: Route[S]) -> Callable[[Hex], float]:
        """In a search, a hex is the better for the unexplored ground about it, and for being further in."""
        if self.positions.enemies or not (unknown := unexplored(self.scene.board)):
            return route.cost_from
        start = self.unit.at
        return lambda at: (
            route.cost_from(at)
            - (sum(near in unknown for near in at.neighbours()) + min(9, start.distance(at)) / 3) / 10
        )
