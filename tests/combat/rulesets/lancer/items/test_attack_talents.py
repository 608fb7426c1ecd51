"""Talents that change or follow one's own attacks."""

from tests.combat.rulesets.lancer.fights import end_turns, odds, offered, shoot, targets
from tests.combat.rulesets.lancer.items.acting import statuses
from tests.combat.rulesets.lancer.items.attacking import (
    CRITICAL,
    FAILS,
    MISS,
    PASSES,
    accuracy,
    again,
    ally,
    arm,
    blade,
    counter,
    foe,
    hurt,
    pick,
    swing,
    use,
)
from tests.support.lancer_items import built, fight_of, item

LINE = {"shape": "line", "size": 5}


@item("t_brawler:1")
def test_melee_is_more_accurate_against_what_one_grapples():
    fight = fight_of(A=built(0, 0, "t_brawler:1", weapons=[blade()]), B=foe(1), C=foe(-1))
    assert accuracy(fight, weapon="blade") == 0
    shoot(fight, weapon="Grapple")
    assert [accuracy(fight, target=each, weapon="blade") for each in "BC"] == [1, 0]


@item("t_brawler:2")
def test_an_improvised_attack_hits_harder_and_knocks_back():
    fight = fight_of(A=built(0, 0, "t_brawler:2"), B=foe(1))
    shoot(fight, weapon="Improvised attack", dice=CRITICAL | {"damage": [6, 5, 1, 1]})
    assert (hurt(fight), fight.unit("B").at) == (13, (3, 0))


@item("t_brawler:3")
def test_five_brawling_attacks_earn_a_blow_that_stuns():
    fight = fight_of(turns="free", A=built(0, 0, "t_brawler:3"), B=foe(1))
    for _ in range(5):
        assert fight.refusal("use", "A", ability="t_brawler:3", target="B")
        shoot(fight, weapon="Ram", dice=MISS)
    use(fight, "t_brawler:3", target="B", dice=FAILS | {"damage": [3, 4]})
    assert (hurt(fight), statuses(fight), counter(fight, "Brawler Die")) == (9, {"stunned"}, 6)


@item("t_brutal:1")
def test_a_natural_twenty_deals_the_most_and_another_critical_does_not():
    fight = fight_of(turns="free", A=built(0, 0, "t_brutal:1", grit=2, weapons=[arm("2d6")]), B=foe(3))
    shot = next(key for key, offer in offered(fight).items() if offer.group == "attack")
    assert "natural 20" in fight.ask("plan", unit="A", offer=shot, pick={"unit": "B"}).attacks[0].damage
    assert shoot(fight, dice=CRITICAL, bonus_damage="1d6").attack["damage"] == 18
    assert shoot(fight, dice={"attack": [19], "damage": [1] * 4}).attack["damage"] == 2


@item("t_brutal:2")
def test_a_critical_hit_adds_knockback_that_can_be_declined():
    fight = fight_of(turns="free", A=built(0, 0, "t_brutal:2", weapons=[arm(knockback=1)]), B=foe(1))
    places = []
    for dice, wanted in ((None, True), (CRITICAL, True), (CRITICAL, False)):
        shoot(fight, dice=dice, knock_back=wanted)
        places.append(fight.unit("B").at.q)
    assert places == [2, 4, 4]


@item("t_brutal:3")
def test_misses_add_up_until_a_hit_and_help_no_attack_that_follows_it():
    a = built(0, 0, "t_executioner:1", "t_brutal:3", weapons=[blade(size="heavy")])
    fight = fight_of(turns="free", A=a, B=foe(1), C=foe(-1))
    for _ in range(2):
        swing(fight, dice=MISS)
    assert [each["modifier"] for each in swing(fight)["attacks"]] == [2, 0]


@item("t_crack_shot:1", "t_crack_shot:2")
def test_a_steady_aim_trades_movement_for_accuracy_and_a_weak_point():
    a = built(0, 0, "t_crack_shot:1", "t_crack_shot:2", weapons=[arm(type="Rifle"), arm(name="other")])
    fight = fight_of(A=a, B=foe(3))
    assert accuracy(fight) == 0
    use(fight, "t_crack_shot:1")
    assert statuses(fight, "A") == {"immobilized"}
    assert (accuracy(fight, switches={"t_crack_shot:2": False}), accuracy(fight, weapon="other")) == (1, 0)
    assert shoot(fight, dice=CRITICAL | {"bonus_damage": [2, 5]}).attack["damage"] == 9
    assert again(fight, dice=CRITICAL).attack["damage"] == 4
    end_turns(fight, 2)
    assert (statuses(fight, "A"), accuracy(fight)) == (set(), 0)


