from msgspec.structs import replace

from tests.support.fights import PLAYER, scenario


def test_undo_goes_back_any_number_of_actions_and_passes_chat_by():
    fight = scenario("A . w . B", turns=["A", "B"], fog="sight")
    states = []
    for verb, fields in (
        ("move", {"unit": "A", "path": [[1, 0]]}),
        ("attack", {"unit": "A", "weapon": "gun", "target": "B", "force": "hit"}),
        ("end_turn", {}),
        ("paint", {"hexes": [[2, 0]], "cell": {"terrain": "building"}}),
    ):
        states.append(fight.state)
        fight.do(verb, **fields)
        fight.do("say", text="Hm.")
    for state in reversed(states):
        fight.do("undo")
        assert replace(fight.state, redo=None) == state
    assert fight.refusal("undo") == "There is nothing to undo."


def test_an_action_goes_back_with_its_reactions_and_its_prompt_is_not_asked_twice_by_one_name():
    fight = scenario(". A B", B={"sheet": {"guard": True}})
    start = fight.state
    fight.do("move", "A", path=[[0, 0]])
    token = fight.state.prompt.token
    fight.do("answer", choice="yes", dice={"attack": [6]})
    fight.do("undo")
    assert replace(fight.state, prompts_asked=0, redo=None) == start
    fight.do("move", "A", path=[[0, 0]])
    assert "no longer open" in fight.refusal("answer", choice="yes", token=token)


def test_two_clicks_on_undo_undo_once():
    fight = scenario("A . . B")
    fight.do("move", "A", path=[[1, 0]])
    fight.do("move", "A", path=[[2, 0]])
    token = fight.view().undo.token
    fight.do("undo", token=token)
    assert "Something else has happened" in fight.refusal("undo", token=token)


def test_undoing_secret_work_is_secret():
    fight = scenario("A . . B C", C={"hidden": True})
    fight.do("place", "C", at=[1, 0])
    fight.do("undo")
    assert fight.log(PLAYER, last=2) == []


def test_a_player_takes_back_a_plain_move_even_after_secret_work():
    fight = scenario("A . . B C", turns=["A", "B"], C={"hidden": True})
    before = fight.unit("A")
    fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
    fight.do("place", "C", at=[2, 0])
    fight.do_as(PLAYER, "undo", token=fight.view(PLAYER).undo.token)
    assert (fight.unit("A"), fight.unit("C").at) == (before, (2, 0))
    assert "Ask the GM" in fight.refusal("undo", by=PLAYER)


def test_a_move_that_rolled_or_revealed_cannot_be_taken_back():
    rolled = scenario(". A B", B={"orders": "always", "sheet": {"guard": True}})
    revealed = scenario(". A . . B", fog="sight", map={"sight_range": 2})
    for fight, to in ((rolled, [0, 0]), (revealed, [2, 0])):
        fight.do_as(PLAYER, "move", "A", path=[to], dice={"attack": [1]})
        assert "Ask the GM" in fight.refusal("undo", by=PLAYER)


def test_a_move_cannot_be_taken_back_once_the_gm_has_answered_it_with_an_ambush_or_a_fight():
    for verb, fields in (("hide_units", {"units": ["C"], "hidden": False}), ("start_combat", {})):
        fight = scenario("A . . . B C", ruleset="lancer", C={"hidden": True})
        fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
        assert fight.view(PLAYER).undo
        fight.do(verb, **fields)
        assert "Ask the GM" in fight.refusal("undo", by=PLAYER)


def test_the_offer_to_take_back_does_not_show_that_an_unseen_unit_moved():
    fight = scenario("A . . . . . B .", fog="sight", map={"sight_range": 2})
    fight.do_as(PLAYER, "move", "A", path=[[1, 0]])
    fight.do_as(PLAYER, "move", "A", path=[[0, 0]])
    before = fight.view(PLAYER)
    fight.do("move", "B", path=[[7, 0]])
    assert before.undo
    assert fight.view(PLAYER) == before


def test_an_action_that_only_opened_a_prompt_is_noticed_and_named_for_undo():
    fight = scenario("A B .", A={"sheet": {"guard": True}})
    fight.do("move", "B", path=[[2, 0]])
    assert "passes" not in fight.state.undo.label
    assert fight.state.undo.noticed_by == ("players",)
