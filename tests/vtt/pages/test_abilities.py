"""The editor's routes, the campaign's library, and the ways in which abilities leave and enter a campaign."""

import json

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from combat.scenarios.scenario import scenario_from
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import direct, draft_of, new_campaign, signed_in
from tests.support.fights import as_json, game
from tests.support.uploads import imported
from tests.vtt.formats.rosters.files import read
from vtt.play import abilities, encounters, quotas, results, roster

GAMES = ["lancer", "swn", "mecha"]
THORNS = {
    "name": "Épines",
    "use": {"kind": "triggered", "on": "was_hit"},
    "do": [{"kind": "damage", "amount": "2", "to": "attacker"}],
}


class Author:
    def __init__(self, seat):
        self.seat, self.client = seat, Client()

    def ask(self, route, **fields):
        address = reverse(route, args=[self.seat.token])
        return self.client.post(address, fields, content_type="application/json").json()

    def keep(self, name, **fields):
        return self.ask("keep_ability", ability=THORNS | {"name": name}, **fields)

    def upload(self, content):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        file = SimpleUploadedFile("mine.json", content)
        return self.client.post(reverse("import_abilities", args=[self.seat.token]), {"file": file}).json()

    def library(self):
        forms = self.client.get(reverse("ability_forms", args=[self.seat.token])).json()
        return [each["title"] for each in forms["library"]["kept"]]


@pytest.fixture
def campaign(db):
    return new_campaign("lancer")


@pytest.fixture
def people(campaign):
    players = (campaign.seats.create(name=name) for name in ("Ada", "Bo"))
    return [Author(seat) for seat in (campaign.first_gm_seat, *players)]


def test_each_definition_gets_its_sentence_or_the_place_of_its_mistake(people):
    wrong = THORNS | {"do": [{"kind": "damage", "amount": "Rage"}]}
    good, bad, by_id = people[1].ask("read_abilities", abilities=[THORNS, wrong, "redline"])["readings"]
    assert good["sentence"] == "When I have been hit, deal 2 kinetic to the attacker."
    assert bad["refusal"].startswith('ability.do[0].amount: There is no figure "rage".')
    assert by_id["ability"]["name"] == "Redline"
    assert not people[1].ask("read_abilities", abilities=[wrong], counters=["Rage"])["readings"][0]["refusal"]


def test_a_trial_is_played_and_a_wrong_sheet_is_named(people):
    trial = people[1].ask("try_ability", ability=THORNS)
    assert "".join(span["text"] for span in trial["log"][-1]["spans"]) == "Dummy takes 2 damage from Épines."
    assert people[1].ask("try_ability", ability=THORNS, sheet={"hp": "x"})["refused"].startswith("sheet.hp: ")


def test_a_player_reads_only_their_own_and_what_is_shared(people):
    gm, ada, bo = people
    gm.keep("Secret")
    gm.keep("Open", shared=True)
    reply = ada.keep("Ada's")
    assert "Secret" not in json.dumps(reply)
    assert (gm.library(), ada.library(), bo.library()) == (
        ["Ada's", "Open", "Secret"],
        ["Ada's", "Open"],
        ["Open"],
    )


def test_a_player_changes_only_their_own(people):
    gm, ada, bo = people
    theirs = [gm.keep("Secret"), gm.keep("Open", shared=True), bo.keep("Bo's", shared=True)]
    for (pk,) in (each["saved"] for each in theirs):
        assert "not yours" in ada.keep("Taken", id=pk)["refused"]
        assert "not yours" in ada.ask("discard_ability", id=pk)["refused"]
    gm.keep("Mended", id=pk)
    assert (gm.library(), bo.library()) == (["Mended", "Open", "Secret"], ["Mended", "Open"])


def test_what_a_gm_wrote_stays_secret_once_they_are_a_player(campaign):
    author = Author(campaign.seats.create(name="Cy", role="gm"))
    author.keep("Secret")
    campaign.seats.filter(name="Cy").update(role="player")
    assert author.library() == []


def test_a_change_made_meanwhile_is_not_overwritten(people):
    gm, ada, _ = people
    (pk,) = ada.keep("First")["saved"]
    gm.keep("Second", id=pk, revision=0)
    assert "Someone else" in ada.keep("Third", id=pk, revision=0)["refused"]
    assert ada.library() == ["Second"]


def test_a_deleted_ability_waits_in_the_bin(campaign, people):
    (pk,) = people[1].keep("Mine")["saved"]
    assert people[1].ask("discard_ability", id=pk)["kept"] == []
    owner = signed_in(campaign.owner)
    assert "Ability, deleted on" in owner.get(reverse("bin", args=[campaign.pk])).text
    owner.post(reverse("restore", args=[campaign.pk, "ability", pk]))
    assert people[1].library() == ["Mine"]


