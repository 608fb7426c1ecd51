"""What a fight changed, on its way back to the roster."""

import pytest
from django.urls import reverse

from combat.engine.commands import GM
from combat.service import CommitLog, submit
from tests.support.campaigns import (
    direct,
    draft_of,
    holding,
    new_campaign,
    opened_form,
    signed_in,
    with_sheet,
)
from vtt.play import characters, encounters, results, roster
from vtt.play.encounters import put_on_table, state_of


def post(gm, route, fight, /, **fields):
    response = gm.post(reverse(route, args=[fight.campaign_id, fight.pk]), fields)
    fight.campaign.refresh_from_db()
    return response


def ada_in(campaign, **sheet):
    roster.enrol(campaign, "character", "Ada", {"hp": 20} | sheet)
    return draft_of(campaign)


def fought(draft, damage, ends=True):
    fight = put_on_table(draft)
    direct(fight, "start_combat")
    direct(fight, "damage", units=["ada"], amount=str(damage))
    if ends:
        direct(fight, "end_combat")
    return fight


def kept(campaign, *fields):
    sheet = campaign.roster.get(name="Ada").values
    return [sheet[field] for field in fields] if fields else sheet["hp"]


def token(fight):
    return state_of(fight).units["ada"].sheet


def edit(gm, campaign, **changes):
    page = reverse("sheet", args=[campaign.pk, campaign.roster.get(name="Ada").pk])
    assert gm.post(page, with_sheet(opened_form(gm, page), **changes)).status_code == 302


def offered(gm, fight):
    rows = gm.get(fight.get_absolute_url()).context["rows"]
    return {item.text: item for row in rows for item in row.result.items}


def forked(gm, fight, key=None):
    post(gm, "fork", fight, at=key or CommitLog(fight.encounter_id).head.key)
    return fight.campaign.encounters.first()


@pytest.mark.parametrize("order", [1, -1])
def test_two_fights_that_are_carried_back_afterwards_both_count(campaign, gm, order):
    draft = ada_in(campaign)
    for fight in [fought(draft, 3), fought(draft, 1)][::order]:
        post(gm, "carry_back", fight)
    assert kept(campaign) == 16


@pytest.mark.parametrize("is_on_the_table", [True, False])
def test_a_level_gained_during_a_fight_adds_to_its_wounds(campaign, gm, is_on_the_table):
    fight = fought(ada_in(campaign, hp=25), 5, ends=False)
    if not is_on_the_table:
        encounters.move_table_to(campaign, None)
    edit(gm, campaign, hp=32, max_hp=32)
    assert (token(fight).hp, token(fight).max_hp) == ((27, 32) if is_on_the_table else (20, 25))
    post(gm, "carry_back", fight)
    assert kept(campaign, "hp", "max_hp") == [27, 32]


def test_undo_takes_back_the_fights_last_action_and_not_the_rosters(campaign, gm):
    fight = fought(ada_in(campaign, hp=25), 5, ends=False)
    edit(gm, campaign, hp=32, max_hp=32)
    direct(fight, "undo")
    assert (token(fight).hp, token(fight).max_hp) == (32, 32)


@pytest.mark.parametrize("carries_both", [False, True])
def test_a_fork_carries_back_all_that_led_to_it_once(db, carries_both):
    campaign = new_campaign("lancer")
    gm = signed_in(campaign.owner)
    fight = fought(ada_in(campaign), 1, ends=False)
    direct(fight, "edit_unit", unit="ada", sheet={"structure": 3, "hp": 15})
    key = CommitLog(fight.encounter_id).head.key
    if carries_both:
        direct(fight, "damage", units=["ada"], amount="9")
        post(gm, "carry_back", fight)
        assert kept(campaign, "hp", "structure") == [6, 3]
    fork = forked(gm, fight, key)
    direct(fork, "damage", units=["ada"], amount="2")
    direct(fork, "end_combat")
    assert ("another playing of this fight" in gm.get(fork.get_absolute_url()).text) == carries_both
    for _ in range(2):
        post(gm, "carry_back", fork)
    assert kept(campaign, "hp", "structure") == [13, 3]
    assert not results.waiting(campaign)


def test_a_fork_of_what_format_1_carried_back_takes_its_place(campaign, gm):
    fight = fought(ada_in(campaign), 3)
    campaign.roster.get().revise(None, sheet=roster.stored_sheet(campaign, {"hp": 17, "max_hp": 20}))
    campaign.encounters.update(carried=True, settled=True)
    assert not offered(gm, fight)
    fork = forked(gm, fight)
    direct(fork, "damage", units=["ada"], amount="2")
    post(gm, "carry_back", fork)
    assert kept(campaign) == 15


