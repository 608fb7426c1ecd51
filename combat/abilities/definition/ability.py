"""An ability, and the effects that hold other effects or abilities. They are one module because each names the other.

Definitions are stored. A new part or a new field with a default needs no upgrade, but a default never changes.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta

from combat.abilities.definition.choices import Choose, ChooseOption, ChooseUnits
from combat.abilities.definition.counters import Counters
from combat.abilities.definition.fields import (
    HIDDEN,
    Amount,
    Distance,
    Fields,
    Lasts,
    Name,
    Number,
    Part,
    Text,
    Turns,
    Who,
    Whom,
    labelled,
    one_of,
)
from combat.abilities.definition.modifications import Modification, Modifications
from combat.abilities.definition.predicates import Tests
from combat.abilities.definition.simple_effects import (
    AddToRoll,
    AllowAction,
    Attack,
    ChangeCounter,
    Clear,
    Damage,
    GiveCondition,
    Heal,
    Learn,
    Move,
    Push,
    Remind,
    Remove,
    Reroll,
    SetOff,
    SetOutcome,
    Special,
    Strike,
    TakeAction,
    Teleport,
)
from combat.abilities.definition.uses import Activated, Limit, Passive, Spend, Triggered


class Apply(Part, frozen=True, tag="apply"):
    """Give a lasting effect, a mark or a condition of your own naming."""

    name: Annotated[str, Meta(max_length=80, description="Blank for the ability's own name.")] = ""
    to: Who = "target"
    lasts: Lasts = "targets_next_turn"
    turns: Turns = 1
    do: Annotated[Modifications, Meta(title="While it lasts")] = ()
    when: Annotated[Tests, Meta(title="But only when")] = ()
    once: Annotated[bool, Meta(title="It ends once it has counted")] = False
    value: Annotated[Amount | None, Meta(title="Its number", description="Such as the 2 of Poisoned 2.")] = (
        None
    )
    stacks: Annotated[bool, Meta(title="Its number adds up")] = False
    exclusive: Annotated[bool, Meta(title="On one unit at a time")] = False
    dismissible: Annotated[bool, Meta(title="I can end it at will")] = False
    abilities: Annotated["Abilities", Meta(title="Abilities that it gives")] = ()
    conditions: Annotated[
        tuple[Annotated[str, one_of("conditions")], ...],
        Meta(max_length=6, title="Conditions while it lasts"),
    ] = ()
    firm: Annotated[bool, Meta(title="Nothing else clears those")] = False
    ends_on: Annotated[
        tuple[Annotated[str, one_of("events")], ...], Meta(max_length=6, title="It ends early when")
    ] = ()
    tether: Annotated[
        Distance | None, Meta(title="Only while the deployed unit is within", description="Blank for no tie.")
    ] = None


Height = Annotated[
    Annotated[int, Meta(ge=0, le=1000)] | None, Meta(description="The highest altitude that it reaches.")
]
Where = Annotated[Tests, Meta(title="Only those where")]
Starts = Annotated[
    Literal["at_once", "after_this_turn", "my_next_turn"],
    labelled(at_once="At once", after_this_turn="As this turn ends", my_next_turn="As my next turn starts"),
    Meta(title="It starts to work"),
]
Ground = Literal["open", "difficult", "barrier", "no_stopping"]
Edge = Literal["open", "blinding", "opaque", "sealed"]
_FROM_IT = Meta(
    title="My abilities from it", description="Their distances start at it, and 0 means inside it."
)
_BESIDE_IT = Meta(title="Actions for those beside it")


class LeaveArea(Part, frozen=True, tag="lasting_area"):
    """Make the chosen area last."""

    name: Annotated[str, Meta(max_length=80, description="Blank for the ability's own name.")] = ""
    lasts: Lasts = "users_next_turn"
    turns: Turns = 1
    affects: Whom = "anyone"
    do: Annotated[Modifications, Meta(title="For those inside")] = ()
    on_entering: Annotated["Effects", Meta(title="To a unit that enters it")] = ()
    each_turn: Annotated["Effects", Meta(title="To a unit that starts its turn in it")] = ()
    dismissible: Annotated[bool, Meta(title="I can end it at will")] = False
    where: Where = ()
    once_a_round: Annotated[bool, Meta(title="Entering counts once a round")] = False
    on_ending: Annotated["Effects", Meta(title="As it runs out")] = ()
    height: Height = None
    ground: Annotated[
        Ground,
        labelled(
            open="As it is",
            difficult="Difficult",
            barrier="Cannot be entered",
            no_stopping="Can be crossed, but not stopped on",
        ),
    ] = "open"
    edge: Annotated[
        Edge,
        labelled(
            open="Open",
            blinding="Others cannot see out",
            opaque="Stops sight and effects",
            sealed="Stops sight, effects and movement",
        ),
    ] = "open"
    another: Annotated[
        Literal["stays", "ends", "joins"],
        labelled(stays="Stays", ends="Ends", joins="Joins it"),
        Meta(title="An earlier one"),
    ] = "stays"
    abilities: Annotated["Abilities", _FROM_IT] = ()


class Trap(Part, frozen=True, tag="trap"):
    """Leave a mine or a trap, which goes off once."""

    name: Annotated[str, Meta(max_length=80, description="Blank for the ability's own name.")] = ""
    do: Annotated["Effects", Meta(title="When it goes off")] = ()
    secret: Annotated[bool, Meta(title="A mine", description="Other sides do not know of it.")] = False
    starts: Starts = "at_once"
    lasts: Lasts = "scene"
    reach: Annotated[Distance, Meta(description="0 for its own hex alone.")] = 0
    height: Height = None
    affects: Annotated[Whom, Meta(title="Set off by")] = "anyone"
    where: Where = ()
    on_entering: Annotated[bool, Meta(title="A step within its reach sets it off")] = True
    each_turn: Annotated[bool, Meta(title="Starting a turn there sets it off")] = False
    dismissible: Annotated[bool, Meta(title="I can end it at will")] = False
    abilities: Annotated["Abilities", _FROM_IT] = ()
    actions: Annotated["Abilities", _BESIDE_IT] = ()


class Catch(Part, frozen=True, tag="catch"):
    """Make an area with nothing to choose, and do something to those in it."""

    do: Annotated["Effects", Meta(title="To those in it")] = ()
    at: Annotated[
        Literal["placed", "me", "target", "hex", "area", "left"],
        labelled(
            placed="What this comes from",
            me="Me",
            target="The target",
            hex="The chosen hex",
            area="The area as it is",
            left="The hex just left",
        ),
        Meta(title="It starts at"),
    ] = "placed"
    shape: Annotated[
        Literal["burst", "line", "cone", "rolling", "chain"],
        labelled(
            burst="Burst",
            line="Line",
            cone="Cone",
            rolling="A burst where the chosen line first nears someone",
            chain="Lines from target to target",
        ),
    ] = "burst"
    size: Distance = 1
    backwards: Annotated[bool, Meta(title="It points away from the target")] = False
    height: Height = None
    affects: Whom = "anyone"
    where: Where = ()


class AtHexes(Part, frozen=True, tag="at_hexes"):
    """Pick several hexes, and do something at each."""

    do: Annotated["Effects", Meta(title="At each")] = ()
    count: Annotated[int, Meta(ge=1, le=10, title="Up to how many")] = 1
    near: Annotated[
        Literal["me", "target", "area"], labelled(me="Me", target="The target", area="Inside the area")
    ] = "me"
    range: Annotated[Distance | None, Meta(description="Blank for the game's usual reach.")] = None
    spacing: Annotated[
        Literal["any", "apart", "touching"],
        labelled(any="Any", apart="None beside another", touching="Each beside another"),
    ] = "any"
    free: Annotated[bool, Meta(title="Only free hexes")] = True
    needs_sight: bool = True


class EachPlaced(Part, frozen=True, tag="each_placed"):
    """Do something from each of my traps or deployed units of one name."""

    do: Annotated["Effects", Meta(title="From each")] = ()
    name: Annotated[str, Meta(max_length=80, description="Blank for everyone's mines in the area.")] = ""
    spares_me: Annotated[bool, Meta(title="It does not catch me")] = False
    in_area: Annotated[bool, Meta(title="Anyone's that touch the area, instead of mine")] = False


class Save(Part, frozen=True, tag="save"):
    """Call for a save."""

    save: Annotated[str, one_of("saves")]
    to: Annotated[Who, Meta(title="By")] = "target"
    failed: Annotated["Effects", Meta(title="To those who fail")] = ()
    passed: Annotated["Effects", Meta(title="To those who pass")] = ()
    half: Annotated[bool, Meta(title="Passing only halves the damage or healing")] = False
    check: Annotated[bool, Meta(title="It is a check, not a save")] = False
    contested: Annotated[bool, Meta(title="The check must beat my own")] = False


class Roll(Part, frozen=True, tag="roll"):
    """Roll dice of my own, and go by the total."""

    amount: Amount = "1d6"
    against: Annotated[Amount | None, Meta(title="Needing at least")] = None
    passed: Annotated["Effects", Meta(title="If it passes")] = ()
    failed: Annotated["Effects", Meta(title="If it fails")] = ()
    as_attack: Annotated[bool, Meta(title="Its dice are those of an attack roll")] = False


class If(Part, frozen=True, tag="if"):
    """Do something only when tests hold, for each target."""

    when: Tests
    do: Annotated["Effects", Meta(title="Then")] = ()
    otherwise: "Effects" = ()


class Around(Part, frozen=True, tag="around"):
    """Do something to those near a unit."""

    range: Distance = 1
    of: Annotated[Who, Meta(title="Near")] = "target"
    affects: Whom = "anyone"
    do: Annotated["Effects", Meta(title="To each of them")] = ()


class Deploy(Part, frozen=True, tag="deploy"):
    """Put a new unit on the chosen hex."""

    name: Name
    like: Annotated[str, one_of("ready_made"), Meta(description="Blank for the game's plainest unit.")] = ""
    sheet: Annotated[dict[str, Any], HIDDEN] = {}  # noqa: RUF012
    # The fields of its sheet that it takes from its owner's.
    shares: Annotated[tuple[Name, ...], Meta(max_length=10), HIDDEN] = ()
    abilities: Annotated["Abilities", _FROM_IT] = ()
    actions: Annotated["Abilities", _BESIDE_IT] = ()
    actions_for: Annotated[Whom, Meta(title="Who may take those actions")] = "anyone"
    starts: Starts = "at_once"
    stock: Annotated[
        int, Meta(ge=0, le=20, title="How many I have", description="They keep their damage. 0 for no limit.")
    ] = 0
    back_after_rest: Annotated[bool, Meta(title="A rest replaces one that is destroyed")] = False
    recall: Annotated[
        str, one_of("costs"), Meta(title="Cost to recall it", description="Blank for never.")
    ] = ""
    redeploy: Annotated[
        str, one_of("costs"), Meta(title="Cost to move it", description="Blank for never.")
    ] = ""
    passable: Annotated[bool, Meta(title="Others can stand on it")] = False
    again: Annotated[bool, Meta(title="Move the one that this comes from instead")] = False


class Ask(Part, frozen=True, tag="choose"):
    """Choose units or an option now, and go on with them. The earlier target is then the unit that it concerns."""

    choose: Annotated[tuple[ChooseUnits | ChooseOption, ...], Meta(min_length=1, max_length=2)]
    do: Annotated["Effects", Meta(title="Then")] = ()
    by: Annotated[Who, Meta(title="Chosen by")] = "me"


Effect = (
    Modification | Reroll | AddToRoll | SetOutcome | Damage | Heal | GiveCondition | Clear | Apply | LeaveArea
    | Save | Roll | If | Push | Move | Teleport | Attack | Around | ChangeCounter | Deploy | Special
    | Ask | Learn | Remind | TakeAction | AllowAction
    | Trap | SetOff | Remove | Catch | AtHexes | EachPlaced | Strike
)  # fmt: skip
Effects = Annotated[tuple[Effect, ...], Meta(max_length=24)]


class Ability(Fields, frozen=True):
    name: Name
    id: Annotated[str, Meta(max_length=120), HIDDEN] = ""
    text: Annotated[Text, Meta(description="In your own words. With no effects, using it shows this.")] = ""
    use: Passive | Activated | Triggered = Passive()
    when: Annotated[Tests, Meta(title="Only if")] = ()
    choose: Annotated[tuple[Choose, ...], Meta(max_length=3)] = ()
    do: Annotated[Effects, Meta(title="Effects")] = ()
    limit: Limit | None = None
    spends: Annotated[tuple[Spend, ...], Meta(max_length=4)] = ()
    counters: Annotated[Counters, Meta(title="Counters that it brings")] = ()
    public: Annotated[bool, Meta(title="Obvious", description="Enemies know of it before it has acted.")] = (
        False
    )

    # The id of the published item that it comes from, and how many of that item's own uses it takes, or gives back.
    item: Annotated[str, Meta(max_length=200), HIDDEN] = ""
    expends: Annotated[Number, HIDDEN] = 0

    @property
    def has_published_text(self) -> bool:
        """Players know it by that text, so its definition is not read back to them as well."""
        return bool(self.item and self.text)

    @property
    def key(self) -> str:
        """What commands call it. No other ability of its unit has the same."""
        return self.id or self.name


Abilities = Annotated[tuple[Ability, ...], Meta(max_length=150)]
