"""The form of a sheet: its layout, what it says beside each figure, and gaining a level."""

from collections.abc import Iterator
from functools import partial
from types import MappingProxyType

from msgspec.structs import asdict, replace

from combat.abilities.editor.building import SHARED_SECTIONS, line, shared_hints
from combat.dice.rolling import Dice
from combat.engine.building import FormSection, Hint, SheetBuilder, Task, TaskControl, fix, whole_number
from combat.rulesets.swn.display.cards import reach_text
from combat.rulesets.swn.sheet.classes import hit_die
from combat.rulesets.swn.sheet.figures import Figure, class_figures, followed, modifier_figures
from combat.rulesets.swn.sheet.levels import next_level, rolled_hit_points
from combat.rulesets.swn.sheet.model import HIGHEST_LEVEL, Sheet
from combat.rulesets.swn.sheet.skills import STANDS_FOR, keyed, nearest_skill
from combat.rulesets.swn.sheet.weapons import Weapon

_MOB = ("mob_size", "member_hit_dice", "member_attacks", "hit_dice", "max_hit_dice")
_SHEET = (
    FormSection("Character", ("kind", "needs_pilot", "character_class", "edition", "level")),
    FormSection("Mob", _MOB, presets=("Mob",)),
    FormSection("Attributes", ("scores", "attributes")),
    FormSection("Combat", ("hp", "max_hp", "ac", "armor", "attack_bonus", "move"), presets=("Armour",)),
    FormSection("Saving throws", ("saves",)),
    FormSection("Weapons", ("weapons", "wielding")),
    FormSection("Skills", ("skills",)),
    FormSection("Items and psychic powers", ("powers",)),
    *SHARED_SECTIONS,
    FormSection("Conditions", ("statuses",), folded=True),
    FormSection("More", ("morale", "attacks", "size", "character"), folded=True),
)
_WEAPON = (
    FormSection(
        "", ("name", "skill", "damage", "to_hit", "range", "max_range", "magazine", "spent", "burst")
    ),
    FormSection("More about this weapon", ("attribute", "ap", "shot", "blast", "rocket"), folded=True),
)


class SwnBuilder(SheetBuilder[Sheet]):
    layouts = MappingProxyType({Sheet: _SHEET, Weapon: _WEAPON})

    def followed(self, before: Sheet, after: Sheet) -> Sheet:
        return followed(before, after)

    def hints(self, sheet: Sheet) -> Iterator[Hint]:
        yield from shared_hints(sheet)
        for name, modifier in asdict(sheet.attributes).items():
            if modifier or name in sheet.scores.modifiers:
                yield Hint(f"scores.{name}", f"{modifier:+}")
        if dexterity := sheet.attributes.dexterity:
            yield Hint("ac", f"{sheet.ac - dexterity} with Dexterity")
        if sheet.character_class != "none":
            yield Hint("max_hp", f"{hit_die(sheet, max(1, sheet.level))} a level")
        for index, weapon in enumerate(sheet.weapons):
            rounds = f"{weapon.rounds} of {weapon.magazine} left" * bool(weapon.magazine)
            yield line(f"weapons.{index}", weapon.damage, reach_text(weapon), rounds)
        for name in sheet.skills:
            if nearest_skill(name):
                yield Hint(f"skills.{name}", "Not one of the book's.", warns=True)
            elif _unread(sheet, name):
                yield Hint(f"skills.{name}", "The rules do not read it.", warns=True)

    def tasks(self, sheet: Sheet) -> Iterator[Task[Sheet]]:
        if sheet.character_class != "none" and not sheet.is_mob and sheet.level < HIGHEST_LEVEL:
            control = TaskControl("level", "Gain a level", "number", shown="HP gained, or blank to roll")
            yield Task(control, partial(_gain_level, sheet))
        for figure in (*modifier_figures(sheet), *class_figures(sheet)):
            # Hit points are rolled, so no figure for them is wrong.
            if figure.now != figure.by_rule and figure.name != "max_hp":
                yield fix(figure.at, f"Reset to {figure.by_rule}", partial(_reset, sheet, figure))
        for name in sheet.skills:
            if meant := nearest_skill(name):
                yield fix(f"skills.{name}", f"Use {meant.title()}", partial(_renamed, sheet, name, meant))
            elif missing := _unread(sheet, name):
                added = replace(sheet, skills=sheet.skills | dict.fromkeys(missing, sheet.skills[name]))
                yield fix(
                    f"skills.{name}", f"Add {', '.join(missing).title()}", partial(followed, sheet, added)
                )

    def meant_key(self, at: str, key: str) -> str | None:
        meant = nearest_skill(key) if at == "skills" else None
        return meant and meant.title()


def _gain_level(sheet: Sheet, answer: str, dice: Dice) -> tuple[Sheet, str]:
    gained, how = (whole_number(answer, 0, 100), "") if answer.strip() else rolled_hit_points(sheet, dice)
    raised = next_level(sheet, gained)
    was = {figure.name: figure.now for figure in class_figures(sheet)}
    changes = [f"most hit points {sheet.max_hp} → {raised.max_hp}" + f" ({how})" * bool(how)]
    changes += [
        f"{figure.name.replace('_', ' ')}{' save' * figure.at.startswith('saves')} {was[figure.name]} → {figure.now}"
        for figure in class_figures(raised)
        if figure.name != "max_hp" and figure.now != was[figure.name]
    ]
    return raised, f"Level {raised.level}: {'; '.join(changes)}. Save to keep it."


def _reset(sheet: Sheet, figure: Figure) -> Sheet:
    return followed(sheet, figure.put(sheet, figure.by_rule))


def _renamed(sheet: Sheet, name: str, meant: str) -> Sheet:
    level = max(sheet.skills[name], sheet.skills.get(meant, 0))
    skills = {meant if each == name else each: held for each, held in sheet.skills.items()}
    return followed(sheet, replace(sheet, skills=keyed(skills | {meant: level})))


def _unread(sheet: Sheet, name: str) -> tuple[str, ...]:
    """The skills that the rules read in this one's place, if the sheet has none of them."""
    read = STANDS_FOR.get(name, ())
    return () if any(each in sheet.skills for each in read) else read
