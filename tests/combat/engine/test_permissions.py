from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.dice.rolling import RandomDice
from combat.engine.commands import GM, Actor, GmCommand, SharedCommand
from combat.engine.refusals import Refusal
from tests.support.fights import PLAYER, SPECTATOR, scenario

SIREN = {
    "id": "siren",
    "when": {"on": "round_start", "round": 9},
    "do": [{"kind": "say", "text": "A siren."}],
}
GM_COMMANDS = {
    "start_combat": {"free": True},
    "end_combat": {},
    "pause": {},
    "autopilot": {"sides": ["enemies"]},
    "reorder": {"order": ["B"]},
    "pass": {"side": "enemies"},
    "explore": {},
    "edit_units": {"units": ["B"], "dormant": True},
    "give_turn": {"unit": "B"},
    "add_units": {"units": [{"at": [1, 0]}]},
    "remove_units": {"units": ["B"]},
    "hide_units": {"units": ["B"]},
    "edit_unit": {"unit": "A", "sheet": {"hp": 99}},
    "damage": {"units": ["B"], "amount": "1d6"},
    "set_condition": {"units": ["B"], "condition": "dazed"},
    "paint": {"hexes": [[1, 0]], "cell": {"terrain": "woods"}},
    "set_edge": {"at": [0, 0], "direction": 0, "kind": "wall"},
    "switch_lights": {"lighting": "dim"},
    "set_lamp": {"at": [1, 0], "radius": 3},
    "put_prop": {"prop": {"id": "lever", "name": "Lever", "at": [1, 0]}},
    "remove_prop": {"prop": "lever"},
    "set_pin": {"at": [1, 0], "title": "Trap"},
    "paint_fog": {"hexes": [[1, 0]]},
    "configure": {"fog": "sight"},
    "set_mission": {"mission": {"objectives": [{"id": "boss", "kind": "destroy"}]}},
    "lay_out_sitrep": {"sitrep": "control"},
    "set_score": {"side": "players", "points": 2},
    "rule_objective": {"objective": "boss", "status": "met"},
    "set_events": {"events": [SIREN]},
    "run_event": {"event": "siren"},
    "set_materials": {"materials": {}},
    "change_scenery": {"at": [0, 0], "direction": 0, "change": "break"},
}
# The command that has to come first.
NEEDS = {
    "set_score": "set_mission",
    "rule_objective": "set_mission",
    "run_event": "set_events",
    "change_scenery": "set_edge",
    "remove_prop": "put_prop",
}


@pytest.fixture
def fight():
    return scenario(
        "A . P B C",
        turns=["A", "P", "B"],
        C={"hidden": True},
        P={"controller": "seat-2"},
    )


@pytest.mark.parametrize("kind", [kind for kind in get_args(SharedCommand) if issubclass(kind, GmCommand)])
def test_the_gms_commands_are_the_gms_alone_and_are_logged(fight, kind):
    verb = kind.__struct_config__.tag
    if verb == "lay_out_sitrep":
        fight = scenario(A={"at": [0, 0]}, B={"at": [1, 0]}, start=False)
    elif verb in NEEDS:
        fight.do(NEEDS[verb], **GM_COMMANDS[NEEDS[verb]])
    assert fight.refusal(verb, by=PLAYER, **GM_COMMANDS[verb]) == "Only the GM can do that."
    assert fight.do_as(GM, verb, **GM_COMMANDS[verb]).entries


@pytest.mark.parametrize("command", [{"verb": "say", "text": "hi"}, {"verb": "end_turn"}, {"verb": "undo"}])
def test_a_spectator_commands_nothing(fight, command):
    assert fight.refusal(by=SPECTATOR, **command) == "Spectators can only watch."


def test_a_player_commands_only_their_own_units_on_their_turn(fight):
    assert fight.refusal("move", "B", by=PLAYER, path=[[4, 0]]) == "You do not command B."
    assert fight.refusal("move", "P", by=PLAYER, path=[[1, 0]]) == "You do not command P."
    second = Actor("player", "seat-2", "players")
    assert fight.refusal("move", "P", by=second, path=[[1, 0]]) == "It is not P's turn."
    fight.do_as(PLAYER, "end_turn")
    assert fight.refusal("end_turn", by=PLAYER) == "It is not your turn."


