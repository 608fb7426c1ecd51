"""A character's token follows the changes that are made to its sheet in the roster."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.commands import ROSTER, Actor, FollowRoster, RosterUpdate
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.sheets.applying import changed, comparable, summed, value_at
from combat.engine.sheets.changes import Change
from combat.engine.state import S, Unit


def updated(ruleset: Ruleset[S], unit: Unit[S], update: RosterUpdate) -> Unit[S]:
    """Its baseline takes the same changes, so that they do not count as the fight's."""
    baseline = unit.baseline or update.baseline
    changes = (
        changes_for_token(ruleset, unit.sheet, update.changes) if update.to_token is None else update.to_token
    )
    return replace(
        unit,
        name=update.name,
        picture=update.picture,
        sheet=changed(ruleset, unit.sheet, changes),
        baseline=baseline and summed(baseline, update.changes),
        roster_revision=update.revision,
    )


def changes_for_token(ruleset: Ruleset[S], sheet: S, changes: Sequence[Change]) -> list[Change]:
    """Health that only rose with its most, as for a level, does not raise the fallen or grow back a limb."""
    rises = {(each.path, each.new - each.old) for each in changes if each.kind == "number"}
    start, kept = comparable(ruleset, sheet), list[Change]()
    for change in changes:
        *owner, field = change.path
        if change.kind == "number" and field == ruleset._health_field and change.new > change.old > 0:
            with_its_most = ((*owner, f"max_{field}"), change.new - change.old) in rises
            if with_its_most and value_at(summed(start, kept), change.path) == 0:
                continue
        kept.append(change)
    return kept


def follow(fight: Fight[S], actor: Actor, command: FollowRoster) -> None:
    if actor != ROSTER:
        raise Refusal("roster_only", "Change the sheet in the roster, and its token will follow.")
    for update in command.updates:
        before = fight.unit(update.unit)
        if before.roster_revision != update.seen:
            raise Refusal("stale", f"{before.name} has followed the roster already.")
        unit = updated(fight.ruleset, before, update)
        unit = fight.put(replace(unit, at=fight.free_hex_near(unit)) if fight.in_play(unit) else unit)
        if (back := fight.state.take_back) and back.unit.id == unit.id:
            fight.change(take_back=replace(back, unit=updated(fight.ruleset, back.unit, update)))
        if unit.sheet != before.sheet:
            fight.ruleset._abilities.sheet_written(fight, unit)
            fight.tell(unit, "'s sheet is brought up to date.", kind="gm", only_side=unit.side)
