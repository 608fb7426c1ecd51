"""The effects that change a roll, a figure or a rule for as long as they hold."""

from typing import Annotated

from msgspec import Meta

from combat.abilities.definition.fields import (
    Amount,
    Part,
    one_of,
)


class Modify(Part, frozen=True, tag="modify"):
    """Add to a roll or a figure."""

    stat: Annotated[str, one_of("stats"), Meta(title="What")]
    amount: Amount = "1"


class Grant(Part, frozen=True, tag="grant"):
    """Give a trait, such as ignoring cover."""

    trait: Annotated[str, one_of("traits")]


class Resist(Part, frozen=True, tag="resist"):
    """Halve damage taken."""

    type: Annotated[str, one_of("damage_types"), Meta(description="Blank for every type.")] = ""


class Immune(Part, frozen=True, tag="immune"):
    """Be immune to a condition."""

    condition: Annotated[str, one_of("conditions")]
    from_others: Annotated[bool, Meta(title="Only when another unit gives it")] = False


class Retype(Part, frozen=True, tag="damage_type"):
    """Change the type of an attack's damage."""

    type: Annotated[str, one_of("damage_types")]


# These hold for as long as a passive or a lasting effect does. In a reaction, they amend the pending event.
Modification = Modify | Grant | Resist | Immune | Retype
Modifications = Annotated[tuple[Modification, ...], Meta(max_length=12)]
