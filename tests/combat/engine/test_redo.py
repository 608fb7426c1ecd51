"""Redo, and the lines that undo strikes out."""

import msgspec
import pytest
from msgspec.structs import replace

from combat.conformance.playing import RandomPlay
from combat.engine.commands import GM
from combat.engine.copies import for_a_fork, for_preparing
from combat.projection.lines import undone_keys
from combat.projection.replays import replay_of
from combat.projection.transcripts import transcript
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import PLAYER, SPECTATOR, game, scenario

LIFTED = replace(SPECTATOR, sees_through_fog=True)
TEAMMATE = replace(PLAYER, seat="teammate")


def struck(fight, reader=GM):
    lines = fight.lines(reader)
    keys = undone_keys(lines)
    return [
        text for line, text in zip(lines, fight.log(reader), strict=True) if line.id.split(".")[0] in keys
    ]


def shoot(fight, unit="A", target="B", face=6):
    fight.do("attack", unit, weapon="gun", target=target, dice={"attack": [face]})


def test_redo_goes_forward_any_number_of_undos_and_rolls_nothing():
    fight = scenario("A . . B", B={"sheet": {"hp": 50}})
    states = []
    for face in (6, 1, 5):
        shoot(fight, face=face)
        states.append(fight.state)
    for _ in range(2):
        for _ in states:
            fight.do("undo")
            fight.do("say", text="Hm.")
        for state in states:
            fight.do("redo", dice={"attack": [2]})
            assert replace(fight.state, redo=None) == state
        assert fight.refusal("redo") == "There is nothing to redo."
    assert struck(fight) == []


def test_a_new_action_ends_redo_and_undoing_it_does_not_bring_the_old_one_back():
    fight = scenario("A . . B")
    shoot(fight)
    fight.do("undo")
    fight.do("move", "A", path=[[1, 0]])
    assert fight.view().redo is None
    fight.do("undo")
    fight.do("redo")
    assert fight.unit("A").at == (1, 0)
    assert fight.refusal("redo") == "There is nothing to redo."


def test_two_clicks_on_redo_redo_once():
    fight = scenario("A . . B")
    for verb, fields in [("place", {"unit": "A", "at": [q, 0]}) for q in (1, 2)] + [("undo", {})] * 2:
        fight.do(verb, **fields)
    token = fight.view().redo.token
    fight.do("redo", token=token)
    assert "Something else has happened" in fight.refusal("redo", token=token)


def test_redo_reopens_a_prompt_and_an_answer_is_struck_out_with_its_action():
    fight = scenario(". A B", B={"sheet": {"guard": True}})
    opening = len(fight.log())
    fight.do("move", "A", path=[[0, 0]])
    prompt = fight.state.prompt
    fight.do("undo")
    fight.do("redo")
    assert fight.state.prompt == prompt
    fight.do("say", text="Wait.")
    fight.do("answer", choice="yes", token=prompt.token, dice={"attack": [6]})
    told = [line for line in fight.log()[opening:] if not line.startswith(("The GM", "Wait"))]
    answered = fight.state
    fight.do("undo")
    assert len(told) > 1
    assert struck(fight) == struck(fight, SPECTATOR) == told
    fight.do("redo")
    assert (fight.state, struck(fight)) == (answered, [])


@pytest.mark.parametrize("reader", [GM, PLAYER, SPECTATOR])
def test_everyone_is_told_what_went_and_what_came_back(reader):
    fight = scenario("A . . B")
    shoot(fight)
    attack = fight.log(reader, last=1)
    fight.do("undo")
    assert fight.log(reader, last=1) == [f"The GM undoes the last action: {attack[0]}"]
    assert struck(fight, reader) == attack
    fight.do("redo")
    assert fight.log(reader, last=1) == [f"The GM redoes an action: {attack[0]}"]


def test_a_move_with_an_attack_is_named_by_the_attack():
    fight = scenario("A . . B")
    move, attack = {"do": "move", "path": [[1, 0]]}, {"do": "attack", "weapon": "gun", "target": "B"}
    fight.do(
        "move_and_attack", move=move | {"unit": "A"}, attack=attack | {"unit": "A"}, dice={"attack": [1]}
    )
    fight.do("undo")
    assert fight.log(PLAYER, last=1) == ["The GM undoes the last action: A misses B."]


def test_an_unseen_attacker_is_not_named_by_undo_or_redo():
    fight = scenario("A . . . B", fog="sight", A={"sight_range": 1}, B={"name": "Sniper"})
    shoot(fight, "B", "A")
    fight.do("undo")
    fight.do("redo")
    assert all(": Someone " in line for line in fight.log(PLAYER, last=2))
    assert all(": Sniper " in line for line in fight.log(LIFTED, last=2))
    assert b"Sniper" not in msgspec.json.encode([fight.lines(PLAYER), fight.view(PLAYER)])


def test_an_unseen_move_is_undone_and_redone_only_for_those_who_saw_it():
    fight = scenario("A . . . . . B .", fog="sight", map={"sight_range": 2})
    before = fight.view(PLAYER), fight.log(PLAYER)
    fight.do("move", "B", path=[[7, 0]])
    fight.do("undo")
    assert struck(fight, LIFTED) == struck(fight) != []
    assert (fight.view(PLAYER), fight.log(PLAYER)) == before
    fight.do("redo")
    assert struck(fight, LIFTED) == []
    assert (fight.view(PLAYER), fight.log(PLAYER)) == before


def test_a_player_cannot_redo_what_the_gm_undid():
    fight = scenario("A . . B")
    fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
    fight.do("undo")
    assert fight.view(PLAYER).redo is None
    assert "Ask the GM" in fight.refusal("redo", by=PLAYER)
    assert "only watch" in fight.refusal("redo", by=SPECTATOR)