@item("t_crack_shot:3")
def test_a_steady_critical_hit_can_blind():
    a = built(0, 0, "t_crack_shot:1", "t_crack_shot:3", weapons=[arm(type="Rifle")])
    fight = fight_of(A=a, B=foe(3, weapons=[arm()]))
    use(fight, "t_crack_shot:1")
    shoot(fight, dice=CRITICAL | FAILS)
    pick(fight, "option:Blind")
    assert again(fight, dice=CRITICAL | FAILS)["prompt"] is None
    end_turns(fight, 1)
    assert "cannot see" in fight.refusal("attack", "B", weapon="gun", target="A")


@item("t_centimane:1")
def test_a_critical_hit_with_a_nexus_impairs_and_slows_once_a_round():
    fight = fight_of(A=built(0, 0, "t_centimane:1", weapons=[arm(type="Nexus")]), B=foe(3), C=foe(-3))
    shoot(fight, dice=CRITICAL | FAILS)
    again(fight, target="C", dice=CRITICAL | FAILS)
    assert (statuses(fight), statuses(fight, "C")) == ({"impaired", "slowed"}, set())


@item("t_centimane:2")
def test_a_critical_hit_that_consumes_lock_on_shreds():
    a = built(0, 0, "t_centimane:2", weapons=[arm(other=["Drone"])])
    fight = fight_of(turns="free", A=a, B=foe(3, statuses=["lock_on"]))
    shoot(fight, dice=CRITICAL, consume_lock=False)
    assert statuses(fight) == {"lock_on"}
    shoot(fight, dice=CRITICAL)
    assert statuses(fight) == {"shredded"}


@item("t_centimane:3")
def test_the_third_rank_replaces_the_first_with_a_choice():
    a = built(0, 0, "t_centimane:1", "t_centimane:3", weapons=[arm(type="Nexus")])
    fight = fight_of(A=a, B=foe(3), C=foe(4), D=foe(5))
    shoot(fight, dice=CRITICAL | FAILS)
    pick(fight, "Virulent Swarm", dice=FAILS)
    assert [statuses(fight, each) for each in "BCD"] == [{"shredded"}, {"shredded"}, set()]
    end_turns(fight, 4)
    shoot(fight, dice=CRITICAL | FAILS)
    pick(fight, "restricting swarm")
    end_turns(fight, 1)
    fight.do("boost", "B")
    assert fight.sheet("B").burn == 1


@item("t_duelist:1", "t_gunslinger:1")
def test_only_the_first_roll_of_its_kind_in_ones_turn_gains_accuracy():
    weapons = [blade(), arm(size="auxiliary", range=None, pattern=LINE)]
    fight = fight_of(A=built(0, 0, "t_duelist:1", "t_gunslinger:1", weapons=weapons), B=foe(1), C=foe(2))
    assert swing(fight).attack["modifier"] == 1
    fight.do("overcharge", "A")
    assert accuracy(fight, weapon="blade") == 0
    # Both rolls have the Difficulty of shooting while engaged.
    assert [each["modifier"] for each in odds(fight)["attacks"]] == [0, -1]
    assert [each["modifier"] for each in shoot(fight)["attacks"]] == [0, -1]
    end_turns(fight, 3)
    assert accuracy(fight, weapon="blade") == 1


def duelist(*more, **sheet):
    """It has hit once, and so has one die."""
    a = built(0, 0, "t_duelist:2", *more, weapons=[blade()], **sheet)
    fight = fight_of(A=a, B=foe(1, npc={}, weapons=[blade(), arm()], reactions="always"))
    swing(fight)
    return fight


