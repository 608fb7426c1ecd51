"""Range and patterns, rule by rule, for every size and direction."""

import itertools

import pytest

from combat.hexes.coords import ORIGIN, Hex, gap, grown
from combat.hexes.footprints import footprint
from scripts import draw_patterns
from tests.combat.rulesets.lancer.fights import (
    GUN,
    HIT,
    area,
    duel,
    gun,
    in_turns,
    lancer,
    mech,
    no_shot,
    odds,
    shoot,
    targets,
)
from tests.support.fights import PLAYER

SIZES = (0.5, 1, 2, 3, 4)
BODIES = [(size, facing) for size in SIZES for facing in (range(6) if size in (2, 4) else [0])]


def lone(weapon, size=1, facing=0, **units):
    return lancer(map={"radius": 16}, A=mech(0, size=size, facing=facing, weapons=[weapon]), **units)


def covered(report):
    return {Hex(*at) for at in report["hexes"]}


def tried(fight, **placement):
    """The hexes of a placement, or None if it is refused."""
    report = fight._step("attack", "A", {"weapon": "gun"} | placement, None, preview=True)
    return None if report["refused"] else covered(report)


@pytest.mark.parametrize(("size", "other"), list(itertools.product(SIZES, SIZES)))
def test_l1_range_runs_from_edge_to_edge(size, other):
    own = footprint(ORIGIN, size, 1)
    for direction in range(6):
        places = {
            gap(own, footprint(at, other, 4)): at for at in (ORIGIN.step(direction, n) for n in range(4, 12))
        }
        fight = lone(gun(range=5), size, 1, B=mech(*places[5], size=other, facing=4))
        assert targets(odds(fight)) == ["B"]
        fight.do("place", "B", at=places[6])
        assert no_shot(fight) == "B is 6 hexes away, beyond Range 5."


def test_l1_height_counts_when_it_is_the_greater():
    assert "7 hexes away" in no_shot(duel(gun(range=6), distance=2, altitude=7, flies=True))


@pytest.mark.parametrize(("size", "facing"), BODIES)
@pytest.mark.parametrize(("length", "count"), [(1, 1), (3, 6), (5, 15), (7, 28)])
def test_l2_a_cone_from_any_edge_is_the_exact_triangle_and_runs_away(size, facing, length, count):
    fight, own = lone(area("cone", length), size, facing), footprint(ORIGIN, size, facing)
    reached, legal = set(), 0
    for origin, direction in itertools.product(grown(own, 2), range(6)):
        if hexes := tried(fight, origin=origin, direction=direction):
            legal += 1
            reached |= hexes
            assert len(hexes) == count
            assert [sum(gap([at], own) == depth for at in hexes) for depth in range(1, length + 1)] == list(
                range(1, length + 1)
            )
    assert reached == grown(own, length).difference(own)
    # Each hex beside it has one cone, and those at the six corners a second.
    assert legal == len(grown(own, 1)) - len(own) + 6


@pytest.mark.parametrize(("length", "count"), [(3, 7), (5, 17), (7, 31)])
def test_l2_the_house_rule_gives_six_symmetric_cones(length, count):
    fight = lancer(house_rules={"symmetric_cones": True}, A=mech(0, weapons=[area("cone", length)]))
    cones = [tried(fight, origin=at, direction=way) for at in ORIGIN.neighbours() for way in range(6)]
    assert [len(cone) for cone in cones if cone] == [count] * 6


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_l2_symmetric_cones_leave_from_every_edge_and_reach_all_round(size):
    fight = lancer(house_rules={"symmetric_cones": True}, A=mech(0, size=size, weapons=[area("cone", 3)]))
    own = footprint(ORIGIN, size)
    cones = [tried(fight, origin=at, direction=way) for at in grown(own, 1) for way in range(6)]
    assert set().union(*filter(None, cones)) == grown(own, 3).difference(own)


