"""Abilities in an outside game: the example one, which opts in, and one that does not."""

import runpy

import pytest
from msgspec import Struct

from combat.abilities.hook import RulesetWithAbilities
from combat.conformance import CHECKS
from combat.engine.actions import Action, Preview
from combat.engine.display import Badge, Condition
from combat.engine.offers import Direct
from combat.engine.refusals import Refusal
from combat.engine.resolve import read_command
from combat.engine.ruleset import Library, ReadyMade, Ruleset
from combat.engine.steps import Step
from combat.scenarios.scenario import scenario_from
from tests.combat.abilities import generating
from tests.combat.abilities.written import action, badges, damage, modify, on, part, passive
from tests.support import fights
from tests.support.servers import ROOT

EXAMPLE = runpy.run_path(str(ROOT / "docs/example-game/snowballs/__init__.py"))
Snowballs, SNOWBALLS = EXAMPLE["Snowballs"], EXAMPLE["RULESET"]
HIT, MISS = {"attack": [6, 6]}, {"attack": [1, 1]}


class WetSheet(EXAMPLE["Sheet"], frozen=True):
    statuses: tuple[str, ...] = ()


class Slush(Snowballs):
    id = "slush"
    sheet_type = WetSheet
    conditions = (Condition("soaked", Badge("Soaked", "down")),)
    ability_catalogue = (
        action(part("deploy", name="Snowman", like="Snowman"), choose=[part("hex")], id="build"),
    )

    def library(self):
        return Library(ready_made=(ReadyMade("Snowman", "", {"warmth": 1}),))

    def offers(self, scene, unit):
        yield from super().offers(scene, unit)

    def set_condition(self, fight, unit, condition, on):
        fight.write(unit, statuses=(condition,) * on)


class OwnSheet(Struct, frozen=True):
    warmth: int = 3
    aim: int = 0
    done: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ("juggling",)
    counters: int = 2


class Juggle(Step, frozen=True, tag="ability_use"):
    def run(self, fight):
        fight.tell(fight.unit(self.unit), " juggles.")


class OwnUse(Action, frozen=True, tag="use"):
    def preview(self, scene):
        return Preview()

    def perform(self, fight):
        fight.then(Juggle(unit=self.unit))


def without_abilities():
    """A game with its own meaning for every name that abilities have."""

    class Throw(EXAMPLE["AttackAction"], frozen=True, tag="attack"):
        def preview(self, scene):
            return Preview(
                attacks=(EXAMPLE["Odds"](self.unit, self.chosen_target(scene).id, "", (), 1, harm=0.3),)
            )

        def perform(self, fight):
            roll = EXAMPLE["AttackRoll"](self.preview(fight).attacks[0], 1, True)
            fight.tell(fight.unit(self.unit), " hits.", attack=roll)
            fight.ruleset.damage(fight, self.chosen_target(fight), 1, "cold")

    def offers(self, scene, unit):
        throw = EXAMPLE["AtUnit"](lambda target: Throw(unit=unit.id, weapon="", target=target.id))
        yield next(Snowballs.offers(self, scene, unit))
        yield EXAMPLE["Offer"]("throw", "Throw", "target", "attack", throw)
        yield EXAMPLE["Offer"]("use:juggling", "Juggle", "star", "action", Direct(OwnUse(unit=unit.id)))

    own = {name: value for name, value in vars(Snowballs).items() if not name.startswith("_")}
    own |= {
        "sheet_type": OwnSheet,
        "actions": (EXAMPLE["Move"], Throw, OwnUse),
        "steps": (EXAMPLE["Moving"], Juggle),
        "offers": offers,
    }
    return type("Plain", (Ruleset,), own | {"abilities": ["juggling"]})()


GAMES = {"snowballs": SNOWBALLS, "slush": Slush(), "plain": without_abilities()}


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    for module in (fights, generating):
        monkeypatch.setattr(module, "game", GAMES.__getitem__)


def park(mine=(), theirs=(), ruleset="snowballs", **sheet):
    a = {"at": [0, 0], "sheet": {"abilities": mine} | sheet}
    b = {"at": [3, 0], "orders": "never", "ability_orders": "ask", "sheet": {"abilities": theirs}}
    return fights.scenario(ruleset=ruleset, turns=["A", "B"], A=a, B=b)


def throw(fight, dice):
    return fight.do("attack", "A", weapon="snowball", target="B", dice=dice)


def test_an_ability_from_the_catalogue_costs_the_games_action_and_heals_by_its_rules():
    fight = park(["cocoa"], warmth=1)
    fight.do("use", "A", ability="cocoa", target="A")
    assert (fight.sheet("A").warmth, fight.log()[-1]) == (2, "A warms up.")
    assert "only once a turn" in fight.refusal("attack", "A", weapon="snowball", target="B")
    assert "no uses left" in fight.refusal("use", "A", ability="cocoa", target="A")
    assert fight.sheet("A").ability_usage
    assert not SNOWBALLS.after_fight(fight.sheet("A")).ability_usage


