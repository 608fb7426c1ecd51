"""The types of a definition's fields, with the limits and labels that the editor uses."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Part(Struct, frozen=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    """A member of one of the closed unions that a definition is made of."""


def labelled(**labels: str) -> Meta:
    return Meta(extra_json_schema={"labels": labels})


def one_of(words: str) -> Meta:
    """The editor offers the game's words of this kind, which `Vocabulary.words` lists."""
    return Meta(max_length=80, extra_json_schema={"words": words})


HIDDEN = Meta(extra_json_schema={"hidden": True})

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=8000, extra_json_schema={"multiline": True})]
Amount = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=80,
        description="Dice, numbers and named figures, such as 1d6 + 2.",
        extra_json_schema={"examples_from": "figures"},
    ),
]
Number = Annotated[int, Meta(ge=-10_000, le=10_000)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Distance = Annotated[int, Meta(ge=0, le=100_000, extra_json_schema={"distance": True})]
CounterName = Annotated[Name, Meta(title="Counter", extra_json_schema={"examples_from": "counters"})]

Role = Literal["me", "target", "attacker", "them", "source", "attacked", "placed"]
Who = Annotated[
    Role,
    labelled(
        me="Me",
        target="The target",
        attacker="The attacker",
        them="The unit that it concerns",
        source="Whoever gave me this",
        placed="The unit that I deployed",
        attacked="The unit that was attacked",
    ),
]
Relation = Literal["me", "allies", "other_allies", "enemies", "others", "anyone"]
Whom = Annotated[
    Relation,
    labelled(
        me="Me",
        allies="Me and my allies",
        other_allies="My allies, but not me",
        enemies="Enemies",
        others="Anyone but me",
        anyone="Anyone",
    ),
]
Duration = Literal[
    "this_turn",
    "targets_next_turn",
    "users_next_turn",
    "start_of_targets_turn",
    "start_of_users_turn",
    "scene",
]
Lasts = Annotated[
    Duration,
    labelled(
        this_turn="To the end of this turn",
        targets_next_turn="To the end of its next turn",
        users_next_turn="To the end of my next turn",
        start_of_targets_turn="To the start of its next turn",
        start_of_users_turn="To the start of my next turn",
        scene="For the rest of the fight",
    ),
]
Turns = Annotated[int, Meta(ge=1, le=100, description="More than 1 makes it that many turns.")]
Period = Literal["turn", "round", "scene", "rest", "mission"]
PERIODS = {"turn": "Turn", "round": "Round", "scene": "Fight", "rest": "Rest", "mission": "Full rest"}


class Fields(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A piece of a definition that is in no union, and so has no `kind`."""
