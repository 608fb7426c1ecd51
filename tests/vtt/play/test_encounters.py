import msgspec
import pytest
from django.urls import reverse

from combat.engine.commands import GM
from combat.engine.registry import ruleset_named
from combat.engine.sheets.changes import changes_between, lines_of
from combat.models import Encounter
from combat.projection.audiences import Audience
from combat.projection.lines import lines_for_seat
from combat.projection.projecting import view_for
from combat.scenarios.scenario import read_scenario
from combat.service import CommitLog, submit
from tests.support.campaigns import (
    direct,
    draft_of,
    form_of,
    holding,
    new_campaign,
    opened_form,
    signed_in,
    with_sheet,
)
from tests.support.fights import PLAYER
from vtt.campaigns.models import CampaignEncounter
from vtt.play import roster
from vtt.play.demos import open_table
from vtt.play.encounters import prepare, put_on_table, state_of


def act(client, route, encounter, **fields):
    response = client.post(reverse(route, args=[encounter.campaign_id, encounter.pk]), fields)
    assert response.status_code == 302
    encounter.campaign.refresh_from_db()
    return encounter.campaign.encounters.first()


def named(encounter):
    return {unit.name: unit for unit in state_of(encounter).units.values()}


def what_players_get(encounter):
    commit_log = CommitLog(encounter.encounter_id)
    pages = commit_log.entries_before(commit_log.head.number + 1)
    lines = [line.spans for key, entries in pages for line in lines_for_seat(entries, key, PLAYER)]
    return msgspec.json.encode([view_for(commit_log.ruleset, commit_log.head.state, Audience("side")), lines])


def fought(campaign, gm, damage="4"):
    fight = act(gm, "put_on_table", draft_of(campaign, "Ada"), start="yes")
    direct(fight, "damage", units=[named(fight)["Ada"].id], amount=damage)
    direct(fight, "end_combat")
    return fight


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
@pytest.mark.parametrize("battlefield", ["forest", "town", "ship", "blank"])
def test_a_new_encounter_has_the_party_in_its_deployment_zone(db, game, battlefield):
    campaign = new_campaign(game)
    gm, page = signed_in(campaign.owner), reverse("new_encounter", args=[campaign.pk])
    for name in ("Ada", "Bo"):
        roster.enrol(campaign, "character", name, {})
    response = gm.post(page, opened_form(gm, page) | {"battlefield": battlefield, "seed": 3})
    draft = campaign.encounters.get()
    assert response.url.endswith(f"/{draft.encounter.uid.hex}/")
    state = state_of(draft)
    assert len({unit.at for unit in state.units.values()} & set(state.zones[0].hexes)) == 2
    assert state.board.metres_per_hex == campaign.ruleset.metres_per_hex


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_the_samples_can_be_played_and_summed_up(db, game):
    campaign = new_campaign(game)
    gm = signed_in(campaign.owner)
    for route in ("sample_roster", "rest_party", "sample_encounter"):
        gm.post(reverse(route, args=[campaign.pk]))
    assert {entry.part for entry in campaign.roster.all()} == {"character", "opponent"}
    fight = act(gm, "put_on_table", campaign.encounters.get(), start="yes")
    assert state_of(fight).phase == "running"
    for page in (
        fight.get_absolute_url(),
        campaign.get_absolute_url(),
        reverse("roster", args=[campaign.pk]),
    ):
        assert gm.get(page).status_code == 200


def test_a_draft_cannot_start_and_is_left_as_it_was_by_its_fight(campaign, gm):
    draft = draft_of(campaign, "Ada")
    assert "Put it on the table" in submit(draft.encounter_id, GM, {"do": "start_combat"})
    before = state_of(draft)
    fight = act(gm, "put_on_table", draft, start="yes")
    direct(fight, "remove_units", units=["raider"])
    assert (campaign.current, state_of(draft)) == (fight.encounter, before)


