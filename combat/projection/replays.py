"""A fight's states and entries as one reader's replay. Nothing is resolved or rolled."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from combat.engine.commands import GM, Actor
from combat.engine.log import Entry
from combat.engine.resolve import Outcome
from combat.engine.ruleset import Ruleset
from combat.engine.state import Mention, RedoPoint, State, UndoPoint
from combat.engine.storage.patches import Patch, diff
from combat.projection.audiences import audience_of
from combat.projection.lines import is_shared, lines_for_seat, witness_of
from combat.projection.projecting import ViewCache, view_for
from combat.projection.recaps import Recap, RecapEvent, RecapUnit, Scorer, recap_of, rounds_played
from combat.projection.views import LogLine, MissionView, View


class ReplayStep(Struct, frozen=True):
    """One commit in which the reader noticed something. `patch` leads from the view before."""

    key: str
    patch: Patch
    log: tuple[LogLine, ...]


class Replay(Struct, frozen=True):
    """`view` is that of the first step. `start` is the place of the step that a link asked for."""

    view: View
    steps: tuple[ReplayStep, ...]
    recap: Recap
    start: int | None = None


class ReplayProgress(Struct, frozen=True):
    """How much of a replay has been built. A count of commits would reveal the secret ones."""

    percent: int


class _Commit(NamedTuple):
    """`follows` is the commit before it, or the one that an undo or a redo went back to."""

    key: str
    step: ReplayStep | None
    round: int
    units: tuple[RecapUnit, ...]
    events: tuple[RecapEvent, ...]
    follows: int
    mission: MissionView | None


class ReplayBuilder:
    """Give it every commit in order, from the opening. One that shows the reader nothing leaves no step."""

    def __init__(self, ruleset: Ruleset[Any], reader: Actor) -> None:
        self._ruleset, self._reader, self._audience = ruleset, reader, audience_of(reader)
        self._view_cache = ViewCache()
        self._scorer = Scorer(self._audience)
        self._commits: list[_Commit] = []
        self._ends: tuple[View, View] | None = None
        self._undo: UndoPoint | None = None
        self._redo: RedoPoint | None = None
        self._units: dict[str, RecapUnit] = {}

    def record(self, key: str, state: State[Any], entries: Sequence[Entry]) -> None:
        view = self._view(state)
        first, before = self._ends or (view, view)
        step = ReplayStep(key, diff(before, view), lines_for_seat(entries, key, self._reader))
        is_noticed = bool(step.patch or step.log) or not self._commits
        self._commits.append(
            _Commit(
                key=key,
                step=step if is_noticed else None,
                round=rounds_played(view.turn.round, view.turn.round_limit),
                units=self._changed_units(view, entries),
                events=tuple(self._scorer.events(entries, before.turn.round)),
                follows=self._followed(state, entries),
                mission=self._commits[-1].mission
                if self._commits and view.mission == before.mission
                else view.mission,
            )
        )
        self._ends, self._undo, self._redo = (first, view), state.undo, state.redo

    def _followed(self, state: State[Any], entries: Sequence[Entry]) -> int:
        """An undo is known by its state, because the entries of format 1 do not mark one.

        A player's redone move is played afresh, and so follows the commit before it.
        """
        is_restored = any(each.kind == "gm" and each.reversal and each.reversal.is_redo for each in entries)
        if self._redo and is_restored:
            return self._redo.commit
        if self._undo and (state.undo is None or state.undo.commit < self._undo.commit):
            return self._undo.commit
        return len(self._commits) - 1

    def replay(self, count: int | None = None, at: str | None = None) -> Replay:
        """Of the first `count` commits alone. The commit `at` leads to the last step by then."""
        commits = self._commits[:count]
        if not (commits and self._ends):
            raise ValueError("A replay needs at least the fight's opening.")
        steps: list[ReplayStep] = []
        units: dict[str, RecapUnit] = {}
        start = None
        for commit in commits:
            steps += [commit.step] if commit.step else []
            start = len(steps) - 1 if commit.key == at else start
            units |= {unit.id: unit for unit in commit.units}
        standing = [commits[-1]]
        while standing[-1].follows >= 0:
            standing.append(commits[standing[-1].follows])
        events = [event for commit in reversed(standing) for event in commit.events]
        recap = recap_of(list(units.values()), events, commits[-1].round, commits[-1].mission)
        return Replay(self._ends[0], tuple(steps), recap, start)

    def _view(self, state: State[Any]) -> View:
        """Without what serves only to act."""
        view = view_for(self._ruleset, state, self._audience, self._view_cache)
        prompt = view.prompt and replace(view.prompt, token=None)
        return replace(
            view,
            turn=replace(view.turn, token=None),
            prompt=prompt,
            hand_tools=False,
            requests=(),
            undo=None,
            redo=None,
            gm=None,
        )

    def _changed_units(self, view: View, entries: Sequence[Entry]) -> tuple[RecapUnit, ...]:
        """A unit can attack or be hit in the open, and be gone before the commit ends."""
        met = {
            word.unit: RecapUnit(word.unit, word.name, word.side)
            for entry in entries
            if (entry.attack or entry.harm) and is_shared(entry, self._audience)
            for word in entry.words
            if isinstance(word, Mention) and word.unit not in witness_of(entry, self._audience).unseen_units
        }
        shown = {
            key: RecapUnit(key, unit.name, unit.side, unit.defeated, unit.look, unit.picture)
            for key, unit in view.units.items()
        }
        changed = {key: each for key, each in (shown | met | shown).items() if self._units.get(key) != each}
        self._units |= changed
        return tuple(changed.values())


def replay_of(
    ruleset: Ruleset[Any], commits: Iterable[Outcome[Any]], reader: Actor = GM, at: str | None = None
) -> Replay:
    """A fight that was never stored. Its keys count the commits, secret ones too, so it is for a GM's eyes."""
    builder = ReplayBuilder(ruleset, reader)
    for number, commit in enumerate(commits):
        builder.record(str(number), commit.state, commit.entries)
    return builder.replay(at=at)
