import json
import re

import pytest

from combat.engine import silhouettes
from combat.engine.looks import silhouette_off_the_map
from combat.engine.refusals import Refusal
from combat.engine.silhouettes import SILHOUETTES, Role
from combat.rulesets.lancer.display.looks import silhouette_for_role
from tests.support.fights import PLAYER, SPECTATOR, game, scenario

GAMES = ("swn", "lancer", "mecha")
GROUP_OF = {name: group for group, names in SILHOUETTES.items() for name in names}


def look(ruleset, sheet, actor=PLAYER, **fields):
    return scenario("A . . . B . .", ruleset=ruleset, B={"sheet": sheet} | fields).view(actor).units["B"].look


def fitting(ruleset, name, sheet, side="enemies"):
    return silhouette_off_the_map(game(ruleset), name, side, game(ruleset).read_sheet(sheet))


def assert_one_each(named_sheets):
    kinds = {(re.sub(r" \d+$", "", name), sheet["silhouette"]) for name, sheet in named_sheets}
    assert len(kinds) == len({name for name, _ in kinds}) == len({shape for _, shape in kinds}) > 1
    assert {shape for _, shape in kinds} <= GROUP_OF.keys()


@pytest.mark.parametrize("name", GAMES)
def test_every_ready_made_has_a_silhouette_of_its_own(name):
    assert_one_each((each.name, each.sheet) for each in game(name).library().ready_made)


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_unit_in_a_demo_has_a_silhouette_of_its_own(name):
    assert_one_each(
        (unit["name"], unit["sheet"]) for unit in json.loads(game(name).demo.read_bytes())["units"]
    )


def test_every_role_offers_silhouettes_that_exist():
    roles = [each for each in vars(silhouettes).values() if isinstance(each, Role)]
    assert {name for role in roles for name in role.usual} <= GROUP_OF.keys()
    assert {group for role in roles for group in role.groups} <= SILHOUETTES.keys()


@pytest.mark.parametrize("name", GAMES)
def test_a_ready_made_that_was_stored_without_one_gets_one_of_its_kind(name):
    for each in game(name).library().ready_made:
        found = fitting(name, each.name, each.sheet | {"silhouette": ""})
        assert GROUP_OF[found] == GROUP_OF[each.sheet["silhouette"]], each.name


@pytest.mark.parametrize(
    ("ruleset", "name", "sheet", "silhouette"),
    [
        ("swn", "Pirate captain", {}, "pirate-captain"),
        ("swn", "Snipers 12", {}, "hood"),
        ("swn", "Dire wolf", {}, "wolf-head"),
        ("swn", "Old tank", {"kind": "vehicle", "tank": True}, "battle-tank"),
        ("lancer", "Spike", {"frame": "Mastiff"}, "hound"),
        ("lancer", "Gnat drone", {"kind": "drone"}, "delivery-drone"),
        ("mecha", "Medic", {"scale": "human"}, "doctor-face"),
        ("mecha", "Medic", {"scale": "human", "silhouette": "crown"}, "crown"),
    ],
)
def test_a_name_suggests_a_silhouette_unless_one_is_chosen(ruleset, name, sheet, silhouette):
    assert fitting(ruleset, name, sheet) == silhouette


def test_a_person_is_never_given_a_machines_silhouette_by_their_name():
    assert GROUP_OF[fitting("swn", "Tank", {})] == "People"


def test_a_beast_stays_one_whatever_it_holds():
    beast = {"weapons": [{"name": "Claws"}]}
    assert {GROUP_OF[fitting("swn", "Zorn", beast | {"wielding": each})] for each in ("Claws", None)} == {
        "Creatures"
    }


@pytest.mark.parametrize("icon", ["star", "skull"])
def test_an_outside_games_own_choice_of_icon_is_shown(icon, monkeypatch):
    ruleset = game("skirmish")
    body = ruleset.body
    monkeypatch.setattr(ruleset, "body", lambda unit: body(unit)._replace(icon=icon))
    assert look("skirmish", {}).silhouette == f"icon-{icon}"


def test_numbered_copies_look_alike():
    assert len({fitting("swn", f"Zorn {number}", {}) for number in range(20)}) == 1


def test_a_class_shows_on_a_character_but_not_on_an_opponent():
    def by_class(side):
        classes = ("warrior", "expert", "psychic")
        return {fitting("swn", "Zorn", {"character_class": each}, side) for each in classes}

    assert (len(by_class("players")), len(by_class("enemies"))) == (3, 1)


def test_lancers_roles_differ_at_each_size():
    roles = ("Striker", "Defender", "Artillery", "Controller", "Support", "Biological")
    for size in (1, 2):
        found = {silhouette_for_role("Zorn", role, size) for role in roles}
        assert len(found) == len(roles)
        assert found <= GROUP_OF.keys()


@pytest.mark.parametrize("name", GAMES)
def test_an_unknown_silhouette_is_refused_briefly(name):
    with pytest.raises(Refusal) as refusal:
        game(name).read_sheet({"silhouette": "teapot"})
    assert "silhouette" in refusal.value.text
    assert "teapot" in refusal.value.text
    assert len(refusal.value.text) < 300


@pytest.mark.parametrize(
    ("ruleset", "sheet", "state"),
    [
        ("swn", {}, None),
        ("swn", {"statuses": ["dead"]}, "dead"),
        ("swn", {"statuses": ["dying"]}, "dying"),
        ("swn", {"statuses": ["stable"]}, "down"),
        ("swn", {"statuses": ["unconscious"]}, "down"),
        ("swn", {"statuses": ["routed"]}, "routed"),
        ("swn", {"kind": "vehicle", "statuses": ["routed"]}, "routed"),
        ("swn", {"kind": "vehicle", "hp": 0, "max_hp": 9}, "wrecked"),
        ("lancer", {"statuses": ["destroyed"]}, "wrecked"),
        ("lancer", {"kind": "pilot", "statuses": ["destroyed"]}, "down"),
        ("mecha", {"locations": {"torso": {"kills": 0, "max_kills": 9}}}, "wrecked"),
        ("mecha", {"scale": "human", "locations": {"torso": {"kills": 0, "max_kills": 9}}}, "dead"),
        ("mecha", {"scale": "human", "statuses": ["unconscious"]}, "down"),
    ],
)
def test_each_way_of_falling_has_its_state_and_keeps_the_silhouette(ruleset, sheet, state):
    seen = look(ruleset, sheet | {"silhouette": "hood"})
    assert (seen.state, seen.silhouette) == (state, "hood")


def test_the_dying_show_the_rounds_that_their_badge_does():
    fight = scenario("A . B", ruleset="swn", A={"sheet": {"statuses": ["dying"], "rounds_dying": 2}})
    unit = fight.view(SPECTATOR).units["A"]
    assert f"Dying: {unit.look.rounds_left} rounds" in [badge.label for badge in unit.card.badges]


def test_only_the_gm_sees_that_a_unit_is_dormant():
    fight = scenario("A . . B", ruleset="swn", start=False, B={"dormant": True})
    assert fight.view().units["B"].look.state == "dormant"
    assert [fight.view(each).units["B"].look.state for each in (PLAYER, SPECTATOR)] == [None, None]


def test_a_mob_thins_and_tells_players_no_more_than_its_bar():
    def figures(left):
        sheet = {"kind": "mob", "mob_size": "large", "hit_dice": left, "max_hit_dice": 80}
        return scenario(ruleset="swn", B={"at": [0, 0], "sheet": sheet}).view(PLAYER).units["B"].look.figures

    assert [figures(left) for left in (80, 44, 36, 1)] == [21, 11, 11, 3]