def test_damage_from_two_fights_that_adds_up_past_zero_costs_structure(db):
    campaign = new_campaign("lancer")
    draft = ada_in(campaign)
    for fight in (fought(draft, 12), fought(draft, 11)):
        results.carry_back(fight, "GM")
    assert kept(campaign, "hp", "structure") == [17, 3]


def test_a_leg_that_is_lost_in_two_fights_slows_a_mech_once(db):
    campaign = new_campaign("mecha")
    body = roster.enrol(campaign, "character", "Ada", {"ma": 6}).values["locations"]
    draft = draft_of(campaign)
    fights = [put_on_table(draft), put_on_table(draft)]
    for fight in fights:
        direct(
            fight,
            "edit_unit",
            unit="ada",
            sheet={"locations": body | {"left_leg": body["left_leg"] | {"kills": 0}}},
        )
    for fight in fights:
        results.carry_back(fight, "GM")
    assert kept(campaign, "ma", "legs_lost") == [3, 1]


@pytest.mark.parametrize("leaves_it", [False, True])
def test_a_dropped_weapon_is_gathered_unless_the_gm_leaves_it(campaign, gm, leaves_it):
    fight = fought(ada_in(campaign, weapons=["rifle", "revolver"]), 3, ends=False)
    direct(fight, "end_combat")
    direct(fight, "drop", unit="ada")
    items = offered(gm, fight)
    assert not items["Leave the rifle behind"].is_usual
    taken = [item.id for item in items.values() if item.is_usual or leaves_it]
    post(gm, "carry_back", fight, reviewed="yes", item=taken)
    hp, weapons = kept(campaign, "hp", "weapons")
    assert (hp, [each["name"] for each in weapons]) == (
        17,
        ["revolver"] if leaves_it else ["rifle", "revolver"],
    )


def test_each_item_can_be_left_out_or_changed_and_a_second_click_adds_nothing(campaign, gm):
    fight = fought(ada_in(campaign), 8)
    direct(fight, "edit_unit", unit="ada", sheet={"attack_bonus": 3})
    wound = offered(gm, fight)["Hit points: 20 → 12"].id
    typed = {"reviewed": "yes", "item": wound, f"shown-{wound}": 12, f"new-{wound}": 15}
    post(gm, "carry_back", fight, **typed | {f"new-{wound}": "many"})
    assert kept(campaign) == 20
    for fields in (typed, typed, {}):
        post(gm, "carry_back", fight, **fields)
        assert kept(campaign, "hp", "attack_bonus") == [15, 0]


def test_results_can_be_reversed_without_losing_what_came_since_and_carried_again(campaign, gm):
    draft = ada_in(campaign)
    first = fought(draft, 3)
    direct(first, "set_condition", units=["ada"], condition="dead")
    post(gm, "carry_back", first)
    edit(gm, campaign, attack_bonus=2)
    post(gm, "reverse_results", first)
    assert kept(campaign, "statuses", "attack_bonus") == [[], 2]
    assert list(results.waiting(campaign)) == [first]
    post(gm, "carry_back", first)
    assert kept(campaign, "statuses") == [["dead"]]


def test_a_newcomer_goes_to_the_bin_when_results_are_reversed_and_comes_back_as_they_were(campaign, gm):
    draft = draft_of(campaign)
    direct(draft, "add_units", units=[{"id": "ada", "name": "Ada", "side": "players", "at": [2, 2]}])
    fight = fought(draft, 3)
    post(gm, "carry_back", fight)
    post(gm, "reverse_results", fight)
    assert not campaign.characters
    post(gm, "carry_back", fight)
    assert [entry.values["hp"] for entry in campaign.characters] == [7]


def test_a_character_added_in_mid_fight_carries_back_only_what_happened_to_it(campaign, gm):
    fight = put_on_table(draft_of(campaign))
    entry = roster.enrol(campaign, "character", "Ada", {"hp": 20})
    direct(fight, "add_units", units=[entry.as_unit() | {"id": "ada", "at": [2, 2]}])
    direct(fight, "damage", units=["ada"], amount="3")
    encounters.move_table_to(campaign, None)
    edit(gm, campaign, hp=18)
    post(gm, "carry_back", fight)
    assert kept(campaign) == 15


@pytest.mark.parametrize(
    ("answer", "hp", "waits"), [("carry", 17, False), ("leave", 20, False), ("later", 20, True)]
)
def test_starting_another_fight_first_asks_about_the_last(campaign, gm, answer, hp, waits):
    draft = ada_in(campaign)
    first = fought(draft, 3)
    question = post(gm, "put_on_table", draft, start="yes")
    assert "Hit points: 20 → 17" in question.text
    assert campaign.current == first.encounter
    post(gm, "put_on_table", draft, **dict(question.context["repeated"]), results=answer, fight=first.pk)
    second = campaign.encounters.first()
    assert (token(second).hp, state_of(second).phase, first in results.waiting(campaign)) == (
        hp,
        "running",
        waits,
    )


