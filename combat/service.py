"""The commit log. `CommitLog.submit` is the only writer of a fight, and `begin` the only maker of one."""

import hashlib
import logging
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from threading import Lock
from typing import Any

import msgspec
from django.db import Error as DatabaseFailure
from django.db import connection, transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.dispatch import Signal
from django.utils import timezone

from combat.dice.rolling import RandomDice
from combat.engine.commands import Actor
from combat.engine.history import play
from combat.engine.log import Entry
from combat.engine.refusals import Refusal
from combat.engine.registry import ruleset_named
from combat.engine.resolve import Outcome
from combat.engine.state import State, Unit
from combat.engine.storage import upgrades
from combat.engine.storage.encoding import (
    StoredState,
    encode_change,
    encode_command,
    encode_entries,
    encode_state,
    read_entries,
    read_state,
)
from combat.models import Commit, Encounter
from combat.work import WorkLimit, WorkStopped

logger = logging.getLogger(__name__)

SNAPSHOT_EVERY = 32
# The processor time for one command. The rules' own limits keep every legal one far below this.
COMMAND_SECONDS = 20
RULES_FAILED = "The referee could not work that out, so nothing has changed. The server's log has the cause."

# Sent with `encounter`, an id, once `submit` has stored a commit.
committed = Signal()

_OPENING_KEY = "opening"
_COMMITS_A_QUERY = 200
_COLUMNS = "encounter_id, number, key, format, seat, command, refused, change, snapshot, entries, created"
# The ORM takes longer to compose this than the database does to run it.
_INSERT = f"INSERT INTO {Commit._meta.db_table} ({_COLUMNS}) VALUES ({'%s, ' * 10}%s) ON CONFLICT DO NOTHING"
# SQLite takes one writer at a time, and makes the others sleep for up to 100 ms between tries.
_sqlite_queue = Lock()


@dataclass(frozen=True)
class Moment:
    """A fight just after one commit. `number` counts the GM's hidden work, so only `key` may be shown.

    `state` is the `stored` one, with whatever that only refers to filled in.
    """

    number: int
    key: str
    stored: StoredState[Any]
    entries: tuple[Entry, ...]
    state: State[Any]


@transaction.atomic
def begin(state: State[Any], entries: tuple[Entry, ...] = ()) -> Encounter:
    """A new encounter with its own copy of `state`."""
    encounter = Encounter.objects.create(
        name=state.name[:200],
        ruleset=state.ruleset,
        format=upgrades.FORMAT,
        opening=encode_state(state).decode(),
    )
    _insert(encounter.pk, 0, _OPENING_KEY, change="{}", entries=encode_entries(entries).decode())
    return encounter


def submit(
    encounter: int, actor: Actor, command: dict[str, Any], command_id: str | None = None
) -> str | None:
    """One command from a page or a script. Returns why it was refused, or None."""
    return CommitLog(encounter).send(actor, command, command_id)


def latest_numbers(encounters: Sequence[int]) -> dict[int, int]:
    latest = Commit.objects.filter(encounter=OuterRef("pk"), number__gte=0).order_by("-number")
    found = Encounter.objects.filter(pk__in=encounters)
    return dict(found.annotate(latest=Subquery(latest.values("number")[:1])).values_list("pk", "latest"))


