"""What a lock, a secret door or a prop asks of whoever tries it. A map suits any game, so the words are no game's."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Approach = Literal["pick", "hack", "force", "notice"]
Grade = Literal["easy", "normal", "hard", "very_hard"]
# Each game has its own number for a grade.
Difficulty = Grade | Annotated[int, Meta(ge=1, le=50)]


class Challenge(Struct, frozen=True, forbid_unknown_fields=True):
    """Each game chooses the skill that suits the approach."""

    approach: Approach = "pick"
    difficulty: Difficulty = "normal"


class Lock(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It opens to a passed `check`, or to whoever carries a prop or an item whose name is `key`."""

    check: Challenge | None = None
    key: Annotated[str, Meta(max_length=80)] = ""
