"""What a unit's attacks are worth, judged from the previews that a player would get."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple

from msgspec.structs import replace

from combat.abilities.queries.worth import FRIENDLY_FIRE
from combat.engine.actions import Action, Preview
from combat.engine.checks import Odds
from combat.engine.fog.knowledge import knows_defences
from combat.engine.offers import Offer, Pick
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, lacks_pilot
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.work import checkpoint

# What it costs to give one enemy a free attack, as a share of one enemy's health.
COST_OF_PROVOKING = 0.12


class RatedAttack(NamedTuple, Generic[S]):
    worth: float
    offer: Offer[S]
    action: Action[S]
    preview: Preview


def usable(offers: Iterable[Offer[S]]) -> list[Offer[S]]:
    return [offer for offer in offers if offer.check is None or refusal_of(offer.check) is None]


def attack_offers(scene: Scene[S], unit: Unit[S]) -> list[Offer[S]]:
    return usable(offer for offer in scene.ruleset.offers(scene, unit) if offer.group == "attack")


def best_attack(
    scene: Scene[S], unit: Unit[S], offers: Sequence[Offer[S]], targets: Sequence[Unit[S]] | None = None
) -> RatedAttack[S] | None:
    """The attack that does most good, if any does. Naming `targets` spares the search for placements."""
    rated = [attack for offer in offers for attack in _rated_attacks(scene, unit, offer, targets)]
    return max(
        (attack for attack in rated if attack.worth > 0), key=lambda attack: attack.worth, default=None
    )


def with_unit_at(scene: Scene[S], unit: Unit[S], at: Hex) -> tuple[Scene[S], Unit[S]]:
    """The scene with the unit standing elsewhere, and free of what it has spent."""
    moved = replace(unit, at=at)
    return Scene(
        scene.ruleset, replace(scene.state, units={**scene.state.units, unit.id: moved}), unit.id
    ), moved


def _rated_attacks(
    scene: Scene[S], unit: Unit[S], offer: Offer[S], targets: Sequence[Unit[S]] | None
) -> Iterator[RatedAttack[S]]:
    picks = (
        offer.aiming.picks(scene, unit) if targets is None else [Pick(each.id, each.at) for each in targets]
    )
    for pick in picks:
        checkpoint()
        try:
            action = offer.aiming.action(scene, unit, pick)
            preview = action.preview(scene)
        except Refusal:
            continue
        worth = sum(_worth(scene, unit, odds) for odds in preview.attacks)
        yield RatedAttack(worth - COST_OF_PROVOKING * len(preview.provokes), offer, action, preview)


def _worth(scene: Scene[S], unit: Unit[S], odds: Odds) -> float:
    """Harm is a share of what the target has left, so the wounded are finished off first."""
    target = scene.unit(odds.target)
    if scene.defeated(target) or (target.side != unit.side and lacks_pilot(scene, target)):
        return 0
    if knows_defences(scene.state, unit.side, target):
        harm = odds.harm
    else:
        harm = min(0.5, max(0.05, 0.2 + odds.modifier / 50))
    return -FRIENDLY_FIRE * max(harm, 0.05) if target.side == unit.side else harm
