"""Relays one table's annotations. This runs beside the commands, and never makes one wait."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from functools import cache, partial
from typing import Any, TypeVar, get_args

from combat.engine.commands import Actor
from combat.engine.fog.knowledge import seen_units
from combat.engine.scene import Scene
from combat.engine.state import PARTY
from combat.hexes.coords import Hex
from combat.kit.templates import has_symmetric_cones
from combat.projection.aims import aim_for, aim_of
from combat.projection.audiences import Audience, audience_of
from combat.service import CommitLog
from combat.work import WorkStopped
from vtt.full_disk import DISK_FULL, DiskFull
from vtt.live import drawings, limits
from vtt.live.annotations import (
    AddDrawing,
    Annotation,
    AnnotationView,
    EphemeralAnnotation,
    EraseDrawings,
    LayTemplate,
    Measure,
    Measuring,
    Ping,
    Pinged,
    StoredAnnotation,
    TakeAim,
    TakingAim,
)
from vtt.live.connection import Connection, encode
from vtt.live.drawings import visibility_of
from vtt.live.messages import AnnotationViewMessage
from vtt.live.pubsub import PROCESS, AnnotationMade, PubSub
from vtt.live.workers import OUTAGE, in_background, run_limited_query, run_query

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.04
_SOCKETS_AT_A_TIME = 50

T = TypeVar("T")


class EphemeralRelay:
    """Only each sender's latest annotation of a kind is queued, so a slow table skips some and never lags."""

    def __init__(self, campaign: int, encounter: int, pubsub: PubSub) -> None:
        self._campaign, self._encounter, self._pubsub = campaign, encounter, pubsub
        self._commit_log: CommitLog | None = None
        self._rate_limits: defaultdict[str, dict[type, limits.RateLimit]] = defaultdict(_rate_limits)
        # Each socket here, and the name under which others are shown its annotations.
        self._senders: dict[Connection, str] = {}
        self._waiting: dict[object, Callable[[], Awaitable[None]]] = {}
        # The work on an aim that is under way, by its sender.
        self._aims: dict[str, asyncio.Task[Any] | None] = {}
        self._is_running = False
        self._drawings: drawings.DrawingsByRow = {}
        # The house rule under which the hexes of those drawings were worked out.
        self._symmetric_cones = False
        self._have_drawings: set[Connection] = set()

    def join(self, connection: Connection, commit_log: CommitLog) -> None:
        self._commit_log = commit_log
        self._senders[connection] = secrets.token_hex(6)
        self.redraw()

    def leave(self, connection: Connection) -> None:
        self._have_drawings.discard(connection)
        if sender := self._senders.pop(connection, None):
            self._drop_aim(sender)

    async def make(self, connection: Connection, annotation: Annotation) -> str | None:
        """Returns why it was refused. An ephemeral annotation over its rate limit is dropped silently."""
        actor = connection.actor
        if actor != connection.holder or actor.role == "spectator":
            return "You can only watch from here."
        is_allowed = self._rate_limits[actor.seat][type(annotation)].spend()
        if isinstance(annotation, StoredAnnotation):
            return await self._store(actor, annotation) if is_allowed else "That is too fast. Wait a moment."
        if is_allowed:
            sender = self._senders[connection]
            self._publish(AnnotationMade(self._campaign, self._encounter, PROCESS, sender, actor, annotation))
        return None

    def receive(self, made: AnnotationMade) -> None:
        if made.annotation is None:
            self.redraw()
            return
        if isinstance(made.annotation, TakeAim):
            self._drop_aim(made.sender)
        show = partial(self._show, made.sender, made.actor, made.annotation)
        self._queue((made.sender, type(made.annotation), _is_open(made.annotation)), show)

    def _drop_aim(self, sender: str) -> None:
        """An aim is a question, so it is not worked out any further once its sender has moved on."""
        if task := self._aims.get(sender):
            task.cancel()

    def redraw(self) -> None:
        """Bring every socket's drawings up to date with the database, for a newcomer or in case an event was lost."""
        self._queue("drawings", self._redraw)

    async def _store(self, actor: Actor, annotation: StoredAnnotation) -> str | None:
        try:
            if refused := await self._query(lambda: self._write(actor, annotation)):
                return refused
        except DiskFull:
            return DISK_FULL
        self._publish(AnnotationMade(self._campaign, self._encounter, PROCESS, "", actor, None))
        return None

    def _write(self, actor: Actor, annotation: StoredAnnotation) -> str | None:
        match annotation:
            case AddDrawing():
                return drawings.draw(self._encounter, actor, annotation)
            case LayTemplate():
                is_telling = actor.is_gm and self._is_unit_unseen_at(annotation.template.origin)
                return drawings.lay(self._encounter, actor, annotation, is_telling)
            case EraseDrawings():
                drawings.erase(self._encounter, actor, annotation)
                return None

    def _is_unit_unseen_at(self, at: Hex) -> bool:
        if self._commit_log is None:
            return False
        scene = Scene(self._commit_log.ruleset, self._commit_log.head.state)
        sides = {PARTY, *scene.state.settings.seated}
        return any(_has_unseen_unit(scene, at, Audience("side", side)) for side in sides)

    def _publish(self, made: AnnotationMade) -> None:
        self._pubsub.publish_to_others(made)
        self.receive(made)

    async def _query(self, job: Callable[[], T]) -> T:
        return await run_query(self._campaign, EphemeralRelay, job)

    def _queue(self, key: object, job: Callable[[], Awaitable[None]]) -> None:
        self._waiting[key] = job
        if not self._is_running:
            self._is_running = True
            in_background(self._run())

    async def _run(self) -> None:
        while self._waiting:
            for key in list(self._waiting):
                await asyncio.wait([in_background(self._attempt(self._waiting.pop(key)))])
                self._aims.clear()
            await asyncio.sleep(_PAUSE_SECONDS)
        self._is_running = False

    async def _attempt(self, job: Callable[[], Awaitable[None]]) -> None:
        try:
            await job()
        except (*OUTAGE, WorkStopped):
            pass
        except Exception:
            logger.exception("Encounter %d: an annotation cannot be shown", self._encounter)

    async def _show(self, sender: str, actor: Actor, annotation: EphemeralAnnotation) -> None:
        # A ping comes back to its sender, who then knows that it arrived.
        readers = [
            each for each, name in self._senders.items() if isinstance(annotation, Ping) or name != sender
        ]
        if not (readers and self._commit_log):
            return
        audiences = {audience_of(each.actor) for each in readers}
        if isinstance(annotation, TakeAim) and annotation.plan:
            self._aims[sender] = asyncio.current_task()
        project = partial(_projected, self._commit_log, sender, actor, annotation, audiences)
        shown = await run_limited_query(self._campaign, EphemeralRelay, limits.AIM_SECONDS, project)
        await _send_to_all(readers, shown.get)

    async def _redraw(self) -> None:
        if not self._senders:
            return
        old = self._drawings
        symmetric = self._commit_log is not None and has_symmetric_cones(self._commit_log.head.state)
        known = old if symmetric == self._symmetric_cones else {}
        self._drawings = new = await self._query(lambda: drawings.read(self._encounter, known, symmetric))
        self._symmetric_cones = symmetric
        readers = list(self._senders)
        up_to_date = [each for each in readers if each in self._have_drawings]
        newcomers = [each for each in readers if each not in self._have_drawings]
        self._have_drawings.update(newcomers)
        await _send_to_all(up_to_date, partial(drawings.redrawn_for, old=old, new=new))
        await _send_to_all(newcomers, partial(drawings.redrawn_for, old={}, new=new))


