from combat.hexes.coords import Hex
from combat.kit.cover import cover_from
from tests.support.fights import scenario

LEVELS = {"woods": 1, "barricade": 2}


def cover(drawing, **units):
    def rate(crossing):
        return 0 if crossing.is_attackers_barricade else LEVELS.get(crossing.cell.terrain, 0)

    scene = scenario(drawing, **units).scene
    found = cover_from(scene, scene.post(scene.unit("A")), scene.post(scene.unit("B")), rate)
    return found.level if found else 0


def test_cover_counts_once_at_its_best():
    assert cover("A . w w B") == 1
    assert cover("A . x w B") == 2


def test_the_targets_hex_counts_and_the_attackers_does_not():
    assert cover("A . . B", map={"hexes": [{"at": Hex(3, 0), "terrain": "woods"}]}) == 1
    assert cover("A . . B", map={"hexes": [{"at": Hex(0, 0), "terrain": "woods"}]}) == 0


def test_a_barricade_beside_the_attacker_is_ignored_unless_beside_the_target_too():
    assert cover("A x . B") == 0
    assert cover("A x B") == 2


def test_the_least_covered_clear_line_is_taken():
    assert cover("A w\n . B") == 0
    assert cover("A w\n # B") == 1
