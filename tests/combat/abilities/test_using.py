import pytest

from combat.engine.storage.encoding import encode_change, encode_entries
from combat.tactics.autopilot import decide
from tests.combat.abilities.written import (
    action,
    armed,
    badges,
    counter,
    damage,
    duel,
    modify,
    on,
    part,
    passive,
)
from tests.combat.rulesets.lancer.fights import end_turns, odds, offered, shoot
from tests.support.fights import PLAYER

ENEMY = part("units", among="enemies", range=8)
CLOUD = part("area", size=1, range=8)


def use(fight, name="It", unit="A", **fields):
    return fight.do("use", unit, ability=name, **fields)


def test_several_targets_share_one_roll_and_each_saves_for_half():
    save = part("save", save="hull", failed=[damage("1d6"), part("condition", condition="slowed")], half=True)
    fight = duel([action(save, choose=[ENEMY | {"count": 2}])], C=armed(3, 0), D=armed(0, 3))
    assert "at most 2" in fight.refusal("use", "A", ability="It", targets=["B", "C", "D"])
    plan = fight.ask("plan", PLAYER, unit="A", offer="use:It", pick={"unit": "C"}, options={"also.B": True})
    assert [(each.target, each.chance) for each in plan.attacks] == [
        ("B", pytest.approx(0.45)),
        ("C", pytest.approx(0.45)),
    ]
    use(fight, targets=["C", "B"], dice={"damage": [5], "check": [15, 2]})
    assert [(fight.sheet(each).hp, fight.sheet(each).statuses) for each in "BC"] == [
        (27, ()),
        (25, ("slowed",)),
    ]


def test_an_option_picks_a_branch():
    branch = part(
        "if",
        when=[part("picked", option="Pull")],
        do=[part("push", distance=2, pull=True)],
        otherwise=[part("push")],
    )
    fight = duel([action(branch, choose=[ENEMY, part("option", options=["Push", "Pull"])])])
    use(fight, target="B", option="pull")
    use(fight, target="B")
    assert fight.unit("B").at == (4, 0)
    assert "Push, Pull" in fight.refusal("use", "A", ability="It", target="B", option="Spin")


def test_moving_and_teleporting_provoke_nothing():
    slip, blink = (
        action(part("move"), choose=[part("path")]),
        action(part("teleport"), name="Blink", choose=[part("hex", range=4)]),
    )
    fight = duel([slip, blink], C=armed(1, 0) | {"orders": "ask"})
    assert "has 2" in fight.refusal("use", "A", ability="It", path=[[-1, 0], [-2, 0], [-3, 0]])
    assert use(fight, path=[[-1, 0], [-2, 0]])["prompt"] is None
    assert "no room" in fight.refusal("use", "A", ability="Blink", aim=[1, 0])
    use(fight, "Blink", aim=[2, 0])
    assert fight.unit("A").at == (2, 0)


@pytest.mark.parametrize(
    ("per", "turns", "after_fight"),
    [("turn", 1, True), ("round", 2, True), ("scene", None, True), ("mission", None, False)],
)
def test_uses_come_back(per, turns, after_fight):
    fight = duel([action(limit={"per": per})])
    use(fight)
    for passed in range(1, 3):
        fight.do("end_turn")
        assert (fight.sheet("A").ability_usage == {}) == (turns is not None and passed >= turns)
    assert (fight.ruleset.after_fight(fight.sheet("A")).ability_usage == {}) == after_fight
    assert fight.ruleset.rested(fight.sheet("A")).ability_usage == {}


def test_limits_that_are_shared_count_each_target_or_recharge():
    shared = {"limit": {"shared": "Grenades"}}
    fight = duel([action(**shared), action(name="Other", **shared)])
    use(fight)
    assert "no uses left" in offered(fight)["use:Other"].refused
    fight = duel([action(damage(1), choose=[ENEMY], limit={"each_target": True})], C=armed(3, 0))
    use(fight, target="B")
    use(fight, target="C")
    assert "already been used on B" in fight.refusal("use", "A", ability="It", target="B")
    fight = duel([action(limit={"uses": 0, "recharge": 5})])
    use(fight)
    for face, refused in ((4, "It has not recharged."), (5, None)):
        fight.do("end_turn")
        fight.do("end_turn", dice={"recharge": [face]})
        assert offered(fight)["use:It"].refused == refused