def _rate_limits() -> dict[type, limits.RateLimit]:
    rates: dict[type, int] = {Ping: limits.PING_RATE, AddDrawing: limits.DRAWING_RATE}
    return {kind: limits.RateLimit(rates.get(kind, limits.ANNOTATION_RATE)) for kind in get_args(Annotation)}


def _is_open(annotation: EphemeralAnnotation) -> bool:
    """A GM's aim is never open, because it would reveal what only the GM knows."""
    return not isinstance(annotation, TakeAim) and annotation.openly


def _projected(
    commit_log: CommitLog,
    sender: str,
    actor: Actor,
    annotation: EphemeralAnnotation,
    audiences: Iterable[Audience],
) -> dict[Audience, AnnotationView]:
    """An audience that may not see an annotation is not told when it is put away either."""
    state = commit_log.head.state
    visibility = visibility_of(actor, _is_open(annotation))
    reached = [audience for audience in audiences if visibility.includes(audience)]
    match annotation:
        case Ping():
            gathers = annotation.gathers and actor.is_gm
            if gathers:
                scene = Scene(commit_log.ruleset, state)
                reached = [each for each in reached if not _has_unseen_unit(scene, annotation.at, each)]
            return dict.fromkeys(reached, Pinged(actor.name, actor.is_gm, annotation.at, gathers))
        case Measure():
            scene = Scene(commit_log.ruleset, state)
            return {
                audience: Measuring(sender, actor.name, actor.is_gm, annotation.hexes)
                for audience in reached
                if not (
                    actor.is_gm
                    and annotation.hexes
                    and _has_unseen_unit(scene, annotation.hexes[0], audience)
                )
            }
        case TakeAim():
            aim = (
                aim_of(commit_log.ruleset, state, actor, annotation.plan)
                if annotation.plan and reached
                else None
            )
            return {
                audience: TakingAim(sender, aim and aim_for(audience, actor, aim)) for audience in reached
            }


def _has_unseen_unit(scene: Scene[object], at: Hex, audience: Audience) -> bool:
    """Only a ruler's start is checked, because a ruler that vanished as its end crossed a unit would reveal that
    unit.
    """
    there = [unit for unit in scene.state.units.values() if unit.aboard is None and at in scene.hexes(unit)]
    return not audience.is_gm and len(seen_units(scene, audience.side, there)) < len(there)


async def _send_to_all(
    readers: list[Connection], shown_to: Callable[[Audience], AnnotationView | None]
) -> None:
    """The message is encoded once for each audience, and written to seats before spectators."""

    @cache
    def payload(audience: Audience) -> bytes | None:
        shown = shown_to(audience)
        return encode(AnnotationViewMessage(shown)) if shown else None

    for index, connection in enumerate(sorted(readers, key=lambda each: each.actor.role == "spectator"), 1):
        if message := payload(audience_of(connection.actor)):
            await connection.send_encoded(message)
        if index % _SOCKETS_AT_A_TIME == 0:
            await asyncio.sleep(0)