def test_going_to_the_lobby_asks_only_once_the_fight_is_over(campaign, gm):
    fight = fought(ada_in(campaign), 3, ends=False)
    assert gm.post(reverse("clear_table", args=[campaign.pk])).status_code == 302
    post(gm, "put_on_table", fight)
    direct(fight, "end_combat")
    assert "Hit points: 20 → 17" in gm.post(reverse("clear_table", args=[campaign.pk])).text


def test_a_rest_with_a_fight_on_the_table_heals_the_token_and_outlasts_carrying_back(campaign, gm):
    fight = fought(ada_in(campaign, hp=15, max_hp=20), 8)
    characters.change_sheet(campaign.roster.get(), campaign.ruleset.rested, reason="Healed", author="GM")
    assert (token(fight).hp, kept(campaign)) == (20, 20)
    direct(fight, "damage", units=["ada"], amount="1")
    post(gm, "carry_back", fight)
    assert kept(campaign) == 19


def test_only_the_gms_edit_raises_the_dead(campaign, gm):
    seat = campaign.seats.create(name="Pat")
    entry = roster.enrol(
        campaign, "character", "Ada", {"hp": 0, "max_hp": 9, "statuses": ["dead"]}, seat=seat
    )
    player, page = holding(seat), reverse("own_sheet", args=[seat.token, entry.pk])
    refused = player.post(page, with_sheet(opened_form(player, page), hp=9, statuses=[]))
    assert "Only the GM can bring Ada back to life." in refused.text
    edit(gm, campaign, hp=9, statuses=[])
    assert kept(campaign) == 9


def test_the_history_says_what_changed_a_sheet_and_who(campaign, gm):
    post(gm, "carry_back", fought(ada_in(campaign), 3))
    edit(gm, campaign, attack_bonus=2, skills={"<b>pilot": 1})
    page = gm.get(reverse("sheet_history", args=[campaign.pk, campaign.roster.get().pk]))
    assert [(event.reason, event.author, lines) for event, lines, _ in page.context["events"]] == [
        ("Edited", "GM", ["Attack bonus: 0 → 2", "Skills: gains <b>pilot 1"]),
        ("The fight “Ford”", "GM", ["Hit points: 20 → 17"]),
    ]
    assert "<b>pilot" not in page.text


def test_nobody_at_the_table_can_speak_for_the_roster(campaign):
    fight = put_on_table(ada_in(campaign))
    assert "in the roster" in submit(fight.encounter_id, GM, {"do": "follow_roster"})


@pytest.mark.parametrize("game", ["swn", "lancer"])
def test_a_character_who_was_removed_from_the_map_still_carries_back(db, game):
    campaign = new_campaign(game)
    gm = signed_in(campaign.owner)
    roster.enrol(campaign, "character", "Bo", {})
    fight = fought(ada_in(campaign), 8, ends=False)
    direct(fight, "remove_units", units=["ada", "bo"])
    direct(fight, "remove_units", units=["raider"])
    assert list(results.waiting(campaign)) == [fight]
    assert [row.result.unit.id for row in gm.get(fight.get_absolute_url()).context["rows"]] == ["ada"]
    for _ in range(2):
        post(gm, "carry_back", fight)
        assert kept(campaign) == 12


@pytest.mark.parametrize("new_id", ["ada", "ada-again"])
def test_a_character_who_is_removed_and_added_again_counts_each_change_once(campaign, gm, new_id):
    fight = fought(ada_in(campaign), 8, ends=False)
    post(gm, "carry_back", fight)
    edit(gm, campaign, hp=19, max_hp=27)
    direct(fight, "remove_units", units=["ada"])
    direct(fight, "add_units", units=[campaign.roster.get().as_unit() | {"id": new_id, "at": [2, 2]}])
    direct(fight, "damage", units=[new_id], amount="1")
    post(gm, "carry_back", fight)
    assert kept(campaign, "hp", "max_hp") == [18, 27]


def test_playing_again_keeps_the_notes_gear_and_credits_of_today(campaign, gm):
    purse = {"name": "Credits", "most": None, "value": 100, "resets": "never"}
    fight = fought(ada_in(campaign, notes="Old", counters=[purse]), 3)
    post(gm, "carry_back", fight)
    edit(gm, campaign, hp=9, notes="New", gear=[{"name": "Rope"}], counters=[purse | {"value": 350}])
    again = encounters.play_again(fight)
    sheet = token(again)
    assert (sheet.hp, sheet.notes, sheet.gear[0].name, sheet.counters[0].now) == (20, "New", "Rope", 350)
    assert list(offered(gm, again)) == ["Hit points: 9 → 12"]


