import pytest

from combat.engine.storage.encoding import decode_state, encode_state
from tests.combat.abilities.written import armed, badges, choices, counter, damage, duel, modify, on, part
from tests.combat.rulesets.lancer.fights import HIT, MISS, area, end_turns, shoot
from tests.support.fights import PLAYER

DODGE = on("about_to_be_hit", part("outcome"), name="Dodge", optional=True, limit={"uses": 1})
THORNS = on("took_damage", damage(1, "attacker"), name="Thorns")


def reload(fight):
    fight.commits[-1] = fight.commits[-1]._replace(
        state=decode_state(fight.ruleset, encode_state(fight.state))
    )


def test_a_reaction_amends_the_roll_after_a_restart_and_is_undone_with_the_attack():
    fight = duel([], [DODGE])
    before = fight.state.units
    asked = shoot(fight)
    assert (asked["attacks"], choices(asked)) == ([], ["Dodge", "No"])
    reload(fight)
    assert fight.do("answer", choice="yes").attack["hit"] is False
    assert fight.lines(last=1)[-1].rolls[0].faces == (15,)
    assert (fight.sheet("B").hp, fight.sheet("B").ability_usage["Dodge"].used) == (30, 1)
    fight.do("undo")
    assert fight.state.units == before


@pytest.mark.parametrize(("orders", "hp"), [("always", 30), ("never", 26)])
def test_standing_orders_answer_for_it(orders, hp):
    fight = duel([], [DODGE])
    fight.do("orders", "B", orders=orders, ability="Dodge")
    assert (shoot(fight)["prompt"], fight.sheet("B").hp) == (None, hp)


def test_players_are_not_told_who_is_asked_about_a_secret_ability():
    fight = duel([], [DODGE])
    shoot(fight)
    assert (fight.view(PLAYER).prompt.text, fight.view(PLAYER).prompt.unit) == ("Waiting for the GM.", None)
    fight.do("answer", choice="no")
    assert "Dodge" not in str(fight.view(PLAYER)) + str(fight.lines(PLAYER))


def test_what_one_event_offers_one_unit_is_one_prompt():
    soften = on("about_to_take_damage", modify("damage_taken", -1), name="Soften", optional=True)
    fight = duel(C=armed(3, 0, soften) | {"orders": "ask"})
    assert choices(shoot(fight, target="C")) == [
        "Soften: take 3 damage",
        "Brace: take 2 damage",
        "Soften and Brace: take 1 damage",
        "Take 4 damage",
    ]
    assert fight.do("answer", choice="use:Soften+brace")["prompt"] is None
    assert (fight.sheet("C").hp, fight.sheet("C").statuses) == (29, ("braced",))


def test_a_listener_is_tested_again_when_its_turn_comes():
    fight = duel([], [DODGE, DODGE | {"name": "Duck"}], ability_orders="always")
    shoot(fight)
    assert list(fight.sheet("B").ability_usage) == ["Dodge"]


def test_a_reroll_happens_once_for_one_roll():
    fight = duel([on("about_to_miss", part("reroll"))], turns="free")
    assert shoot(fight, dice={"attack": [2, 3, 19]}).attack["total"] == 3
    assert shoot(fight, dice={"attack": [2, 19]}).attack["hit"]


def test_a_flat_bonus_is_offered_only_when_it_would_turn_the_roll_and_for_the_fewest_points():
    pool = {
        "spends": [{"counter": "Luck", "amount": 3, "up_to": True}],
        "counters": [{"name": "Luck", "most": 5}],
    }
    fight = duel(
        [on("about_to_miss", part("add_to_roll", amount="points"), optional=True, **pool)], turns="free"
    )
    assert shoot(fight, dice={"attack": [4]})["prompt"] is None
    assert choices(shoot(fight, dice={"attack": [6]})) == ["It (2 Luck)", "No"]
    assert (fight.do("answer", choice="yes").attack["hit"], counter(fight, "A", "Luck")) == (True, 3)


def test_the_gms_ruling_stands():
    assert shoot(duel([], [DODGE], ability_orders="always"), force="hit").attack["hit"]


def test_an_ally_can_hinder_an_attack_as_it_is_declared():
    guard = on(
        "attacked", modify("attack", -2), name="Guard", whose="other_allies", within=2, cost="reaction"
    )
    assert shoot(duel(C=armed(6, 0, guard))).attack["modifier"] == -2
    assert shoot(duel(C=armed(8, 0, guard))).attack["modifier"] == 0


def test_each_target_of_an_area_reacts_for_itself_and_all_share_one_damage_roll():
    fight = duel(
        [],
        [DODGE],
        turns="free",
        P=armed(0, 2, weapons=[area("blast", 1, 9, "1d6")]),
        C=armed(6, 0, DODGE),
        D=armed(4, 0),
    )
    assert shoot(fight, "P", target=None, aim=[5, 0])["prompt"]["unit"] == "B"
    assert fight.do("answer", choice="no", dice=HIT)["prompt"]["unit"] == "C"
    reload(fight)
    fight.do("answer", choice="yes", dice=HIT | {"damage": [5]})
    assert [fight.sheet(each).hp for each in "BCD"] == [25, 30, 25]


