"""A move and an attack as one command."""

import pytest

from combat.engine.commands import GM
from combat.engine.storage.encoding import decode_state, encode_state
from tests.support.fights import PLAYER, SPECTATOR, scenario
from tests.support.missions import zone

MOVE = {"do": "move", "unit": "A", "path": [[-1, 0], [-2, 0]]}
SHOT = {"do": "attack", "unit": "A", "weapon": "laser rifle", "target": "B"}
GUARD = {"at": [1, 0], "facing": 3, "sheet": {"hp": 50, "weapons": ["monoblade"], "skills": {"melee": 1}}}


def duel(hp=50, **others):
    units = {
        "A": {"at": [0, 0], "sheet": {"hp": hp, "weapons": ["laser rifle"]}},
        "B": {"at": [5, 0], "sheet": {"hp": 50}},
    }
    return scenario(ruleset="swn", turns=["A", "B"], **units | others)


def attackers(table):
    return [
        entry.attack.odds.attacker for commit in table.commits for entry in commit.entries if entry.attack
    ]


def test_the_plan_is_one_command_and_one_undo():
    table = duel()
    before = table.state
    shot = (
        table.ask("forecast", PLAYER, unit="A", move=(move := {"offer": "move", "pick": {"hex": [2, 0]}}))
        .enemies[0]
        .shots[0]
    )
    plan = table.ask("plan", PLAYER, unit="A", offer=shot.offer, pick=shot.pick, after=move)
    fields = dict(plan.command)
    outcome = table.do_as(PLAYER, fields.pop("do"), **fields)
    assert table.unit("A").at == plan.path[-1] == (2, 0)
    assert [entry.attack.odds.chance for entry in outcome.entries if entry.attack] == [shot.chance]
    assert "take back only" in table.refusal("undo", by=PLAYER)
    table.do("undo")
    assert table.state.units == before.units


def test_the_attack_waits_through_a_reaction_and_a_restart():
    table = duel(B=GUARD)
    before = table.state
    table.do_as(PLAYER, "move_and_attack", move=MOVE, attack=SHOT)
    assert (table.state.prompt.unit, attackers(table)) == ("B", [])
    loaded = decode_state(table.ruleset, encode_state(table.state))
    assert loaded == table.state
    table.commits[-1] = table.commits[-1]._replace(state=loaded)
    table.do_as(GM, "answer", choice="yes")
    assert (table.unit("A").at, attackers(table), table.state.stack) == ((-2, 0), ["B", "A"], ())
    table.do("undo")
    assert table.state.units == before.units


def test_the_attack_is_dropped_when_the_mover_falls():
    table = duel(hp=1, B=GUARD)
    table.do_as(PLAYER, "move_and_attack", move=MOVE, attack=SHOT)
    table.do_as(GM, "answer", choice="yes", dice={"attack": [20]})
    assert "A does not make the planned attack. It fell on the way." in table.log(PLAYER)
    assert attackers(table) == ["B"]


def test_the_attack_is_dropped_and_not_spent_when_the_walk_stops_short():
    table = duel(C={"at": [-2, 0]}, fog="sight", map={"dark": True, "lights": [{"at": [5, 0], "radius": 1}]})
    table.do_as(PLAYER, "move_and_attack", move=MOVE, attack=SHOT)
    assert table.log(PLAYER)[-1].endswith("The move did not end where it was meant to.")
    assert attackers(table) == []
    assert table.preview_of("attack", "A", weapon="laser rifle", target="B").attack


def test_the_attack_is_dropped_when_its_target_has_gone():
    table = duel(C=GUARD)
    table.do_as(PLAYER, "move_and_attack", move=MOVE, attack=SHOT)
    table.do("remove_units", units=["B"])
    table.do_as(GM, "answer", choice="no")
    assert "A does not make the planned attack. There is no such unit in sight." in table.log(PLAYER)


def test_the_attack_is_dropped_and_not_spent_when_the_move_shows_a_building_in_the_way():
    table = duel(
        A={"at": [0, 0], "sight_range": 2, "sheet": {"weapons": ["laser rifle"]}},
        B={"at": [-8, 0]},
        P={"at": [-9, 0], "sight_range": 2},
        fog="sight",
        map={"hexes": [{"at": [-4, 0], "terrain": "building"}]},
    )
    table.do_as(PLAYER, "move_and_attack", move=MOVE, attack=SHOT)
    assert table.log(PLAYER)[-1] == "A does not make the planned attack. A has no line of sight to B."
    assert not table.sheet("A").tally.acted


def test_the_attack_is_dropped_when_the_move_ends_exploring():
    table = duel(
        C={"at": [-6, 0], "dormant": True, "sight_range": 4},
        fog="sight",
        map={"sight_range": 4},
        B={"at": [-1, 3]},
    )
    table.do("explore")
    table.do_as(PLAYER, "move_and_attack", move=MOVE, attack=SHOT)
    assert table.log(PLAYER)[-1].endswith("The move has made contact with the enemy.")
    assert (attackers(table), table.state.turn.mode, table.state.stack) == ([], "fixed", ())


def test_the_attack_is_dropped_when_the_move_wins_the_fight():
    table = duel(
        ends_itself=True,
        zones=[zone("goal", [-2, 0])],
        mission={"objectives": [{"id": "out", "kind": "reach", "zones": ["goal"], "wins": True}]},
    )
    table.do_as(PLAYER, "move_and_attack", move=MOVE, attack=SHOT)
    assert table.log(PLAYER)[-1].endswith("The fight is over.")
    assert (attackers(table), table.state.phase) == ([], "ended")


def test_a_side_that_chooses_takes_the_turn_with_it():
    table = scenario(
        ruleset="lancer",
        turns=None,
        A={"at": [0, 0], "sheet": {"weapons": [{"name": "gun", "range": 10, "damage": {"kinetic": "1"}}]}},
        P={"at": [0, 3]},
        B={"at": [12, 0]},
    )
    move = {"offer": "move", "pick": {"hex": [3, 0]}}
    shot = table.ask("forecast", PLAYER, unit="A", move=move).enemies[0].shots[0]
    fields = dict(table.ask("plan", PLAYER, unit="A", offer=shot.offer, pick=shot.pick, after=move).command)
    table.do_as(PLAYER, fields.pop("do"), **fields)
    assert (table.state.turn.active, attackers(table)) == ("A", ["A"])


@pytest.mark.parametrize(
    ("move", "attack", "by", "reason"),
    [
        (MOVE, SHOT, SPECTATOR, "only watch"),
        (MOVE, SHOT | {"force": "hit"}, PLAYER, "Only the GM"),
        (MOVE | {"override": True}, SHOT, PLAYER, "Only the GM"),
        (MOVE | {"unit": "B"}, SHOT | {"unit": "B"}, PLAYER, "do not command"),
        (MOVE, SHOT | {"unit": "B"}, GM, "the same unit"),
        (MOVE, {"do": "end_turn"}, PLAYER, "the same unit"),
        (SHOT, SHOT, PLAYER, "must be a move"),
        (MOVE, MOVE | {"path": [[-3, 0]]}, PLAYER, "must be an attack"),
        (MOVE, SHOT | {"target": "nobody"}, PLAYER, "no such unit"),
        (MOVE, {}, PLAYER, "what to"),
    ],
)
def test_a_bad_plan_is_refused_whole(move, attack, by, reason):
    assert reason in duel().refusal("move_and_attack", by=by, move=move, attack=attack)
