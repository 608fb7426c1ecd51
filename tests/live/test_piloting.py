from combat.engine.commands import GM
from combat.service import CommitLog, begin, submit
from combat.tactics.autopilot import decide
from tests.fights import scenario
from vtt.live import piloting
from vtt.live.feeds import Feeds


def test_a_stop_on_another_process_overtakes_the_command_being_worked_out(db, monkeypatch):
    fight = scenario("A . . B", ruleset="swn", turns=["B", "A"])
    fight.do("autopilot", sides=["enemies"])
    encounter = begin(fight.state).pk

    def decide_slowly(scene):
        assert submit(encounter, GM, {"do": "autopilot"}) is None
        return decide(scene)

    monkeypatch.setattr(piloting, "decide", decide_slowly)
    piloting.play_autopilot(Feeds(encounter))
    head = CommitLog(encounter).head
    assert (head.number, head.entries[0].words) == (1, ("The autopilot stops.",))
