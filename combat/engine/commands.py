"""The commands that every game shares. A ruleset's actions add to them."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from combat.engine.prop_definition import NewProp
from combat.engine.sheets.changes import Change
from combat.engine.state import Fog, Name, Orders, Prose, Zone
from combat.hexes.board import Cell, EdgeKind, Lighting, MapMaterials, MaterialName, Theme
from combat.hexes.challenges import Difficulty, Lock
from combat.hexes.coords import Direction, Hex
from combat.hexes.hazards import Hazards
from combat.missions.definition import Mission, Sitrep
from combat.missions.events import MissionEvents, PicturePath
from combat.missions.progress import Status

MOST_ADDED = 100

Round = Annotated[int, Meta(ge=1, le=1000)]
Altitude = Annotated[int, Meta(ge=0, le=1000)]
ShortText = Annotated[str, Meta(max_length=80)]
SightRange = Annotated[int, Meta(ge=0, le=60)]
_Units = Annotated[tuple[str, ...], Meta(min_length=1, max_length=500)]
_Number = Annotated[int, Meta(ge=-10_000, le=10_000)]
_AbilityKey = Annotated[str, Meta(min_length=1, max_length=120)]
_Hexes = Annotated[tuple[Hex, ...], Meta(min_length=1, max_length=40_000)]


class Command(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True):
    pass


class EndTurn(Command, frozen=True, tag="end_turn"):
    token: str | None = None
    unit: str | None = None


class Activate(Command, frozen=True, tag="activate"):
    """Take the turn with this unit, when its side chooses who acts."""

    unit: str


class MoveAndAttack(Command, frozen=True, tag="move_and_attack"):
    """Two commands of one unit as one action. The attack is dropped if the move leaves it out of place or illegal."""

    move: dict[str, Any]
    attack: dict[str, Any]


class Answer(Command, frozen=True, tag="answer"):
    """With `remember`, the answer becomes the standing orders of the abilities that were offered."""

    choice: str
    token: str | None = None
    unit: str | None = None
    remember: bool = False


class Undo(Command, frozen=True, tag="undo"):
    token: str | None = None


class Redo(Command, frozen=True, tag="redo"):
    token: str | None = None


class Seated(Struct, frozen=True):
    """Someone at the table. A GM has no `side`."""

    seat: str
    name: str
    side: str | None = None


class Say(Command, frozen=True, tag="say"):
    """Chat, or `/roll DICE`. With `to`, a whisper to those seats; "gm" names every GM.

    The site fills in the `seats` that `/w NAME` may name. Text that was `typed` in the chat box is refused if it starts
    with an unknown command.
    """

    text: Annotated[str, Meta(min_length=1, max_length=2000)]
    to: Annotated[tuple[ShortText, ...], Meta(max_length=20)] = ()
    seats: tuple[Seated, ...] = ()
    typed: bool = False


class GiveOrders(Command, frozen=True, tag="orders"):
    """Standing orders for a unit's reactions, or for its optional `abilities`, or for one `ability`."""

    unit: str
    orders: Orders
    abilities: bool = False
    ability: _AbilityKey | None = None


class Place(Command, frozen=True, tag="place"):
    """Put a unit anywhere. Before the fight, a player may do so within the deployment zone."""

    unit: str
    at: Hex
    facing: Direction | None = None
    altitude: Altitude | None = None


class HandCommand(Command, frozen=True):
    """A change by hand. A player's is a request to the GM, unless they command all of the units."""

    units: _Units


class Damage(HandCommand, frozen=True, tag="damage"):
    """`amount` is dice or a number, rolled once for all. `kind` is one of the ruleset's, or its first."""

    amount: ShortText
    kind: str | None = None
    heal: bool = False


class SetCondition(HandCommand, frozen=True, tag="set_condition"):
    """With `turns`, it ends after that many of each unit's own turns."""

    condition: str
    on: bool = True
    turns: Round | None = None


class SetCounter(HandCommand, frozen=True, tag="set_counter"):
    """Add `amount` to a counter, or `set` it to that."""

    counter: Name
    amount: _Number
    set: bool = False


