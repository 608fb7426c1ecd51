"""The names of skills: the two editions', the ones that the rules read, and near misses of those."""

from difflib import get_close_matches
from functools import lru_cache
from typing import get_args

from combat.rulesets.swn.sheet.weapons import WeaponSkill

# What the rules read, by the names that a sheet keeps.
SKILLS = [*get_args(WeaponSkill), "perception", "medical", "exosuit", "psychic"]

_GENERAL = (
    *("Artist", "Athletics", "Bureaucracy", "Business", "Computer", "Exosuit", "Gambling", "History"),
    *("Instructor", "Language", "Leadership", "Navigation", "Perception", "Persuade", "Profession"),
    *("Religion", "Science", "Security", "Stealth", "Steward", "Survival", "Tactics"),
)
_SPECIALTIES = {
    "Combat": ("Energy", "Gunnery", "Primitive", "Projectile", "Psitech", "Unarmed"),
    "Culture": ("Alien", "Criminal", "Spacer", "Traveller", "World"),
    "Tech": ("Astronautic", "Maltech", "Medical", "Postech", "Pretech", "Psitech"),
    "Vehicle": ("Air", "Grav", "Land", "Space", "Water"),
}
_BOOK = (*_GENERAL, *(f"{field}/{each}" for field, names in _SPECIALTIES.items() for each in names))
PSYCHIC_SKILLS = ("biopsionics", "metapsionics", "precognition", "telekinesis", "telepathy", "teleportation")
_REVISED = (
    *("administer", "connect", "exert", "fix", "heal", "know", "lead", "notice", "perform", "pilot"),
    *("program", "punch", "shoot", "sneak", "stab", "survive", "talk", "trade", "work", *PSYCHIC_SKILLS),
)
OFFERED_SKILLS = [*sorted((*_BOOK, "Melee", "Psychic")), *map(str.title, _REVISED)]
# The skills that the rules read in the place of each of the Revised edition's.
STANDS_FOR = {
    "shoot": ("projectile", "energy", "gunnery", "primitive"),
    "stab": ("melee",),
    "punch": ("melee",),
    "notice": ("perception",),
    "heal": ("medical",),
}
_ALIKE = 0.8


@lru_cache(maxsize=1024)
def skill_key(name: str) -> str:
    """The name that a sheet keeps: "Combat/Energy" is "energy", and "Tech/Medical" is "medical"."""
    spelled = "/".join(" ".join(part.split()) for part in name.lower().split("/"))
    return "medical" if spelled == "tech/medical" else spelled.removeprefix("combat/") or name


_BOOK_NAMES = {skill_key(name): name.lower() for name in _BOOK}


def spellings(skill: str) -> tuple[str, ...]:
    """Every name by which an ability may ask for a skill."""
    key = skill_key(skill)
    return tuple(dict.fromkeys((skill, key, _BOOK_NAMES.get(key, key))))


def keyed(skills: dict[str, int]) -> dict[str, int]:
    """A skill that is listed under two of its names keeps the higher level."""
    levels: dict[str, int] = {}
    for name, level in skills.items():
        levels[skill_key(name)] = max(level, levels.get(skill_key(name), 0))
    return levels


_KNOWN = {each: skill for skill in (*SKILLS, *_BOOK_NAMES, *_REVISED) for each in spellings(skill)}


@lru_cache(maxsize=1024)
def nearest_skill(name: str) -> str | None:
    """The skill of either edition of which this name is a near miss, if it is one.

    Cultures, professions and languages are left alone, since a table makes up its own.
    """
    key = skill_key(name)
    closest = [] if key in _KNOWN else get_close_matches(key, _KNOWN, 1, _ALIKE)
    meant = _KNOWN[closest[0]] if closest else None
    return None if key.startswith(("culture/", "profession/", "language/")) else meant


def meant_skill(name: str) -> str | None:
    """Only a near miss of a skill that the rules read."""
    return meant if (meant := nearest_skill(name)) in SKILLS else None
