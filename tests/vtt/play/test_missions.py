from django.urls import reverse

from tests.support.campaigns import direct, draft_of
from vtt.play import encounters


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
