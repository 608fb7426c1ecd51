"""Abilities, heat, ammunition, healing and prompts."""

import pytest

from combat.tactics.autopilot import decide
from combat.tactics.policy import Policy
from tests.combat.tactics.playing import DUMMIES, GAMES, GUNS, play, play_turn, verbs
from tests.support.fights import scenario

ENEMY = {"kind": "units", "among": "enemies", "range": 20}
ALLY = {"kind": "units", "among": "allies", "range": 2}
RIFLE = GUNS["lancer"]["weapons"][0]
STILL = {"speed": 0, "sensors": 0}


def activated(name, *effects, use=(), **fields):
    return {"name": name, "use": {"kind": "activated", **dict(use)}, "do": list(effects)} | fields


def duel(game, sheet=(), enemy=(), at=(4, 0), **fields):
    return scenario(
        ruleset=game,
        A={"at": [0, 0], "sheet": GUNS[game] | dict(sheet)},
        B={"at": at, "sheet": DUMMIES[game] | dict(enemy)},
        **{"turns": ["A", "B"]} | fields,
    )


def used(commands):
    return [each["ability"] for each in commands if "ability" in each]


@pytest.mark.parametrize("game", GAMES)
def test_it_uses_a_50_damage_ability_and_the_attack_only_policy_does_not(game):
    sheet = {"abilities": [activated("Nuke", {"kind": "damage", "amount": "50"}, choose=[ENEMY], limit={})]}
    assert used(play_turn(duel(game, sheet))) == ["Nuke"]
    assert used(play_turn(duel(game, sheet), Policy.ATTACK_ONLY)) == []


@pytest.mark.parametrize("npc", [None, {"tier": 1}])
def test_it_uses_a_50_damage_feature(npc):
    lance = {
        "name": "Lance",
        "action": "full",
        "effect": {"target": "enemy", "range": 9, "damage": {"energy": "50"}},
    }
    assert used(play_turn(duel("lancer", {"features": [lance], "npc": npc}, {"hp": 60})))[0] == "Lance"


@pytest.mark.parametrize("game", ["swn", "mecha"])
def test_it_prefers_its_gun_to_a_feeble_ability(game):
    sting = activated("Sting", {"kind": "damage", "amount": "1"}, choose=[ENEMY])
    assert used(play_turn(duel(game, {"abilities": [sting]}))) == []


def test_it_chooses_the_best_option_and_every_target():
    fire = {
        "kind": "if",
        "when": [{"kind": "picked", "option": "Fire"}],
        "do": [{"kind": "damage", "amount": "9"}],
    }
    choices = [ENEMY | {"count": 2}, {"kind": "option", "options": ["Smoke", "Fire"]}]
    fight = duel(
        "lancer", STILL | {"abilities": [activated("Volley", fire, choose=choices)]}, C={"at": [0, 4]}
    )
    command = decide(fight.scene)
    assert (command["option"], {command["target"], *command["targets"]}) == ("Fire", {"B", "C"})


def test_it_takes_the_best_invade_option():
    def invade(name, condition):
        effect = {"kind": "condition", "condition": condition}
        return activated(name, effect, use={"cost": "invade", "attack": {}}, choose=[{"kind": "units"}])

    fight = duel(
        "lancer", {"speed": 0, "weapons": [], "abilities": [invade("Lag", "slowed"), invade("Jam", "jammed")]}
    )
    assert (decide(fight.scene)["weapon"], decide(fight.scene)["option"]) == ("Invade", "Jam")


def test_it_keeps_its_core_power_until_the_enemy_is_near():
    core = {"name": "Core", "kind": "core_power", "action": "protocol", "uses": 1}
    sheet = {"features": [core | {"effect": {"bonus_damage": "1d6", "lasts": "scene"}}]}
    assert used(play_turn(duel("lancer", sheet, at=[24, 0]))) == []
    assert used(play_turn(duel("lancer", sheet))[:1]) == ["Core"]


def test_it_does_not_blow_itself_up():
    bomb = activated("Bomb", {"kind": "special", "does": "explode"}, use={"cost": "free"}, limit={})
    assert used(play_turn(duel("lancer", {"abilities": [bomb]}))) == []


@pytest.mark.parametrize(
    "jump",
    [
        activated("Jump", {"kind": "teleport"}, choose=[{"kind": "hex", "range": 12}], limit={}),
        activated("Jump", {"kind": "move"}, choose=[{"kind": "path", "distance": 12}], limit={}),
        activated("Jump", {"kind": "teleport", "amount": "6"}, limit={}),
    ],
    ids=["to a hex", "along a path", "asked where"],
)
def test_it_moves_by_an_ability(jump):
    fight = duel("lancer", STILL | {"abilities": [jump]}, at=[20, 0])
    assert used(play_turn(fight)) == ["Jump"]
    assert fight.unit("A").at.q >= 5


