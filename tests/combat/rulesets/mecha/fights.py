"""Two units facing each other, for the mecha tests."""

from tests.support.fights import scenario

GUN = {"name": "gun", "kind": "beam", "range": 8, "damage": 2}
BLADE = {"name": "blade", "kind": "melee", "damage": 2}
STANDARD = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")
STURDY = {"locations": {name: {"kills": 400} for name in STANDARD}}


def duel(attacker=None, target=None, *, distance=6, gun=None, hexes=(), altitudes=(0, 0), **fields):
    """A at [0, 0] with a gun, and B due east, where no range band applies. `hexes` maps q to a cell."""
    ground = {"radius": 24, "hexes": [{"at": [q, 0]} | cell for q, cell in dict(hexes).items()]}
    sheet = {"weapons": [GUN | (gun or {})]} | (attacker or {})
    return scenario(
        ruleset="mecha",
        map=ground,
        A={"at": [0, 0], "altitude": altitudes[0], "sheet": sheet},
        B={"at": [distance, 0], "altitude": altitudes[1], "sheet": target or {}},
        **fields,
    )


def aim(fight, **fields):
    return fight.preview_of("attack", "A", **{"weapon": "gun", "target": "B"} | fields)


def shoot(fight, attack=(9,), defence=(1,), location=(), dice=None, **fields):
    faces = {"attack": attack, "defence": defence, "location": location} | (dice or {})
    return fight.do("attack", "A", dice=faces, **{"weapon": "gun", "target": "B"} | fields)


def refused(fight, **fields):
    return fight.refusal("attack", "A", **{"weapon": "gun", "target": "B"} | fields)


def label(report, modifier_id):
    return next(each["label"] for each in report.attack["modifiers"] if each["id"] == modifier_id)


def part(fight, name, unit="B"):
    location = fight.sheet(unit).locations[name]
    return location.kills, location.armor
