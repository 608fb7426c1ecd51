"""What a link with lifted fog is shown: the fight as spectators would see it if there were no fog."""

import msgspec
import pytest
from msgspec.structs import replace

from combat.engine.commands import GM
from combat.projection.replays import replay_of
from tests.support.fights import PLAYER, SPECTATOR, scenario

LIFTED = replace(SPECTATOR, sees_through_fog=True)


def in_the_dark(**fields):
    return scenario(
        **{"fog": "sight", "A": {"at": [0, 0], "sight_range": 2}, "B": {"at": [8, 0]}, "C": {"at": [9, 0]}}
        | fields
    )


def test_it_sees_the_ground_and_the_units_that_the_party_does_not():
    fight = in_the_dark()
    fight.do("move", "B", path=[[7, 0], [6, 0]])
    public, lifted = fight.view(SPECTATOR), fight.view(LIFTED)
    assert (list(public.units), list(lifted.units)) == (["A"], ["A", "B", "C"])
    assert lifted.board == fight.state.board != public.board
    assert lifted.fog.visible is None
    assert fight.lines(SPECTATOR, last=1) == []
    assert fight.lines(LIFTED, last=1) == [replace(line, private=False) for line in fight.lines(GM, last=1)]


def test_it_reads_no_sheet_and_commands_nothing():
    fight = in_the_dark()
    assert fight.view(LIFTED).units["A"] == fight.view(SPECTATOR).units["A"] != fight.view(PLAYER).units["A"]
    assert fight.ask("offers", LIFTED, unit="B").offers == ()
    assert fight.ask("sheet", LIFTED, unit="B").refused
    assert fight.refusal("end_turn", by=LIFTED) == "Spectators can only watch."


@pytest.mark.parametrize("ruleset", ["swn", "lancer", "mecha"])
@pytest.mark.parametrize("show_defences", [True, False])
def test_it_is_sent_exactly_what_spectators_would_be_without_fog(ruleset, show_defences):
    """B and C fight each other far from the party, so fog changes nothing of what happens."""
    weapons = {
        "swn": ["laser rifle"],
        "lancer": [{"name": "Gun", "range": 5, "damage": {"kinetic": "1d6"}}],
        "mecha": [{"name": "Gun", "kind": "beam", "range": 5, "damage": 2}],
    }[ruleset]

    def replay(fog, reader):
        armed = {"sheet": {"weapons": weapons}}
        fight = in_the_dark(
            ruleset=ruleset, fog=fog, B={"at": [8, 0]} | armed, C={"at": [11, 0], "side": "rivals"}
        )
        fight.do("configure", show_defences=show_defences)
        fight.do("move", "B", path=[[9, 0]])
        name = weapons[0] if ruleset == "swn" else "Gun"
        fight.do("attack", "B", weapon=name, target="C")
        return replay_of(fight.ruleset, fight.commits, reader)

    assert replay("sight", LIFTED) == replay("off", SPECTATOR) != replay("sight", SPECTATOR)
    assert [score.attacks for score in replay("sight", LIFTED).recap.scores] == [0, 1, 0]


@pytest.mark.parametrize("fog", ["sight", "painted"])
def test_worlds_that_differ_in_the_gms_secrets_give_it_the_same_bytes(fog):
    def world(has_secrets):
        ambush = [
            {"id": "lurker", "at": [3, 0], "hidden": True},
            {"id": "late", "at": [5, 0], "arrives": 9},
        ]
        fight = in_the_dark(
            fog=fog,
            B={"at": [8, 0]} | ({"notes": "A traitor", "secret_name": "Zed"} if has_secrets else {}),
            units=ambush if has_secrets else [],
            notes="It is a trap" if has_secrets else "",
        )
        secrets = [
            (GM, {"do": "place", "unit": "lurker", "at": [1, 1]}),
            (GM, {"do": "damage", "units": ["lurker"], "amount": "1"}),
            (GM, {"do": "undo"}),
            (GM, {"do": "edit_unit", "unit": "C", "notes": "Carries the key"}),
            (PLAYER, {"do": "say", "text": "Psst", "to": ["gm"]}),
            (GM, {"do": "say", "text": "/gmroll d20"}),
        ]
        for actor, command in secrets if has_secrets else ():
            fight.do_as(actor, command.pop("do"), **command)
        fight.do("move", "B", path=[[7, 0]])
        return fight

    def sent(fight, reader):
        replay = replay_of(fight.ruleset, fight.commits, reader)
        steps = [(step.patch, [replace(line, id="") for line in step.log]) for step in replay.steps]
        replies = [fight.ask("offers", reader, unit=unit) for unit in ("B", "lurker", "late")]
        return msgspec.json.encode([replay.view, steps, replay.recap, replies])

    plain, secret = world(False), world(True)
    assert sent(plain, LIFTED) == sent(secret, LIFTED)
    assert sent(plain, GM) != sent(secret, GM)
    assert "B moves" in secret.log(LIFTED)[-1]
