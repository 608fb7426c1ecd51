"""The two-worlds check for what is on an enemy's sheet."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from combat.conformance.playing import RandomPlay, require
from combat.conformance.two_worlds import PLAYER, questions_before, require_same_replies
from combat.engine.offers import Pick
from combat.engine.state import PARTY, Unit
from combat.projection.questions import AskForecast, AskOffers, Offers, PlannedMove
from combat.projection.replies import reply_to
from combat.scenarios.scenario import Scenario


def enemy_sheets_leave_no_trace(
    scenario: Scenario, seed: int, commands: int, rewritten: Callable[[Any], Any] = lambda sheet: sheet
) -> None:
    """Whatever the enemies' senses, orders and `rewritten` sheets, a player who plans gets the same replies.

    Such worlds would soon part ways, so the second is made afresh from the first before each of the player's actions.
    """

    def altered(unit: Unit[Any]) -> Unit[Any]:
        if unit.side == PARTY or PARTY in unit.scanned_by:
            return unit
        return replace(unit, sight_range=2, dark_sight=40, orders="always", sheet=rewritten(unit.sheet))

    settings = replace(scenario.state.settings, show_defences=False)
    scenario = scenario._replace(state=replace(scenario.state, settings=settings))
    plays, asked = (RandomPlay(scenario, seed), RandomPlay(scenario, seed)), 0
    for index, decision in plays[0].decisions(commands):
        if decision.actor.role == "player":
            last, questions = (
                plays[0].table.commits[-1],
                [*questions_before(decision), *_steps_aside(plays[0], index)],
            )
            units = {key: altered(unit) for key, unit in last.state.units.items()}
            plays[1].table.commits = [last._replace(state=replace(last.state, units=units))]
            require_same_replies(plays, "an enemy's sheet", questions)
            asked += len(questions)
        plays[0].send(index, decision)
    require(asked, "No player planned anything, so the play proves nothing.")


def _steps_aside(play: RandomPlay, way: int) -> list[AskForecast]:
    """Random play seldom moves, so the unit with the turn also weighs a step in each way that it has of moving."""
    table = play.table
    if (unit := table.state.units.get(table.state.turn.active or "")) is None:
        return []
    listed, pick = (
        reply_to(table.ruleset, table.state, PLAYER, AskOffers(unit.id)),
        Pick(hex=unit.at.step(way)),
    )
    offers = listed.offers if isinstance(listed, Offers) else ()
    return [
        AskForecast(unit.id, PlannedMove(each.id, pick))
        for each in offers
        if each.aim == "path" and not each.refused
    ]
