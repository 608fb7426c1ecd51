"""What a player is told before moving and while aiming."""

import pytest
from msgspec.structs import replace

from combat.conformance import Nonconforming
from combat.conformance.darkness import darkened
from combat.conformance.enemy_sheets import enemy_sheets_leave_no_trace
from combat.conformance.playing import RandomPlay
from combat.dice.rolling import RandomDice
from combat.engine.commands import GM
from combat.engine.fog.watching import posts_seen, watchers_of
from combat.engine.history import play
from combat.projection import forecasts
from combat.projection.questions import AskForecast, AskPlan, PlannedMove
from combat.projection.replies import reply_to
from combat.scenarios.scenario import parse_json, scenario_from
from tests.support.fights import PLAYER, game, scenario

RIFLE = {"sheet": {"hp": 20, "weapons": ["laser rifle"]}}


def demo(name):
    return scenario_from(parse_json(game(name).demo.read_bytes(), "demo"), "demo", find_ruleset=game)


def forecast(table, to, actor=PLAYER):
    return table.ask("forecast", actor, unit="A", move={"offer": "move", "pick": {"hex": to}})


def aimed(table, actor=GM, **fields):
    offer = next(each.id for each in table.ask("offers", actor, unit="A").offers if each.group == "attack")
    return table.ask("plan", actor, unit="A", offer=offer, pick={"unit": "B"}, **fields)


def ground(*cells, **more):
    return {"hexes": [{"at": at, "terrain": terrain} for at, terrain in cells]} | more


@pytest.mark.parametrize("lighting", [lambda each: each, darkened], ids=["lit", "dark"])
@pytest.mark.parametrize("name", ["skirmish", "swn", "lancer", "mecha"])
def test_the_forecast_chance_is_the_one_previewed_after_really_moving(name, lighting):
    world, compared = RandomPlay(lighting(demo(name)), 1), 0
    table = world.table
    for index, decision in world.decisions(120):
        asked, before = decision.question, table.state
        world.send(index, decision)
        if not (asked and decision.plan.path) or decision.plan.attacks:
            continue
        outcome, move = table.commits[-1], PlannedMove(asked.offer, asked.pick, asked.options)
        if outcome.state.prompt or any(entry.rolls for entry in outcome.entries):
            continue
        seen = reply_to(table.ruleset, before, decision.actor, AskForecast(asked.unit, move))
        if getattr(seen, "at", None) != table.state.units[asked.unit].at:
            continue
        for enemy in seen.enemies:
            for shot in enemy.shots:
                plan = reply_to(
                    table.ruleset, table.state, decision.actor, AskPlan(asked.unit, shot.offer, shot.pick)
                )
                assert next(odds.chance for odds in plan.attacks if odds.target == enemy.unit) == shot.chance
                compared += 1
    assert compared


@pytest.mark.parametrize(
    ("name", "cover"),
    [("swn", "Heavy cover"), ("lancer", "Hard cover"), ("mecha", "Partial cover"), ("skirmish", "Cover")],
)
def test_cover_is_against_each_enemy_in_the_games_own_word(name, cover):
    table = scenario(
        ruleset=name, map=ground(([2, 0], "barricade")), A={"at": [0, 0]}, B={"at": [6, 0]}, C={"at": [-6, 0]}
    )
    assert {each.unit: (each.sight, each.cover.label) for each in forecast(table, [1, 0]).enemies} == {
        "B": ("yes", cover),
        "C": ("yes", "No cover"),
    }


def test_an_enemy_behind_a_building_neither_sees_nor_can_be_shot():
    table = scenario(
        ruleset="swn", map=ground(([3, 0], "building")), A={"at": [1, -2]} | RIFLE, B={"at": [5, 0]}
    )
    assert forecast(table, [1, 0]).enemies == ()
    assert [each.unit for each in forecast(table, [3, -3]).enemies] == ["B"]


@pytest.mark.parametrize(("light", "sight"), [(0, "maybe"), (1, "yes")])
def test_in_the_dark_it_is_left_open_whether_an_enemy_has_dark_sight(light, sight):
    table = scenario(
        ruleset="swn",
        fog="sight",
        map={"dark": True},
        A={"at": [0, 0], "dark_sight": 9, "light": light},
        B={"at": [6, 0]},
    )
    assert [each.sight for each in forecast(table, [2, 0]).enemies] == [sight]


def test_an_enemy_that_only_the_movers_light_shows_is_lost_by_walking_away():
    table = scenario(
        ruleset="swn", fog="sight", map={"dark": True}, A={"at": [0, 0], "light": 3} | RIFLE, B={"at": [3, 0]}
    )
    assert forecast(table, [1, 0]).enemies[0].shots
    assert forecast(table, [-2, 0]).enemies == ()


def test_a_move_that_takes_the_action_says_why_there_is_no_attack():
    table = scenario(ruleset="swn", turns=["A", "B"], A={"at": [0, 0]} | RIFLE, B={"at": [6, 0]})
    table.do("move", "A", path=[[1, 0]])
    seen = forecast(table, [2, 0])
    assert seen.cannot_attack
    assert [each.shots for each in seen.enemies] == [()]


def test_a_crowd_is_cut_to_the_nearest():
    crowd = [{"id": f"e{q}-{r}", "at": [q, r]} for q in range(4, 9) for r in range(6)]
    seen = forecast(scenario(ruleset="swn", A={"at": [0, 0]} | RIFLE, units=crowd), [1, 0])
    assert (len(seen.enemies), seen.left_out) == (16, 14)


