"""The phrases that every sentence is made of: who, how far, how much and how long."""

import re
from collections.abc import Iterable

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.fields import Duration, Relation, Role
from combat.abilities.definition.inspecting import chooses_units, has_several_targets
from combat.abilities.definition.uses import Passive, Triggered
from combat.abilities.definition.vocabulary import OF_THE_ATTACKER, Vocabulary

ONE: dict[Relation, str] = {
    "me": "me",
    "allies": "an ally (or I)",
    "other_allies": "an ally",
    "enemies": "an enemy",
    "others": "another unit",
    "anyone": "any unit",
}
ALL: dict[Relation, str] = {
    "me": "me",
    "allies": "me and my allies",
    "other_allies": "allies",
    "enemies": "enemies",
    "others": "other units",
    "anyone": "everyone",
}
_FIGURES = {"points": "the points spent", "damage": "the damage", "die": "the die", "round": "the round"}


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def signed(amount: str) -> str:
    amount = re.sub(r"^([-+−]?)points$", r"\g<1>1 for each point", amount.strip())
    return "−" + amount[1:].lstrip() if amount[:1] in "-−" else "+" + amount.lstrip("+ ")


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def so_much(amount: str, what: str) -> str:
    """An amount that begins with a figure's name cannot stand before a noun."""
    is_number = re.match(r"\s*([-+−\d]|d[\d%])", amount, re.IGNORECASE)
    return f"{amount} {what}" if is_number else f"{what} equal to {_FIGURES.get(normalised(amount), amount)}"


def until_text(lasts: Duration, turns: int, whose: str) -> str:
    if lasts in ("scene", "this_turn"):
        return "for the rest of the fight" if lasts == "scene" else "until the end of this turn"
    whose = "my" if "users" in lasts else whose
    if turns > 1:
        return f"for {turns} of {whose} turns"
    return f"until the {'start' if lasts.startswith('start') else 'end'} of {whose} next turn"


class Phrasing:
    """`names` is what this ability calls each role."""

    def __init__(self, vocabulary: Vocabulary, ability: Ability) -> None:
        self.words, self.ability = vocabulary, ability
        use = ability.use
        has_target = chooses_units(ability)
        event = vocabulary.events.get(use.on) if isinstance(use, Triggered) else None
        is_attacker = isinstance(use, Triggered) and use.on in OF_THE_ATTACKER
        them = "me" if getattr(use, "whose", getattr(use, "affects", "me")) == "me" else "that unit"
        target = "each target" if has_several_targets(ability) else "the target"
        if not (has_target or is_attacker or isinstance(use, Passive)):
            target = them if event else "me"
        self.names: dict[Role, str] = {
            "me": "me",
            "them": them,
            "target": target,
            "attacker": them if is_attacker else "the attacker",
            "source": "whoever gave me this",
            "placed": "the deployed unit",
            "attacked": "the unit that was attacked",
        }

    def distance(self, length: int) -> str:
        return f"{length} m" if self.words.in_metres else "1 hex" if length == 1 else f"{length} hexes"

    def within(self, length: int | None) -> str:
        return "" if length is None else f" within {self.distance(length)}"

    def subject(self, role: Role, mine: str, theirs: str) -> str:
        return f"I {mine}" if self.names[role] == "me" else f"{self.names[role]} {theirs}"

    def owner(self, role: Role) -> str:
        return (
            "my"
            if self.names[role] == "me"
            else "its"
            if self.names[role] == "it"
            else f"{self.names[role]}'s"
        )

    def so_far(self, amount: str) -> str:
        if amount.isdecimal():
            return self.distance(int(amount))
        return so_much(amount, "metres" if self.words.in_metres else "hexes")
