"""The true state while one command is being resolved: what rules change, roll, ask and tell through."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from msgspec.structs import replace

from combat.dice.notation import Expression, Term, parse
from combat.dice.rolling import Dice, Roll
from combat.engine.checks import AttackLook, AttackRoll, CheckRoll, Harm, Modifier, ToHit
from combat.engine.display import Choice, Tone
from combat.engine.fog.witnesses import witnesses
from combat.engine.limits import LOG_LINES
from combat.engine.log import Detail, Entry, LineKind
from combat.engine.refusals import Refusal, RulesFault
from combat.engine.scene import Scene
from combat.engine.state import Mention, Orders, Prompt, S, State, Timer, Unit, Words
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.work import checkpoint

if TYPE_CHECKING:
    from combat.engine.ruleset import Ruleset

YES = Choice("yes", "Yes")
NO = Choice("no", "No")

# The most steps that one command may queue. An attack on every unit of the largest fight takes far fewer.
MAX_STEPS = 20_000
# Standing orders answer at once, so a step whose answer asks again recurses and queues nothing.
_MOST_NESTED_ANSWERS = 50
# States and units keep an index of their abilities under this name. It outlasts changes to anything else.
ABILITY_INDEX = "abilities"

logger = logging.getLogger(__name__)


class Rolled(NamedTuple):
    """`dice` holds the value of each die that counts."""

    total: int
    dice: tuple[int, ...]


class Fight(Scene[S]):
    """Units are immutable, so one in hand is a snapshot: the methods that change a unit return the new one."""

    def __init__(self, ruleset: "Ruleset[S]", state: State[S], dice: Dice) -> None:
        super().__init__(ruleset, state)
        self.entries: list[Entry] = []
        # Whether anything was rolled, asked or stumbled on, which rules out taking a move back.
        self.irreversible = False
        # The dormant units that an enemy has acted on without an attack or damage, such as by a push.
        self.disturbed: list[str] = []
        self._dice = dice
        self._untold: list[Roll] = []
        self._queued: list[Step[S]] = []
        self._is_interrupted = False
        self._steps_queued = self._nested_answers = 0

    def change(self, **fields: Any) -> None:
        checkpoint()
        earlier, self.state = self.state, replace(self.state, **fields)
        if "units" not in fields and "board" not in fields:
            self._keep_layout(earlier)
        if "units" not in fields and ABILITY_INDEX in earlier.__dict__:
            self.state.__dict__[ABILITY_INDEX] = earlier.__dict__[ABILITY_INDEX]

    def change_turn(self, **fields: Any) -> None:
        self.change(turn=replace(self.state.turn, **fields))

    def put(self, unit: Unit[S]) -> Unit[S]:
        earlier = self.state
        self.change(units={**earlier.units, unit.id: unit})
        if (before := earlier.units.get(unit.id)) is None:
            return unit
        if self._presence(before) == self._presence(unit):
            self._keep_layout(earlier)
        sources = self.ruleset._abilities.sources
        if (
            ABILITY_INDEX in earlier.__dict__
            and before.aboard == unit.aboard
            and (before.sheet is unit.sheet or sources(before) == sources(unit))
        ):
            for old, new in ((earlier, self.state), (before, unit)):
                if ABILITY_INDEX in old.__dict__:
                    new.__dict__[ABILITY_INDEX] = old.__dict__[ABILITY_INDEX]
        return unit

    def update(self, unit: Unit[S], **fields: Any) -> Unit[S]:
        """Set fields of the unit as it is now."""
        return self.put(replace(self.unit(unit.id), **fields))

    def write(self, unit: Unit[S], **fields: Any) -> Unit[S]:
        """Set fields of the unit's sheet as it is now."""
        sheet: Any = self.unit(unit.id).sheet
        return self.update(unit, sheet=replace(sheet, **fields))

    def remove(self, unit: Unit[S]) -> None:
        self.change(units={key: other for key, other in self.state.units.items() if key != unit.id})
        if self.state.requests:
            # The next unit that is added may get the same id.
            left = (
                replace(each, units=tuple(key for key in each.units if key != unit.id))
                for each in self.state.requests
            )
            self.change(requests=tuple(each for each in left if each.units))
        self.ruleset._abilities.removed(self, unit)

    def time(
        self,
        unit: Unit[S],
        condition: str,
        *,
        turns: int = 1,
        edge: Literal["start", "end"] = "end",
        clock: Unit[S] | None = None,
        cause: str = "",
    ) -> Unit[S]:
        """Set a condition until an `edge` of `clock`'s next turn (the unit's own by default), never this one."""
        timer = new_timer(self, condition, clock or unit, turns, edge, cause)
        self.ruleset.set_condition(self, self.unit(unit.id), condition, True)
        return self.update(unit, timers=(*self.unit(unit.id).timers, timer))

    def clear(self, unit: Unit[S], condition: str) -> Unit[S]:
        """End a condition now, with its timers."""
        timers = tuple(timer for timer in self.unit(unit.id).timers if timer.condition != condition)
        self.ruleset.set_condition(self, self.update(unit, timers=timers), condition, False)
        return self.unit(unit.id)

    def roll(self, notation: str | int | Expression, purpose: str) -> Rolled:
        """The faces join the next entry, so tell of a roll for one unit before rolling for another."""
        expression = parse(notation)
        dice = [value * term.sign for term in expression.terms for value in self._roll(term, purpose)]
        return Rolled(sum(dice) + expression.bonus, tuple(dice))

    def tell(
        self,
        *words: str | Unit[S],
        kind: LineKind | None = None,
        tone: Tone = "neutral",
        details: Sequence[Detail] = (),
        modifiers: Sequence[Modifier] = (),
        attack: AttackRoll | None = None,
        check: CheckRoll | None = None,
        harm: Harm | None = None,
        path: Sequence[Hex] = (),
        area: Sequence[Hex] = (),
        secret: bool = False,
        only_side: str | None = None,
        ability: str | None = None,
        look: AttackLook | None = None,
        to_hit: ToHit | None = None,
    ) -> None:
        """Log one sentence. Pass units themselves, never their names, so that unseen ones stay secret.

        An entry that involves a hidden unit is for the GM alone, so give each target an entry of its own.
        An `area` with a `look` is drawn as coming from the first unit named.
        """
        involved = [attack.odds.attacker, attack.odds.target] if attack else [harm.target] if harm else []
        if area and look:
            involved += [word.id for word in words if not isinstance(word, str)][:1]
        implied: LineKind = (
            "attack"
            if attack or area
            else "check"
            if check
            else "harm"
            if harm
            else "move"
            if path
            else "note"
        )
        entry = Entry(
            kind=kind or implied,
            words=_mentioning(words),
            tone=tone,
            modifiers=tuple(modifiers),
            details=tuple(details),
            attack=attack,
            check=check,
            harm=harm,
            places={key: self.state.units[key].at for key in involved if key in self.state.units},
            path=tuple(path),
            area=tuple(area),
            secret=secret,
            only_side=only_side,
            ability=ability,
            look=look,
            to_hit=to_hit,
        )
        self.record(entry)

    def record(self, entry: Entry) -> None:
        if len(self.entries) == LOG_LINES.most:
            raise RulesFault("past_limit", f"{LOG_LINES}, so nothing has changed.")
        self.entries.append(replace(entry, rolls=tuple(self._untold), witnesses=witnesses(self, entry)))
        self._untold.clear()

    def then(self, *steps: Step[S]) -> None:
        """Queue steps to run in this order once the current one returns, before all that waited already."""
        self._queued.extend(steps)

    def ask(
        self,
        step: Step[S],
        unit: Unit[S],
        *words: str | Unit[S],
        choices: Sequence[Choice] = (YES, NO),
        about: Unit[S] | None = None,
        orders: Orders | None = None,
        secret: bool = False,
    ) -> None:
        """Stop for a choice by whoever commands `unit`; `step.answered` takes it.

        Ask last. Only one prompt can be open, so a second question needs a step of its own.
        A prompt with the choice "no" is a reaction, which standing orders can answer: "always", like the
        answer "yes", takes the first choice. `orders` stand in for the unit's own. Other sides are not told
        who is asked a `secret` question.
        """
        orders = orders or unit.orders
        is_reaction = any(choice.id == NO.id for choice in choices)
        if is_reaction and (unit.hidden or unit.dormant or orders == "never"):
            self._answer_at_once(step, NO.id)
        elif (is_reaction and orders == "always") or unit.hidden or len(choices) == 1:
            self._answer_at_once(step, choices[0].id)
        elif self.state.prompt is not None:
            logger.error("This step asked while a prompt was open: %.500r", step)
            raise RulesFault(
                "second_prompt", "The rules asked two questions at once, so nothing has changed."
            )
        else:
            self.irreversible = True
            asked = self.state.prompts_asked + 1
            prompt = Prompt(
                unit.id,
                _mentioning(words),
                tuple(choices),
                f"prompt-{asked}",
                about.id if about else None,
                secret,
            )
            self.change(prompt=prompt, prompts_asked=asked)
            self._queued.insert(0, step)

    def answer(self, choice: str) -> None:
        step = self._pop()
        self.change(prompt=None)
        self._attempt(step, partial(step.answered, self, choice))

    def run(self) -> None:
        """Run steps until none is left or one asks."""
        self._stack_queued()
        while self.state.stack and self.state.prompt is None:
            step = self._pop()
            self._attempt(step, partial(step.run, self))
        if self._untold:
            self.tell("Dice were rolled.", kind="roll", secret=True)

    def _answer_at_once(self, step: Step[S], choice: str) -> None:
        if self._nested_answers >= _MOST_NESTED_ANSWERS:
            raise _endless(step)
        self._nested_answers += 1
        try:
            step.answered(self, choice)
        finally:
            self._nested_answers -= 1

    def _pop(self) -> Step[S]:
        step: Step[S] = self.state.stack[-1]
        self.change(stack=self.state.stack[:-1])
        return step

    def _attempt(self, step: Step[S], work: Callable[[], None]) -> None:
        state, told = self.state, len(self.entries)
        try:
            work()
        except RulesFault:
            raise
        except Refusal as refusal:
            self.state = state
            del self.entries[told:]
            self._queued.clear()
            unit = state.units.get(step.unit)
            if unit is not None and not self.defeated(unit):
                self.tell(unit, f" cannot go on. {refusal.text}", only_side=unit.side)
        self._stack_queued()

    def _stack_queued(self) -> None:
        self._is_interrupted = False
        if self._queued:
            self._steps_queued += len(self._queued)
            if self._steps_queued > MAX_STEPS:
                raise _endless(self._queued[0])
            self.change(stack=(*self.state.stack, *reversed(self._queued)))
            self._queued.clear()

    def _roll(self, term: Term, purpose: str) -> list[int]:
        checkpoint()
        self.irreversible = True
        faces: list[int] = []
        values = []
        for _ in range(term.number):
            first = len(faces)
            faces.append(self._dice.face(term.sides, purpose))
            while term.explodes and faces[-1] == term.sides:
                faces.append(self._dice.face(term.sides, purpose))
            values.append(sum(faces[first:]))
        self._untold.append(Roll(purpose, term.sides, tuple(faces)))
        return values if term.keep is None else sorted(values, reverse=term.keep > 0)[: abs(term.keep)]


def new_timer(
    scene: Scene[S],
    condition: str,
    clock: Unit[S],
    turns: int,
    edge: Literal["start", "end"],
    cause: str = "",
) -> Timer:
    """A turn of the `clock` that has begun already does not count."""
    begun = scene.is_active(clock) or clock.id in scene.state.turn.suspended
    return Timer(condition, clock.id, turns + (edge == "end" and begun), edge, cause)


def _endless(step: Step[Any]) -> RulesFault:
    logger.error("The rules never came to an end. The last step was %.500r", step)
    return RulesFault("endless", "The rules for that never came to an end, so nothing has changed.")


def _mentioning(words: Sequence[str | Unit[Any]]) -> Words:
    return tuple(word if isinstance(word, str) else Mention(word.id, word.name, word.side) for word in words)