@pytest.mark.parametrize(("size", "facing"), BODIES)
def test_l2_a_line_at_any_angle_has_one_hex_at_each_step_and_meets_its_aim(size, facing):
    fight, own = lone(area("line", 4), size, facing), footprint(ORIGIN, size, facing)
    for aim in grown(own, 6).difference(own):
        hexes = tried(fight, aim=aim)
        assert sorted(gap([at], own) for at in hexes) == [1, 2, 3, 4]
        assert (aim in hexes) == (gap([aim], own) <= 4)


@pytest.mark.parametrize(
    ("size", "counts"), [(1, (7, 19, 37)), (2, (12, 27, 48)), (3, (19, 37, 61)), (4, (27, 48, 75))]
)
def test_l2_l6_a_burst_grows_from_the_whole_footprint(size, counts):
    assert tuple(len(tried(lone(area("burst", radius), size))) for radius in (1, 2, 3)) == counts


def test_l2_a_large_target_and_an_ally_are_attacked_once_each():
    fight = lone(area("blast", 2, 10), B=mech(6, size=3), P=mech(4, 1))
    assert targets(odds(fight, target=None, aim=[5, 0])) == ["B", "P"]


@pytest.mark.parametrize(
    ("weapon", "placement", "reason"),
    [
        (area("cone", 3), {"origin": [2, 0], "direction": 0}, "starts in a hex beside its user"),
        (area("cone", 3), {"origin": [1, 0], "direction": 3}, "must run away"),
        (area("cone", 3), {"origin": [1, 0]}, "needs its first hex and a direction"),
        (area("line", 3), {"origin": [1, 0], "aim": [-3, 0]}, "must run away"),
        (area("line", 3), {"aim": [0, 0]}, "away from its user"),
        (area("blast", 1, 5), {"aim": [6, 0]}, "6 hexes away; the range is 5"),
        (area("blast", 1, 50), {"aim": [30, 0]}, "not on the map"),
        (area("blast", 1, 5), {}, "Choose a hex"),
        (area("burst", 1), {"aim": [1, 0]}, "centred on its user"),
    ],
)
def test_an_illegal_placement_is_refused_with_the_reason(weapon, placement, reason):
    assert reason in no_shot(lone(weapon), target=None, **placement)


def crowd(weapon, **fields):
    return lone(weapon, B=mech(5, hp=40), C=mech(6, hp=40), D=mech(5, 1, hp=40, **fields))


def test_l3_critical_hits_share_one_extra_set_of_dice():
    dice = {"attack": [20, 10, 20], "damage": [1, 4, 6, 2]}
    report = shoot(crowd(area("blast", 1, 10, "2d6+1")), target=None, aim=[5, 0], dice=dice)
    assert [attack["damage"] for attack in report["attacks"]] == [11, 6, 11]


def test_l3_every_attack_is_rolled_before_any_damage():
    fight = crowd(area("blast", 1, 10))
    shoot(fight, target=None, aim=[5, 0])
    purposes = [roll.purpose for entry in fight.commits[-1].entries for roll in entry.rolls]
    assert purposes == ["attack"] * 3 + ["damage"]


@pytest.mark.parametrize(("bonus", "added"), [("5", 3), (4, 2), ("1d6+1", 2)])
def test_l4_bonus_damage_is_halved_upwards_even_if_the_others_are_missed(bonus, added):
    dice = {"attack": [15, 1, 1], "damage": [2], "bonus_damage": [2]}
    report = shoot(crowd(area("blast", 1, 10)), target=None, aim=[5, 0], bonus_damage=bonus, dice=dice)
    assert report["attacks"][0]["damage"] == 2 + added


def test_l5_a_blast_needs_sight_of_its_centre_and_reaches_round_a_corner():
    fight = lancer(
        """
        . . . . . .
         A . # B . .
        . . . . . .
        """,
        A=mech(weapons=[area("blast", 1, 8), GUN | {"name": "rifle"}]),
    )
    assert "cannot see" in no_shot(fight, weapon="rifle")
    assert "cannot see that hex" in no_shot(fight, target=None, aim=[3, 1])
    assert targets(odds(fight, target=None, aim=[2, 2])) == ["B"]