def test_a_player_redoes_a_move_that_they_took_back_even_after_secret_work():
    fight = scenario("A . . B C", turns=["A", "B"], C={"hidden": True})
    fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
    moved, told = fight.unit("A"), fight.log(PLAYER, last=1)
    for at in ((2, 0), (4, 0)):
        fight.do_as(PLAYER, "undo")
        assert struck(fight, PLAYER)[:1] == told
        view = fight.view(PLAYER)
        fight.do("place", "C", at=at)
        assert fight.view(PLAYER) == view
        fight.do_as(PLAYER, "redo", token=view.redo.token)
        assert (fight.unit("A"), fight.unit("C").at) == (moved, at)
        assert told[0] not in struck(fight, PLAYER)
        assert fight.log(PLAYER).count(told[0]) == 1
        assert fight.view(PLAYER).redo is None


def test_a_redone_move_meets_an_enemy_who_has_crept_up_meanwhile():
    fight = scenario("A . . . . . . B", fog="sight", map={"sight_range": 1})
    fight.do("move", "A", path=[[1, 0], [2, 0]])
    fight.do("place", "A", at=[0, 0])
    fight.do_as(PLAYER, "move", "A", path=[[1, 0], [2, 0]])
    fight.do_as(PLAYER, "undo")
    fight.do("place", "B", at=[2, 0])
    fight.do_as(PLAYER, "redo")
    assert fight.unit("A").at == (1, 0)
    assert "B" in fight.view(PLAYER).units


def test_a_player_cannot_redo_once_they_have_seen_something_happen():
    fight = scenario("A . . B")
    fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
    fight.do_as(PLAYER, "undo")
    fight.do("place", "B", at=[2, 0])
    assert fight.view(PLAYER).redo is None
    assert "Ask the GM" in fight.refusal("redo", by=PLAYER)


def test_undoing_a_take_back_restores_the_lines_of_the_move():
    fight = scenario("A . . B")
    fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
    move = fight.log(last=1)
    fight.do_as(PLAYER, "undo")
    fight.do("undo")
    assert struck(fight) == ["A takes the move back."]
    fight.do("redo")
    assert struck(fight) == move


def test_a_player_redoes_their_own_changes_by_hand_with_the_same_dice():
    fight = scenario("A . . B", ruleset="swn", A={"sheet": {"hp": 500}})
    for _ in range(2):
        fight.do_as(PLAYER, "damage", units=["A"], amount="1d100")
    hurt = fight.state
    for _ in range(2):
        fight.do_as(PLAYER, "undo")
    assert "Ask the GM" in fight.refusal("redo", by=TEAMMATE)
    for _ in range(2):
        fight.do_as(PLAYER, "redo", token=fight.view(PLAYER).redo.token)
    assert fight.state == hurt


def test_redo_closes_the_request_that_undo_reopened_and_keeps_later_ones():
    fight = scenario("A . . B", ruleset="swn")
    fight.do_as(PLAYER, "damage", units=["B"], amount="1")
    fight.do("settle_requests", requests=[fight.state.requests[0].id], accept=True)
    fight.do("undo")
    fight.do_as(PLAYER, "damage", units=["B"], amount="2")
    _, later = fight.state.requests
    fight.do("redo")
    assert fight.state.requests == (later,)


def test_redo_leaves_the_autopilot_stopped_and_orders_as_they_are():
    fight = scenario("A . . B", turns=["A", "B"])
    fight.do("autopilot", sides=["enemies"])
    shoot(fight)
    fight.do("undo")
    fight.do("orders", "A", orders="never")
    fight.do("redo")
    assert (fight.state.piloting.sides, fight.unit("A").orders) == ((), "never")


def test_a_copy_of_a_fight_has_nothing_to_redo():
    fight = scenario("A . . B", ruleset="swn")
    fight.do_as(PLAYER, "damage", units=["A"], amount="1")
    fight.do_as(PLAYER, "undo")
    assert fight.state.redo
    for copy in (for_a_fork(fight.state), for_preparing(fight.ruleset, fight.state)):
        assert (copy.redo, copy.player_redo) == (None, None)


def test_the_recap_counts_what_was_redone_and_the_transcript_strikes_out_the_rest():
    fight = scenario("A . . B", B={"sheet": {"hp": 50}})
    for face in (6, 6, 1):
        shoot(fight, face=face)
    for verb in ("undo", "undo", "undo", "redo", "redo", "undo", "redo"):
        fight.do(verb)
    replay = replay_of(fight.ruleset, fight.commits, SPECTATOR)
    assert [(each.attacks, each.hits) for each in replay.recap.scores if each.unit == "A"] == [(2, 2)]
    (miss,) = struck(fight)
    assert [line for line in transcript(replay).splitlines() if "(undone)" in line] == [
        f"- *(undone)* ~~{miss}~~"
    ]


def test_a_players_redo_does_not_bring_what_the_gm_undid_into_the_recap():
    fight = scenario("A . . B C", C={"hidden": True})
    fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
    fight.do_as(PLAYER, "undo")
    fight.do("damage", units=["C"], amount="1")
    fight.do("undo")
    fight.do_as(PLAYER, "redo")
    scores = replay_of(fight.ruleset, fight.commits, GM).recap.scores
    assert [each.unit for each in scores if each.taken] == []


def test_random_play_redoes():
    play = RandomPlay(
        scenario_from(parse_json(game("skirmish").demo.read_bytes(), "demo"), "demo", find_ruleset=game),
        seed=1,
    )
    verbs = set()
    for index, decision in play.decisions(150):
        play.send(index, decision)
        verbs.add(decision.command["do"])
        if "redo" in verbs:
            break
    assert {"undo", "redo"} <= verbs
