"""A definition does what its sentence says, or is refused beside the field."""

import pytest

from combat.abilities.definition.wording.sentences import sentence
from combat.engine.commands import GM
from combat.engine.refusals import Refusal
from combat.rulesets.lancer.sheet.reading import READER
from tests.combat.abilities.test_odds import SHEETS
from tests.combat.abilities.written import action, armed, badges, damage, duel, modify, on, part, passive
from tests.combat.rulesets.lancer.fights import gun, lancer, mech, odds, shoot
from tests.support.fights import PLAYER, as_json, scenario

ENEMY = [part("units", among="enemies", range=10)]
BLAST = [part("area", size=1, range=8)]
PRONE = [part("has", name="prone")]
KINETIC = [part("damage_is", type="kinetic")]


def as_player(fight, verb, **fields):
    return fight.send(as_json({"do": verb, "unit": "A"} | fields), fight._dice({"attack": [19]}), PLAYER)


def reasons(report):
    return {each["label"]: each["value"] for each in report.attack["modifiers"]}


@pytest.mark.parametrize(
    ("ability", "message"),
    [
        (on("hit", part("heal", amount="damage", to="me")), r"do\[0\].amount: No damage"),
        (on("was_hit", damage(1, "attacker"), when=KINETIC), r"when\[0\].kind: No damage"),
        (passive(modify("damage"), when=KINETIC), "No damage"),
        (passive(modify("damage"), when=[part("not", tests=[part("critical")])]), r"tests\[0\].kind: No die"),
        (
            action(part("apply", do=[modify("damage")], when=[part("critical")])),
            r"do\[0\].when\[0\].kind: No die",
        ),
        (action(damage(1), when=[part("using", word="melee")]), "Nothing is being used"),
        (action(damage(1), when=[part("picked", option="a")]), "Nothing has been chosen"),
        (action(part("apply"), part("apply", lasts="scene")), r"do\[1\].name: This would replace"),
    ],
)
def test_what_could_never_count_is_refused(ability, message):
    with pytest.raises(Refusal, match=message):
        READER.read(as_json(ability))


def test_a_passive_against_damage_can_test_its_type():
    fight = duel([], [passive(modify("damage_taken", -3), when=KINETIC)])
    shoot(fight)
    assert fight.sheet("B").hp == 29


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (
            on("was_hit", part("save", save="hull", to="attacker", failed=[damage(3)])),
            "3 kinetic to the attacker",
        ),
        (on("attacked", modify("attack", -1)), "give the attacker −1 to Accuracy on attacks"),
        (on("attacking", modify("evasion", -2)), "give the target −2 to Evasion"),
    ],
)
def test_the_sentence_says_who_gets_it(ability, words):
    assert words in sentence(READER.vocabulary, READER.read(as_json(ability)))


def test_an_actions_test_of_its_target_is_made_for_each_target():
    fight = duel(
        [
            action(damage(5), choose=ENEMY, when=PRONE),
            action(damage(2), name="Wave", choose=BLAST, when=PRONE),
        ],
        C=armed(6, 0, statuses=["prone"]),
    )
    assert "cannot be used on B" in fight.refusal("use", "A", ability="It", target="B")
    fight.do("use", "A", ability="It", target="C")
    fight.do("use", "A", ability="Wave", aim=[5, 0])
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (30, 23)


def test_more_range_against_some_targets():
    fight = duel(
        [passive(modify("range", 5), when=PRONE)], C=armed(13, 0, statuses=["prone"]), D=armed(0, 13)
    )
    assert "Range 10" in fight.refusal("attack", "A", weapon="gun", target="D")
    assert shoot(fight, "A", "C").attack["hit"]


@pytest.mark.parametrize(("figure", "most"), [("health", 50), ("hp", 5)])
def test_a_player_can_use_what_tests_an_enemys_figure(figure, most):
    weak = [part("figure", who="target", figure=figure, at_most=most)]
    fight = duel(
        [
            action(damage(1), choose=ENEMY, when=weak),
            on("attacking", modify("damage"), name="Finisher", optional=True, when=weak),
        ],
        turns="free",
    )
    as_player(fight, "use", ability="It", target="B")
    assert fight.sheet("B").hp == 30
    fight.do("edit_unit", "B", sheet={"hp": 5, "structure": 1})
    as_player(fight, "use", ability="It", target="B")
    assert fight.sheet("B").hp == 4
    offer = next(each for each in fight.ask("offers", PLAYER, unit="A").offers if each.group == "attack")
    plan = fight.ask("plan", PLAYER, unit="A", offer=offer.id, pick={"unit": "B"})
    assert "switches.Finisher" in [each.field for each in plan.inputs]


@pytest.mark.parametrize(("figure", "least"), [("hp", 29), ("health", 99)])
def test_an_obvious_ability_tells_nothing_of_a_closed_sheet(figure, least):
    def plan(hp):
        test = part("figure", who="target", figure=figure, at_least=least)
        fight = duel([passive(modify("attack"), public=True, when=[test])], show_defences=False)
        fight.do("edit_unit", "B", sheet={"hp": hp})
        offer = next(each for each in fight.ask("offers", PLAYER, unit="A").offers if each.group == "attack")
        return fight.ask("plan", PLAYER, unit="A", offer=offer.id, pick={"unit": "B"}).attacks

    assert plan(29) == plan(25) != ()


def test_an_unseen_enemys_ability_does_not_show_its_text():
    revenge = on("was_hit", damage(1, "attacker"), whose="allies", text="Behind the altar.")
    fight = duel(C=armed(20, 0, revenge), fog="sight", map={"sight_range": 6})
    shoot(fight)
    assert ["altar" in str(fight.lines(actor, 1)) for actor in (GM, PLAYER)] == [True, False]


