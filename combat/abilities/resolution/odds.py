"""Exact odds of a roll that abilities will change without being asked, such as a reroll on a miss."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Effect
from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.modifications import Modification
from combat.abilities.definition.wording.sentences import summary
from combat.abilities.queries.holding import Held, is_heard, is_known_to
from combat.abilities.queries.listeners import Listener, listeners, possible_listeners, tested_listeners
from combat.abilities.queries.testing import amount_of, holds
from combat.abilities.records import Context, Event, Result
from combat.abilities.resolution.amending import added_to, kept, with_outcome
from combat.abilities.resolution.paying import pay
from combat.abilities.rules import rules_of
from combat.dice.notation import Expression
from combat.dice.odds import chances
from combat.dice.rolling import RandomDice
from combat.engine.checks import Modifier
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.work import checkpoint

Outcomes = Mapping[Result, float]

# Past these, an ability is left out of the odds and named as such.
_MOST_FOLLOWED = 4
_MOST_FACES = 120
_CHANGES = simple.Reroll | simple.AddToRoll | simple.SetOutcome


class FinalOdds(NamedTuple):
    """`reasons` name the abilities, each with the value 0."""

    outcomes: Outcomes
    reasons: tuple[Modifier, ...]

    def chance(self, wanted: Callable[[Result], bool] = lambda result: result.succeeds) -> float:
        return min(1.0, sum(chance for result, chance in self.outcomes.items() if wanted(result)))


def final_odds(scene: Scene[Any], event: Event, outcomes: Callable[[], Outcomes]) -> FinalOdds | None:
    """None if no ability that the scene knows of would change the roll, which leaves the game's own odds.

    `event` is as the roll's step starts with it. `outcomes` gives the chance of each result that `roll` can return.
    During a command the odds go into the log or a prompt, so they leave out what is secret from any seat.
    """
    event = replace(event, phase="rolled" if event.phase == "declared" else event.phase)
    either = [replace(event, result=Result(0, 0, margin)) for margin in (-1, 0)]
    if not any(
        _changes_roll(held.ability.do) for each in either for held, _ in possible_listeners(scene, each)
    ):
        return None
    tree = _Tree(event, outcomes(), scene.state.settings.seated if isinstance(scene, Fight) else ())
    final = tree.after(scene, tree.fresh, ())
    modifier_id = rules_of(scene).modifier_id
    reasons = tuple(Modifier(modifier_id, f"{name}: {how}", 0) for name, how in tree.named.items())
    return FinalOdds(final, reasons) if reasons else None


def changes_on_a_hit(scene: Scene[Any], event: Event, critical_at: int | None) -> Iterator[str]:
    """For a preview: what the attacker's abilities will do to a hit's damage without being asked."""
    if isinstance(scene, Fight) or not is_heard(scene, "about_to_hit"):
        return
    top = max(20, critical_at or 0)
    hits = {"a hit": (1, 0), "a critical hit": (1, top), "a natural 20": (20, top)}
    named = set[str]()
    for label, (face, total) in hits.items():
        hit = replace(event, phase="rolled", result=Result(face, total, 0, True, critical_at))
        for held, _, orders, _ in listeners(scene, hit):
            ability = held.ability
            changes = tuple(each for each in ability.do if isinstance(each, Modification))
            if changes and orders == "always" and held.owner == event.attacker and held.ref not in named:
                named.add(held.ref)
                text = summary(rules_of(scene).vocabulary, parts.Ability("", do=changes))
                yield f"{ability.name}, on {label}: {text.removeprefix('Always: ').removesuffix('.')}"


def _changes_roll(effects: tuple[Effect, ...]) -> bool:
    return any(isinstance(effect, _CHANGES) for effect in every_effect(effects))


def _is_small(amount: Expression) -> bool:
    return sum(term.number * term.sides for term in amount.terms) <= _MOST_FACES and len(amount.terms) <= 3


class _Tree:
    """Follows the listeners in the order in which they would go off, paying for each on a copy of the scene."""

    def __init__(self, event: Event, fresh: Outcomes, readers: Collection[str]) -> None:
        self.event, self.fresh, self.readers = event, fresh, readers
        self.named: dict[str, str] = {}

    def after(self, scene: Scene[Any], outcomes: Outcomes, done: tuple[str, ...]) -> Outcomes:
        final: dict[Result, float] = defaultdict(float)
        groups: dict[tuple[str, int], tuple[Listener, dict[Result, float]]] = {}
        # Who could listen depends only on whether the roll succeeds.
        possible = {
            succeeds: [
                (held, subject)
                for held, subject in possible_listeners(
                    scene, replace(self.event, result=Result(0, 0, 0, succeeds))
                )
                if _changes_roll(held.ability.do) and self._is_known(scene, held)
            ]
            for succeeds in (False, True)
        }
        for result, chance in outcomes.items():
            if listener := self._next(scene, result, possible[result.succeeds], done):
                groups.setdefault((listener.held.ref, listener.amounts[0]), (listener, {}))[1][result] = (
                    chance
                )
            else:
                final[result] += chance
        for (ref, points), (listener, some) in groups.items():
            ability, paid = listener.held.ability, Fight(scene.ruleset, scene.state, RandomDice(0))
            pay(paid, paid.unit(listener.held.owner), ability, points, listener.context.targets)
            self.named.setdefault(ability.name, "counted in the odds")
            changed = self._effects(paid, replace(listener.context, points=points), ability.do, some)
            for result, chance in self.after(paid, changed, (*done, ref)).items():
                final[result] += chance
        return final

    def _next(
        self, scene: Scene[Any], result: Result, possible: list[tuple[Held, str]], done: tuple[str, ...]
    ) -> Listener | None:
        checkpoint()
        for listener in tested_listeners(scene, replace(self.event, result=result), possible, done):
            ability = listener.held.ability
            if listener.orders == "always":
                if len(done) < _MOST_FOLLOWED and not ability.choose:
                    return listener
                self._leave_out(ability.name)
        return None

    def _is_known(self, scene: Scene[Any], held: Held) -> bool:
        return bool(held.lasting) or all(
            is_known_to(side, scene.unit(held.owner), held.ability) for side in self.readers
        )

    def _leave_out(self, name: str) -> None:
        self.named[name] = "not counted in the odds"

    def _effects(
        self, scene: Scene[Any], context: Context, effects: tuple[Effect, ...], outcomes: Outcomes
    ) -> Outcomes:
        for effect in effects:
            if outcomes and _changes_roll((effect,)):
                outcomes = self._effect(scene, context, effect, outcomes)
        return outcomes

    def _effect(self, scene: Scene[Any], context: Context, effect: Effect, outcomes: Outcomes) -> Outcomes:
        changed: dict[Result, float] = defaultdict(float)
        if isinstance(effect, simple.Reroll) and effect.keep == "second":
            share = sum(outcomes.values())
            return {result: share * chance for result, chance in self.fresh.items()}
        taken: tuple[dict[Result, float], dict[Result, float]] = ({}, {})
        for result, chance in outcomes.items():
            checkpoint()
            now = replace(context, event=replace(self.event, result=result))
            if isinstance(effect, parts.If | parts.Roll):
                share = self._passing(scene, now, effect)
                for branch, part in zip(taken, (share, 1 - share), strict=True):
                    branch |= {result: chance * part} if part > 0 else {}
                continue
            for after, share in self._changed(scene, now, effect, result):
                changed[after] += chance * share
        if isinstance(effect, parts.If | parts.Roll):
            lists = (
                (effect.do, effect.otherwise)
                if isinstance(effect, parts.If)
                else (effect.passed, effect.failed)
            )
            for effects, some in zip(lists, taken, strict=True):
                for after, chance in self._effects(scene, context, effects, some).items():
                    changed[after] += chance
        return changed

    def _passing(self, scene: Scene[Any], context: Context, effect: parts.If | parts.Roll) -> float:
        if isinstance(effect, parts.If):
            return holds(scene, context, effect.when)
        amount = amount_of(scene, context, effect.amount)
        if effect.against is None or not _is_small(amount):
            if effect.against is not None:
                self._leave_out(context.name)
            return effect.against is None
        needed = amount_of(scene, context, effect.against).bonus
        return min(1.0, sum(chance for total, chance in chances(amount).items() if total >= needed))

    def _changed(
        self, scene: Scene[Any], context: Context, effect: Effect, result: Result
    ) -> list[tuple[Result, float]]:
        match effect:
            case simple.SetOutcome():
                return [(with_outcome(result, effect), 1)]
            case simple.Reroll():
                return [(kept(effect, result, second), chance) for second, chance in self.fresh.items()]
            case simple.AddToRoll() if _is_small(amount := amount_of(scene, context, effect.amount)):
                return [(added_to(result, total), chance) for total, chance in chances(amount).items()]
        self._leave_out(context.name)
        return [(result, 1)]
