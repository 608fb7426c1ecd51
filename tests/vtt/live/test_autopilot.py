from combat.engine.commands import GM
from combat.service import CommitLog, begin, submit
from combat.tactics.autopilot import decide
from tests.support.fights import scenario
from vtt.live import autopilot
from vtt.live.frames import FrameBuilder


def test_a_stop_on_another_process_overtakes_the_command_being_worked_out(db, monkeypatch):
    fight = scenario("A . . B", ruleset="swn", turns=["B", "A"])
    fight.do("autopilot", sides=["enemies"])
    encounter = begin(fight.state).pk

    def decide_slowly(scene):
        assert submit(encounter, GM, {"do": "autopilot"}) is None
        return decide(scene)

    monkeypatch.setattr(autopilot, "decide", decide_slowly)
    autopilot.play_autopilot(FrameBuilder(encounter))
    head = CommitLog(encounter).head
    assert (head.number, head.entries[0].words) == (1, ("The autopilot stops.",))