@pytest.mark.parametrize("fog", ["sight", "painted"])
def test_two_drafts_that_were_made_differently_are_the_same_to_the_players(campaign, fog):
    plain, laboured = draft_of(campaign, "Ada"), draft_of(campaign)
    ada = named(plain)["Ada"]
    direct(laboured, "add_units", units=[{"id": "dragon", "name": "Dragon", "at": [3, 3]}])
    for draft in (plain, laboured):
        direct(draft, "edit_unit", unit=ada.id, sight_range=2)
        direct(draft, "configure", fog=fog)
        direct(draft, "paint_fog", hexes=[[9, 1]])
    direct(laboured, "place", unit=ada.id, at=[4, 3])
    direct(laboured, "place", unit=ada.id, at=ada.at)
    direct(laboured, "edit_unit", unit="dragon", arrives=3, secret_name="Smoulder")
    direct(laboured, "paint", hexes=[[4, 2]], cell={"terrain": "hazard"})
    direct(laboured, "say", text="Remember the dragon")
    laboured.name = plain.name
    first, second = put_on_table(plain), put_on_table(laboured)
    assert what_players_get(first) == what_players_get(second)
    assert "Dragon" in named(second)
    assert (9, 1) in state_of(second).memories["players"].explored.hexes


def test_the_party_comes_as_it_is_today(campaign):
    draft = draft_of(campaign, "Ada", "Bo", "Cy")
    ada, bo, _ = campaign.characters
    direct(draft, "remove_units", units=[named(draft)["Cy"].id])
    seat = campaign.seats.create(name="Pat")
    ada.revise(None, sheet=roster.stored_sheet(campaign, {"hp": 3}), seat=seat)
    bo.revise(None, binned=campaign.created)
    roster.enrol(campaign, "character", "Dee", {})
    units = named(put_on_table(draft))
    assert set(units) == {"Ada", "Dee", "Raider"}
    assert (units["Ada"].sheet.hp, units["Ada"].controller) == (3, seat.key)


def test_damage_goes_back_once_and_spares_what_was_edited_meanwhile(campaign, gm):
    fight = fought(campaign, gm)
    entry = campaign.roster.get()
    gm.post(form_of(entry), with_sheet(opened_form(gm, form_of(entry)), attack_bonus=2))
    assert "Hit points: 10 →" in gm.get(fight.get_absolute_url()).text
    act(gm, "carry_back", fight, unit=named(fight)["Ada"].id)
    entry.refresh_from_db()
    assert (entry.values["hp"], entry.values["attack_bonus"], campaign.current) == (6, 2, None)
    gm.post(reverse("rest_party", args=[campaign.pk]))
    act(gm, "carry_back", fight, unit=named(fight)["Ada"].id)
    assert campaign.roster.get().values["hp"] == 10


def test_only_those_ticked_are_carried_and_a_newcomer_can_join_the_roster(campaign, gm):
    fight = fought(campaign, gm)
    direct(fight, "add_units", units=[{"id": "pip", "name": "Pip", "side": "players", "at": [2, 2]}])
    act(gm, "carry_back", fight, unit=["pip", "raider"])
    assert {entry.name: entry.values["hp"] for entry in campaign.roster.all()} == {"Ada": 10, "Pip": 10}


def test_playing_again_starts_from_the_prepared_state_whatever_was_carried(campaign, gm):
    fight = fought(campaign, gm)
    act(gm, "carry_back", fight, unit=named(fight)["Ada"].id)
    again = act(gm, "play_again", fight)
    assert (named(again)["Ada"].sheet.hp, state_of(again).phase) == (10, "setup")
    assert (campaign.current, state_of(fight).phase) == (again.encounter, "ended")


def test_a_duplicate_is_its_own(campaign, gm):
    draft = draft_of(campaign, "Ada")
    copy = act(gm, "duplicate_encounter", draft)
    direct(copy, "remove_units", units=["raider"])
    assert (copy.name, set(named(copy)), set(named(draft))) == ("Ford 2", {"Ada"}, {"Ada", "Raider"})


