"""What the form of a sheet is told while it is being edited. Nothing here reads a fight or stores anything."""

from typing import Any

import msgspec
from msgspec import Struct

from combat.dice.rolling import Dice
from combat.engine.building import Hint, TaskControl
from combat.engine.display import Part
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.state import S


class ChosenTask(Struct, frozen=True, forbid_unknown_fields=True):
    at: str
    label: str
    answer: str = ""


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """`before` is the last sheet that the form was told is sound."""

    before: dict[str, Any]
    sheet: dict[str, Any]
    task: ChosenTask | None = None


class Advice(Struct, frozen=True):
    hints: tuple[Hint, ...]
    tasks: tuple[TaskControl, ...]
    diagram: tuple[Part, ...]


class Draft(Struct, frozen=True):
    """`changes` replace fields of the sheet. One with a `refusal` has no advice. `outcome` is the task's."""

    changes: dict[str, Any] = {}
    advice: Advice | None = None
    refusal: str | None = None
    outcome: Hint | None = None


def sheet_schema(ruleset: Ruleset[Any]) -> dict[str, Any]:
    schema = msgspec.json.schema(ruleset.sheet_type)
    for kind, layout in ruleset._builder.layouts.items():
        schema["$defs"][kind.__name__]["layout"] = msgspec.to_builtins(layout)
    return schema


def draft_of(ruleset: Ruleset[S], edit: Edit, dice: Dice) -> Draft:
    builder = ruleset._builder
    try:
        typed = ruleset.read_sheet(edit.sheet)
        before = _read_or(ruleset, edit.before, typed)
        sheet = _read_again(ruleset, typed, builder.followed(before, typed))
    except Refusal as refusal:
        failure = Hint(edit.task.at, "First correct the value that is marked.", True) if edit.task else None
        return Draft(refusal=refusal.text, outcome=failure)
    outcome = None
    if edit.task:
        sheet, outcome = _performed(ruleset, sheet, edit.task, dice)
    old, new = as_written(before), as_written(sheet)
    # Reading also tidies text, which must not change under the cursor unless something else has to.
    has_followed = sheet != typed or any(
        new[key] != old[key] and edit.sheet.get(key) == edit.before.get(key) for key in new
    )
    changes = {key: new[key] for key in new if has_followed and new[key] != edit.sheet.get(key)}
    controls = tuple(task.control for task in builder.tasks(sheet))
    return Draft(
        changes, Advice(tuple(builder.hints(sheet)), controls, builder.diagram(sheet)), None, outcome
    )


def as_written(sheet: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(sheet), type=dict[str, Any])


def _read_or(ruleset: Ruleset[S], raw: dict[str, Any], otherwise: S) -> S:
    """A form that was refused opens with a sheet that cannot be read."""
    try:
        return ruleset.read_sheet(raw)
    except Refusal:
        return otherwise


def _read_again(ruleset: Ruleset[S], read: S, changed: S) -> S:
    return read if changed == read else ruleset.read_sheet(as_written(changed))


def _performed(ruleset: Ruleset[S], sheet: S, chosen: ChosenTask, dice: Dice) -> tuple[S, Hint]:
    offered = {(task.control.at, task.control.label): task for task in ruleset._builder.tasks(sheet)}
    task = offered.get((chosen.at, chosen.label))
    if task is None or (task.control.asks == "choice" and chosen.answer not in task.control.choices):
        return sheet, Hint(chosen.at, "That no longer applies to this sheet.", warns=True)
    try:
        changed, text = task.perform(chosen.answer, dice)
        return _read_again(ruleset, sheet, changed), Hint(chosen.at, text)
    except Refusal as refusal:
        cause = refusal.text.partition(": ")[2] if refusal.text.startswith("sheet.") else refusal.text
        return sheet, Hint(chosen.at, cause, warns=True)
