"""How the autopilot answers a prompt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.modifications import Modification
from combat.abilities.definition.simple_effects import AddToRoll, Reroll, SetOutcome
from combat.abilities.queries.choosing import choose, in_order
from combat.abilities.queries.listeners import Listener, listeners
from combat.abilities.queries.worth import worth, worth_of_keeping
from combat.abilities.records import Context
from combat.abilities.resolution.moving import Relocate
from combat.abilities.resolution.pending import Listening, Pending
from combat.abilities.resolution.traps import PickHexes
from combat.abilities.resolution.using import MakeChoices, answers_to
from combat.abilities.rules import rules_of
from combat.engine.advice import Stakes
from combat.engine.display import Choice
from combat.engine.fight import NO
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Prompt, Unit
from combat.hexes.coords import Hex, gap
from combat.tactics.ability_choice import moves_user
from combat.tactics.navigation import Route, gait_alone
from combat.tactics.objectives import known_goals, stakes_for, task_for
from combat.tactics.policy import Policy
from combat.tactics.positions import Positions

_LOW_HEALTH = 0.4
# What an ability is taken to be worth when none of its effects has a worth, since it was written to be of use.
_UNKNOWN = 1e-6
_ANSWERS_TRIED = 20


def answer(truth: Scene[Any], prompt: Prompt, policy: Policy) -> str:
    """The id of a choice."""
    return _Answer(truth, prompt, policy).choice()


class _Answer:
    """The truth is read only for what the prompt offers. Every worth rests on what the side knows."""

    def __init__(self, truth: Scene[Any], prompt: Prompt, policy: Policy) -> None:
        self.truth, self.prompt, self.policy = truth, prompt, policy
        self.unit = unit = truth.unit(prompt.unit)
        self.scene = scene = Scene(truth.ruleset, known_state(truth, unit.side))
        self.goals = known_goals(scene, unit, policy)
        self.stakes: Stakes = stakes_for(scene, unit, self.goals)._replace(will_attack=scene.is_active(unit))

    def choice(self) -> str:
        step, choices = self.truth.state.stack[-1], self.prompt.choices
        if isinstance(step, Pending) and step.listening:
            return self._reaction(step, step.listening)
        chosen = None
        if self.policy is Policy.FULL and self.unit.id in self.scene.state.units:
            match step:
                case MakeChoices():
                    chosen = self._ability_choice(step)
                case Relocate() if step.mover in self.scene.state.units:
                    chosen = self._destination(self.scene.unit(step.mover), choices)
                case PickHexes():
                    chosen = self._nearest_enemy(choices)
                case _:
                    with suppress(Refusal):
                        chosen = self.scene.ruleset._advice.answer(self.scene, step, choices, self.stakes)
        return chosen or self._by_odds(choices)

    def _by_odds(self, choices: Sequence[Choice]) -> str:
        """The best attack on offer. A reaction with no odds is a defence at a price, kept for when it is needed."""
        can_decline = any(choice.id == NO.id for choice in choices)

        def promise(choice: Choice) -> float:
            target = self.scene.state.units.get(choice.id) or self.scene.state.units.get(
                self.prompt.about or ""
            )
            is_attack = choice.chance is not None or choice.id in self.scene.state.units
            weight = self.stakes.of_harm(self.scene, target) if target and is_attack else is_attack
            return weight * (choice.chance or _UNKNOWN)

        best = max((choice for choice in choices if choice.id != NO.id), key=promise, default=NO)
        if can_decline and promise(best) <= 0:
            return best.id if promise(best) == 0 and self._is_badly_hurt() else NO.id
        return best.id

    def _is_badly_hurt(self) -> bool:
        return self.truth.ruleset.describe(self.unit, self.truth).health < _LOW_HEALTH

    def _reaction(self, step: Pending, listening: Listening) -> str:
        """The abilities that gain most over what they cost, if any do."""
        heard = {each.held.ref: each for each in listeners(self.truth, step.event)}
        offered = {
            choice: taken
            for choice, taken in listening.offered.items()
            if all(each.ref in heard for each in taken)
        }
        if self.policy is Policy.ATTACK_ONLY:
            rules = rules_of(self.truth)
            basic = (
                key for key, taken in offered.items() if rules.is_basic(heard[taken[0].ref].held.ability)
            )
            defence = next((key for key in basic if len(offered[key]) == 1), NO.id)
            return defence if self._is_badly_hurt() else NO.id
        uses = {each for taken in offered.values() for each in taken}
        gains = {each: self._gain(heard[each.ref], each.points) for each in uses}

        def total(choice: str) -> float:
            # Several that amend one event mostly do the same job, so all but the best count for little.
            best, *others = sorted((gains[each] for each in offered[choice]), reverse=True)
            kept = (worth_of_keeping(heard[each.ref].held.ability, self.stakes) for each in offered[choice])
            return best + sum(min(each, each / 4) for each in others) - sum(kept) * (best != _UNKNOWN)

        chosen = max(offered, key=total, default=None)
        return chosen if chosen and total(chosen) > 0 else NO.id

    def _gain(self, listener: Listener, points: int) -> float:
        ability, context = listener.held.ability, replace(listener.context, points=points)
        try:
            if ability.choose:
                gain = max(
                    (each for _, each in self._answers(ability, replace(context, targets=()), 0)), default=0
                )
            else:
                gain = worth(self.scene, ability, context, self.stakes)
        except Refusal:
            gain = 0
        amends = any(isinstance(each, Modification | Reroll | SetOutcome | AddToRoll) for each in ability.do)
        return gain if gain or amends else _UNKNOWN

    def _answers(self, ability: Ability, context: Context, made: int) -> Iterator[tuple[str, float]]:
        """What the ability is worth with each answer to its next choice."""
        choice = in_order(ability)[made]
        answers = answers_to(self.truth, ability, context, choice)
        for _, (answer, picks) in zip(range(_ANSWERS_TRIED), answers, strict=False):
            with suppress(Refusal):
                chosen = choose(self.scene, ability, context, choice, picks)
                yield answer.id, worth(self.scene, ability, chosen, self.stakes)

    def _ability_choice(self, step: MakeChoices) -> str | None:
        choices = self.prompt.choices
        if all(choice.at and not choice.label for choice in choices):
            return (
                self._destination(self.unit, choices)
                if moves_user(step.ability)
                else self._nearest_enemy(choices)
            )
        offered = {choice.id for choice in choices}
        worths = {
            key: each for key, each in self._answers(step.ability, step.context, step.made) if key in offered
        }
        best = max(worths, key=worths.__getitem__, default=None)
        # The last choice stops the picking of further units.
        return choices[-1].id if step.picked and (best is None or worths[best] < 0) else best

    def _nearest_enemy(self, choices: Sequence[Choice]) -> str | None:
        enemies = [each.at for each in self.scene.enemies_of(self.unit)] or [self.unit.at]
        places = {choice.id: choice.at for choice in choices if choice.at}
        return min(places, key=lambda key: gap([places[key]], enemies), default=None)

    def _destination(self, mover: Unit[Any], choices: Sequence[Choice]) -> str | None:
        """An enemy is sent away from the side's units and goals. One of its own goes where it would have walked."""
        scene = self.scene
        ids: dict[Hex, str] = {choice.at or mover.at: choice.id for choice in choices}
        if mover.side != self.unit.side:
            ours = [each.at for each in scene.units if each.side == self.unit.side] or [self.unit.at]
            held = {at for goal in self.goals.goals for at in goal.hexes}
            return ids[max(ids, key=lambda at: (at not in held, gap([at], ours)))]
        positions = Positions(scene, mover, self.stakes, self.policy)
        task = task_for(scene, mover, known_goals(scene, mover, self.policy))
        places = [at for at in ids if task is None or at in task.hexes]
        if places and positions.enemies:
            tried = [*[mover.at] * (mover.at in places), *positions.shortlist(places)]
            scores = {at: positions.worth_at(at) / (1 + positions.exposure_at(at) / 10) for at in tried}
            if any(scores.values()):
                return ids[max(scores, key=scores.__getitem__)]
        goals = task.hexes if task else [each.at for each in positions.enemies]
        route = Route(gait_alone(scene, mover), goals) if goals else None
        return ids[min(ids, key=lambda at: (route.cost_from(at) if route else 0, at != mover.at))]
