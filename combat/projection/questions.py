"""What a browser may ask without changing anything, and the replies.

An action takes three questions: `offers` lists what a unit can do, `aim` shows where one offer reaches, and
`plan` turns the pointer and the confirm card into a whole command, which the browser then sends unchanged.
`forecast` says what a move would lead to. With `after`, an attack is aimed and planned from the end of such a move.
"""

from typing import Any, Literal

from msgspec import Struct

from combat.engine.belongings import GearItem
from combat.engine.checks import Odds
from combat.engine.controls import Adjustable, FollowUp
from combat.engine.display import Badge, Condition, CoverRating, Icon, Input, Meter, Overlay
from combat.engine.likely_damage import LikelyDamage
from combat.engine.looks import Look
from combat.engine.offers import AimKind, OfferGroup, Pick
from combat.engine.ruleset import ReadyMade
from combat.engine.sheet_sections import Section
from combat.hexes.coords import Hex
from combat.hexes.hazards import HazardChoices
from combat.kit.templates import Template
from combat.missions.definition import Sitrep
from combat.tactics.danger import Sight


class _Question(Struct, frozen=True, tag_field="ask", forbid_unknown_fields=True):
    pass


class PlannedMove(Struct, frozen=True, forbid_unknown_fields=True):
    """A move that is laid out and not yet made."""

    offer: str
    pick: Pick
    options: dict[str, Any] = {}


class AskOffers(_Question, frozen=True, tag="offers"):
    """With `override`, the GM acts out of turn and at no cost."""

    unit: str
    override: bool = False


class AskAim(_Question, frozen=True, tag="aim"):
    """With `danger`, the hexes of a move are graded by how exposed they are."""

    unit: str
    offer: str
    options: dict[str, Any] = {}
    override: bool = False
    danger: bool = False
    after: PlannedMove | None = None


class AskPlan(_Question, frozen=True, tag="plan"):
    """`options` holds the confirm card's values by field."""

    unit: str
    offer: str
    pick: Pick = Pick()
    options: dict[str, Any] = {}
    override: bool = False
    after: PlannedMove | None = None


class AskForecast(_Question, frozen=True, tag="forecast"):
    unit: str
    move: PlannedMove
    override: bool = False


class AskSheet(_Question, frozen=True, tag="sheet"):
    unit: str


class AskFullSheet(_Question, frozen=True, tag="full_sheet"):
    """To read, where `AskSheet` gives the values to edit."""

    unit: str


class AskHandTools(_Question, frozen=True, tag="hand_tools"):
    unit: str


class AskTemplate(_Question, frozen=True, tag="template"):
    template: Template


class AskCopies(_Question, frozen=True, tag="copies"):
    """For the GM: these units, ready to be added again."""

    units: tuple[str, ...]


class AskForms(_Question, frozen=True, tag="forms"):
    pass


class AskMissionForms(_Question, frozen=True, tag="mission_forms"):
    pass


class AskSuggestion(_Question, frozen=True, tag="suggestion"):
    """For the GM: what the autopilot would do with this turn."""


Question = (
    AskOffers | AskAim | AskPlan | AskSheet | AskFullSheet | AskHandTools | AskForms | AskMissionForms | AskSuggestion
    | AskForecast
    | AskTemplate | AskCopies
)  # fmt: skip


class _Reply(Struct, frozen=True, tag_field="reply"):
    pass


class OfferView(Struct, frozen=True):
    """`refused` says why it cannot be used now. With `confirm` false it is sent as soon as it is aimed.

    `free_by_hand` marks an attack whose refusal is lifted by bending it to cost nothing.
    """

    id: str
    label: str
    icon: Icon
    group: OfferGroup
    aim: AimKind
    cost: str
    hint: str
    confirm: bool
    refused: str | None
    ability: str | None
    free_by_hand: bool = False


class Offers(_Reply, frozen=True, tag="offers"):
    """A unit that the asker does not command has overlays and nothing else.

    `budget` is what is left of its turn, and `unspent` says whether ending the turn would waste an action.
    """

    offers: tuple[OfferView, ...]
    overlays: tuple[Overlay, ...]
    budget: tuple[Meter, ...]
    unspent: bool


class Target(Struct, frozen=True):
    unit: str
    chance: float | None
    refused: str | None


class Aim(_Reply, frozen=True, tag="aim"):
    """`suggestions` are a pattern's best placements, best first."""

    overlays: tuple[Overlay, ...]
    targets: tuple[Target, ...]
    suggestions: tuple[Pick, ...]
    can_turn: bool


class Alternative(Struct, frozen=True):
    label: str
    command: dict[str, Any]


