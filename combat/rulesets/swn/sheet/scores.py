"""Attribute scores, and the modifiers that follow from them."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from combat.rulesets.swn.sheet.fields import titled

LOWEST_SCORE, HIGHEST_SCORE = 3, 18
_Score = Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)] | None


def modifier_of(score: int) -> int:
    """3 is -2, up to 7 is -1, from 14 is +1, and 18 is +2."""
    return sum(score >= step for step in (4, 8, 14, 18)) - 2


class Scores(Struct, frozen=True, forbid_unknown_fields=True):
    strength: Annotated[_Score, titled("Strength")] = None
    dexterity: Annotated[_Score, titled("Dexterity")] = None
    constitution: Annotated[_Score, titled("Constitution")] = None
    intelligence: Annotated[_Score, titled("Intelligence")] = None
    wisdom: Annotated[_Score, titled("Wisdom")] = None
    charisma: Annotated[_Score, titled("Charisma")] = None

    @property
    def modifiers(self) -> dict[str, int]:
        """Of the attributes that have a score."""
        return {name: modifier_of(score) for name, score in asdict(self).items() if score is not None}
