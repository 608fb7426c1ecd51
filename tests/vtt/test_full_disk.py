"""A full disk, made without root: a limit on the size of a server's files, or PostgreSQL's own error."""

import errno
import json
import random
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError

import psutil
import psycopg
import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.urls import reverse

from tests.contract.frozen.browser import Browser
from tests.support.campaigns import draft_of, opened_form, png
from tests.support.jobs import run_jobs
from tests.support.servers import HEXFRONT, Server, environment, get
from tests.support.services import PATIENCE, shared_postgresql
from tests.support.uploads import confirm, upload
from tests.vtt.formats.mapfiles import cellar
from tests.vtt.live.ambush import AMBUSH, heal, hit_points
from vtt.asgi import application
from vtt.imports.models import Transfer

NAMED = "disk is full"
DRAWING = {"annotation": "draw", "id": "arrow", "tone": "accent", "points": [[0, 0], [1, 1]], "openly": True}
_FILLED = """
CREATE FUNCTION filled() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$;
DO $$ DECLARE name text; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
    EXECUTE format('CREATE TRIGGER filled AFTER INSERT OR UPDATE ON %I FOR EACH ROW EXECUTE FUNCTION filled()', name);
  END LOOP;
END $$
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs to limit another process's files")


@contextmanager
def small_files(server, most_bytes=4096):
    """Not even one page of SQLite's log fits in 4,096 bytes."""
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (most_bytes, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def full_postgresql(server):
    with psycopg.connect(server.settings["DATABASE_URL"], autocommit=True) as database:
        database.execute(_FILLED)
        yield
        database.execute("DROP FUNCTION filled CASCADE")


def health_of(server):
    status, _, body = get(f"{server.url}/healthz")
    return status, json.loads(body).get("disk")


def refusal_of(request, *arguments, **fields):
    with pytest.raises(HTTPError) as refused:
        request(*arguments, **fields)
    with refused.value as response:
        return response.status, NAMED in response.read().decode()


@pytest.mark.parametrize("full", [pytest.param(small_files, marks=on_linux), full_postgresql])
def test_it_is_named_at_once_and_play_goes_on_when_there_is_room(tmp_path, full):
    url = shared_postgresql().database(uuid.uuid4().hex) if full is full_postgresql else ""
    with Server(tmp_path, scenario=AMBUSH, env={"DATABASE_URL": url}) as server, server.connect("gm") as gm:
        assert heal(gm, command_id="before") is None
        (browser := Browser(server.url)).get(server.link("gm").removeprefix(server.url))
        with full(server):
            assert NAMED in heal(gm, command_id="during")
            assert heal(gm, command_id="before") is None
            gm.send({"type": "annotation", "annotation": DRAWING})
            assert NAMED in gm.wait_for("receipt")["refused"]
            assert refusal_of(browser.submit, "/campaigns/1/handouts/new/", name="Chart") == (507, True)
            assert health_of(server) == (200, "full")
            with server.connect("player") as player:
                assert hit_points(player) == 4
        assert health_of(server) == (200, None)
        assert heal(gm, command_id="during") is None
        browser.submit("/campaigns/1/handouts/new/", name="Chart")

        assert gm.command("remove_units", units=["lurker"]) is None
        assert gm.command("end_turn") is None
        assert gm.command("autopilot", sides=["enemies"]) is None
        with full(server):
            assert NAMED in gm.wait_for("receipt")["refused"]
        gm.hear("Round 2")
        with server.restart().connect("gm") as again:
            assert again.sentences == gm.sentences
        assert "Traceback" not in server.log


@on_linux
def test_a_body_that_cannot_be_spooled_is_refused_in_words(start_server):
    server = start_server(scenario=AMBUSH)
    # The first leaves no room even to make a temporary file.
    for most_bytes in (0, 2**20):
        with small_files(server, most_bytes):
            status, _, body = get(f"{server.url}/sign-in/", bytes(2 * 2**20))
        assert (status, NAMED in body.decode()) == (507, True)
    assert "Traceback" not in server.log


@on_linux
@pytest.mark.parametrize("most_bytes", [40_000, 1_500_000], ids=["in the database", "in the uploads"])
def test_a_backup_names_it_and_leaves_nothing_behind(tmp_path, most_bytes):
    with Server(tmp_path, scenario=AMBUSH, env={"DATABASE_URL": ""}) as server:
        (server.data_dir / "uploads").mkdir(exist_ok=True)
        (server.data_dir / "uploads/noise").write_bytes(random.Random(1).randbytes(2 * 2**20))
        command = ["prlimit", f"--fsize={most_bytes}", *HEXFRONT, "backup", "--data-dir", server.data_dir]
        result = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert (result.returncode, f"cannot be written: the {NAMED}" in result.stderr) == (2, True)
    assert list((server.data_dir / "backups").iterdir()) == []


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_upload_or_an_export_that_fills_it_gives_the_room_back(campaign, gm):
    gm.raise_request_exception = False
    page = gm.post(reverse("imports", args=[campaign.pk]), [["map.png", 9]], "application/json").json()
    staged = Transfer.objects.get().path
    staged.unlink()
    staged.symlink_to("/dev/full")
    refused = gm.put(f"{page['address']}?at=0", bytes(9))
    assert (refused.status_code, NAMED in refused.text, staged.is_symlink()) == (507, True, False)

    page = gm.post(reverse("export_campaign", args=[campaign.pk])).url
    (archive := Transfer.objects.latest("pk").path).symlink_to("/dev/full")
    run_jobs()
    assert (NAMED in gm.get(page).text, archive.is_symlink()) == (True, False)


def test_a_body_that_django_cannot_copy_is_refused_in_words(monkeypatch, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 4
    monkeypatch.setattr("tempfile.TemporaryFile", no_space)

    async def post():
        request = ApplicationCommunicator(application, {"type": "http", "method": "POST", "path": "/"})
        await request.send_input({"type": "http.request", "body": bytes(9)})
        return [await request.receive_output(PATIENCE) for _ in range(2)]

    start, content = async_to_sync(post)()
    assert (start["status"], NAMED in content["body"].decode()) == (507, True)


def test_a_form_gets_a_page_that_says_how_to_send_it_again(campaign, gm, monkeypatch, settings, tmp_path):
    settings.MEDIA_ROOT, gm.raise_request_exception = tmp_path, False
    address = reverse("new_handout", args=[campaign.pk])
    form = opened_form(gm, address) | {"name": "Chart", "upload": png()}
    monkeypatch.setattr("vtt.maps.models.Picture.save", no_space)
    page = gm.post(address, form, headers={"Accept": "text/html,*/*;q=0.8"})
    assert (page.status_code, NAMED in page.text, "reload it" in page.text) == (507, True, True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def post_a_handout(gm, campaign):
    address = reverse("new_handout", args=[campaign.pk])
    return gm.post(address, opened_form(gm, address) | {"name": "Chart", "upload": png()})


def import_a_map(gm, campaign):
    return confirm(gm, upload(gm, campaign, {"cellar": cellar()}))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("save", [post_a_handout, import_a_map])
def test_a_picture_goes_when_its_row_cannot_be_committed(campaign, gm, monkeypatch, settings, tmp_path, save):
    """SQLite writes nothing until the commit, so that is where it finds the disk full."""
    settings.MEDIA_ROOT, gm.raise_request_exception = tmp_path, False
    database = connections[DEFAULT_DB_ALIAS]
    commit = database.commit

    def commit_if_there_is_room():
        if any(tmp_path.glob("pictures/*")):
            raise OperationalError from OSError(errno.ENOSPC, "No space left on device")
        commit()

    monkeypatch.setattr(database, "commit", commit_if_there_is_room)
    assert NAMED in save(gm, campaign).text
    assert (campaign.pictures.count(), list(tmp_path.glob("pictures/*"))) == (0, [])


def test_a_job_that_cannot_even_store_its_failure_is_explained_on_its_page(campaign, gm, monkeypatch):
    export = gm.post(reverse("export_campaign", args=[campaign.pk])).url
    form = reverse("new_simulation", args=[campaign.pk, draft_of(campaign, "Ada").pk])
    pages = (f"{export}?progress", gm.post(form, {"runs": 4, "seed": 7}).url + "progress/")
    assert [NAMED in gm.get(page).text for page in pages] == [False, False]
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=4096))
    assert [NAMED in gm.get(page).text for page in pages] == [True, True]
    health = gm.get(reverse("health"))
    assert (health.status_code, health.json()["disk"]) == (200, "full")
