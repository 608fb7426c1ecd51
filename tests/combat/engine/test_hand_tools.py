import msgspec
import pytest

from combat.engine.commands import GM, Actor
from combat.engine.copies import for_a_fork, for_preparing
from combat.engine.registry import ruleset_named
from combat.engine.requests import MOST_FROM_A_SEAT
from combat.engine.storage.encoding import decode_state, encode_state
from combat.projection.replays import replay_of
from tests.support.fights import PLAYER, SPECTATOR, scenario

BO = Actor("player", "seat-2", "players", "Bo")
SIPHON = {
    "name": "Siphon",
    "text": "Deal 2 energy damage to an enemy and gain a charge.",
    "use": {"kind": "activated", "cost": "free"},
    "limit": {"uses": 2},
    "counters": [{"name": "Charge", "counts": "charges"}],
}
GUN = {"name": "Gun", "range": 5, "damage": {"kinetic": "3"}}


def table(drawing="A P . B C", **fields):
    units = {
        "A": {"controller": "seat-1", "sheet": {"abilities": [SIPHON], "heat": 3, "weapons": [GUN]}},
        "P": {"controller": "seat-2"},
        "B": {"sheet": {"npc": True, "hp": 10, "abilities": [SIPHON | {"name": "Leech"}]}},
        "C": {"hidden": True},
    }
    return scenario(drawing, ruleset="lancer", **{"turns": ["A", "P", "B"]} | units | fields)


@pytest.fixture
def fight():
    return table()


def charge(fight, unit="A"):
    return next(each.value for each in fight.view().units[unit].card.meters if each.label == "Charge")


def ask(fight, actor=PLAYER):
    fight.do_as(actor, "damage", units=["B"], amount="2")
    return fight.state.requests[-1].id


def test_a_player_changes_their_own_unit_and_everyone_reads_who_did(fight):
    fight.do_as(PLAYER, "damage", units=["A"], amount="2", kind="heat", heal=True)
    fight.do_as(PLAYER, "set_condition", units=["A"], condition="slowed", turns=2)
    fight.do_as(PLAYER, "set_counter", units=["A"], counter="charge", amount=9)
    assert (fight.sheet("A").heat, fight.sheet("A").statuses, charge(fight)) == (1, ("slowed",), 3)
    assert [line for line in fight.log(SPECTATOR) if line.startswith("Player")] == [
        "Player heals A: 2 heat.",
        "Player marks A: Slowed, for 2 turns.",
        "Player changes A: Charge +9.",
    ]
    assert fight.view(PLAYER).units["A"].card.badges[-1].note == "From Player. Ends in 2 of A's turns."


def test_a_use_is_spent_and_given_back(fight):
    fight.do("use", "A", ability="Siphon")
    fight.do_as(PLAYER, "set_uses", units=["A"], ability="Siphon", spend=True)
    assert "no uses left" in fight.refusal("use", "A", ability="Siphon")
    (uses,) = fight.ask("hand_tools", PLAYER, unit="A").abilities.uses
    assert (uses.left, uses.can_spend, uses.can_give_back) == ("0 of 2", False, True)
    fight.do_as(PLAYER, "set_uses", units=["A"], ability="Siphon")
    fight.do("use", "A", ability="Siphon")


def test_a_named_condition_carries_its_numbers_until_it_ends(fight):
    def modifiers():
        return (
            fight.ask("plan", PLAYER, unit="A", offer=gun(fight).id, pick={"unit": "B"}).attacks[0].modifiers
        )

    fight.do("give_effect", units=["A"], name="Dazzled", value=2, modifiers={"attack": -2}, lasts="this_turn")
    assert ("Dazzled", -2) in [(each.label, each.value) for each in modifiers()]
    badge = fight.view(PLAYER).units["A"].card.badges[-1]
    assert (badge.label, badge.note) == ("Dazzled 2", "From the GM. Ends with this turn.")
    fight.do_as(PLAYER, "end_effect", units=["A"], name="dazzled")
    assert "Dazzled" not in [each.label for each in modifiers()]
    fight.do_as(PLAYER, "give_effect", units=["A"], name="Keen", source="A", lasts="start_of_users_turn")
    for _ in range(3):
        assert fight.state.lasting
        fight.do("end_turn")
    assert not fight.state.lasting


