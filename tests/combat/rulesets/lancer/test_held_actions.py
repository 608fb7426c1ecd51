"""Prepare, Jammed, Shut down and reminders, as they meet other actions."""

import pytest

from tests.combat.rulesets.lancer.fights import (
    BLADE,
    GUN,
    HIT,
    end_turns,
    in_turns,
    mech,
    no_shot,
)
from tests.combat.rulesets.lancer.items.acting import facing, invade, statuses, use
from tests.support.fights import PLAYER
from tests.support.lancer_items import built


def test_no_reaction_is_taken_while_a_prepared_action_is_held():
    fight = facing(distance=1, weapons=[BLADE], reactions="always")
    fight.do("ready", "A")
    end_turns(fight, 1)
    assert not fight.do("move", "B", path=[[1, -1]])["attacks"]
    fight.do("drop_prepared", "A")
    assert fight.do("move", "B", path=[[2, -1]])["attacks"]


def prepared(**sheet):
    fight = in_turns(house_rules={"strict_prepare": True}, A=mech(0, weapons=[GUN], **sheet), B=mech(4))
    fight.do("ready", "A")
    return fight


@pytest.mark.parametrize(
    ("verb", "fields", "held"),
    [
        ("move", {"path": [[1, 0]]}, []),
        ("boost", {"path": [[1, 0]]}, []),
        ("attack", {"weapon": "gun", "target": "B"}, []),
        ("overcharge", {}, []),
        ("stand", {}, ["prone"]),
    ],
)
def test_a_prepared_action_must_be_dropped_before_moving_or_acting(verb, fields, held):
    fight = prepared(statuses=held)
    assert "holds a prepared action" in fight.refusal(verb, "A", **fields)
    fight.do("drop_prepared", "A")
    fight.do(verb, "A", **fields, dice=HIT)


def test_a_prepared_boost_is_taken_in_anothers_turn():
    fight = prepared()
    end_turns(fight, 1)
    fight.do("boost", "A", path=[[1, 0]])
    assert (fight.unit("A").at, fight.unit("A").readied) == ((1, 0), None)


@pytest.mark.parametrize("verb", ["move", "boost"])
def test_in_a_scenario_file_moving_or_acting_gives_up_a_prepared_action(verb):
    fight = facing(weapons=[GUN])
    fight.do("ready", "A")
    fight.do(verb, "A", path=[[1, 0]])
    end_turns(fight, 1)
    assert "not A's turn" in no_shot(fight)


def test_the_jammed_get_nothing_from_an_allys_tech():
    patch = {
        "name": "Patch",
        "use": {"kind": "activated", "cost": "quick_tech"},
        "choose": [{"kind": "units"}],
    }
    patch["do"] = [{"kind": "heal", "amount": "3", "type": "overshield"}]
    fight = facing(patch, others={"P": built(0, 1, statuses=["jammed"]), "Q": built(1, 0)})
    assert "Jammed" in fight.refusal("bolster", "A", target="P")
    assert fight.refusal("use", "A", ability="Patch", target="P")
    use(fight, "Patch", target="Q")
    assert fight.sheet("Q").overshield == 3


def test_shutting_down_ends_only_the_conditions_that_tech_caused():
    fight = facing(target={"npc": None, "statuses": ["shredded"]})
    invade(fight, "")
    end_turns(fight, 1)
    fight.do("shut_down", "B")
    assert statuses(fight) == {"shredded", "shut_down"}


def test_a_reminder_reaches_only_its_own_side():
    note = {
        "name": "Note",
        "text": "Wave.",
        "use": {"kind": "triggered", "on": "acted"},
        "do": [{"kind": "remind"}],
    }
    fight = facing(target={"abilities": [note]})
    end_turns(fight, 1)
    fight.do("boost", "B")
    assert fight.log()[-1] == "B: remember Note. Wave."
    assert not any("Note" in line for line in fight.log(PLAYER))
