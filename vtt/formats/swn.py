"""Stars Without Number rosters: the NPC template of its Foundry system, and which way AC runs."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import msgspec

from combat.dice.notation import BadNotation, parse
from combat.dice.odds import average
from combat.scenarios.errors import BadInput
from vtt.formats.parsed import ImportQuestion, ReadContext, listed
from vtt.formats.rosters.cells import BadCell, escaped, is_blank, number_of, unescaped
from vtt.formats.rosters.reading import Dialect, Rewritten
from vtt.formats.rosters.rows import GM_NOTES, PART
from vtt.formats.rosters.tables import RosterRow, RosterTable

T = TypeVar("T")

# An AC of 10 is the same in both directions.
_PIVOT = 10
HIGHEST_LEVEL = 100
_RENAMED = {"ab": "attack_bonus", "movement": "move", "hp_max": "max_hp", "dmg_num_attacks": "attacks"}
_WEAPON = ("dmg", "dmg_bonus", "dmg_name")
_AS_TEXT = ("trauma_die", "trauma_rating", "shock_dmg", "shock_ac")
_NOTED = ("species", "hd", *_AS_TEXT, "description")
_FOUNDRY_COLUMNS = frozenset({*_RENAMED, *_WEAPON, *_AS_TEXT, "hd"})
SAVES = ("physical", "mental", "evasion", "tech", "luck")
# An NPC's attack bonus is all that it adds, so it is untrained in nothing.
WEAPON_SKILLS = ("melee", "primitive", "projectile", "energy", "gunnery")
_TRAINED = "; ".join(f"{skill}: 0" for skill in WEAPON_SKILLS)
_MADE = ("hp", "hit_dice", "level", "weapons", "skills", *(f"saves.{save}" for save in SAVES), GM_NOTES)


def _rewrite(table: RosterTable, context: ReadContext) -> Rewritten:
    is_foundry = not _FOUNDRY_COLUMNS.isdisjoint(table.keys)
    rewritten = _from_foundry(table, context) if is_foundry else Rewritten(table)
    table, warnings, questions = _with_descending_ac(_with_secret_notes(rewritten.table), is_foundry, context)
    return Rewritten(table, (*warnings, *rewritten.warnings), (*questions, *rewritten.questions))


def _with_secret_notes(table: RosterTable) -> RosterTable:
    """Before this game's sheets had notes, a lone `notes` column was the GM's. A player must not read it now."""
    if GM_NOTES in table.keys:
        return table
    headers = [
        GM_NOTES if key == "notes" else header for key, header in zip(table.keys, table.headers, strict=True)
    ]
    return replace(table, headers=headers)


def _with_descending_ac(table: RosterTable, is_foundry: bool, context: ReadContext) -> Rewritten:
    if "ac" not in table.keys:
        return Rewritten(table)
    index = table.keys.index("ac")
    scores = {row.number: ac for row in table.rows if (ac := _cell(table, row, index, number_of)) is not None}
    odd = [number for number, ac in scores.items() if (ac < _PIVOT if is_foundry else ac > _PIVOT)]
    if not odd and not is_foundry:
        return Rewritten(table)
    # Only our own template and exports have the `part` column.
    usual = "descending" if PART in table.keys else "" if odd else "ascending"
    options = {"ascending": "Ascending: higher is better", "descending": "Descending: lower is better"}
    doubt = f"Row {odd[0]} has AC {scores[odd[0]]}, which could run either way. " if odd else ""
    question = context.ask("ac", f"{doubt}Which way does this file's AC run?", options, usual)
    if question.chosen != "ascending":
        return Rewritten(table, questions=(question,))
    rows = [
        RosterRow(
            number,
            [*cells[:index], str(20 - scores[number]), *cells[index + 1 :]] if number in scores else cells,
        )
        for number, cells in table.rows
    ]
    warning = "The file's AC is ascending. Ours descends, so each becomes 20 minus it."
    return Rewritten(replace(table, rows=rows), (warning,), (question,))


def ask_movement(context: ReadContext) -> tuple[ImportQuestion, int]:
    """The question, and what its answer multiplies a speed from Foundry by."""
    question = context.ask(
        "movement",
        "How far do they move?",
        {
            "written": "As written, and halved in combat",
            "doubled": "The written distance in each combat move",
        },
        "written",
        hint="Foundry gives a person 10 m. Here a person has 20 m, which combat halves.",
    )
    return question, 2 if question.chosen == "doubled" else 1


def _from_foundry(table: RosterTable, context: ReadContext) -> Rewritten:
    """Where the file also has one of our columns, that one is kept."""
    keys = table.keys
    ours = [_RENAMED.get(key, key) for key in keys]
    if twice := next((key for key in ours if key and ours.count(key) > 1), None):
        raise BadInput(f'{table.place}, header row: two columns both give "{twice[:40]}". Remove one.')
    consumed = {*_WEAPON, *_NOTED, "type", "skill", "save", "saves"}
    kept = [index for index, key in enumerate(keys) if key not in consumed and key not in _MADE]
    question, factor = ask_movement(context)
    rows, unarmed = [], []
    for row in table.rows:
        cells = list(row.cells)
        if "movement" in keys and (move := _cell(table, row, keys.index("movement"), number_of)) is not None:
            cells[keys.index("movement")] = str(move * factor)
        made = _made(table, keys, row) if sum(bool(cell.strip()) for cell in cells) > 1 else {}
        made |= {
            key: cell for key, cell in zip(keys, cells, strict=True) if key in _MADE and not is_blank(cell)
        }
        if made and not made.get("weapons"):
            unarmed.append(cells[keys.index("name")].strip()[:40])
        rows.append(
            RosterRow(row.number, [*(cells[index] for index in kept), *(made.get(key, "") for key in _MADE)])
        )

    warnings = []
    if "hd" in keys and "hp" not in keys:
        warnings.append("Hit points are the average of the hit dice, rounded down. A bare number counts d8s.")
    if unarmed:
        warnings.append(
            f"These have no damage, so they are unarmed until you give them a weapon: {listed(unarmed)}."
        )
    if any(not is_blank(row.cells[keys.index(key)]) for key in _AS_TEXT if key in keys for row in table.rows):
        warnings.append("Shock and trauma are not in these rules, and are kept as text in the GM's notes.")
    headers = [*(_RENAMED.get(keys[index], table.headers[index]) for index in kept), *_MADE]
    return Rewritten(
        RosterTable(table.place, headers, rows), tuple(warnings), (question,) * ("movement" in keys)
    )


def _made(table: RosterTable, keys: list[str], row: RosterRow) -> dict[str, str]:
    def cell(key: str, read: Callable[[str], T]) -> T | None:
        return _cell(table, row, keys.index(key), read) if key in keys else None

    notes = (f"{key.replace('_', ' ').capitalize()}: {text}" for key in _NOTED if (text := cell(key, str)))
    made = {GM_NOTES: "\n".join(notes).replace("Hd: ", "Hit dice: ", 1), "skills": _TRAINED}
    if hit_dice := cell("hd", hit_dice_of):
        made |= {"hit_dice": str(hit_dice[0]), "hp": str(cell("hp_max", number_of) or hit_dice[1])}
        made["level"] = str(min(HIGHEST_LEVEL, hit_dice[0]))
    if (skill := cell("skill", number_of)) is not None:
        made["skills"] += f"; perception: {skill}"
    if save := cell("save", number_of) or cell("saves", number_of):
        made |= {f"saves.{name}": str(save) for name in SAVES}
    bonus = cell("dmg_bonus", number_of)
    if damage := cell("dmg", _dice):
        weapon = {
            "name": cell("dmg_name", str) or "attack",
            "damage": f"{damage}{bonus:+}" if bonus else damage,
        }
        made["weapons"] = escaped(msgspec.json.encode([weapon]).decode())
    elif bonus:
        made[GM_NOTES] += f"\nDamage bonus: {bonus:+}"
    return made


def _cell(table: RosterTable, row: RosterRow, index: int, read: Callable[[str], T]) -> T | None:
    try:
        return None if is_blank(row.cells[index]) else read(unescaped(row.cells[index]))
    except (BadCell, BadNotation) as cause:
        raise table.fault(row, str(cause), table.headers[index]) from None


def _dice(text: str) -> str:
    return "" if re.fullmatch(r"(?i)(by )?weapon|wpn", text) else str(parse(text))


def hit_dice_of(text: str) -> tuple[int, int]:
    """How many, and their average."""
    if "d" not in text.lower():
        count = number_of(text, whole=False)
        return max(1, int(count)), max(1, int(count * 4.5))
    dice = parse(text)
    return sum(term.number for term in dice.terms), max(1, int(average(dice)))


DIALECT = Dialect("swn", _FOUNDRY_COLUMNS, _rewrite)
