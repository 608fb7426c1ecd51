"""A character or an NPC as a sheet."""

from collections.abc import Iterator
from typing import Any

import msgspec

from combat.abilities.definition.counters import HIGHEST_COUNT
from combat.dice.notation import BadNotation
from combat.engine.refusals import Refusal
from combat.engine.registry import ruleset_named
from combat.rulesets.swn.sheet.classes import revised_saves
from combat.rulesets.swn.sheet.model import Attributes
from combat.rulesets.swn.sheet.scores import HIGHEST_SCORE, LOWEST_SCORE
from combat.scenarios.errors import BadInput
from vtt.formats import swn
from vtt.formats.decoding import shaped
from vtt.formats.files import File
from vtt.formats.foundry.items import ATTRIBUTES, Belongings, damage_dice, plain
from vtt.formats.foundry.shapes import Actor, ActorData, Stat
from vtt.formats.parsed import ParsedUnit, ParsedUnits, ReadContext, listed
from vtt.formats.rosters.cells import BadCell

_CLASSES = ("warrior", "expert", "psychic")
_CREDITS = {"balance": "Credits", "debt": "Debt", "owed": "Credits owed"}
_TEXTS = ("species", "homeworld", "background", "employer", "faction", "goals", "biography")
_LONGEST_NOTES, _LONGEST_OWN_NOTES = 4000, 8000


def read_actor(document: dict[str, Any], file: File, context: ReadContext) -> ParsedUnits:
    game, actor = ruleset_named("swn"), shaped(document, Actor, file.name)
    data = shaped(actor.fields, ActorData, file.name)
    held, is_npc = Belongings(actor.items, game, file.name), actor.type == "npc"
    question, factor = swn.ask_movement(context)
    raw = {
        "ac": 20 - held.ascending_ac(data.base_ac, counts_armour=not is_npc),
        "attack_bonus": data.ab,
        "move": data.speed * factor,
        "skills": held.skills(),
        "weapons": held.weapons(data.attacks.bonus_damage),
        "abilities": held.abilities(),
    }
    own_notes = _own_notes(actor, data)
    raw |= {"gear": list(held.gear.values()), "notes": own_notes[:_LONGEST_OWN_NOTES]}
    raw |= _npc(data, held, raw) if is_npc else _character(data, held)
    if data.health.max > 0:
        raw["max_hp"] = data.health.max
        raw["hp"] = data.health.max if data.health.value is None else max(0, data.health.value)
    try:
        sheet = game.read_sheet(raw)
    except Refusal as refusal:
        raise BadInput(f"{file.name}: this actor does not fit a sheet, at {refusal.text}") from None
    notes = "\n".join(f"{heading}: {', '.join(texts)}" for heading, texts in held.left.items())
    name = actor.title[:80]
    warnings = {
        "Foundry's AC is ascending. Ours descends, so it becomes 20 minus it.": True,
        f"{name} has no hit points in the file, so check the ones that it was given.": data.health.max <= 0,
        f"{name} is unarmed until you give it a weapon.": not sheet.weapons,
        f"These are only text, for the table to apply: {listed(each.name for each in sheet.abilities)}.": (
            sheet.abilities
        ),
        f"Kept as text in the GM's notes: {listed(held.left, 20)}.": notes,
        f"The GM's notes are cut short at {_LONGEST_NOTES:,} characters.": len(notes) > _LONGEST_NOTES,
        f"The sheet's notes are cut short at {_LONGEST_OWN_NOTES:,} characters.": own_notes != sheet.notes,
        "Foundry's active effects are left out, with whatever they add to its figures.": actor.effects,
    }
    unit = ParsedUnit(
        name=name,
        sheet=msgspec.json.decode(msgspec.json.encode(sheet)),
        part="opponent" if is_npc else "character",
        key=actor.key,
        notes=notes[:_LONGEST_NOTES],
        summary=f"Level {sheet.level} · HP {sheet.hp}/{sheet.max_hp} · AC {sheet.ac}",
    )
    return ParsedUnits(
        name=name,
        game=game.id,
        units=(unit,),
        warnings=(*(text for text, holds in warnings.items() if holds), *game.sheet_warnings(sheet)),
        questions=(question,),
    )


