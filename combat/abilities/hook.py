"""The one way in for an outside game. docs/rulesets.md describes it, and the rest of this package is private."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from combat.abilities.actions import UseAbility
from combat.abilities.definition.ability import Ability, Deploy
from combat.abilities.definition.reading import Reader
from combat.abilities.definition.sheet import AbilitySheet
from combat.abilities.definition.vocabulary import EVENTS, FIGURES, STATS, Cost, Vocabulary
from combat.abilities.display.cards import with_abilities
from combat.abilities.display.offers import ability_offers
from combat.abilities.engine import AbilityEngine
from combat.abilities.queries.standing import Standing, standing
from combat.abilities.records import Event, Result
from combat.abilities.resolution.events import announce
from combat.abilities.resolution.paying import AFTER_FIGHT, AFTER_FULL_REST, count, refreshed
from combat.abilities.rules import AbilityRules, Blow
from combat.abilities.sheets import described_by, spelled_out, with_sound_abilities
from combat.engine.actions import Action
from combat.engine.checks import Modifier
from combat.engine.fight import Fight
from combat.engine.offers import Offer
from combat.engine.ruleset import Description, Library, Ruleset
from combat.engine.scene import Scene
from combat.engine.state import Unit

_EVENTS = (
    *("hit", "missed", "was_hit", "was_missed"),
    *("fight_start", "round_start", "turn_start", "turn_end", "moved", "entered"),
)
_STATS = ("attack", "attacks_against")
# These need a game's own rolls or its arithmetic of damage.
_WITHOUT = (
    "strike",
    "grant",
    "resist",
    "immune",
    "damage_type",
    "reroll",
    "add_to_roll",
    "outcome",
    "save",
    "attack",
    "special",
)
_EXTENDED = ("read_sheet", "library", "describe", "offers", "after_fight", "rested")


class SheetWithAbilities(AbilitySheet, frozen=True):
    """The base of the game's sheet."""


_S = TypeVar("_S", bound=SheetWithAbilities)


class RulesetWithAbilities(Ruleset[_S]):
    """A game writes its methods as any other does, and what abilities need is added to their results.

    `ability_catalogue` has definitions that a sheet may name by id, and that the editor offers to copy.
    """

    ability_catalogue: Sequence[dict[str, Any]] = ()

    def __init__(self) -> None:
        if not issubclass(self.sheet_type, SheetWithAbilities):
            raise TypeError(f"{self.title} has abilities, so its sheet must extend SheetWithAbilities.")
        self._abilities = AbilityEngine(adapted := _Adapted(self))
        for ours, theirs in (
            ((_Use, *self._abilities.commands), self.actions),
            (self._abilities.steps, self.steps),
        ):
            if shared := _tags(ours) & _tags(theirs):
                raise TypeError(
                    f'Abilities use the tag "{min(shared)}", so {self.title} must choose another.'
                )
        self.actions = (*self.actions, _Use)
        # On the instance, so that each is extended once however the game's classes call one another.
        extended = _Extended(self, adapted)
        vars(self).update({name: getattr(extended, name) for name in _EXTENDED})
        adapted.read_catalogue()

    @abstractmethod
    def check_ability_cost(self, scene: Scene[_S], unit: Unit[_S]) -> None:
        """Raise a `Refusal` unless the unit can spend an action. Asked only where its turn is rationed."""

    @abstractmethod
    def pay_ability_cost(self, fight: Fight[_S], unit: Unit[_S]) -> None:
        """Spend that action."""

    @staticmethod
    def attack_modifiers(scene: Scene[_S], attacker: Unit[_S], target: Unit[_S]) -> list[Modifier]:
        """What abilities add to an attack roll, each under its name."""
        return _for_attack(scene, attacker, target).modifiers(*_STATS)

    @staticmethod
    def announce_attack(fight: Fight[_S], attacker: Unit[_S], target: Unit[_S], hit: bool) -> None:
        """Call it after the roll and before its damage. What it sets off runs once the caller has returned."""
        helping = _for_attack(fight, attacker, target)
        helping.modifiers(*_STATS)
        count(fight, helping)
        announce(fight, Event("resolved", target.id, attacker.id, ("attack",), Result(0, 0, 0, fixed=hit)))


def _tags(kinds: Iterable[Any]) -> set[str]:
    return {kind.__struct_config__.tag for kind in kinds}


