import io
import json
import random
import re
import zipfile
from pathlib import Path

import msgspec
import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from combat.engine.commands import GM
from combat.models import Commit, Encounter
from combat.service import CommitLog, submit
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import direct, draft_of, holding, png, signed_in
from tests.support.uploads import confirm, imported, upload
from tests.vtt.formats.damage import damaged, damaged_value
from tests.vtt.formats.mapfiles import cellar, read_one, zipped
from vtt.campaigns.models import Campaign, SheetEvent
from vtt.drawings.models import Drawing
from vtt.formats.archive import contents
from vtt.formats.parsed import Content
from vtt.imports import saving
from vtt.imports.archive.unpacking import ArchiveImport
from vtt.jobs.models import Job
from vtt.jobs.running import CRASHED, claim_next
from vtt.jobs.supervisor import clean_up_jobs
from vtt.maps.models import Picture
from vtt.maps.pictures import prepare
from vtt.play import characters, encounters, lobby, roster

# Made by `played` when format 1 was new. Never make it again: it stands for the archives that GMs have kept.
FORMAT_1 = Path(__file__).parents[2] / "contract/frozen/format-1/format-1.hexfront.zip"


@pytest.fixture
def played(campaign):
    """A campaign with something of everything, and a fight long enough to have a snapshot."""
    seat = campaign.seats.create(name="Ada")
    campaign.seats.create(name="Cy", role="gm")
    campaign.spectator_links.create(name="Stream", expires=timezone.now(), delay=30)
    portrait = Picture.objects.keep(campaign, prepare(png().read()))
    campaign.pictures.update(seat=seat)
    roster.enrol(
        campaign, "character", "Ada", {"hp": 9}, seat=seat, picture=portrait.url, notes="Owes money."
    )
    roster.enrol(campaign, "opponent", "Gone", {}, binned=timezone.now())
    campaign.handouts.create(name="Chart", text="Here be pirates", picture=portrait.url, shown=timezone.now())
    campaign.abilities.create(name="Knack", definition='{"name":"Knack"}', seat=seat, shared=True)
    saving.save_content(campaign, Content("swn", "gear", "Gear", "1.0", 1, '{"é": 1}'))
    board = saving.save_map(campaign, read_one({"cellar": cellar()})).board
    encounters.prepare(campaign, encounters.new_state(campaign, "Cellar", board, ((), ()), "sight"))
    lobby.open_lobby(campaign)
    fight = encounters.put_on_table(draft_of(campaign))
    ada = campaign.characters.get()
    ada.revise(None, machine=roster.enrol(campaign, "character", "Latecomer", {}))
    characters.change_sheet(ada, lambda sheet: replace(sheet, hp=8), reason="Tripped", author="Ada")
    direct(fight, "start_combat")
    fight.encounter.drawings.create(key="arrow", seat=seat.key, tone="accent", points="[[0,0],[100,50]]")
    cone = '{"shape":"cone","size":3,"origin":[0,0],"towards":[1,0]}'
    fight.encounter.drawings.create(
        key="cone", seat=seat.key, tone="warn", points="[[0,0],[0,0]]", template=cone
    )
    direct(fight, "edit_unit", unit="raider", picture=portrait.url)
    assert submit(fight.encounter_id, GM, {"do": "move", "unit": "nobody", "path": [[0, 0]]})
    for _ in range(32):
        direct(fight, "end_turn")
    campaign.refresh_from_db()
    return campaign


