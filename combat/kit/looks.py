"""Choosing how a weapon's attack is drawn and heard, when its sheet does not say."""

import re
from typing import Annotated

from msgspec import Meta

from combat.engine.checks import AttackLook

LookField = Annotated[
    AttackLook | None,
    Meta(
        title="Looks and sounds like", description="Changes no rule. With none chosen, it suits the weapon."
    ),
]

_BLUNT = re.compile(
    r"\b(unarmed|ram|grapple|improvised|staff|whip|bite|slam)|(hammer|maul|club|baton|mace|fist|knuckles?|driver)\b"
)
_RANGED: dict[AttackLook, re.Pattern[str]] = {
    "flame": re.compile(r"flame|torch|napalm|inciner"),
    "blast": re.compile(r"grenade|mortar|howitzer|bomb"),
    "missile": re.compile(r"missile|rocket|torpedo|\brpg\b"),
    "beam": re.compile(r"laser|beam"),
    "thrown": re.compile(r"\b(cross|long|short)?bow\b|\b(sling|net|javelin)\b"),
}


def melee_look(name: str) -> AttackLook:
    return "blow" if _BLUNT.search(name.lower()) else "blade"


def ranged_look(name: str, usual: AttackLook) -> AttackLook:
    """The `usual` look of such a weapon, unless its name says more."""
    return next((look for look, words in _RANGED.items() if words.search(name.lower())), usual)
