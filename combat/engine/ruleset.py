"""What a game supplies. The engine knows nothing of hit points, d20s or summed modifiers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from combat.engine.ability_hooks import AbilityHooks
from combat.engine.actions import Action
from combat.engine.advice import Advice
from combat.engine.building import SheetBuilder
from combat.engine.crew_rules import CrewRules
from combat.engine.display import Card, Condition, Icon, Meter, Overlay
from combat.engine.fight import Fight
from combat.engine.handling.rules import HandlingRules
from combat.engine.limits import Figure, pattern_figures
from combat.engine.looks import LookRules
from combat.engine.missions.rules import MissionRules
from combat.engine.offers import Offer
from combat.engine.refusals import checked
from combat.engine.rests import Rest
from combat.engine.scene import Scene
from combat.engine.scenery.rules import SceneryRules
from combat.engine.sheet_sections import Section, card_sections
from combat.engine.state import S, Unit
from combat.engine.steps import Step
from combat.engine.storage.upgrades import Upgrade


class Body(NamedTuple):
    """A unit as geometry sees it. `height` is its eye's, in levels; `faces` is whether facing counts."""

    size: float = 1
    height: int = 1
    faces: bool = False
    icon: Icon = "person"
    defeated: bool = False
    leaves_wreck: bool = False
    # Equipment, such as a barrier or an empty vehicle: it gets no place in the order, and keeps no side standing.
    inert: bool = False
    # Whether it keeps others out of its hexes.
    solid: bool = True


class Description(NamedTuple):
    """Whoever sees the unit gets `health` (0 to 1), `auras` and `public`. Its side and the GM get `private`."""

    health: float
    public: Card
    private: Card
    auras: tuple[Overlay, ...] = ()


class Budget(NamedTuple):
    """What is left of a turn. `unspent` makes ending it ask once."""

    meters: tuple[Meter, ...] = ()
    unspent: bool = False


FOR_PLAYERS = "For players"


class ReadyMade(Struct, frozen=True):
    """Lists show it under its `group`, in which no other has its name. Starting characters are `FOR_PLAYERS`."""

    name: str
    summary: str
    sheet: dict[str, Any]
    group: str = "Ready-made"


class Library(Struct, frozen=True):
    """What a GM can copy from. `Forms` explains the fields."""

    catalogue: dict[str, tuple[dict[str, Any], ...]] = {}
    presets: dict[str, dict[str, dict[str, Any]]] = {}
    ready_made: tuple[ReadyMade, ...] = ()
    materials: tuple[str, ...] = ()


class TurnOrder(Generic[S]):
    """Who goes next. This one follows `turn.order` as it stands."""

    def join(self, fight: Fight[S], units: Sequence[Unit[S]]) -> None:
        """Give places in `turn.order` to units that have come into play."""
        fight.change_turn(order=(*fight.state.turn.order, *(unit.id for unit in units)))

    def new_round(self, fight: Fight[S]) -> None:
        """Called as each round after the first begins."""

    def next(self, scene: Scene[S], waiting: Sequence[Unit[S]]) -> Unit[S] | str:
        """One of those `waiting`, or the side that chooses among its own."""
        return waiting[0]


