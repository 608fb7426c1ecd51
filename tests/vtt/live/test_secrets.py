import json

import pytest

from tests.vtt.live.ambush import AMBUSH, settle


def secret_work(gm):
    assert gm.command("place", unit="lurker", at=[4, -1]) is None
    assert gm.command("damage", units=["lurker"], amount="1") is None
    assert gm.command("say", text="/gmroll 2d6 # swordfish") is None
    assert gm.command("add_units", units=[{"name": "Lurking Pet", "at": [-3, 0], "hidden": True}]) is None
    assert gm.command("undo") is None


def test_a_hidden_unit_is_in_no_byte(server, gm, player, spectator):
    secret_work(gm)
    player.ask("aim", unit="ada", offer="bomb")
    player.ask("plan", unit="ada", offer="bomb", pick={"hex": [4, -1]})
    assert player.command("attack", unit="ada", weapon="bomb", aim=[4, -1]) is None
    assert player.command("end_turn") is None
    assert gm.command("end_turn") is None
    settle(gm, player, spectator)

    assert "Lurking Horror" in "".join(gm.heard)
    with server.connect("player") as late_player, server.connect("spectator") as late_spectator:
        for client in (player, spectator, late_player, late_spectator):
            client.older(client.log[-1]["id"])
            everything = (client.page + "".join(client.heard)).lower()
            assert "lurk" not in everything
            assert "swordfish" not in everything
            assert gm.boot["socket"].split("/")[3] not in everything


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_secret_work_changes_not_a_byte_of_what_others_get(open_campaign, role):
    def overheard(scenario, work):
        server = open_campaign(scenario=scenario)
        with server.connect("gm") as gm, server.connect(role) as reader:
            work(gm)
            assert gm.command("place", unit="raider", at=[2, 0], command_id="1") is None
            work(gm)
            assert gm.command("say", text="Done", command_id="2") is None
            reader.hear("Done")
            reader.command("attack", unit="ada", weapon="gun", target="lurker", command_id="3")
            reader.send({"type": "question", "id": "4", "question": {"ask": "sheet", "unit": "lurker"}})
            reader.wait_for("reply")
            with server.connect(role) as late:
                return [text for text in reader.heard + late.heard if json.loads(text)["type"] != "presence"]

    plain = AMBUSH | {"units": AMBUSH["units"][:2], "turns": ["ada", "raider"], "notes": ""}
    assert overheard(AMBUSH, secret_work) == overheard(plain, lambda gm: None)


def test_a_whisper_finds_its_seat_by_name_and_cannot_be_given_a_false_one(gm, player):
    name, forged = player.boot["name"], [{"seat": player.boot["seat"], "name": "Zed"}]
    assert "Nobody here" in gm.command("say", text="/w Zed hush", seats=forged)
    assert gm.command("say", text=f"/w {name} hush") is None
    player.hear("hush")
    assert (player.log[-1]["recipient"], player.log[-1]["private"]) == (name, True)


def test_a_whisper_reaches_its_seats_alone(server, gm, player, spectator):
    assert player.command("say", text="I pocket the gem", to=["gm"]) is None
    settle(gm, player, spectator)
    for role, client in {"gm": gm, "player": player, "spectator": spectator}.items():
        with server.connect(role) as late:
            assert client.sentences.count("I pocket the gem") == (role != "spectator")
            assert late.sentences == client.sentences
