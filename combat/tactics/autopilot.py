"""Plays any unit of any game through its offers and previews, knowing only what its side knows.

It keeps no plan. Each decision is one command worked out from the state, so it can be stopped or undone at any
point, and carried on by another process.
"""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import islice, takewhile
from statistics import median_low
from typing import Any, Generic

import msgspec

from combat.engine import turns
from combat.engine.acting import ActingUnit
from combat.engine.actions import Action
from combat.engine.commands import AUTOPILOT
from combat.engine.fight import NO, Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.offers import AimKind, Offer, Pick
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, lacks_pilot
from combat.engine.state import AutopilotSettings, Prompt, S, Unit
from combat.hexes.coords import Hex, gap
from combat.kit.crew import ChangeSeat
from combat.tactics.ability_choice import best_ability, reaction_to_take, with_switches
from combat.tactics.attack_choice import COST_OF_PROVOKING, attack_offers, best_attack, usable, with_unit_at
from combat.tactics.danger import exposure
from combat.tactics.navigation import cost_to_goals, search_goal

# What standing open to one enemy costs, as a share of the best attack's worth.
_EXPOSURE = 0.08
# A move must promise this much more than staying, since it may cost an attack.
_MARGIN_TO_MOVE = 1.15
_TARGETS_WEIGHED = 2
_PICKS_TRIED = 6
# In a larger fight, only the nearest enemies decide who acts first and whom it is no use closing in on.
_ENEMIES_WEIGHED = 24
_LOW_HEALTH = 0.4
# With nobody to attack, an ability must be worth this much for a unit to use it rather than close in.
_WORTH_STANDING_FOR = 0.1


def deciding_side(scene: Scene[S]) -> str | None:
    """The side that the table is waiting for."""
    state = scene.state
    unit = state.units.get(state.prompt.unit if state.prompt else state.turn.active or "")
    return unit.side if unit else state.turn.choosing


def is_due(scene: Scene[S]) -> bool:
    """Whether the GM has left the next decision to the autopilot."""
    state = scene.state
    if state.piloting == AutopilotSettings() or state.phase != "running" or state.paused or scene.free_play:
        return False
    if (side := deciding_side(scene)) is None or (state.prompt is None and turns.reason_to_end(scene)):
        return False
    active = state.units.get(state.turn.active or "")
    has_the_turn = side == (active.side if active else state.turn.choosing)
    if side in state.piloting.sides or (state.piloting.one_turn and has_the_turn):
        return True
    deciding = state.units.get(state.prompt.unit) if state.prompt else active
    return state.piloting.plays(deciding) if deciding else bool(_own_choosable(scene))


def _own_choosable(scene: Scene[S]) -> list[Unit[S]]:
    """Those of its units that it could activate now."""
    state = scene.state
    own = (unit for unit in scene.units if state.piloting.plays(unit) and unit.id not in state.turn.passing)
    return [unit for unit in own if turns.is_choosable(scene, unit)]


def decide(truth: Scene[S]) -> dict[str, Any] | None:
    """The next command for whoever has the prompt, the turn or the choice of who acts."""
    state = truth.state
    if state.prompt is not None:
        return {"do": "answer", "choice": _answer(truth, state.prompt), "token": state.prompt.token}
    if state.turn.active is None:
        unit = _next_to_activate(truth)
        return None if unit is None else {"do": "activate", "unit": unit.id}
    acting = ActingUnit(truth, AUTOPILOT, state.turn.active, override=False, activate=False)
    action = None if truth.defeated(acting.unit) else TurnPlanner(acting.scene, acting.unit).action()
    if (action := action or _followers_action(truth, acting.unit)) is None:
        return {"do": "end_turn", "token": turns.turn_token(state)}
    command: dict[str, Any] = msgspec.to_builtins(action)
    return command


def _followers_action(truth: Scene[S], owner: Unit[S]) -> Action[S] | None:
    """The next action of an armed unit that acts in its owner's turn."""
    for follower in turns.followers(truth, owner.id):
        acting = ActingUnit(truth, AUTOPILOT, follower.id, override=False, activate=False)
        is_armed = usable(attack_offers(*with_unit_at(acting.scene, acting.unit, follower.at)))
        if is_armed and (action := TurnPlanner(acting.scene, acting.unit).action()):
            return action
    return None


def _answer(truth: Scene[S], prompt: Prompt) -> str:
    """Take the best attack on offer. A reaction with no odds is a defence at a price, kept for when it is needed."""
    if choice := reaction_to_take(truth):
        return choice
    unit = truth.unit(prompt.unit)
    best = max(prompt.choices, key=lambda choice: choice.chance or 0)
    if best.chance is None and any(choice.id == NO.id for choice in prompt.choices):
        return best.id if truth.ruleset.describe(unit, truth).health < _LOW_HEALTH else NO.id
    return best.id