def test_abilities_share_a_pool_and_strain_fills_up():
    pool = [{"name": "Psi", "most": 5}, {"name": "Strain", "most": 1, "counts": "strain"}]
    cheap = action(spends=[{"counter": "psi", "amount": 2}])
    dear = action(name="Dear", spends=[{"counter": "Psi"}, {"counter": "Strain"}])
    fight = duel(turns="free", P=armed(0, 2, cheap, dear, counters=pool))
    use(fight, unit="P")
    use(fight, "Dear", "P")
    assert (counter(fight, "P", "Psi"), counter(fight, "P", "Strain")) == (2, 1)
    assert "has room for 0" in fight.refusal("use", "P", ability="Dear")
    assert [each.now for each in fight.ruleset.after_fight(fight.sheet("P")).counters] == [2, 1]
    assert [each.now for each in fight.ruleset.rested(fight.sheet("P")).counters] == [5, 0]


def test_a_mark_is_its_givers_and_moves_when_it_is_given_again():
    mark = action(part("apply", name="Quarry", lasts="scene", exclusive=True), choose=[ENEMY])
    hunt = passive(modify("attack"), name="Hunt", when=[part("has", name="quarry", mine=True)])
    fight = duel([mark, hunt], turns="free", C=armed(3, 1), P=armed(0, 2, hunt))
    use(fight, target="B")
    assert [odds(fight, unit).attack["modifier"] for unit in "AP"] == [1, 0]
    use(fight, target="C")
    assert [odds(fight, target=each).attack["modifier"] for each in "BC"] == [0, 1]
    fight.do("end_combat")
    assert fight.state.lasting == {}


def test_a_named_condition_carries_a_number_and_rules_of_its_own():
    tick = on("turn_start", damage("poisoned", "me"), name="Poison")
    poison = part("apply", name="Poisoned", value=2, stacks=True, do=[modify("attack", -1)], abilities=[tick])
    fight = duel([action(poison, choose=[ENEMY])])
    use(fight, target="B")
    use(fight, target="B")
    assert badges(fight, "B", PLAYER)["Poisoned 4"].note == "From A's It. Ends as B's next turn ends."
    fight.do("end_turn")
    assert (fight.sheet("B").hp, odds(fight, "B", "A").attack["modifier"]) == (26, -1)
    fight.do("end_turn")
    assert badges(fight, "B") == {}


def test_an_effect_for_one_roll_is_kept_until_it_has_counted():
    fight = duel([action(part("apply", lasts="scene", once=True, do=[modify("save")]))], turns="free")
    use(fight)
    shoot(fight)
    fight.do("check", "A")
    assert "It" in badges(fight, "A")
    fight.do("check", "A", against=12)
    assert "It" not in badges(fight, "A")


def test_an_area_lasts_covers_hurts_and_ends():
    smoke = part(
        "lasting_area", do=[part("grant", trait="cover")], on_entering=[damage(2)], each_turn=[damage(1)]
    )
    fight = duel([action(smoke, choose=[CLOUD])])
    use(fight, aim=[5, 0])
    assert odds(fight).modifier("cover") == -1
    assert [len(each.hexes) for each in fight.view(PLAYER).areas] == [7]
    fight.do("end_turn")
    fight.do("move", "B", path=[[6, 0], [7, 0], [6, 0], [5, 0]])
    assert fight.sheet("B").hp == 27
    end_turns(fight, 2)
    assert fight.view().areas == ()


def test_an_area_is_known_only_as_far_as_its_ground_is_seen():
    fight = duel(
        turns="free",
        fog="sight",
        map={"sight_range": 5},
        C=armed(9, 0, action(part("lasting_area"), choose=[CLOUD])),
    )
    use(fight, unit="C", aim=[6, 0])
    (shown,) = fight.view(PLAYER).areas
    assert (set(shown.hexes), "C" in shown.label) == ({(5, 0)}, False)


