"""Questions are worked out beside the socket that asked them, within a budget, and only while they are wanted."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from combat.engine.commands import Actor
from combat.projection.questions import Question, Reply, Unanswered
from combat.projection.replies import reply_to
from combat.service import RULES_FAILED, CommitLog
from combat.work import WorkStopped
from vtt.live import limits
from vtt.live.connection import Connection
from vtt.live.messages import QuestionMessage, ReplyMessage
from vtt.live.workers import in_background, run_limited_query

logger = logging.getLogger(__name__)

_TOO_LONG = Unanswered("That takes too long to work out. Try something nearer or smaller.")
_TOO_MANY = Unanswered("Too many questions at once. Try again.")
_REPLACED = Unanswered("A newer question took its place.")


def asker_of(actor: Actor) -> Hashable:
    """All spectators count as one, so that a crowd cannot slow a player's pointer."""
    return actor.role, actor.seat


async def answer(campaign: int, commit_log: CommitLog, actor: Actor, question: Question) -> Reply:
    def reply() -> Reply:
        return reply_to(commit_log.ruleset, commit_log.head.state, actor, question)

    try:
        return await run_limited_query(campaign, asker_of(actor), limits.QUESTION_SECONDS, reply)
    except WorkStopped:
        logger.warning("Encounter %d: gave up on %.500r", commit_log.encounter, question)
        return _TOO_LONG
    except Exception:
        logger.exception("Encounter %d: the rules failed on %.500r", commit_log.encounter, question)
        return Unanswered(RULES_FAILED)


class OpenQuestions:
    """One socket's questions that have no reply yet. Each gets exactly one, unless the socket closes first."""

    def __init__(self) -> None:
        self._rate_limit = limits.RateLimit(limits.QUESTION_RATE)
        self._by_topic: dict[Hashable, tuple[str, asyncio.Task[None]]] = {}
        self._is_closed = False

    async def start(
        self, connection: Connection, message: QuestionMessage, ask: Callable[[Question], Awaitable[Reply]]
    ) -> None:
        topic = type(message.question), message.topic

        async def reply() -> None:
            answered = await ask(message.question)
            del self._by_topic[topic]
            await connection.send_message(ReplyMessage(message.id, answered))

        if earlier := self._by_topic.pop(topic, None):
            earlier[1].cancel()
            await connection.send_message(ReplyMessage(earlier[0], _REPLACED))
        if len(self._by_topic) >= limits.OPEN_QUESTIONS or not self._rate_limit.spend():
            await connection.send_message(ReplyMessage(message.id, _TOO_MANY))
        elif not self._is_closed:
            self._by_topic[topic] = message.id, in_background(reply())

    def close(self) -> None:
        self._is_closed = True
        while self._by_topic:
            _, (_, task) = self._by_topic.popitem()
            task.cancel()
