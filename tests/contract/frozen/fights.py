"""The campaigns and fights that are frozen. The dice are a live table's, so nothing here depends on a roll."""

HOUSE_RULES = {
    "swn": {"free_attack_turns": True, "step_provokes": "within a zone", "dying_rounds": 4},
    "lancer": {"symmetric_cones": True, "eject_range": 4},
    "mecha": {"ties_hit": False, "modifiers": {"cover": -3}, "mech_locations": {"9": "tail or left leg"}},
}

_PSYCHIC = {
    "hp": 60,
    "skills": {"projectile": 1, "melee": 1},
    "attributes": {"dexterity": 1},
    "weapons": ["combat rifle", "knife", {"name": "grenade", "magazine": 2}],
    "powers": [
        "mind spike",
        "trauma kit",
        {"name": "mirror skin", "psychic": True, "condition": "mirrored", "turns": 3, "uses": 2},
        {"name": "dread", "psychic": True, "range": 20, "condition": "afraid", "turns": 0},
        {"name": "jolt", "range": 20, "save": "mental", "dice": "1d4", "distracting": True, "uses": 2},
    ],
}
_BRUTE = {"hp": 60, "ac": 7, "morale": 12, "skills": {"melee": 2}, "weapons": ["monoblade", "revolver"]}

_SNARE = {"name": "Snare gun", "range": 10, "damage": {"kinetic": "1"}}
_SNARE |= {"on_hit": {"conditions": ["slowed"], "lasts": "users_next_turn"}}
_SLAM = {"name": "Slam gun", "range": 10, "damage": {"kinetic": "1d6", "burn": "1"}}
_SLAM |= {"tags": {"knockback": 1, "heat": "1"}, "on_hit": {"conditions": ["impaired"], "save": "hull"}}
_RALLY = {"name": "Rally", "action": "free", "effect": {"accuracy": 1, "lasts": "users_next_turn"}}
_SUPPORT = {
    "hp": 60,
    "heat_cap": 20,
    "weapons": ["Rifle", "Hatchet", _SNARE],
    "features": ["Redline", "Spotting net", "Cinder cloak", "Gnat drone", "Static spike", _RALLY],
    "pilot": {"name": "Imre", "weapons": ["Pilot's carbine"]},
}
_GUARD = {"hp": [60, 70, 80], "npc": {"tier": 2, "templates": ["veteran"]}, "weapons": ["Scattergun", _SLAM]}

_WALKER = {
    "reflexes": 6,
    "skills": {"gunnery": 5, "piloting": 4},
    "locations": {"torso": {"kills": 40, "armor": 3}, "tail": {"kills": 5}},
    "weapons": [{"name": "Rack", "kind": "missile", "damage": 1, "fire": "salvo", "burst": 3, "ammo": 18}],
}
_FLIER = {"locations": {"torso": {"kills": 40}, "left wing": {"kills": 9}}, "weapons": ["Pulse laser"]}

# The sheets of each roster's character and opponent.
ROSTERS = {"swn": (_PSYCHIC, _BRUTE), "lancer": (_SUPPORT, _GUARD), "mecha": (_WALKER, _FLIER)}


def _scenario(game, foe_at, *others, **fields):
    ours, theirs = ROSTERS[game]
    units = [
        {"id": "ada", "name": "Ada", "side": "players", "at": [0, 0], "sheet": ours},
        {"id": "foe", "name": "Foe", "at": foe_at, "facing": 3, "sheet": theirs},
        *others,
    ]
    usual = {"house_rules": HOUSE_RULES[game], "map": {"radius": 6}, "turns": ["ada", "foe"]}
    return {"ruleset": game, **usual, "units": units} | fields


def _play(gm, *steps):
    for step in steps:
        assert (refused := gm.command(**step)) is None, (step, refused)


def _ada(do, **fields):
    return {"unit": "ada", "do": do, **fields}


def _foe(do, **fields):
    return {"unit": "foe", "do": do, **fields}


_END = {"do": "end_turn"}


def _free_attack(gm, player):
    _play(gm, _ada("use", power="mirror skin"), _END, _foe("move", path=[[1, 0]]), _END)
    _play(gm, _ada("use", power="dread", target="foe"), _END, _END)
    _play(gm, _ada("drop"), _ada("use", power="jolt", target="foe"))


def _free_attack_on_a_shot(gm, player):
    _play(gm, _ada("attack", weapon="combat rifle", target="foe", burst=True))


def _free_attack_on_a_move(gm, player):
    _play(gm, _ada("move", path=[[-1, 0], [-2, 0]]))


