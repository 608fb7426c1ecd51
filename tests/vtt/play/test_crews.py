"""A character's usual machine, from the roster to a fight and back."""

import json

from django.urls import reverse

from combat.scenarios.scenario import scenario_from
from tests.support.archives import archive_of, brought_in
from tests.support.campaigns import direct, draft_of, form_of, new_campaign, opened_form
from vtt.formats.encounters import scenario_file
from vtt.play import results, roster
from vtt.play.encounters import play_again, put_on_table, state_of
from vtt.play.tokens import Tokens

TRUCK = {"kind": "vehicle", "needs_pilot": True, "hp": 20}


def crewed(campaign):
    truck = roster.enrol(campaign, "character", "Truck", TRUCK)
    seat = campaign.seats.create(role="player", name="Pat")
    return roster.enrol(campaign, "character", "Ada", {"hp": 12}, machine=truck, seat=seat), truck


def test_the_gm_names_a_usual_machine_and_the_roster_and_lobby_show_it(gm, campaign):
    ada = roster.enrol(campaign, "character", "Ada", {})
    assert "Usually crews" not in gm.get(form_of(ada)).text
    truck = roster.enrol(campaign, "character", "Truck", TRUCK)
    gm.post(form_of(ada), opened_form(gm, form_of(ada)) | {"machine": truck.pk})
    assert "Crews Truck" in gm.get(reverse("roster", args=[campaign.pk])).text
    party = gm.get(campaign.seats.create(role="player", name="Pat").get_absolute_url() + "party/").json()
    marks = [mark["label"] for member in party["members"] for mark in member["marks"]]
    assert marks == ["Crews Truck", "Usual pilot: Ada"]


def test_only_a_person_can_have_one_and_only_of_this_campaign(gm, campaign):
    ada, truck = crewed(campaign)
    other = roster.enrol(new_campaign(owner="other"), "character", "Van", TRUCK)
    for entry, machine, error in ((truck, truck, "Only a person"), (ada, other, "has left the party")):
        address = form_of(entry)
        assert error in gm.post(address, opened_form(gm, address) | {"machine": machine.pk}).text


def test_they_start_aboard_and_the_gm_picks_who_comes_on_foot(campaign):
    ada, _ = crewed(campaign)
    draft = draft_of(campaign)
    assert state_of(draft).units["ada"].aboard == "truck"
    assert state_of(put_on_table(draft)).units["truck"].controller == ada.seat.key
    direct(draft, "edit_unit", unit="ada", aboard=None)
    assert state_of(put_on_table(draft)).units["ada"].aboard is None
    direct(draft, "undo")
    assert state_of(draft).units["ada"].aboard == "truck"


def test_in_a_fork_the_machine_is_still_commanded_by_its_pilots_player(campaign):
    ada, _ = crewed(campaign)
    units = state_of(play_again(put_on_table(draft_of(campaign)))).units
    assert (units["ada"].aboard, units["truck"].controller) == ("truck", ada.seat.key)


def test_a_pilot_whose_machine_is_deleted_stands_on_a_free_hex(gm, campaign):
    _, truck = crewed(campaign)
    draft = draft_of(campaign)
    direct(draft, "place", unit="raider", at=state_of(draft).units["ada"].at)
    truck.delete()
    units = state_of(put_on_table(draft)).units
    assert units["ada"].aboard is None
    assert units["ada"].at != units["raider"].at


def test_each_ones_wounds_go_back_to_its_own_entry(campaign):
    crewed(campaign)
    fight = put_on_table(draft_of(campaign))
    direct(fight, "start_combat")
    direct(fight, "damage", units=["truck"], amount="7")
    direct(fight, "damage", units=["ada"], amount="2")
    direct(fight, "end_combat")
    results.carry_back(fight, "GM")
    assert {entry.name: entry.values["hp"] for entry in campaign.characters} == {"Ada": 10, "Truck": 13}


def test_an_exported_encounter_keeps_who_is_aboard(campaign):
    crewed(campaign)
    exported = scenario_file(campaign.ruleset, state_of(draft_of(campaign)))
    assert scenario_from(json.loads(exported), "export").state.units["ada"].aboard == "truck"


def test_a_lancer_pilot_starts_on_foot_and_their_wounds_reach_the_mechs_sheet(db):
    campaign = new_campaign("lancer")
    roster.enrol(campaign, "character", "Ada", {"max_structure": 4})
    fight = put_on_table(draft_of(campaign))
    direct(fight, "edit_unit", unit="ada", aboard=None)
    direct(fight, "start_combat")
    direct(fight, "activate", unit="ada-pilot")
    direct(fight, "damage", units=["ada-pilot"], amount="2")
    direct(fight, "end_combat")
    offered = {result.unit.id: result.items for result in results.unit_results(Tokens(fight))}
    assert not offered["ada-pilot"]
    results.carry_back(fight, "GM")
    (ada,) = campaign.characters
    assert (ada.values["pilot"]["wounds"], ada.values["statuses"]) == (2, [])


def test_an_archive_keeps_the_crew_and_their_results(gm, campaign, transactional_db):
    crewed(campaign)
    direct(put_on_table(draft_of(campaign)), "damage", units=["truck"], amount="7")
    copy = brought_in(gm, archive_of(campaign))
    assert state_of(copy.encounters.get(is_draft=True)).units["ada"].aboard == "truck"
    results.carry_back(copy.encounters.get(is_draft=False), "GM")
    assert copy.roster.get(name="Ada").machine.values["hp"] == 13
