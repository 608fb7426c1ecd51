"""The limits of flight, Ram and Eject, the Hidden in melee, grapples between equals, and Jockey."""

import pytest

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    end_turns,
    gun,
    in_turns,
    mech,
    odds,
    offered,
    row,
    shoot,
)

BENT = [[1, 0], [1, 1], [0, 2]]


def flier(altitude=3, rules=None, **sheet):
    return in_turns(
        A=mech(0, altitude=altitude, flies=True, **sheet),
        B=mech(6, weapons=[gun("10")]),
        house_rules=rules or {},
    )


def test_a_flight_is_straight_unless_it_hovers():
    assert "straight" in flier().refusal("move", "A", path=BENT)
    flier(hovers=True).do("move", "A", path=BENT)
    flier(rules={"strict_flight": False}).do("move", "A", path=BENT)


def test_a_flier_on_the_ground_walks_a_bent_path():
    fight = flier(0)
    fight.do("paint", hexes=[[1, 0]], cell={"terrain": "rough"})
    fight.preview_of("move", "A", path=row(1, 4))
    fight.do("move", "A", path=BENT)
    assert fight.sheet("A").turn.moved == 4


@pytest.mark.parametrize(
    ("path", "hovers", "altitude"), [([], False, 0), ([], True, 3), ([[1, 0]], False, 3)]
)
def test_a_flier_that_stays_still_falls_unless_it_hovers(path, hovers, altitude):
    fight = flier(hovers=hovers)
    if path:
        fight.do("move", "A", path=path)
    end_turns(fight, 1)
    assert (fight.unit("A").altitude, fight.sheet("A").hp) == (altitude, 10 if altitude else 7)


@pytest.mark.parametrize(("save", "altitude"), [(9, 0), (20, 3)])
def test_a_flier_that_loses_structure_saves_or_falls(save, altitude):
    fight = flier(hovers=True)
    end_turns(fight, 1)
    shoot(fight, "B", "A", dice={"check": [6, save], "accuracy": [1]})
    assert fight.unit("A").altitude == altitude


def test_only_a_unit_that_is_no_larger_can_be_rammed():
    fight = in_turns(A=mech(0), B=mech(2, size=3), C=mech(-1))
    assert "larger" in fight.refusal("attack", "A", weapon="Ram", target="B")
    shoot(fight, target="C", weapon="Ram")


def test_the_hidden_cause_no_engagement():
    fight = in_turns(A=mech(0, weapons=[GUN]), B=mech(2, -1, statuses=["hidden", "invisible"]), C=mech(9))
    fight.do("move", "A", path=row(1, 2))
    assert (fight.unit("A").at, odds(fight, target="C").modifier("engaged")) == ((2, 0), None)


def test_eject_works_once_and_impairs_until_a_full_repair():
    fight = in_turns(A=mech(0), B=mech(9))
    fight.do("eject", "A", at=[1, 0])
    pilot = next(key for key in fight.state.units if key not in "AB")
    fight.do("mount", pilot, target="A", override=True)
    assert "full repair" in fight.refusal("eject", "A", at=[1, 0], override=True)
    assert fight.refusal("stabilize", "A", also="impaired", override=True)
    assert "impaired" in fight.ruleset.after_fight(fight.sheet("A")).statuses
    repaired = fight.ruleset.rested(fight.sheet("A"))
    assert (repaired.statuses, repaired.ejected) == ((), False)


def test_an_equal_who_wins_the_contest_drags_the_other():
    fight = in_turns(A=mech(0), B=mech(1))
    shoot(fight, weapon="Grapple")
    end_turns(fight, 1)
    assert fight.refusal("move", "B", path=[[2, 0]])
    fight.do("contest_grapple", "B", dice={"check": [15, 5]})
    assert fight.refusal("contest_grapple", "B")
    fight.do("move", "B", path=[[2, 0]])
    end_turns(fight, 1)
    assert fight.unit("A").at == (1, 0)
    assert fight.refusal("move", "A", path=[[0, 0]])


def test_allies_in_a_grapple_add_their_sizes():
    fight = in_turns(A=mech(0, size=0.5), P=mech(2, size=0.5), B=mech(1))
    shoot(fight, weapon="Grapple")
    assert "contest_grapple" not in offered(fight)
    assert fight.refusal("move", "A", path=[[-1, 0]])
    end_turns(fight, 1)
    shoot(fight, "P", weapon="Grapple")
    end_turns(fight, 1)
    assert fight.refusal("move", "B", path=[[1, 1]])
    assert "contest_grapple" in offered(fight, "B")


def ridden(option, check=(10, 10)):
    fight = in_turns(A=mech(0, kind="pilot", size=0.5), B=mech(1, weapons=[BLADE]))
    fight.do("jockey", "A", target="B", option=option, dice={"check": check})
    return fight


def test_a_jockey_who_wins_the_contest_does_one_of_three_things():
    assert set(ridden("distract").sheet("B").statuses) == {"impaired", "slowed"}
    assert ridden("shred").sheet("B").heat == 2
    assert ridden("damage").sheet("B").hp == 6
    lost = ridden("damage", (9, 10))
    assert (lost.sheet("B").hp, lost.unit("A").at) == (10, (0, 0))


def test_a_jockey_rides_along_until_shaken_off():
    fight = ridden("damage")
    end_turns(fight, 1)
    fight.do("move", "B", path=row(2, 4))
    assert fight.unit("A").at == (4, 0)
    end_turns(fight, 1)
    fight.do("jockey", "A", target="B", option="damage", dice={"check": [1, 20]})
    end_turns(fight, 1)
    fight.do("shake_off", "B", dice={"check": [10, 10]})
    assert (
        fight.sheet("B").hp,
        fight.sheet("A").riding,
        fight.unit("A").at.distance(fight.unit("B").at),
    ) == (2, None, 1)


def test_a_jockey_jumps_off_by_moving():
    fight = ridden("shred")
    fight.do("move", "A", path=[[0, 0]])
    assert (fight.sheet("A").riding, fight.unit("A").at) == (None, (0, 0))
