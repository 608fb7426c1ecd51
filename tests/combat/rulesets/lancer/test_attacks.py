"""Accuracy, Difficulty, critical hits and every tag."""

import itertools

import pytest

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    MISS,
    area,
    duel,
    end_turns,
    gun,
    in_turns,
    lancer,
    mech,
    no_shot,
    odds,
    row,
    shoot,
    targets,
)


@pytest.mark.parametrize("accuracy", range(-3, 4))
@pytest.mark.parametrize(("grit", "evasion"), [(0, 8), (3, 15), (6, 5), (0, 24)])
def test_previewed_odds_agree_with_brute_force(accuracy, grit, evasion):
    fight = duel(attacker={"grit": grit}, evasion=evasion)
    swings = [max(faces, default=0) for faces in itertools.product(range(1, 7), repeat=abs(accuracy))]
    totals = [d20 + grit + (swing if accuracy > 0 else -swing) for d20 in range(1, 21) for swing in swings]
    (seen,) = fight.ask(
        "plan", unit="A", offer="attack:gun", pick={"unit": "B"}, options={"modifier": accuracy}
    ).attacks
    assert seen.chance == pytest.approx(sum(total >= evasion for total in totals) / len(totals))
    critical = sum(total >= max(20, evasion) for total in totals) / len(totals)
    assert sum(share.chance for share in seen.spread) == pytest.approx(critical)


@pytest.mark.parametrize(("accuracy", "statuses"), [(1, []), (-1, []), (0, ["invisible"])])
def test_the_roll_hits_on_as_many_faces_as_the_preview_says(accuracy, statuses):
    fight, hits = duel(evasion=12, statuses=statuses), []
    for d20, other in itertools.product(range(1, 21), range(1, 3 if statuses else 7)):
        dice = {"attack": [d20], "accuracy": [other], "invisible": [other]}
        hits.append(shoot(fight, modifier=accuracy, dice=dice).attack["hit"])
        fight.do("undo")
    assert odds(fight, modifier=accuracy).attack["chance"] == pytest.approx(sum(hits) / len(hits))


@pytest.mark.parametrize(
    ("fight", "modifier", "value"),
    [
        (lambda: duel(statuses=["prone"]), "prone", 1),
        (lambda: duel(statuses=["Lock On"]), "lock_on", 1),
        (lambda: duel(gun(accurate=True)), "accurate", 1),
        (lambda: duel(gun(inaccurate=True)), "inaccurate", -1),
        (lambda: duel(statuses=["braced"]), "braced", -1),
        (lambda: duel(attacker={"statuses": ["impaired"]}), "impaired", -1),
        (lambda: duel(distance=1, size=0.5), "engaged", -1),
    ],
)
def test_each_source_of_accuracy_and_difficulty(fight, modifier, value):
    report = odds(fight())
    assert report.modifier(modifier) == report.attack["modifier"] == value


@pytest.mark.parametrize(
    ("drawing", "size", "cover"),
    [
        ("A . w . B", 1, -1),
        ("A . s w B", 1, -1),
        ("A . w x B", 1, -2),
        ("A . x . B", 1, -1),
        ("A x . . B", 1, None),
        ("A . . x B", 0.5, -2),
    ],
)
def test_cover_counts_once_at_its_best(drawing, size, cover):
    assert odds(lancer(drawing, A=mech(weapons=[GUN]), B=mech(size=size))).modifier("cover") == cover


def test_a_barricade_is_only_soft_cover_for_a_large_target():
    wall = [{"at": [4, r], "terrain": "barricade"} for r in range(-3, 3)]
    assert (
        odds(lancer(map={"hexes": wall}, A=mech(0, weapons=[GUN]), B=mech(5, size=2))).modifier("cover") == -1
    )


def test_melee_ignores_cover_and_engagement():
    fight = lancer("C A w B", A=mech(weapons=[BLADE | {"threat": 2}]))
    assert odds(fight, weapon="blade").attack["modifiers"] == []


def test_lock_on_is_consumed_unless_the_attacker_leaves_it():
    fight = duel(statuses=["lock_on"], hp=30)
    assert shoot(fight, consume_lock=False).attack["modifier"] == 0
    assert shoot(fight).attack["modifier"] == 1
    assert fight.sheet("B").statuses == ()


def test_difficulty_subtracts_the_highest_die():
    assert shoot(duel(), modifier=-2, dice={"attack": [12], "accuracy": [2, 5]}).attack["total"] == 7