@pytest.fixture
def newcomer(db):
    return signed_in(User.objects.create(username="newcomer"))


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everything(campaign):
    """Every stored value, straight from the database, with ids as ranks and pictures as their bytes."""
    fights = [encounter.encounter_id for encounter in campaign.encounters.all()] + [campaign.lobby_id]
    chosen = {Encounter: {"pk__in": fights}, Campaign: {"pk": campaign.pk}}
    chosen |= {model: {"encounter__in": fights} for model in (Commit, Drawing)}
    chosen[SheetEvent] = {"entry__campaign": campaign}
    rows = {}
    for table in contents.TABLES:
        model = apps.get_model(table.model)
        order = ("encounter", "number") if model is Commit else ("pk",)
        rows[model] = list(
            model._base_manager.filter(**chosen.get(model, {"campaign": campaign})).order_by(*order)
        )
    pictures = {picture.url: picture.path.read_bytes().hex() for picture in rows[Picture]}

    def plain(row, field):
        value = getattr(row, field.name)
        if field.name == "enrolled":
            return [entry.name for entry in campaign.roster.filter(pk__lte=value)]
        if field.is_relation and value:
            return rows[field.related_model].index(value)
        return (
            re.sub(r"/campaigns/\d+/pictures/\w+\.\w+", lambda url: pictures[url[0]], value)
            if isinstance(value, str)
            else value
        )

    new = {"id", "token", "invite", "uid", "owner", "user"}
    return {
        model.__name__: [
            {field.name: plain(row, field) for field in model._meta.concrete_fields if field.name not in new}
            for row in found
        ]
        for model, found in rows.items()
    }


def secrets_of(campaign):
    linked = (*campaign.seats.all(), *campaign.spectator_links.all())
    return {campaign.invite, *(each.token for each in linked)}


def test_every_model_and_field_is_archived_or_deliberately_not():
    """If this fails for something new, add it to vtt/formats/archive/contents.py, and to `played` above."""
    ours = {
        model._meta.label: model
        for model in apps.get_models()
        if model.__module__.startswith(("vtt.", "combat."))
    }
    assert set(ours) == {table.model for table in contents.TABLES} | set(contents.LEFT_OUT)
    for table in contents.TABLES:
        fields = ours[table.model]._meta
        assert {field.name for field in (*fields.concrete_fields, *fields.many_to_many)} == {
            "id",
            *table.fields.split(),
            *table.renewed.split(),
        }


def test_nothing_is_lost_and_every_link_is_new(played, newcomer):
    content = archive_of(played)
    copy = brought_in(newcomer, content)
    before = everything(played)
    assert all(before.values())
    assert everything(copy) == before
    assert (copy.owner.username, copy.first_gm_seat.user, copy.origin) == ("newcomer", copy.owner, "")
    assert secrets_of(copy).isdisjoint(secrets_of(played))
    assert not any(
        secret.encode() in member for secret in secrets_of(played) for member in members(content).values()
    )


def test_what_was_undone_can_be_redone_on_another_server(played, newcomer):
    before = CommitLog(played.current_id).head.state
    assert submit(played.current_id, GM, {"do": "undo"}) is None
    copy = brought_in(newcomer, archive_of(played))
    assert submit(copy.current_id, GM, {"do": "redo"}) is None
    head = CommitLog(copy.current_id).head
    assert head.state.undo == before.undo
    assert [each.key for each in head.entries[0].reversal.restored] == [before.undo.token]


def test_an_archive_in_the_first_format_still_imports_and_its_fight_goes_on(newcomer):
    copy = brought_in(newcomer, FORMAT_1.read_bytes())
    assert (copy.name, [entry.name for entry in copy.characters]) == ("Dust and Ashes", ["Ada", "Latecomer"])
    commit_log = CommitLog(copy.current_id)
    assert (commit_log.head.number, commit_log.moment(0).state.phase, commit_log.head.state.phase) == (
        34,
        "setup",
        "running",
    )
    assert submit(copy.current_id, GM, {"do": "undo"}) is None
    assert submit(copy.current_id, GM, {"do": "redo"}) is None
    assert CommitLog(copy.current_id).head.state.units == commit_log.head.state.units
    player = holding(copy.seats.get(name="Ada"))
    for url in (commit_log.head.state.units["raider"].picture, copy.maps.get().board.picture.url):
        assert player.get(url).status_code == 200


def test_an_archive_that_a_browser_has_unzipped_imports_as_a_folder(newcomer):
    files = {f"Dust/{name}": content for name, content in members(FORMAT_1.read_bytes()).items()}
    assert imported(newcomer, None, files, {"0:@name": "Second run"})[0].name == "Second run"


