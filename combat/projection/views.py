"""What an audience is sent. Nothing reaches a browser but these shapes, filled from what it may know."""

from typing import Any, Literal

from msgspec import Struct

from combat.dice.rolling import Roll
from combat.engine.checks import AttackLook, Modifier
from combat.engine.controls import AbilityOrder
from combat.engine.display import Card, Choice, Icon, Overlay, Stat, Tone
from combat.engine.log import LineKind
from combat.engine.looks import Look
from combat.engine.prop_definition import NewProp
from combat.engine.state import AutopilotSettings, Fog, Ghost, Orders, Phase, Settings, Zone
from combat.hexes.board import Board, Light
from combat.hexes.coords import Hex
from combat.hexes.region import Region
from combat.missions.definition import Mission
from combat.missions.events import MissionEvent, ShowHandout
from combat.missions.progress import Status, Verdict


class UnitSecrets(Struct, frozen=True):
    """For the GM alone. `crew` marks one who could be put aboard, an empty machine, or one that has a pilot."""

    hidden: bool
    arrives: int | None
    secret_name: str
    notes: str
    group: str
    sight_range: int | None
    light: int
    dark_sight: int
    crew: Literal["pilot", "machine", "crewed"] | None = None
    dormant: bool = False


class UnitView(Struct, frozen=True):
    """`facing` is null where it does not count. `orders`, `ability_orders` and `readied` go to the unit's own side.

    So do the ids of a machine's `pilot`, and of the machine that a pilot is `aboard`.
    """

    id: str
    name: str
    side: str
    controller: str | None
    at: Hex
    hexes: tuple[Hex, ...]
    facing: int | None
    altitude: int
    look: Look
    picture: str
    health: float
    defeated: bool
    card: Card
    auras: tuple[Overlay, ...]
    orders: Orders | None
    ability_orders: tuple[AbilityOrder, ...]
    readied: str | None
    secrets: UnitSecrets | None
    pilot: str | None = None
    aboard: str | None = None


class ItemView(Struct, frozen=True):
    """Only a prop has an `id`. `use` is empty once it can be used no more. `secrets` is for the GM's tool."""

    name: str
    at: Hex
    icon: Icon
    id: str = ""
    is_prop: bool = False
    use: str = ""
    portable: bool = False
    carrier: str | None = None
    secrets: NewProp | None = None


class Slot(Struct, frozen=True):
    """One place in the turn strip. An `eligible` unit may be given the turn now, with `activate`."""

    unit: str
    done: bool
    eligible: bool
    initiative: int | None


class TurnView(Struct, frozen=True):
    """`active` is null while a side is `choosing`, or while an unseen unit acts.

    `token` goes with `end_turn`, and only to those who may end this turn.
    """

    phase: Phase
    paused: bool
    free: bool
    round: int
    round_limit: int | None
    active: str | None
    choosing: str | None
    slots: tuple[Slot, ...]
    token: str | None
    winner: str | None


class PromptView(Struct, frozen=True):
    """Those who cannot answer get no choices and no token, and no unit unless they see it.

    With `can_remember`, the answer can become a standing order.
    """

    unit: str | None
    text: str
    choices: tuple[Choice, ...]
    token: str | None
    about: str | None
    can_remember: bool = False


class RequestView(Struct, frozen=True):
    """A change that the player of `seat`, called `name`, has asked the GM for."""

    id: str
    seat: str
    name: str
    text: str


class LightView(Struct, frozen=True):
    """The `lit` hexes that are in sight, the `lamps` that are, and the lights `carried` by units that are."""

    lit: Region
    lamps: tuple[Light, ...]
    carried: tuple[Light, ...]


class FogView(Struct, frozen=True):
    """`visible` is null when all is. The GM, who `sees_all`, gets the party's to shade the map by.

    `light` is null on a lit map.
    """

    mode: Fog
    visible: Region | None
    light: LightView | None = None
    sees_all: bool = False


class UndoView(Struct, frozen=True):
    """What `undo` or `redo` is about: any action for the GM, a move of `unit` for its player, or `seat`'s change."""

    token: str
    label: str
    unit: str | None
    seat: str | None = None


class ZoneStatus(Struct, frozen=True):
    """Who is in one of `View.zones`, as far as the audience sees. `true` is set once it knows a decoy from the rest."""

    id: str
    label: str
    holder: str | None
    contested: bool
    true: bool | None


