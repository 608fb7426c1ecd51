"""Recognising a full disk, whether a file, SQLite or PostgreSQL has met it, so that it can be named."""

import errno
import logging
import math
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, OperationalError
from django.utils import timezone

logger = logging.getLogger(__name__)

DISK_FULL = (
    "The server's disk is full, so that could not be saved. Nothing earlier is lost. "
    "Try again once its host has made room."
)
WAITING_FOR_ROOM = "The server's disk is full. This will go on once its host has made room."

_LEAST_FREE_BYTES = 2**20
_PROBE_BYTES = 2**15
_WARNING_SECONDS = 60
_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota, or a limit on a file's size, only as a write that failed.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL_STATE = "53100"
# What `tempfile` says when its trial write has failed in every folder.
_NO_TEMPORARY_FOLDER = "No usable temporary directory"

_has_failed = False
_warned = -math.inf


class DiskFull(OperationalError):
    """A write that must not be tried again at once, as it would be after any other `OperationalError`."""


def is_full_disk(error: BaseException | None) -> bool:
    """Whether a lack of room caused `error`, however many other errors have wrapped it."""
    while error is not None:
        if (
            (isinstance(error, OSError) and error.errno in _ERRNOS)
            or (isinstance(error, FileNotFoundError) and _NO_TEMPORARY_FOLDER in str(error))
            or getattr(error, "sqlite_errorcode", None) in _SQLITE_CODES
            or getattr(error, "sqlstate", None) == _POSTGRESQL_STATE
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def notice_full_disk(error: BaseException | None) -> bool:
    """Like `is_full_disk`, for a server. It also tells the log and `is_out_of_room`."""
    global _has_failed, _warned
    if not is_full_disk(error):
        return False
    _has_failed = True
    if monotonic() - _warned > _WARNING_SECONDS:
        _warned = monotonic()
        logger.error("The disk is full, so nothing can be saved until there is room: %s", error)
    return True


@contextmanager
def deleted_if_disk_fills(*paths: Path) -> Iterator[None]:
    """Part of a file is of no use, and it would hold the last of the room that tables need."""
    try:
        yield
    except Exception as error:
        if is_full_disk(error):
            for path in paths:
                path.unlink(missing_ok=True)
        raise


def is_out_of_room() -> bool:
    """The database may be on another disk or under a quota, so after a failure only a write shows that it has room."""
    global _has_failed
    if shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE_BYTES:
        return True
    if _has_failed:
        try:
            _write_and_delete_a_row()
        except DatabaseError as error:
            return is_full_disk(error)
        _has_failed = False
    return False


def _write_and_delete_a_row() -> None:
    """It is a session that has expired already, so it does no harm if it stays."""
    sessions = apps.get_model("sessions", "Session").objects
    filler = secrets.token_urlsafe(_PROBE_BYTES)
    sessions.create(
        session_key=secrets.token_hex(16), session_data=filler, expire_date=timezone.now()
    ).delete()
