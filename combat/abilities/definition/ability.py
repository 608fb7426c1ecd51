"""An ability, and its effects. They are one module because a lasting effect can hold abilities of its own.

Definitions are stored. A new part or a new field with a default needs no upgrade, but a default never changes.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from combat.abilities.definition.choices import Choose, ChooseArea, ChooseOption, ChooseUnits
from combat.abilities.definition.fields import (
    HIDDEN,
    PERIODS,
    Amount,
    Count,
    CounterName,
    Distance,
    Lasts,
    Name,
    Number,
    Part,
    Period,
    Text,
    Turns,
    Who,
    Whom,
    labelled,
    one_of,
)
from combat.abilities.definition.predicates import Tests, is_about_target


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


class SetOff(Part, frozen=True, tag="set_off"):
    """Set off the trap that this comes from."""


class Remove(Part, frozen=True, tag="remove"):
    """Take an area, a trap or a deployed unit of mine off the map."""

    name: Annotated[str, Meta(max_length=80, description="Blank for the one that this comes from.")] = ""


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


class Strike(Part, frozen=True, tag="strike"):
    """Make an attack that needs no weapon, from the deployed unit if there is one."""

    amount: Amount = "1d6"
    type: Annotated[str, one_of("damage_types")] = ""
    times: Annotated[Amount, Meta(title="That much, so many times")] = "1"
    blast: Annotated[
        Distance | None, Meta(description="A blast on the area's centre. Blank to attack the target.")
    ] = None
    do: Annotated[Modifications, Meta(title="For this attack")] = ()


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


class If(Part, frozen=True, tag="if"):
    """Do something only when tests hold, for each target."""

    when: Tests
    do: Annotated["Effects", Meta(title="Then")] = ()
    otherwise: "Effects" = ()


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


class Around(Part, frozen=True, tag="around"):
    """Do something to those near a unit."""

    range: Distance = 1
    of: Annotated[Who, Meta(title="Near")] = "target"
    affects: Whom = "anyone"
    do: Annotated["Effects", Meta(title="To each of them")] = ()


class ChangeCounter(Part, frozen=True, tag="counter"):
    """Add to a counter, or set it."""

    counter: CounterName
    amount: Amount = "1"
    to: Annotated[Who, Meta(title="Whose")] = "me"
    set: Annotated[bool, Meta(title="Set it to that")] = False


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


Effect = (
    Modification | Reroll | AddToRoll | SetOutcome | Damage | Heal | GiveCondition | Clear | Apply | LeaveArea
    | Save | Roll | If | Push | Move | Teleport | Attack | Around | ChangeCounter | Deploy | Special
    | Ask | Learn | Remind | TakeAction | AllowAction
    | Trap | SetOff | Remove | Catch | AtHexes | EachPlaced | Strike
)  # fmt: skip
Effects = Annotated[tuple[Effect, ...], Meta(max_length=24)]


class _Fields(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class AttackRoll(_Fields, frozen=True):
    bonus: Annotated[int, Meta(ge=-20, le=20, title="Added to the roll")] = 0
    modifier: Annotated[int, Meta(ge=-20, le=20)] = 0


class Passive(Part, frozen=True, tag="passive"):
    """Always on."""

    affects: Whom = "me"
    within: Annotated[Distance | None, Meta(description="Blank for any distance.")] = None


class Activated(Part, frozen=True, tag="activated"):
    """Used from the action bar."""

    cost: Annotated[str, one_of("costs")] = ""
    attack: Annotated[AttackRoll | None, Meta(title="It must hit with an attack roll")] = None


class Triggered(Part, frozen=True, tag="triggered"):
    """Set off by an event."""

    on: Annotated[str, one_of("events"), Meta(title="When")]
    whose: Annotated[Whom, Meta(title="It happens to")] = "me"
    within: Annotated[Distance | None, Meta(description="Blank for any distance.")] = None
    optional: Annotated[bool, Meta(title="I choose whether to use it")] = False
    cost: Annotated[str, one_of("reaction_costs")] = ""
    only_if_asked: Annotated[bool, Meta(title="General standing orders never use it")] = False


class Limit(_Fields, frozen=True):
    uses: Annotated[Count, Meta(description="0 for no limit.")] = 1
    per: Annotated[Period, labelled(**PERIODS), Meta(title="They come back each")] = "scene"
    each_target: Annotated[bool, Meta(title="Once for each target instead")] = False
    recharge: Annotated[
        int, Meta(ge=0, le=6, description="Once used, it comes back on this or more on a d6. 0 for none.")
    ] = 0
    shared: Annotated[
        str,
        Meta(max_length=80, title="Shared as", description="Abilities with one name here share their uses."),
    ] = ""


class Spend(_Fields, frozen=True):
    counter: CounterName
    amount: Annotated[int, Meta(ge=1, le=1000)] = 1
    up_to: Annotated[bool, Meta(title="Any number up to that", description='It is the figure "points".')] = (
        False
    )


HIGHEST_COUNT = 1_000_000_000


class Counter(_Fields, frozen=True):
    name: Name
    most: Annotated[Count | None, Meta(description="Blank for no limit, as for money or experience.")] = 3
    value: Annotated[
        Annotated[int, Meta(ge=0, le=HIGHEST_COUNT)] | None,
        Meta(title="Now", description="Blank for where it starts."),
    ] = None
    counts: Annotated[
        Literal["pool", "charges", "strain"],
        labelled(
            pool="Starts full, and is spent",
            charges="Starts empty, is built up and spent",
            strain="Starts empty, and rises as it is spent",
        ),
    ] = "pool"
    resets: Annotated[
        Literal[Period, "never"], labelled(**PERIODS, never="Never"), Meta(title="It starts again each")
    ] = "mission"

    @property
    def now(self) -> int:
        return self.value if self.value is not None else (self.most or 0) if self.counts == "pool" else 0

    @property
    def ceiling(self) -> int:
        return HIGHEST_COUNT if self.most is None else self.most

    @property
    def period(self) -> Literal[Period, "never"]:
        """When it starts again. A pool with no most cannot be filled, and a rest must not empty a purse."""
        return "never" if self.most is None and self.counts == "pool" else self.resets

    @property
    def available(self) -> int:
        return self.ceiling - self.now if self.counts == "strain" else self.now


Counters = Annotated[tuple[Counter, ...], Meta(max_length=30)]


class Ability(_Fields, frozen=True):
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


def branches(effect: Effect) -> dict[str, tuple[Effect, ...]]:
    """The lists within an effect that run at once, by field."""
    if isinstance(effect, Around | Catch | AtHexes | EachPlaced):
        return {"do": effect.do}
    if isinstance(effect, Ask):
        return {"do": effect.do}
    if isinstance(effect, Save | Roll):
        return {"failed": effect.failed, "passed": effect.passed}
    return {"do": effect.do, "otherwise": effect.otherwise} if isinstance(effect, If) else {}


def every_effect(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        for branch in branches(effect).values():
            yield from every_effect(branch)


def is_harmful(ability: Ability) -> bool:
    """Whether a target would rather not be one."""
    is_for_enemies = any(
        getattr(each, "among", getattr(each, "affects", "")) == "enemies" for each in ability.choose
    )
    return is_for_enemies or any(map(_hurts_target, every_effect(ability.do)))


def _hurts_target(effect: Effect) -> bool:
    if isinstance(effect, Apply) and effect.to == "target":
        rolls = (
            each
            for each in effect.do
            if isinstance(each, Modify) and each.stat in ("attack", "save", "check")
        )
        return any(each.amount.startswith("-") for each in rolls)
    return isinstance(effect, Damage | Save | Push | Attack) and effect.to == "target"


def only_reminds(ability: Ability) -> bool:
    return isinstance(ability.use, Triggered) and {type(each) for each in ability.do} == {Remind}


def lays_mine(ability: Ability) -> bool:
    return any(isinstance(each, Trap) and each.secret for each in every_effect(ability.do))


def chooses_units(ability: Ability) -> bool:
    return any(isinstance(each, ChooseUnits | ChooseArea) for each in ability.choose)


def has_several_targets(ability: Ability) -> bool:
    return any(isinstance(each, ChooseArea) or getattr(each, "count", 1) > 1 for each in ability.choose)


def tests_of(ability: Ability, *, for_each_target: bool) -> Tests:
    """An action's tests about its target wait until that is chosen, and are made for each."""
    waits = isinstance(ability.use, Activated) and chooses_units(ability)
    tests = tuple(each for each in ability.when if (waits and is_about_target(each)) == for_each_target)
    where = (test for each in ability.choose if isinstance(each, ChooseUnits) for test in each.where)
    return (*tests, *where) if for_each_target else tests