@pytest.mark.parametrize("unit", ["A", "P"])
@pytest.mark.parametrize(
    ("verb", "fields", "cause"),
    [
        ("damage", {"amount": "lots"}, "lots"),
        ("damage", {"amount": "1", "kind": "woe"}, 'no damage of the kind "woe"'),
        ("set_condition", {"condition": "woe"}, "not a condition"),
        ("set_counter", {"counter": "Woe", "amount": 1}, 'no counter called "Woe"'),
        ("set_uses", {"ability": "Woe"}, 'called "Woe"'),
        ("end_effect", {"name": "Woe"}, 'called "Woe"'),
        ("give_effect", {"name": "Woe", "modifiers": {"luck": 1}}, 'no stat "luck"'),
        ("give_effect", {"name": " "}, "a name"),
        ("give_effect", {"name": "Woe", "lasts": "users_next_turn"}, "needs a unit that gives it"),
        ("give_effect", {"name": "Woe", "source": "B"}, "You do not command B"),
    ],
)
def test_a_wrong_change_or_request_is_refused_with_its_cause(fight, unit, verb, fields, cause):
    assert cause in fight.refusal(verb, by=PLAYER, units=[unit], **fields)


def test_the_house_rule_and_a_pause_stop_players_but_not_the_gm(fight):
    fight.do("pause")
    assert "paused" in fight.refusal("damage", by=PLAYER, units=["A"], amount="1")
    fight = table(house_rules={"hand_tools": False})
    for unit in "AB":
        assert "switched off" in fight.refusal("damage", by=PLAYER, units=[unit], amount="1")
    assert "switched off" in fight.ask("hand_tools", PLAYER, unit="A").refused
    assert fight.ask("plan", PLAYER, unit="A", offer="use:Siphon").follow_up is None
    assert (fight.view(PLAYER).hand_tools, fight.view().hand_tools) == (False, True)


def test_a_game_without_abilities_says_so():
    assert "has no abilities" in scenario("A").refusal("give_effect", units=["A"], name="Woe")


def test_a_player_undoes_their_changes_while_they_are_the_latest_actions(fight):
    for _ in range(2):
        fight.do_as(PLAYER, "set_counter", units=["A"], counter="Charge", amount=1)
    assert "only your own" in fight.refusal("undo", by=BO)
    for left in (1, 0):
        fight.do_as(PLAYER, "undo", token=fight.view(PLAYER).undo.token)
        assert charge(fight) == left
    assert fight.log(SPECTATOR, last=1) == ["Player undoes their change: Player changes A: Charge +1."]
    fight.do_as(PLAYER, "set_counter", units=["A"], counter="Charge", amount=1)
    fight.do("end_turn")
    assert fight.view(PLAYER).undo is None
    assert "Ask the GM" in fight.refusal("undo", by=PLAYER)


def test_the_gms_hidden_work_neither_shows_in_a_players_undo_nor_goes_back_with_it(fight):
    fight.do_as(PLAYER, "set_counter", units=["A"], counter="Charge", amount=1)
    before = fight.view(PLAYER)
    fight.do("damage", units=["C"], amount="1")
    assert fight.view(PLAYER) == before
    assert "Ask the GM" in fight.refusal("undo", by=PLAYER, token=before.undo.token)


def test_a_player_cannot_undo_an_answer_by_changing_something_first(fight):
    fight.do("edit_unit", "B", sheet={"weapons": [GUN]})
    assert fight.do("attack", "B", weapon="Gun", target="A", override=True, force="hit")["prompt"]
    fight.do_as(PLAYER, "set_counter", units=["A"], counter="Charge", amount=1)
    fight.do_as(PLAYER, "answer", choice="no")
    assert "Ask the GM" in fight.refusal("undo", by=PLAYER)


def test_a_change_to_another_unit_waits_for_the_gm_and_play_goes_on(fight):
    request = ask(fight)
    fight.do_as(PLAYER, "end_turn")
    assert fight.sheet("B").hp == 10
    assert [(each.name, each.text) for each in fight.view().requests] == [("Player", "B: 2 kinetic damage")]
    assert fight.view(SPECTATOR).requests == ()
    assert "Only the GM" in fight.refusal("settle_requests", by=PLAYER, requests=[request], accept=True)
    fight.do("settle_requests", requests=[request], accept=True)
    assert (fight.sheet("B").hp, fight.state.requests) == (8, ())
    assert "Player damages B: 2 kinetic." in fight.log(SPECTATOR)
    assert "no longer open" in fight.refusal("settle_requests", requests=[request], accept=True)
    assert "Ask the GM" in fight.refusal("undo", by=PLAYER)


