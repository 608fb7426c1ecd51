"""Magazines and bursts, gunnery's cooldown (S14), the Ammo trait (S20) and rockets (S21)."""

from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.swn.actions.costs import require_able, require_action, spend_action
from combat.rulesets.swn.actions.wielding import (
    draw,
    dropped_weapon,
    require_hand,
    update_weapon,
    weapon_named,
)
from combat.rulesets.swn.checks import RollCheck, check_event, check_modifiers
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.library import as_json
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.reading import normalised
from combat.rulesets.swn.sheet.skills import spellings
from combat.rulesets.swn.sheet.weapons import ROCKETS, STANDARD, Weapon

BURST_ROUNDS = 3


def has_ammo_trait(sheet: Sheet, weapon: Weapon) -> bool:
    """A mech's ranged weapon gains the trait if it fires projectiles."""
    return weapon.ammo or (sheet.is_mech and weapon.skill == "projectile" and not weapon.is_melee)


def counts_shots(sheet: Sheet, weapon: Weapon) -> bool:
    """Some of a mob are always reloading, so its shots are not counted."""
    return weapon.magazine > 0 and not sheet.is_mob and not has_ammo_trait(sheet, weapon)


def is_cooling(scene: Scene[Sheet], weapon: Weapon) -> bool:
    return not scene.free_play and scene.round < weapon.ready_in_round


def require_loaded(unit: Combatant, weapon: Weapon, burst: bool = False) -> None:
    if burst and not weapon.burst:
        raise Refusal("no_burst", f"The {weapon.name} cannot fire bursts.")
    if weapon.supply in weapon.dry:
        raise Refusal("dry", f"The {weapon.name} has run out of {_supply_name(weapon.supply)}.")
    if counts_shots(unit.sheet, weapon):
        if not weapon.rounds and weapon.thrown:
            raise Refusal("empty", f"{unit.name} has no {weapon.name} left.")
        if not weapon.rounds:
            raise Refusal("empty", f"The {weapon.name} is empty. Reloading is an action.")
        if burst and weapon.rounds < BURST_ROUNDS:
            raise Refusal(
                "empty", f"A burst takes {BURST_ROUNDS} rounds; the {weapon.name} has {weapon.rounds}."
            )


