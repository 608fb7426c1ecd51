import subprocess
import sys

import pytest

from combat.engine.commands import GM
from combat.service import CommitLog, begin
from tests.support.fights import scenario
from tests.support.servers import ROOT, Server, environment, eventually, is_up
from tests.vtt.live.ambush import AMBUSH, heal, hit_points, settle


def test_everyone_sees_a_move_and_an_attack(server, gm, player, spectator):
    assert player.command("attack", unit="ada", weapon="gun", target="raider") is None
    assert player.command("move", unit="ada", path=[[-1, 0]]) is None
    assert gm.command("answer", choice="no") is None
    settle(gm, player, spectator)
    for role, client in {"gm": gm, "player": player, "spectator": spectator}.items():
        assert client.view["units"]["ada"]["at"] == [-1, 0]
        assert {"Ada hits Raider.", "Ada misses Raider."} & set(client.sentences)
        with server.connect(role) as fresh:
            assert (fresh.view, fresh.log) == (client.view, client.log)


def test_each_role_may_do_only_its_own(gm, player, spectator):
    before = gm.view
    assert spectator.command("say", text="Boo") == "Spectators can only watch."
    assert spectator.command("end_turn") == "Spectators can only watch."
    assert player.command("move", unit="raider", path=[[2, 0]]) == "You do not command Raider."
    assert player.command("end_combat") == "Only the GM can do that."
    assert player.command("undo")
    assert gm.command("move", unit="ada", path=[[5, 0]])
    settle(gm)
    assert gm.view == before

    assert player.command("end_turn") is None
    assert player.command("end_turn") == "It is not your turn."
    assert player.command("attack", unit="ada", weapon="gun", target="raider")


def test_a_message_cannot_claim_a_seat(player):
    player.send({"type": "command", "id": "x", "role": "gm", "seat": "gm-1", "command": {"do": "end_combat"}})
    assert player.wait_for("receipt")["refused"] == "Only the GM can do that."


@pytest.mark.own_server
def test_a_repeated_id_gets_the_same_receipt_and_is_applied_once(server, gm, player):
    assert [heal(gm, command_id="once") for _ in range(3)] == [None] * 3
    assert hit_points(gm) == 4

    shot = {"unit": "raider", "weapon": "gun", "target": "ada", "command_id": "early"}
    refused = gm.command("attack", **shot)
    assert refused
    assert player.command("end_turn", command_id="once") is None, "ids belong to their seat"
    assert player.view["turn"]["active"] == "raider"

    server.restart()
    with server.connect("gm") as gm:
        assert gm.command("attack", **shot) == refused, "though it would be legal by now"
        assert heal(gm, command_id="once") is None
        assert hit_points(gm) == 4


@pytest.mark.own_server
def test_a_kill_with_a_prompt_open_loses_nothing(server, gm, player):
    assert player.command("move", unit="ada", path=[[-1, 0], [-2, 0]]) is None
    gm.until(lambda gm: gm.view["prompt"])
    links = server.links

    server.restart()

    assert server.links == links
    with server.connect("gm") as again:
        assert (again.view, again.log) == (gm.view, gm.log)
        assert again.command("answer", choice="no", token=gm.view["prompt"]["token"]) is None
        assert again.view["units"]["ada"]["at"] == [-2, 0]


@pytest.mark.own_server
def test_undo_and_redo_reach_across_snapshots_and_a_restart(server, gm):
    for _ in range(70):
        assert heal(gm) is None
    server.restart()
    with server.connect("gm") as gm:
        for left in range(72, 2, -1):
            assert gm.command("undo") is None
            assert hit_points(gm) == left
    server.restart()
    with server.connect("gm") as gm:
        for left in range(4, 74):
            assert gm.command("redo") is None
            assert hit_points(gm) == left


def test_two_logs_of_one_fight_undo_and_redo_each_others_work_once(db):
    encounter = begin(scenario("A . . B", ruleset="swn", B={"sheet": {"hp": 500}}).state).pk
    one, other = CommitLog(encounter), CommitLog(encounter)
    assert one.send(GM, {"do": "damage", "units": ["B"], "amount": "4d100"}) is None
    hurt = one.head.state
    assert other.send(GM, {"do": "undo"}) is None
    redo = {"do": "redo", "token": other.head.state.redo.token}
    assert (one.send(GM, redo), other.send(GM, redo)) == (None, "There is nothing to redo.")
    assert one.head.state == other.head.state == hurt


