"""Drawing, stowing, dropping and picking up (S8). A machine's weapons are built in, and exempt."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Item
from combat.engine.touch import is_within_arms_reach
from combat.hexes.sight import post_at
from combat.rulesets.swn.actions.costs import require_able, require_action, spend_action
from combat.rulesets.swn.sheet.library import UNARMED, as_json
from combat.rulesets.swn.sheet.model import MAX_WEAPONS, Combatant, Sheet
from combat.rulesets.swn.sheet.reading import distinct, named, normalised
from combat.rulesets.swn.sheet.weapons import Weapon


class DroppedWeapon(Struct, frozen=True):
    """The data of an item on the map."""

    weapon: Weapon
    owner: str


def dropped_weapon(item: Item) -> DroppedWeapon:
    return msgspec.convert(item.data, DroppedWeapon)


def all_weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    """The sheet's weapons and the unarmed attack, which everyone has."""
    return sheet.weapons if named(sheet.weapons, UNARMED.name) else (*sheet.weapons, UNARMED)


def weapon_named(unit: Combatant, name: str) -> Weapon:
    if (weapon := named(all_weapons(unit.sheet), name)) is None:
        raise Refusal("no_weapon", f'{unit.name} has no weapon called "{name[:60]}".')
    return weapon


def update_weapon(fight: Fight[Sheet], unit: Combatant, weapon: Weapon) -> Combatant:
    weapons = fight.unit(unit.id).sheet.weapons
    return fight.write(unit, weapons=tuple(weapon if each.name == weapon.name else each for each in weapons))


def is_unarmed(weapon: Weapon) -> bool:
    return normalised(weapon.name) == UNARMED.name


def weapon_to_drop(sheet: Sheet, weapon: Weapon) -> Weapon | None:
    """What would have to leave the hand for this weapon to be used. A kick needs no hand."""
    return None if sheet.is_machine or is_unarmed(weapon) or sheet.wielding == weapon.name else sheet.held


def require_hand(unit: Combatant, weapon: Weapon) -> None:
    if held := weapon_to_drop(unit.sheet, weapon):
        raise _hands_full(unit, held)


def drawing_notes(unit: Combatant, weapon: Weapon) -> tuple[str, ...]:
    held = weapon_to_drop(unit.sheet, weapon)
    return (f"Drops the {held.name} here to draw the {weapon.name}.",) if held else ()


def draw(fight: Fight[Sheet], unit: Combatant, weapon: Weapon) -> None:
    """Draw the weapon, first dropping any other that is held."""
    if held := weapon_to_drop(unit.sheet, weapon):
        _drop(fight, unit, held)
    if not (unit.sheet.is_machine or is_unarmed(weapon) or unit.sheet.wielding == weapon.name):
        fight.tell(fight.write(unit, wielding=weapon.name), f" draws the {weapon.name}.")


def items_in_reach(scene: Scene[Sheet], unit: Combatant) -> list[Item]:
    spots = (
        (item, post_at(scene.board, item.at))
        for item in scene.state.items
        if not item.is_prop and item.at in scene.board.skyline
    )
    return [item for item, spot in spots if is_within_arms_reach(scene, unit, spot)]


def with_dropped_weapons(scene: Scene[Sheet], unit: Combatant) -> Sheet:
    lying = (dropped_weapon(item) for item in scene.state.items if not item.is_prop)
    own = [each.weapon for each in lying if each.owner == unit.id]
    weapons = distinct((*unit.sheet.weapons, *own))[:MAX_WEAPONS]
    picked_up = (each.name for each in weapons[len(unit.sheet.weapons) :])
    return replace(unit.sheet, weapons=weapons, wielding=unit.sheet.wielding or next(picked_up, None))


def _hands_full(unit: Combatant, held: Weapon) -> Refusal:
    return Refusal(
        "hands_full", f"{unit.name} is holding the {held.name}. Drop it (free) or stow it (an action)."
    )


def _require_hands(unit: Combatant) -> None:
    if unit.sheet.is_machine:
        raise Refusal("built_in", f"{unit.name}'s weapons are built in, and always to hand.")


def _held(unit: Combatant, name: str | None) -> Weapon:
    _require_hands(unit)
    held = unit.sheet.held
    if held is None or (name is not None and normalised(name) != normalised(held.name)):
        raise Refusal("not_held", f"{unit.name} is not holding {'that' if name else 'a'} weapon.")
    return held


def _drop(fight: Fight[Sheet], unit: Combatant, weapon: Weapon) -> None:
    # The id must not say who dropped it, or how much has been dropped out of sight.
    item_id = numbered(f"{weapon.name} at {unit.at}", {item.id for item in fight.state.items})
    item = Item(item_id, weapon.title, unit.at, weapon.icon, as_json(DroppedWeapon(weapon, unit.id)))
    fight.change(items=(*fight.state.items, item))
    kept = tuple(each for each in unit.sheet.weapons if each.name != weapon.name)
    fight.tell(fight.write(unit, weapons=kept, wielding=None), f" drops the {weapon.name}.")


class Draw(Action[Sheet], frozen=True, tag="draw"):
    """Drawing is free with an attack. On its own, to hold a zone, it is the action."""

    weapon: str

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        _require_hands(unit)
        weapon = weapon_named(unit, self.weapon)
        if is_unarmed(weapon) or unit.sheet.wielding == weapon.name:
            raise Refusal("in_hand", f"{unit.name} has no need to draw that.")
        require_action(scene, unit)
        require_hand(unit, weapon)
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        spend_action(fight, unit)
        draw(fight, unit, weapon_named(unit, self.weapon))


class Stow(Action[Sheet], frozen=True, tag="stow"):
    weapon: str | None = None

    def preview(self, scene: Scene[Sheet]) -> Preview:
        _held(scene.unit(self.unit), self.weapon)
        require_action(scene, scene.unit(self.unit))
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        spend_action(fight, unit)
        fight.tell(fight.write(unit, wielding=None), f" stows the {unit.sheet.wielding}.")


class Drop(Action[Sheet], frozen=True, tag="drop"):
    weapon: str | None = None

    def preview(self, scene: Scene[Sheet]) -> Preview:
        _held(scene.unit(self.unit), self.weapon)
        require_able(scene, scene.unit(self.unit))
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        _drop(fight, unit, _held(unit, self.weapon))


class PickUp(Action[Sheet], frozen=True, tag="pick_up"):
    """Pick a weapon up from the unit's own hex or one beside it. `weapon` is an item's id or its name."""

    weapon: str | None = None

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        _require_hands(unit)
        item = self._item(scene, unit)
        require_action(scene, unit)
        if held := unit.sheet.held:
            raise _hands_full(unit, held)
        if len(unit.sheet.weapons) >= MAX_WEAPONS:
            raise Refusal("laden", f"{unit.name} cannot carry more than {MAX_WEAPONS} weapons.")
        return Preview(hexes=(item.at,))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        item = self._item(fight, unit)
        spend_action(fight, unit)
        fight.change(items=tuple(each for each in fight.state.items if each.id != item.id))
        weapons = distinct((*unit.sheet.weapons, dropped_weapon(item).weapon))
        unit = fight.write(unit, weapons=weapons, wielding=weapons[-1].name)
        fight.tell(unit, f" picks up the {unit.sheet.wielding}.")

    def _item(self, scene: Scene[Sheet], unit: Combatant) -> Item:
        for item in items_in_reach(scene, unit):
            if self.weapon in (None, item.id) or normalised(self.weapon or "") == normalised(item.name):
                return item
        raise Refusal("no_item", f"No such weapon lies on or beside {unit.name}'s hex.")