@item("t_duelist:2")
def test_a_blade_die_parries_or_may_deflect():
    for weapon, face, damage in (("blade", 1, 2), ("gun", 4, 4), ("gun", 5, 2)):
        fight = duelist()
        again(fight, weapon="blade")
        assert counter(fight, "Blade dice") == 1
        end_turns(fight, 1)
        shoot(fight, "B", "A", weapon, dice={"attack": [19], "effect": [face]})
        assert (20 - fight.sheet("A").hp, counter(fight, "Blade dice")) == (damage, 0)


@item("t_duelist:2")
def test_a_blade_die_slips_away_from_a_foe_or_past_it():
    names = next(each.names for each in duelist().sheet("A").features if each.item)
    fight = duelist()
    use(fight, "t_duelist:2", option=names["free.0"], target="B")
    assert fight.do("move", "A", path=[[-1, 0]])["attacks"] == []
    fight = duelist()
    assert fight.refusal("move", "A", path=[[1, 0], [2, 0]])
    use(fight, "t_duelist:2", option=names["quick.0"], target="B", dice=PASSES)
    fight.do("move", "A", path=[[1, 0], [2, 0]], dice=MISS)
    assert fight.unit("A").at == (2, 0)


@item("t_duelist:3")
def test_a_blade_die_buys_a_ram_after_a_hit():
    fight = duelist("t_duelist:3")
    pick(fight, "option:Ram", dice={"attack": [15]})
    assert (statuses(fight), counter(fight, "Blade dice")) == ({"prone"}, 0)


@item("t_executioner:1")
def test_a_heavy_hit_is_followed_by_half_of_one_on_another():
    a = built(0, 0, "t_executioner:1", weapons=[arm(), blade(size="heavy")])
    fight = fight_of(A=a, B=foe(1), C=foe(-1), D=foe(0, 2), P=ally(0, -1))
    swing(fight)
    again(fight, weapon="blade")
    assert [hurt(fight, each) for each in "BCD"] == [8, 2, 0]


@item("t_executioner:2")
def test_only_the_rounds_first_heavy_critical_hit_cleaves():
    a = built(0, 0, "t_executioner:2", orders="ask", weapons=[blade(size="heavy")])
    fight = fight_of(A=a, B=foe(1), C=foe(-1), D=foe(0, 2))
    swing(fight, dice=CRITICAL)
    pick(fight, "no")
    assert again(fight, weapon="blade", dice=CRITICAL)["prompt"] is None
    end_turns(fight, 4)
    swing(fight, dice=CRITICAL)
    pick(fight, "yes")
    assert [hurt(fight, each) for each in "BCD"] == [12, 3, 0]


@item("t_executioner:3")
def test_a_melee_miss_is_rolled_again_at_another_and_spends_nothing_more():
    a = built(0, 0, "t_executioner:3", weapons=[blade(loading=True, heat="2")])
    fight = fight_of(A=a, B=foe(1), C=foe(-1))
    swing(fight, dice={"attack": [1, 15]})
    assert (hurt(fight), hurt(fight, "C"), fight.sheet("A").heat) == (0, 4, 2)


@item("t_exemplar:1")
def test_an_ally_rerolls_a_miss_against_the_first_foe_attacked_nearby():
    a = built(0, 0, "t_exemplar:1", weapons=[arm()])
    fight = fight_of(A=a, P=ally(0, 3, weapons=[arm()]), B=foe(3), C=foe(-3))
    shoot(fight, dice=MISS)
    again(fight, target="C")
    end_turns(fight, 1)
    assert not shoot(fight, "P", "C", dice={"attack": [1, 15]}).attack["hit"]
    assert again(fight, "P", dice={"attack": [1, 15]}).attack["hit"]


@item("t_exemplar:2")
def test_the_marked_foe_draws_overwatch_by_attacking_someone_near():
    a = built(0, 0, "t_exemplar:1", "t_exemplar:2", weapons=[arm()])
    for target, attacked in (("A", "A"), ("Q", "Q"), ("P", "BP")):
        fight = fight_of(A=a, B=foe(3, weapons=[arm()]), P=ally(0, 3), Q=ally(0, -4))
        shoot(fight)
        end_turns(fight, 1)
        assert targets(shoot(fight, "B", target)) == [*attacked]