class SetUses(HandCommand, frozen=True, tag="set_uses"):
    """Give back one use of a limited ability, or `spend` one."""

    ability: _AbilityKey
    spend: bool = False


class GiveEffect(HandCommand, frozen=True, tag="give_effect"):
    """A condition of one's own naming. `modifiers` add to the game's stats. `source` is the unit that gives it."""

    name: Name
    value: _Number | None = None
    modifiers: Annotated[dict[ShortText, Annotated[int, Meta(ge=-1000, le=1000)]], Meta(max_length=12)] = {}
    lasts: Literal[
        "this_turn",
        "targets_next_turn",
        "users_next_turn",
        "start_of_targets_turn",
        "start_of_users_turn",
        "scene",
    ] = "scene"
    turns: Annotated[int, Meta(ge=1, le=100)] = 1
    source: str | None = None


class EndEffect(HandCommand, frozen=True, tag="end_effect"):
    """End a lasting effect on the units, or an area that they have left."""

    name: Name


class SettleRequests(Command, frozen=True, tag="settle_requests"):
    """The GM accepts or declines requests. A player withdraws their own by not accepting them."""

    requests: Annotated[tuple[str, ...], Meta(min_length=1, max_length=500)]
    accept: bool = False


class GmCommand(Command, frozen=True):
    pass


class StartCombat(GmCommand, frozen=True, tag="start_combat"):
    """Start, or start again after free play. `surprise` lists the sides that check for it."""

    free: bool = False
    surprise: tuple[Name, ...] | None = None


class EndCombat(GmCommand, frozen=True, tag="end_combat"):
    """The GM may name the `winner`, or call it a `draw`. Otherwise the mission, or who is left standing, decides.

    Once the fight is over, naming either changes its result.
    """

    winner: Name | None = None
    draw: bool = False


class Pause(GmCommand, frozen=True, tag="pause"):
    paused: bool = True


class Reorder(GmCommand, frozen=True, tag="reorder"):
    order: _Units


class GiveTurn(GmCommand, frozen=True, tag="give_turn"):
    unit: str


class SetAutopilot(GmCommand, frozen=True, tag="autopilot"):
    """Hand whole sides, chosen units or the current turn to the autopilot. With none of them, stop it.

    Without `units`, it keeps those that it has.
    """

    sides: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    one_turn: bool = False
    units: Annotated[tuple[str, ...], Meta(max_length=500)] | None = None


class PassTurns(GmCommand, frozen=True, tag="pass"):
    """Pass the turns that a `group`, or a whole `side`, has left this round."""

    group: ShortText = ""
    side: ShortText = ""


class Explore(GmCommand, frozen=True, tag="explore"):
    """Play freely until a dormant group wakes, and then go back to turns."""