def _fog(gm, player):
    """The foe is last seen as it leaves, and a door opens where the party has been but cannot see."""
    _play(player, _ada("move", path=[[-1, 0], [-2, 0]]), _ada("ready", trigger="When it comes back"), _END)
    _play(gm, _foe("move", path=[[2, -2], [3, -2], [4, -2]]))
    _play(gm, {"do": "paint", "hexes": [[3, 0]], "cell": {"terrain": "smoke"}})
    _play(gm, {"do": "set_edge", "at": [2, 0], "direction": 1, "kind": "open_door"})
    _play(gm, {"do": "say", "text": "For my eyes", "to": ["gm"]}, {"do": "say", "text": "/roll 2d6+1"})


def _ended(gm, player):
    _play(gm, _ada("attack", weapon="combat rifle", target="foe", force="hit"))
    _play(gm, {"do": "damage", "units": ["foe"], "amount": "100"}, {"do": "end_combat"})


def _overwatch(gm, player):
    _play(gm, {"do": "add_units", "units": [{"id": "far", "at": [-5, 0], "hidden": True, "arrives": 9}]})
    _play(player, _ada("use", feature="Redline"), _ada("use", feature="Spotting net"))
    _play(player, _ada("use", feature="Gnat drone", aim=[-1, 0]), _END)
    _play(gm, _foe("lock_on", target="ada"), _END)
    _play(gm, _ada("use", feature="Rally"), _ada("use", feature="Cinder cloak"))
    _play(
        gm, _ada("attack", weapon="Snare gun", target="foe", force="hit"), _ada("move", path=[[0, 1], [0, 2]])
    )


def _brace(gm, player):
    _play(gm, _ada("activate"), _ada("attack", weapon="Hatchet", target="foe", force="hit"))
    _play(gm, _ada("ready", trigger="When it fires"), _END)
    _play(gm, _foe("activate"), _foe("attack", weapon="Slam gun", target="ada", force="hit"))


def _structure(gm, player):
    """Half of all Structure checks ask nothing, so the damage is undone until one does."""
    _play(gm, _ada("use", feature="Rally"), _ada("scan", target="foe"))
    while not gm.view["prompt"]:
        _play(gm, {"do": "damage", "units": ["ada"], "amount": "63"})
        if not gm.view["prompt"]:
            _play(gm, {"do": "undo"})


def _long(gm, player):
    _play(gm, _ada("attack", weapon="Rack", target="foe", force="hit"), _END, _foe("fly", altitude=2), _END)
    _play(gm, _ada("dodge"), {"do": "undo"})
    assert gm.command(**_ada("move", path=[[5, 5]]))
    _play(gm, {"do": "set_condition", "units": ["foe"], "condition": "entangled", "turns": 40})
    for turn in range(20):
        _play(gm, _ada("move", path=[[0, 1 - turn % 2]]), _END, _END)
    _play(gm, _ada("attack", weapon="Rack", target="foe", salvo=2), _ada("brace"))


def _take_back(gm, player):
    _play(player, _ada("move", path=[[0, 1], [0, 2]]))


_WOODS = {"radius": 6, "sight_range": 3, "hexes": [{"at": [-1, 1], "terrain": "woods", "elevation": 1}]}
_WOODS |= {"edges": [{"at": [2, 0], "direction": 1, "kind": "door"}]}
_ZONES = [{"kind": "objective", "hexes": [[0, 3], [1, 3]], "label": "Relay"}]
_MOB = {
    "id": "mob",
    "name": "Mob",
    "at": [-3, 4],
    "hidden": True,
    "sheet": {"kind": "mob"},
    "notes": "Waits.",
}

# By name: the scenario, what is played before freezing, and the steps that a test then plays on with.
# The last of each game stays on its campaign's table.
FIGHTS = {
    "Ended": (_scenario("swn", [4, 0]), _ended, [_ada("move", path=[[0, 1]])]),
    "Free attack on a power": (_scenario("swn", [2, 0]), _free_attack, [_END, _foe("stow"), _END]),
    "Free attack on a shot": (_scenario("swn", [1, 0]), _free_attack_on_a_shot, [_END, _END]),
    "Free attack on a move": (_scenario("swn", [1, 0]), _free_attack_on_a_move, [_ada("drop"), _END]),
    "Fog": (
        _scenario("swn", [1, -2], _MOB, fog="sight", map=_WOODS, zones=_ZONES),
        _fog,
        [_ada("use", power="mirror skin"), _END, _ada("move", path=[[-1, 0]])],
    ),
    "Brace": (_scenario("lancer", [3, 0], turns=None), _brace, [_END]),
    "Structure": (
        _scenario("lancer", [5, 0]),
        _structure,
        [_ada("lock_on", target="foe"), _END, _END, _END],
    ),
    "Overwatch": (
        _scenario("lancer", [3, 0]),
        _overwatch,
        [_ada("switch_off", feature="Spotting net"), _END, _END, _END, _END, _END],
    ),
    "Long": (_scenario("mecha", [4, 0]), _long, [_END, _END, _ada("attack", weapon="Rack", target="foe")]),
    "Take-back": (_scenario("mecha", [4, 0]), _take_back, [_ada("dodge"), _END, _foe("fly", altitude=1)]),
}
