import pytest
from django.urls import reverse

from tests.support.campaigns import direct, draft_of, new_campaign
from tests.support.missions import zone
from tests.support.uploads import imported
from vtt.play import encounters, results


def guarding_ada(campaign):
    draft = draft_of(campaign, "Ada", "Bo")
    ada = next(unit for unit in encounters.state_of(draft).units.values() if unit.name == "Ada")
    guard = {"id": "guard", "kind": "protect", "who": {"units": [ada.id]}, "required": True}
    direct(draft, "set_mission", mission={"objectives": [guard]})
    return draft


def test_a_draft_whose_mission_names_a_deleted_character_stays_off_the_table(campaign, gm):
    draft = guarding_ada(campaign)
    campaign.characters.filter(name="Ada").delete()
    for page, send in (("put_on_table", gm.post), ("new_simulation", gm.get)):
        response = send(reverse(page, args=[campaign.pk, draft.pk]), follow=True)
        assert "The mission cannot be played" in response.content.decode()
    campaign.refresh_from_db()
    assert campaign.current_id is None
    assert encounters.state_of(draft).mission is not None


def test_a_sitrep_survives_the_table_a_duplicate_and_playing_again(campaign):
    draft = draft_of(campaign, "Ada")
    direct(draft, "lay_out_sitrep", sitrep="extraction")
    prepared = encounters.state_of(draft)
    fight = encounters.put_on_table(draft)
    direct(fight, "start_combat")
    direct(fight, "set_score", side="players", points=3)
    direct(fight, "end_combat", winner="enemies")
    assert encounters.state_of(fight).progress.verdict.winner == "enemies"
    for copy in (encounters.duplicate(fight), encounters.play_again(fight)):
        state = encounters.state_of(copy)
        assert (state.mission, state.zones, state.progress) == (
            prepared.mission,
            prepared.zones,
            prepared.progress,
        )
        assert state.units["raider"].arrives == 2


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
@pytest.mark.parametrize("is_cleared", [False, True])
def test_a_sitreps_objective_does_not_join_the_roster(db, game, is_cleared):
    campaign = new_campaign(game)
    draft = draft_of(campaign, "Ada")
    direct(draft, "lay_out_sitrep", sitrep="escort")
    fight = encounters.put_on_table(draft)
    direct(fight, "start_combat")
    if is_cleared:
        direct(fight, "set_mission", mission=None)
    direct(fight, "end_combat")
    results.carry_back(fight, "GM", lambda result, item: 0)
    assert [entry.name for entry in campaign.roster.all()] == ["Ada"]


@pytest.mark.parametrize(
    "objective",
    [
        {"kind": "escort", "unit": "envoy", "zones": ["home"]},
        {"kind": "protect", "who": {"units": ["envoy"]}},
    ],
)
def test_someone_who_was_guarded_joins_the_roster_only_if_the_gm_says_so(campaign, objective):
    draft = draft_of(campaign, "Ada")
    direct(draft, "add_units", units=[{"id": "envoy", "name": "Envoy", "side": "players", "at": [2, 2]}])
    direct(
        draft,
        "set_mission",
        mission={"objectives": [{"id": "guard"} | objective]},
        zones=[zone("home", (8, 4))],
    )
    fight = encounters.put_on_table(draft)
    results.carry_back(fight, "GM")
    assert [entry.name for entry in campaign.roster.all()] == ["Ada"]
    results.carry_back(fight, "GM", lambda result, item: 0)
    assert {entry.name for entry in campaign.roster.all()} == {"Ada", "Envoy"}


def test_playing_again_gives_the_autopilot_its_units_again(campaign):
    draft = draft_of(campaign, "Ada")
    direct(draft, "edit_units", units=["raider"], autopilot=True)
    state = encounters.state_of(encounters.play_again(encounters.put_on_table(draft)))
    assert state.piloting.plays(state.units["raider"])


def test_a_draft_whose_mission_names_a_deleted_character_can_be_exported_and_brought_in(campaign, gm):
    draft = guarding_ada(campaign)
    campaign.characters.filter(name="Ada").delete()
    file = gm.get(reverse("export_encounter", args=[campaign.pk, draft.pk])).content
    imported(gm, campaign, {"ford.json": file})
    assert 'needs the unit "ada"' in encounters.state_of(campaign.encounters.latest("pk")).settings.notes


def test_a_key_whose_carrier_is_deleted_lies_where_they_stood(campaign):
    draft = draft_of(campaign, "Ada", "Bo")
    at = encounters.state_of(draft).units["ada"].at
    direct(draft, "put_prop", prop={"name": "Key", "portable": True, "carrier": "ada"})
    campaign.characters.filter(name="Ada").delete()
    (key,) = encounters.state_of(encounters.put_on_table(draft)).items
    assert (key.carrier, key.at) == (None, at)


def test_a_light_for_one_fight_reaches_the_table_and_not_the_roster(campaign):
    draft = draft_of(campaign, "Ada")
    direct(draft, "edit_units", units=["ada"], light=4)
    fight = encounters.put_on_table(draft)
    assert encounters.state_of(fight).units["ada"].light == 4
    assert results.carry_back(fight, "GM") == 0


def test_painting_a_drafts_fog_leaves_out_whoever_was_left_out(campaign):
    draft = draft_of(campaign, "Ada", "Bo")
    direct(draft, "remove_units", units=["bo"])
    direct(draft, "paint_fog", hexes=[[4, 4]])
    assert list(encounters.state_of(draft).units) == ["ada", "raider"]
