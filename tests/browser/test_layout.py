"""The map comes first: where the camera looks, and how little the panels cover."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table_play import ADA, DUEL, RAIDER, STANDOFF

FAR_APART = DUEL | {"map": {"radius": 24}, "units": [ADA | {"at": [-20, 0]}, RAIDER | {"at": [20, 0]}]}


def is_in_sight(seat, at):
    """On the screen, and under no panel, banner or line of the ticker."""
    return seat.canvas.evaluate(
        """(canvas, at) => {
            drawNow();
            const [point, box] = [canvas.hexfront.pointOf(at), canvas.getBoundingClientRect()];
            const [x, y] = [point.x + box.x, point.y + box.y];
            const covers = [...document.querySelectorAll(".top, .panel, .banner, .recent-lines p")]
                .map((each) => each.getBoundingClientRect())
                .some(({left, top, right, bottom}) => x > left && x < right && y > top && y < bottom);
            return !covers && x > 0 && y > 0 && x < innerWidth && y < innerHeight;
        }""",
        at,
    )


def comes_into_sight(seat, *places):
    seat.until(lambda _: all(is_in_sight(seat, at) for at in places))


def hex_size(seat):
    return seat.canvas.evaluate("({hexfront: {pointOf}}) => pointOf([1, 0]).x - pointOf([0, 0]).x")


def horde(count):
    places = [[q, r] for r in range(-9, 10) for q in range(2, 19)]
    rats = [
        RAIDER | {"id": f"rat{n}", "name": f"{'Rat' if n < count / 2 else 'Wolf'} {n}", "at": places[n]}
        for n in range(1, count)
    ]
    units = [ADA, *rats]
    return DUEL | {"map": {"radius": 28}, "units": units, "turns": [unit["id"] for unit in units]}


@pytest.mark.parametrize(("phone", "least"), [(False, 56), (True, 40)])
def test_the_table_opens_on_the_active_unit_at_a_size_that_reads(open_table, phone, least):
    player = open_table(scenario=FAR_APART).sit("player", phone=phone)
    assert round(hex_size(player)) >= least
    assert is_in_sight(player, [-20, 0])


def test_the_camera_follows_the_turn_until_it_is_taken_and_again_when_it_is_given_back(open_table):
    table = open_table(scenario=FAR_APART)
    follower, taker = table.spectator, table.gm
    follow = taker.page.get_by_role("button", name="Follow the action")
    expect(follow).to_have_count(0)
    taker.press("Zoom in").end_turn()
    comes_into_sight(follower, [20, 0])
    assert (is_in_sight(taker, [-20, 0]), is_in_sight(taker, [20, 0])) == (True, False)
    assert taker.accessibility_findings() == []
    comes_into_sight(taker.press(follow), [20, 0])
    expect(follow).to_have_count(0)


def test_the_gm_brings_players_spectators_and_the_broadcast_to_one_place(open_table):
    table = open_table(scenario=FAR_APART)
    player, stream = table.sit("player", phone=True), table.sit("spectator")
    stream.page.goto(f"{table.server.link('spectator')}broadcast/")
    seats = [player, table.spectator.press("Zoom in"), stream.settle()]
    assert not any(is_in_sight(seat, [5, 10]) for seat in seats)
    expect(player.page.get_by_role("button", name="Bring everyone here")).to_have_count(0)
    table.gm.press("Show the whole map").press("Bring everyone here").click([5, 10])
    for seat in seats:
        comes_into_sight(seat, [5, 10])


def test_the_card_unfolds_and_a_short_log_is_short(open_table):
    player = open_table(scenario=DUEL).player
    assert player.page.get_by_role("region", name="Log and chat").bounding_box()["height"] < 150
    weapons = player.unit_card.get_by_text("Weapons", exact=True)
    expect(weapons).to_be_hidden()
    player.press("Stats and weapons").page.reload()
    expect(weapons).to_be_visible()


def test_the_tracker_folds_once_the_briefing_is_read(open_table):
    player = open_table(demo="lancer").player
    tracker = player.page.get_by_role("region", name="Objectives", exact=True)
    tall = tracker.bounding_box()["height"]
    player.press("Got it")
    assert tracker.bounding_box()["height"] < tall / 2
    player.press("Progress of the objectives")
    expect(tracker.get_by_text("Landing")).to_be_visible()


@pytest.mark.parametrize(("count", "phone"), [(30, False), (30, True), (300, False)])
def test_a_crowded_strip_folds_groups_and_the_fallen(open_table, count, phone):
    table = open_table(scenario=horde(count))
    with table.server.connect("gm") as gm:
        assert gm.command("damage", units=["rat1", "rat2", "rat3"], amount="500") is None
    seat = table.sit("gm", phone=phone)
    strip = seat.page.get_by_role("list", name="Turn order")
    expect(strip.get_by_role("button")).to_have_count(4)
    expect(strip.get_by_role("button", name="3 down")).to_be_visible()
    seat.press(f"Wolf, {count // 2} units").press(strip.get_by_role("button", name=f"Wolf {count - 1}"))
    comes_into_sight(seat, seat.unit(f"rat{count - 1}")["at"])
    assert seat.accessibility_findings() == []


def test_on_a_phone_a_prompt_and_its_result_leave_their_units_in_sight(open_table):
    table = open_table(scenario=STANDOFF)
    player = table.sit("player", phone=True)
    with table.server.connect("gm") as gm:
        assert gm.command("move", unit="raider", path=[[2, 0], [3, 0]]) is None
        expect(player.prompt).to_be_visible()
        comes_into_sight(player, [0, 0], [1, 0])
        player.answer("yes").until(lambda view: view["prompt"] is None)
        gm.until(lambda _: gm.view["prompt"] is None)
        assert gm.command("end_turn") is None
    player.until(lambda view: view["turn"]["active"] == "ada")
    expect(player.page.locator(".recent-lines")).to_contain_text("Ada")
    comes_into_sight(player, [0, 0], player.unit("raider")["at"])


def test_a_solo_loser_gets_no_trophy_and_plays_again(open_table):
    table = open_table(demo="skirmish", own_server=True)
    solo = table.sit("solo")
    table.server.run_python(
        "from combat.service import submit; from vtt.campaigns.models import Campaign;"
        "from combat.engine.commands import GM;"
        "fight = Campaign.objects.get(origin__endswith=':solo').current_id;"
        "assert submit(fight, GM, {'do': 'end_combat', 'winner': 'enemies'}) is None"
    )
    solo.page.reload()
    expect(solo.page.locator(".outcome.tone-danger")).to_contain_text("Your side has lost.")
    with solo.page.expect_navigation():
        solo.page.get_by_role("button", name="Play again").click()
    assert solo.settle().view["turn"]["phase"] == "running"
