"""A fault in a game's steps refuses the command, and leaves the fight as it was."""

import pytest

from combat.dice.rolling import RandomDice
from combat.engine.actions import Action, Preview
from combat.engine.fight import MAX_STEPS, Fight
from combat.engine.gm.units import MAX_UNITS
from combat.engine.resolve import read_command
from combat.engine.steps import Step
from combat.hexes.coords import ORIGIN
from tests.support import skirmish
from tests.support.fights import scenario


class Scripted(Step[skirmish.Sheet], frozen=True, tag="scripted"):
    does: str

    def run(self, fight):
        unit = fight.write(fight.unit(self.unit), hp=fight.unit(self.unit).sheet.hp + 1)
        match self.does:
            case "repeat":
                fight.then(self)
            case "double":
                fight.then(self, self)
            case "run inside":
                fight.then(Scripted(unit=self.unit, does="repeat"))
                fight.run()
            case "ask again":
                fight.ask(self, unit, "Again?")
            case "ask twice":
                fight.ask(self, unit, "First?")
                fight.ask(self, unit, "Second?")

    def answered(self, fight, choice):
        if self.does == "ask again":
            self.run(fight)


class Begin(Action[skirmish.Sheet], frozen=True, tag="begin"):
    does: str

    def preview(self, scene):
        return Preview()

    def perform(self, fight):
        fight.then(Scripted(unit=self.unit, does=self.does))


class Faulty(skirmish.Skirmish):
    actions = (Begin,)
    steps = (Scripted,)


def faulty(orders="ask"):
    fight = scenario("A . B", A={"orders": orders})
    fight.ruleset = Faulty()
    return fight


@pytest.mark.parametrize("does", ["repeat", "double", "run inside", "ask again"])
def test_steps_that_never_end_are_refused(does, caplog):
    fight = faulty(orders="always")
    before = fight.state
    assert "never came to an end" in fight.refusal("begin", "A", does=does)
    assert fight.state is before
    assert "The last step was Scripted(" in caplog.text
    fight.do("begin", "A", does="nothing more")
    assert fight.sheet("A").hp == 4


def test_a_second_question_cannot_replace_the_first():
    fight = faulty()
    assert "two questions at once" in fight.refusal("begin", "A", does="ask twice")
    assert (fight.state.prompt, fight.sheet("A").hp) == (None, 3)


def test_an_answer_may_ask_the_next_question():
    fight = faulty()
    fight.do("begin", "A", does="ask again")
    assert fight.do("answer", choice="yes")["prompt"]["text"] == "Again?"
    assert len(fight.state.stack) == 1


def test_an_attack_on_the_largest_fight_is_far_from_the_limit():
    """Lancer queues the most: a hit, its damage, Structure and knockback are each a step for every target."""
    weapon = {"name": "nova", "pattern": {"shape": "burst", "size": 4}, "damage": {"energy": "15"}}
    weapon["tags"] = {"knockback": 1}
    crowd = [
        {"at": at, "orders": "never", "sheet": {"evasion": 0}} for at in ORIGIN.within(4) if at != ORIGIN
    ]
    table = scenario(ruleset="lancer", A={"at": ORIGIN, "sheet": {"weapons": [weapon]}}, units=crowd)
    fight = Fight(table.ruleset, table.state, RandomDice(1))
    read_command(table.ruleset, {"do": "attack", "unit": "A", "weapon": "nova"}).perform(fight)
    fight.run()
    assert 1 < fight._steps_queued / len(crowd) < MAX_STEPS / MAX_UNITS / 5