@item("t_exemplar:3")
def test_a_duel_binds_both_until_one_is_destroyed():
    a = built(0, 0, "t_exemplar:1", "t_exemplar:3", weapons=[arm()])
    b = foe(3, hp=8, structure=1, weapons=[arm()])
    fight = fight_of(A=a, B=b, C=foe(-3), P=ally(0, 3))
    shoot(fight)
    use(fight, "t_exemplar:3", target="B")
    assert "away from" in fight.refusal("move", "A", path=[[-1, 0]])
    end_turns(fight, 1)
    assert [accuracy(fight, "B", each) for each in "AP"] == [0, -3]
    shoot(fight, "B", "A")
    assert fight.preview_of("attack", "B", weapon="gun", target="P", override=True).attack["modifier"] == 0
    end_turns(fight, 3)
    assert [accuracy(fight, target=each) for each in "BC"] == [0, -3]
    shoot(fight)
    fight.do("overcharge", "A")
    assert accuracy(fight, target="C") == 0
    fight.do("move", "A", path=[[-1, 0]])


@item("t_gunslinger:2", "mf_tortuga:t0")
def test_return_fire_is_a_reaction_with_an_auxiliary_of_ones_choice():
    weapons = [arm(), *(arm(name=name, size="auxiliary") for name in ("left", "right"))]
    a = built(0, 0, "t_gunslinger:2", "mf_tortuga:t0", orders="ask", weapons=weapons)
    fight = fight_of(B=foe(3, weapons=[arm()]), A=a)
    shoot(fight, "B", "A")
    pick(fight, "yes")
    assert [each.label for each in fight.state.prompt.choices] == ["left", "right"]
    assert pick(fight, "weapon:right").attack["modifier"] == 1
    end_turns(fight, 1)
    assert accuracy(fight) == 0


@item("t_gunslinger:3")
def test_five_auxiliary_hits_earn_a_piercing_shot():
    a = built(0, 0, "t_gunslinger:3", weapons=[arm(size="auxiliary")])
    fight = fight_of(turns="free", A=a, B=foe(3, armor=2))
    damage = [shoot(fight, dice={"bonus_damage": [3, 3]}).attack["damage"] for _ in range(7)]
    assert damage == [2, 2, 2, 2, 2, 10, 2]


@item("t_hunter:1")
def test_a_lunge_flies_to_the_target_before_the_attack():
    a = built(0, 0, "t_hunter:1", weapons=[blade(size="auxiliary")])
    fight = fight_of(A=a, B=foe(4), C=foe(-5))
    assert fight.refusal("attack", "A", weapon="blade", target="C")
    swing(fight)
    assert (fight.unit("A").at, hurt(fight)) == ((3, 0), 4)


@item("t_hunter:2", "t_hunter:3")
def test_a_melee_hit_is_followed_by_a_thrown_knife_that_returns():
    weapons = [blade(), blade(name="knife", size="auxiliary")]
    a = built(0, 0, "t_hunter:2", "t_hunter:3", "mf_mourning_cloak:t0", orders="ask", weapons=weapons)
    fight = fight_of(A=a, B=foe(1), C=foe(-5), D=foe(0, 6), E=foe(2))
    swing(fight)
    pick(fight, "yes")
    assert {each.id for each in fight.state.prompt.choices} == {"B", "C", "E"}
    assert pick(fight, "C", dice={"attack": [15]})["prompt"] is None
    assert (hurt(fight, "C"), fight.sheet("A").weapons[1].dropped) == (4, True)
    end_turns(fight, 1)
    assert (fight.sheet("A").weapons[1].dropped, fight.state.items) == (False, ())


@item("t_nuclear_cavalier:1", "t_nuclear_cavalier:2")
def test_the_first_attack_in_the_danger_zone_adds_heat_and_energy():
    ranks = ("t_nuclear_cavalier:1", "t_nuclear_cavalier:2")
    fight = fight_of(A=built(0, 0, *ranks, heat=2, weapons=[arm()]), B=foe(3, resistances=["kinetic"]))
    assert shoot(fight).attack["damage"] == 2
    assert again(fight, dice={"bonus_damage": [3]}).attack["damage"] == 7
    assert fight.sheet("B").heat == 2
    assert shoot(fight, override=True).attack["damage"] == 2