class Ruleset(ABC, Generic[S]):
    """Found through the `hexfront.rulesets` entry points.

    A sheet and the house rules are frozen msgspec structs with a default for every field; the editors are
    generated from their types. The turn hooks may queue steps, and so prompts.
    """

    id: str
    title: str
    sheet_type: type[S]
    house_rules_type: type[Struct]
    actions: Sequence[type[Action[S]]]
    steps: Sequence[type[Step[S]]]
    turn_order: TurnOrder[S]
    demo: Path
    conditions: Sequence[Condition] = ()
    damage_kinds: Sequence[str] = ("damage",)
    metres_per_hex: float = 2.0
    # By the format that each leads to. It is private because only a built-in game can raise the format.
    _upgrades: Mapping[int, Upgrade] = {}
    # What a scenario file plays by unless it says otherwise, where a released file needs other than the default.
    _scenario_house_rules: Mapping[str, object] = {}
    _abilities: AbilityHooks = AbilityHooks()
    _builder: SheetBuilder[S] = SheetBuilder()
    _crew: CrewRules = CrewRules()
    _advice: Advice = Advice()
    _missions: MissionRules = MissionRules()
    _handling: HandlingRules = HandlingRules()
    _looks: LookRules = LookRules()
    _scenery: SceneryRules = SceneryRules()
    # The figure of a sheet, or of a part on it, that is 0 once that has fallen.
    _health_field = "hp"
    # Short headings that a roster may have, and the columns that they stand for.
    _column_names: Mapping[str, str] = {}

    def read_sheet(self, raw: dict[str, Any]) -> S:
        """Fill in a sheet as a person wrote it, or raise a `Refusal`. A whole sheet reads back unchanged."""
        return checked(raw, self.sheet_type, "sheet")

    def _with_attached(self, sheet: S, attached: Mapping[str, Sequence[Any]]) -> S:
        """With the abilities that a GM has attached to its items, which are given by the items' ids."""
        return sheet

    def _opponent_defaults(self, raw: dict[str, Any]) -> dict[str, Any]:
        """What a roster's row means by calling its sheet an opponent's."""
        return {}

    def _figures(self, sheet: S) -> Iterable[Figure]:
        """What the limits apply to on a sheet. It is private because the limits themselves are."""
        return pattern_figures(sheet, "sheet")

    def library(self) -> Library:
        return Library()

    @abstractmethod
    def body(self, unit: Unit[S]) -> Body:
        """It must rest on the unit alone."""

    @abstractmethod
    def describe(self, unit: Unit[S], scene: Scene[S]) -> Description:
        """The scene holds only what the reader knows."""

    def _sheet_sections(self, scene: Scene[S], unit: Unit[S], card: Card) -> Iterable[Section]:
        """The whole sheet, for the unit's side and the GM. `card` is its private one."""
        return card_sections(card)

    def situation(self, scene: Scene[S], unit: Unit[S]) -> object:
        """What `describe` rests on besides the unit itself, the board, the round, the settings and house rules.

        While all of that stays equal, the unit is not described again. This default equals nothing.
        """
        return object()

    def _flies(self, scene: Scene[S], unit: Unit[S]) -> bool:
        """Whether it is off the ground, and so can cross and stay over impassable hexes."""
        return unit.altitude > 0

    def _ground(self, scene: Scene[S], unit: Unit[S]) -> object:
        """What of the board `describe` rests on. The less it is, the fewer units an opened door describes again."""
        return scene.board

    def overlays(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Overlay]:
        """What to draw while the unit is selected, for anyone who sees it."""
        return ()

    @abstractmethod
    def offers(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Offer[S]]:
        """Most used first. Asked out of turn and for the defeated too; the engine then refuses what it must."""

    @abstractmethod
    def budget(self, scene: Scene[S], unit: Unit[S]) -> Budget:
        """Asked for the active unit."""

    @abstractmethod
    def damage(self, fight: Fight[S], unit: Unit[S], amount: int, kind: str) -> None:
        """Apply damage that the GM deals by hand, with its consequences, and tell of it."""

    @abstractmethod
    def heal(self, fight: Fight[S], unit: Unit[S], amount: int, kind: str) -> None:
        """Take back such damage, and tell of it."""

    def set_condition(self, fight: Fight[S], unit: Unit[S], condition: str, on: bool) -> None:
        """Put one of `conditions` on the sheet or take it off. The caller tells of it."""
        raise NotImplementedError

    def turns_a_round(self, scene: Scene[S], unit: Unit[S]) -> int:
        """0 skips the unit this round."""
        return 0 if scene.defeated(unit) else 1

    def why_skipped(self, unit: Unit[S]) -> str | None:
        """The rule by which a unit in play has no turn this round, as a sentence for refusals."""
        return None

    def begin_fight(self, fight: Fight[S]) -> None:
        return

    def _join_fight(self, fight: Fight[S], group: Sequence[Unit[S]]) -> None:
        """A dormant group has woken in mid-fight, and is about to be given its place in the order."""
        return

    def begin_round(self, fight: Fight[S]) -> None:
        return

    def begin_turn(self, fight: Fight[S], unit: Unit[S]) -> None:
        return

    def end_turn(self, fight: Fight[S], unit: Unit[S]) -> None:
        return

    def end_fight(self, fight: Fight[S]) -> None:
        return

    def sheet_warnings(self, sheet: S) -> tuple[str, ...]:
        """Sentences about what is allowed but probably a slip, for whoever saves or imports the sheet."""
        return ()

    def after_fight(self, sheet: S) -> S:
        """The sheet to carry back to a roster: damage and ammunition stay, and a fight's bookkeeping goes."""
        return sheet

    def _printed(self, scene: Scene[S], unit: Unit[S]) -> S:
        """The unit's sheet for the referee, with the conditions that it has only from where it stands."""
        return unit.sheet

    def _gathered(self, scene: Scene[S], unit: Unit[S]) -> S:
        """The unit's sheet with what it would collect from the field before it leaves."""
        return unit.sheet

    def _combined(self, sheet: dict[str, Any]) -> dict[str, Any]:
        """Make sense of a sheet's JSON in which two changes to one number have been added up.

        Numbers are brought within their bounds afterwards.
        """
        return sheet

    def rested(self, sheet: S) -> S:
        """The sheet healed, repaired and rearmed."""
        return sheet

    def _rests(self) -> Sequence[Rest[S]]:
        """The kinds of rest in the game's own rules, the usual one first. With none, a rest is `rested`."""
        return ()

    def _lost_parts(self, sheet: S) -> Sequence[str]:
        """The names of what is destroyed or missing, which a health bar does not show."""
        return ()

    def _revived(self, sheet: S) -> S:
        """A dead sheet, barely alive again."""
        return sheet

    def _is_dead(self, sheet: S) -> bool:
        """Whether only the GM's word can bring it back. A wreck that can be repaired is not dead."""
        return False
