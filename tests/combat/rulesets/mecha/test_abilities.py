"""Each word of mecha's vocabulary, the hand tools, and the odds with abilities."""

from itertools import product

import pytest

from tests.combat.abilities.written import action, choices, modify, on, passive
from tests.combat.abilities.written import part as of_kind
from tests.combat.rulesets.mecha.fights import BLADE, GUN, STURDY, aim, duel, label, part, refused, shoot
from tests.support.fights import PLAYER, game

WOODS = {3: {"terrain": "woods"}}
SALVO = {"kind": "missile", "range": 20, "fire": "salvo", "burst": 3, "damage": 4}
ARMOURED = {"locations": {"torso": {"kills": 99, "armor": 4}}}
PERSON = {"scale": "human"}
AN_ENEMY = [of_kind("units", range=9)]


def has(*abilities, **sheet):
    return {"abilities": abilities} | sheet


def grant(trait):
    return of_kind("grant", trait=trait)


def using(word):
    return [of_kind("using", word=word)]


def test_modifiers_on_both_sides_reach_the_odds_and_the_roll():
    fight = duel(
        has(passive(modify("attack", 3))), has(passive(modify("attacks_against", -1), modify("defence", 2)))
    )
    assert aim(fight).attack["chance"] == aim(duel()).attack["chance"]
    assert not shoot(fight, attack=[4], defence=[5]).attack["hit"]
    assert shoot(fight, attack=[5], defence=[5]).attack["hit"]


@pytest.mark.parametrize(
    ("mine", "theirs", "bend", "taken"),
    [
        ((), (), {}, 6),
        ([modify("damage", 2)], (), {}, 8),
        ([grant("half_damage")], (), {}, 1),
        ([grant("armor_piercing")], (), {}, 8),
        ([grant("ignores_armor")], (), {}, 10),
        ([of_kind("damage_type", type="hits")], (), {}, 0),
        ((), [modify("armor", 2)], {}, 4),
        ((), [modify("damage_taken", -1)], {}, 5),
        ((), [of_kind("resist")], {}, 3),
        ((), [of_kind("resist", type="hits")], {}, 6),
        ((), [grant("no_damage")], {}, 0),
        ((), (), {"damage": "3"}, 9),
        ((), (), {"half_damage": True}, 1),
        ((), (), {"ignores_armor": True}, 8),
    ],
)
def test_what_10_kills_do_to_armour_4(mine, theirs, bend, taken):
    fight = duel(has(passive(*mine)), has(passive(*theirs), **ARMOURED), gun={"damage": 10})
    shoot(fight, location=[2], bend=bend)
    assert part(fight, "torso")[0] == 99 - taken


def test_a_passive_is_tested_for_the_part_that_each_hit_lands_on():
    fight = duel(target=has(passive(modify("armor", 3), when=using("head"))), gun=SALVO | {"burst": 2})
    shoot(fight, location=[1, 2])
    assert (part(fight, "head")[0], part(fight, "torso")[0]) == (5, 8)


def test_one_reaction_holds_for_every_hit_of_a_salvo():
    fight = duel(target=has("roll_with_it", **STURDY), gun=SALVO)
    offered = choices(shoot(fight, location=[2, 2, 1]))
    assert [each.lower() for each in offered] == ["roll with it: take 6 kills", "take 12 kills"]
    report = fight.do("answer", choice="yes")
    assert (report["prompt"], report.attack["hits"], part(fight, "torso")[0]) == (None, 3, 396)
    assert "prone" in fight.sheet("B").statuses


def test_each_linked_weapon_has_its_own_kind():
    weapons = [GUN | {"link": "x"}, GUN | {"name": "cannon", "kind": "projectile", "link": "x"}]
    report = aim(duel(has(passive(modify("attack", 2), when=using("projectile")), weapons=weapons)))
    assert [sum(each["value"] for each in attack["modifiers"]) for attack in report["attacks"]] == [0, 2]


def test_range_is_for_ranged_weapons_and_reach_for_melee():
    sheet = has(passive(modify("range", 4)), weapons=[GUN, BLADE])
    assert aim(duel(sheet, distance=12)).attack
    assert aim(duel(sheet, distance=6)).modifier("range") == 1
    assert "reaches 1" in refused(duel(sheet, distance=2), weapon="blade")
    assert aim(duel(sheet, distance=2), weapon="blade", bend={"range": 1}).attack
    assert aim(duel(has(passive(modify("reach")), weapons=[BLADE]), distance=2), weapon="blade").attack


