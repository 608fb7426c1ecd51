"""Plays the autopilot's commands at a live table, slowly enough to be followed and stopped."""

import logging
from uuid import uuid4

from django.db import Error as DatabaseFailure

from combat.engine.commands import AUTOPILOT
from combat.engine.scene import Scene
from combat.service import COMMAND_SECONDS, CommitLog
from combat.tactics.autopilot import decide, is_due
from combat.work import WorkLimit, WorkStopped
from vtt.live.frames import FrameBuilder

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.7


def is_autopilot_due(commit_log: CommitLog) -> bool:
    return is_due(Scene(commit_log.ruleset, commit_log.head.state))


def play_autopilot(frames: FrameBuilder) -> bool:
    """Play one command if one is due, and say whether it did. This runs on a worker thread."""
    commit_log = frames.commit_log
    commit_log.catch_up()
    if not is_autopilot_due(commit_log):
        return False
    # Every process with a socket at this table tries. Whatever is stored first, the GM's Stop too, drops the rest.
    head = commit_log.head
    try:
        with WorkLimit(COMMAND_SECONDS).applied():
            command = decide(Scene(commit_log.ruleset, head.state))
        refused = (
            "It has no move." if command is None else frames.submit(AUTOPILOT, uuid4().hex, command, head)
        )
    except DatabaseFailure:
        raise
    except WorkStopped:
        refused = "It took too long to decide."
    except Exception as error:
        logger.exception("Encounter %d: the autopilot failed", commit_log.encounter)
        refused = str(error)
    if refused is not None and commit_log.head is head:
        logger.warning("Encounter %d: the autopilot hands back: %s", commit_log.encounter, refused)
        return frames.submit(AUTOPILOT, uuid4().hex, {"do": "autopilot"}, head) is None
    return True
