import json

import pytest
from django.test import Client
from django.urls import reverse

from combat.service import CommitLog
from tests.support.campaigns import direct, draft_of, holding, new_campaign, signed_in
from tests.support.rests import DEAD
from vtt.play import characters, results, roster
from vtt.play.encounters import move_table_to, put_on_table

pytestmark = pytest.mark.django_db

BATTERED = {"hp": 3, "max_hp": 10, "structure": 1, "max_structure": 4, "heat": 4}
ARMLESS = {"locations": {"left_arm": {"kills": 0, "max_kills": 6}}}


class Group:
    """A campaign with one player, Pat, whose character is Ada."""

    def __init__(self, game, sheet):
        self.campaign = new_campaign(game)
        self.seat = self.campaign.seats.create(name="Pat")
        self.ada = roster.enrol(self.campaign, "character", "Ada", sheet, seat=self.seat)
        self.gm, self.player = signed_in(self.campaign.owner), holding(self.seat)
        self.own_page = reverse("own_rest", args=[self.seat.token, self.ada.pk])
        self.gm_page = reverse("rest", args=[self.campaign.pk, self.ada.pk])
        self.party_page = reverse("rest_party", args=[self.campaign.pk])

    def sheet(self, entry=None):
        return characters.current_sheet(self.campaign.roster.model.objects.get(pk=(entry or self.ada).pk))

    def chosen(self, **options):
        return {f"{self.ada.pk}-{key}": value for key, value in options.items()}

    def roster_page(self):
        return self.gm.get(reverse("roster", args=[self.campaign.pk])).text

    def marks(self, link=None):
        members = Client().get(f"{(link or self.seat).get_absolute_url()}party/").json()["members"]
        return [mark["label"] for mark in members[0]["marks"]]

    def chat(self):
        self.campaign.refresh_from_db()
        commands = [
            json.loads(each.command or "{}") for each in self.campaign.lobby.commits.order_by("number")
        ]
        return [each["text"] for each in commands if each.get("do") == "say"]


def token_in(fight):
    units = CommitLog(fight.encounter_id).head.state.units.values()
    return next(each for each in units if each.name == "Ada")


def as_opened(page):
    """What a browser would post from the rest page with nothing changed."""
    posted = {"kind": page.context["rest"].id, "who": []}
    for resting in page.context["everyone"]:
        posted[f"seen-{resting.plan.entry.pk}"] = resting.seen
        posted["who"] += [] if resting.barred else [resting.plan.entry.pk]
        posted |= {field.name: field.value for field in resting.fields}
    return posted


def test_a_player_sees_the_cost_and_the_result_before_confirming_and_the_table_is_told():
    group = Group("lancer", BATTERED)
    posted = as_opened(group.player.get(group.own_page)) | group.chosen(hp=1, structure=1)
    preview = group.player.post(group.own_page, posted | {"preview": group.ada.pk})
    assert "Spends 3 Repairs, and leaves 2." in preview.text
    assert "Structure: 1 → 2" in preview.text
    assert group.sheet().repairs == 5
    assert group.player.post(group.own_page, posted).url == group.seat.get_absolute_url()
    sheet = group.sheet()
    assert (sheet.hp, sheet.structure, sheet.heat, sheet.repairs) == (10, 2, 0, 2)
    assert group.chat() == ["rests Ada (Rest). Ada: Restore all HP, Restore Structure, for 3 Repairs."]
    assert [(each.reason, each.author) for each in group.ada.history.all()][-1] == ("Rest", "Pat")


def test_a_form_that_is_sent_twice_spends_its_repairs_once():
    group = Group("lancer", BATTERED)
    posted = as_opened(group.player.get(group.own_page)) | group.chosen(hp=0, structure=1)
    group.player.post(group.own_page, posted)
    assert "this rest was already taken" in group.player.post(group.own_page, posted).text
    assert (group.sheet().structure, group.sheet().repairs, len(group.chat())) == (2, 3, 1)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3", "That costs 7 Repairs, with only 5"),
        *((each, "from 0 to 3") for each in ("4", "-1", "x", "9" * 5000)),
    ],
    ids=range(5),
)
def test_a_wrong_choice_is_explained_and_kept(typed, cause):
    group = Group("lancer", BATTERED)
    posted = as_opened(group.player.get(group.own_page)) | group.chosen(structure=typed)
    refused = group.player.post(group.own_page, posted)
    assert cause in refused.text
    assert as_opened(refused) == posted
    assert group.sheet().heat == 4


@pytest.mark.parametrize("kind", ["full", "everything"])
def test_the_full_rests_are_the_gms(kind):
    group = Group("lancer", BATTERED)
    posted = as_opened(group.gm.get(group.gm_page, {"kind": kind}))
    assert group.player.post(group.own_page, posted).status_code == 404
    group.gm.post(group.gm_page, posted)
    assert (group.sheet().structure, group.sheet().repairs) == (4, 5)


def test_the_party_rests_as_suggested_without_the_dead_and_those_left_unticked():
    group = Group("lancer", BATTERED)
    bo, cy, di = (
        roster.enrol(group.campaign, "character", name, sheet)
        for name, sheet in (("Bo", BATTERED), ("Cy", DEAD["lancer"]), ("Di", {"heat": 2}))
    )
    posted = as_opened(group.gm.get(group.party_page))
    assert posted["who"] == [group.ada.pk, bo.pk, di.pk]
    assert "Tick at least one" in group.gm.post(group.party_page, posted | {"who": []}).text
    group.gm.post(group.party_page, posted | {"who": [group.ada.pk, di.pk]})
    assert [group.sheet(each).structure for each in (group.ada, bo)] == [3, 1]
    assert (group.sheet(di).heat, group.sheet(cy).destroyed) == (0, True)


