"""The actions that an ability has a unit take at once, at no cost."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.records import Context
from combat.abilities.resolution.deeds import announce_action
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.kit.areas import Placement, reaching
from combat.rulesets.lancer.actions.costs import PaidAction
from combat.rulesets.lancer.actions.disengage import Disengage
from combat.rulesets.lancer.actions.stabilize import Stabilize, donors_to
from combat.rulesets.lancer.actions.stealth import Hide, Search
from combat.rulesets.lancer.actions.tech import Bolster, LockOn, Scan
from combat.rulesets.lancer.actions.uses import require_ready
from combat.rulesets.lancer.attack.action import ResolveAttack
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.modes import attack_modes
from combat.rulesets.lancer.attack.reach import spread_of
from combat.rulesets.lancer.attack.targeting import aim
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
    if word in ("attack", "ram", "grapple", "improvised_attack"):
        step = ForcedAttack(unit=unit.id, chooser=context.me, action=word, target=target)
        if not step.options(scene):
            raise Refusal("no_weapon", f"{unit.name} cannot make that attack now.")
        return step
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
        chooser, choices = fight.state.units.get(self.chooser, unit), list(self.options(fight))
        fight.ask(self, chooser, unit, " stabilizes. How?", choices=choices, orders="ask")

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        for option, action in self.options(fight).items():
            if option.id == choice:
                _take(fight, action)

    def options(self, fight: Scene[Sheet]) -> dict[Choice, Stabilize]:
        unit = fight.unit(self.unit)
        seconds = Stabilize(unit=unit.id).second_choices(fight)
        if len(seconds) > 1 and all(each.loaded for each in unit.sheet.weapons):
            del seconds["reload"]
        return {
            Choice(f"{action.first}:{also}", f"{label}; {second}"): replace(action, also=also)
            for action, label in self._firsts(fight, unit)
            for also, second in seconds.items()
        }

    def _firsts(self, scene: Scene[Sheet], unit: Combatant) -> Iterator[tuple[Stabilize, str]]:
        can_repair = donors_to(scene, unit) and unit.sheet.hp < unit.sheet.max_hp
        if unit.sheet.heat or has_condition(unit, "exposed") or not can_repair:
            yield Stabilize(unit=unit.id), "Clear heat and Exposed"
        if can_repair:
            yield Stabilize(unit=unit.id, first="repair"), "Full HP for 1 repair"


class ForcedAttack(Step[Sheet], frozen=True, tag="forced_attack"):
    """The `chooser` picks the weapon."""

    chooser: str
    action: str
    target: str

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if choices := list(self.options(fight)):
            chooser = fight.state.units.get(self.chooser, unit)
            fight.ask(self, chooser, unit, " attacks. With what?", choices=choices, orders="ask")

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        fight.then(*(step for option, step in self.options(fight).items() if option.id == choice))

    def options(self, scene: Scene[Sheet]) -> dict[Choice, ResolveAttack]:
        unit, target = scene.unit(self.unit), scene.state.units.get(self.target)
        found = {}
        for listed in attack_modes(unit):
            is_wanted = (
                listed.weapon
                if self.action == "attack"
                else normalised(listed.name) == normalised(self.action)
            )
            if target and is_wanted:
                with suppress(Refusal):
                    attack = Declaration(
                        unit=unit.id, weapon=listed.name, profile=listed.profile_name, unplanned=True
                    )
                    require_ready(scene, unit, mode := attack.mode(scene))
                    spread = spread_of(scene, unit, mode)
                    placement = reaching(scene, unit, spread, target) if spread else Placement(target.id)
                    aim(scene, unit, mode, placement)
                    step = ResolveAttack(unit=unit.id, attack=replace(attack, **asdict(placement)))
                    found[Choice(f"weapon:{mode.label}", mode.label)] = step
        return found