class Plan(_Reply, frozen=True, tag="plan"):
    """`command` is null when it is `refused`; `inputs` and `hexes` may still be there, to mend it by.

    `path` starts at the unit, `footprint` is where it would stand, and `provokes` are the hexes of the path
    that draw a known reaction. `hexes` is the pattern. `notes` are sentences for the confirm card.
    An ability that is only text has a `follow_up`, where the hand tools are on.
    """

    command: dict[str, Any] | None
    refused: str | None = None
    path: tuple[Hex, ...] = ()
    footprint: tuple[Hex, ...] = ()
    cost: int | None = None
    provokes: tuple[Hex, ...] = ()
    hexes: tuple[Hex, ...] = ()
    attacks: tuple[Odds, ...] = ()
    notes: tuple[str, ...] = ()
    inputs: tuple[Input, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    follow_up: FollowUp | None = None
    damage: tuple[LikelyDamage, ...] = ()


class Shot(Struct, frozen=True):
    """An attack that could be made. `chance` is null where the target's defences are secret."""

    offer: str
    label: str
    pick: Pick
    chance: float | None
    catches_ally: bool


class EnemyForecast(Struct, frozen=True):
    """`shots` are at it, best first. `sight` is whether it would see the mover, who would have `cover` against it."""

    unit: str
    shots: tuple[Shot, ...]
    sight: Sight
    cover: CoverRating | None


class Forecast(_Reply, frozen=True, tag="forecast"):
    """The known enemies that matter once the unit is `at` the end of its move, nearest first.

    `cannot_attack` says why it would have no attack left. `left_out` counts those too far down the list to weigh.
    """

    at: Hex
    enemies: tuple[EnemyForecast, ...]
    cannot_attack: str | None
    left_out: int


class HandTools(_Reply, frozen=True, tag="hand_tools"):
    """What can be changed by hand on one unit, as far as the asker knows it. Its counters are on its card."""

    damage_kinds: tuple[str, ...]
    conditions: tuple[Condition, ...]
    abilities: Adjustable


class SheetValues(_Reply, frozen=True, tag="sheet"):
    sheet: dict[str, Any]


class CounterView(Struct, frozen=True):
    name: str
    value: int
    most: int | None


class BelongingsView(Struct, frozen=True):
    """`notes` is null for those who may not read them. The GM always may, and `notes_readers` says who else."""

    counters: tuple[CounterView, ...]
    gear: tuple[GearItem, ...]
    notes: str | None
    notes_readers: Literal["player", "party", "gm"]


class FullSheet(_Reply, frozen=True, tag="full_sheet"):
    """A stat's roll is made with a `plan` question, whose options may also hold values for the `roll_inputs`.

    `source` names the roster's sheet that the unit came from.
    """

    name: str
    picture: str
    look: Look
    side: str
    source: str
    subtitle: str
    meters: tuple[Meter, ...]
    badges: tuple[Badge, ...]
    sections: tuple[Section, ...]
    roll_inputs: tuple[Input, ...]
    belongings: BelongingsView | None


class MaterialView(Struct, frozen=True):
    """`strength` is in words, and null for a material that cannot be broken."""

    name: str
    strength: str | None


class Forms(_Reply, frozen=True, tag="forms"):
    """What the editors are generated from.

    `sheet` and `house_rules` are JSON Schemas. A property with `"hidden": true` is bookkeeping: keep its
    value and show no field. A list with `"catalogue": KEY` offers the entries of `catalogue[KEY]` to copy.
    A string with `"multiline": true` is prose. `presets` fill several fields of a sheet at once, by group and
    name. `materials` are what scenery can be made of.
    """

    sheet: dict[str, Any]
    blank_sheet: dict[str, Any]
    house_rules: dict[str, Any]
    catalogue: dict[str, tuple[dict[str, Any], ...]]
    presets: dict[str, dict[str, dict[str, Any]]]
    ready_made: tuple[ReadyMade, ...]
    materials: tuple[MaterialView, ...]
    hazards: HazardChoices


class SitrepChoice(Struct, frozen=True):
    id: Sitrep
    title: str
    summary: str
    rounds: int


class MissionForms(_Reply, frozen=True, tag="mission_forms"):
    """What the Mission tool is generated from: a mission's JSON Schema, and the ready-made ones."""

    schema: dict[str, Any]
    sitreps: tuple[SitrepChoice, ...]


class SuggestedStep(Struct, frozen=True):
    text: str
    path: tuple[Hex, ...]
    hexes: tuple[Hex, ...]
    targets: tuple[str, ...]


class Suggestion(_Reply, frozen=True, tag="suggestion"):
    """The `autopilot` command with `one_turn` plays it."""

    steps: tuple[SuggestedStep, ...]


class TemplateHexes(_Reply, frozen=True, tag="template"):
    hexes: tuple[Hex, ...]


class Copies(_Reply, frozen=True, tag="copies"):
    """`units` are as `add_units` takes them, under their own ids. `whole_groups` had no member left out."""

    units: tuple[dict[str, Any], ...]
    whole_groups: tuple[str, ...]


class Unanswered(_Reply, frozen=True, tag="refused"):
    refused: str


Reply = (
    Offers
    | Aim
    | Plan
    | Forecast
    | HandTools
    | SheetValues
    | FullSheet
    | Forms
    | MissionForms
    | Suggestion
    | TemplateHexes
    | Copies
    | Unanswered
)