def require_ready(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> None:
    """The GM's override waives the wait; a readied action does not."""
    if not scene.rationed(unit) and unit.readied is None:
        return
    if is_cooling(scene, weapon):
        raise Refusal(
            "cooling",
            f"Gunnery cools for a round: the {weapon.name} is ready in round {weapon.ready_in_round}.",
        )
    if weapon.switching:
        raise Refusal("switching", f"The {weapon.name} is switching rockets until {unit.name}'s next turn.")


def expend(fight: Fight[Sheet], unit: Combatant, weapon: Weapon, burst: bool) -> None:
    if counts_shots(unit.sheet, weapon):
        weapon = replace(weapon, spent=weapon.spent + (BURST_ROUNDS if burst else 1))
    if has_ammo_trait(unit.sheet, weapon) and weapon.supply not in weapon.fired:
        weapon = replace(weapon, fired=(*weapon.fired, weapon.supply))
    update_weapon(fight, unit, weapon)
    if weapon.thrown and unit.sheet.wielding == weapon.name:
        fight.write(unit, wielding=None)


def start_cooling(fight: Fight[Sheet], unit: Combatant, name: str) -> None:
    weapon, ready = weapon_named(fight.unit(unit.id), name), fight.round + 2
    if weapon.is_gunnery and not fight.free_play:
        unit = update_weapon(fight, unit, replace(weapon, ready_in_round=ready))
        fight.tell(unit, f"'s {weapon.name} is gunnery, and cools until round {ready}.")


def without_delays(weapon: Weapon) -> Weapon:
    return replace(weapon, ready_in_round=0, switching=False)


def check_ammunition(fight: Fight[Sheet]) -> None:
    """Roll the Ammo checks as combat ends. A weapon on the ground is checked by whoever dropped it."""
    checks: list[AmmoCheck] = []
    for unit in fight.state.units.values():
        checks += (check for weapon in unit.sheet.weapons for check in _checks(fight, unit, weapon))
        fight.write(unit, weapons=tuple(replace(weapon, fired=()) for weapon in unit.sheet.weapons))
    for item in (each for each in fight.state.items if not each.is_prop):
        weapon, owner = dropped_weapon(item).weapon, fight.state.units.get(dropped_weapon(item).owner)
        checks += _checks(fight, owner, weapon, item.id) if owner else ()
        _update_dropped(
            fight, item.id, replace(without_delays(weapon), fired=()) if owner else without_delays(weapon)
        )
    run_now(fight, *checks)


def _checks(fight: Fight[Sheet], unit: Combatant, weapon: Weapon, item: str = "") -> list["AmmoCheck"]:
    return [
        AmmoCheck(
            unit=unit.id,
            event=check_event(unit, "ammo check", *spellings(weapon.skill), weapon.name),
            modifiers=check_modifiers(fight, unit, weapon.skill),
            needed=fight.rules(HouseRules).ammo_check,
            weapon=weapon.name,
            supply=supply,
            item=item,
        )
        for supply in weapon.fired
    ]


def _update_dropped(fight: Fight[Sheet], item_id: str, weapon: Weapon) -> None:
    items = (
        replace(item, data=as_json(replace(dropped_weapon(item), weapon=weapon)))
        if item.id == item_id
        else item
        for item in fight.state.items
    )
    fight.change(items=tuple(items))


class AmmoCheck(RollCheck, frozen=True, kw_only=True, tag="ammo_check"):
    """`item` is the id of the weapon on the ground, if it is there."""

    weapon: str
    supply: str
    item: str = ""

    def finish(self, fight: Fight[Sheet]) -> None:
        unit, passed = fight.unit(self.unit), self.check.passed
        outcome = "still has" if passed else "has run out of"
        self.tell(fight, "Ammo check: ", unit, f"'s {self.weapon} {outcome} {_supply_name(self.supply)}.")
        if passed:
            return
        if not self.item:
            update_weapon(fight, unit, self._run_dry(weapon_named(unit, self.weapon)))
        for item in fight.state.items:
            if item.id == self.item:
                _update_dropped(fight, item.id, self._run_dry(dropped_weapon(item).weapon))

    def _run_dry(self, weapon: Weapon) -> Weapon:
        return replace(weapon, dry=tuple(dict.fromkeys((*weapon.dry, self.supply))))


def _supply_name(supply: str) -> str:
    return "ammunition" if supply == STANDARD else f"{supply} rockets"


class Reload(Action[Sheet], frozen=True, tag="reload"):
    """Reload `weapon`, or the one in hand if none is named."""

    weapon: str | None = None

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        weapon = self._weapon(unit)
        if not counts_shots(unit.sheet, weapon):
            raise Refusal(
                "no_magazine", f"Shots are not counted for the {weapon.name}, so it needs no reload."
            )
        if weapon.thrown:
            raise Refusal("no_magazine", "A thrown weapon cannot be reloaded.")
        if not weapon.spent:
            raise Refusal("full", f"The {weapon.name} is fully loaded.")
        require_action(scene, unit)
        require_hand(unit, weapon)
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        weapon = self._weapon(unit)
        spend_action(fight, unit)
        draw(fight, unit, weapon)
        fight.tell(update_weapon(fight, unit, replace(weapon, spent=0)), f" reloads the {weapon.name}.")

    def _weapon(self, unit: Combatant) -> Weapon:
        name = self.weapon or unit.sheet.wielding
        if name is None:
            raise Refusal("no_weapon", "Name the weapon to reload.")
        return weapon_named(unit, name)


class SwitchAmmo(Action[Sheet], frozen=True, tag="switch_ammo"):
    weapon: str
    ammo: str

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit, ammo = scene.unit(self.unit), normalised(self.ammo)
        weapon = weapon_named(unit, self.weapon)
        require_able(scene, unit)
        if weapon.rocket is None:
            raise Refusal("no_rockets", f"The {weapon.name} has only one kind of ammunition.")
        if ammo not in ROCKETS:
            raise Refusal("no_rockets", f"Rockets are {' or '.join(ROCKETS)}.")
        if not unit.sheet.ammunition_cells:
            raise Refusal("no_cells", "A launcher holds both kinds of rocket only with Ammunition Cells.")
        if ammo == weapon.rocket:
            raise Refusal("loaded", f"The {weapon.name} already has {ammo} rockets loaded.")
        if ammo in weapon.dry:
            raise Refusal("dry", f"The {weapon.name} has run out of {ammo} rockets.")
        return Preview(notes=("The launcher cannot fire until this unit's next turn.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit, ammo = fight.unit(self.unit), normalised(self.ammo)
        weapon = replace(weapon_named(unit, self.weapon), rocket=ammo, switching=not fight.free_play)
        wait = "; it can fire next turn" if weapon.switching else ""
        fight.tell(
            update_weapon(fight, unit, weapon), f" switches the {weapon.name} to {ammo} rockets{wait}."
        )