def test_a_party_with_more_choices_than_a_form_usually_holds_can_rest():
    parts = {
        f"arm {number}": {"kills": 1, "max_kills": 6, "max_armor": 2, "armor": 0} for number in range(20)
    }
    group = Group("mecha", {"locations": parts})
    for _ in range(29):
        last = roster.enrol(group.campaign, "character", "Copy", {"locations": parts})
    assert group.gm.post(group.party_page, as_opened(group.gm.get(group.party_page))).status_code == 302
    assert group.sheet(last) == group.campaign.ruleset.rested(group.sheet(last))


def test_in_a_running_fight_only_the_gm_rests_and_the_token_is_healed_too():
    group = Group("swn", {"hp": 20})
    fight = put_on_table(draft_of(group.campaign))
    direct(fight, "damage", units=[token_in(fight).id], amount="8")
    posted = as_opened(group.player.get(group.own_page))
    direct(fight, "start_combat")
    assert "In the fight" in group.roster_page()
    assert "12/20" in group.roster_page()
    assert "Nobody can rest during a fight" in group.player.post(group.own_page, posted).text
    group.gm.post(group.party_page, as_opened(group.gm.get(group.party_page, {"kind": "everything"})))
    group.ada.refresh_from_db()
    assert (token_in(fight).sheet.hp, group.ada.values["hp"]) == (20, 20)


@pytest.mark.parametrize("game", DEAD)
def test_the_dead_stay_dead_until_the_gm_brings_them_back(game):
    group = Group(game, DEAD[game])
    is_dead = group.campaign.ruleset._is_dead
    for client, page in (
        (group.player, group.own_page),
        (group.gm, group.gm_page),
        (group.gm, group.party_page),
    ):
        client.post(page)
        client.post(page, as_opened(client.get(page)) | {"who": group.ada.pk})
    group.gm.post(
        group.gm_page, as_opened(group.gm.get(group.gm_page)) | {"who": group.ada.pk, "kind": "everything"}
    )
    group.player.post(group.own_page, {"bring_back": group.ada.pk})
    assert is_dead(group.sheet())
    assert (group.marks(), group.roster_page().count(">Dead<"), group.chat()) == (["Dead"], 1, [])
    assert "Bring back to life" not in group.player.get(group.own_page).text
    assert "Bring back to life" in group.roster_page()
    for _ in range(2):
        group.gm.post(group.gm_page, {"bring_back": group.ada.pk})
    assert not is_dead(group.sheet())
    assert group.chat() == ["brings Ada back to life."]


def test_a_character_killed_in_a_fight_is_not_raised_by_a_rest():
    group = Group("swn", {})
    fight = put_on_table(draft_of(group.campaign))
    direct(fight, "set_condition", units=[token_in(fight).id], condition="dead")
    assert "No rest raises the dead" in group.gm.post(group.party_page, follow=True).text
    assert group.sheet().statuses == ("dead",)


def test_a_mech_without_an_arm_does_not_look_whole():
    group = Group("mecha", ARMLESS)
    assert "Lost: left arm" in group.roster_page()
    assert group.roster_page().count('<rect class="lost"') == 1
    assert (group.marks(), group.marks(group.campaign.spectator_links.create())) == (["Lost: left arm"], [])


def test_a_post_with_no_choices_still_rests_as_fully_as_its_sender_may():
    group = Group("lancer", BATTERED)
    assert group.player.post(group.own_page).status_code == 204
    assert (group.sheet().heat, group.sheet().hp, group.sheet().repairs) == (0, 3, 5)
    assert group.gm.post(group.party_page).status_code == 302
    assert group.sheet().structure == 4


def test_an_opponents_rest_is_not_told_to_the_table():
    group = Group("lancer", {})
    page = reverse(
        "rest", args=[group.campaign.pk, roster.enrol(group.campaign, "opponent", "Spy", BATTERED).pk]
    )
    assert "Rest: Spy." in group.gm.post(page, as_opened(group.gm.get(page)), follow=True).text
    assert group.chat() == []


def test_the_page_says_when_a_fights_wounds_have_not_reached_the_roster():
    group = Group("swn", {"hp": 20})
    fight = put_on_table(draft_of(group.campaign))
    direct(fight, "damage", units=[token_in(fight).id], amount="8")
    assert "carried back" not in group.gm.get(group.gm_page).text
    move_table_to(group.campaign, None)
    assert fight.get_absolute_url() in group.gm.get(group.gm_page).text
    assert "has not carried back" in group.player.get(group.own_page).text


def test_a_meltdown_is_carried_back_as_a_death():
    group = Group("lancer", {})
    fight = put_on_table(draft_of(group.campaign))
    direct(fight, "start_combat")
    direct(fight, "give_turn", unit=token_in(fight).id)
    direct(
        fight,
        "edit_unit",
        unit=token_in(fight).id,
        sheet=roster.plain(token_in(fight).sheet) | {"meltdown": 1},
    )
    direct(fight, "end_turn")
    direct(fight, "end_combat")
    results.carry_back(fight, "GM")
    move_table_to(group.campaign, None)
    group.gm.post(group.party_page)
    assert group.marks() == ["Dead"]