def test_cover_from_abilities_counts_once_and_can_be_ignored():
    covered, seeker = (
        has(passive(grant("cover"), name="Haze")),
        has(passive(grant("ignores_cover"), name="Seeker")),
    )
    assert label(aim(duel(target=covered)), "cover") == "Partial cover: Haze"
    assert [each["value"] for each in aim(duel(target=covered, hexes=WOODS)).attack["modifiers"]] == [-5]
    assert aim(duel(seeker, hexes=WOODS)).modifier("cover") == 0
    assert aim(duel(seeker, covered)).modifier("cover") == 0


def test_cover_set_by_hand_overrides_the_map_and_abilities():
    assert aim(duel(), cover="partial").modifier("cover") == -5
    report = aim(duel(target=has(passive(grant("cover"))), hexes=WOODS), cover="none")
    assert (report.modifier("cover"), label(report, "cover")) == (0, "No cover: set by hand")
    assert (
        aim(duel({"weapons": [BLADE]}, distance=1), weapon="blade", cover="partial").modifier("cover") is None
    )


def test_a_free_attack_takes_no_action_unless_the_hand_tools_are_off():
    fight = duel(turns=["A", "B"])
    fight.do_as(PLAYER, "attack", "A", weapon="gun", target="B", bend={"free": True})
    assert fight.sheet("A").actions == 2
    fight = duel(house_rules={"hand_tools": False})
    assert "hand tools are switched off" in refused(fight, by=PLAYER, bend={"free": True})


def test_a_reaction_to_being_attacked_comes_before_the_dice():
    fight = duel(target=has("flares"), gun=SALVO)
    assert shoot(fight, attack=[], defence=[])["prompt"]
    assert not fight.do("answer", choice="yes", dice={"attack": [6], "defence": [3]}).attack["hit"]


def test_an_attacker_that_is_destroyed_first_never_rolls():
    trap = on("attacked", of_kind("damage", amount=99, to="attacker"))
    fight = duel(target=has(trap))
    assert shoot(fight, attack=[], defence=[], location=[2])["attacks"] == []


def test_a_reroll_keeps_the_defenders_die_and_the_odds_agree_with_brute_force():
    lucky = on("about_to_miss", of_kind("reroll"))
    fight = duel(has(lucky), STURDY, gun=SALVO)
    die = {10 * tens + face: 0.1 ** (tens + 1) for tens in range(5) for face in range(1, 10)}
    expected = [0.0] * 4
    for first, second, defence in product(die, repeat=3):
        margin = (first if first >= defence else second) - defence
        expected[max(0, min(3, margin + 1))] += die[first] * die[second] * die[defence]
    odds = fight.ask("plan", unit="A", offer="attack:gun", pick={"unit": "B"}).attacks[0]
    assert [each.chance for each in odds.spread] == pytest.approx(expected, abs=1e-4)
    assert odds.modifiers[-1].label == "It: counted in the odds"
    assert shoot(fight, attack=[1, 6], defence=[5]).attack["hits"] == 2


@pytest.mark.parametrize(("attack", "statuses"), [(6, ("prone",)), (5, ())])
def test_a_margin_of_5_is_critical(attack, statuses):
    fight = duel(has(on("hit", of_kind("condition", condition="prone"), when=[of_kind("critical")])), STURDY)
    shoot(fight, attack=[attack])
    assert fight.sheet("B").statuses == statuses


def test_a_riposte_is_a_whole_attack():
    fight = duel({"weapons": [BLADE]}, has("riposte", weapons=[GUN, BLADE]), distance=1)
    shoot(fight, attack=[1], defence=[9], weapon="blade")
    fight.do("answer", choice="yes", dice={"attack": [9], "defence": [1], "location": [2]})
    assert fight.log()[-1] == "B hits A with the blade: 2 Kills to the torso."


def test_a_stun_roll_takes_bonuses_and_reactions():
    fight = duel(target=has(passive(modify("save", 2), when=using("stun")), **PERSON), gun={"damage": "1d4"})
    shoot(fight, location=[2], dice={"check": [8]})
    assert fight.log()[-1] == "B passes the stun roll."
    fight = duel(
        target=has(on("about_to_fail_save", of_kind("reroll"), optional=True), **PERSON),
        gun={"damage": "1d4"},
    )
    assert shoot(fight, location=[2], dice={"check": [8]})["prompt"]
    fight.do("answer", choice="yes", dice={"check": [2]})
    assert fight.sheet("B").statuses == ()


def test_immunity_holds_against_the_games_own_stuns_and_nets():
    immune = passive(*(of_kind("immune", condition=each) for each in ("stunned", "entangled")), name="Slick")
    fight = duel(target=has(immune, **PERSON), gun={"damage": "1d4", "entangles": True})
    shoot(fight, location=[2])
    assert fight.log()[-2:] == [f"B cannot be {each}, because of Slick." for each in ("stunned", "entangled")]


