import random

import msgspec
import pytest

from combat.engine.storage.encoding import changed, encode_change
from combat.engine.storage.patches import Patch, diff, patched
from combat.hexes.coords import ORIGIN
from tests.support.fights import scenario

PLACES = [at for at in ORIGIN.within(9) if at.distance(ORIGIN) > 2][:150]
EVENTS = [
    {"id": f"e{n}", "when": {"on": "round_start", "round": 9}, "do": [{"kind": "say", "text": "Boo! " * 20}]}
    for n in range(40)
]


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("move", {"unit": "A", "path": [[1, 0]]}),
        ("remove_prop", {"prop": "crate"}),
        ("set_edge", {"at": PLACES[3], "direction": 0, "kind": "open_door"}),
        ("change_scenery", {"at": PLACES[3], "direction": 0, "change": "break"}),
        ("set_lamp", {"at": PLACES[3], "radius": 9}),
        ("set_pin", {"at": [0, 0], "title": "Here"}),
        ("set_events", {"events": EVENTS[1:]}),
    ],
)
def test_one_change_among_many_things_stores_little(verb, fields):
    fight = scenario(
        ruleset="swn",
        A={"at": [0, 0]},
        B={"at": [0, 2]},
        props=[{"name": "Key", "carrier": "A"}, *({"name": "Crate", "at": at} for at in PLACES)],
        events=EVENTS,
        map={
            "edges": [{"at": at, "direction": 0, "kind": "door"} for at in PLACES],
            "lights": [{"at": at, "radius": 1} for at in PLACES],
            "pins": [{"at": at, "notes": "A loose board."} for at in sorted(PLACES)],
        },
    )
    before = fight.state
    fight.do(verb, **fields)
    change = encode_change(before, fight.state)
    assert len(change) < 2500
    assert changed(fight.ruleset, before, msgspec.json.decode(change, type=Patch)) == fight.state


@pytest.mark.parametrize("seed", range(20))
def test_any_edit_of_a_long_list_is_rebuilt(seed):
    chance = random.Random(seed)

    def item():
        return {"name": "x" * 100, "number": chance.randrange(8)}

    old = [item() for _ in range(12)]
    new = chance.sample(old, 12) if seed % 4 == 0 else list(old)
    for _ in range(seed):
        at = chance.randrange(len(new) + 1)
        new[at : at + chance.randrange(3)] = [item() for _ in range(chance.randrange(3))]
    assert patched({"list": old}, diff({"list": old}, {"list": new}, into_lists=True)) == {"list": new}
