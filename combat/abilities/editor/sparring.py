"""A small fight between a unit, its ally and a dummy, played one act at a time with no database."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any

from msgspec.structs import replace

from combat.abilities.actions import UseAbility
from combat.dice.rolling import RandomDice
from combat.engine import commands as do
from combat.engine.acting import ActingUnit
from combat.engine.actions import Action
from combat.engine.checks import Odds
from combat.engine.fight import NO
from combat.engine.log import Entry
from combat.engine.offers import Offer, Pick
from combat.engine.refusals import Refusal
from combat.engine.resolve import resolve
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.state import State
from combat.work import checkpoint

ME, ALLY, DUMMY = "me", "ally", "dummy"

_MOST_PROMPTS = 40
_MOST_PICKS = 12


class Sparring:
    """An act that cannot be done is passed over, and `refusal` keeps the reason."""

    def __init__(self, game: Ruleset[Any], state: State[Any], seed: int) -> None:
        self.game, self.state, self.refusal = game, state, ""
        self.entries: list[Entry] = []
        self._dice = RandomDice(seed)

    @property
    def scene(self) -> Scene[Any]:
        return Scene(self.game, self.state)

    def send(self, command: do.Command) -> None:
        """Every prompt that follows is declined if it can be, and otherwise gets its first answer."""
        for _ in range(_MOST_PROMPTS):
            checkpoint()
            outcome = resolve(self.game, self.state, command, self._dice)
            if isinstance(outcome, Refusal):
                self.refusal = outcome.text
                return
            self.state = outcome.state
            self.entries += outcome.entries
            if self.state.prompt is None:
                return
            answers = [choice.id for choice in self.state.prompt.choices]
            command = do.Answer(NO.id if NO.id in answers else answers[0])

    def pass_turn_to(self, unit_id: str) -> None:
        for _ in range(2 * len(self.state.units)):
            if self.state.turn.active != unit_id:
                self.send(do.EndTurn())

    def offers(self, unit_id: str, override: bool = False) -> Mapping[str, Offer[Any]]:
        return {offer.id: offer for offer in self._acting(unit_id, override).offers()}

    def act(self, unit_id: str, offer_id: str, targets: Sequence[str]) -> None:
        """Take an offer on the unit's next turn, pointed at the first of `targets` that it can be."""
        self.pass_turn_to(unit_id)
        acting = self._acting(unit_id, override=False)
        offers, refusals = [each for each in acting.offers() if each.id == offer_id], []
        for offer, target in product(offers, targets):
            for action in self._actions(acting, offer, target):
                try:
                    acting.preview(action)
                except Refusal as refusal:
                    refusals.append(refusal.text)
                else:
                    self.send(action)
                    return
        self.refusal = refusals[0] if refusals else "There was nothing to point it at."

    def attacks(self, unit_id: str, target: str) -> dict[str, Odds]:
        """The attacks that could be made now, whoever's turn it is, by offer. Any that needs a move comes last."""
        acting, found = self._acting(unit_id, override=True), dict[str, Odds]()
        moving = set[str]()
        for offer in acting.offers():
            for action in islice(self._actions(acting, offer, target), offer.group == "attack"):
                with suppress(Refusal):
                    preview = acting.preview(action)
                    moving.update([offer.id] if preview.path else ())
                    for odds in preview.attacks:
                        if odds.target == target:
                            found.setdefault(offer.id, odds)
        return dict(sorted(found.items(), key=lambda each: (each[0] in moving, -each[1].harm)))

    def _acting(self, unit_id: str, override: bool) -> ActingUnit[Any]:
        return ActingUnit(self.scene, do.GM, unit_id, override, activate=False)

    def _actions(self, acting: ActingUnit[Any], offer: Offer[Any], target: str) -> Iterator[Action[Any]]:
        scene, unit, aiming, at = acting.scene, acting.unit, offer.aiming, self.state.units[target].at
        picks = [Pick(target, at)]
        if aiming.kind in ("hex", "path"):
            picks = [each for each in aiming.picks(scene, unit) if each.hex != unit.at]
            # Towards the target, or as far as it goes if that is the unit itself.
            picks.sort(key=lambda pick: at.distance(pick.hex or at), reverse=target == unit.id)
        for pick in picks[:_MOST_PICKS]:
            checkpoint()
            try:
                action = aiming.action(scene, unit, pick)
            except Refusal:
                continue
            yield action
            if isinstance(action, UseAbility) and aiming.kind in ("hex", "path"):
                yield replace(action, target=target)