def test_it_lights_an_afterburner_for_a_long_way():
    assert used(play_turn(duel("mecha", {"abilities": ["afterburner"]}, at=[24, 0]))[:1]) == ["afterburner"]
    assert used(play_turn(duel("mecha", {"abilities": ["afterburner"]}))) == []


@pytest.mark.parametrize(("heat", "weapon"), [(0, "Torch"), (4, "Rifle")])
def test_it_fires_a_hot_weapon_only_when_that_cannot_overheat_it(heat, weapon):
    torch = RIFLE | {"name": "Torch", "damage": {"energy": "3d6"}, "tags": {"heat": "3"}}
    fight = duel("lancer", STILL | {"heat": heat, "weapons": [RIFLE, torch]}, {"hp": 40})
    assert decide(fight.scene)["weapon"] == weapon
    play_turn(fight)
    assert fight.sheet("A").stress == 4


@pytest.mark.parametrize(("heat", "overcharges"), [(0, True), (6, False)])
def test_it_overcharges_while_it_is_cool(heat, overcharges):
    fight = duel("lancer", STILL | {"heat": heat, "weapons": [RIFLE, RIFLE | {"name": "Other"}]}, {"hp": 40})
    assert ("overcharge" in verbs(play_turn(fight))) == overcharges


@pytest.mark.parametrize(
    ("sheet", "first", "also"),
    [
        ({"heat": 6, "weapons": [RIFLE | {"tags": {"heat": "2"}}]}, "cool", "reload"),
        ({"weapons": [RIFLE | {"tags": {"loading": True}, "loaded": False}]}, "cool", "reload"),
        ({"hp": 1, "max_hp": 20, "structure": 1, "max_structure": 4, "burn": 2}, "repair", "burn"),
    ],
    ids=["hot", "empty", "nearly wrecked"],
)
def test_it_stabilizes(sheet, first, also):
    command = decide(duel("lancer", STILL | sheet, {"hp": 40}).scene)
    assert (command["do"], command["first"], command["also"]) == ("stabilize", first, also)


def test_it_fires_ordnance_before_it_moves():
    fight = duel(
        "lancer",
        {"weapons": [RIFLE | {"tags": {"ordnance": True}}]},
        map={"radius": 9, "hexes": [{"at": [3, 0], "terrain": "woods"}]},
    )
    assert decide(fight.scene).get("weapon") == "Rifle"


@pytest.mark.parametrize(("spent", "at"), [(20, [4, 0]), (15, [-2, 0])], ids=["empty", "low, in a lull"])
def test_it_reloads(spent, at):
    sheet = {"move": 0, "weapons": [{"name": "laser rifle", "spent": spent}]}
    wall = {"hexes": [{"at": [-1, 0], "terrain": "building", "height": 6}]}
    assert decide(duel("swn", sheet, at=at, map=wall).scene)["do"] == "reload"


def test_it_fires_bursts_and_calls_the_torso():
    assert decide(duel("swn", {"move": 0, "weapons": ["combat rifle"]}, {"hp": 30}).scene)["burst"]
    assert decide(duel("mecha", {"ma": 0}).scene)["called"] == "torso"


@pytest.mark.parametrize("game", GAMES)
def test_it_walks_over_to_heal_an_ally_who_is_badly_hurt(game):
    mend = activated("Mend", {"kind": "heal", "amount": "12"}, choose=[ALLY | {"range": 1 + (game == "swn")}])
    hurt = {
        "swn": {"hp": 2, "max_hp": 20},
        "lancer": {"hp": 2, "max_hp": 20, "structure": 1, "max_structure": 1},
        "mecha": {
            "locations": {part: {"kills": 1, "max_kills": 12} for part in ("torso", "left_leg", "right_leg")}
        },
    }[game]
    fight = duel(game, {"abilities": [mend], "weapons": []}, at=[12, 0], P={"at": [-4, 0], "sheet": hurt})
    assert next(each for each in play_turn(fight) if each.get("ability") == "Mend")["target"] == "P"
    unhurt = duel(game, {"abilities": [mend]}, P={"at": [-1, 0]})
    assert used(play_turn(unhurt)) == []


def test_it_leaves_off_shooting_to_stabilise_an_ally_whose_time_is_short():
    dying = {"hp": 0, "max_hp": 9, "statuses": ["dying"], "rounds_dying": 4}
    fight = duel("swn", enemy={"hp": 30}, P={"at": [-4, 0], "sheet": dying})
    assert verbs(play_turn(fight))[:2] == ["move", "stabilise"]


