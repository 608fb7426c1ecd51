"""The active unit's next action."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from typing import Generic

from combat.engine.acting import ActingUnit
from combat.engine.actions import Action
from combat.engine.advice import Stakes
from combat.engine.handling.locks import doors_beside
from combat.engine.offers import Offer, Pick
from combat.engine.scene import Scene, outermost
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex, gap
from combat.tactics.ability_choice import AbilityChoice, with_switches
from combat.tactics.attack_choice import AttackChoice, Rated, attack_offers, best_of, is_legal, usable
from combat.tactics.dry_runs import dry_runs
from combat.tactics.moving import Moves
from combat.tactics.navigation import Route, gait_alone, search_route
from combat.tactics.objectives import Task, is_guarded, known_goals, stakes_for, task_for, to_clear
from combat.tactics.obstacles import beside, trying_a_prop, untried_props, way_through
from combat.tactics.policy import Policy
from combat.tactics.positions import Positions, with_unit_at

# In a larger fight, only the nearest enemies decide whom it is no use closing in on.
_ENEMIES_WEIGHED = 24
_PATIENTS_WEIGHED = 2
_BADLY_HURT = 0.5
# An enemy this near makes it time for defences and lasting effects.
_ENGAGED_WITHIN = 8
# With nobody to attack, an action must be worth this many attacks to come before a free move, and before any move.
_BEFORE_A_FREE_MOVE, _BEFORE_A_MOVE = 0.9, 0.5
# What a goal that decides the mission is worth, as a share of one enemy's health.
_MISSION = 1.5
_CAUTION_IF_GUARDED = 5


class TurnPlanner(Generic[S]):
    def __init__(self, acting: ActingUnit[S], policy: Policy) -> None:
        self.acting, self.policy = acting, policy
        self.scene, self.unit = scene, unit = acting.scene, acting.unit
        self.advice, self.is_full = scene.ruleset._advice, policy is Policy.FULL
        self.offers = list(scene.ruleset.offers(scene, unit))
        self.goals = known_goals(scene, unit, policy)
        self.stakes = stakes_for(scene, unit, self.goals)
        self.positions = Positions(scene, unit, self.stakes, policy)
        self.enemies = self.positions.enemies
        self.moves = Moves(self.positions, self.offers)
        self.abilities = AbilityChoice(scene, unit, self.offers if self.is_full else ())
        self.task = task_for(scene, unit, self.goals)
        self.is_fresh = self.advice.is_fresh(scene, unit)

    def action(self) -> Action[S] | None:
        """None ends the turn."""
        if action := self._move_on_the_spot() or self._task_action("fetch", "use", "test"):
            return action
        choice = AttackChoice(self.scene, self.unit, self.stakes, self.policy)
        plain = list(choice.rated(attack_offers(self.scene, self.offers, self.policy)))
        attack, worth_here = best_of([*plain, *choice.variants(plain)]), best_of(plain)
        stakes = self._stakes_given(attack)
        others = list(self._others(stakes))
        best = self._best_legal([attack, *(each for each in others if each.price)], attack)
        move = (
            self._opening_move(worth_here.rate if worth_here else 0, best, stakes) if self.is_fresh else None
        )
        if move and not attack and self.enemies:
            others = list(self._others(stakes._replace(will_attack=True, is_engaged=True)))
        if free := self._best_legal((each for each in others if not each.price), None):
            return free.action
        if move := move or self._hurry(best, stakes):
            return move
        if best and (attack or best.rate > _BEFORE_A_FREE_MOVE * stakes.attack):
            return with_switches(self.scene, best.action, stakes) if self.is_full else best.action
        return self._task_action("leave") or self._without_attack(best, stakes)

    def _stakes_given(self, attack: Rated[S] | None) -> Stakes:
        """Against tough enemies, whatever is not harm is worth less as well."""
        stakes, scene = self.stakes, self.scene
        if attack:
            return stakes._replace(attack=min(stakes.attack, 1.5 * attack.rate), will_attack=True)
        if not (self.is_full and self.enemies):
            return stakes._replace(is_engaged=False)
        is_near = scene.distance(self.unit, self.enemies[0]) <= _ENGAGED_WITHIN
        shot = (
            self.positions.worth_at(self.unit.at, most_price=1) if self.advice.can_act_again(self.unit) else 0
        )
        return stakes._replace(shot=shot, is_engaged=is_near or (not self.is_fresh and self._has_shot))

    def _others(self, stakes: Stakes) -> Iterator[Rated[S]]:
        """All but its attacks and moves."""
        if self.is_full:
            yield from self.abilities.rated(stakes, self.enemies)
            for worth, action in self.advice.actions(self.scene, self.unit, stakes):
                yield Rated(worth, action, self.advice.price(self.scene, action))

    def _best_legal(self, rated: Iterable[Rated[S] | None], known_legal: Rated[S] | None) -> Rated[S] | None:
        good = sorted((each for each in rated if each and each.worth > 0), key=lambda each: -each.rate)
        return next((each for each in good if each is known_legal or is_legal(self.scene, each.action)), None)

    @cached_property
    def _has_shot(self) -> bool:
        """Whether it could attack from here, were its turn to begin again."""
        return self.positions.has_shot(self.unit.at, self.enemies[:_ENEMIES_WEIGHED])

    def _opening_move(self, worth_here: float, best: Rated[S] | None, stakes: Stakes) -> Action[S] | None:
        task, moves = self.task, self.moves
        caution = _CAUTION_IF_GUARDED if is_guarded(self.unit, self.goals) else 1
        if task and self._is_due(task):
            if self.unit.at in task.hexes:
                return None if task.goal.kind == "lead" else moves.to_attack(worth_here, task.hexes, caution)
            return moves.to_attack(0, task.hexes, caution) or self._travel(self._route, stakes)
        if aid := self._move_to_aid(best.rate if best else 0, stakes):
            return aid
        if best and best.rate > 2 * max(worth_here, stakes.attack):
            # A move could take it out of reach of something better than any attack.
            return None
        return moves.to_attack(worth_here, None, caution)

    @cached_property
    def _route(self) -> Route[S]:
        assert self.task
        return Route(self.moves.gait, self.task.hexes)

    def _is_due(self, task: Task) -> bool:
        """Whether the unit must be on its way, or stay, rather than go where the fighting takes it."""
        rounds = task.goal.rounds_left
        if task.can_wait or not rounds:
            return not task.can_wait
        return rounds <= (0 if self.unit.at in task.hexes else self._route.moves) + 1

    def _hurry(self, best: Rated[S] | None, stakes: Stakes) -> Action[S] | None:
        """A further move for its task, if that is worth more than what it would give up."""
        task = self.task
        if task is None or self.unit.at in task.hexes or task.goal.kind in ("lead", "guard"):
            return None
        if not self.moves.ordinary or not self._is_due(task):
            return None
        route, rounds = self._route, task.goal.rounds_left
        if rounds is None:
            # Nothing is scored until it gets there, and each move is one part of the way.
            gain = task.goal.worth / (1 + route.moves)
        else:
            gain = task.goal.worth * (route.moves == rounds + 1 or 1 < rounds < route.moves)
        most_price = 99 if _MISSION * gain > (best.rate if best else 0) else 0
        return self._travel(route, stakes, most_price) if most_price or not best else None

    def _travel(self, route: Route[S], stakes: Stakes, most_price: float = 99) -> Action[S] | None:
        if route.is_barred and self.is_full and untried_props(self.scene, self.unit):
            if action := trying_a_prop(self.acting):
                return action
            route = self._to_a_prop() or route
        move = self.moves.along(route, list(self.abilities.moves(stakes)), most_price)
        if move is None and most_price and self.is_full and self.scene.board.edges:
            return way_through(self.acting, route, may_break=bool(self.task or self.enemies))
        is_far = move and self.is_fresh and route.moves > 1 and (self.task or self.enemies)
        boost = self.abilities.speed_boost(stakes) if is_far else None
        return boost if boost and is_legal(self.scene, boost) else move

    def _task_action(self, *kinds: str) -> Action[S] | None:
        task = self.task
        if task is None or task.goal.kind not in kinds or gap(self.scene.hexes(self.unit), task.hexes):
            return None
        offer = next((each for each in self.acting.offers() if each.id == task.offer), None)
        action = offer.aiming.action(self.scene, self.unit, Pick()) if offer else None
        return action if action and is_legal(self.scene, action) else None

    def _move_to_aid(self, rate_here: float, stakes: Stakes) -> Action[S] | None:
        """To beside a hurt or dying ally, if what it could do there is better than anything here."""
        scene, unit, moves = self.scene, self.unit, self.moves
        for patient in self._patients[:_PATIENTS_WEIGHED] if moves.ordinary else ():
            offer, hexes = moves.ordinary[0], scene.hexes(outermost(scene, patient))
            near = (at for at in moves.reach(offer) if gap(scene.hexes(unit, at), hexes) == 1)
            if (spot := min(near, key=self.positions.exposure_at, default=None)) is None:
                continue
            there, moved = with_unit_at(scene, unit, spot)
            options = [
                *AbilityChoice(there, moved, self.abilities.aid()).rated(stakes, ()),
                *(Rated(*each) for each in self.advice.actions(there, moved, stakes)),
            ]
            helps = (each for each in options if getattr(each.action, "target", None) == patient.id)
            aid = best_of(each for each in helps if is_legal(there, each.action))
            planned = moves.to(offer, spot) if aid and aid.rate > max(rate_here, stakes.attack / 3) else None
            if planned and not planned[1]:
                return planned[0]
        return None

    @cached_property
    def _patients(self) -> list[Unit[S]]:
        """The allies that it might help but is not beside, nearest first."""
        scene, unit = self.scene, self.unit
        heals = bool(self.abilities.aid())
        found = (
            each
            for each in (scene.state.units.values() if self.is_full else ())
            if each.side == unit.side
            and each.id != unit.id
            and (
                self.advice.is_dying(each)
                or (
                    heals
                    and scene.in_play(each)
                    and scene.ruleset.describe(each, scene).health <= _BADLY_HURT
                )
            )
            and scene.distance(unit, outermost(scene, each)) > 1
        )
        return sorted(found, key=lambda each: unit.at.distance(each.at))

    def _without_attack(self, best: Rated[S] | None, stakes: Stakes) -> Action[S] | None:
        """It goes on towards its task or an enemy, and spends what is left of the turn on the `best` it can."""
        last_resort = best.action if best else None
        if self.task is None and self._has_shot:
            # It has only run out of turn.
            return last_resort
        if action := None if self._has_shot else self._enabling_action():
            return action
        if route := self._way_on():
            can_wait = best and best.rate > _BEFORE_A_MOVE * stakes.attack
            if move := self._travel(route, stakes, 0 if can_wait else 99):
                return move
        elif self.is_fresh and self.task is None and (move := self.moves.to_shelter()):
            return move
        return self._way_to_attack() or last_resort

    def _way_on(self) -> Route[S] | None:
        """None if it has no move left, or is where it should be."""
        task, positions = self.task, self.positions
        if not (self.moves.ordinary or any(self.abilities.moves(self.stakes)) or self._is_at_a_lock()):
            return None
        if task and self.unit.at not in task.hexes:
            is_led = task.goal.kind == "lead" and not self.is_fresh
            return None if is_led or (self._has_shot and not self._is_due(task)) else self._route
        if task and not self._has_shot and (unclear := to_clear(self.scene, self.unit, task)):
            return Route(self.moves.gait, unclear)
        if task or is_guarded(self.unit, self.goals):
            return None
        beyond_harm = list(takewhile(positions.is_beyond_harm, self.enemies[:_ENEMIES_WEIGHED]))
        targets = self.enemies[len(beyond_harm) :] or self.enemies
        wanted = [each for each in targets if self.stakes.priorities.get(each.id, 1) > 1]
        places: list[Hex] = [each.at for each in wanted or targets]
        dying = [each for each in self._patients if self.advice.is_dying(each)]
        places = places or [outermost(self.scene, each).at for each in dying[:1]]
        return Route(self.moves.gait, places) if places else search_route(self.scene, self.moves.gait)

    def _is_at_a_lock(self) -> bool:
        return any(door.is_locked for door in doors_beside(self.scene, self.unit).values())

    def _to_a_prop(self) -> Route[S] | None:
        props = untried_props(self.scene, self.unit)
        route = Route(self.moves.gait, {at for item in props for at in beside(self.scene, item.at)})
        return None if route.is_barred else route

    def _basic(self, *kinds: str) -> Iterator[tuple[Action[S], Scene[S], Unit[S]]]:
        return dry_runs(self.scene, self.unit, (each for each in self.offers if each.aiming.kind in kinds))

    def _move_on_the_spot(self) -> Action[S] | None:
        """Such as standing up, if it could then attack better from here, or else go further."""
        offers = (each for each in self.offers if each.group == "move" and each.aiming.kind == "none")
        for action, after, unit in dry_runs(self.scene, self.unit, offers if self.is_fresh else ()):
            if self._prospects(after, unit) > self._prospects(self.scene, self.unit):
                return action
        return None

    def _prospects(self, scene: Scene[S], unit: Unit[S]) -> tuple[float, int]:
        """Its best attack from here and how far it could go, as if its turn had just begun."""
        gait = gait_alone(scene, unit)
        steps = (gait.cost(unit.at, at) for at in unit.at.neighbours() if at in scene.board.cells)
        stride = gait.allowance // min(filter(None, steps), default=1)
        return Positions(scene, unit, self.stakes, self.policy).worth_at(unit.at), stride

    def _enabling_action(self) -> Action[S] | None:
        """Whatever opens more ways to attack or move, such as reloading, standing up or breaking free."""
        offers = _attacks_and_moves(self.scene, self.unit)
        ids, best, most = {each.id for each in offers}, None, len(usable(offers))
        for action, after, unit in self._basic("none") if most < len(offers) else ():
            if (count := sum(each.id in ids for each in usable(_attacks_and_moves(after, unit)))) > most:
                best, most = action, count
        return best

    def _way_to_attack(self) -> Action[S] | None:
        """Beside an enemy that it cannot attack: whatever would let it, such as opening a door or landing."""
        hexes = self.scene.hexes(self.unit)
        near = [enemy for enemy in self.enemies if gap(hexes, self.scene.hexes(enemy)) <= 1]
        for action, after, unit in self._basic("none", "hex") if near and not self._has_shot else ():
            if Positions(after, unit, self.stakes, self.policy).has_shot(unit.at, near):
                return action
        return None


def _attacks_and_moves(scene: Scene[S], unit: Unit[S]) -> list[Offer[S]]:
    """As if its turn had just begun."""
    fresh, unit = with_unit_at(scene, unit, unit.at)
    return [offer for offer in fresh.ruleset.offers(fresh, unit) if offer.group in ("attack", "move")]
