"""The names of skills: the first edition's, the ones that the rules read, and near misses of those."""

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
OFFERED_SKILLS = sorted((*_BOOK, "Melee", "Psychic"))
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


@lru_cache(maxsize=1024)
def meant_skill(name: str) -> str | None:
    """The skill that the rules read of which this name is a near miss, if it is one."""
    key = skill_key(name)
    if key in SKILLS or key in _BOOK_NAMES:
        return None
    known = {each: skill for skill in (*SKILLS, *_BOOK_NAMES) for each in spellings(skill)}
    closest = [known[each] for each in get_close_matches(key, known, 1, _ALIKE)]
    return closest[0] if closest and closest[0] in SKILLS else None