@pytest.mark.parametrize(
    "event", ["was_hit", "took_damage", "failed_save", "defeated", "hit", "dealt_damage", "defeats"]
)
def test_an_attack_announces_each_event_once(event):
    is_fatal = event.startswith("defeat")
    target = PERSON | {"statuses": ["stunned"] * is_fatal}
    fight = duel(has(on(event, name="Bell")), has(on(event, name="Bell"), **target), gun={"damage": "1d4"})
    shoot(fight, attack=[10, 9], location=[2], knockout=True, dice={"check": [9]})
    assert sum("Bell" in line for line in fight.log()) == 1


@pytest.mark.parametrize(("save", "face", "chance"), [("stun", 7, 0.4), ("evasion", 4, 0.4)])
def test_an_abilitys_save_and_damage(save, face, chance):
    blast = action(
        of_kind("save", save=save, failed=[of_kind("damage", amount=4)], half=True), choose=AN_ENEMY
    )
    fight = duel(has(blast), {"skills": {"piloting": 10}})
    assert fight.ask("plan", unit="A", offer="use:It", pick={"unit": "B"}).attacks[0].chance == pytest.approx(
        chance
    )
    for rolled, left in ((face, 8), (6, 6)):
        fight.do("use", "A", ability="It", target="B", dice={"check": [rolled], "location": [2]})
        assert part(fight, "torso")[0] == left


def test_costs_and_specials():
    again = action(*(of_kind("special", does=each) for each in ("action", "reload")), name="Again")
    fight = duel(has(action(cost="both_actions"), again), gun={"ammo": 1}, turns=["A", "B"])
    shoot(fight)
    assert "takes both actions" in fight.refusal("use", "A", ability="It")
    fight.do("use", "A", ability="Again")
    fight.do("use", "A", ability="It")
    assert (fight.sheet("A").actions, fight.sheet("A").weapons[0].ammo) == (0, 1)


def test_ma_initiative_and_checks():
    fight = duel(has("afterburner"), turns=["A", "B"])
    path = [[0, r] for r in range(1, 8)]
    assert fight.refusal("move", "A", path=path)
    fight.do("use", "A", ability="afterburner")
    fight.do("move", "A", path=path)
    fight = duel(
        has(passive(modify("initiative", 4), modify("check", 2))), turns=None, dice={"initiative": [3, 5]}
    )
    assert fight.state.turn.initiative == {"A": 7, "B": 5}
    fight.do("check", "A", difficulty=7, dice={"check": [5]})
    assert fight.log()[-1] == "A passes a Piloting check with 7."


def test_restraints():
    held = passive(*map(grant, ("cannot_move", "cannot_attack", "cannot_react")), name="Clamp")
    fight = duel(has(held, flight_ma=4, shield={}), {"weapons": [GUN]})
    assert refused(fight) == "A cannot attack, because of Clamp."
    assert (
        fight.refusal("move", "A", path=[[1, 0]])
        == fight.refusal("fly", "A")
        == "A cannot move, because of Clamp."
    )
    assert (
        fight.do("attack", "B", weapon="gun", target="A", dice={"attack": [9], "defence": [1]})["prompt"]
        is None
    )


def test_a_push_into_a_hazard_hurts_and_a_passive_lessens_it():
    shove = action(of_kind("push"), choose=AN_ENEMY)
    boots = passive(modify("damage_taken", -1), when=using("hazard"))
    fight = duel(has(shove), has(boots), hexes={7: {"terrain": "hazard"}})
    fight.do("use", "A", ability="It", target="B", dice={"part": [1]})
    assert fight.log()[-1] == "B takes 1 Kill to the right leg from the hazard."


def test_every_ability_of_the_catalogue_reads_back_unchanged():
    mecha = game("mecha")
    entries = mecha.library().catalogue["abilities"]
    assert mecha.read_sheet({"abilities": entries}) == mecha.read_sheet(
        {"abilities": [each["id"] for each in entries]}
    )


@pytest.mark.parametrize(("bend", "cause"), [({"damage": "lots"}, "lots"), ({"damage_type": "acid"}, "acid")])
def test_a_bad_bend_is_refused_with_its_cause(bend, cause):
    assert cause in refused(duel(), bend=bend)


def test_an_enemys_card_hides_its_defence_bonus_until_it_has_counted():
    fight = duel(target=has(passive(modify("defence", 2))))

    def defence(*actor):
        return fight.view(*actor).units["B"].card.stats[0].value

    assert (defence(), defence(PLAYER)) == ("d10 + 2", "d10")
    shoot(fight)
    assert defence(PLAYER) == "d10 + 2"
