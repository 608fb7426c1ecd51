"""Everything that is true of a fight at one moment: immutable, plain data."""

from collections.abc import Callable, Hashable
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from combat.engine.display import Choice, Icon
from combat.hexes.board import Board, Cell, Edge
from combat.hexes.challenges import Challenge, Difficulty
from combat.hexes.coords import Hex
from combat.hexes.region import Region
from combat.missions.definition import Mission
from combat.missions.events import EventStatus, MissionEvent
from combat.missions.progress import Progress

S = TypeVar("S")
T = TypeVar("T")

# The side that the players hold, and whose knowledge spectators share.
PARTY = "players"
ENEMIES = "enemies"

MAX_PROSE = 4000

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=MAX_PROSE)]
Orders = Literal["ask", "always", "never"]
Fog = Literal["off", "painted", "sight"]
Phase = Literal["setup", "running", "ended"]


class Timer(Struct, frozen=True):
    """Ends `condition` once `turns` more of `clock`'s turns have reached their `edge`. `cause` names what gave it.

    One that is `held_by` a lasting effect, by its key, does not run, and ends with that.
    """

    condition: str
    clock: str
    turns: int
    edge: Literal["start", "end"] = "end"
    cause: str = ""
    held_by: str = ""
    # Who gave it, the game's words for how, and whether only its own ending clears it.
    giver: str = ""
    kinds: tuple[str, ...] = ()
    firm: bool = False


class Unit(Struct, Generic[S], frozen=True, kw_only=True, dict=True):
    """`controller` is a seat; without one, any player of the unit's side commands it.

    A `hidden` unit is known to the GM alone and is out of play. It is revealed in the round that it `arrives`,
    or by an event if it is `on_call`.
    Units of one `group` share an initiative roll, and wake together. A `dormant` one is on the map but not in the
    fight. `readied` is the trigger of an action that it holds.
    An optional ability follows its entry in
    `orders_by_ability`, or else `ability_orders`, or else `orders`. `revealed` lists the abilities that each side
    has seen act. A unit that is `aboard` a machine, named by its id, is that machine's pilot and is off the map.
    Others can stand on one that is `passable`.

    `source` names the roster entry that it came from, and a character has followed that up to `roster_revision`.
    What the fight has changed is the difference from its `baseline`, or without one from its sheet as it arrived.
    """

    id: str
    name: str
    side: str
    at: Hex
    sheet: S
    facing: int = 0
    altitude: int = 0
    controller: str | None = None
    orders: Orders = "ask"
    hidden: bool = False
    arrives: int | None = None
    on_call: bool = False
    secret_name: str = ""
    notes: str = ""
    picture: str = ""
    group: str = ""
    source: str = ""
    roster_revision: int | None = None
    baseline: dict[str, Any] | None = None
    sight_range: int | None = None
    readied: str | None = None
    timers: tuple[Timer, ...] = ()
    scanned_by: tuple[str, ...] = ()
    ability_orders: Orders | None = None
    orders_by_ability: dict[str, Orders] = {}
    revealed: dict[str, tuple[str, ...]] = {}
    aboard: str | None = None
    deployed_by: str = ""
    passable: bool = False
    dormant: bool = False
    light: int = 0
    light_on: bool = True
    dark_sight: int = 0

    @property
    def is_scenery(self) -> bool:
        """Whether it only stands in for a wall, a door or cover that is being attacked."""
        return not self.side


class Item(Struct, frozen=True, omit_defaults=True):
    """Something that lies on the ground, or goes with its `carrier`. A prop is one that the GM has placed.

    `use` is the label of the button that uses it, and `used_by` has the sides that have. That may need a `check`,
    work only `once`, and tell the user's side what it `says`. A `hidden` one is known to the GM alone, unless a
    search passes its `find`. `data` belongs to the ruleset and is never sent to a browser. A prop has none.
    """

    id: str
    name: str
    at: Hex
    icon: Icon = "item"
    data: Any = None
    use: str = ""
    used_by: tuple[str, ...] = ()
    portable: bool = False
    carrier: str | None = None
    hidden: bool = False
    find: Difficulty | None = None
    check: Challenge | None = None
    once: bool = False
    says: str = ""

    @property
    def is_prop(self) -> bool:
        return self.data is None


