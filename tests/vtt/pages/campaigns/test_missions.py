"""What the GM's pages say of an encounter's mission."""

from django.urls import reverse

from tests.support.campaigns import direct, draft_of
from vtt.play import encounters

MISSION = {
    "name": "<b>Ford</b>",
    "briefing": "Clear the ford.",
    "objectives": [{"id": "rout", "kind": "destroy", "points": 3, "wins": True}],
}


def test_the_tile_names_the_mission_and_the_summary_says_how_it_was_won(gm, campaign):
    draft = draft_of(campaign, "Ada")
    direct(draft, "set_mission", mission=MISSION)
    listing = reverse("encounters", args=[campaign.pk])
    assert "Mission: &lt;b&gt;Ford&lt;/b&gt;" in gm.get(listing).text
    assert "Clear the ford." in gm.get(draft.get_absolute_url()).text

    fight = encounters.put_on_table(draft)
    direct(fight, "start_combat")
    direct(fight, "damage", units=["raider"], amount="99")
    direct(fight, "end_combat")
    how = encounters.state_of(fight).progress.verdict.how
    assert "Defeat the enemy" in how
    summary = gm.get(fight.get_absolute_url()).text
    assert how in summary
    assert "Players 3 · Enemies 0" in summary
    assert how in gm.get(listing).text


def test_a_fight_without_a_mission_says_nothing_of_one(gm, campaign):
    draft = draft_of(campaign, "Ada")
    assert "Mission" not in gm.get(draft.get_absolute_url()).text