def test_house_rules_reach_drafts_and_leave_fights_alone(campaign, gm):
    draft, page = draft_of(campaign), reverse("settings", args=[campaign.pk])
    fight = put_on_table(draft)
    rule, usual = next(
        (key, value) for key, value in roster.plain(campaign.rules).items() if value in (True, False)
    )
    gm.post(page, with_sheet(opened_form(gm, page), "house_rules", **{rule: not usual}))
    assert [getattr(state_of(encounter).house_rules, rule) for encounter in (draft, fight)] == [
        not usual,
        usual,
    ]


def test_a_binned_fight_leaves_the_table_and_comes_back_until_the_bin_is_emptied(campaign, gm):
    fight = fought(campaign, gm)
    place = [campaign.pk, "scene", fight.pk]
    gm.post(reverse("discard", args=place))
    campaign.refresh_from_db()
    assert (campaign.current, gm.get(fight.get_absolute_url()).status_code) == (None, 404)
    stale = gm.post(reverse("put_on_table", args=[campaign.pk, fight.pk]), follow=True)
    assert "Restore it to play it" in stale.text
    gm.post(reverse("restore", args=place))
    assert gm.get(fight.get_absolute_url()).status_code == 200
    gm.post(reverse("discard", args=place))
    gm.post(reverse("empty_bin", args=[campaign.pk]))
    assert not Encounter.objects.filter(pk=fight.encounter_id).exists()
    assert campaign.encounters.get().is_draft


def test_a_campaign_deleted_for_good_leaves_no_fight_behind(campaign, gm):
    gm.get(campaign.first_gm_seat.get_absolute_url())
    fought(campaign, gm)
    for route in ("discard_campaign", "destroy_campaign"):
        gm.post(reverse(route, args=[campaign.pk]))
    assert not Encounter.objects.exists()


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_a_demos_gm_link_opens_its_campaign_where_the_fight_can_be_made_a_draft(db, game):
    open_table("demo", read_scenario(ruleset_named(game).demo), afresh=False)
    demo = CampaignEncounter.objects.get()
    gm = holding(demo.campaign.first_gm_seat)
    assert "On the table" in gm.get(demo.campaign.get_absolute_url()).text
    draft = act(gm, "duplicate_encounter", demo)
    assert (draft.is_draft, state_of(draft).phase) == (True, "setup")
    state = state_of(act(gm, "put_on_table", draft, start="yes"))
    assert (state.turn.round, state.units.keys()) == (1, state_of(demo).units.keys())
    assert state.turn.active or state.turn.choosing


@pytest.mark.parametrize("route", ["put_on_table", "play_again"])
def test_an_earlier_fight_comes_back_with_todays_players(campaign, gm, route):
    pat, sam, lee = (campaign.seats.create(name=name) for name in ("Pat", "Sam", "Lee"))
    draft = draft_of(campaign, "Ada", "Bo")
    roster.assign(campaign.roster.get(name="Ada"), pat)
    roster.assign(campaign.roster.get(name="Bo"), lee)
    fight = act(gm, "put_on_table", draft)
    act(gm, "put_on_table", draft)
    roster.assign(campaign.roster.get(name="Ada"), sam)
    lee.delete()
    latest = act(gm, route, fight)
    units = named(fight if route == "put_on_table" else latest)
    assert (units["Ada"].controller, units["Bo"].controller) == (sam.key, None)


def test_a_draft_of_a_finished_fight_starts_with_turns(campaign, gm):
    draft = prepare(campaign, state_of(fought(campaign, gm)))
    assert state_of(act(gm, "put_on_table", draft, start="yes", results="later")).turn.active is not None


