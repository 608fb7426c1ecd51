"""Set up a fight from a drawing of its board, and play it a step at a time."""

import textwrap
from collections import UserDict

import msgspec
import pytest

from combat.dice.rolling import RandomDice, ScriptedDice
from combat.engine.commands import GM, Actor
from combat.engine.refusals import Refusal
from combat.engine.registry import ruleset_named
from combat.engine.resolve import Outcome
from combat.projection.audiences import audience_of
from combat.projection.lines import lines_for_seat
from combat.projection.projecting import view_for
from combat.projection.questions import Question
from combat.projection.replies import reply_to
from combat.scenarios.in_memory_table import InMemoryTable
from combat.scenarios.maps import marks
from combat.scenarios.opening import opened
from combat.scenarios.referee import refereed_step
from combat.scenarios.scenario import scenario_from
from tests.support import skirmish

PLAYER = Actor("player", seat="seat-1", side="players", name="Player")
SPECTATOR = Actor("spectator", name="Spectator")
PARTY_LETTERS = "APQR"


def scenario(drawing=None, *, ruleset="skirmish", turns="free", units=(), dice=None, **fields):
    """A capital in the drawing is a unit on clear ground: A, P, Q and R are the players', the rest enemies.

    Pass a capital as a keyword to describe that unit, as in `B={"sheet": {"hp": 8}}`. Without a drawing, the
    map is a clear hexagon and each such unit needs its `at`. Other keywords are fields of the scenario file.
    """
    start = fields.pop("start", True)
    described = {letter: fields.pop(letter) for letter in list(fields) if letter.isupper()}
    ground, places = {"radius": 24}, {}
    if drawing is not None:
        rows = tuple(textwrap.dedent(drawing).strip("\n").splitlines())
        places = {mark: {"at": list(at)} for at, mark in marks(rows) if mark.isupper()}
        ground = {"drawing": ["".join("." if mark.isupper() else mark for mark in row) for row in rows]}
    lettered = [
        {"id": letter, "side": "players" if letter in PARTY_LETTERS else "enemies"}
        | places.get(letter, {})
        | described.get(letter, {})
        for letter in sorted(places | described)
    ]
    raw = {
        "ruleset": ruleset,
        "turns": turns,
        "map": ground | fields.pop("map", {}),
        "units": [*lettered, *units],
    }
    read = scenario_from(as_json(raw | fields), "test", find_ruleset=game)
    opening = opened(read, ScriptedDice(dice or {}, RandomDice(0))) if start else Outcome(read.state, ())
    return Table(read.ruleset, opening)


def game(name):
    return skirmish.RULESET if name == "skirmish" else ruleset_named(name)


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Report(UserDict):
    """A step as `hexfront referee` prints it."""

    @property
    def attack(self):
        (attack,) = self["attacks"]
        return attack

    def modifier(self, modifier_id):
        """Its value in the only attack; None when it is not listed."""
        return next((each["value"] for each in self.attack["modifiers"] if each["id"] == modifier_id), None)


class Table(InMemoryTable):
    """Fields of a command are keywords. Rolls that `dice` does not give are seeded."""

    def do(self, verb, unit=None, *, dice=None, **fields):
        report = self._step(verb, unit, fields, dice, preview=False)
        assert report["refused"] is None, report["refused"]
        return report

    def preview_of(self, verb, unit, **fields):
        report = self._step(verb, unit, fields, None, preview=True)
        assert report["refused"] is None, report["refused"]
        return report

    def refusal(self, verb, unit=None, *, by=GM, **fields):
        """The reason why the command is refused."""
        outcome = self.send(_command(verb, unit, fields), RandomDice(0), by)
        if not isinstance(outcome, Refusal):
            pytest.fail(f"{verb} was accepted")
        return outcome.text

    def do_as(self, actor, verb, unit=None, *, dice=None, **fields):
        outcome = self.send(_command(verb, unit, fields), self._dice(dice), actor)
        assert not isinstance(outcome, Refusal), outcome.text
        return outcome

    def unit(self, unit_id):
        return self.state.units[unit_id]

    def sheet(self, unit_id):
        return self.unit(unit_id).sheet

    def view(self, actor=GM):
        return view_for(self.ruleset, self.state, audience_of(actor))

    def lines(self, actor=GM, last=None):
        commits = list(enumerate(self.commits))[-last if last else 0 :]
        return [
            line for number, commit in commits for line in lines_for_seat(commit.entries, str(number), actor)
        ]

    def log(self, actor=GM, last=None):
        """The sentences that an actor reads, of every command or of the `last` few."""
        return ["".join(span.text for span in line.spans) for line in self.lines(actor, last)]

    def ask(self, kind, actor=GM, **fields):
        """Put a browser's question, such as `ask("offers", unit="A")`."""
        question = msgspec.convert(as_json({"ask": kind} | fields), Question)
        return reply_to(self.ruleset, self.state, actor, question)

    def _dice(self, faces):
        return ScriptedDice(faces or {}, RandomDice(len(self.commits)))

    def _step(self, verb, unit, fields, dice, preview):
        return Report(as_json(refereed_step(self, _command(verb, unit, fields), self._dice(dice), preview)))


def _command(verb, unit, fields):
    return as_json({"do": verb} | ({} if unit is None else {"unit": unit}) | fields)
