"""Trying a lock, searching, and using and carrying props. Each game sets the prices and rolls the checks."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.display import Input, NumberInput, capitalised
from combat.engine.doors import change_edge
from combat.engine.fight import Fight
from combat.engine.handling.attempts import LOCK_VERBS, make_attempt, odds_notes, searched_hexes, use_prop
from combat.engine.handling.locks import door_towards, key_for, locked_refusal
from combat.engine.handling.props import holder, prop_named, update_prop
from combat.engine.handling.rules import Attempt, Price
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, is_idle
from combat.engine.state import Item, S, Unit
from combat.engine.touch import is_within_arms_reach
from combat.hexes.challenges import Challenge
from combat.hexes.coords import Hex
from combat.hexes.sight import post_at


class HandlingAction(Action[S], frozen=True, kw_only=True):
    price: ClassVar[Price] = "action"
    can_be_readied = True

    def name(self, scene: Scene[S]) -> str:
        """What its button says."""
        raise NotImplementedError

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        raise NotImplementedError

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        raise NotImplementedError

    def require_price(self, scene: Scene[S]) -> None:
        scene.ruleset._handling.require_price(scene, self, self.price, self.name(scene))

    def preview(self, scene: Scene[S]) -> Preview:
        preview = self.preview_effect(scene, scene.unit(self.unit))
        self.require_price(scene)
        return preview

    def perform(self, fight: Fight[S]) -> None:
        if self.price == "action":
            fight.ruleset._handling.pay_action(fight, self, self.name(fight))
        self.perform_effect(fight, fight.unit(self.unit))


class _Checked(HandlingAction[S], frozen=True, kw_only=True):
    modifier: Annotated[int, Meta(ge=-20, le=20)] = 0

    def inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        return (NumberInput("modifier", scene.ruleset._handling.by_hand_label, self.modifier, -20, 20),)

    def _attempt(self, scene: Scene[S], check: Challenge) -> Attempt:
        return Attempt(check.approach, scene.ruleset._handling.needed(check.difficulty), self.modifier)


class PickLock(_Checked[S], frozen=True, tag="pick_lock"):
    """Pick, hack or force the lock of the door between the unit and the hex `beyond`. Passing opens the door."""

    beyond: Hex

    def name(self, scene: Scene[S]) -> str:
        return f"{capitalised(LOCK_VERBS[self._on_lock(scene).approach])} the lock"

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        attempt = self._on_lock(scene)
        return Preview(hexes=attempt.between or (), notes=odds_notes(scene, unit, attempt))

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        make_attempt(fight, unit, self._on_lock(fight))

    def _on_lock(self, scene: Scene[S]) -> Attempt:
        door = door_towards(scene, scene.unit(self.unit), self.beyond)
        if not door.is_locked:
            raise Refusal("not_locked", "That door is not locked.")
        if door.lock is None or door.lock.check is None:
            raise locked_refusal(door)
        return replace(self._attempt(scene, door.lock.check), between=door.between)


class TurnKey(HandlingAction[S], frozen=True, tag="turn_key"):
    """Lock or unlock a shut door, which stays shut."""

    beyond: Hex

    price = "free"

    def name(self, scene: Scene[S]) -> str:
        return "Unlock" if door_towards(scene, scene.unit(self.unit), self.beyond).is_locked else "Lock"

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        door = door_towards(scene, unit, self.beyond)
        if key_for(scene, unit, door) is None:
            raise Refusal("no_key", f"{unit.name} has no key for that door.")
        if door.kind not in ("door", "locked_door"):
            raise Refusal(
                "not_shut", "Shut the door first." if door.kind == "open_door" else "Open it instead."
            )
        return Preview(hexes=door.between)

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        door = door_towards(fight, unit, self.beyond)
        change_edge(fight, replace(door, kind="door" if door.is_locked else "locked_door"), unit)
        fight.tell(unit, " unlocks a door." if door.is_locked else " locks a door.")


class SearchArea(_Checked[S], frozen=True, tag="search_area"):
    """Look for secret doors and hidden props near the unit."""

    def name(self, scene: Scene[S]) -> str:
        return "Search the area"

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        if unit.side not in scene.state.settings.seated:
            raise Refusal(
                "no_search", "Only the players' units search. The GM's know their own secret doors."
            )
        odds = odds_notes(scene, unit, self._attempt(scene, Challenge("notice")))
        notes = (*odds, "That is for something of normal difficulty, if anything is hidden here.")
        return Preview(hexes=tuple(sorted(searched_hexes(scene, unit))), notes=notes)

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        make_attempt(fight, unit, self._attempt(fight, Challenge("notice")))


class UseProp(_Checked[S], frozen=True, tag="use_prop"):
    prop: str

    def name(self, scene: Scene[S]) -> str:
        item = prop_named(scene, self.prop)
        return f"{item.use}: {item.name}"

    def inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        return super().inputs(scene) if prop_named(scene, self.prop).check else ()

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        item = prop_named(scene, self.prop)
        if not item.use:
            raise Refusal("no_use", f"{item.name} cannot be used.")
        if not _holds(scene, unit, item):
            _require_at_hand(scene, unit, item)
        if item.once and item.used_by:
            raise Refusal("used", f"{item.name} has been used, and works only once.")
        notes = odds_notes(scene, unit, self._attempt(scene, item.check)) if item.check else ()
        return Preview(hexes=(item.at,), notes=notes)

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        item = prop_named(fight, self.prop)
        if item.check:
            make_attempt(fight, unit, replace(self._attempt(fight, item.check), prop=item.id))
        else:
            use_prop(fight, unit, item)


class TakeProp(HandlingAction[S], frozen=True, tag="take_prop"):
    prop: str

    def name(self, scene: Scene[S]) -> str:
        return f"Pick up {prop_named(scene, self.prop).name}"

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        item = prop_named(scene, self.prop)
        if not item.portable:
            raise Refusal("fixed", f"{item.name} cannot be carried.")
        _require_at_hand(scene, unit, item)
        return Preview(hexes=(item.at,))

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        item = prop_named(fight, self.prop)
        update_prop(fight, item, carrier=unit.id, at=unit.at)
        fight.tell(unit, f" picks up {item.name}.")


class GiveProp(HandlingAction[S], frozen=True, tag="give_prop"):
    prop: str
    target: str

    def name(self, scene: Scene[S]) -> str:
        return f"Hand over {prop_named(scene, self.prop).name}"

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        item, taker = _carried(scene, unit, self.prop), scene.unit(self.target)
        if taker.id == unit.id or taker.side != unit.side or not scene.in_play(taker):
            raise Refusal("no_target", f"Hand {item.name} to an ally who is in the fight.")
        if not is_within_arms_reach(scene, unit, taker):
            raise Refusal("out_of_reach", f"{unit.name} must be beside {taker.name}.")
        return Preview()

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        item, taker = prop_named(fight, self.prop), fight.unit(self.target)
        update_prop(fight, item, carrier=taker.id, at=taker.at)
        fight.tell(unit, f" hands {item.name} to ", taker, ".")


class DropProp(HandlingAction[S], frozen=True, tag="drop_prop"):
    prop: str

    price = "free"

    def name(self, scene: Scene[S]) -> str:
        return f"Put down {prop_named(scene, self.prop).name}"

    def preview_effect(self, scene: Scene[S], unit: Unit[S]) -> Preview:
        _carried(scene, unit, self.prop)
        return Preview()

    def perform_effect(self, fight: Fight[S], unit: Unit[S]) -> None:
        item = prop_named(fight, self.prop)
        update_prop(fight, item, carrier=None, at=unit.at)
        fight.tell(unit, f" puts down {item.name}.")


HANDLING_ACTIONS = (PickLock, TurnKey, SearchArea, UseProp, TakeProp, GiveProp, DropProp)


def _holds(scene: Scene[S], unit: Unit[S], item: Item) -> bool:
    return (other := holder(scene, item)) is not None and other.id == unit.id


def _carried(scene: Scene[S], unit: Unit[S], prop_id: str) -> Item:
    if not _holds(scene, unit, item := prop_named(scene, prop_id)):
        raise Refusal("not_carried", f"{unit.name} is not carrying {item.name}.")
    return item


def _require_at_hand(scene: Scene[S], unit: Unit[S], item: Item) -> None:
    if not is_at_hand(scene, unit, item):
        if other := holder(scene, item):
            raise Refusal("carried", f"{other.name} is carrying {item.name}.")
        raise Refusal("out_of_reach", f"{unit.name} must be beside {item.name}.")


def is_at_hand(scene: Scene[S], unit: Unit[S], item: Item) -> bool:
    """It is on the ground beside the unit, or in an empty machine of the unit's side there."""
    if (other := holder(scene, item)) is None:
        return item.at in scene.board.cells and is_within_arms_reach(
            scene, unit, post_at(scene.board, item.at)
        )
    is_empty = is_idle(scene, other) or scene.ruleset._crew.built_in_role(other) == "machine"
    return (
        is_empty
        and other.id != unit.id
        and other.side == unit.side
        and is_within_arms_reach(scene, unit, other)
    )