def test_l5_a_blast_can_catch_its_user_and_misses_whom_its_centre_cannot_see():
    fight = lancer("A . # B", A=mech(weapons=[area("blast", 2, 8)]))
    assert targets(odds(fight, target=None, aim=[1, 0])) == ["A"]


def test_l5_each_target_has_its_own_cover_from_the_centre():
    fight = lancer("A . B w . x C", A=mech(weapons=[area("blast", 2, 8)]))
    assert [attack["modifier"] for attack in odds(fight, target=None, aim=[4, 0])["attacks"]] == [-1, -2]


def test_l6_a_burst_on_a_target_spares_it_and_measures_cover_from_it():
    fight = lancer(
        "A w . B . C",
        A=mech(weapons=[area("burst", 2, 8), area("burst", 2, 8, name="all", hits_centre=True)]),
    )
    report = odds(fight)
    assert (targets(report), report.attack["modifier"]) == (["C"], 0)
    assert targets(odds(fight, weapon="all")) == ["B", "C"]


def test_l6_a_burst_that_is_no_attack_affects_its_user():
    pulse = {
        "name": "Pulse",
        "action": "quick",
        "effect": {"pattern": {"shape": "burst", "size": 1}, "overshield": 3},
    }
    fight = lancer(A=mech(0, features=[pulse]), P=mech(1), Q=mech(2))
    fight.do("use", "A", feature="Pulse")
    assert [fight.sheet(each).overshield for each in "APQ"] == [3, 3, 0]


def test_l7_an_ongoing_burst_travels_with_its_unit():
    fight = in_turns(A=mech(0, size=2, features=["Cinder cloak"]), B=mech(-5))
    fight.do("use", "A", feature="Cinder cloak")
    fight.do("move", "A", path=[[-1, 0], [-2, 0], [-3, 0], [-4, 0]])
    (aura,) = fight.view(PLAYER).units["A"].auras
    assert set(aura.hexes) == grown(footprint(Hex(-4, 0), 2), 1)
    fight.do("end_turn")
    assert fight.sheet("B").burn == 1
    fight.do("end_turn")
    fight.do("end_turn")
    assert fight.view().units["A"].auras == ()


@pytest.mark.parametrize("direction", range(6))
def test_l8_a_line_or_cone_with_a_range_starts_anywhere_and_points_any_way(direction):
    origin = Hex(3, 2)
    line = tried(lone(area("line", 3, 5)), origin=origin, aim=origin.step(direction, 9))
    assert line == {origin.step(direction, step) for step in range(3)}
    cone = tried(lone(area("cone", 2, 5)), origin=origin, direction=direction)
    assert cone == {origin, origin.step(direction), origin.step(direction + 1)}


def test_l8_cover_runs_from_the_first_hex_and_a_burst_on_a_hex_spares_nobody():
    fight = lancer("A w . . B", A=mech(weapons=[area("line", 3, 5), area("burst", 1, 5, name="pop")]))
    assert odds(fight, target=None, origin=[2, 0], aim=[4, 0]).attack["modifier"] == 0
    assert odds(fight, target=None, aim=[4, 0])["attacks"] == []
    assert targets(odds(fight, weapon="pop", target=None, aim=[4, 0])) == ["B"]


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [
        (gun(range=4), 7),
        (area("blast", 1, 4), 8),
        (area("cone", 3, 4), 9),
        (area("cone", 3), 3),
        (area("line", 4), 4),
        (gun(range=None, melee=True, threat=2), 2),
        (gun(range=None, melee=True, thrown=3), 3),
    ],
)
def test_l9_a_range_bonus_adds_to_a_listed_range_alone(weapon, reach):
    assert targets(odds(duel(weapon, distance=reach, attacker={"range_bonus": 3}))) == ["B"]
    assert no_shot(duel(weapon, distance=reach + 1, attacker={"range_bonus": 3}))