def test_the_third_rank_of_heat_brings_its_weapon():
    fight = fight_of(A=built(0, 0, "t_nuclear_cavalier:3"), B=foe(2))
    assert shoot(fight, weapon="mw_fuel_rod_gun").attack["hit"]


@item("t_stormbringer:1")
def test_a_launcher_that_consumes_lock_on_knocks_prone():
    a = built(0, 0, "t_stormbringer:1", weapons=[arm(type="Launcher")])
    fight = fight_of(A=a, B=foe(3), C=foe(-3, statuses=["lock_on"]))
    shoot(fight)
    again(fight, target="C")
    assert (statuses(fight), statuses(fight, "C")) == (set(), {"prone"})


@item("t_stormbringer:2")
def test_a_launcher_hit_pushes_both_apart_or_scatters_those_near():
    a = built(0, 0, "t_stormbringer:2", weapons=[arm(type="Launcher")])
    for option, places in (
        ("Lightning", [(-3, 0), (6, 0), (3, 1)]),
        ("Thunder", [(0, 0), (3, 0), (3, 2)]),
    ):
        fight = fight_of(A=a, B=foe(3), C=foe(3, 1))
        shoot(fight)
        pick(fight, option, dice=FAILS)
        assert [fight.unit(each).at for each in "ABC"] == places


@item("t_stormbringer:3")
def test_five_such_hits_earn_a_barrage_that_knocks_down_whatever_the_save():
    a = built(0, 0, "t_stormbringer:2", "t_stormbringer:3", weapons=[arm(type="Launcher")])
    fight = fight_of(turns="free", A=a, B=foe(3))
    for _ in range(5):
        assert fight.refusal("use", "A", ability="t_stormbringer:3", target="B")
        shoot(fight)
        pick(fight, "Thunder")
    use(fight, "t_stormbringer:3", target="B", dice=PASSES | {"damage": [3, 4]})
    assert (hurt(fight), statuses(fight), counter(fight, "Storm die")) == (24, {"prone"}, 6)


@item("t_tactician:1")
def test_melee_gains_accuracy_once_a_round_where_an_ally_is_engaged():
    fight = fight_of(A=built(0, 0, "t_tactician:1", weapons=[blade()]), B=foe(1), C=foe(-1), P=ally(2))
    assert accuracy(fight, target="C", weapon="blade") == 0
    assert (swing(fight).attack["modifier"], again(fight, weapon="blade").attack["modifier"]) == (1, 0)


@item("t_tactician:2")
def test_shooting_down_gains_accuracy():
    a = built(0, 0, "t_tactician:2", altitude=1, flies=True, weapons=[arm()])
    fight = fight_of(A=a, B=foe(3), C=foe(-3, altitude=1, flies=True))
    assert [accuracy(fight, target=each) for each in "BC"] == [1, 0]


@item("t_tactician:3")
def test_an_allys_hit_draws_overwatch_for_half_damage():
    a = built(0, 0, "t_tactician:3", weapons=[arm()])
    fight = fight_of(P=ally(0, 3, weapons=[arm()]), A=a, B=foe(4))
    shoot(fight, "P", dice=MISS)
    assert [each["damage"] for each in again(fight, "P")["attacks"]] == [4, 2]
    assert fight.sheet("A").round.reactions == ("Overwatch",)


@item("t_vanguard:1", "t_vanguard:2")
def test_close_quarters_gain_accuracy_and_ignore_cover_within_three():
    cover = {"name": "Haze", "do": [{"kind": "grant", "trait": "cover"}]}
    a = built(0, 0, "t_vanguard:1", "t_vanguard:2", weapons=[arm(type="CQB")])
    fight = fight_of(A=a, B=foe(3, 0, cover), C=foe(-4, 0, cover))
    assert [accuracy(fight, target=each) for each in "BC"] == [1, -1]


@item("t_vanguard:3")
def test_entering_the_threat_of_a_close_quarters_weapon_draws_overwatch():
    for kind, attacked in (("CQB", ["B"]), ("Rifle", [])):
        a = built(0, 0, "t_vanguard:3", reactions="always", weapons=[arm(type=kind, threat=3)])
        fight = fight_of(B=foe(5), A=a)
        assert targets(fight.do("move", "B", path=[[4, 0], [3, 0]])) == attacked
