"""What a unit's attacks are worth, judged from the previews that a player would get."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import Generic, NamedTuple

from combat.engine.actions import Action, Preview
from combat.engine.advice import Stakes
from combat.engine.checks import Odds
from combat.engine.fog.knowledge import knows_defences
from combat.engine.offers import Offer, Pick
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, lacks_pilot
from combat.engine.state import S, Unit
from combat.tactics.policy import Policy
from combat.work import checkpoint

# What it costs to give one enemy a free attack, as a share of one enemy's health.
COST_OF_PROVOKING = 0.12
# How many of the best attacks are tried with other settings.
_ATTACKS_VARIED = 2
# A second attack is seldom as good as the first, so what takes two actions need not be worth twice as much.
_PRICE_POWER = 0.8
_LEAST_PRICE = 0.2


class Rated(NamedTuple, Generic[S]):
    """`price` is how many ordinary attacks the action takes the place of."""

    worth: float
    action: Action[S]
    price: float = 1

    @property
    def rate(self) -> float:
        """What actions are compared by."""
        return float(self.worth / max(self.price, _LEAST_PRICE) ** _PRICE_POWER)


def best_of(rated: Iterable[Rated[S] | None]) -> Rated[S] | None:
    return max((each for each in rated if each and each.worth > 0), key=lambda each: each.rate, default=None)


def is_legal(scene: Scene[S], action: Action[S]) -> bool:
    return refusal_of(lambda: action.preview(scene)) is None


def usable(offers: Iterable[Offer[S]]) -> list[Offer[S]]:
    return [offer for offer in offers if offer.check is None or refusal_of(offer.check) is None]


def attack_offers(scene: Scene[S], offers: Iterable[Offer[S]], policy: Policy) -> list[Offer[S]]:
    """Those that can be used now."""
    if policy is Policy.ATTACK_ONLY:
        return usable(each for each in offers if each.group == "attack" and not each.ability)
    others = scene.ruleset._advice.other_attacks
    return usable(each for each in offers if each.group == "attack" or each.id in others)


class AttackChoice(Generic[S]):
    def __init__(self, scene: Scene[S], unit: Unit[S], stakes: Stakes, policy: Policy) -> None:
        self.scene, self.unit, self.stakes, self.policy = scene, unit, stakes, policy
        self.advice = scene.ruleset._advice

    def rated(
        self, offers: Iterable[Offer[S]], targets: Sequence[Unit[S]] | None = None
    ) -> Iterator[Rated[S]]:
        """Each legal attack as it is offered. Naming `targets` spares the search for placements."""
        scene, unit = self.scene, self.unit
        for offer in offers:
            picks = (
                offer.aiming.picks(scene, unit)
                if targets is None
                else [Pick(each.id, each.at) for each in targets]
            )
            price = None
            for pick in picks:
                checkpoint()
                try:
                    action = offer.aiming.action(scene, unit, pick)
                    worth = self._worth(action)
                except Refusal:
                    continue
                price = self.advice.price(scene, action) if price is None else price
                yield Rated(worth, action, price)

    def variants(self, attacks: Sequence[Rated[S]]) -> Iterator[Rated[S]]:
        """The best few that have other settings, such as a called shot, with each of those."""
        varied = ((each, list(self.advice.variants(self.scene, each.action))) for each in attacks)
        for plain, others in nlargest(
            _ATTACKS_VARIED, (each for each in varied if each[1]), key=lambda each: each[0].rate
        ):
            for action in others:
                try:
                    yield Rated(self._worth(action), action, plain.price)
                except Refusal:
                    continue

    def _worth(self, action: Action[S]) -> float:
        preview: Preview = action.preview(self.scene)
        worth = sum(map(self._of_harm, preview.attacks)) - COST_OF_PROVOKING * len(preview.provokes)
        if self.policy is Policy.ATTACK_ONLY:
            return worth
        return worth + self.advice.side_effects(self.scene, action, preview, self.stakes)

    def _of_harm(self, odds: Odds) -> float:
        """Harm is a share of what the target has left, so the wounded are finished off first."""
        scene, side = self.scene, self.unit.side
        target = scene.unit(odds.target)
        is_empty = (
            target.side != side and lacks_pilot(scene, target) and target.id not in self.stakes.priorities
        )
        if scene.defeated(target) or is_empty:
            return 0
        if knows_defences(scene.state, side, target):
            harm = odds.harm
        else:
            harm = self.advice.usual_attack * min(2.5, max(0.25, 1 + odds.modifier / 10)) * bool(odds.damage)
        weight = self.stakes.of_harm(scene, target)
        return weight * (max(harm, 0.05) if weight < 0 else harm)