def _for_attack(scene: Scene[Any], attacker: Unit[Any], target: Unit[Any]) -> Standing:
    event = Event("declared", target.id, attacker.id, ("attack",))
    return standing(scene, attacker, event, "attack") + standing(scene, target, event, "defence")


class _Use(UseAbility[Any], frozen=True, tag="use"):
    pass


class _Adapted(AbilityRules):
    """The game's own damage, healing and conditions, with only the words that these can carry out."""

    def __init__(self, game: RulesetWithAbilities[Any]) -> None:
        self._game, self._describe = game, game.describe
        kinds = {kind: kind for kind in game.damage_kinds}
        has_statuses = "statuses" in game.sheet_type.__struct_fields__
        self._catalogue: dict[str, Ability] = {}
        vocabulary = Vocabulary(
            costs={"action": Cost("Action"), "free": Cost("Free", is_free=True)},
            damage_types=kinds,
            healing=kinds,
            conditions={each.id: each.badge.label for each in game.conditions if has_statuses},
            events={name: EVENTS[name] for name in _EVENTS},
            stats={name: STATS[name] for name in _STATS},
            traits={},
            figures={name: FIGURES[name] for name in ("health", "round", "points")},
            kinds={"attack": "an attack"},
            without=_WITHOUT,
        )
        self.reader = Reader(
            vocabulary, self._catalogue, lambda deploy: game.read_sheet(self._described(deploy))
        )

    def read_catalogue(self) -> None:
        """Last, since a definition that deploys a unit reads its sheet."""
        for index, raw in enumerate(self._game.ability_catalogue):
            ability = self.reader.read(raw, f"ability_catalogue[{index}]")
            self._catalogue[ability.key] = ability

    def health(self, scene: Scene[Any], unit: Unit[Any]) -> float:
        return self._describe(unit, scene).health

    def require_cost(self, scene: Scene[Any], action: Action[Any], cost: str, name: str) -> None:
        if cost == "action" and scene.rationed(unit := scene.unit(action.unit)):
            self._game.check_ability_cost(scene, unit)

    def pay_cost(self, fight: Fight[Any], action: Action[Any], cost: str, name: str) -> None:
        if cost == "action" and fight.rationed(unit := fight.unit(action.unit)):
            self._game.pay_ability_cost(fight, unit)

    def damage(self, fight: Fight[Any], target: Unit[Any], blow: Blow) -> None:
        for part in blow.parts:
            if not fight.defeated(unit := fight.unit(target.id)):
                self._game.damage(fight, unit, part.total, part.type)

    def heal(self, fight: Fight[Any], target: Unit[Any], amount: int, healing: str, halved: bool) -> None:
        self._game.heal(fight, target, amount, healing)

    def deployed_sheet(self, scene: Scene[Any], deploy: Deploy, owner: Unit[Any]) -> dict[str, Any]:
        return self._described(deploy)

    def _described(self, deploy: Deploy) -> dict[str, Any]:
        return described_by(deploy, self._game.library()) if deploy.like else deploy.sheet


class _Extended:
    """Each of `_EXTENDED`: the game's own method, and then what abilities add."""

    def __init__(self, game: RulesetWithAbilities[Any], rules: AbilityRules) -> None:
        self._own = {name: getattr(game, name) for name in _EXTENDED}
        self._rules, self._catalogue = rules, tuple(game.ability_catalogue)

    def read_sheet(self, raw: dict[str, Any]) -> Any:
        reader = self._rules.reader
        return with_sound_abilities(reader, self._own["read_sheet"](spelled_out(reader, raw)))

    def library(self) -> Library:
        library: Library = self._own["library"]()
        return replace(library, catalogue=library.catalogue | {"abilities": self._catalogue})

    def describe(self, unit: Unit[Any], scene: Scene[Any]) -> Description:
        return with_abilities(scene, unit, self._own["describe"](unit, scene))

    def offers(self, scene: Scene[Any], unit: Unit[Any]) -> Iterable[Offer[Any]]:
        yield from self._own["offers"](scene, unit)
        yield from ability_offers(scene, unit, _Use)

    def after_fight(self, sheet: Any) -> Any:
        return refreshed(self._own["after_fight"](sheet), AFTER_FIGHT)

    def rested(self, sheet: Any) -> Any:
        return refreshed(self._own["rested"](sheet), AFTER_FULL_REST)