def test_what_is_dismissible_can_be_switched_off_and_goes_with_its_holder():
    fight = duel([action(part("apply", lasts="scene", dismissible=True))], turns="free")
    use(fight)
    fight.do("switch_off", "A", ability="It")
    assert "switch_off:It" not in offered(fight)
    use(fight)
    fight.do("remove_units", units=["A"])
    assert fight.state.lasting == {}


def test_our_own_abilities_are_named_by_id_and_a_tech_attack_is_used_like_any_other():
    fight = duel(["static_spike", "gnat_drone"])
    assert use(fight, "static_spike", target="B", dice={"attack": [15]}).attack["hit"]
    assert (fight.sheet("B").heat, fight.sheet("B").statuses) == (1, ("jammed",))
    use(fight, "Gnat drone", aim=[2, 0])
    assert fight.unit("A-drone").sheet.weapons[0].name == "Stinger"


def test_a_use_on_a_sheet_with_thirty_stores_under_4_kb():
    shot = part("save", save="hull", failed=[damage(2), part("apply", do=[modify("attack", -1)])])
    many = [
        action(shot, name=f"It {n}", text="Lore. " * 100, choose=[ENEMY], limit={"uses": 3})
        for n in range(30)
    ]
    fight = duel(many)
    for n in range(30):
        before = fight.state
        use(fight, f"It {n}", target="B", dice={"check": [1 if n < 9 else 20]})
        assert len(encode_change(before, fight.state) + encode_entries(fight.commits[-1].entries)) < 4000


def test_the_autopilot_uses_what_it_has_never_met():
    nuke = action(damage(20), name="Nuke", cost="quick", choose=[ENEMY])
    boost = action(part("apply", do=[modify("attack")]), name="Boost up", limit={"uses": 1})
    aim = on("attacking", modify("attack"), name="Aim", optional=True)
    fight, commands = duel([nuke, boost, aim, action(name="Endless", do=[damage(1)], choose=[ENEMY])]), []
    while fight.state.turn.active == "A":
        commands.append(command := decide(fight.scene))
        fight.do(command.pop("do"), **command)
    # It overcharges for the second.
    assert [each["ability"] for each in commands if "ability" in each] == ["Boost up", "Nuke", "Nuke"]
    assert [each["switches"] for each in commands if "weapon" in each] == [{"Aim": 1}]


@pytest.mark.parametrize(
    ("effect", "picks"),
    [(part("push", distance=2), {}), (part("teleport", to="target"), {"aim": [7, 0]})],
    ids=["pushed", "teleported"],
)
def test_an_area_takes_effect_on_a_unit_that_is_put_in_it(effect, picks):
    fire = action(part("lasting_area", on_entering=[damage(2)]), name="Fire", choose=[CLOUD])
    fight = duel([fire, action(effect, choose=[ENEMY, *[part("hex", range=9)] * len(picks)])])
    use(fight, "Fire", aim=[8, 0])
    use(fight, target="B", **picks)
    assert (fight.unit("B").at, fight.sheet("B").hp) == ((7, 0), 28)


def test_the_card_shows_figures_as_lasting_effects_leave_them():
    fight = duel([action(part("apply", do=[modify("evasion", 3), modify("speed", -1)]))])
    use(fight)
    stats = {each.label: each.value for each in fight.view(PLAYER).units["A"].card.stats}
    assert (stats["Evasion"], stats["Speed"]) == ("11", "3")


def test_a_bent_attack_says_so_in_its_preview_and_in_the_log():
    fight = duel(C=armed(12, 0, armor=2))
    bend = {
        "range": 2,
        "damage": "4",
        "damage_type": "energy",
        "ignores_armor": True,
        "half_damage": True,
        "free": True,
    }
    options = {f"bend.{name}": value for name, value in bend.items()}
    plan = fight.ask("plan", PLAYER, unit="A", offer="attack:gun", pick={"unit": "C"}, options=options)
    assert plan.attacks[0].damage == "4 kinetic + 4 (By hand), as energy, AP (By hand), halved (By hand)"
    assert shoot(fight, target="C", bend=bend).attack["damage"] == 4
    assert (fight.sheet("A").turn.spent, "bends the attack by hand" in fight.log(PLAYER, last=1)[0]) == (
        0,
        True,
    )
