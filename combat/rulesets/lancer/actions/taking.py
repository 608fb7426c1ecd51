"""The actions that an ability has a unit take at once, at no cost."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from combat.abilities.records import Context
from combat.abilities.resolution.deeds import announce_action
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.rulesets.lancer.actions.costs import PaidAction
from combat.rulesets.lancer.actions.disengage import Disengage
from combat.rulesets.lancer.actions.stabilize import Stabilize
from combat.rulesets.lancer.actions.stealth import Hide, Search
from combat.rulesets.lancer.actions.tech import Bolster, LockOn, Scan
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.movement.move import Boost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_AIMED: dict[str, Any] = {"lock_on": LockOn, "scan": Scan, "bolster": Bolster, "search": Search}
_PLAIN: dict[str, Any] = {"hide": Hide, "disengage": Disengage, "stabilize": Stabilize}


def _action(unit: str, word: str, target: str, path: tuple[Hex, ...]) -> PaidAction:
    if word in _AIMED:
        return _AIMED[word](unit=unit, target=target)  # type: ignore[no-any-return]
    return Boost(unit=unit, path=path) if word == "boost" else _PLAIN[word](unit=unit)


def _require_legal(truth: Scene[Sheet], action: PaidAction) -> None:
    known = known_state(truth, truth.unit(action.unit).side)
    replace(action, override=True).preview(Scene(truth.ruleset, known, action.unit))


def _take(fight: Fight[Sheet], action: PaidAction) -> None:
    unit, (cost, name) = fight.unit(action.unit), action.cost_and_name(fight)
    kinds = (name, "action", "free", *["tech"] * cost.endswith("tech"), *action.kinds())
    announce_action(fight, unit, kinds, getattr(action, "target", None))
    action.perform_effect(fight, fight.unit(unit.id))


def free_action(
    scene: Scene[Sheet], context: Context, unit: Combatant, word: str, target: str
) -> Step[Sheet]:
    """Raises a `Refusal` if it cannot be taken."""
    _require_legal(scene, _action(unit.id, word, target, context.path))
    if word == "stabilize":
        return FreeStabilize(unit=unit.id, chooser=context.me)
    return FreeAction(unit=unit.id, action=word, target=target, path=context.path)


class FreeAction(Step[Sheet], frozen=True, tag="free_action"):
    action: str
    target: str = ""
    path: tuple[Hex, ...] = ()

    def run(self, fight: Fight[Sheet]) -> None:
        action = _action(self.unit, self.action, self.target, self.path)
        _require_legal(fight, action)
        _take(fight, action)


class FreeStabilize(Step[Sheet], frozen=True, tag="free_stabilize"):
    """The `chooser` is asked only among the choices that would change something."""

    chooser: str

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        chooser, choices = fight.state.units.get(self.chooser, unit), list(self._options(fight))
        fight.ask(self, chooser, unit, " stabilizes. How?", choices=choices, orders="ask")

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        for option, action in self._options(fight).items():
            if option.id == choice:
                _take(fight, action)

    def _options(self, fight: Fight[Sheet]) -> dict[Choice, Stabilize]:
        unit = fight.unit(self.unit)
        seconds = Stabilize(unit=unit.id).second_choices(fight)
        if len(seconds) > 1 and all(each.loaded for each in unit.sheet.weapons):
            del seconds["reload"]
        return {
            Choice(f"{action.first}:{also}", f"{label}; {second}"): replace(action, also=also)
            for action, label in self._firsts(unit)
            for also, second in seconds.items()
        }

    def _firsts(self, unit: Combatant) -> Iterator[tuple[Stabilize, str]]:
        can_repair = unit.sheet.repairs and unit.sheet.hp < unit.sheet.max_hp
        if unit.sheet.heat or has_condition(unit, "exposed") or not can_repair:
            yield Stabilize(unit=unit.id), "Clear heat and Exposed"
        if can_repair:
            yield Stabilize(unit=unit.id, first="repair"), "Full HP for 1 repair"
