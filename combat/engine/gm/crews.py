"""The GM puts a pilot into a machine or on foot, at any time and from any distance."""

from combat.engine import crew
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import pilot_of
from combat.engine.state import S, Unit


def put_aboard(fight: Fight[S], unit: Unit[S], machine_id: str | None) -> None:
    """With no machine, the unit is put on foot, or its pilot is if it is itself a machine."""
    if fight.ruleset._crew.built_in_role(unit):
        _put_built_in(fight, unit, machine_id)
    elif machine_id is None:
        _put_on_foot(fight, pilot_of(fight, unit) or unit)
    elif unit.aboard != machine_id:
        machine = crew.require_seat(fight, unit, machine_id)
        if other := pilot_of(fight, machine):
            _put_on_foot(fight, other)
        is_unseen = unit.aboard is not None
        unit = crew.get_out(fight, unit) if is_unseen else unit
        fight.tell("The GM puts ", unit, " aboard ", machine, ".", kind="gm", secret=is_unseen)
        crew.get_in(fight, unit, machine)


def _put_on_foot(fight: Fight[S], pilot: Unit[S]) -> None:
    if pilot.aboard is not None:
        fight.tell("The GM puts ", crew.get_out(fight, pilot), " on foot.", kind="gm")


def _put_built_in(fight: Fight[S], unit: Unit[S], machine_id: str | None) -> None:
    rules = fight.ruleset._crew
    if fight.state.draft:
        raise Refusal(
            "draft", "This pilot is part of the machine's sheet. Put the encounter on the table first."
        )
    if machine_id is None:
        if rules.built_in_role(unit) == "crewed":
            rules.put_out(fight, unit)
        return
    machine = fight.unit(machine_id)
    if (rules.built_in_role(unit), rules.built_in_role(machine)) != ("pilot", "machine"):
        raise Refusal("no_seat", "Only a pilot on foot can be put aboard, and only an empty machine.")
    rules.put_in(fight, unit, machine)
