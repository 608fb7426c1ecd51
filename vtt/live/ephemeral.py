"""One table's lane for signs. It runs beside the commands, and never makes one wait."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from functools import cache, partial
from typing import get_args
from weakref import WeakKeyDictionary, WeakSet

from combat.engine.commands import Actor
from combat.engine.knowledge import seen_units
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.projection.aims import aim_for, aim_of
from combat.projection.audiences import Audience, audience_of
from combat.service import Ledger
from vtt.live import drawings, limits
from vtt.live.annotations import (
    Draw,
    Erase,
    Fleeting,
    Measure,
    Measuring,
    Ping,
    Pinged,
    Shown,
    Sign,
    TakeAim,
    TakingAim,
)
from vtt.live.connection import Connection, encode
from vtt.live.drawings import reach_of
from vtt.live.messages import ShownMessage
from vtt.live.pubsub import PROCESS, News, Signed
from vtt.live.workers import OUTAGE, in_background, look_up

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.04
_SOCKETS_AT_A_TIME = 50


class Lane:
    """Of each hand's signs only the latest of a kind waits its turn, so a slow table skips and never lags."""

    def __init__(
        self,
        campaign: int,
        encounter: int,
        news: News,
        connections: Callable[[], list[Connection]],
        ledger: Callable[[], Ledger],
    ) -> None:
        self._campaign, self._encounter, self._news = campaign, encounter, news
        self._connections, self._ledger = connections, ledger
        self._budgets: defaultdict[str, dict[type, limits.Budget]] = defaultdict(_budgets)
        self._hands: WeakKeyDictionary[Connection, str] = WeakKeyDictionary()
        self._waiting: dict[object, Callable[[], Awaitable[None]]] = {}
        self._is_running = False
        self._sheet: drawings.Sheet = {}
        self._have_sheet: WeakSet[Connection] = WeakSet()

    async def make(self, connection: Connection, sign: Sign) -> str | None:
        """Returns why it was refused. A fleeting sign over its rate is just dropped."""
        actor = connection.actor
        if actor != connection.holder or actor.role == "spectator":
            return "You can only watch from here."
        is_allowed = self._budgets[actor.seat][type(sign)].spend()
        if isinstance(sign, Draw | Erase):
            return await self._store(actor, sign) if is_allowed else "That is too fast. Wait a moment."
        if is_allowed:
            hand = self._hands.setdefault(connection, secrets.token_hex(6))
            self._spread(Signed(self._campaign, self._encounter, PROCESS, hand, actor, sign))
        return None

    def hear(self, signed: Signed) -> None:
        if signed.sign is None:
            self.redraw()
        else:
            show = partial(self._show, signed.hand, signed.actor, signed.sign)
            self._queue((signed.hand, type(signed.sign), _is_open(signed.sign)), show)

    def redraw(self) -> None:
        """Bring every socket's drawings up to the database's: for a newcomer, or in case news was lost."""
        self._queue("drawings", self._redraw)

    async def _store(self, actor: Actor, sign: Draw | Erase) -> str | None:
        if isinstance(sign, Erase):
            await look_up(lambda: drawings.erase(self._encounter, actor, sign))
        elif refused := await look_up(lambda: drawings.draw(self._encounter, actor, sign)):
            return refused
        self._spread(Signed(self._campaign, self._encounter, PROCESS, "", actor, None))
        return None

    def _spread(self, signed: Signed) -> None:
        self._news.tell_others(signed)
        self.hear(signed)

    def _queue(self, key: object, job: Callable[[], Awaitable[None]]) -> None:
        self._waiting[key] = job
        if not self._is_running:
            self._is_running = True
            in_background(self._run())

    async def _run(self) -> None:
        while self._waiting:
            for key in list(self._waiting):
                try:
                    await self._waiting.pop(key)()
                except OUTAGE:
                    pass
                except Exception:
                    logger.exception("Encounter %d: a sign cannot be shown", self._encounter)
            await asyncio.sleep(_PAUSE_SECONDS)
        self._is_running = False

    async def _show(self, hand: str, actor: Actor, sign: Fleeting) -> None:
        # A ping comes back to its maker, who then knows that it was heard.
        readers = [
            each for each in self._connections() if isinstance(sign, Ping) or self._hands.get(each) != hand
        ]
        if not readers:
            return
        ledger, audiences = self._ledger(), {audience_of(each.actor) for each in readers}
        shown = await look_up(lambda: _projected(ledger, hand, actor, sign, audiences))
        await _post(readers, shown.get)

    async def _redraw(self) -> None:
        if not self._connections():
            return
        old = self._sheet
        self._sheet = new = await look_up(lambda: drawings.read(self._encounter, old))
        readers = self._connections()
        regulars = [each for each in readers if each in self._have_sheet]
        newcomers = [each for each in readers if each not in self._have_sheet]
        self._have_sheet.update(newcomers)
        await _post(regulars, partial(drawings.redrawn_for, old=old, new=new))
        await _post(newcomers, partial(drawings.redrawn_for, old={}, new=new))


def _budgets() -> dict[type, limits.Budget]:
    rates: dict[type, int] = {Ping: limits.PING_RATE, Draw: limits.DRAWING_RATE}
    return {kind: limits.Budget(rates.get(kind, limits.SIGN_RATE)) for kind in get_args(Sign)}


def _is_open(sign: Fleeting) -> bool:
    """A GM's aim never is: it would trace what only the GM knows."""
    return not isinstance(sign, TakeAim) and sign.openly


def _projected(
    ledger: Ledger, hand: str, actor: Actor, sign: Fleeting, audiences: Iterable[Audience]
) -> dict[Audience, Shown]:
    """An audience beyond a sign's reach is not even told when it is put away."""
    state = ledger.head.state
    reach = reach_of(actor, _is_open(sign))
    reached = [audience for audience in audiences if reach.takes_in(audience)]
    match sign:
        case Ping():
            return dict.fromkeys(reached, Pinged(actor.name, actor.is_gm, sign.at))
        case Measure():
            scene = Scene(ledger.ruleset, state)
            return {
                audience: Measuring(hand, actor.name, actor.is_gm, sign.hexes)
                for audience in reached
                if not (actor.is_gm and sign.hexes and _holds_a_secret(scene, sign.hexes[0], audience))
            }
        case TakeAim():
            aim = aim_of(ledger.ruleset, state, actor, sign.plan) if sign.plan and reached else None
            return {audience: TakingAim(hand, aim and aim_for(audience, actor, aim)) for audience in reached}


def _holds_a_secret(scene: Scene[object], at: Hex, audience: Audience) -> bool:
    """Asked of a ruler's start alone: one that vanished as its end crossed a unit would point that unit out."""
    there = [unit for unit in scene.state.units.values() if at in scene.hexes(unit)]
    return not audience.is_gm and len(seen_units(scene, audience.side, there)) < len(there)


async def _post(readers: list[Connection], shown_to: Callable[[Audience], Shown | None]) -> None:
    """Encoded once for each audience, and written to seats first."""

    @cache
    def payload(audience: Audience) -> bytes | None:
        shown = shown_to(audience)
        return encode(ShownMessage(shown)) if shown else None

    for index, connection in enumerate(sorted(readers, key=lambda each: each.actor.role == "spectator"), 1):
        if letter := payload(audience_of(connection.actor)):
            await connection.post(letter)
        if index % _SOCKETS_AT_A_TIME == 0:
            await asyncio.sleep(0)