def test_equal_amounts_in_an_area_are_rolled_apart_and_read_their_figures_in_order():
    effects = part("counter", counter="Ki", amount="3"), damage("1d6 + Ki"), damage("1d6 + Ki")
    fight = duel(
        [action(*effects, choose=BLAST, counters=[{"name": "Ki", "counts": "charges"}])], C=armed(6, 0)
    )
    fight.do("use", "A", ability="It", aim=[5, 0], dice={"damage": [1, 6]})
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (17, 17)


def test_a_lasting_effect_modifies_by_its_own_number_and_another_ability_reads_it():
    venom = part(
        "apply", name="Poisoned", lasts="scene", value="2", stacks=True, do=[modify("attack", "-Poisoned")]
    )
    deep = [part("figure", who="target", figure="Poisoned", at_least=4)]
    fight = duel(
        [action(venom, choose=ENEMY), action(damage(9), name="Rupture", choose=ENEMY, when=deep)],
        turns="free",
    )
    fight.do("use", "A", ability="It", target="B")
    assert fight.refusal("use", "A", ability="Rupture", target="B")
    fight.do("use", "A", ability="It", target="B")
    assert reasons(odds(fight, "B", "A"))["Poisoned"] == -4
    fight.do("use", "A", ability="Rupture", target="B")
    assert fight.sheet("B").hp == 21


def test_damage_over_time_is_dealt_by_the_enemy_who_gave_it():
    bleeding = part("apply", turns=3, abilities=[on("turn_start", damage(3, "me"))])
    drain = on("dealt_damage", part("heal", amount="1", to="me"), name="Drain")
    fight = duel([action(bleeding, choose=ENEMY), drain], [drain])
    fight.do("edit_unit", "A", sheet={"hp": 10})
    fight.do("use", "A", ability="It", target="B")
    fight.do("end_turn")
    assert (fight.sheet("A").hp, fight.sheet("B").hp) == (11, 27)


def test_speed_that_lasts_until_it_counts_ends_with_a_move():
    fight = duel([action(part("apply", to="me", lasts="scene", once=True, do=[modify("speed", 2)]))])
    fight.do("use", "A", ability="It")
    assert "It" in badges(fight, "A")
    fight.do("move", "A", path=[[0, r] for r in range(1, 7)])
    assert "It" not in badges(fight, "A")


def test_an_attack_that_cannot_be_made_is_neither_paid_for_nor_offered():
    stab = part("attack", weapon="blade")
    fight = duel([action(stab, choose=ENEMY)], [on("was_hit", stab | {"to": "attacker"}, optional=True)])
    assert "no such weapon" in fight.refusal("use", "A", ability="It", target="B")
    assert shoot(fight)["prompt"] is None


def test_a_reaction_is_not_offered_without_an_answer_to_every_choice():
    choose = [part("option", options=["a", "b"]), part("units", among="other_allies", range=3)]
    assert shoot(duel([], [on("was_hit", damage(1), optional=True, choose=choose)]))["prompt"] is None


def attacked(game, mine, theirs):
    a, b = ({"orders": "never", "sheet": SHEETS[game] | {"abilities": each}} for each in (mine, theirs))
    fight = scenario(ruleset=game, map={"radius": 4}, A=a | {"at": [0, 0]}, B=b | {"at": [3, 0]})
    return fight, fight.do("attack", "A", weapon="gun", target="B")


@pytest.mark.parametrize("game", SHEETS)
def test_what_is_given_as_an_attack_is_declared_counts_for_it(game):
    focus = on("attacking", part("apply", to="me", do=[modify("attack", 2)]), name="Focus")
    guard = on("attacked", part("apply", to="me", do=[modify("attacks_against", -1)]), name="Guard")
    assert reasons(attacked(game, [focus], [guard])[1]).items() >= {"Focus": 2, "Guard": -1}.items()


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize(
    "effect",
    [part("condition", condition="stunned"), part("apply", do=[part("grant", trait="cannot_attack")])],
)
def test_an_attacker_that_a_reaction_disables_does_not_roll(game, effect):
    fight, report = attacked(game, [], [on("attacked", effect | {"to": "attacker"})])
    assert report["attacks"] == []
    assert "A's attack is stopped." in fight.log(last=1)


BURST = {"ongoing": True, "pattern": {"shape": "burst", "size": 2}, "accuracy": 1}


def test_a_scenarios_boons_and_running_bursts_are_in_force():
    running = {"name": "Net", "action": "quick", "running": True, "effect": BURST}
    aim = {"name": "Aim", "accuracy": 2, "once": True}
    fight = lancer(A=mech(0, weapons=[gun("4")], boons=[aim], features=[running]), B=mech(5))
    assert reasons(shoot(fight)).items() >= {"Aim": 2, "Net": 1}.items()
    fight.do("add_units", units=[{"id": "Z", "at": [0, 6], "sheet": as_json(fight.sheet("A"))}])
    fight.do("switch_off", "A", feature="Net")
    fight.do("switch_off", "Z", feature="Net")
    assert not reasons(odds(fight)).keys() & {"Aim", "Net"}
    assert not fight.sheet("Z").features[0].running


def test_a_running_burst_ends_with_its_feature():
    fight = lancer(A=mech(0, features=[{"name": "Net", "action": "quick", "effect": BURST}]), B=mech(5))
    fight.do("use", "A", feature="Net")
    assert "Net" in badges(fight, "A")
    fight.do("edit_unit", "A", sheet={"features": []})
    assert "Net" not in badges(fight, "A")
