"""Each demo, played by clicks alone by someone who shoots when they can and otherwise closes in."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from combat.hexes.coords import Hex

MOST_TURNS = 300


def enemies_of(view, unit):
    others = view["units"].values()
    return [other for other in others if other["side"] != unit["side"] and not other["defeated"]]


def attack(seat):
    """Use the first weapon that has a target, on the most hurt of them."""
    for weapon in seat.bar.locator('[data-group="attack"][aria-disabled="false"]:visible').all():
        seat.press(weapon)
        units = seat.view["units"]
        targets = [units[tag["unit"]] for tag in seat.highlights["tags"] if tag["text"] != "0%"]
        if targets := [target for target in targets if not target["defeated"]]:
            # A burst is not aimed, so its card is there at once.
            if not seat.confirm_card.get_by_role("button", name="Confirm").count():
                seat.click(min(targets, key=lambda target: target["health"])["id"])
            seat.confirm()
            return True
        seat.keys("Escape")
    return False


def close_in(seat):
    view, marks = seat.view, seat.highlights
    unit = view["units"][marks["selected"][0]]
    taken = [at for other in view["units"].values() for at in other["hexes"]]
    foes = [Hex(*foe["at"]) for foe in enemies_of(view, unit)]
    if not (
        foes and seat.bar.locator('[data-group="move"][aria-pressed="true"]').count() and marks["overlays"]
    ):
        return
    if free := [Hex(*at) for at in marks["overlays"][0]["hexes"] if at not in taken]:
        seat.click(min(free, key=lambda at: min(at.distance(foe) for foe in foes)))
        if seat.confirm_card.count():
            seat.confirm()


class Group:
    """A GM, a player and a spectator. A plain socket beside each page says what that page should hold."""

    def __init__(self, table):
        self.gm, self.player, self.spectator = table.gm, table.player, table.spectator
        self.sockets = {
            getattr(table, role): table.server.connect(role) for role in ("gm", "player", "spectator")
        }

    def close(self):
        for socket in self.sockets.values():
            socket.close()

    def seat_of(self, side):
        return self.player if side == "players" else self.gm

    def catch_up(self):
        """Wait for every page, answering prompts on the way. Returns the GM's view."""
        while True:
            for seat, socket in self.sockets.items():
                socket.send({"type": "beat"})
                socket.wait_for("beat")
                seat.until(lambda view, socket=socket: view == socket.view)
            view = self.sockets[self.gm].view
            if not (prompt := view["prompt"]):
                return view
            self.seat_of(view["units"][prompt["unit"]]["side"]).answer(prompt["choices"][0]["id"])

    def whose_turn(self):
        view = self.catch_up()
        turn = view["turn"]
        if turn["phase"] == "ended":
            return None
        return self.seat_of(view["units"][turn["active"]]["side"] if turn["active"] else turn["choosing"])

    def play_turn(self, seat):
        acting = seat.highlights["selected"][0]

        def goes_on():
            return self.catch_up()["turn"]["active"] == acting

        if not attack(seat):
            close_in(seat)
            if goes_on():
                attack(seat)
        if not goes_on() and (take := seat.page.get_by_role("button", name="Take the turn")).count():
            acting = seat.highlights["selected"][0]
            seat.press(take)
        if goes_on():
            seat.end_turn()


@pytest.fixture
def sit_down(open_table):
    with ExitStack() as stack:
        yield lambda game: stack.enter_context(closing(Group(open_table(demo=game))))


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_a_demo_is_played_by_all_three(sit_down, game):
    group = sit_down(game)
    shots = group.spectator.log.locator(".attack")

    assert group.whose_turn() is group.player, "Whoever opens the player's link should not have to wait."
    assert attack(group.player)
    assert group.player.clicks <= 5
    group.catch_up()
    expect(shots.first).to_be_visible()
    group.player.end_turn()

    for _ in range(MOST_TURNS):
        seat, before = group.whose_turn(), shots.count()
        group.play_turn(seat)
        if seat is group.gm and shots.count() > before:
            break
    else:
        pytest.fail("The GM never got to attack.")


def test_a_demo_is_played_to_its_end(sit_down):
    """Shooting alone ends this one, since its mission has a round limit."""
    group = sit_down("lancer")
    for _ in range(MOST_TURNS):
        if not (seat := group.whose_turn()):
            break
        group.play_turn(seat)
    view = group.gm.view
    for seat in group.sockets:
        expect(seat.page.get_by_role("heading", name="The fight is over")).to_be_visible()
        expect(seat.page.locator(".outcome")).to_contain_text(view["mission"]["result"])
    scores = view["mission"]["scores"]
    leaders = [side for side, score in scores.items() if score == max(scores.values())]
    standing = {unit["side"] for unit in view["units"].values() if not unit["defeated"]}
    if len(leaders) == 1:
        assert view["turn"]["winner"] == leaders[0]
    else:
        assert view["turn"]["winner"] in {None, *standing}
