"""Every kind of question stops part-way when it is cancelled, and leaves nothing half done."""

import pytest

from combat import work
from combat.hexes.coords import ORIGIN
from combat.work import WorkLimit, WorkStopped
from tests.support.fights import scenario

BLAST = {"name": "bomb", "range": 12, "pattern": {"shape": "blast", "size": 2}}
SHEETS = {
    "swn": {"weapons": ["knife", "rifle", BLAST], "skills": {"melee": 1}},
    "lancer": {"weapons": [{"name": "rifle", "range": 12, "damage": {"kinetic": "1"}}, BLAST]},
    "mecha": {"weapons": [{"name": "rifle"}, BLAST]},
    "skirmish": {},
}
QUESTIONS = {
    "offers": {"kind": "offers", "unit": "A"},
    "sheet": {"kind": "sheet", "unit": "A"},
    "reach": {"kind": "aim", "unit": "A", "offer": "move"},
    "danger": {"kind": "aim", "unit": "A", "offer": "move", "danger": True},
    "path": {"kind": "plan", "unit": "A", "offer": "move", "pick": {"hex": [2, 1]}},
    "targets": {"kind": "aim", "unit": "A", "offer": "attack:rifle"},
    "placements": {"kind": "aim", "unit": "A", "offer": "attack:bomb"},
    "pattern": {"kind": "plan", "unit": "A", "offer": "attack:bomb", "pick": {"hex": [3, 0]}},
    "suggestion": {"kind": "suggestion"},
}
CASES = [(game, name) for game in ("swn", "lancer", "mecha") for name in QUESTIONS]
# An outside game calls no checkpoint of its own.
CASES += [("skirmish", name) for name in ("reach", "danger", "path", "suggestion")]


class CancelledAfter(WorkLimit):
    def __init__(self, checkpoints):
        super().__init__(seconds=60)
        self.left = checkpoints

    def _check(self):
        self.left -= 1
        if self.left < 0:
            self.cancel()
        super()._check()


def crowded(game):
    places = [at for at in ORIGIN.within(6) if at.distance(ORIGIN) > 3][::9]
    enemies = [{"at": at, "sheet": SHEETS[game]} for at in places]
    # A terrain of its own, so that the board has remembered nothing.
    ground = {"radius": 7, "hexes": [{"at": [1, -2], "terrain": "building"}]}
    hero = {"at": [0, 0], "sheet": SHEETS[game]}
    return scenario(ruleset=game, turns=["A"], fog="sight", map=ground, A=hero, units=enemies)


@pytest.mark.parametrize(("game", "name"), CASES)
def test_a_question_stops_wherever_it_is_and_is_answered_whole_the_next_time(game, name, monkeypatch):
    monkeypatch.setattr(work, "_CHECKPOINTS_PER_READING", 1)
    fight, stops = crowded(game), 0
    while True:
        try:
            with CancelledAfter(3**stops).applied():
                reply = fight.ask(**QUESTIONS[name])
            break
        except WorkStopped:
            stops += 1
    assert stops >= 2
    assert getattr(reply, "refused", None) is None
    assert reply == crowded(game).ask(**QUESTIONS[name])
