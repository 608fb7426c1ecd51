"""Actions tried on a copy of what the side knows, to find one that frees a unit which cannot attack or move on."""

from collections.abc import Iterable, Iterator
from itertools import islice

from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.offers import Offer
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.kit.crew import ChangeSeat

_PICKS_TRIED = 6


class _HighDice:
    """Dice that always roll high. The top face never comes twice running, so a die that explodes stops."""

    def __init__(self) -> None:
        self._last = 0

    def face(self, sides: int, purpose: str) -> int:
        self._last = max(1, sides - (self._last == sides))
        return self._last


def dry_runs(
    scene: Scene[S], unit: Unit[S], offers: Iterable[Offer[S]]
) -> Iterator[tuple[Action[S], Scene[S], Unit[S]]]:
    """Each of these basic actions that it could take, with the scene and itself if all went well."""
    for offer in offers:
        if offer.group in ("roll", "attack") or offer.ability:
            continue
        for pick in islice(offer.aiming.picks(scene, unit), _PICKS_TRIED):
            dry_run = Fight(scene.ruleset, scene.state, _HighDice())
            try:
                action = offer.aiming.action(scene, unit, pick)
                if isinstance(action, ChangeSeat):
                    # Who is aboard what is for the players and the GM to say.
                    break
                action.preview(scene)
                action.perform(dry_run)
                dry_run.run()
                after = dry_run.unit(unit.id)
            except Refusal:
                continue
            yield action, dry_run, after
