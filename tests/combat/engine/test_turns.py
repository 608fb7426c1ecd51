from tests.support.fights import PLAYER, SPECTATOR, scenario


def actives(fight, count):
    seen = []
    for _ in range(count):
        seen.append((fight.state.turn.round, fight.state.turn.active))
        fight.do("end_turn")
    return seen


def test_a_fixed_order_skips_the_defeated_and_the_hidden():
    fight = scenario("A B C D", turns=["D", "C", "B", "A"], C={"hidden": True}, B={"sheet": {"hp": 0}})
    assert actives(fight, 3) == [(1, "D"), (1, "A"), (2, "D")]


def test_players_win_tied_initiative_and_a_group_shares_one_roll():
    fight = scenario(
        "B C D A P", turns=None, dice={"initiative": [3, 3, 6, 1]}, B={"group": "g"}, D={"group": "g"}
    )
    assert fight.state.turn.order == ("C", "A", "B", "D", "P")


def test_a_delayed_turn_comes_last_or_when_asked_for():
    fight = scenario("A P B C", turns=["A", "P", "B", "C"])
    fight.do("delay", "A")
    fight.do("delay", "P")
    fight.do_as(PLAYER, "activate", "P")
    assert actives(fight, 4) == [(1, "B"), (1, "P"), (1, "C"), (1, "A")]


def test_a_turn_that_has_begun_cannot_be_delayed():
    fight = scenario("A . B", turns=["A", "B"])
    fight.do("move", "A", path=[[1, 0]])
    assert "before anything is done" in fight.refusal("delay", "A")


def test_a_readied_action_is_taken_once_out_of_turn():
    fight = scenario("A . B", turns=["A", "B"])
    fight.do("ready", "A", trigger="when it blinks")
    fight.do("end_turn")
    assert "when it blinks" not in str(fight.log(SPECTATOR))
    assert "readied action" in fight.refusal("move", "A", path=[[1, 0]])
    fight.do_as(PLAYER, "attack", "A", weapon="gun", target="B")
    assert "not A's turn" in fight.refusal("attack", "A", weapon="gun", target="B")


def test_a_readied_action_lapses_at_the_next_turn():
    fight = scenario("A . B", turns=["A", "B"])
    fight.do("ready", "A")
    actives(fight, 2)
    assert fight.unit("A").readied is None


def test_a_stale_end_of_turn_is_refused():
    fight = scenario("A P B", turns=["A", "P", "B"])
    token = fight.view(PLAYER).turn.token
    fight.do_as(PLAYER, "end_turn", token=token)
    assert fight.refusal("end_turn", by=PLAYER, token=token) == "That turn has already ended."


def test_a_timed_condition_never_ends_with_the_turn_that_it_began_in():
    fight = scenario("A . B", turns=["A", "B"])
    fight.do("set_condition", units=["A", "B"], condition="dazed", turns=1)
    left = []
    for _ in range(3):
        fight.do("end_turn")
        left.append([key for key in "AB" if fight.sheet(key).statuses])
    assert left == [["A", "B"], ["A"], []]


def test_the_gm_is_asked_once_a_side_is_beaten():
    fight = scenario("A . B", turns=["A", "B"], B={"sheet": {"hp": 1}})
    assert fight.view().gm.decided is None
    fight.do("attack", "A", weapon="gun", target="B", dice={"attack": [6]})
    assert (fight.state.phase, fight.view().gm.decided) == ("running", "Only the players are left standing.")
    fight.do("end_combat")
    assert (fight.state.phase, fight.state.winner, fight.view(PLAYER).turn.free) == ("ended", "players", True)


def test_a_demo_ends_by_itself_but_waits_for_reinforcements():
    fight = scenario(
        "A . B C",
        turns=["A", "B"],
        ends_itself=True,
        B={"sheet": {"hp": 1}},
        C={"arrives": 2, "sheet": {"hp": 1}},
    )
    fight.do("attack", "A", weapon="gun", target="B", dice={"attack": [6]})
    assert "C" not in fight.view(PLAYER).units
    fight.do("end_turn")
    assert fight.state.turn.order == ("A", "B", "C")
    fight.do("attack", "A", weapon="gun", target="C", dice={"attack": [6]})
    assert fight.log()[-1] == "The fight is over: the players win."


def test_the_round_limit_ends_in_a_draw():
    fight = scenario("A . B", turns=["A", "B"], ends_itself=True, round_limit=1)
    actives(fight, 2)
    assert (fight.state.phase, fight.state.winner) == ("ended", None)


def test_the_turn_passes_when_its_unit_is_taken_away():
    fight = scenario("A B C", turns=["A", "B", "C"])
    fight.do("remove_units", units=["A"])
    fight.do("hide_units", units=["B"])
    assert fight.state.turn.active == "C"


def test_a_fight_with_nobody_left_to_act_stands_still():
    fight = scenario("A B", turns=["A", "B"])
    fight.do("damage", units=["A", "B"], amount="9")
    fight.do("end_turn")
    fight.do("say", text="Well.")
    fight.do("damage", units=["B"], amount="9", heal=True)
    assert (fight.state.turn.round, fight.state.turn.active) == (1, "B")


def test_a_turn_given_away_is_resumed_as_it_was_left():
    fight = scenario("A . B C", turns=["A", "B", "C"])
    fight.do("move", "A", path=[[1, 0]])
    fight.do("give_turn", "C")
    fight.do("end_turn")
    assert (fight.state.turn.active, fight.sheet("A").actions) == ("A", 1)
    assert actives(fight, 3) == [(1, "A"), (1, "B"), (2, "A")]


def test_a_fight_can_be_started_again_after_free_play():
    fight = scenario("A . B")
    fight.do("start_combat", dice={"initiative": [1, 6]})
    assert fight.state.turn.active == "B"


def test_a_fight_ends_itself_when_the_gm_removes_whoever_had_its_last_turn():
    fight = scenario("A B C", turns=["A", "B", "C"], ends_itself=True, round_limit=1)
    actives(fight, 2)
    fight.do("remove_units", units=["C"])
    assert fight.state.phase == "ended"


def test_a_readied_action_does_not_last_into_free_play():
    fight = scenario("A . . B", ruleset="swn", turns=["A", "B"])
    fight.do("ready", "A")
    fight.do("start_combat", free=True)
    assert fight.unit("A").readied is None


def test_a_timed_condition_runs_down_by_rounds_while_its_unit_is_hidden():
    fight = scenario("A . B C", turns=["A", "B", "C"])
    fight.do("set_condition", units=["C"], condition="dazed", turns=1)
    fight.do("hide_units", units=["C"])
    actives(fight, 2)
    assert fight.sheet("C").statuses == ()