def test_a_gm_with_no_account_is_given_the_new_campaigns_link(db):
    demo = Campaign.objects.create(name="Demo", game="mecha")
    client = holding(demo.seats.create(name="GM", role="gm"))
    (saved,) = imported(client, demo, {"campaign.zip": FORMAT_1.read_bytes()})
    assert (client.get(saved.address).status_code, Client().get(saved.address).status_code) == (200, 302)


def test_what_a_killed_import_left_is_hidden_and_then_swept_away(db):
    Job.objects.start(clean_up_jobs, None)
    job = claim_next()
    ArchiveImport(read_one({"campaign.zip": FORMAT_1.read_bytes()}), job).__enter__().insert_rows(
        lambda *_: None
    )
    clean_up_jobs()
    host = signed_in(User.objects.create(username="host", is_superuser=True))
    assert Campaign.objects.get().name not in host.get("/").text
    assert host.get(Campaign.objects.get().get_absolute_url()).status_code == 404
    job.cancel()
    clean_up_jobs()
    assert not any(model.objects.exists() for model in (Campaign, Encounter, Commit, Picture))


def changed(name, old, new):
    files = members(FORMAT_1.read_bytes())
    assert old in files[name]
    return zipped(files | {name: files[name].replace(old, new, 1)})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ((contents.MANIFEST, b'"format": 1', b'"format": 99'), "format 99, and this Hexfront reads up to"),
        ((contents.MANIFEST, b'"swn"', b'"chess"'), "chess"),
        ((contents.MANIFEST, b'"maps": 1', b'"maps": 2'), "does not have the 2 rows"),
        (("rows/commits.jsonl", b'"number":5,', b'"number":6,'), "commit 5 is missing"),
        (("rows/seats.jsonl", b'"role":"player"', b'"role":"king"'), "row 2: the archive is damaged: role"),
        (("rows/seats.jsonl", b'"role":', b'"token":"known","role":'), "token.* is newer than this Hexfront"),
        *(
            ((f"rows/{name}.jsonl", b'"format":1', b'"format":99'), "Upgrade it first")
            for name in ("maps", "roster", "drawings", "encounters", "commits")
        ),
        (("rows/maps.jsonl", rb"[[0,8,", rb"[[0,999999999,"), "at most 62,500 hexes"),
    ],
)
def test_a_wrong_archive_is_refused_and_leaves_nothing(newcomer, change, message):
    page = confirm(newcomer, upload(newcomer, None, {"campaign.zip": changed(*change)}))
    assert re.search(message, page.context["job"].doing)
    assert not any(model.objects.exists() for model in (Campaign, Encounter, Commit, Picture))


def with_damage(seed):
    chance, files = random.Random(seed), members(FORMAT_1.read_bytes())
    name = chance.choice(sorted(files))
    if not name.endswith(".jsonl"):
        return zipped(files | {name: damaged(files[name], seed)})
    rows = [json.loads(line) for line in files[name].splitlines()]
    index = chance.randrange(len(rows))
    if stored := [
        key for key, value in rows[index].items() if str(value).startswith(('{"', "[")) and seed % 2
    ]:
        key = chance.choice(stored)
        rows[index][key] = damaged(
            msgspec.json.encode(rows[index][key]) if key == "house_rules" else rows[index][key].encode(), seed
        ).decode(errors="replace")
    else:
        rows[index] = damaged_value(rows[index], chance)
    return zipped(files | {name: "".join(json.dumps(row) + "\n" for row in rows)})


@pytest.mark.slow
def test_a_damaged_archive_is_refused_whole_or_makes_a_campaign_that_opens(newcomer):
    refused = 0
    for seed in range(40):
        before = Campaign.objects.count(), Encounter.objects.count()
        page = confirm(newcomer, upload(newcomer, None, {"campaign.zip": with_damage(seed)}))
        assert page.context["job"].doing != CRASHED, seed
        for saved in page.context["result"].saved:
            for tab in ("campaign", "encounters", "maps", "roster", "players", "handouts"):
                assert newcomer.get(reverse(tab, args=[saved.pk])).status_code == 200, seed
        if not page.context["result"].saved:
            refused += 1
            assert (Campaign.objects.count(), Encounter.objects.count()) == before
    assert refused > 10