class NewUnit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A unit as a scenario file or the GM describes it. `Unit` explains the fields."""

    id: Name | None = None
    name: Name | None = None
    side: Name = "enemies"
    at: Hex
    facing: Direction = 0
    altitude: Altitude = 0
    sheet: dict[str, Any] = {}
    controller: ShortText | None = None
    orders: Orders = "ask"
    ability_orders: Orders | None = None
    hidden: bool = False
    arrives: Round | None = None
    secret_name: ShortText = ""
    notes: Prose = ""
    picture: PicturePath = ""
    group: ShortText = ""
    source: ShortText = ""
    roster_revision: Annotated[int, Meta(ge=0, le=2**31 - 1)] | None = None
    sight_range: SightRange | None = None
    aboard: Name | None = None
    dormant: bool = False
    light: SightRange = 0
    light_on: bool = True
    dark_sight: SightRange = 0


class AddUnits(GmCommand, frozen=True, tag="add_units"):
    """Names that are taken get a number, and a unit whose hex is taken gets the nearest that it could walk to.

    A roster's character who is in the fight already moves instead.
    """

    units: Annotated[tuple[NewUnit, ...], Meta(min_length=1, max_length=MOST_ADDED)]


class RemoveUnits(GmCommand, frozen=True, tag="remove_units"):
    units: _Units


class HideUnits(GmCommand, frozen=True, tag="hide_units"):
    units: _Units
    hidden: bool = True


class EditUnit(GmCommand, frozen=True, tag="edit_unit"):
    """Fields left out stay as they are, within `sheet` too."""

    unit: str
    name: Name | UnsetType = UNSET
    side: Name | UnsetType = UNSET
    controller: ShortText | UnsetType | None = UNSET
    arrives: Round | UnsetType | None = UNSET
    secret_name: ShortText | UnsetType = UNSET
    notes: Prose | UnsetType = UNSET
    picture: PicturePath | UnsetType = UNSET
    group: ShortText | UnsetType = UNSET
    sight_range: SightRange | UnsetType | None = UNSET
    light: SightRange | UnsetType = UNSET
    dark_sight: SightRange | UnsetType = UNSET
    aboard: Name | UnsetType | None = UNSET
    sheet: dict[str, Any] | UnsetType = UNSET


class EditUnits(GmCommand, frozen=True, tag="edit_units"):
    """Fields left out stay as they are. `groups` gives each unit its own group, by its id."""

    units: _Units
    side: Name | UnsetType = UNSET
    group: ShortText | UnsetType = UNSET
    groups: Annotated[dict[str, ShortText], Meta(max_length=500)] = {}
    dormant: bool | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    arrives: Round | UnsetType | None = UNSET
    controller: ShortText | UnsetType | None = UNSET
    autopilot: bool | UnsetType = UNSET
    light: SightRange | UnsetType = UNSET
    dark_sight: SightRange | UnsetType = UNSET


class Paint(GmCommand, frozen=True, tag="paint"):
    hexes: _Hexes
    cell: Cell


class SetEdge(GmCommand, frozen=True, tag="set_edge"):
    """What is left out stays as it is, while a door remains a door."""

    at: Hex
    direction: Direction
    kind: EdgeKind | None
    # Further sides, which are set in the same way.
    more: Annotated[tuple[tuple[Hex, Direction], ...], Meta(max_length=2000)] = ()
    material: Annotated[str, Meta(max_length=40)] | UnsetType = UNSET
    lock: Lock | UnsetType | None = UNSET
    find: Difficulty | UnsetType = UNSET


class SwitchLights(GmCommand, frozen=True, tag="switch_lights"):
    """Set the whole map's `lighting`, or switch all of its `lamps` on or off."""

    lighting: Lighting | None = None
    lamps: bool | None = None


class SetLamp(GmCommand, frozen=True, tag="set_lamp"):
    """A hex holds one lamp. A null `radius` removes it."""

    at: Hex
    radius: SightRange | None
    on: bool = True


class PutProp(GmCommand, frozen=True, tag="put_prop"):
    """Place a prop, or replace the one that has its id."""

    prop: NewProp


class RemoveProp(GmCommand, frozen=True, tag="remove_prop"):
    prop: str


class SetPin(GmCommand, frozen=True, tag="set_pin"):
    """A hex has one pin. With neither a title nor notes, it is removed."""

    at: Hex
    title: ShortText = ""
    notes: Prose = ""


class SetMaterials(GmCommand, frozen=True, tag="set_materials"):
    """With None, only the walls and doors that have a material of their own can be broken."""

    materials: MapMaterials | None


class ChangeScenery(GmCommand, frozen=True, tag="change_scenery"):
    """What stands in a hex, or with a `direction` on one of its sides. Giving it a `material` also repairs it."""

    at: Hex
    change: Literal["break", "repair", "material"]
    direction: Direction | None = None
    material: MaterialName = ""


class PaintFog(GmCommand, frozen=True, tag="paint_fog"):
    hexes: _Hexes
    revealed: bool = True