@pytest.mark.parametrize(("size", "facing"), [(1, 0), (2, 1), (3, 0), (4, 3)])
@pytest.mark.parametrize(
    ("weapon", "reach"),
    [
        (area("line", 4), 4),
        (area("cone", 3), 3),
        (area("blast", 2, 2), 4),
        (area("line", 3, 2), 4),
        (area("cone", 3, 2), 4),
    ],
)
def test_l10_a_target_is_within_range_exactly_when_some_placement_hits_it(size, facing, weapon, reach):
    fight, own = lone(weapon, size, facing, B=mech(12)), footprint(ORIGIN, size, facing)
    for at in sorted(grown(own, reach + 1).difference(grown(own, reach - 2))):
        fight.do("place", "B", at=at)
        hexes = tried(fight, target="B")
        assert (hexes is not None and at in hexes) == (gap([at], own) <= reach), at


def test_a_preview_never_lists_a_hidden_unit_though_the_blast_hits_it():
    fight = lone(area("blast", 1, 10, "4"), B=mech(5), C=mech(6, hidden=True))
    plan = fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick={"hex": [5, 0]})
    assert [each.target for each in plan.attacks] == ["B"]
    fight.do_as(PLAYER, "attack", "A", weapon="gun", aim=[5, 0], bonus_damage="4", dice=HIT)
    assert (fight.sheet("B").hp, fight.sheet("C").hp) == (2, 4)
    assert not any("C" in line for line in fight.log(PLAYER))


def test_damage_rolled_for_a_hidden_unit_alone_is_not_shown():
    fight = lone(area("blast", 1, 10), C=mech(6, hidden=True))
    fight.do_as(PLAYER, "attack", "A", weapon="gun", aim=[5, 0], dice=HIT)
    assert fight.log(PLAYER, last=1) == ["A uses gun: Blast 1."]


def plan_at(fight, **pick):
    return fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick=pick)


@pytest.mark.parametrize("shape", ["line", "cone"])
@pytest.mark.parametrize(("size", "facing"), [(0.5, 0), (2, 0), (2, 3), (3, 0), (4, 1)])
def test_a_line_or_cone_follows_the_pointer(shape, size, facing):
    fight, own = lone(area(shape, 3), size, facing), footprint(ORIGIN, size, facing)
    for at in grown(own, 3).difference(own):
        plan = plan_at(fight, hex=at)
        assert plan.refused is None
        assert at in plan.hexes


@pytest.mark.parametrize(
    ("weapon", "steps"), [(area("cone", 3), 12), (area("cone", 3, 5), 6), (area("line", 3, 5), 12)]
)
def test_turning_visits_every_placement_and_comes_round(weapon, steps):
    fight = lone(weapon)
    shapes = [frozenset(plan_at(fight, hex=[3, 0], turn=turn).hexes) for turn in range(-1, steps)]
    assert len(set(shapes)) == steps
    assert shapes[0] == shapes[-1]


def test_a_refused_placement_still_shows_its_hexes():
    plan = plan_at(lone(area("blast", 1, 3)), hex=[5, 0])
    assert (plan.command, len(plan.hexes)) == (None, 7)


@pytest.mark.parametrize(
    "weapon", [area("blast", 1, 8), area("cone", 3, 4), area("line", 4, 3), area("cone", 7), area("line", 8)]
)
def test_best_placement_is_the_best_of_all_and_catches_no_ally(weapon):
    enemies = {"B": mech(5), "C": mech(6), "D": mech(6, -1), "E": mech(3, 2), "F": mech(5, -1, hidden=True)}
    fight = lone(weapon, P=mech(4, 1), **enemies)
    picks = fight.ask("aim", PLAYER, unit="A", offer="attack:gun").suggestions
    caught = [{each.target for each in plan_at(fight, hex=pick.hex, via=pick.via).attacks} for pick in picks]
    assert all(each <= set("BCDE") for each in caught)
    assert [len(each) for each in caught] == sorted(map(len, caught), reverse=True)

    shape, starts = weapon["pattern"]["shape"], list(ORIGIN.within(weapon["range"] or 1))
    everywhere = {
        "blast": [{"aim": at} for at in starts],
        "cone": [{"origin": at, "direction": way} for at in starts for way in range(6)],
        "line": [{"origin": at, "aim": aim} for at in starts for aim in Hex(5, 0).within(2)],
    }[shape]
    places = {fight.unit(name).at for name in "BCDE"}
    safe = [
        hexes for each in everywhere if (hexes := tried(fight, **each)) and not hexes & {ORIGIN, Hex(4, 1)}
    ]
    assert len(caught[0]) == max(len(hexes & places) for hexes in safe)