def test_abilities_count_towards_the_quotas(campaign, people, settings, monkeypatch):
    gm, ada, _ = people
    ada.keep("One")
    assert quotas.used_by(ada.seat) == quotas.usage(campaign)["Abilities"] > 0
    assert "One" in signed_in(campaign.owner).get(reverse("storage", args=[campaign.pk])).text
    settings.SEAT_QUOTA = quotas.used_by(ada.seat)
    assert "no room" in ada.keep("Two")["refused"]
    monkeypatch.setattr(abilities, "MOST_KEPT", 2)
    assert "saved" in gm.keep("Two")
    assert "at most 2 abilities" in gm.keep("Three")["refused"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_file_is_imported_once(people, encoding):
    gm, ada, _ = people
    file = gm.ask("export_abilities", abilities=[THORNS])
    assert file["name"] == "épines.json"
    for _ in range(2):
        assert [each["ability"] for each in ada.upload(file["text"].encode(encoding))["kept"]] == [THORNS]


def test_a_bare_definition_and_the_import_tab_are_ways_in_too(campaign, people):
    people[0].upload(THORNS)
    file = {"ruleset": "lancer", "abilities": ["redline"]}
    imported(signed_in(campaign.owner), campaign, {"more.json": json.dumps(file).encode()})
    assert (set(people[0].library()), people[1].library()) == ({"Redline", "Épines"}, [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            {"ruleset": "swn", "abilities": [THORNS]},
            "are for Stars Without Number, and this campaign plays Lancer",
        ),
        ({"ruleset": "chess", "abilities": [THORNS]}, 'are for "chess"'),
        ({"format": 99, "abilities": [THORNS]}, "Upgrade it first"),
        ([THORNS, {"name": "Odd", "do": [{"kind": "heal"}]}], "mine.json: abilities[1].do[0].kind: "),
        ([{"name": "A\0"}], "null character"),
        ({"ruleset": "lancer", "units": []}, "not a file of abilities"),
        (b"name,hp", "mine.json"),
        (b" " * 2**21 + b"[]", "at most 2 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_wrong_file_is_named_and_adds_nothing(people, content, message):
    assert message in people[0].upload(content)["refused"]
    assert people[0].library() == []


def test_an_archive_keeps_the_library_and_who_may_read_it(campaign, people):
    people[0].keep("Secret")
    people[0].keep("Open", shared=True)
    people[1].keep("Ada's")
    copy = brought_in(signed_in(User.objects.create(username="next")), archive_of(campaign))
    assert [Author(seat).library() for seat in copy.seats.all()] == [each.library() for each in people]


@pytest.mark.parametrize("name", GAMES)
def test_a_sheet_keeps_its_abilities_counters_and_uses_wherever_it_goes(db, name):
    campaign = new_campaign(name)
    surge = {
        "name": "Surge",
        "use": {"kind": "activated"},
        "limit": {"uses": 2, "per": "mission"},
        "spends": [{"counter": "Nerve"}],
    }
    entry = roster.enrol(
        campaign, "character", "Ada", {"abilities": [THORNS, surge], "counters": [{"name": "Nerve"}]}
    )
    fight = encounters.put_on_table(draft_of(campaign))
    unit = encounters.state_of(fight).units["ada"]
    direct(fight, "start_combat", free=True)
    direct(fight, "use", unit=unit.id, ability="Surge")
    direct(fight, "end_combat")
    owner = signed_in(campaign.owner)
    page = owner.get(fight.get_absolute_url()).text
    assert "Nerve" in page
    assert "Surge › Used: 0 → 1" in page
    results.carry_back(fight, "GM")
    entry.refresh_from_db()

    def kept(sheet):
        whole = as_json(game(name).read_sheet(sheet))
        return whole["abilities"], whole["counters"], whole["ability_usage"]

    wanted = ([THORNS, surge], [{"name": "Nerve", "value": 2}], {"Surge": {"used": 1, "per": "mission"}})
    assert kept(entry.values) == wanted
    (listed,) = read(owner.get(reverse("export_roster", args=[campaign.pk])).content, name).units
    assert kept(listed.sheet) == wanted
    file = owner.get(reverse("export_encounter", args=[campaign.pk, draft_of(campaign).pk])).getvalue()
    units = scenario_from(json.loads(file), "exported").state.units.values()
    assert [kept(as_json(each.sheet)) for each in units if each.name == "Ada"] == [wanted]
    assert kept(brought_in(owner, archive_of(campaign)).roster.get().values) == wanted