def test_deleting_the_only_character_who_was_carried_back_heals_nobody_else(campaign, gm):
    bo = roster.enrol(campaign, "character", "Bo", {})
    fight = fought(ada_in(campaign, hp=15, max_hp=20), 3)
    direct(fight, "damage", units=["bo"], amount="2")
    post(gm, "carry_back", fight, unit="bo")
    gm.post(reverse("discard", args=[campaign.pk, bo.kind, bo.pk]))
    gm.post(reverse("empty_bin", args=[campaign.pk]))
    post(gm, "reverse_results", fight)
    assert kept(campaign) == 15


def test_a_level_does_not_raise_a_character_who_has_fallen_in_the_fight(campaign, gm):
    fight = fought(ada_in(campaign), 20, ends=False)
    edit(gm, campaign, hp=27, max_hp=27)
    post(gm, "carry_back", fight)
    assert kept(campaign, "hp", "max_hp", "statuses") == [0, 27, ["dying"]]


@pytest.mark.parametrize("most", [6, 7])
def test_a_players_edit_does_not_raise_a_character_who_has_died_on_the_table(db, most):
    campaign = new_campaign("mecha")
    seat = campaign.seats.create(name="Pat")
    body = campaign.ruleset.read_sheet({"scale": "human"})

    def with_head(kills, most=6):
        locations = roster.plain(body)["locations"]
        return locations | {"head": locations["head"] | {"kills": kills, "max_kills": most}}

    entry = roster.enrol(
        campaign, "character", "Ada", {"scale": "human", "locations": with_head(3)}, seat=seat
    )
    fight = put_on_table(draft_of(campaign))
    direct(fight, "edit_unit", unit="ada", sheet={"locations": with_head(0)})
    player, page = holding(seat), reverse("own_sheet", args=[seat.token, entry.pk])
    player.post(page, with_sheet(opened_form(player, page), locations=with_head(4, most)))
    assert campaign.ruleset._is_dead(token(fight))


@pytest.mark.parametrize("is_dropped_first", [True, False])
@pytest.mark.parametrize(
    "typed", [{"name": "Betsy"}, {"damage": "3d6", "magazine": 9}, {"name": "Betsy", "magazine": 9}, None]
)
def test_gathering_a_weapon_keeps_what_the_roster_has_done_to_it(campaign, gm, typed, is_dropped_first):
    fight = fought(ada_in(campaign, weapons=["rifle", "revolver"]), 3)
    rifle, revolver = kept(campaign, "weapons")[0]
    weapons = [rifle | typed, revolver] if typed else [revolver]
    if is_dropped_first:
        direct(fight, "drop", unit="ada")
    edit(gm, campaign, weapons=weapons, wielding=weapons[0]["name"])
    if not is_dropped_first:
        direct(fight, "drop", unit="ada")
    post(gm, "carry_back", fight)
    assert kept(campaign, "hp", "weapons") == [17, weapons]


def test_a_fork_carries_back_a_character_who_was_removed_before_it(campaign, gm):
    fight = fought(ada_in(campaign), 8, ends=False)
    direct(fight, "remove_units", units=["ada"])
    post(gm, "carry_back", forked(gm, forked(gm, fight)))
    assert kept(campaign) == 12


def test_a_character_added_from_a_list_that_is_out_of_date_arrives_as_it_is_today(campaign, gm):
    fight = put_on_table(draft_of(campaign))
    listed = roster.enrol(campaign, "character", "Ada", {"hp": 20}).as_unit()
    edit(gm, campaign, hp=27, max_hp=27)
    direct(fight, "add_units", units=[listed | {"at": [2, 2]}])
    assert (token(fight).max_hp, offered(gm, fight)) == (27, {})
    direct(fight, "undo")
    assert "ada" not in state_of(fight).units


def test_a_weapon_that_a_friend_picked_up_is_theirs(campaign, gm):
    bo = roster.enrol(campaign, "character", "Bo", {})
    fight = fought(ada_in(campaign, weapons=["rifle"]), 1)
    direct(fight, "drop", unit="ada")
    direct(fight, "pick_up", unit="bo")
    post(gm, "carry_back", fight)
    bo.refresh_from_db()
    assert (kept(campaign, "weapons"), [each["name"] for each in bo.values["weapons"]]) == ([[]], ["rifle"])


def test_playing_again_without_a_latecomer_takes_their_wounds_off_too(campaign, gm):
    fight = put_on_table(draft_of(campaign))
    entry = roster.enrol(campaign, "character", "Ada", {"hp": 20})
    direct(fight, "add_units", units=[entry.as_unit() | {"id": "ada", "at": [2, 2]}])
    direct(fight, "damage", units=["ada"], amount="3")
    post(gm, "carry_back", fight)
    assert kept(campaign) == 17
    post(gm, "carry_back", encounters.play_again(fight))
    assert kept(campaign) == 20