def test_a_critical_hit_goes_by_the_total_and_doubles_bonus_dice_too():
    dice = {"attack": [18], "damage": [2, 5], "bonus_damage": [6, 1]}
    assert shoot(duel(hp=30, attacker={"grit": 2}), bonus_damage="1d6", dice=dice).attack["damage"] == 11


def test_an_npc_has_no_critical_hits():
    assert shoot(duel(attacker={"npc": True}), dice={"attack": [20], "damage": [2, 6]}).attack["damage"] == 2


def test_the_gm_can_force_the_outcome():
    assert shoot(duel(), force="hit", dice=MISS).attack["hit"]


def test_ap_ignores_armor():
    assert shoot(duel(gun("5", ap=True), armor=3)).attack["damage"] == 5


def test_arcing_needs_no_sight_but_cover_counts_and_seeking_ignores_both():
    weapons = [GUN, gun(name="arc", arcing=True), gun(name="seek", seeking=True)]
    fight = lancer("A . # w B", A=mech(weapons=weapons))
    assert "cannot see" in no_shot(fight)
    assert odds(fight, weapon="arc").modifier("cover") == -1
    assert odds(fight, weapon="seek").modifier("cover") == 0


def test_arcing_cannot_reach_into_a_sealed_room():
    weapons = [gun(arcing=True), area("blast", 1, 9, name="shell", arcing=True)]
    fight = lancer("A . . . B", map={"rooms": [". . . r r"]}, A=mech(weapons=weapons))
    assert "walled off" in no_shot(fight)
    assert "walled off" in no_shot(fight, weapon="shell", target=None, aim=[4, 0])
    assert targets(odds(fight, weapon="shell", target=None, aim=[2, 0])) == []


def test_smart_rolls_against_e_defense():
    assert odds(duel(gun(smart=True), evasion=18, e_defense=6)).attack["chance"] == pytest.approx(0.75)


@pytest.mark.parametrize(
    ("dice", "armor", "damage"),
    [(MISS, 0, 3), (MISS, 1, 2), ({"damage": [1]}, 0, 3), ({"damage": [5]}, 0, 5)],
)
def test_reliable_is_a_floor_even_on_a_miss(dice, armor, damage):
    assert shoot(duel(gun(reliable=3), armor=armor), dice=dice).attack["damage"] == damage


def test_overkill_rerolls_every_1_for_heat():
    fight = duel(gun("2d6", overkill=True))
    assert shoot(fight, dice={"damage": [1, 4, 1, 3]}).attack["damage"] == 7
    assert fight.sheet("A").heat == 2


@pytest.mark.parametrize(
    ("drawing", "ends"),
    [("A B . . . .", 4), ("A B . # . .", 2), ("A B . C . .", 2), ("A B .", 2), ("A B w ~ . .", 4)],
)
def test_knockback_is_straight_and_stops_at_obstacles(drawing, ends):
    fight = lancer(drawing, A=mech(weapons=[gun(knockback=3)]))
    shoot(fight)
    assert fight.unit("B").at == (ends, 0)


def test_knockback_needs_a_hit_can_be_waived_and_provokes_nothing():
    fight = lancer("A B . . .", A=mech(orders="ask", weapons=[gun("1", knockback=2)]))
    shoot(fight, dice=MISS)
    shoot(fight, knock_back=False)
    assert fight.unit("B").at == (1, 0)
    assert shoot(fight)["prompt"] is None
    assert fight.unit("B").at == (3, 0)


def test_a_blast_knocks_outwards_from_its_centre_and_the_farthest_goes_first():
    fight = lancer("A . . . C B . D .", A=mech(weapons=[area("blast", 2, 9, "1", knockback=1)]))
    shoot(fight, target=None, aim=[6, 0])
    assert [fight.unit(each).at.q for each in "CBD"] == [3, 4, 8]


def test_loading_needs_a_reload():
    fight = duel(gun(loading=True))
    shoot(fight, dice=MISS)
    assert "reloaded" in no_shot(fight)
    fight.do("stabilize", "A", also="reload")
    shoot(fight)


def test_limited_runs_out():
    fight = duel(gun("1", limited=2))
    shoot(fight)
    shoot(fight, dice=MISS)
    assert "no uses left" in no_shot(fight)


