"""Announcing an event: each listener goes off once, and a unit is asked about all of its own in one prompt."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from textwrap import shorten
from typing import Any, Self

from msgspec.structs import replace

from combat.abilities.definition.choices import ChooseOption
from combat.abilities.definition.inspecting import chooses_units, every_effect
from combat.abilities.definition.modifications import Modification, Modify
from combat.abilities.definition.simple_effects import Attack
from combat.abilities.definition.vocabulary import OF_THE_ATTACKER
from combat.abilities.definition.wording.sentences import spend_text, summary
from combat.abilities.queries.holding import PASSIVE, is_heard, is_known_to
from combat.abilities.queries.listeners import Listener, listeners, possible_listeners
from combat.abilities.queries.mission_events import due_events
from combat.abilities.queries.standing import applied_by, refuse_if_forbidden, standing
from combat.abilities.records import Event
from combat.abilities.resolution.deeds import note_event
from combat.abilities.resolution.effects import require_first_attack
from combat.abilities.resolution.pending import Listening, Pending, Taken, may_go_off
from combat.abilities.resolution.using import MakeChoices, answers_to, go_off, tell_and_do
from combat.abilities.rules import rules_of
from combat.engine.display import Choice, capitalised
from combat.engine.fight import NO, YES, Fight
from combat.engine.interruptions import hold_rolls, interrupt, release_rolls
from combat.engine.missions.events import set_off
from combat.engine.refusals import refusal_of
from combat.engine.state import Unit

# With more options than this, a prompt offers each alone or all together, and not every mixture.
_MOST_MIXED = 3


class EventStep(Pending, frozen=True, kw_only=True):
    """A game subclasses this for each thing that abilities can interrupt, and starts it with `run_now`.

    With nobody listening it finishes at once. `finish` finds the event as its listeners have left it.
    """

    def finish(self, fight: Fight[Any]) -> None:
        raise NotImplementedError

    def question(self, fight: Fight[Any], asked: Unit[Any], name: str) -> Sequence[str | Unit[Any]]:
        """The sentence that says what is happening. `name` is the event that was listened for."""
        event, units = self.event, fight.state.units
        subject = units[event.attacker if name in OF_THE_ATTACKER else event.target]
        other = units.get(event.target if name in OF_THE_ATTACKER else event.attacker)
        rolled = f" The die shows {event.result.face}." if event.result and event.phase != "resolved" else ""
        role = "target" if name in OF_THE_ATTACKER else "attacker"
        about = (f" The {role} is ", other, ".") if other and other.id != subject.id else ()
        doing = rules_of(fight).vocabulary.events[name].theirs + " near" * (name == "entered")
        return subject, f" {doing}.", *about, rolled

    def outcome(self, fight: Fight[Any], asked: Unit[Any], event: Event) -> str:
        """What this event would come to, such as "take 3 damage", if the unit that is asked may know."""
        return ""

    def run(self, fight: Fight[Any]) -> None:
        if self.listening is not None:
            self._listen(fight, self.listening)
        elif self.event.target in fight.state.units:
            self._announce(fight)

    def answered(self, fight: Fight[Any], choice: str) -> None:
        listening = self.listening or Listening()
        asked = tuple(dict.fromkeys(taken.ref for each in listening.offered.values() for taken in each))
        accepted = listening.offered.get(choice, ())
        fight.then(
            replace(
                self,
                listening=replace(listening, done=(*listening.done, *asked), offered={}, accepted=accepted),
            )
        )

    def _announce(self, fight: Fight[Any]) -> None:
        if listeners(fight, self.event):
            interrupt(fight, replace(self, listening=Listening(rolls=hold_rolls(fight))))
        else:
            self.finish(fight)

    def _listen(self, fight: Fight[Any], listening: Listening) -> None:
        if self.event.target not in fight.state.units:
            return
        accepted, waiting = (
            {each.ref: each.points for each in listening.accepted},
            self._waiting(fight, listening),
        )
        chosen = [each for each in waiting if each.held.ref in accepted]
        if due := chosen or [each for each in waiting if each.orders == "always"]:
            held, context, _, amounts = min(due, key=_makes_an_attack)
            points = min(accepted.pop(held.ref, amounts[0]), max(amounts))
            rest = tuple(Taken(*each) for each in accepted.items())
            if may_go_off(fight, held):
                context = replace(context, points=points)
                go_off(fight, held, replace(context, targets=()) if chooses_units(held.ability) else context)
                if held.ability.choose:
                    fight.then(MakeChoices(unit=held.owner, ability=held.ability, context=context))
                else:
                    tell_and_do(fight, held.ability, context)
            done = (*listening.done, held.ref)
            fight.then(
                replace(self, listening=replace(listening, done=done, running=held.ref, accepted=rest))
            )
        elif waiting:
            self._ask(
                fight, listening, [each for each in waiting if each.held.owner == waiting[0].held.owner]
            )
        else:
            release_rolls(fight, listening.rolls)
            replace(self, listening=None).finish(fight)

    def _waiting(self, fight: Fight[Any], listening: Listening) -> list[Listener]:
        done = set(listening.done).difference(each.ref for each in listening.accepted)
        return [
            each
            for each in listeners(fight, self.event, done)
            if _is_possible(fight, each)
            and (each.orders == "always" or may_go_off(fight, each.held, quietly=True))
        ]

    def _ask(self, fight: Fight[Any], listening: Listening, options: list[Listener]) -> None:
        unit = fight.unit(options[0].held.owner)
        choices: list[Choice] = []
        offered = {}
        for taken in _mixtures(options):
            choice = self._choice(fight, unit, taken, is_only=len(options) == 1 and not choices)
            choices.append(choice)
            offered[choice.id] = tuple(Taken(each.held.ref, points) for each, points in taken)
        declined = self.outcome(fight, unit, self.event)
        abilities = [each.held.ability for each in options]
        names = abilities[0].name if len(options) == 1 else "an ability"
        sides = fight.state.settings.seated
        fight.ask(
            replace(self, listening=replace(listening, offered=offered, accepted=())),
            unit,
            *self.question(fight, unit, abilities[0].use.on),  # type: ignore[union-attr]
            f" Use {names}?",
            choices=(*choices, replace(NO, label=capitalised(declined) or NO.label)),
            about=fight.state.units.get(
                self.event.attacker if self.event.target == unit.id else self.event.target
            ),
            orders="ask",
            secret=not all(is_known_to(side, unit, each) for each in abilities for side in sides),
        )

    def _choice(
        self, fight: Fight[Any], unit: Unit[Any], taken: Sequence[tuple[Listener, int]], is_only: bool
    ) -> Choice:
        labels, ids, hints, event = [], [], [], self.event
        is_certain = True
        for (held, context, *_), points in taken:
            ability = held.ability
            varies = next((each.counter for each in ability.spends if each.up_to), None)
            labels.append(f"{ability.name} ({points} {varies})" if varies else ability.name)
            ids.append(f"{ability.key}:{points}" if varies else ability.key)
            price = ", ".join(spend_text(each) for each in ability.spends if not each.up_to)
            text = shorten(ability.text, 200, placeholder="…") or summary(rules_of(fight).vocabulary, ability)
            hints.append(text + f" Costs {price}." * bool(price))
            applied = applied_by(fight, held, replace(context, points=points), ability.do)
            is_certain &= any(isinstance(each, Modification) for each in ability.do) and not any(
                isinstance(each.effect, Modify) and "d" in each.effect.amount for each in applied
            )
            event = replace(event, effects=(*event.effects, *applied))
        outcome = self.outcome(fight, unit, event) if is_certain else ""
        label = " and ".join(labels) + f": {outcome}" * bool(outcome)
        return Choice(
            YES.id if is_only else "use:" + "+".join(ids), label, hints[0] if len(taken) == 1 else ""
        )


def _makes_an_attack(listener: Listener) -> bool:
    """These go last, so that whatever else follows one attack has happened before the next."""
    return any(isinstance(each, Attack) for each in every_effect(listener.held.ability.do))


def _is_possible(fight: Fight[Any], listener: Listener) -> bool:
    ability = listener.held.ability
    if not ability.choose:
        return not refusal_of(lambda: require_first_attack(fight, ability, listener.context))
    options = next((each.options for each in ability.choose if isinstance(each, ChooseOption)), ("",))
    return any(
        all(any(answers_to(fight, ability, context, choice)) for choice in ability.choose)
        for context in (replace(listener.context, option=each) for each in options)
    )


def _mixtures(options: list[Listener]) -> Iterator[list[tuple[Listener, int]]]:
    for option in options:
        yield from ([(option, points)] for points in option.amounts)
    sizes = range(2, len(options) + 1) if len(options) <= _MOST_MIXED else [len(options)]
    for size in sizes:
        for some in combinations(options, size):
            yield [(each, each.amounts[0]) for each in some]


class RollStep(EventStep, frozen=True, kw_only=True):
    """A roll that reactions can change. A game gives `roll`, and `finish` reads `event.result`.

    An attack starts in the phase "declared", whose listeners come before the dice. A save or a check starts in the
    phase of that name.
    """

    def _announce(self, fight: Fight[Any]) -> None:
        if self.event.phase == "declared" and listeners(fight, self.event):
            interrupt(fight, replace(self, listening=Listening()))
        else:
            EventStep._announce(self._rolled(fight), fight)

    def _listen(self, fight: Fight[Any], listening: Listening) -> None:
        if self.event.phase == "declared" and not self._waiting(fight, listening):
            if not self.is_still_possible(fight):
                self.called_off(fight)
            elif refusal_of(lambda: _require_able(fight, fight.unit(self.event.attacker))):
                fight.tell(fight.unit(self.event.attacker), "'s attack is stopped.", tone="warn")
            else:
                EventStep._announce(replace(self, listening=None)._rolled(fight), fight)
        else:
            super()._listen(fight, listening)

    def before_roll(self, fight: Fight[Any]) -> Self:
        """The step with its modifiers settled, so that a reroll and the log use the same ones."""
        return self

    def is_still_possible(self, fight: Fight[Any]) -> bool:
        """Whether the attack goes on, after the reactions to its being declared."""
        parties = [fight.state.units.get(key) for key in (self.event.attacker, self.event.target)]
        return all(unit is not None and not fight.defeated(unit) for unit in parties)

    def called_off(self, fight: Fight[Any]) -> None:
        """Called instead of `finish` if it does not."""

    def _rolled(self, fight: Fight[Any]) -> Self:
        is_new = self.event.phase == "declared" and is_heard(fight, PASSIVE)
        step = (replace(self, event=_with_later_effects(fight, self.event)) if is_new else self).before_roll(
            fight
        )
        phase = "rolled" if step.event.phase == "declared" else step.event.phase
        return replace(step, event=replace(step.event, phase=phase, result=step.roll(fight)))


def _require_able(fight: Fight[Any], attacker: Unit[Any]) -> None:
    refuse_if_forbidden(fight, attacker, "attack")
    rules_of(fight).require_able(fight, attacker)


def _with_later_effects(fight: Fight[Any], event: Event) -> Event:
    """What has come to hold since the attack was declared, by a switch or a reaction, counts for it."""
    attacker, target = fight.unit(event.attacker), fight.unit(event.target)
    now = (
        *(each for each in standing(fight, attacker, event, "attack") if each.lasting),
        *(standing(fight, target, event, "defence") if target.id != attacker.id else ()),
    )
    before = {(each.owner, each.ability, each.lasting) for each in event.effects}
    later = (each for each in now if (each.owner, each.ability, each.lasting) not in before)
    return replace(event, effects=(*event.effects, *later))


class Notice(EventStep, frozen=True, tag="ability_notice"):
    """An event that is already over. The encounter's own events hear of it after the abilities."""

    def finish(self, fight: Fight[Any]) -> None:
        set_off_events(fight, self.event)


def set_off_events(fight: Fight[Any], event: Event | None) -> None:
    for each in due_events(fight, event):
        # One may have set off another already.
        if each in fight.state.waiting_events:
            set_off(fight, each)


def notice_of(fight: Fight[Any], event: Event) -> Notice | None:
    """None if nobody could listen. The tests are made when it runs."""
    if not (possible_listeners(fight, event) or due_events(fight, event)):
        return None
    return Notice(unit=event.target, event=replace(event, effects=()))


def announce(fight: Fight[Any], event: Event) -> None:
    """Queue the listeners of something that has happened."""
    note_event(fight, event)
    if notice := notice_of(fight, event):
        fight.then(notice)


def announce_damage(fight: Fight[Any], event: Event, taken: dict[str, int]) -> None:
    """Once pending damage has been taken by a unit that was in play. `taken` is what got through, by type."""
    if any(taken.values()):
        announce(fight, replace(event, phase="damaged", damage=taken))
    if (target := fight.state.units.get(event.target)) and fight.defeated(target):
        announce(fight, replace(event, phase="defeated", damage=taken))
