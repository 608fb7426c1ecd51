"""Items that break walls, cover and buildings."""

from combat.hexes.coords import Hex
from tests.support.lancer_items import built, fight_of, item

HIT = {"attack": [15] * 3}
CANNON = {"name": "cannon", "type": "Cannon", "range": 8, "damage": {"kinetic": "1"}}


def walled(*walls, hexes=(), **fields):
    """Each wall is on the east side of the hex `[q, 0]`. Hull plate has 20 HP and 4 Armor."""
    edges = [{"at": [q, 0], "direction": 0, "material": material} for q, material in walls]
    towers = [{"at": [q, 0], "terrain": "building", "height": height} for q, height in hexes]
    ground = {"edges": edges, "hexes": towers, "materials": {"building": "hull plate"}}
    return fight_of(map=ground, **fields)


def damage(fight, q):
    """None once the wall has gone."""
    wall = fight.state.board.edge_between(Hex(q, 0), Hex(q + 1, 0))
    return wall and wall.damage


@item("ms_siege_ram")
def test_a_ram_breaks_a_wall():
    fight = walled((0, "hull plate"), turns="free", A=built(0, 0, "ms_siege_ram"))
    fight.do("attack", "A", weapon="Ram", target="edge:0,0,0", dice=HIT)
    assert damage(fight, 0) == 10
    assert "scenery" in fight.refusal("attack", "A", weapon="Grapple", target="edge:0,0,0")


@item("mw_cutter_mkii_plasma_torch")
def test_a_torch_cuts_a_wall():
    torch = "mw_cutter_mkii_plasma_torch"
    fight = walled((0, "hull plate"), turns="free", A=built(0, weapons=[torch]))
    fight.do("attack", "A", weapon=torch, target="edge:0,0,0", dice=HIT)
    assert damage(fight, 0) == 10


@item("mf_sherman:core")
def test_a_charged_beam_melts_its_way_through_walls():
    fight = walled(
        (1, "hull plate"), (2, "hull plate"), hexes=[(5, 3)], A=built(0, 0, "mf_sherman:core"), B=built(4)
    )
    fight.do("use", "A", ability="mf_sherman:core")
    report = fight.do("attack", "A", weapon="mw_sherman_integrated", aim=[6, 0], dice=HIT)
    assert (damage(fight, 1), damage(fight, 2), fight.state.board.cells[5, 0].damage) == (None, None, 40)
    assert report.attack["target"] == "B"


@item("mw_barbarossa_integrated")
def test_the_rail_levels_a_building():
    fight = walled(hexes=[(9, 9)], A=built(0, 0, "mf_barbarossa:core"), B=built(0, 9))
    fight.do("use", "A", ability="mf_barbarossa:core")
    for _ in range(6):
        fight.do("end_turn")
    fight.do("attack", "A", weapon="mw_barbarossa_integrated", aim=[8, 0], dice={"scenery": [1] * 4})
    assert fight.state.board.cells[9, 0].damage == 100


@item("ms_bb_breach_blast_charges")
def test_a_grenade_and_a_charge_breach_walls():
    a = built(0, 0, "ms_bb_breach_blast_charges")
    fight = walled((0, "hull plate"), hexes=[(-3, 2)], A=a, B=built(0, 9))
    offers = [each.label for each in fight.ask("offers", unit="A").offers if each.ability]
    fight.do("use", "A", ability=next(each for each in offers if "Grenade" in each), aim=[-2, 0])
    assert fight.state.board.cells[-3, 0].damage == 10
    fight.do("use", "A", ability=next(each for each in offers if "Breaching" in each), aim=[1, 0])
    for _ in range(2):
        fight.do("end_turn")
    fight.do("use", "A", ability="Detonate")
    assert damage(fight, 0) is None


@item("t_siege_specialist:1")
def test_a_round_at_a_wall_throws_back_those_on_both_sides():
    a = built(0, 0, "t_siege_specialist:1", weapons=[CANNON])
    fight = walled((4, "hull plate"), (-9, "brick"), A=a, B=built(5), C=built(4))
    assert fight.refusal("use", "A", ability="t_siege_specialist:1", target="edge:-9,0,0")
    fight.do("use", "A", ability="t_siege_specialist:1", target="edge:4,0,0")
    assert (damage(fight, 4), fight.unit("B").at, fight.unit("C").at) == (10, (7, 0), (2, 0))
    assert fight.sheet("B").hp == fight.sheet("C").hp == 18


@item("t_juggernaut:3")
def test_a_charge_goes_through_what_it_breaks_and_stops_at_what_it_does_not():
    crate = built(2, 0, kind="deployable", armor=4, structure=1)
    a = built(0, 0, "t_juggernaut:3", speed=5)
    fight = walled((0, "hull plate"), hexes=[(4, 2)], A=a, B=built(0, 9), C=crate)
    fight.do("use", "A", ability="t_juggernaut:3", path=[[q, 0] for q in range(1, 6)], dice={"heat": [1]})
    assert (damage(fight, 0), fight.scene.defeated(fight.unit("C"))) == (None, True)
    assert (fight.state.board.cells[4, 0].damage, fight.unit("A").at) == (20, (3, 0))
    assert "Boost" in fight.refusal("boost", "A")


@item("t_juggernaut:3", "t_juggernaut:1")
def test_a_charge_is_a_boost_of_the_whole_distance():
    fight = fight_of(A=built(0, 0, "t_juggernaut:1", "t_juggernaut:3"), B=built(5))
    prompt = fight.do("use", "A", ability="t_juggernaut:3")["prompt"]
    assert {"4,0", "2,0"}.intersection(each["id"] for each in prompt["choices"]) == {"4,0"}
    fight.do("answer", choice="4,0")
    assert fight.preview_of("attack", "A", weapon="Ram", target="B").attack["modifier"] == 1