def test_only_whoever_commands_a_unit_gets_its_forecast():
    table = scenario(ruleset="swn", A={"at": [0, 0], "side": "enemies"}, P={"at": [4, 0]})
    assert "do not command" in forecast(table, [1, 0]).refused


def _tougher(sheet):
    if hasattr(sheet, "locations"):
        parts = {key: replace(each, armor=each.armor + 3) for key, each in sheet.locations.items()}
        return replace(sheet, locations=parts)
    names = {"ac", "armor", "evasion", "e_defense", "hp", "max_hp"}.intersection(sheet.__struct_fields__)
    return replace(sheet, **{name: value + 1 for name in names if (value := getattr(sheet, name))})


@pytest.mark.parametrize("name", ["swn", "lancer", "mecha"])
def test_planning_gives_away_nothing_from_an_enemys_sheet(name):
    enemy_sheets_leave_no_trace(darkened(demo(name)), 1, 40, _tougher)


def test_using_an_enemys_own_senses_is_caught(monkeypatch):
    def leaking(scene, unit, enemy):
        return "yes" if any(posts_seen(scene, watchers_of(scene, [enemy]), [scene.post(unit)])) else "no"

    monkeypatch.setattr(forecasts, "sight_of", leaking)
    with pytest.raises(Nonconforming, match="gives an enemy's sheet away"):
        enemy_sheets_leave_no_trace(demo("skirmish"), 1, 40)


def test_a_player_is_told_only_of_their_own_dice_until_they_may_read_the_sheet():
    gun = {"name": "gun", "damage": "1d6", "skill": "projectile", "range": 50, "max_range": 50}
    table = scenario(
        ruleset="swn",
        A={"at": [0, 0], "sheet": {"weapons": [gun]}},
        B={"at": [3, 0], "sheet": {"hp": 5, "max_hp": 10}},
    )
    plan = aimed(table)
    [known], [unknown] = plan.damage, aimed(table, PLAYER).damage
    assert (known.amount, known.share, known.down) == pytest.approx((3.5, 0.35, plan.attacks[0].chance / 3))
    assert (unknown.amount, unknown.share, unknown.down) == (pytest.approx(3.5), None, None)
    table.do("configure", show_damage=True)
    assert aimed(table, PLAYER).damage == (known,)
    table.do("configure", show_defences=False)
    assert aimed(table, PLAYER).damage == (unknown,)


def _wounded(sheet):
    if hasattr(sheet, "locations"):
        torso = replace(sheet.locations["torso"], kills=1, armor=0)
        return replace(sheet, locations=sheet.locations | {"torso": torso})
    return replace(sheet, hp=min(sheet.hp, 4), **{"structure": 1} if hasattr(sheet, "structure") else {})


@pytest.mark.parametrize("name", ["swn", "lancer", "mecha"])
@pytest.mark.slow
def test_the_chance_of_a_kill_is_what_the_dice_bear_out(name):
    world, tried = RandomPlay(demo(name), 3), 0
    ruleset = world.table.ruleset
    for index, decision in world.decisions(150):
        if tried < 3 and decision.plan and len(decision.plan.damage) == 1 and not decision.plan.provokes:
            key, state = decision.plan.damage[0].target, world.table.state
            units = {
                each.id: replace(each, orders="never", ability_orders="never")
                for each in state.units.values()
            }
            units[key] = replace(units[key], sheet=_wounded(units[key].sheet))
            state = replace(state, units=units)
            plan = reply_to(ruleset, state, GM, decision.question)
            ends = [
                play(ruleset, state, GM, plan.command, RandomDice(seed), number=0, key="", recall=None).state
                for seed in range(200)
            ]
            if plan.damage[0].down is not None and not any(end.prompt for end in ends):
                tried += 1
                fallen = sum(not ruleset.describe(end.units[key], world.table.scene).health for end in ends)
                assert fallen / len(ends) == pytest.approx(plan.damage[0].down, abs=0.1), plan.command
        world.send(index, decision)
    assert tried


def test_stabilising_waits_to_be_confirmed():
    table = scenario(
        ruleset="swn",
        A={"at": [0, 0]},
        P={"at": [1, 0], "sheet": {"hp": 0, "max_hp": 5, "statuses": ["dying"]}},
    )
    assert [each.confirm for each in table.ask("offers", unit="A").offers if each.id == "stabilise:P"] == [
        True
    ]


@pytest.mark.parametrize("after", [None, {"offer": "move", "pick": {"hex": [1, 0]}}])
@pytest.mark.parametrize(
    ("name", "weapon"),
    [
        ("swn", "laser rifle"),
        ("lancer", {"name": "gun", "range": 10, "damage": {"kinetic": "2d6"}}),
        ("mecha", {"name": "gun", "kind": "beam", "range": 10, "damage": "4"}),
    ],
)
def test_the_chance_of_a_takedown_leaves_out_an_ability_that_is_still_secret(name, weapon, after):
    hide = {"name": "Thick hide", "do": [{"kind": "modify", "stat": "damage_taken", "amount": "-2"}]}
    plain, armed = (
        scenario(
            ruleset=name,
            turns=["A", "B"],
            show_damage=True,
            A={"at": [0, 0], "sheet": {"weapons": [weapon]}},
            B={"at": [4, 0], "sheet": {"abilities": abilities}},
        )
        for abilities in ([], [hide])
    )
    assert aimed(plain, PLAYER, after=after).damage[0].down is not None
    assert aimed(plain, PLAYER, after=after) == aimed(armed, PLAYER, after=after)
    assert aimed(plain, GM, after=after).damage != aimed(armed, GM, after=after).damage
