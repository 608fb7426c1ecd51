"""Comparing what two worlds show. `secret` names what they differ in, for the fault's message."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from combat.conformance.playing import RandomPlay, require
from combat.conformance.random_play import Decision
from combat.engine.commands import GM, Actor
from combat.engine.state import PARTY
from combat.projection.audiences import audience_of
from combat.projection.lines import lines_for_seat
from combat.projection.projecting import view_for
from combat.projection.questions import (
    AskAim,
    AskForecast,
    AskOffers,
    AskPlan,
    AskSheet,
    Forecast,
    PlannedMove,
    Question,
)
from combat.projection.replies import reply_to

PLAYER = Actor("player", "player", PARTY, "Player")
SPECTATOR = Actor("spectator")
UNDER_FOG = (PLAYER, SPECTATOR)
ALL_BUT_THE_GM = (*UNDER_FOG, replace(SPECTATOR, sees_through_fog=True))


def seen(play: RandomPlay, actor: Actor) -> bytes:
    """The view, and the log lines of the last command."""
    table = play.table
    view = view_for(table.ruleset, table.state, audience_of(actor))
    return msgspec.json.encode([view, lines_for_seat(table.commits[-1].entries, "key", actor)])


def require_different_for_gm(plays: Sequence[RandomPlay]) -> None:
    require(seen(plays[0], GM) != seen(plays[1], GM), "The GM cannot tell the worlds apart.")


def require_same_views(
    plays: Sequence[RandomPlay], secret: str, after: object, actors: Iterable[Actor] = UNDER_FOG
) -> None:
    for actor in actors:
        require(seen(plays[0], actor) == seen(plays[1], actor), f"{after} gives {secret} away.")


def require_same_replies(plays: Sequence[RandomPlay], secret: str, questions: Iterable[Question]) -> None:
    for question in questions:
        first, second = (reply_to(play.table.ruleset, play.table.state, PLAYER, question) for play in plays)
        require(first == second, f"The reply to {question} gives {secret} away.")
        if isinstance(question, AskForecast) and isinstance(first, Forecast):
            require_same_replies(plays, secret, _questions_after(question, first))


def _questions_after(asked: AskForecast, forecast: Forecast) -> list[Question]:
    """Those that lay out the best attack on the nearest target, from the end of the move."""
    shot = next((each.shots[0] for each in forecast.enemies if each.shots), None)
    if shot is None:
        return []
    return [
        AskAim(asked.unit, shot.offer, after=asked.move),
        AskPlan(asked.unit, shot.offer, shot.pick, after=asked.move),
    ]


def questions_about(unit_id: str) -> list[Question]:
    return [AskOffers(unit_id), AskSheet(unit_id)]


def questions_before(decision: Decision) -> list[Question]:
    """What a browser asks on its way to that command."""
    if (asked := decision.question) is None:
        return []
    questions: list[Question] = [AskOffers(asked.unit), AskAim(asked.unit, asked.offer), asked]
    if decision.plan and decision.plan.path:
        questions.append(AskForecast(asked.unit, PlannedMove(asked.offer, asked.pick, asked.options)))
    return questions
