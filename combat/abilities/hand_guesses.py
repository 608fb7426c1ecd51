"""Filling in the hand tools from an ability's text. It is only a guess, which the player sees and can change."""

import re
from collections.abc import Iterator
from typing import Any

from combat.abilities.queries.counters import counters_of
from combat.abilities.rules import rules_of
from combat.engine.controls import FollowUp
from combat.engine.scene import Scene
from combat.engine.state import Unit

_LONGEST_READ = 1000
_AMOUNT = r"(\d{0,2}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,3})"
_HEALING = r"\b(?:heal|regain|restore|recover|repair|clear|cool)s?"
_OTHERS = (
    r"\b(?:targets?|enem(?:y|ies)|foes?|hostiles?|all(?:y|ies|ied)|characters?|another|whoever|attackers?)\b"
)
_EXTRA_DAMAGE = rf"\+{_AMOUNT} (?:\w+ )?damage|\b{_AMOUNT} (?:bonus|extra|more) (?:\w+ )?damage"


def guessed_follow_up(scene: Scene[Any], unit: Unit[Any], text: str) -> FollowUp:
    text = " ".join(text[:_LONGEST_READ].casefold().split())
    is_an_attack = re.search(r"\b(?:shots?|attacks?|strikes?|weapons?)\b", text)
    bend = dict(_bending(text)) if is_an_attack else {}
    rest = re.sub(_EXTRA_DAMAGE, "", text) if bend else text
    kinds = "|".join(re.escape(kind.casefold()) for kind in scene.ruleset.damage_kinds)
    healing = re.search(
        rf"{_HEALING} (?:\w+ ){{0,3}}?{_AMOUNT} ({kinds}|hp|hit points?|health|damage)\b", rest
    )
    found = healing or re.search(rf"\b{_AMOUNT} (?:ap )?({kinds}|damage)\b", rest)
    kind = next((each for each in scene.ruleset.damage_kinds if found and each.casefold() == found[2]), None)
    conditions = (
        word
        for word, label in rules_of(scene).vocabulary.conditions.items()
        if re.search(rf"\b(?:becomes?|knocked|is now|are now) {re.escape(label.casefold())}\b", text)
    )
    is_for_others = re.search(_OTHERS, text) or (found and not healing and re.search(r"\bdeals?\b", text))
    return FollowUp(
        on_self=not is_for_others,
        amount=found[1] if found else "",
        kind=kind,
        heal=healing is not None,
        condition=next(conditions, ""),
        counters=dict(_counters(scene, unit, text)),
        bend=bend,
    )


def _bending(text: str) -> Iterator[tuple[str, Any]]:
    if further := re.search(r"\+(\d{1,3}) (?:to )?(?:range|threat)|(?:range|threat) \+(\d{1,3})", text):
        yield "bend.range", int(further[1] or further[2])
    if extra := re.search(_EXTRA_DAMAGE, text):
        yield "bend.damage", extra[1] or extra[2]
    if re.search(r"\bap\b|armou?r.piercing|(?:ignores?|pierces?) armou?r", text):
        yield "bend.ignores_armor", True
    if "half damage" in text:
        yield "bend.half_damage", True


def _counters(scene: Scene[Any], unit: Unit[Any], text: str) -> Iterator[tuple[str, int]]:
    for name, counter in counters_of(scene, unit).items():
        verbs = r"\b(?:(gain|regain|add)|spend|lose|expend)s?"
        if found := re.search(rf"{verbs} (an?|one|\d{{1,3}}) {re.escape(name.removesuffix('s'))}s?\b", text):
            amount = int(found[2]) if found[2].isdigit() else 1
            rises = found[1] or (counter.counts == "strain" and not found[0].startswith("lose"))
            yield counter.name, amount if rises else -amount