class CommitLog:
    """One encounter's commits, with the latest in memory. For one thread at a time.

    Any number of logs may write to one encounter, from any process. The one that stores a number first
    wins it, and the others catch up and play their command again.
    """

    def __init__(self, encounter: int, on_commit: Callable[[Moment], None] = lambda moment: None) -> None:
        """`on_commit` hears of each later commit once and in order, whoever stored it."""
        stored = Encounter.objects.get(pk=encounter)
        self.encounter = encounter
        self.ruleset = ruleset_named(stored.ruleset)
        self._opening = read_state(self.ruleset, stored.opening, stored.format)
        self._commits = Commit.objects.filter(encounter=encounter)
        self._on_commit = on_commit
        self.head = self.moment(latest_numbers([encounter])[encounter])

    @property
    def opening(self) -> State[Any]:
        """As it is stored, with nothing filled in."""
        return self._opening.state

    def moment(self, number: int) -> Moment:
        """The fight after any commit. Nothing is resolved or rolled."""
        base = number - number % SNAPSHOT_EVERY
        rows = list(self._commits.filter(number__range=(base, number)).order_by("number").defer("command"))
        first, last = rows[0], rows[-1]
        changes = [(first.format, first.snapshot or "{}"), *((row.format, row.change) for row in rows[1:])]
        entries = read_entries(self.ruleset, last.entries, last.format)
        return self._moment(number, last.key, self._opening.after(changes), entries)

    def entries_before(self, number: int) -> Iterator[tuple[str, tuple[Entry, ...]]]:
        """The key and log entries of each earlier commit, latest first, read as they are needed."""
        while number > 0:
            page = self._commits.filter(number__range=(number - 50, number - 1)).order_by("-number")
            for key, written, entries in page.values_list("key", "format", "entries"):
                yield key, read_entries(self.ruleset, entries, written)
            number -= 50

    def on_arrival(self, unit: Unit[Any]) -> Unit[Any]:
        """The unit as it was when it first came into the fight."""
        units = self._opening.state.units
        naming = self._commits.filter(change__contains=msgspec.json.encode(unit.id).decode())
        numbers = iter(naming.order_by("number").values_list("number", flat=True))
        while not (unit.id in units and units[unit.id].source == unit.source):
            if (number := next(numbers, None)) is None:
                return unit
            units = self.moment(number).state.units
        return units[unit.id]

    def number_of(self, key: str) -> int | None:
        return self._commits.filter(key=key).values_list("number", flat=True).first()

    def catch_up(self) -> bool:
        """Read what others have stored, and say whether there was anything."""
        before = self.head
        for moment in self.moments_after(before):
            self._advance(moment)
        return self.head is not before

    def moments_after(self, moment: Moment) -> Iterator[Moment]:
        while True:
            later = self._commits_after(moment.number)[:_COMMITS_A_QUERY]
            rows = list(later.values_list("number", "key", "format", "change", "entries"))
            for number, key, written, change, entries in rows:
                if number != moment.number + 1:
                    return
                stored = moment.stored.after([(written, change)])
                yield (
                    moment := self._moment(number, key, stored, read_entries(self.ruleset, entries, written))
                )
            if len(rows) < _COMMITS_A_QUERY:
                return

    def stored_result(self, actor: Actor, command_id: str) -> Commit | None:
        return self._commits.filter(key=_key_of(actor, command_id)).only("refused").first()

    def send(self, actor: Actor, command: dict[str, Any], command_id: str | None = None) -> str | None:
        """As `submit`, from outside the fight's hub, which is then told."""
        refused = self.submit(actor, command_id or uuid.uuid4().hex, command)
        if refused is None:
            encounter = self.encounter
            transaction.on_commit(lambda: committed.send(Commit, encounter=encounter))
        return refused

    def submit(
        self,
        actor: Actor,
        command_id: str,
        command: dict[str, Any],
        check: Callable[[Moment], None] = lambda moment: None,
        only_after: Moment | None = None,
    ) -> str | None:
        """Play a command and store its result. Returns why it was refused, or None.

        A repeated id changes nothing and gets the first answer, so it is safe to try again after any error.
        `check` sees the result before it is stored. If it raises, the command is refused.
        A command that is `only_after` one moment is dropped, and nothing stored, if another gets there first.
        """
        key = _key_of(actor, command_id)
        while only_after is None or only_after is self.head:
            result = self._play(actor, key, command, check)
            if isinstance(result, str):
                if self.catch_up():
                    continue
                if _insert(self.encounter, None, key, seat=actor.seat, refused=_storable(result)):
                    return _storable(result)
            elif _insert(self.encounter, result[0].number, key, seat=actor.seat, **result[1]):
                self._advance(result[0])
                return None
            stored = self.stored_result(actor, command_id)
            self.catch_up()
            if stored:
                return stored.refused or None
        return "Something else has happened since."

    def _play(
        self, actor: Actor, key: str, command: dict[str, Any], check: Callable[[Moment], None]
    ) -> tuple[Moment, dict[str, str]] | str:
        """The next moment with the columns that store it, or a refusal."""
        head = self.head
        try:
            with WorkLimit(COMMAND_SECONDS).applied():
                outcome = play(
                    self.ruleset,
                    head.state,
                    actor,
                    command,
                    RandomDice(),
                    number=head.number,
                    key=key,
                    recall=self._recall,
                )
                if isinstance(outcome, Refusal):
                    return outcome.text
                stored = StoredState(self.ruleset, self._to_store(head.state, outcome.state))
                check(moment := self._moment(head.number + 1, key, stored, outcome.entries))
            columns = {
                "command": encode_command(command).decode(),
                "change": encode_change(head.stored.state, stored.state).decode(),
                "entries": encode_entries(moment.entries).decode(),
            }
            if moment.number % SNAPSHOT_EVERY == 0:
                columns["snapshot"] = encode_change(self._opening.state, stored.state).decode()
        except DatabaseFailure:
            raise
        except Refusal as refusal:
            return refusal.text
        except WorkStopped:
            logger.warning("Encounter %d: gave up on %.500r", self.encounter, command)
            return "That takes too long to work out, so nothing has changed."
        except Exception:
            logger.exception("Encounter %d: the rules failed on %.500r", self.encounter, command)
            return RULES_FAILED
        return moment, columns

    def _recall(self, number: int) -> Outcome[Any]:
        moment = self.moment(number)
        return Outcome(moment.state, moment.entries)

    def _moment(self, number: int, key: str, stored: StoredState[Any], entries: tuple[Entry, ...]) -> Moment:
        return Moment(number, key, stored, entries, self._filled_in(stored.state))

    def _filled_in(self, stored: State[Any]) -> State[Any]:
        return stored

    def _to_store(self, before: State[Any], after: State[Any]) -> State[Any]:
        """The reverse of `_filled_in`. It may raise a `Refusal`."""
        return after

    def _commits_after(self, number: int) -> QuerySet[Commit]:
        return self._commits.filter(number__gt=number).order_by("number")

    def _advance(self, moment: Moment) -> None:
        self.head = moment
        self._on_commit(moment)


def _key_of(actor: Actor, command_id: str) -> str:
    return hashlib.blake2s(msgspec.json.encode([actor.seat, command_id]), digest_size=8).hexdigest()


def _storable(refusal: str) -> str:
    """A refusal may quote its command, at any length and with any character."""
    return refusal.replace("\0", "")[:1000] or "That is not allowed."


def _insert(encounter: int, number: int | None, key: str, **columns: str) -> bool:
    """False if the number or the key is taken."""
    texts = [
        columns.get(name, "") for name in ("seat", "command", "refused", "change", "snapshot", "entries")
    ]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # A transaction holds SQLite's own lock already, so it must not wait for ours.
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_queue if queues else nullcontext(), connection.cursor() as cursor:
        cursor.execute(_INSERT, [encounter, number, key, upgrades.FORMAT, *texts, now])
        return bool(cursor.rowcount)