def test_only_a_free_ability_follows_the_turns_action():
    fight = park(["cocoa", action(damage(1), choose=[part("units", range=5)], limit={"per": "mission"})])
    throw(fight, MISS)
    assert "only once a turn" in fight.refusal("use", "A", ability="cocoa", target="A")
    fight.do("use", "A", ability="It", target="B")
    assert fight.sheet("B").warmth == 2
    assert SNOWBALLS.after_fight(fight.sheet("A")).ability_usage
    assert not SNOWBALLS.rested(fight.sheet("A")).ability_usage


def test_modifiers_reach_the_odds_and_an_enemys_is_secret_until_it_has_counted():
    fight = park(
        [passive(modify("attack", 2), name="Mittens")], [passive(modify("attacks_against", -1), name="Duck")]
    )

    def reasons():
        plan = fight.ask("plan", fights.PLAYER, unit="A", offer="throw", pick={"unit": "B"})
        return [each.label for each in plan.attacks[0].modifiers]

    assert reasons() == ["Aim", "Mittens"]
    assert throw(fight, {"attack": [3, 3]}).attack["total"] == 7
    fight.do("end_turn")
    fight.do("end_turn")
    assert reasons() == ["Aim", "Mittens", "Duck"]


@pytest.mark.parametrize(("dice", "warmth"), [(HIT, 2), (MISS, 3)])
def test_an_attacks_result_sets_off_a_reaction(dice, warmth):
    fight = park(theirs=[on("was_hit", damage(1, "attacker"), optional=True)])
    if throw(fight, dice)["prompt"]:
        fight.do("answer", choice="yes")
    assert fight.sheet("A").warmth == warmth


def test_a_test_of_health_reads_the_games_description():
    hurt = passive(modify("attack", 3), when=[part("figure", figure="health", at_most=50)])
    bonuses = [park([hurt], warmth=each).preview_of("attack", "A", weapon="", target="B") for each in (3, 1)]
    assert [each.modifier("ability") for each in bonuses] == [None, 3]


def test_conditions_and_ready_made_units_are_the_games_own_and_offers_are_added_once():
    soak = action(part("condition", condition="soaked"), choose=[part("units", range=5)])
    fight = park([soak, "build", action(part("apply", to="me"), name="Scarf")], ruleset="slush")
    assert [each.id for each in fight.ask("offers", unit="A").offers].count("use:build") == 1
    fight.do("use", "A", ability="It", target="B")
    fight.do("use", "A", ability="build", aim=[1, 0])
    fight.do("use", "A", ability="Scarf")
    assert fight.sheet("B").statuses == ("soaked",)
    assert [each.sheet.warmth for each in fight.state.units.values() if each.name == "Snowman"] == [1]
    assert "Scarf" in badges(fight, "A")


@pytest.mark.parametrize(
    ("ability", "cause"),
    [
        (passive(part("resist")), 'no effect "resist"'),
        (passive(modify("speed")), "Choose from: attack, attacks_against"),
        (on("about_to_be_hit", damage(1)), "not one of this game's events"),
        (action(part("condition", condition="soaked")), "This game has none"),
        ("tea", "not in the catalogue, which has: cocoa"),
    ],
)
def test_what_the_hook_cannot_carry_out_is_refused(ability, cause):
    with pytest.raises(Refusal, match=cause):
        SNOWBALLS.read_sheet({"abilities": [ability]})


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"sheet_type": OwnSheet}, "must extend SheetWithAbilities"),
        ({"actions": (OwnUse,)}, 'the tag "use"'),
        ({"steps": (Juggle,)}, 'the tag "ability_use"'),
    ],
)
def test_a_game_that_opts_in_wrongly_is_told_why(members, cause):
    with pytest.raises(TypeError, match=cause):
        type("Wrong", (Snowballs,), members)()


def test_a_game_that_does_not_opt_in_keeps_its_own_names():
    assert not isinstance(GAMES["plain"], RulesetWithAbilities)
    fight = park(["juggling"], ruleset="plain")
    fight.do("use", "A")
    assert fight.log()[-1] == "A juggles."
    with pytest.raises(Refusal, match="no command"):
        read_command(GAMES["plain"], {"do": "switch_off"})
    units = [{"id": "a", "side": "players", "at": [0, 0]}, {"id": "b", "at": [2, 0]}]
    demo = scenario_from({"ruleset": "plain", "units": units}, "demo", find_ruleset=GAMES.get)
    for check in CHECKS:
        check(demo, 1, commands=60)


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("fog", "seed"), [("off", 1), ("sight", 2)])
def test_the_design_holds_with_random_abilities(fog, seed, check):
    check(generating.demo_with_random_abilities("snowballs", seed, fog), seed, commands=80)
