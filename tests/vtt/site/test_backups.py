import os
import shutil
import sqlite3
import uuid
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.support.servers import Client, Server
from tests.support.services import shared_postgresql
from tests.vtt.live.ambush import AMBUSH, heal, hit_points


def server_on(database, folder):
    url = shared_postgresql().database(uuid.uuid4().hex) if database == "postgresql" else ""
    return Server(folder, scenario=AMBUSH, env={"DATABASE_URL": url})


def succeeds(result):
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def refused(result):
    assert result.returncode == 2, result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_of_a_running_server_is_restored_once_it_has_stopped(tmp_path, database):
    with server_on(database, tmp_path) as server, server.connect("gm") as gm:
        picture = server.data_dir / "uploads/maps/cave.png"
        picture.parent.mkdir(parents=True)
        picture.write_text("Before")
        assert heal(gm) is None
        backup = succeeds(server.manage("backup"))
        picture.write_text("After")
        assert heal(gm) is None

        assert "Stop it" in refused(server.manage("restore", backup))
        server.kill()
        replaced = succeeds(server.manage("restore", backup)).split("is kept as ")[1]
        with server.start().connect("gm") as restored:
            assert (hit_points(restored), picture.read_text()) == (4, "Before")

        server.kill()
        succeeds(server.manage("restore", replaced))
        with server.start().connect("gm") as restored:
            assert (restored.view, restored.log, picture.read_text()) == (gm.view, gm.log, "After")


@pytest.mark.parametrize(("old", "new"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_a_site_moves_to_another_database(tmp_path, old, new):
    with server_on(old, tmp_path / "old") as source, source.connect("gm") as gm:
        assert heal(gm, command_id="once") is None
        backup = succeeds(source.manage("backup", tmp_path / "site.zip"))
    target = server_on(new, tmp_path / "new")
    succeeds(target.manage("restore", backup))
    with target, Client(source.link("gm").replace(source.url, target.url)) as moved:
        assert (moved.view, moved.log) == (gm.view, gm.log)
        assert heal(moved, command_id="once") is heal(moved) is None
        assert hit_points(moved) == 5
    assert (target.data_dir / "secret-key").read_text() == (source.data_dir / "secret-key").read_text()


def test_restore_sees_a_server_that_shares_only_the_database(tmp_path):
    with server_on("postgresql", tmp_path / "here") as server:
        elsewhere = Server(tmp_path / "elsewhere", env=server.settings)
        assert "Stop it" in refused(elsewhere.manage("restore", succeeds(server.manage("backup"))))


@pytest.fixture
def stopped(tmp_path):
    with server_on("sqlite", tmp_path) as server:
        succeeds(server.manage("backup", tmp_path / "good.zip"))
        server.stop()
        yield server


def test_a_bad_backup_changes_nothing(stopped, tmp_path):
    def altered(name, member, content):
        with ZipFile(tmp_path / "good.zip") as good, ZipFile(tmp_path / name, "w") as bad:
            for each in good.namelist():
                bad.writestr(each, content if each == member else good.read(each))

    (tmp_path / "cut.zip").write_bytes((tmp_path / "good.zip").read_bytes()[:-200])
    ZipFile(tmp_path / "empty.zip", "w").close()
    altered("newer.zip", "hexfront-backup.json", '{"format": 99}')
    altered("hollow.zip", "database.sqlite3", "")
    before = (stopped.data_dir / "hexfront.sqlite3").read_bytes()
    causes = {
        "absent": "No such",
        "cut": "damaged",
        "empty": "lacks",
        "newer": "newer Hexfront",
        "hollow": "damaged",
    }
    for name, cause in causes.items():
        said = refused(stopped.manage("restore", tmp_path / f"{name}.zip"))
        assert f"{name}.zip" in said
        assert cause in said
    assert (stopped.data_dir / "hexfront.sqlite3").read_bytes() == before


def test_backup_overwrites_nothing_and_makes_no_empty_backup(stopped, tmp_path):
    assert "exists already" in refused(stopped.manage("backup", tmp_path / "good.zip"))
    assert "cannot be written" in refused(stopped.manage("backup", tmp_path / "nowhere/new.zip"))
    assert "nothing to back up" in refused(server_on("sqlite", tmp_path / "new").manage("backup"))


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_an_upload_that_goes_while_the_backup_is_written_is_left_out(stopped):
    (uploads := stopped.data_dir / "uploads").mkdir(exist_ok=True)
    (uploads / "listed, then deleted").symlink_to("nothing")
    (uploads / "stays").touch()
    with ZipFile(succeeds(stopped.manage("backup"))) as backup:
        assert [name for name in backup.namelist() if name.startswith("uploads/")] == ["uploads/stays"]


def test_a_backup_that_was_unpacked_and_zipped_again_is_restored(stopped, tmp_path):
    shutil.unpack_archive(tmp_path / "good.zip", tmp_path / "My site")
    again = shutil.make_archive(str(tmp_path / "again"), "zip", tmp_path, "My site")
    links = stopped.links
    shutil.rmtree(stopped.data_dir)
    succeeds(stopped.manage("restore", again))
    assert stopped.start().links == links


def test_a_ruined_database_can_be_restored_over(stopped, tmp_path):
    links = stopped.links
    (stopped.data_dir / "hexfront.sqlite3").write_text("Ruined. " * 100)
    succeeds(stopped.manage("restore", tmp_path / "good.zip"))
    assert stopped.start().links == links


def test_sqlite_is_copied_before_it_is_upgraded_and_only_then(stopped):
    succeeds(stopped.manage("migrate", "sessions", "zero"))
    stopped.start().restart()
    (copy,) = stopped.data_dir.glob("backups/before-upgrade-*")
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT name FROM combat_encounter").fetchall() == [("Ambush",)]
        assert not old.execute("SELECT 1 FROM django_migrations WHERE app = 'sessions'").fetchall()


def test_a_newer_version_s_database_is_refused(stopped):
    with closing(sqlite3.connect(stopped.data_dir / "hexfront.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('combat', '9999_later', '2099-01-01')"
        )
    assert "newer Hexfront" in refused(stopped.manage("serve", "--port", "0"))