def test_bonus_damage_can_be_chosen_on_a_hit_and_riders_follow_the_damage():
    smite = on("about_to_hit", modify("damage", "1d6"), name="Smite", optional=True)
    trip = on("hit", part("condition", condition="prone"), name="Trip", when=[part("critical")])
    fight = duel([smite, trip])
    shoot(fight, dice={"attack": [20]})
    assert fight.do("answer", choice="yes", dice={"bonus_damage": [2, 5]}).attack["damage"] == 9
    assert fight.sheet("B").statuses == ("prone",)


def test_a_save_can_be_interrupted():
    fight = duel([on("about_to_fail_save", part("reroll"), optional=True)])
    assert fight.do("check", "A", against=12, dice={"check": [3]})["checks"] == []
    assert fight.do("answer", choice="yes", dice={"check": [13]})["checks"] == [
        {"unit": "A", "total": 13, "passed": True}
    ]


def test_a_reaction_can_attack_and_the_attack_asks_about_its_switches():
    aim = on("attacking", modify("attack"), name="Aim", optional=True)
    fight = duel([], [on("was_missed", part("attack", to="attacker")), aim])
    assert choices(shoot(fight, dice=MISS)) == ["Aim", "No"]
    assert (fight.do("answer", choice="yes", dice=HIT).attack["modifier"], fight.sheet("A").hp) == (1, 26)


def test_a_reaction_asks_for_its_target_and_its_hex():
    arc = on("hit", damage(2), choose=[part("units", among="others", range=6)])
    fight = duel([arc], C=armed(0, 3), P=armed(1, 1))
    assert choices(shoot(fight)) == ["C", "B", "P"]
    fight.do("answer", choice="C")
    assert fight.sheet("C").hp == 28
    fight = duel([], [on("was_hit", part("teleport"), choose=[part("hex", range=2)])])
    shoot(fight)
    fight.do("answer", choice="7,0")
    assert fight.unit("B").at == (7, 0)


def test_under_always_harm_falls_on_enemies_alone_and_one_answer_is_not_asked_for():
    fight = duel(
        [on("hit", damage(2), choose=[part("units", range=6)], optional=True)],
        P=armed(1, 1),
        ability_orders="always",
    )
    assert (shoot(fight)["prompt"], fight.sheet("B").hp, fight.sheet("P").hp) == (None, 24, 30)


def test_two_that_set_each_other_off_stop_with_a_line_in_the_log():
    fight = duel([THORNS], [THORNS])
    shoot(fight)
    assert (fight.sheet("A").hp, fight.sheet("B").hp) == (29, 25)
    assert fight.log(last=1)[-1] == "B's Thorns stops here: it has set itself off."


def test_thirty_that_set_each_other_off_stop_too():
    many = [THORNS | {"name": f"Thorns {n}"} for n in range(30)]
    fight = duel(turns="free", P=armed(0, 2, *many, hp=1000), C=armed(5, 2, *many, hp=1000))
    shoot(fight, "P", "C")
    assert any("too many abilities" in line for line in fight.log(last=1))
    assert len(fight.log(last=1)) < 200


def test_an_attack_that_attacks_again_stops():
    fight = duel([on("attacking", part("attack"))])
    assert len(shoot(fight)["attacks"]) == 2
    assert any("stops here" in line for line in fight.log(last=1))


@pytest.mark.parametrize(
    ("event", "times"), [("fight_start", 1), ("round_start", 2), ("turn_start", 2), ("turn_end", 1)]
)
def test_the_events_of_turns(event, times):
    tally = {"counters": [{"name": "Tally", "most": 9, "counts": "charges"}]}
    fight = duel([on(event, part("counter", counter="Tally"), **tally)])
    end_turns(fight, 2)
    assert counter(fight, "A", "Tally") == times


def test_coming_near_interrupts_a_walk_and_an_ended_move_is_heard():
    snare = on("entered", part("condition", condition="immobilized"), whose="enemies", within=3)
    fight = duel([on("moved", part("apply", name="Winded"))], [snare])
    fight.do_as(PLAYER, "move", "A", path=[[1, 0], [2, 0], [3, 0]])
    assert (fight.unit("A").at, "Winded" in badges(fight, "A")) == ((2, 0), True)
    assert "rolled and revealed nothing" in fight.refusal("undo", by=PLAYER)


def test_the_defeated_get_a_last_word_and_a_hidden_unit_sets_nothing_off():
    fight = duel(turns="free", C=armed(2, 0, on("defeated", damage(5, "attacker")), hp=1, structure=1))
    shoot(fight, target="C")
    assert fight.sheet("A").hp == 25
    gloat = on("hit", damage(1, "me"))
    fight = duel(
        turns="free",
        P=armed(0, 2, gloat, weapons=[area("blast", 1, 9, "1")]),
        C=armed(0, 6) | {"hidden": True},
    )
    shoot(fight, "P", target=None, aim=[0, 6])
    assert (fight.sheet("C").hp, fight.sheet("P").hp) == (29, 30)


def test_a_prompt_whose_units_are_removed_leaves_nothing_behind():
    for gone in "AB":
        fight = duel([], [DODGE], turns="free")
        shoot(fight)
        fight.do("remove_units", units=[gone])
        if fight.state.prompt:
            fight.do("answer", choice="yes")
        assert (fight.state.stack, fight.state.prompt) == ((), None)
