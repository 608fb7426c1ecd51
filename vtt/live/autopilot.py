"""Plays the autopilot's commands at a live table, slowly enough to be followed and stopped."""

import logging
from uuid import uuid4

from django.db import Error as DatabaseFailure

from combat.engine.scene import Scene
from combat.service import CommitLog
from combat.tactics.autopilot import AUTOPILOT, decide, is_due
from vtt.live.frames import FrameBuilder

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.7


def is_autopilot_due(ledger: CommitLog) -> bool:
    return is_due(Scene(ledger.ruleset, ledger.head.state))


def play_autopilot(frames: FrameBuilder) -> bool:
    """Play one command if one is due, and say whether it did. This runs on a worker thread."""
    ledger = frames.ledger
    ledger.catch_up()
    if not is_autopilot_due(ledger):
        return False
    # Every process with a socket at this table tries. Whatever is stored first, the GM's Stop too, drops the rest.
    head = ledger.head
    try:
        command = decide(Scene(ledger.ruleset, head.state))
        refused = (
            "It has no move." if command is None else frames.submit(AUTOPILOT, uuid4().hex, command, head)
        )
    except DatabaseFailure:
        raise
    except Exception as error:
        logger.exception("Encounter %d: the autopilot failed", ledger.encounter)
        refused = str(error)
    if refused is not None and ledger.head is head:
        logger.warning("Encounter %d: the autopilot hands back: %s", ledger.encounter, refused)
        return frames.submit(AUTOPILOT, uuid4().hex, {"do": "autopilot"}, head) is None
    return True