@pytest.mark.parametrize(("verb", "fields"), [("move", {"path": [[0, 1]]}), ("lock_on", {"target": "B"})])
def test_ordnance_fires_only_before_moving_or_acting(verb, fields):
    fight = duel(gun(ordnance=True), turns=["A", "B"])
    odds(fight)
    fight.do(verb, "A", **fields)
    assert "Ordnance" in no_shot(fight)


def test_ordnance_cannot_hit_those_engaged_with_its_user():
    fight = lancer("B A . C", A=mech(weapons=[gun(ordnance=True)]))
    assert "engaged" in no_shot(fight)
    assert targets(odds(fight, target="C")) == ["C"]


def test_threat_is_the_reach_of_a_melee_weapon():
    assert odds(duel(BLADE | {"tags": {"threat": 2}}, distance=2), weapon="blade")["attacks"]
    assert "beyond Threat 1" in no_shot(duel(BLADE, distance=2), weapon="blade")


def test_a_thrown_weapon_takes_cover_and_must_be_picked_up():
    fight = lancer("A . w . B", A=mech(weapons=[BLADE | {"tags": {"thrown": 4}}]))
    assert shoot(fight, weapon="blade", dice={"damage": [1]}).modifier("cover") == -1
    assert [item.at for item in fight.view().items] == [(3, 0)]
    assert "was thrown" in no_shot(fight, weapon="blade")
    fight.do("move", "A", path=row(1, 2))
    assert fight.view().items == ()
    odds(fight, weapon="blade")


@pytest.mark.parametrize(("heat", "taken"), [(2, 2), ("1d3+1", 4)])
def test_heat_self_is_taken_hit_or_miss(heat, taken):
    fight = duel(gun(heat=heat))
    shoot(fight, dice=MISS | {"heat": [3]})
    assert fight.sheet("A").heat == taken


def test_recharge_is_rolled_as_each_turn_begins():
    fight = in_turns(A=mech(0, weapons=[gun("1", recharge=5)]), B=mech(5))
    shoot(fight)
    end_turns(fight, 1)
    fight.do("end_turn", dice={"recharge": [4]})
    assert "not recharged" in no_shot(fight)
    end_turns(fight, 1)
    fight.do("end_turn", dice={"recharge": [5]})
    shoot(fight)


def test_another_profile_has_its_own_reach_and_damage():
    fight = duel(gun(range=2, profiles=[{"name": "Long", "range": 9, "damage": {"energy": 4}}]))
    assert no_shot(fight)
    assert shoot(fight, profile="Long").attack["damage"] == 4


@pytest.mark.parametrize(("face", "statuses"), [(9, ("slowed",)), (10, ())])
def test_a_hit_can_carry_a_condition_and_a_save(face, statuses):
    fight = duel(gun("1", on_hit={"conditions": ["slowed"], "save": "hull"}))
    shoot(fight, dice={"check": [face]})
    assert fight.sheet("B").statuses == statuses


def test_bad_bonus_damage_is_refused_and_a_name_is_read_in_any_case():
    assert "not a roll" in no_shot(duel(), bonus_damage="lots")
    assert odds(duel(), weapon="GUN")["attacks"]


@pytest.mark.parametrize(
    ("at", "thing", "cover"),
    [
        (4, {"kind": "deployable"}, -2),
        (3, {"kind": "deployable"}, -1),
        (1, {"kind": "deployable"}, None),
        (4, {"kind": "deployable", "size": 0.5}, None),
        (4, {"kind": "drone", "size": 1}, None),
    ],
)
def test_a_deployable_of_size_1_or_more_is_a_barricade_for_others(at, thing, cover):
    fight = lancer(A=mech(0, weapons=[GUN]), B=mech(5), C=mech(at, **thing))
    assert odds(fight).modifier("cover") == cover
    assert odds(fight, target="C").modifier("cover") is None


@pytest.mark.parametrize(("altitude", "cover"), [(0, -2), (1, -2), (2, None)])
def test_a_high_flier_has_no_cover(altitude, cover):
    fight = lancer("A . w x B", A=mech(weapons=[GUN]), B=mech(flies=True, altitude=altitude))
    assert odds(fight).modifier("cover") == cover


@pytest.mark.parametrize("damage", [{"heat": "1", "kinetic": "1"}, {"burn": "1", "kinetic": "1"}])
def test_reliable_deals_the_plain_damage_type_however_the_types_are_listed(damage):
    fight = duel(gun(damage, reliable=3))
    shoot(fight, dice=MISS)
    assert (fight.sheet("B").hp, fight.sheet("B").heat, fight.sheet("B").burn) == (7, 0, 0)
