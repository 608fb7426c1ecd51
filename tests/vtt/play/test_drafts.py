"""A prepared encounter refers to the party."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from combat.engine.commands import GM
from combat.engine.scene import Scene
from combat.models import Commit
from combat.projection.unit_copies import copies_of
from combat.service import CommitLog, begin
from tests.support.campaigns import direct, draft_of, opened_form
from tests.support.fights import as_json
from vtt.play import characters, results, roster
from vtt.play.encounters import duplicate, play_again, put_on_table, state_of
from vtt.play.logs import CampaignLog
from vtt.play.tokens import Tokens


def names(encounter):
    return sorted(unit.name for unit in state_of(encounter).units.values())


def as_format_1_kept_it(draft):
    """With whole copies, which nothing marks as characters."""
    state = state_of(draft)
    units = {key: replace(unit, roster_revision=None) for key, unit in state.units.items()}
    latest = draft.campaign.roster.latest("pk").pk
    encounter = begin(replace(state, units=units, draft=replace(state.draft, left_out=())))
    return draft.campaign.encounters.create(name="Old", encounter=encounter, is_draft=True, enrolled=latest)


def test_it_stores_nothing_of_a_characters_sheet_and_shows_todays(campaign):
    entry = roster.enrol(campaign, "character", "Ada", {"hp": 77, "weapons": ["rifle"]})
    draft = draft_of(campaign)
    direct(draft, "place", unit="ada", at=[3, 3])
    characters.change_sheet(entry, lambda sheet: replace(sheet, hp=70), reason="Fell", author="GM")
    ada = state_of(draft).units["ada"]
    assert (ada.sheet.hp, ada.at) == (70, (3, 3))
    changes = Commit.objects.filter(encounter=draft.encounter).values_list("change", flat=True)
    assert not [text for text in (draft.encounter.opening, *changes) if "rifle" in text or '"hp":7' in text]


def test_damage_to_a_character_is_refused_with_the_reason(campaign):
    draft = draft_of(campaign, "Ada")
    refused = CampaignLog(draft.encounter_id).send(GM, {"do": "damage", "units": ["ada"], "amount": "3"})
    assert refused.startswith("Ada comes as the roster has them.")
    direct(draft, "damage", units=["raider"], amount="3")


def test_an_open_page_is_shown_a_change_to_the_party(campaign):
    shown = []
    commit_log = CampaignLog(draft_of(campaign, "Ada").encounter_id, shown.append)
    commit_log.look_up_the_party()
    characters.change_sheet(
        campaign.roster.get(), lambda sheet: replace(sheet, hp=4), reason="Fell", author="GM"
    )
    commit_log.look_up_the_party()
    assert [moment.state.units["ada"].sheet.hp for moment in shown] == [4]
    assert commit_log.send(GM, {"do": "undo"}) is None


@pytest.mark.parametrize("made", [lambda draft: draft, as_format_1_kept_it])
@pytest.mark.parametrize("how", ["deleted", "made an opponent"])
def test_a_character_who_has_left_the_party_is_gone(campaign, gm, how, made):
    draft, ada = made(draft_of(campaign, "Ada", "Bo")), campaign.roster.get(name="Ada")
    if how == "deleted":
        gm.post(reverse("discard", args=[campaign.pk, "rosterentry", ada.pk]))
        gm.post(reverse("empty_bin", args=[campaign.pk]))
    else:
        page = reverse("sheet", args=[campaign.pk, ada.pk])
        gm.post(page, opened_form(gm, page) | {"part": "opponent"})
    assert names(draft) == names(put_on_table(draft)) == ["Bo", "Raider"]


def test_a_deleted_character_is_not_offered_for_the_roster_or_copied_from_its_last_fight(campaign):
    fight = put_on_table(draft_of(campaign, "Ada"))
    campaign.roster.all().delete()
    assert not [each for each in results.unit_results(Tokens(fight)) if each.items]
    assert names(duplicate(fight)) == names(play_again(fight)) == ["Raider"]


@pytest.mark.parametrize("made", [lambda draft: draft, as_format_1_kept_it, duplicate])
def test_whoever_was_left_out_stays_out_and_a_newcomer_joins(campaign, made):
    draft = draft_of(campaign, "Ada", "Bo")
    direct(draft, "remove_units", units=["bo"])
    draft = made(draft)
    roster.enrol(campaign, "character", "Cy", {})
    direct(draft, "place", unit="cy", at=[3, 3])
    assert names(draft) == ["Ada", "Cy", "Raider"]
    direct(draft, "add_units", units=[campaign.roster.get(name="Bo").as_unit() | {"at": [2, 2]}])
    assert names(draft) == ["Ada", "Bo", "Cy", "Raider"]
    direct(draft, "undo")
    assert (names(draft), state_of(draft).units["cy"].at) == (["Ada", "Cy", "Raider"], (3, 3))


def test_the_dead_stay_away(campaign):
    draft = draft_of(campaign, "Ada")
    entry = campaign.roster.get()
    characters.change_sheet(
        entry, lambda sheet: replace(sheet, statuses=("dead",)), reason="Died", author="GM"
    )
    assert names(put_on_table(draft)) == ["Raider"]
    added = {"do": "add_units", "units": [entry.as_unit() | {"at": [2, 2]}]}
    assert "Ada is dead" in CampaignLog(draft.encounter_id).send(GM, added)


@pytest.mark.parametrize("where", [lambda draft: draft, put_on_table])
def test_adding_a_character_who_is_placed_moves_them(campaign, where):
    encounter = where(draft_of(campaign, "Ada"))
    direct(encounter, "add_units", units=[campaign.roster.get().as_unit() | {"id": "new", "at": [5, 2]}])
    assert (names(encounter), state_of(encounter).units["ada"].at) == (["Ada", "Raider"], (5, 2))


def test_a_character_who_has_grown_gets_room_on_the_table(campaign):
    draft = draft_of(campaign, "Ada", "Bo")
    for entry in campaign.characters:
        characters.change_sheet(entry, lambda sheet: replace(sheet, size=3), reason="Grew", author="GM")
    units = CommitLog(put_on_table(draft).encounter_id).head.state.units
    assert units["ada"].at.distance(units["bo"].at) >= 3


def test_the_bin_tells_a_draft_from_its_fight_and_restores_no_namesake(campaign, gm):
    draft, ada = draft_of(campaign, "Ada"), campaign.roster.get()
    for kind, item in (("scene", put_on_table(draft)), ("scene", draft), ("rosterentry", ada)):
        gm.post(reverse("discard", args=[campaign.pk, kind, item.pk]))
    page = gm.get(reverse("bin", args=[campaign.pk])).text
    assert (page.count("Prepared encounter, deleted"), page.count("Fight of ")) == (1, 1)
    roster.enrol(campaign, "character", "ADA", {})
    gm.post(reverse("restore", args=[campaign.pk, "rosterentry", ada.pk]))
    assert {entry.name for entry in campaign.characters} == {"ADA", "Ada 2"}


def test_the_other_copies_of_an_opponent_stay_when_it_joins_the_party(campaign):
    guard = roster.enrol(campaign, "opponent", "Guard", {})
    draft = draft_of(campaign)
    direct(draft, "add_units", units=[guard.as_unit() | {"at": [column, 2]} for column in (6, 7, 8)])
    guard.revise(None, part="character")
    direct(draft, "remove_units", units=["raider"])
    assert [unit.source for unit in state_of(draft).units.values()] == [guard.source, "", ""]


def test_a_characters_copy_is_no_character_in_another_draft_or_after_its_fight(campaign):
    first = draft_of(campaign, "Ada")
    [copy] = copies_of(Scene(campaign.ruleset, state_of(first)), GM, ["ada"]).units
    second = duplicate(first)
    direct(second, "remove_units", units=["ada"])
    direct(second, "add_units", units=[as_json(copy) | {"id": "twin"}])
    fight = put_on_table(second)
    twin = state_of(fight).units["twin"]
    assert (twin.name, twin.roster_revision, twin.sheet) == (
        "Ada 2",
        None,
        state_of(first).units["ada"].sheet,
    )
    direct(fight, "damage", units=["twin"], amount="1")
    results.carry_back(fight, "GM")
    assert [(each.name, each.revision) for each in campaign.characters] == [
        ("Ada", state_of(first).units["ada"].roster_revision)
    ]
