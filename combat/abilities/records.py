"""What abilities keep in a fight's state: pending events, uses under way, and lasting effects. All are stored."""

from msgspec import Struct

from combat.abilities.definition.ability import Ability, Edge, Effect, Ground
from combat.abilities.definition.fields import Relation
from combat.abilities.definition.modifications import Modification
from combat.abilities.definition.predicates import Test
from combat.abilities.definition.vocabulary import OF_THE_ATTACKER
from combat.engine.state import Timer
from combat.hexes.coords import Hex
from combat.hexes.sight import Post


class _Record(Struct, frozen=True, omit_defaults=True):
    pass


class Applied(_Record, frozen=True):
    """One modification, with its figures filled in. The rest says whose it is, to reveal it or use it up."""

    label: str
    effect: Modification
    id: str = "ability"
    owner: str = ""
    ability: str = ""
    lasting: str = ""


class Result(_Record, frozen=True):
    """A roll against a number, which succeeds on a `margin` of 0 or more unless its outcome is `fixed`."""

    face: int
    total: int
    margin: int
    fixed: bool | None = None
    critical_at: int | None = None

    @property
    def succeeds(self) -> bool:
        return self.margin >= 0 if self.fixed is None else self.fixed

    @property
    def is_critical(self) -> bool:
        return self.succeeds and self.critical_at is not None and self.total >= self.critical_at


# The events of each phase, when its roll has failed and when it has succeeded. Any other phase is an event's name.
_PHASES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "declared": (("attacking", "attacked"),) * 2,
    "rolled": (("rolled_attack", "about_to_miss"), ("rolled_attack", "about_to_hit", "about_to_be_hit")),
    "resolved": (("missed", "was_missed"), ("hit", "was_hit")),
    "damage": (("about_to_take_damage",),) * 2,
    "damaged": (("took_damage", "dealt_damage"),) * 2,
    "defeated": (("defeated", "defeats"),) * 2,
    "save": (("about_to_fail_save",), ()),
    "check": (("about_to_fail_check",), ()),
    "saved": (("failed_save",), ("passed_save",)),
    "acting": (("acting",),) * 2,
    "acted": (("acted",),) * 2,
    "condition": (("gained_condition", "gave_condition"),) * 2,
    "forced": (("was_moved", "pushed"),) * 2,
    "collision": (("collided", "push_blocked"),) * 2,
    "pushed_into": (("pushed_into",),) * 2,
    "passed_through": (("passed_through",),) * 2,
    "": ((), ()),
}


class WholeAttack(_Record, frozen=True):
    """All whom an attack caught, those that it hit, its pattern, and the hexes that it came from."""

    targets: tuple[str, ...] = ()
    hit: tuple[str, ...] = ()
    area: tuple[Hex, ...] = ()
    origin: tuple[Hex, ...] = ()


class Event(_Record, frozen=True):
    """Something that is happening to `target`.

    `kinds` are what the test "using" looks for, in lower case. `effects` are the modifications that hold for it,
    which reactions add to. An attack that is `unplanned` had no confirm card, so its switches are asked for.
    One that the GM has `ruled` on keeps its outcome. `origin` is the hex that the target has just left.
    """

    phase: str
    target: str
    attacker: str = ""
    kinds: tuple[str, ...] = ()
    result: Result | None = None
    damage: dict[str, int] = {}
    effects: tuple[Applied, ...] = ()
    unplanned: bool = False
    ruled: bool = False
    origin: Hex | None = None
    # The hexes of a movement so far.
    distance: int = 0
    # The hexes of an attack's pattern and, once it has missed, where that came from.
    area: tuple[Hex, ...] = ()
    area_origin: Post | None = None
    # What an attack is made with, and how many hexes that reaches in a game that says.
    weapon: str = ""
    reach: int | None = None
    # An attack that is over happens to its attacker, and this has its targets.
    whole: WholeAttack | None = None

    @property
    def happenings(self) -> list[tuple[str, str]]:
        """The name of each event that this is, with the unit that it happens to."""
        if self.phase not in _PHASES:
            return [(self.phase, self.target)]
        names = _PHASES[self.phase][bool(self.result and self.result.succeeds)]
        found = [(name, self.attacker if name in OF_THE_ATTACKER else self.target) for name in names]
        if self.target == self.attacker and self.phase in ("declared", "rolled"):
            # An attack on a hex has its attacker as its target, and nobody defends against it.
            found = [each for each in found if each[0] in OF_THE_ATTACKER]
        return [] if self.ruled and self.phase == "rolled" else [each for each in found if each[1]]