@pytest.mark.parametrize(("actor", "told"), [(GM, "The GM declines Player's"), (PLAYER, "Player withdraws")])
def test_a_request_is_declined_or_withdrawn(fight, actor, told):
    request = ask(fight)
    assert "no longer open" in fight.refusal("settle_requests", by=BO, requests=[request])
    fight.do_as(actor, "settle_requests", requests=[request])
    assert (fight.sheet("B").hp, fight.state.requests) == (10, ())
    assert fight.log(PLAYER, last=1)[0].startswith(told)


def test_undo_leaves_requests_alone_and_brings_back_one_that_was_accepted(fight):
    fight.do("end_turn")
    first = ask(fight)
    fight.do("undo")
    assert fight.state.turn.active == "A"
    fight.do("settle_requests", requests=[first], accept=True)
    second = ask(fight)
    fight.do("undo")
    assert [each.id for each in fight.state.requests] == [first, second]
    assert (fight.sheet("B").hp, first == second) == (10, False)


def test_requests_are_stored_and_forked_but_not_prepared_or_replayed(fight):
    ask(fight)
    state = fight.state
    assert decode_state(fight.ruleset, encode_state(state)).requests == state.requests
    assert for_a_fork(state).requests == state.requests
    assert for_preparing(fight.ruleset, state).requests == ()
    assert b"request-1" not in msgspec.json.encode(replay_of(fight.ruleset, fight.commits))


def test_a_seat_has_only_so_many_requests(fight):
    for _ in range(MOST_FROM_A_SEAT):
        ask(fight)
    assert "requests open" in fight.refusal("damage", by=PLAYER, units=["B"], amount="1")
    ask(fight, BO)


def test_an_unseen_unit_is_refused_like_one_that_does_not_exist():
    fight = table("A P # B C", fog="sight")
    assert len({fight.refusal("damage", by=PLAYER, units=[key], amount="1") for key in "BCZ"}) == 1
    assert len({fight.ask("hand_tools", PLAYER, unit=key).refused for key in "BCZ"}) == 1


def test_a_request_stops_naming_a_unit_that_is_hidden_or_gone(fight):
    request = ask(fight)
    fight.do("hide_units", units=["B"])
    assert fight.view(PLAYER).requests[0].text == "Someone: 2 kinetic damage"
    fight.do("remove_units", units=["B"])
    fight.do("add_units", units=[{"id": "B", "at": [3, 0]}])
    assert "no longer open" in fight.refusal("settle_requests", requests=[request], accept=True)


def test_an_enemys_abilities_and_counters_stay_secret_until_they_act(fight):
    fight.do("set_counter", units=["B"], counter="Charge", amount=2, set=True)
    fight.do("set_uses", units=["B"], ability="Leech", spend=True)
    assert fight.log(PLAYER, last=2) == []
    assert (
        len({fight.refusal("set_uses", by=PLAYER, units=["B"], ability=key) for key in ("Leech", "Z")}) == 1
    )
    sent = [fight.view(PLAYER), fight.view(SPECTATOR), replay_of(fight.ruleset, fight.commits, PLAYER)]
    sent += [fight.ask(kind, PLAYER, unit="B") for kind in ("hand_tools", "offers", "sheet")]
    assert b"Leech" not in msgspec.json.encode(sent)
    fight.do("use", "B", ability="Leech", override=True)
    assert b"Leech" in msgspec.json.encode(fight.view(PLAYER))


def gun(fight):
    return next(each for each in fight.ask("offers", PLAYER, unit="A").offers if each.label == "Gun")


