"""The dice and the look that an attack's log line carries, in each game."""

import msgspec
import pytest

from combat.engine.commands import GM
from combat.engine.log import Entry
from combat.projection.lines import lines_for_seat
from combat.projection.views import AreaCue, ShotCue
from tests.combat.rulesets.lancer import fights as lancer
from tests.combat.rulesets.mecha import fights as mecha
from tests.combat.rulesets.swn import fights as swn
from tests.support.fights import PLAYER, SPECTATOR, scenario


def cues(fight, kind, actor=GM):
    return [cue for line in fight.lines(actor, last=1) for cue in line.cues if isinstance(cue, kind)]


def rolls(fight, actor=GM):
    shown = [line.roll for line in fight.lines(actor, last=1) if line.roll]
    return [(roll.dice.faces, roll.needed, roll.verdict) for roll in shown]


def swn_shot(face, weapon="rifle", distance=3, **fields):
    fight = swn.fight(A=swn.unit([0, 0], weapon), B=swn.unit([distance, 0], ac=7), **fields)
    fight.do("attack", "A", weapon=weapon, target="B", dice={"attack": [face]})
    return fight


def lancer_shot(face, weapon=lancer.GUN, distance=5, dice=None, **fields):
    fight = lancer.duel(weapon, distance=distance, evasion=10)
    fight.do(
        "attack", "A", weapon=weapon["name"], target="B", dice={"attack": [face]} | (dice or {}), **fields
    )
    return fight


def mecha_shot(face, **fields):
    fight = mecha.duel(**fields)
    mecha.shoot(fight, attack=[face], defence=[5])
    return fight


@pytest.mark.parametrize("shot", [swn_shot, lancer_shot, mecha_shot])
def test_the_number_needed_is_the_least_that_hits(shot):
    [(_, needed, _)] = rolls(shot(2))
    assert rolls(shot(needed)) == [((needed,), needed, "Hit")]
    assert rolls(shot(needed - 1)) == [((needed - 1,), needed, "Miss")]


def test_accuracy_lowers_the_number_needed():
    assert rolls(lancer_shot(6, modifier=1, dice={"accuracy": [4]})) == [((6,), 6, "Hit")]


def test_criticals_natural_twenties_and_rulings_say_so():
    assert rolls(lancer_shot(20)) == [((20,), 10, "Critical")]
    assert rolls(swn_shot(20))[0][2] == "Natural 20"
    assert rolls(lancer_shot(2, force="hit")) == [((2,), 10, "Hit anyway")]


def test_an_opposed_roll_shows_both_sides_exploding_dice():
    fight = mecha.duel(target=mecha.STURDY, gun={"kind": "projectile", "fire": "autofire", "burst": 4})
    mecha.shoot(fight, attack=[10, 10, 3], defence=[10, 1])
    [shot] = cues(fight, ShotCue)
    assert (shot.roll.dice.faces, shot.roll.defence.faces, shot.roll.verdict) == (
        (10, 10, 3),
        (10, 1),
        "4 hits",
    )
    assert (shot.look, shot.shots) == ("bullet", 4)


@pytest.mark.parametrize("shot", [swn_shot, mecha_shot])
@pytest.mark.parametrize("reader", [PLAYER, SPECTATOR])
def test_hidden_defences_keep_the_number_needed(shot, reader):
    fight = shot(2, show_defences=False)
    assert rolls(fight, reader) == [((2,), None, "Miss")]
    assert cues(fight, ShotCue, reader)[0].roll.needed is None
    assert rolls(fight)[0][1] > 2


@pytest.mark.parametrize(
    ("weapon", "look"),
    [("rifle", "bullet"), ("laser rifle", "beam"), ("knife", "blade"), ("stun baton", "blow")],
)
def test_an_swn_weapon_has_a_fitting_look(weapon, look):
    assert cues(swn_shot(2, weapon, distance=1), ShotCue)[0].look == look


@pytest.mark.parametrize(
    ("fields", "look"),
    [
        ({}, "bullet"),
        ({"damage": {"energy": "2"}}, "beam"),
        ({"type": "Launcher"}, "missile"),
        ({"name": "Old mortar"}, "blast"),
        ({"melee": True, "range": None}, "blade"),
        ({"melee": True, "range": None, "name": "War Hammer"}, "blow"),
        ({"type": "Launcher", "look": "flame"}, "flame"),
    ],
)
def test_a_lancer_weapon_has_a_fitting_look_unless_one_is_chosen(fields, look):
    assert cues(lancer_shot(2, lancer.GUN | fields, distance=1), ShotCue)[0].look == look


def test_a_grenade_flies_once_and_shows_its_one_roll():
    fight = swn.fight(A=swn.unit([0, 0], "grenade"), B=swn.unit([5, 0]), C=swn.unit([6, 0]))
    fight.do("attack", "A", weapon="grenade", aim=(5, 0), dice={"attack": [11]})
    [area] = cues(fight, AreaCue)
    assert (area.origin, area.look, rolls(fight)) == ((0, 0), "blast", [((11,), 11, "Hit")])
    assert [shot.shots for shot in cues(fight, ShotCue)] == [0, 0]


def test_an_area_from_someone_unseen_has_no_origin_and_no_number():
    thrower, victim = swn.unit([5, 0], "grenade"), swn.unit([0, 0]) | {"sight_range": 2}
    fight = swn.fight(A=victim, B=thrower, fog="sight")
    fight.do("attack", "B", weapon="grenade", aim=(0, 0), dice={"attack": [11]})
    assert [area.origin for area in cues(fight, AreaCue, PLAYER)] == [None]
    assert rolls(fight, PLAYER) == [((11,), None, "Hit")]


def test_an_entry_that_was_stored_with_no_look_still_shows_its_die():
    fight = scenario("A . . B")
    fight.do("attack", "A", weapon="gun", target="B", dice={"attack": [6]})
    stored = msgspec.to_builtins(next(entry for entry in fight.commits[-1].entries if entry.attack))
    assert not stored["attack"].keys() & {"to_hit", "look", "shots"}
    [line] = lines_for_seat([msgspec.convert(stored, Entry)], "1", GM)
    assert (line.roll.dice.faces, line.roll.needed, line.cues[0].look) == ((6,), None, "bullet")