def test_a_weapon_gained_meanwhile_stays_when_spent_ammunition_goes_back(campaign, gm):
    entry = roster.enrol(campaign, "character", "Ada", {"weapons": ["rifle", "revolver"]})
    fight = act(gm, "put_on_table", draft_of(campaign), start="yes")
    ada = named(fight)["Ada"].id
    for weapon in ("rifle", "revolver"):
        direct(fight, "edit_unit", unit=ada, sheet={"wielding": weapon})
        direct(fight, "attack", unit=ada, weapon=weapon, target="raider", force="miss", override=True)
    direct(fight, "end_combat")
    used = roster.plain(named(fight)["Ada"].sheet)["weapons"][0]
    assert used != entry.values["weapons"][0]
    entry.revise(None, sheet=roster.stored_sheet(campaign, {"weapons": ["rifle", "shotgun"]}))
    act(gm, "carry_back", fight, unit=ada)
    entry.refresh_from_db()
    assert [weapon["name"] for weapon in entry.values["weapons"]] == ["rifle", "shotgun"]
    assert entry.values["weapons"][0] == used


def test_a_unit_that_joined_the_roster_after_a_fight_is_not_doubled_by_the_next(campaign, gm):
    draft = draft_of(campaign)
    direct(draft, "add_units", units=[{"id": "pip", "name": "Pip", "side": "players", "at": [2, 2]}])
    first = act(gm, "put_on_table", draft, start="yes")
    direct(first, "damage", units=["pip"], amount="4")
    direct(first, "end_combat")
    act(gm, "carry_back", first, unit="pip")
    units = named(act(gm, "put_on_table", draft))
    assert (set(units), units["Pip"].sheet.hp, units["Pip"].at) == ({"Pip", "Raider"}, 6, (2, 2))

    again = act(gm, "play_again", first)
    direct(again, "start_combat")
    direct(again, "damage", units=["pip"], amount="1")
    direct(again, "end_combat")
    act(gm, "carry_back", again, unit="pip")
    assert {entry.name: entry.values["hp"] for entry in campaign.roster.all()} == {"Pip": 9}


def test_the_sample_cast_is_the_party_of_the_sample_encounter(campaign, gm):
    for route in ("sample_encounter", "sample_roster"):
        gm.post(reverse(route, args=[campaign.pk]))
    units = state_of(put_on_table(campaign.encounters.get())).units.values()
    assert sorted(unit.source for unit in units if unit.side == "players") == sorted(
        entry.source for entry in campaign.characters
    )


def test_a_character_who_is_taken_from_a_player_does_not_return_to_them_with_a_draft(campaign):
    ada = roster.enrol(campaign, "character", "Ada", {}, seat=campaign.seats.create(name="Pat"))
    draft = draft_of(campaign)
    roster.assign(ada, None)
    assert named(put_on_table(draft))["Ada"].controller is None


def test_a_character_in_the_bin_is_not_enrolled_again_by_its_last_fight(campaign, gm):
    fight = fought(campaign, gm)
    gm.post(reverse("discard", args=[campaign.pk, "rosterentry", campaign.roster.get().pk]))
    act(gm, "carry_back", fight, unit=named(fight)["Ada"].id)
    assert not campaign.characters


@pytest.mark.parametrize(
    ("game", "old", "new", "lines"),
    [
        (
            "swn",
            {"weapons": ["rifle"]},
            {"weapons": [{"name": "rifle", "spent": 2}], "statuses": ["dying"], "rounds_dying": 3},
            ["Rifle › Shots fired since reloading: 0 → 2", "Conditions: gains dying"],
        ),
        (
            "lancer",
            {"hp": 9},
            {"hp": 2, "max_hp": 9, "heat": 1, "pilot": {"wounds": 3}},
            ["HP: 9 → 2", "Heat: 0 → 1", "Pilot › HP lost: 0 → 3"],
        ),
    ],
)
def test_what_would_be_carried_back_is_told_in_the_forms_own_words(game, old, new, lines):
    rules = ruleset_named(game)
    assert (
        lines_of(
            changes_between(rules.sheet_type, *(roster.plain(rules.read_sheet(raw)) for raw in (old, new)))
        )
        == lines
    )
