"""A map's kinds of hazard: checking them, whom they harm, and the warnings on a path.

A hazard hex that names no kind is the game's own business.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from combat.dice.notation import BadNotation, parse
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.engine.steps import Step
from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.hexes.hazards import MAX_HAZARDS, Hazard, HazardChoices, HazardTiming


def require_sound(ruleset: Ruleset[Any], hazards: Sequence[Hazard]) -> None:
    choices = ruleset._abilities.hazard_choices()
    if len(hazards) > MAX_HAZARDS:
        raise Refusal("too_many", f"A map has at most {MAX_HAZARDS} kinds of hazard.")
    for name, count in Counter(hazard.name for hazard in hazards).items():
        if count > 1:
            raise Refusal("malformed", f'Two kinds of hazard are called "{name}".')
    for hazard in hazards:
        try:
            parse(hazard.damage or 0)
        except BadNotation as error:
            raise Refusal("malformed", f'The hazard "{hazard.name}": {error}') from None
        for what, word, known in (
            ("type of damage", hazard.damage_type, choices.damage_types),
            ("condition", hazard.condition, choices.conditions),
            ("save", hazard.save, choices.saves),
        ):
            if word and word not in known:
                raise Refusal(
                    "malformed",
                    f'The hazard "{hazard.name}": {ruleset.title} has no {what} "{word}". '
                    f"It has {', '.join(known) or 'none'}.",
                )


def with_ready_made(ruleset: Ruleset[Any], board: Board) -> Board:
    """The board with a copy of each ready-made kind that its hexes name, so that the GM can change it."""
    ready = {hazard.name: hazard for hazard in ruleset._abilities.hazard_choices().ready_made}
    added = []
    for name in sorted(board.named_hazards - board.hazards_by_name.keys()):
        if name.casefold() not in ready:
            known = ", ".join(board.hazards_by_name | ready) or "none"
            raise Refusal("malformed", f'There is no kind of hazard called "{name}". There are: {known}.')
        added.append(replace(ready[name.casefold()], name=name))
    require_sound(ruleset, (*board.hazards, *added))
    return replace(board, hazards=(*board.hazards, *added)) if added else board


def is_in_hazard(scene: Scene[S], unit: Unit[S], at: Hex) -> bool:
    """Whether it would stand in a hazard there, of a kind or the usual one."""
    return any((cell := scene.cell(each)) and cell.terrain == "hazard" for each in scene.hexes(unit, at))


def hazards_at(
    scene: Scene[S], unit: Unit[S], at: Hex, timing: HazardTiming, flying: bool = False
) -> list[Hazard]:
    """Each kind that would harm the unit there, once however many of its hexes it covers."""
    board = scene.board
    if not board.hazards:
        return []
    kinds = dict.fromkeys(board.hazard_in(scene.cell(each)) for each in scene.hexes(unit, at))
    return [
        hazard
        for hazard in kinds
        if hazard and hazard.harms in (timing, "both") and (hazard.damage or hazard.condition)
        if hazard.reaches_fliers or not (flying or scene.ruleset._flies(scene, unit))
        if not scene.ruleset._abilities.is_spared(scene, unit, hazard)
    ]


def harm_on(scene: Scene[S], unit: Unit[S], timing: HazardTiming, flying: bool = False) -> Step[S] | None:
    """What the hazards do to the unit where it is."""
    hazards = hazards_at(scene, unit, unit.at, timing, flying)
    return scene.ruleset._abilities.suffering(unit, tuple(hazards)) if hazards else None


def touch_down(fight: Fight[S], unit: Unit[S]) -> None:
    """For a unit that has landed. What reaches fliers has harmed it already."""
    unit = fight.unit(unit.id)
    hazards = tuple(each for each in hazards_at(fight, unit, unit.at, "entering") if not each.reaches_fliers)
    if hazards and (step := fight.ruleset._abilities.suffering(unit, hazards)):
        fight.then(step)


def on_path(scene: Scene[S], unit: Unit[S], path: Sequence[Hex], flying: bool) -> tuple[int, tuple[str, ...]]:
    """How often hazards would harm a unit that takes this path and ends its turn, and the warnings that say so."""
    choices = scene.ruleset._abilities.hazard_choices()
    entered = Counter(each for at in path for each in hazards_at(scene, unit, at, "entering", flying))
    # A flight that must land ends on the ground.
    entered.update(each for each in hazards_at(scene, unit, path[-1], "entering") if each not in entered)
    stayed = hazards_at(scene, unit, path[-1], "staying")
    notes = [
        f"{_title(each)}{f', {count} times' * (count > 1)}: {_effect(each, choices)}."
        for each, count in entered.items()
    ] + [f"{_title(each)}, if the turn ends there: {_effect(each, choices)}." for each in stayed]
    return entered.total() + len(stayed), tuple(notes)


def _title(hazard: Hazard) -> str:
    return hazard.name[0].upper() + hazard.name[1:]


def _effect(hazard: Hazard, choices: HazardChoices) -> str:
    amount = " ".join(filter(None, (hazard.damage, choices.damage_types.get(hazard.damage_type), "damage")))
    damage = hazard.damage and amount + " that ignores armour" * hazard.ignores_armor
    effect = " and ".join(filter(None, (damage, choices.conditions.get(hazard.condition))))
    return f"{effect}, unless it passes its {choices.saves[hazard.save]} roll" if hazard.save else effect