def test_an_attack_is_offered_at_no_cost_only_when_its_cost_is_what_refuses_it(fight):
    assert (gun(fight).refused, gun(fight).free_by_hand) == (None, False)
    fight.do("stabilize", "A")
    assert gun(fight).refused
    assert gun(fight).free_by_hand
    plan = fight.ask(
        "plan", PLAYER, unit="A", offer=gun(fight).id, pick={"unit": "B"}, options={"bend.free": True}
    )
    assert plan.command["bend"] == {"free": True}
    fight.do("end_turn")
    assert not gun(fight).free_by_hand


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        (SIPHON["text"], {"on_self": False, "amount": "2", "kind": "energy", "counters": {"Charge": 1}}),
        ("Clear 2 heat.", {"amount": "2", "kind": "heat", "heal": True}),
        (
            "Spend 2 charges: an ally regains 1d6+1 HP.",
            {"on_self": False, "amount": "1d6+1", "heal": True, "counters": {"Charge": -2}},
        ),
        ("This shot has +5 range and AP.", {"bend": {"bend.range": 5, "bend.ignores_armor": True}}),
        ("Your next attack deals +1d6 bonus damage.", {"bend": {"bend.damage": "1d6"}}),
        ("The target is knocked Prone.", {"on_self": False, "condition": "prone"}),
        ("You look splendid.", {}),
    ],
)
def test_the_hand_tools_are_filled_in_from_an_abilitys_text(text, guess):
    fight = table(A={"sheet": {"abilities": [SIPHON | {"text": text}]}})
    found = fight.ask("plan", PLAYER, unit="A", offer="use:Siphon").follow_up
    assert found == type(found)(**guess)


def test_a_passive_that_is_only_text_is_used_by_hand_at_any_time():
    thorns = {"name": "Thorns", "text": "Whoever rams you takes 2 kinetic damage."}
    fight = table(
        A={"sheet": {"abilities": [thorns]}}, B={"sheet": {"abilities": [thorns | {"name": "Barbs"}]}}
    )
    fight.do("end_turn")
    plan = fight.ask("plan", PLAYER, unit="A", offer="by_hand:Thorns")
    assert (plan.refused, plan.follow_up.amount) == (None, "2")
    fight.do_as(PLAYER, "use_by_hand", "A", ability="Thorns")
    assert fight.log(SPECTATOR, last=1) == ["A uses Thorns."]
    assert "nothing to use by hand" in fight.refusal("use_by_hand", "A", by=PLAYER, ability="Barbs")
    fight.do("use_by_hand", "B", ability="Barbs")
    assert b"Barbs" in msgspec.json.encode(fight.view(PLAYER))
    fight.do("configure", house_rules={"hand_tools": False})
    assert "switched off" in fight.refusal("use_by_hand", "A", by=PLAYER, ability="Thorns")
    assert "by_hand:Thorns" not in [each.id for each in fight.ask("offers", PLAYER, unit="A").offers]


def test_more_range_reaches_with_a_pattern_too():
    mortar = GUN | {"range": 1, "pattern": {"shape": "blast", "size": 1}}
    fight = table("A . . . . . B P C", A={"sheet": {"weapons": [mortar]}})
    question = {"unit": "A", "offer": gun(fight).id, "pick": {"hex": [6, 0]}}
    refused = fight.ask("plan", PLAYER, **question)
    assert refused.refused
    assert "bend.range" in [each.field for each in refused.inputs]
    assert fight.ask("plan", PLAYER, **question, options={"bend.range": 5}).command


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_every_game_has_the_hand_tools(game):
    sheet = ruleset_named(game).library().ready_made[0].sheet
    siphon = SIPHON | {"text": "Deal 2 damage to an enemy and gain a charge.", "use": {"kind": "activated"}}
    units = {
        "A": {"sheet": sheet | {"abilities": [siphon, siphon | {"name": "Drain"}]}},
        "B": {"sheet": sheet},
    }
    fight = scenario("A . . . B", ruleset=game, turns=["A", "B"], **units)
    plan = fight.ask("plan", PLAYER, unit="A", offer="use:Siphon")
    assert (plan.follow_up.amount, plan.follow_up.counters) == ("2", {"Charge": 1})
    fight.do_as(PLAYER, "set_counter", units=["A"], counter="Charge", amount=1)
    fight.do_as(PLAYER, "give_effect", units=["A"], name="Keen", modifiers={"attack": 1}, source="A")
    fight.do("settle_requests", requests=[ask(fight)], accept=True)
    assert charge(fight) == 1
    assert any(line.startswith("Player damages B: 2") for line in fight.log(PLAYER))

    for _ in range(10):
        usable = [each for each in fight.ask("offers", unit="A").offers if not each.refused]
        for name in [each.label for each in usable if each.label in ("Siphon", "Drain")][:1]:
            fight.do("use", "A", ability=name)
    weapon = next(each for each in fight.ask("offers", PLAYER, unit="A").offers if each.free_by_hand)
    options = {"bend.free": True, "bend.range": 50}
    plan = fight.ask("plan", PLAYER, unit="A", offer=weapon.id, pick={"unit": "B"}, options=options)
    assert "Keen" in [each.label for each in plan.attacks[0].modifiers], plan.refused
