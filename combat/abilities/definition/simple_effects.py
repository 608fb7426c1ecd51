"""The effects that happen once, and hold no further effects to carry out."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.abilities.definition.fields import (
    Amount,
    CounterName,
    Distance,
    Lasts,
    Name,
    Part,
    Turns,
    Who,
    labelled,
    one_of,
)
from combat.abilities.definition.modifications import Modifications


class Reroll(Part, frozen=True, tag="reroll"):
    """Roll the pending roll again."""

    keep: Annotated[
        Literal["second", "higher", "lower"],
        labelled(second="The second roll", higher="The higher", lower="The lower"),
    ] = "second"


class AddToRoll(Part, frozen=True, tag="add_to_roll"):
    """Add to the pending roll, or take away from it."""

    amount: Amount = "1"


class SetOutcome(Part, frozen=True, tag="outcome"):
    """Make the pending roll succeed or fail."""

    succeeds: Annotated[bool, Meta(title="It hits or passes")] = False
    critical: Annotated[bool, Meta(title="A hit is a critical one")] = False


class Damage(Part, frozen=True, tag="damage"):
    """Deal damage. Several in a row are taken as one blow."""

    amount: Amount = "1d6"
    type: Annotated[str, one_of("damage_types")] = ""
    to: Who = "target"
    ignores_armor: bool = False
    unstoppable: Annotated[bool, Meta(title="Nothing lessens it")] = False


class Heal(Part, frozen=True, tag="heal"):
    """Restore health, or something else that the game counts."""

    amount: Amount = "1d6"
    type: Annotated[str, one_of("healing")] = ""
    to: Who = "target"
    each: Annotated[bool, Meta(title="Roll for each target")] = False


class GiveCondition(Part, frozen=True, tag="condition"):
    """Give one of the game's conditions."""

    condition: Annotated[str, one_of("conditions")]
    to: Who = "target"
    lasts: Lasts = "targets_next_turn"
    turns: Turns = 1
    as_long_as: Annotated[
        str, one_of("conditions"), Meta(title="Or as long as its", description="Blank to go by the above.")
    ] = ""


class Clear(Part, frozen=True, tag="clear"):
    """End a condition, a mark or a lasting effect."""

    name: Annotated[Name, Meta(extra_json_schema={"examples_from": "conditions"})]
    to: Annotated[Who, Meta(title="On")] = "target"
    unless_own: Annotated[bool, Meta(title="Not a condition that it gave itself")] = False
    mine: Annotated[bool, Meta(title="Only a lasting effect that I gave")] = False


class SetOff(Part, frozen=True, tag="set_off"):
    """Set off the trap that this comes from."""


class Remove(Part, frozen=True, tag="remove"):
    """Take an area, a trap or a deployed unit of mine off the map."""

    name: Annotated[str, Meta(max_length=80, description="Blank for the one that this comes from.")] = ""


class Strike(Part, frozen=True, tag="strike"):
    """Make an attack that needs no weapon, from the deployed unit if there is one."""

    amount: Amount = "1d6"
    type: Annotated[str, one_of("damage_types")] = ""
    times: Annotated[Amount, Meta(title="That much, so many times")] = "1"
    blast: Annotated[
        Distance | None, Meta(description="A blast on the area's centre. Blank to attack the target.")
    ] = None
    do: Annotated[Modifications, Meta(title="For this attack")] = ()


_Reach = Annotated[
    Amount | None,
    Meta(title="Up to", description="Where to is then asked. Blank for what the ability chose."),
]


class Push(Part, frozen=True, tag="push"):
    """Push a unit away, or pull it closer."""

    distance: Distance = 1
    to: Annotated[Who, Meta(title="Whom")] = "target"
    pull: bool = False
    of: Annotated[Who, Meta(title="Away from or towards")] = "me"
    anywhere: Annotated[bool, Meta(title="In a direction that I choose")] = False
    amount: Annotated[Amount | None, Meta(title="Dice or figures in place of the distance")] = None


class Move(Part, frozen=True, tag="move"):
    """Move, along the chosen path or up to a distance."""

    amount: _Reach = None
    to: Annotated[Who, Meta(title="Who")] = "me"
    flying: bool = False
    straight: Annotated[bool, Meta(title="In a straight line")] = False
    ignores_engagement: bool = False
    provokes: Annotated[bool, Meta(title="It provokes reactions")] = False
    through: Annotated[bool, Meta(title="Through units no larger, and over any ground")] = False
    heading: Annotated[
        Literal["anywhere", "towards", "away", "beside"],
        labelled(
            anywhere="Anywhere",
            towards="Directly towards",
            away="Directly away from",
            beside="To a hex beside",
        ),
    ] = "anywhere"
    of: Annotated[Who, Meta(title="That unit")] = "target"
    steered: Annotated[bool, Meta(title="I choose another unit's way")] = False


class Teleport(Part, frozen=True, tag="teleport"):
    """Teleport a unit, to the chosen hex or up to a distance."""

    to: Annotated[Who, Meta(title="Whom")] = "me"
    amount: _Reach = None
    beside: Annotated[Who | None, Meta(title="Only to a hex beside")] = None
    steered: Annotated[bool, Meta(title="I choose where another unit goes")] = False
    swap: Annotated[bool, Meta(title="It changes places with me")] = False
    towards: Annotated[bool, Meta(title="Straight towards me")] = False


class Attack(Part, frozen=True, tag="attack"):
    """Make an attack, at no further cost."""

    to: Annotated[Who, Meta(title="Against")] = "target"
    weapon: Annotated[
        str, Meta(max_length=80, description="A name, or kinds. Blank for the first that can reach.")
    ] = ""
    same_weapon: Annotated[bool, Meta(title="With the weapon that has just attacked")] = False
    centred: Annotated[bool, Meta(title="A burst, centred on that unit")] = False
    do: Annotated[Modifications, Meta(title="For this attack")] = ()


class ChangeCounter(Part, frozen=True, tag="counter"):
    """Add to a counter, or set it."""

    counter: CounterName
    amount: Amount = "1"
    to: Annotated[Who, Meta(title="Whose")] = "me"
    set: Annotated[bool, Meta(title="Set it to that")] = False


class Learn(Part, frozen=True, tag="learn"):
    """Tell my side some of a unit's figures, as they are now."""

    figures: Annotated[tuple[Annotated[str, one_of("figures")], ...], Meta(min_length=1, max_length=12)]
    to: Annotated[Who, Meta(title="Whose")] = "target"


class Remind(Part, frozen=True, tag="remind"):
    """Remind my side of something to do by hand."""

    text: Annotated[str, Meta(max_length=600, description="Blank for the ability's own text.")] = ""


class TakeAction(Part, frozen=True, tag="take_action"):
    """Take one of the game's actions at once, at no further cost."""

    action: Annotated[str, one_of("actions")]
    by: Who = "me"
    to: Annotated[Who, Meta(title="On, if it has a target")] = "target"


class AllowAction(Part, frozen=True, tag="allow_action"):
    """Make an action from the bar free, once in this turn."""

    action: Annotated[str, one_of("allowances")]
    to: Who = "me"


class Special(Part, frozen=True, tag="special"):
    """Do something that only this game has."""

    does: Annotated[str, one_of("specials")]
    to: Who = "me"