class Zone(Struct, frozen=True, forbid_unknown_fields=True):
    """A deployment zone is known to its `side` alone, and only before the fight starts.

    Reinforcements come in at an entry zone, which is known to the GM alone. Objectives and events name a zone by `id`.
    """

    kind: Literal["deployment", "objective", "entry"]
    hexes: tuple[Hex, ...]
    label: Annotated[str, Meta(max_length=80)] = ""
    side: Name = PARTY
    id: Annotated[str, Meta(max_length=80)] = ""


class Turn(Struct, frozen=True):
    """Whose turn it is.

    `mode` is the game's own order, a fixed list, or free play. `done` has an id for each turn finished this
    round. While no unit is `active`, the side that is `choosing` picks one. A `suspended` turn has
    begun and goes on later; a `delayed` one also waits for everyone else. The turns of those `passing` end as soon
    as they begin. Free play with a mode that it `resumes` goes back to that when a group wakes.
    """

    mode: Literal["game", "fixed", "free"] = "game"
    round: int = 0
    order: tuple[str, ...] = ()
    done: tuple[str, ...] = ()
    suspended: tuple[str, ...] = ()
    delayed: tuple[str, ...] = ()
    initiative: dict[str, int] = {}
    active: str | None = None
    acted: bool = False
    choosing: str | None = None
    last_side: str | None = None
    passing: tuple[str, ...] = ()
    resumes: Literal["game", "fixed"] | None = None


class Mention(Struct, frozen=True):
    """A unit in a sentence. A reader who cannot see the unit gets "someone" instead."""

    unit: str
    name: str
    side: str


Words = tuple[str | Mention, ...]


class Prompt(Struct, frozen=True):
    """A question for whoever commands `unit`. The step on top of the stack takes the answer.

    Other sides are not told who is asked a `secret` one.
    """

    unit: str
    words: Words
    choices: tuple[Choice, ...]
    token: str
    about: str | None = None
    secret: bool = False


class Ghost(Struct, frozen=True):
    """Where a unit was last seen."""

    name: str
    side: str
    hexes: tuple[Hex, ...]


class Memory(Struct, frozen=True):
    """What a side remembers under fog. `stale_*` hold the old look of what has changed out of its sight."""

    explored: Region = Region()
    ghosts: dict[str, Ghost] = {}
    stale_cells: tuple[tuple[Hex, Cell], ...] = ()
    stale_edges: tuple[Edge, ...] | None = None


class Preparation(Struct, frozen=True):
    """Marks a fight that is being prepared. It cannot start, and the sides remember only what the GM `revealed`.

    `left_out` are the sources of the characters whom the GM has taken out of it.
    """

    revealed: Region = Region()
    left_out: tuple[str, ...] = ()


class Settings(Struct, frozen=True):
    """`seated` sides have players, so they explore the map. `ends_itself` spares the GM the question.

    With `show_damage` as well as `show_defences`, players who aim are told what an enemy can take.
    """

    fog: Fog = "off"
    show_defences: bool = True
    show_damage: bool = False
    ends_itself: bool = False
    round_limit: int | None = None
    surprise: tuple[str, ...] = ()
    seated: tuple[str, ...] = (PARTY,)
    notes: str = ""


class AutopilotSettings(Struct, frozen=True):
    """What the autopilot plays: whole `sides`, chosen `units`, or with `one_turn` whoever acts now.

    While it is `stopped` it keeps its units, so that the GM need not choose them again.
    """

    sides: tuple[str, ...] = ()
    one_turn: bool = False
    units: tuple[str, ...] = ()
    stopped: bool = False

    def plays(self, unit: Unit[Any]) -> bool:
        """Whatever a chosen unit has deployed, or is aboard, goes with it."""
        is_chosen = not {unit.id, unit.deployed_by, unit.aboard}.isdisjoint(self.units)
        return unit.side in self.sides or (is_chosen and not self.stopped)

    def halted(self) -> "AutopilotSettings":
        return AutopilotSettings(units=self.units, stopped=bool(self.units))