def test_the_manuals_diagram_is_what_the_geometry_draws():
    assert draw_patterns.TARGET.read_text(encoding="utf-8") == draw_patterns.diagram()


@pytest.mark.parametrize(("size", "first"), [(1, 1), (2, 2), (3, 2), (4, 3)])
@pytest.mark.parametrize("shape", ["cone", "line"])
def test_a_direction_alone_starts_beside_the_user(shape, size, first):
    fight = lancer(A=mech(0, size=size, weapons=[area(shape, 3)]), B=mech(-6))
    placed = fight.preview_of("attack", "A", weapon="gun", direction=0)["hexes"]
    assert placed == fight.preview_of("attack", "A", weapon="gun", origin=[first, 0], direction=0)["hexes"]


def test_an_ongoing_burst_can_be_switched_off_for_nothing():
    fight = in_turns(A=mech(0, features=["Cinder cloak"]), B=mech(1))
    assert "not running" in fight.refusal("switch_off", "A", feature="Cinder cloak")
    fight.do("use", "A", feature="Cinder cloak")
    spent, scorched = fight.sheet("A").turn, fight.sheet("B").hp
    plan = fight.ask("plan", unit="A", offer="switch_off:Cinder cloak")
    assert plan.command["do"] == "switch_off"
    fight.do("switch_off", "A", feature="Cinder cloak")
    assert (fight.view().units["A"].auras, fight.unit("A").timers, fight.sheet("A").turn) == ((), (), spent)
    fight.do("end_turn")
    assert fight.sheet("B").hp == scorched


@pytest.mark.parametrize(
    ("weapon", "placement", "highest"),
    [
        (area("burst", 2), {}, 2),
        (area("cone", 3), {"origin": [1, 0], "direction": 0}, 3),
        (area("line", 5), {"aim": [2, 0]}, 5),
        (area("blast", 1, 5), {"aim": [2, 0]}, 6),
        (area("burst", 1, 5), {"target": "C"}, 1),
    ],
)
@pytest.mark.parametrize("above", [0, 1])
def test_a_pattern_goes_no_higher_than_its_range_and_size(weapon, placement, highest, above):
    fight = lone(weapon, B=mech(2, flies=True, altitude=highest + above), C=mech(2, 1))
    assert ("B" in targets(odds(fight, **{"target": None} | placement))) == (not above)


@pytest.mark.parametrize(("user", "ground", "hit"), [(0, 4, True), (4, 0, False), (4, 4, True), (1, 4, True)])
def test_a_burst_follows_the_ground_and_spares_it_from_high_up(user, ground, hit):
    fight = lancer(
        map={"hexes": [{"at": [1, 0], "elevation": ground}]},
        A=mech(0, flies=True, altitude=user, weapons=[area("burst", 1)]),
        B=mech(1),
    )
    assert targets(odds(fight, target=None)) == ["B"] * hit


def test_an_ongoing_burst_does_not_reach_a_high_flier():
    fight = in_turns(A=mech(0, features=["Cinder cloak"]), B=mech(1, flies=True, altitude=2), C=mech(-1))
    fight.do("use", "A", feature="Cinder cloak")
    fight.do("end_turn")
    assert (fight.sheet("B").burn, fight.sheet("C").burn) == (0, 1)
