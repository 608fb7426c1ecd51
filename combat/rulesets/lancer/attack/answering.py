"""Answering an attack: with any quick tech option, or by turning a miss on someone else."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from combat.abilities.definition.choices import ChooseUnits
from combat.abilities.definition.modifications import Grant
from combat.abilities.definition.uses import Activated
from combat.abilities.queries.affording import require_affordable
from combat.abilities.queries.choosing import Picks
from combat.abilities.queries.holding import held_by
from combat.abilities.records import Applied, Context
from combat.abilities.resolution.pending import open_events
from combat.abilities.resolution.using import UseActivated, with_picks
from combat.engine.display import Choice
from combat.engine.fight import NO, Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.rulesets.lancer.actions.taking import free_action
from combat.rulesets.lancer.attack.declaration import Declaration, Granted
from combat.rulesets.lancer.attack.modes import attack_modes
from combat.rulesets.lancer.attack.overwatch import legal_attacks
from combat.rulesets.lancer.attack.reach import needs_sight, reach_of
from combat.rulesets.lancer.attack.roll import AttackInProgress, RollAttack
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_MOST_OFFERED = 20


class QuickTechAnswer(Step[Sheet], frozen=True, tag="quick_tech_answer"):
    """Any quick tech option against `target`, at no cost. Standing orders take the first."""

    target: str

    def run(self, fight: Fight[Sheet]) -> None:
        unit, options = fight.unit(self.unit), dict(self._options(fight))
        if len(options) > 1 and (unit.ability_orders or unit.orders) == "ask":
            target = fight.unit(self.target)
            fight.ask(self, unit, unit, " answers ", target, ". With what?", choices=[*options], about=target)
        else:
            fight.then(*list(options.values())[:1])

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        fight.then(*(step for option, step in self._options(fight) if option.id == choice))

    def _options(self, truth: Scene[Sheet]) -> Iterator[tuple[Choice, Step[Sheet]]]:
        unit = truth.unit(self.unit)
        known = Scene(truth.ruleset, known_state(truth, unit.side))
        if (target := known.state.units.get(self.target)) is None:
            return
        modes = [mode for mode in attack_modes(unit) if mode.cost == "quick_tech"]
        plain = Granted(unit=unit.id, weapon="", kinds=("granted", "reaction"))
        for step, aimed in legal_attacks(known, plain, target, modes):
            yield Choice(f"weapon:{aimed.mode.label}", aimed.mode.label), step
        for word, label in (("lock_on", "Lock On"), ("scan", "Scan")):
            with suppress(Refusal):
                context = Context(unit.id, unit.side, label)
                yield Choice(word, label), free_action(truth, context, unit, word, target.id)
        for held in held_by(known, unit):
            ability, picks = held.ability, Picks((target.id,))
            is_aimed = [type(each) for each in ability.choose] == [ChooseUnits]
            if ability.use == Activated("quick_tech") and is_aimed:
                with suppress(Refusal):
                    require_affordable(known, unit, ability)
                    with_picks(known, held, picks)
                    use = UseActivated(unit=unit.id, ability=ability.key, picks=picks)
                    yield Choice(f"use:{ability.key}", ability.name), use


def turn_attack(fight: Fight[Sheet], missed: Combatant, context: Context) -> None:
    """For an attack that is about to miss. The new roll waits under it, and so comes once it is over."""
    for place, step, _ in open_events(fight)[-1:]:
        if isinstance(step, RollAttack):
            attack, stack = step.attack, fight.state.stack
            turned = TurnAttack(
                unit=context.me,
                missed=missed.id,
                declared=attack.declared,
                hexes=attack.hexes,
                cause=context.name,
            )
            fight.change(stack=(*stack[:place], turned, *stack[place:]))


class TurnAttack(Step[Sheet], frozen=True, tag="turn_attack"):
    """`unit` chooses whom an attack is rolled against again, as if from the unit that it `missed`."""

    missed: str
    declared: Declaration | Granted
    hexes: tuple[Hex, ...]
    cause: str

    def run(self, fight: Fight[Sheet]) -> None:
        unit, targets = fight.unit(self.unit), self._targets(fight)
        enemies = [each for each in targets if each.side != unit.side]
        if (unit.ability_orders or unit.orders) == "always" and len(enemies) < 2:
            self.answered(fight, enemies[0].id if enemies else NO.id)
        elif targets:
            choices = [Choice(each.id, each.name, at=each.at) for each in targets]
            words = f"'s {self.cause} can turn the attack. On whom?"
            fight.ask(self, unit, unit, words, choices=[*choices, Choice(NO.id, "Nobody")], orders="ask")

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        if not any(each.id == choice for each in self._targets(fight)):
            return
        target, first = fight.unit(choice), self.declared
        again = Granted(
            unit=first.unit,
            weapon=first.weapon,
            profile=first.profile,
            target=choice,
            given=_repeated(self.cause),
        )
        fight.tell(fight.unit(self.unit), " turns the attack on ", target, ".", tone="info")
        plan = again.plan(fight, again.mode(fight), [target])
        event = replace(plan.event(target, plan.standing(target)), unplanned=False)
        origin = fight.post(fight.unit(self.missed))
        AttackInProgress(again, False, origin, (), False, (event,)).go_on(fight)

    def _targets(self, truth: Scene[Sheet]) -> list[Combatant]:
        """Enemies first, and the nearest of them first."""
        side = truth.unit(self.unit).side
        known = Scene(truth.ruleset, known_state(truth, side))
        missed, attacker = known.state.units.get(self.missed), truth.state.units.get(self.declared.unit)
        if missed is None or attacker is None or truth.defeated(attacker):
            return []
        mode = self.declared.mode(truth)

        def is_reached(other: Combatant) -> bool:
            if self.hexes:
                return any(at in self.hexes for at in known.hexes(other))
            is_seen = not needs_sight(mode) or known.sees(missed, other)
            is_hidden = has_condition(other, "hidden") and other.side != side
            return known.distance(missed, other) <= reach_of(attacker, mode) and is_seen and not is_hidden

        found = [each for each in known.units if each.id != missed.id and is_reached(each)]
        return sorted(found, key=lambda each: (each.side == side, known.distance(missed, each)))[
            :_MOST_OFFERED
        ]


def _repeated(cause: str) -> tuple[Applied, ...]:
    return (Applied(cause, Grant("reroll"), "feature"),)