class Request(Struct, frozen=True):
    """A player's change to units that they do not command. `change` is its `command` in words."""

    id: str
    seat: str
    side: str
    name: str
    units: tuple[str, ...]
    change: str
    command: dict[str, Any]


class HandChange(Struct, frozen=True):
    """A change that a player made by hand, and can undo while it is the latest action."""

    seat: str
    side: str
    token: str


class UndoPoint(Struct, frozen=True):
    """The latest action: the commit before it, what it was, the sides that noticed it and the requests it `accepted`.

    `by_hand` outlasts actions that its side did not notice, or its going would show that there were some.
    `answers` has the number and key of each commit that answered one of its prompts.
    """

    commit: int
    token: str
    label: str
    noticed_by: tuple[str, ...]
    accepted: tuple[Request, ...] = ()
    by_hand: HandChange | None = None
    answers: tuple[tuple[int, str], ...] = ()


class RedoPoint(Struct, frozen=True):
    """The latest undo: the commit before it, and what it undid."""

    commit: int
    token: str
    label: str


class PlayerRedo(Struct, frozen=True):
    """What a player has undone in the commit after `commit`: `seat`'s change by hand, or the `move` of `unit`.

    It outlasts actions that its side did not notice, or its going would show that there were some.
    """

    commit: int
    token: str
    side: str
    seat: str | None = None
    unit: str | None = None
    move: dict[str, Any] | None = None


class TakeBack(Struct, Generic[S], frozen=True):
    """A unit as it was before a move that rolled nothing and revealed nothing.

    `commit` is the one before the command `move`. Format 1 kept neither.
    """

    unit: Unit[S]
    acted: bool
    token: str
    commit: int | None = None
    move: dict[str, Any] | None = None


class State(Struct, Generic[S], frozen=True, kw_only=True, dict=True):
    """`stack` holds the steps still to run, next one last. `house_rules` has the ruleset's own type.

    `lasting` holds the lasting effects and areas of abilities. A state that is `known_by` a side is never stored,
    and keeps from the rules those abilities of its enemies that it has not seen act. Its `unseen_pilots`, by
    their machines' ids, are there only so that previews can use their figures. Likewise `seen_light` has the
    lit hexes that the side sees, since it may not see what lights them.

    The `woken` have yet to join the fight. Sight does not wake those that the GM has `kept_dormant` in full view.
    """

    name: str
    ruleset: str
    house_rules: Any
    board: Board
    units: dict[str, Unit[S]] = {}
    items: tuple[Item, ...] = ()
    zones: tuple[Zone, ...] = ()
    mission: Mission | None = None
    progress: Progress = Progress()
    events: tuple[MissionEvent, ...] = ()
    event_statuses: dict[str, EventStatus] = {}
    lasting: dict[str, Any] = {}
    known_by: str | None = None
    unseen_pilots: dict[str, Unit[S]] = {}
    seen_light: Region | None = None
    settings: Settings = Settings()
    phase: Phase = "setup"
    draft: Preparation | None = None
    paused: bool = False
    winner: str | None = None
    turn: Turn = Turn()
    stack: tuple[Any, ...] = ()
    prompt: Prompt | None = None
    prompts_asked: int = 0
    requests: tuple[Request, ...] = ()
    requests_made: int = 0
    memories: dict[str, Memory] = {}
    woken: tuple[str, ...] = ()
    kept_dormant: tuple[str, ...] = ()
    piloting: AutopilotSettings = AutopilotSettings()
    undo: UndoPoint | None = None
    take_back: TakeBack[S] | None = None
    redo: RedoPoint | None = None
    player_redo: PlayerRedo | None = None

    @property
    def waiting_events(self) -> list[MissionEvent]:
        return [each for each in self.events if self.event_statuses.get(each.id) != "done"]

    @property
    def piloting_on_return(self) -> AutopilotSettings:
        """For an undo or a fork that comes back here. The autopilot stops, unless it has yet to start."""
        return (
            AutopilotSettings(units=self.piloting.units) if self.phase == "setup" else self.piloting.halted()
        )

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work something out once for this state."""
        memo = vars(self).setdefault("memo", {})
        if key not in memo:
            memo[key] = compute()
        result: T = memo[key]
        return result