def _npc(data: ActorData, held: Belongings, raw: dict[str, Any]) -> dict[str, Any]:
    skills = dict.fromkeys(swn.WEAPON_SKILLS, 0)
    if data.skill_bonus is not None:
        skills["perception"] = max(0, data.skill_bonus)
    fields: dict[str, Any] = {"skills": skills | raw["skills"], "attacks": data.attacks.number or None}
    if data.moral_score:
        fields["morale"] = max(2, min(12, data.moral_score))
    if data.saves:
        fields["saves"] = dict.fromkeys(swn.SAVES, data.saves)
    if written := plain(data.hit_dice):
        try:
            count, hp = swn.hit_dice_of(written)
            fields |= {"level": min(swn.HIGHEST_LEVEL, count), "max_hp": hp}
        except (BadCell, BadNotation):
            held.leave("Hit dice", written)
    if data.attacks.damage and not raw["weapons"]:
        if damage := damage_dice(data.attacks.damage, data.attacks.bonus_damage):
            fields["weapons"] = [{"name": "attack", "damage": damage}]
        else:
            held.leave("Damage", plain(data.attacks.damage))
    return fields


def _character(data: ActorData, held: Belongings) -> dict[str, Any]:
    """Foundry works out modifiers and saves as it runs, so a file has only the scores and the level."""
    stats = {key: data.stats.get(key, Stat()) for key in ATTRIBUTES}
    modifiers = {ATTRIBUTES[key]: stat.modifier for key, stat in stats.items()}
    chosen = plain(data.character_class)
    if chosen and chosen.lower() not in _CLASSES:
        held.leave("Class", chosen)
    scores = {}
    for key, stat in stats.items():
        if LOWEST_SCORE <= stat.score <= HIGHEST_SCORE:
            scores[ATTRIBUTES[key]] = stat.score
        else:
            held.leave("Attribute scores", f"{ATTRIBUTES[key].title()} {stat.score}")
    cap = max(1, stats["con"].score - data.system_strain.permanent)
    strain = max(0, min(cap, data.system_strain.value))
    return {
        "character_class": chosen.lower() if chosen.lower() in _CLASSES else "none",
        "edition": "revised",
        "level": data.level.value,
        "scores": scores,
        "attributes": modifiers,
        "saves": msgspec.to_builtins(revised_saves(data.level.value, Attributes(**modifiers))),
        "counters": [
            {"name": "System Strain", "most": cap, "value": strain, "counts": "strain"},
            *_sums(data, held),
        ],
    }


def _sums(data: ActorData, held: Belongings) -> Iterator[dict[str, Any]]:
    """Credits and experience are always listed, and any other sum of money if it is not 0."""
    sums = {"Credits": 0, "Experience": data.level.exp}
    sums |= {name: data.credits[key] for key, name in _CREDITS.items() if data.credits.get(key)}
    for name, amount in sums.items():
        if isinstance(amount, int) and 0 <= amount <= HIGHEST_COUNT:
            yield {"name": name, "most": None, "value": amount, "resets": "never"}
        else:
            held.leave(name, plain(amount))


def _own_notes(actor: Actor, data: ActorData) -> str:
    fields = actor.fields
    texts = [(key.title(), fields.get(key)) for key in _TEXTS]
    if isinstance(data.notes, str):
        texts.append(("Notes", data.notes))
    else:
        texts += [(plain(note.label) or "Notes", note.contents) for note in data.notes.values()]
    return "\n".join(f"{heading}: {text}" for heading, value in texts if value and (text := plain(value)))