def _next_to_activate(truth: Scene[S]) -> Unit[S] | None:
    """Its own units go before the GM's, and whoever is nearest the enemy acts first."""
    if truth.state.turn.choosing is None:
        return None
    known = Scene(truth.ruleset, known_state(truth, truth.state.turn.choosing))
    choosable = [unit for unit in known.state.units.values() if turns.is_choosable(known, unit)]
    waiting = _own_choosable(known) or choosable
    if not waiting:
        return None
    middle = Hex(median_low(unit.at.q for unit in waiting), median_low(unit.at.r for unit in waiting))
    enemies = nsmallest(
        _ENEMIES_WEIGHED, (each.at for each in known.enemies_of(waiting[0])), key=middle.distance
    )
    return min(waiting, key=lambda unit: min(map(unit.at.distance, enemies), default=0))


class _HighDice:
    """Dice that always roll high. The top face never comes twice running, so a die that explodes stops."""

    def __init__(self) -> None:
        self._last = 0

    def face(self, sides: int, purpose: str) -> int:
        self._last = max(1, sides - (self._last == sides))
        return self._last


class TurnPlanner(Generic[S]):
    """The active unit's next action, or None to end its turn."""

    def __init__(self, scene: Scene[S], unit: Unit[S]) -> None:
        self.scene, self.unit = scene, unit
        self.offers = list(scene.ruleset.offers(scene, unit))
        active = (enemy for enemy in scene.enemies_of(unit) if not lacks_pilot(scene, enemy))
        self.enemies = sorted(active, key=lambda enemy: unit.at.distance(enemy.at))

    def action(self) -> Action[S] | None:
        scene, unit = self.scene, self.unit
        if change := self._move_on_the_spot():
            return change
        attacks = usable(offer for offer in self.offers if offer.group == "attack")
        best = best_attack(scene, unit, attacks)
        if not scene.state.turn.acted and (move := self._better_position(best.worth if best else 0)):
            return move
        ability = best_ability(scene, unit, self.offers, free=False)
        if (best or ability) and (free := best_ability(scene, unit, self.offers, free=True)):
            return free.action
        if ability and ability.worth > (best.worth if best else _WORTH_STANDING_FOR):
            return ability.action
        if best is not None:
            return with_switches(scene, best.action)
        if self._worth_at(unit.at, self.enemies):
            # It has a shot from here, and has only run out of turn.
            return None
        return self._enabling_action() or self._advance() or self._way_to_attack()

    def _moves(self) -> list[Offer[S]]:
        return usable(offer for offer in self.offers if offer.group == "move" and offer.aiming.kind == "path")

    def _worth_at(self, at: Hex, targets: Sequence[Unit[S]]) -> float:
        scene, unit = with_unit_at(self.scene, self.unit, at)
        best = best_attack(scene, unit, attack_offers(scene, unit), targets)
        return best.worth if best else 0

    def _exposure_at(self, at: Hex) -> float:
        return sum(exposure(self.scene, self.unit, enemy, at) for enemy in self.enemies[:4])

    def _move_on_the_spot(self) -> Action[S] | None:
        """Such as standing up, if it could then attack better from here, or else go further."""
        for action, after, unit in self._dry_runs("none", group="move"):
            if TurnPlanner(after, unit)._prospects() > self._prospects():
                return action
        return None

    def _prospects(self) -> tuple[float, int]:
        """Its best attack from here and the hexes that it could move to, as if its turn had just begun."""
        fresh = TurnPlanner(*with_unit_at(self.scene, self.unit, self.unit.at))
        hexes = sum(1 for offer in fresh._moves() for _ in offer.aiming.picks(fresh.scene, fresh.unit))
        return self._worth_at(self.unit.at, self.enemies[:_TARGETS_WEIGHED]), hexes

    def _better_position(self, worth_here: float) -> Action[S] | None:
        """A move to where its attack is better, or as good and safer."""
        moves = self._moves()
        if not moves or not self.enemies:
            return None
        offer, targets = moves[0], self.enemies[:_TARGETS_WEIGHED]
        reachable = [pick.hex for pick in offer.aiming.picks(self.scene, self.unit) if pick.hex]
        worths = {at: self._worth_at(at, targets) for at in self._shortlist(reachable, targets)}
        risk = _EXPOSURE * max(worth_here, *worths.values(), 0)
        scores = {at: worth - risk * self._exposure_at(at) for at, worth in worths.items() if worth}
        staying = (
            worth_here * _MARGIN_TO_MOVE - risk * self._exposure_at(self.unit.at) if worth_here else -1e9
        )
        for at in sorted(scores, key=scores.__getitem__, reverse=True):
            if scores[at] <= staying:
                break
            planned = self._move_to(offer, at)
            if planned and scores[at] - COST_OF_PROVOKING * planned[1] > staying:
                return planned[0]
        return None

    def _shortlist(self, reachable: Sequence[Hex], targets: Sequence[Unit[S]]) -> list[Hex]:
        """Rating a hex is slow, so only a few are rated: one beside the target, and the safest at three ranges."""
        target = targets[0]
        by_distance: dict[int, list[Hex]] = {}
        for at in reachable:
            by_distance.setdefault(self.scene.distance(self.scene.post(self.unit, at), target), []).append(at)
        beside = by_distance.pop(1, [])
        # Straight behind it first.
        shortlist = sorted(beside, key=target.at.step(target.facing + 3).distance)[:1]
        distances = sorted(by_distance)
        for distance in dict.fromkeys(distances[:1] + distances[len(distances) // 2 :][:1] + distances[-1:]):
            in_sight = [at for at in by_distance[distance] if exposure(self.scene, self.unit, target, at)]
            shortlist += [min(in_sight, key=self._exposure_at)] if in_sight else []
        return shortlist

    def _advance(self) -> Action[S] | None:
        moves = self._moves()
        if not moves:
            return None
        beyond_harm = list(takewhile(self._is_beyond_harm, self.enemies[:_ENEMIES_WEIGHED]))
        targets = self.enemies[len(beyond_harm) :] or self.enemies
        goals = [enemy.at for enemy in targets] or [search_goal(self.scene, self.unit)]
        remaining = cost_to_goals(self.scene, self.unit, goals)
        to_go = remaining(self.unit.at)
        for offer in moves:
            hexes = [pick.hex for pick in offer.aiming.picks(self.scene, self.unit) if pick.hex]
            closer = sorted((at for at in hexes if remaining(at) < to_go), key=remaining)[:5]
            for at in sorted(closer, key=lambda at: remaining(at) + self._exposure_at(at) / 2):
                if planned := self._move_to(offer, at):
                    return planned[0]
        return None

    def _is_beyond_harm(self, enemy: Unit[S]) -> bool:
        """Whether closing in would be of no use, as with a blade against a flier or a rifle against a mech."""
        scene, unit = self.scene, self.unit
        beside = (at for at in enemy.at.neighbours() if scene.fits(unit, at))
        spot = next((at for at in beside if scene.sees(scene.post(unit, at), enemy)), None)
        return spot is not None and not self._worth_at(spot, [enemy])

    def _move_to(self, offer: Offer[S], at: Hex) -> tuple[Action[S], int] | None:
        """The move, with how often it provokes."""
        try:
            action = offer.aiming.action(self.scene, self.unit, Pick(hex=at))
            return action, len(action.preview(self.scene).provokes)
        except Refusal:
            return None

    def _enabling_action(self) -> Action[S] | None:
        """Whatever opens more ways to attack or move, such as reloading, standing up or breaking free."""
        offers = self._attacks_and_moves(self.scene, self.unit)
        best, most = None, len(usable(offers))
        if most == len(offers):
            return None
        for action, after, unit in self._dry_runs("none"):
            if (count := len(usable(self._attacks_and_moves(after, unit)))) > most:
                best, most = action, count
        return best

    def _way_to_attack(self) -> Action[S] | None:
        """Beside an enemy that it cannot attack: whatever would let it, such as opening a door or landing."""
        hexes = self.scene.hexes(self.unit)
        beside = [enemy for enemy in self.enemies if gap(hexes, self.scene.hexes(enemy)) <= 1]
        for action, after, unit in self._dry_runs("none", "hex") if beside else ():
            if TurnPlanner(after, unit)._worth_at(unit.at, beside):
                return action
        return None

    def _dry_runs(self, *kinds: AimKind, group: str = "") -> Iterator[tuple[Action[S], Scene[S], Unit[S]]]:
        """Each action of these aims that it could take, with the scene and itself if all went well."""
        for offer in self.offers:
            if offer.aiming.kind not in kinds or offer.group in ("roll", "attack"):
                continue
            if group and offer.group != group:
                continue
            for pick in islice(offer.aiming.picks(self.scene, self.unit), _PICKS_TRIED):
                dry_run = Fight(self.scene.ruleset, self.scene.state, _HighDice())
                try:
                    action = offer.aiming.action(self.scene, self.unit, pick)
                    if isinstance(action, ChangeSeat):
                        # Who is aboard what is for the players and the GM to say.
                        break
                    action.preview(self.scene)
                    action.perform(dry_run)
                    dry_run.run()
                    unit = dry_run.unit(self.unit.id)
                except Refusal:
                    continue
                yield action, dry_run, unit

    def _attacks_and_moves(self, scene: Scene[S], unit: Unit[S]) -> list[Offer[S]]:
        """Its attacks and moves, as if its turn had just begun."""
        fresh, unit = with_unit_at(scene, unit, unit.at)
        return [offer for offer in fresh.ruleset.offers(fresh, unit) if offer.group in ("attack", "move")]
