import os
import sys
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from filelock import FileLock

from tests.support.jobs import run_jobs
from tests.support.servers import ROOT, Server
from tests.support.services import eventually
from tests.vtt.live.ambush import AMBUSH, heal, hit_points
from vtt.jobs.models import Job
from vtt.site import daily_backups

HOUR = 3600


@pytest.fixture
def site(campaign, settings, tmp_path, monkeypatch):
    """A server whose clock a test moves. Its backups are empty files, since this database is in memory."""
    settings.DATA_DIR, clock = tmp_path, SimpleNamespace(seconds=0)
    start = datetime(2030, 5, 1, 19, tzinfo=UTC).timestamp()
    monkeypatch.setattr(daily_backups, "monotonic", lambda: clock.seconds)
    monkeypatch.setattr(
        "django.utils.timezone.now", lambda: datetime.fromtimestamp(start + clock.seconds, UTC)
    )
    monkeypatch.setattr(daily_backups, "back_up", lambda target: target.touch())
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2**40))
    (folder := tmp_path / "backups").mkdir()
    replicas = [daily_backups.DailyBackups(), daily_backups.DailyBackups()]

    def after(seconds):
        clock.seconds += seconds
        for replica in replicas:
            replica()
        run_jobs()
        return sorted(path.name for path in folder.iterdir())

    return SimpleNamespace(after=after, folder=folder)


def automatic(*days):
    return [f"automatic-2030-05-{day:02}.zip" for day in days]


def test_one_is_made_soon_after_the_start_and_then_one_a_day(site, monkeypatch):
    made = []
    monkeypatch.setattr(daily_backups, "back_up", lambda target: made.append(target.touch()))
    assert site.after(0) == []
    assert site.after(60) == site.after(2 * HOUR) == automatic(1)
    assert site.after(3 * HOUR) == automatic(1, 2)
    assert len(made) == 2


def test_the_last_three_are_kept_however_old_with_all_that_people_made(site):
    theirs = ["automatic-2020-01-01 keep.zip", "before-upgrade-20200101.sqlite3", "hexfront-20200101.zip"]
    for name in theirs:
        (site.folder / name).touch()
    site.after(60)
    for _ in range(4):
        names = site.after(7 * 24 * HOUR)
    assert names == sorted(automatic(15, 22, 29) + theirs)


def test_switched_off_it_makes_and_deletes_nothing(site, settings):
    site.after(60)
    settings.DAILY_BACKUPS = 0
    Job.objects.all().delete()
    assert (site.after(24 * HOUR), Job.objects.count()) == (automatic(1), 0)


def test_an_empty_site_pushes_no_backup_out(site, campaign):
    campaign.delete()
    assert site.after(60) == []


def test_it_is_left_to_the_replica_that_has_begun(site, settings):
    with FileLock(settings.DATA_DIR / ".daily-backup.lock"):
        assert site.after(60) == []


def fails_part_way(target):
    target.touch()
    raise OSError("The disk has gone")


@pytest.mark.parametrize(
    ("name", "fault", "cause"),
    [
        ("vtt.site.daily_backups.back_up", fails_part_way, "The disk has gone"),
        ("shutil.disk_usage", lambda _: SimpleNamespace(free=500 * 2**20), "there are 500"),
    ],
)
def test_a_failure_is_logged_harms_nothing_and_is_made_up_for(site, settings, caplog, name, fault, cause):
    settings.DAILY_BACKUPS = 1
    site.after(60)
    (site.folder / ".unfinished").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(name, fault)
        assert site.after(24 * HOUR) == automatic(1)
    assert cause in caplog.text
    assert site.after(60) == automatic(1)
    assert site.after(HOUR) == automatic(2)


_WITHOUT_WAITING = """
import sys
from vtt import cli
from vtt.site import startup

def load_django(data_dir, load=startup.load_django):
    load(data_dir)
    from vtt.site import daily_backups
    daily_backups._FIRST_SECONDS = 0

startup.load_django = load_django
sys.exit(cli.main())
"""


def test_a_running_server_makes_one_that_restores(start_server):
    server = start_server(scenario=AMBUSH)
    with server.connect("gm") as gm:
        assert heal(gm) is None
    server.kill()
    env = {
        "HEXFRONT_DAILY_BACKUPS": "",
        "PYTHONPATH": os.pathsep.join([str(server.folder / "games"), str(ROOT)]),
    }
    with Server(
        server.folder, scenario=AMBUSH, env=env, program=[sys.executable, "-c", _WITHOUT_WAITING]
    ) as hasty:
        (backup,) = eventually(lambda: list(server.data_dir.glob("backups/automatic-*.zip")), "a backup")
        with hasty.connect("gm") as gm:
            assert heal(gm) is None
    assert server.manage("restore", backup).returncode == 0
    with server.start().connect("gm") as gm:
        assert hit_points(gm) == 4
