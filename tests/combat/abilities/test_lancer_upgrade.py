"""A Lancer fight of format 1, stopped at a prompt with boons, a burst and a rider still waiting."""

import msgspec

from combat.engine.resolve import Outcome
from combat.engine.storage.encoding import encode_state, read_state
from tests.combat.abilities.written import badges
from tests.combat.rulesets.lancer.fights import GUN, end_turns, in_turns, mech, odds
from tests.support.fights import Table


def released():
    fight = in_turns(A=mech(0, weapons=[GUN], features=["Spotting net"]), B=mech(5, orders="ask", hp=30))
    state = msgspec.json.decode(encode_state(fight.state))
    del state["lasting"], state["known_by"]
    a = state["units"]["A"]
    a["sheet"]["features"][0]["running"] = True
    a["sheet"]["boons"] = [{"name": "Redline", "accuracy": 2, "bonus_damage": "1d6", "applies_to": "ranged"}]
    a["timers"] = [{"condition": "boon:Redline", "clock": "A", "turns": 1, "edge": "end"}]
    affliction = {"conditions": ["slowed"], "lasts": "scene", "save": None}
    state["stack"] = [
        {"step": "on_hit", "unit": "B", "attacker": "A", "affliction": affliction, "boon": None},
        {
            "step": "blow",
            "unit": "B",
            "attacker": "A",
            "dealt": {"kinetic": 6},
            "ap": False,
            "can_brace": True,
        },
    ]
    choices = [{"id": "yes", "label": "Brace"}, {"id": "no", "label": "Take 6"}]
    state["prompt"] = {"unit": "B", "words": ["Brace?"], "choices": choices, "token": "prompt-1"}
    return Table(fight.ruleset, Outcome(read_state(fight.ruleset, msgspec.json.encode(state), 1).state, ()))


def test_the_prompt_is_answered_either_way_and_the_rider_follows():
    for choice, hp, statuses in (("yes", 27, ("braced", "slowed")), ("no", 24, ("slowed",))):
        fight = released()
        assert fight.do("answer", choice=choice)["prompt"] is None
        assert (fight.sheet("B").hp, fight.sheet("B").statuses) == (hp, statuses)


def test_a_boon_ends_when_it_would_have_and_a_burst_can_be_switched_off():
    fight = released()
    fight.do("answer", choice="no")
    assert odds(fight).attack["modifier"] == 3
    end_turns(fight, 2)
    assert (odds(fight).attack["modifier"], fight.sheet("A").boons, list(badges(fight, "A"))) == (
        1,
        (),
        ["Spotting net"],
    )
    fight.do("switch_off", "A", feature="Spotting net")
    assert (odds(fight).attack["modifier"], fight.sheet("A").features[0].running) == (0, False)