def test_a_hidden_unit_is_refused_like_one_that_does_not_exist(fight):
    for command in (lambda key: {"unit": key, "target": "B"}, lambda key: {"unit": "A", "target": key}):
        hidden, missing = (fight.refusal("attack", by=PLAYER, weapon="gun", **command(key)) for key in "CZ")
        assert hidden == missing


def test_only_the_gm_overrides(fight):
    for cheat in ({"override": True}, {"force": "hit"}):
        assert "Only the GM" in fight.refusal("attack", "A", by=PLAYER, weapon="gun", target="B", **cheat)
    assert fight.do(
        "attack", "B", weapon="gun", target="A", override=True, force="hit", dice={"attack": [1]}
    ).attack["hit"]
    assert fight.sheet("B").actions == 2


def test_a_prompt_holds_the_table_and_is_answered_by_its_owner_or_the_gm():
    fight = scenario(". A B", A={"sheet": {"guard": True}}, B={"sheet": {"guard": True}})
    fight.do("move", "A", path=[[0, 0]])
    assert fight.refusal("answer", by=PLAYER, choice="no") == "That question is for someone else."
    assert "waiting" in fight.refusal("attack", "A", weapon="gun", target="B")
    assert "no longer open" in fight.refusal("answer", choice="no", token="another")
    assert fight.refusal("answer", choice="maybe") == "Answer with one of: yes, no."
    fight.do("answer", choice="no", token=fight.view().prompt.token)


def test_a_prompt_for_a_removed_unit_is_declined():
    fight = scenario(". A B", B={"sheet": {"guard": True}})
    fight.do("move", "A", path=[[0, 0]])
    assert fight.do("remove_units", units=["B"])["prompt"] is None
    assert fight.unit("A").at == (0, 0)


def test_a_pause_stops_players_but_not_their_talk(fight):
    fight.do("pause")
    assert "paused" in fight.refusal("move", "A", by=PLAYER, path=[[1, 0]])
    fight.do_as(PLAYER, "say", text="Tea?")


def test_a_pause_holds_a_players_answer_and_deployment_too():
    asked = scenario("A B .", A={"sheet": {"guard": True}})
    asked.do("move", "B", path=[[2, 0]])
    deploying = scenario("A . B", zones=[{"kind": "deployment", "hexes": [[1, 0]]}], start=False)
    for fight in (asked, deploying):
        fight.do("pause")
    assert "paused" in asked.refusal("answer", by=PLAYER, choice="yes")
    assert "paused" in deploying.refusal("place", "A", by=PLAYER, at=[1, 0])
    asked.do("answer", choice="no")


def test_a_live_table_refuses_scripted_dice(fight):
    refusal = fight.send(
        {"do": "attack", "unit": "A", "weapon": "gun", "target": "B", "dice": {}}, RandomDice(0)
    )
    assert refusal.code == "scripted_dice"


atoms = (
    st.none()
    | st.booleans()
    | st.integers(-3, 2**70)
    | st.sampled_from(["A", "B", "C", "gun", "bomb", "yes", "", "d0"])
)
values = st.recursive(
    atoms, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["at", "hp"]), inner)
)
names = [
    "unit",
    "units",
    "path",
    "weapon",
    "target",
    "aim",
    "at",
    "choice",
    "text",
    "amount",
    "sheet",
    "order",
    "hexes",
]
verbs = [
    *GM_COMMANDS,
    "move",
    "attack",
    "answer",
    "say",
    "place",
    "undo",
    "redo",
    "activate",
    "end_turn",
    "delay",
    7,
]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.sampled_from(verbs), st.dictionaries(st.sampled_from(names), values, max_size=3))
def test_a_malformed_command_is_refused_in_words_and_changes_nothing(verb, fields):
    fight = scenario("A . P B C", turns=["A", "P", "B"])
    before = fight.state
    outcome = fight.send({"do": verb} | fields, RandomDice(0))
    if isinstance(outcome, Refusal):
        assert outcome.text.endswith(".")
        assert fight.state is before
