"""The backup that a running server makes each day. It is a job, so it runs in a process of its own."""

import logging
import shutil
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock, Timeout

from vtt.campaigns.models import Campaign
from vtt.jobs.models import Job
from vtt.jobs.running import JobRun
from vtt.site.backups import back_up
from vtt.site.database import backup_folder

logger = logging.getLogger(__name__)

# The first comes soon after the start, since a laptop may run for only one evening, but not so soon as to slow it.
_FIRST_SECONDS = 50
_AGAIN_SECONDS = 60 * 60
_SPARE_BYTES = 500 * 2**20
_NAMES = "automatic-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].zip"


class DailyBackups:
    """Receives `cleanup_due`, and looks once an hour whether today's backup is missing."""

    def __init__(self) -> None:
        self._next = monotonic() + _FIRST_SECONDS

    def __call__(self, **_: object) -> None:
        if monotonic() < self._next:
            return
        self._next = monotonic() + _AGAIN_SECONDS
        try:
            if _is_due():
                Job.objects.start(make_daily_backup, None)
        except (DatabaseError, OSError) as error:
            _report(error)


def make_daily_backup(run: JobRun) -> None:
    """Several servers may have asked for it. They share the data folder, and so its lock."""
    try:
        with FileLock(settings.DATA_DIR / ".daily-backup.lock", blocking=False):
            if _is_due():
                _make(_todays())
    except Timeout:
        return
    except Exception as error:
        _report(error)


def _todays() -> Path:
    return backup_folder() / f"automatic-{timezone.now():%Y-%m-%d}.zip"


def _is_due() -> bool:
    """A database with no campaign may be the wrong one, and its backups would push the good ones out."""
    return bool(settings.DAILY_BACKUPS) and Campaign.objects.exists() and not _todays().exists()


def _make(target: Path) -> None:
    # A server that was stopped part-way has left its files here.
    shutil.rmtree(unfinished := target.with_name(".unfinished"), ignore_errors=True)
    if (needed := _most_bytes() + _SPARE_BYTES) > (free := shutil.disk_usage(target.parent).free):
        _report(f"it wants {needed // 2**20:,} MB of free disk, and there are {free // 2**20:,}")
        return
    unfinished.mkdir()
    try:
        back_up(whole := unfinished / target.name)
        whole.replace(target)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    others = sorted(set(target.parent.glob(_NAMES)) - {target}, reverse=True)
    for old in others[settings.DAILY_BACKUPS - 1 :]:
        old.unlink()
    logger.info("Today's backup is %s", target)


def _most_bytes() -> int:
    """The database counts twice, since it is copied before it is packed."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        database: int = cursor.fetchone()[0]
    uploads = (path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file())
    return 2 * database + sum(path.stat().st_size for path in uploads)


def _report(cause: object) -> None:
    logger.warning("Today's backup was not made, and will be tried again in an hour: %s", cause)