@pytest.mark.parametrize(("damage", "choice"), [("2", "no"), ("14", "yes")])
def test_it_braces_against_a_heavy_blow_alone(damage, choice):
    gun = RIFLE | {"damage": {"kinetic": damage}}
    fight = duel("lancer", enemy={"weapons": [gun]}, turns=["B", "A"])
    fight.do("attack", "B", weapon="Rifle", target="A", dice={"attack": [15]})
    assert decide(fight.scene)["choice"] == choice


@pytest.mark.parametrize(("damage", "choice"), [("1", "no"), ("12", "yes")])
def test_it_keeps_a_limited_defence_for_a_blow_that_matters(damage, choice):
    gun = {"name": "laser rifle", "damage": damage}
    fight = duel("swn", {"abilities": ["blunt_the_blow"]}, {"weapons": [gun]}, turns=["B", "A"])
    fight.do("attack", "B", weapon="laser rifle", target="A", dice={"attack": [19]})
    assert decide(fight.scene)["choice"] == choice


def test_it_takes_overwatch_with_its_best_weapon():
    knife = {"name": "Knife", "melee": True, "damage": {"kinetic": "1"}, "accuracy": 1}
    maul = {"name": "Maul", "melee": True, "damage": {"kinetic": "3d6"}}
    fight = duel("lancer", {"weapons": [knife, maul]}, {"speed": 4}, at=[1, 0], turns=["B", "A"])
    fight.do("move", "B", path=[[2, 0]])
    assert decide(fight.scene)["choice"] == "weapon:Maul"


@pytest.mark.parametrize(("die", "choice"), [(1, "mount:Pistol"), (6, "system:Paint")])
def test_it_gives_up_its_least_useful_part(die, choice):
    pistol = RIFLE | {"name": "Pistol", "damage": {"kinetic": "1d3"}}
    sheet = {"weapons": [RIFLE, pistol], "features": ["Glue charge", {"name": "Paint"}]}
    fight = duel("lancer", sheet)
    fight.do("damage", units=["A"], amount="10", dice={"check": [3, die]})
    assert play(fight)["choice"] == choice


@pytest.mark.parametrize("game", GAMES)
def test_it_does_not_stop_in_a_fire(game):
    fire = [{"at": [q, r], "terrain": "hazard", "hazard": "fire"} for q in (3, 4, 5) for r in (-1, 0, 1)]
    fight = duel(game, {"weapons": []}, at=[20, 0], map={"hexes": fire})
    assert not {tuple(each["at"]) for each in fire}.intersection(map(tuple, decide(fight.scene)["path"]))


@pytest.mark.parametrize(("called", "choice"), [("torso", "yes"), ("left_arm", "no")])
def test_it_rolls_with_a_blow_to_the_torso_alone(called, choice):
    fight = duel("mecha", {"abilities": ["roll_with_it"]}, GUNS["mecha"], turns=["B", "A"])
    fight.do("attack", "B", weapon="Rifle", target="A", called=called, dice={"attack": [9], "defence": [1]})
    assert decide(fight.scene)["choice"] == choice


@pytest.mark.parametrize(("defence", "choice"), [([9], "yes"), ([10, 10, 5], "no")])
def test_it_keeps_a_reroll_that_could_hardly_hit(defence, choice):
    fight = duel("mecha", {"abilities": ["second_chance"]}, {"reflexes": 8})
    fight.do("attack", "A", weapon="Rifle", target="B", dice={"attack": [1], "defence": defence})
    assert decide(fight.scene)["choice"] == choice


@pytest.mark.parametrize(("ammo", "salvo"), [(60, None), (12, 3)])
def test_it_fires_part_of_a_salvo_when_missiles_are_few(ammo, salvo):
    rack = {"name": "Rack", "kind": "missile", "range": 8, "damage": 4, "fire": "salvo", "burst": 6}
    fight = duel("mecha", {"ma": 0, "weapons": [rack | {"ammo": ammo}]}, {"reflexes": 10})
    assert decide(fight.scene).get("salvo") == salvo


@pytest.mark.parametrize(("friends", "abilities"), [("", []), ("PQR", ["smoke_launcher"])])
def test_it_gives_up_a_shot_for_smoke_only_to_cover_several(friends, abilities):
    beside = {key: {"at": at} for key, at in zip(friends, [[-1, 0], [-1, 1], [0, -1]], strict=False)}
    fight = duel("mecha", {"ma": 0, "abilities": ["smoke_launcher"]}, **beside)
    assert used([decide(fight.scene)]) == abilities