class ObjectiveView(Struct, frozen=True):
    """Where every side is after it, `side` is null and `status` is the audience's own, or for the GM the party's.

    `progress` and `worth` are sentences. `units` and `props` are the ids of those that the audience knows.
    Only the GM gets a `secret` one. `ruled` says that the GM has set its status.
    """

    id: str
    kind: str
    title: str
    side: str | None
    status: Status
    progress: str
    worth: str
    zones: tuple[ZoneStatus, ...]
    units: tuple[str, ...]
    props: tuple[str, ...]
    secret: bool
    ruled: bool


class MissionView(Struct, frozen=True):
    """`scores` is empty if nothing scores. `left` names those who have left the map.

    `result` says how it was won, lost or drawn, once the fight is over. The clock and the winner are in `TurnView`.
    `followers` are the ids of the known units that are led about, and do not fight.
    """

    name: str
    briefing: str
    objectives: tuple[ObjectiveView, ...]
    scores: dict[str, int]
    left: tuple[str, ...]
    result: str | None
    followers: tuple[str, ...] = ()


class GmMissionView(Struct, frozen=True):
    """`problems` keep it from starting. `if_ended` is what ending the running fight now would record."""

    definition: Mission
    problems: tuple[str, ...]
    if_ended: Verdict | None


class GroupsView(Struct, frozen=True):
    """`suggested` has a group for each enemy who could start dormant, by its id.

    It is `quiet` while only dormant enemies are left, and `exploring` in free play that contact will end.
    `autopiloted` are the units that the autopilot plays now, if it has been given any.
    """

    suggested: dict[str, str]
    quiet: bool
    exploring: bool
    autopiloted: tuple[str, ...]


class EventView(Struct, frozen=True):
    """For the GM alone. `problems` say why it could not happen, such as a door that has been removed."""

    event: MissionEvent
    has_happened: bool
    problems: tuple[str, ...]


class GmView(Struct, frozen=True):
    """`decided` is set once a side is beaten or the last round is over: time to ask about ending."""

    settings: Settings
    house_rules: dict[str, Any]
    decided: str | None
    piloting: AutopilotSettings
    groups: GroupsView
    mission: GmMissionView | None = None
    events: tuple[EventView, ...] = ()


class View(Struct, frozen=True):
    """`units` are on the map, and `pilots` are aboard some of those."""

    name: str
    game: str
    board: Board
    fog: FogView
    units: dict[str, UnitView]
    pilots: dict[str, UnitView]
    ghosts: dict[str, Ghost]
    items: tuple[ItemView, ...]
    zones: tuple[Zone, ...]
    areas: tuple[Overlay, ...]
    turn: TurnView
    prompt: PromptView | None
    hand_tools: bool
    requests: tuple[RequestView, ...]
    undo: UndoView | None
    redo: UndoView | None
    gm: GmView | None
    handouts: tuple[ShowHandout, ...] = ()
    mission: MissionView | None = None


class Span(Struct, frozen=True):
    """A piece of a sentence. `side` is set when it is a unit's name."""

    text: str
    side: str | None = None


class WalkCue(Struct, frozen=True, tag="walk", tag_field="cue"):
    """`path` starts where the walk was first seen."""

    unit: str
    path: tuple[Hex, ...]


class RollView(Struct, frozen=True):
    """An attack's dice. `needed` is the least that they had to show, or null for those who may not know."""

    dice: Roll
    defence: Roll | None
    needed: int | None
    outcome: Literal["miss", "hit", "critical"]
    verdict: str


class ShotCue(Struct, frozen=True, tag="shot", tag_field="cue"):
    """`origin` is null when the attacker is unseen."""

    origin: Hex | None
    target: Hex
    hit: bool
    look: AttackLook
    shots: int
    roll: RollView | None


class AreaCue(Struct, frozen=True, tag="area", tag_field="cue"):
    """`origin` is null when it goes off where it is, or comes from someone unseen."""

    hexes: tuple[Hex, ...]
    origin: Hex | None
    look: AttackLook
    roll: RollView | None


class FloatCue(Struct, frozen=True, tag="float", tag_field="cue"):
    at: Hex
    text: str
    tone: Tone


Cue = WalkCue | ShotCue | AreaCue | FloatCue


class ReversalView(Struct, frozen=True):
    """The keys of the commits whose lines are now `struck` out, or `restored`. A line's id starts with its key."""

    struck: tuple[str, ...]
    restored: tuple[str, ...]


class LogLine(Struct, frozen=True):
    """One sentence, the working that it unfolds into, and what to animate for it."""

    id: str
    kind: LineKind
    spans: tuple[Span, ...]
    tone: Tone
    speaker: str | None
    private: bool
    rolls: tuple[Roll, ...]
    modifiers: tuple[Modifier, ...]
    details: tuple[Stat, ...]
    cues: tuple[Cue, ...]
    roll: RollView | None = None
    recipient: str | None = None
    reversal: ReversalView | None = None