class Shove(_Record, frozen=True):
    """Who pushes a unit, and what the test "using" finds in that."""

    by: str = ""
    kinds: tuple[str, ...] = ()


class RolledDamage(_Record, frozen=True):
    """`dice` holds the value of each die of the `notation` that counts."""

    type: str
    notation: str
    total: int
    dice: tuple[int, ...] = ()


class Context(_Record, frozen=True):
    """One use of the ability called `name` by `me`, or one question of whether it applies.

    `them` is the unit that it concerns, and `source` is whoever gave the lasting effect that it comes from.
    The rest is what was chosen. `rolled` holds damage that is rolled once for all targets. `cost` is that of an
    activated ability.
    """

    me: str
    side: str
    name: str
    them: str = ""
    source: str = ""
    targets: tuple[str, ...] = ()
    event: Event | None = None
    points: int = 0
    option: str = ""
    area: tuple[Hex, ...] = ()
    origin: tuple[Hex, ...] = ()
    at: Hex | None = None
    path: tuple[Hex, ...] = ()
    rolled: dict[str, RolledDamage] = {}
    halved: bool = False
    last_damage: int = 0
    # The total and the spread of the dice of the effect "roll" that this is a part of.
    own_roll: tuple[int, int] = (0, 0)
    # The key of the area, trap or deployment that it comes from, the unit that was deployed, and who is never caught.
    site: str = ""
    anchor: str = ""
    spared: str = ""

    @property
    def is_secret(self) -> bool:
        """Whatever follows from laying a mine would tell of it."""
        return self.event is not None and self.event.phase == "laid_mine"

    cost: str = ""


class Lasting(_Record, frozen=True):
    """A lasting effect on `holder`, or with `hexes` an area that it has left. `cause` names the ability."""

    name: str
    holder: str
    source: str
    side: str
    cause: str = ""
    abilities: tuple[Ability, ...] = ()
    timer: Timer | None = None
    value: int | None = None
    once: bool = False
    dismissible: bool = False
    hexes: tuple[Hex, ...] = ()
    # One of the game's `allowances`, which taking the action uses up.
    allows: str = ""
    # It ends unless this deployed unit is in play and within this distance.
    tether: tuple[str, int] | None = None

    # The rest is for a site: an area, a trap, or what goes with the deployed unit `anchor`. `holder` is its owner.
    anchor: str = ""
    origin: tuple[Hex, ...] = ()
    height: int | None = None
    waits: Timer | None = None
    affects: Relation = "anyone"
    where: tuple[Test, ...] = ()
    ground: Ground = "open"
    edge: Edge = "open"
    on_ending: tuple[Effect, ...] = ()
    actions: tuple[Ability, ...] = ()
    goes_off: tuple[Effect, ...] = ()
    secret: bool = False
    found_by: tuple[str, ...] = ()
    # One of a `stock` has its damage kept under `slot`. `health` is its full figure.
    slot: str = ""
    stock: int = 0
    health: int = 0
    back_after_rest: bool = False

    @property
    def is_placed(self) -> bool:
        return bool(self.hexes or self.anchor)

    @property
    def key(self) -> str:
        """Giving the same one again replaces it."""
        return f"{self.holder}|{self.name}|{self.source}|{self.hexes[0] if self.hexes else ''}{self.anchor}"