def test_a_planned_attack_waits_in_storage_and_is_made_once_by_whichever_log_answers(db):
    rifle, blade = {"hp": 500, "weapons": ["laser rifle"]}, {"hp": 500, "weapons": ["monoblade"]}
    fight = scenario(
        ruleset="swn",
        turns=["A", "B"],
        A={"at": [0, 0], "sheet": rifle},
        B={"at": [1, 0], "facing": 3, "sheet": blade | {"skills": {"melee": 1}}},
    )
    encounter = begin(fight.state).pk
    move = {"do": "move", "unit": "A", "path": [[-1, 0], [-2, 0]]}
    attack = {"do": "attack", "unit": "A", "weapon": "laser rifle", "target": "B"}
    assert CommitLog(encounter).send(GM, {"do": "move_and_attack", "move": move, "attack": attack}) is None
    for verb in ("undo", "redo"):
        assert CommitLog(encounter).send(GM, {"do": verb}) is None
    one, other = CommitLog(encounter), CommitLog(encounter)
    answer = {"do": "answer", "choice": "no"}
    assert (one.send(GM, answer), other.send(GM, answer)) == (None, "That question is no longer open.")
    assert [each.attack.odds.attacker for each in other.head.entries if each.attack] == ["A"]


def test_the_log_pages_back_to_its_start(server, gm, player):
    for number in range(70):
        assert gm.command("damage", units=["ada", "raider"], amount="1", heal=True) is None
        assert gm.command("say", text=f"Note {number}", to=["gm"]) is None
    settle(gm, player)
    with server.connect("player") as late:
        log = late.log
        assert len(log) == 60
        while page := late.older(log[0]["id"]):
            log = page + log
        assert log == player.log
        assert late.older("nonsense") == late.older(gm.log[-2]["id"]) == []


def test_questions_are_answered_and_change_nothing(player):
    plan = player.ask("plan", unit="ada", offer="gun", pick={"unit": "raider"})
    assert plan["attacks"][0]["chance"] == 0.5
    assert player.number == 0
    assert player.command(**plan["command"]) is None


def test_presence_follows_sockets_and_only_the_gm_counts_spectators(server, gm):
    def connected(message):
        return [person["name"] for person in message["people"] if person["connected"]]

    with server.connect("spectator"), server.connect("spectator"), server.connect("player") as player:
        while (message := gm.wait_for("presence", watching=2)) and connected(message) != ["GM", "Player"]:
            pass
        assert player.wait_for("presence")["watching"] is None
    while connected(gm.wait_for("presence", watching=0)) != ["GM"]:
        pass


def test_the_solo_link_is_a_fight_of_its_own_against_the_autopilot(tmp_path):
    with (
        Server(tmp_path, demo="skirmish") as server,
        server.connect("solo") as solo,
        server.connect("gm") as gm,
    ):
        while solo.view["turn"]["round"] < 2 and solo.view["turn"]["phase"] == "running":
            if (prompt := solo.view["prompt"]) and prompt["token"]:
                assert solo.command("answer", choice="no") is None
            elif solo.view["turn"]["token"]:
                assert solo.command("end_turn") is None
            else:
                solo.wait_for("frame")
        assert any(line["kind"] == "attack" for line in solo.log)
        settle(gm)
        assert gm.number == 1


def test_it_also_runs_on_plain_daphne(tmp_path):
    """There the hub has no direct write, and sends through ASGI."""
    with Server(tmp_path, scenario=AMBUSH) as server:
        server.kill()
        command = [
            sys.executable,
            "-m",
            "daphne",
            "-b",
            "127.0.0.1",
            "-p",
            str(server.port),
            "vtt.asgi:application",
        ]
        env = environment(**server.settings, HEXFRONT_DATA_DIR=str(server.data_dir))
        server.process = subprocess.Popen(command, env=env, cwd=ROOT)
        eventually(lambda: is_up(server.url))
        with server.connect("gm") as gm:
            assert heal(gm) is None
            assert hit_points(gm) == 4