class Configure(GmCommand, frozen=True, tag="configure"):
    """Fields left out stay as they are."""

    name: Annotated[str, Meta(min_length=1, max_length=200)] | UnsetType = UNSET
    fog: Fog | UnsetType = UNSET
    show_defences: bool | UnsetType = UNSET
    show_damage: bool | UnsetType = UNSET
    ends_itself: bool | UnsetType = UNSET
    round_limit: Round | UnsetType | None = UNSET
    notes: Prose | UnsetType = UNSET
    zones: Annotated[tuple[Zone, ...], Meta(max_length=20)] | UnsetType = UNSET
    house_rules: dict[str, Any] | UnsetType = UNSET
    metres_per_hex: Annotated[float, Meta(ge=0.01, le=100_000)] | UnsetType = UNSET
    walls_shown: bool | UnsetType = UNSET
    theme: Theme | UnsetType = UNSET
    hazards: Hazards | UnsetType = UNSET


class MissionCommand(GmCommand, frozen=True):
    pass


class SetMission(MissionCommand, frozen=True, tag="set_mission"):
    """Set, change or clear the mission, with the zones and the round limit that it needs, if those are given."""

    mission: Mission | None
    zones: Annotated[tuple[Zone, ...], Meta(max_length=20)] | UnsetType = UNSET
    round_limit: Round | UnsetType | None = UNSET


class LayOutSitrep(MissionCommand, frozen=True, tag="lay_out_sitrep"):
    """Before the fight: a ready-made mission, with its zones, deployment, objective, reserves and round limit."""

    sitrep: Sitrep


class SetScore(MissionCommand, frozen=True, tag="set_score"):
    side: Name
    points: _Number


class RuleObjective(MissionCommand, frozen=True, tag="rule_objective"):
    """Fields left out stay as they are. A `status` stands until null gives the objective back to the rules.

    `side` is for an objective that every side is after.
    """

    objective: Name
    status: Status | UnsetType | None = UNSET
    side: Name | None = None
    secret: bool | UnsetType = UNSET


class SetEvents(GmCommand, frozen=True, tag="set_events"):
    events: MissionEvents


class RunEvent(GmCommand, frozen=True, tag="run_event"):
    event: ShortText


class RosterUpdate(Struct, frozen=True, kw_only=True):
    """The roster's `changes` from the revision that a unit has `seen`. `baseline` is for a unit that has none yet.

    `to_token` takes their place on the unit's sheet, when they were worked out from that sheet.
    A unit that is no character has no revisions, and follows only the abilities that are attached to its items.
    """

    unit: str
    seen: int | None
    revision: int | None
    name: str
    picture: str
    changes: tuple[Change, ...] = ()
    to_token: tuple[Change, ...] | None = None
    baseline: dict[str, Any] | None = None


class FollowRoster(Command, frozen=True, tag="follow_roster"):
    """Only the site itself sends this."""

    updates: tuple[RosterUpdate, ...] = ()


SharedCommand = (
    EndTurn | Activate | Answer | Undo | Redo | Say | GiveOrders | Place | MoveAndAttack
    | StartCombat | EndCombat | Pause | Reorder | GiveTurn | SetAutopilot
    | AddUnits | RemoveUnits | HideUnits | EditUnit | EditUnits | PassTurns | Explore
    | Damage | SetCondition | SetCounter | SetUses | GiveEffect | EndEffect | SettleRequests
    | Paint | SetEdge | PaintFog | Configure
    | SetMission | LayOutSitrep | SetScore | RuleObjective | SetEvents | RunEvent
    | SwitchLights | SetLamp
    | PutProp | RemoveProp | SetPin
    | SetMaterials | ChangeScenery
)  # fmt: skip

Role = Literal["gm", "player", "spectator"]


class Actor(Struct, frozen=True):
    """Who sends a command. It comes from the connection, never from a message."""

    role: Role
    seat: str = ""
    side: str | None = None
    name: str = "GM"
    sees_through_fog: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Actor("gm", seat="gm")
AUTOPILOT = Actor("gm", "autopilot", name="Autopilot")
# The site as it copies stored sheets, which may be past the limits for new ones.
ROSTER = Actor("gm", seat="roster")
