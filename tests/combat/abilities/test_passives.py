import pytest

from tests.combat.abilities.written import armed, duel, modify, on, part, passive
from tests.combat.rulesets.lancer.fights import BLADE, MISS, gun, no_shot, odds, shoot
from tests.support.fights import PLAYER


def labels(report):
    return {each["label"]: each["value"] for each in report.attack["modifiers"]}


def test_the_preview_and_the_roll_give_the_abilitys_name_as_the_reason():
    fight = duel([passive(modify("attack", "grit + 1"), name="Keen")])
    assert labels(odds(fight)) == labels(shoot(fight)) == {"Keen": 1}


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        (part("within", range=5), True),
        (part("within", range=4), False),
        (part("using", word="ranged"), True),
        (part("using", word="GUN"), True),
        (part("using", word="melee"), False),
        (part("is", side="enemies"), True),
        (part("has", name="Prone"), False),
        (part("sees"), True),
        (part("on_turn", who="target"), False),
        (part("nearby", range=1), True),
        (part("nearby", range=1, at_least=2), False),
        (part("figure", figure="health", at_least=100), True),
        (part("figure", figure="heat", at_least=1), False),
        (part("any", tests=[part("has", name="prone"), part("on_turn")]), True),
        (part("not", tests=[part("has", name="prone"), part("on_turn")]), False),
    ],
)
def test_a_test_decides_whether_it_applies(test, holds):
    fight = duel([passive(modify("attack"), when=[test])], P=armed(6, 0))
    assert ("It" in labels(odds(fight))) == holds


def test_an_aura_reaches_those_whom_it_names_and_two_of_one_name_do_not_add_up():
    aura = passive(modify("attack"), affects="other_allies", within=2)
    assert labels(odds(duel([aura]))) == {}
    assert labels(odds(duel(P=armed(0, 3, aura)))) == {}
    assert labels(odds(duel(C=armed(-2, 0, aura)))) == {}
    assert odds(duel(P=armed(0, 2, aura), Q=armed(0, -2, aura))).attack["modifier"] == 1


@pytest.mark.parametrize(
    ("mine", "theirs", "lost"),
    [
        ([], [part("resist", type="kinetic")], 2),
        ([], [part("resist", type="energy")], 4),
        ([part("damage_type", type="energy")], [part("resist", type="kinetic")], 4),
        ([], [modify("armor", 3)], 1),
        ([part("grant", trait="ignores_armor")], [modify("armor", 3)], 4),
        ([], [modify("damage_taken", -9)], 0),
        ([modify("damage", 3)], [], 7),
        ([part("grant", trait="half_damage")], [], 2),
        ([], [part("grant", trait="no_damage")], 0),
    ],
)
def test_damage_dealt_and_taken(mine, theirs, lost):
    assert shoot(duel([passive(*mine)], [passive(*theirs)])).attack["damage"] == lost


def test_range_threat_and_speed():
    short = {"weapons": [gun("4", range=3), BLADE]}
    fight = duel(turns="free", P=armed(1, 0, passive(modify("range", 1), modify("threat", 2)), **short))
    shoot(fight, "P")
    assert "beyond Threat 3" in no_shot(fight, "P", weapon="blade")
    fight = duel([passive(modify("speed", -2))])
    assert "has 2" in fight.refusal("move", "A", path=[[0, 1], [0, 2], [0, 3]])


def test_immunity_and_restraint():
    fight = duel([], [passive(part("immune", condition="slowed"))])
    shoot(fight, weapon="Invade")
    assert fight.sheet("B").statuses == ("impaired",)
    fight = duel(
        [], [passive(part("grant", trait="cannot_attack"), name="Dread", affects="enemies", within=5)]
    )
    assert "because of Dread" in fight.refusal("attack", "A", by=PLAYER, weapon="gun", target="B")


def test_an_enemys_passive_is_in_no_preview_until_it_has_acted():
    fight = duel([], [passive(modify("attacks_against", -1), name="Blur")], turns="free")

    def previewed():
        plan = fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick={"unit": "B"})
        return [each.label for each in plan.attacks[0].modifiers]

    assert (previewed(), list(labels(odds(fight)))) == ([], ["Blur"])
    assert "Blur" not in str(fight.view(PLAYER))
    shoot(fight, dice=MISS)
    assert previewed() == ["Blur"]
    assert "Blur" in str(fight.view(PLAYER).units["B"].card)


def test_a_players_own_test_cannot_read_an_enemys_sheet_in_a_preview():
    probe = passive(modify("attack"), when=[part("figure", figure="hp", who="target", at_least=30)])
    fight = duel([probe])
    assert (
        fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick={"unit": "B"}).attacks[0].modifiers == ()
    )
    assert labels(shoot(fight)) == {"It": 1}


def test_a_switch_is_on_the_card_changes_the_odds_and_is_paid_for_only_when_on():
    fight = duel([on("attacking", modify("attack"), optional=True, limit={"uses": 1})], turns="free")

    def plan(**options):
        return fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick={"unit": "B"}, options=options)

    assert (plan().inputs[0].field, plan().inputs[0].value) == ("switches.It", False)
    assert plan(**{"switches.It": True}).attacks[0].chance > plan().attacks[0].chance
    assert (shoot(fight)["prompt"], fight.sheet("A").ability_usage) == (None, {})
    assert labels(shoot(fight, switches={"It": True})) == {"It": 1}
    assert "no uses left" in no_shot(fight, switches={"It": True})


def test_under_always_a_switch_starts_on_and_points_are_chosen():
    pool = {
        "spends": [{"counter": "Focus", "amount": 3, "up_to": True}],
        "counters": [{"name": "Focus", "most": 4}],
    }
    fight = duel(
        [on("attacking", modify("attack", "points"), optional=True, **pool)],
        turns="free",
        ability_orders="always",
    )
    assert labels(odds(fight)) == {"It": 1}
    assert labels(odds(fight, switches={"It": False})) == {}
    assert labels(shoot(fight, switches={"It": 3})) == {"It": 3}
    assert "takes 2 Focus, and A has 1" in no_shot(fight, switches={"It": 2})
