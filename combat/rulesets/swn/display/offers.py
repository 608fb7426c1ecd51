"""The action bar."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from msgspec.structs import asdict, replace

from combat.abilities.display.offers import ability_offers
from combat.engine.display import Overlay
from combat.engine.offers import Aiming, AtHex, AtUnit, Direct, Offer, Towards
from combat.engine.scene import Scene
from combat.kit.crew import crewed_sheet
from combat.kit.doors import doors_beside
from combat.kit.movement import AlongPath
from combat.kit.placing import Placing
from combat.rulesets.swn.actions.abilities import Use
from combat.rulesets.swn.actions.costs import is_mid_move, require_able, require_move
from combat.rulesets.swn.actions.crew import CREW_ACTIONS
from combat.rulesets.swn.actions.ready import Ready
from combat.rulesets.swn.actions.wielding import (
    Draw,
    Drop,
    PickUp,
    Stow,
    all_weapons,
    drawing_notes,
    is_unarmed,
    items_in_reach,
    weapon_to_drop,
)
from combat.rulesets.swn.attack.action import Attack
from combat.rulesets.swn.attack.ammunition import Reload, SwitchAmmo, counts_shots
from combat.rulesets.swn.attack.charge import Charge, ChargeGait, can_charge_with
from combat.rulesets.swn.attack.targeting import spread_of
from combat.rulesets.swn.checks import RollSave, SkillCheck
from combat.rulesets.swn.damage.defeat import Stabilise
from combat.rulesets.swn.damage.morale import RollMorale
from combat.rulesets.swn.display.cards import damage_text, reach_text, weapon_notes
from combat.rulesets.swn.display.overlays import range_bands
from combat.rulesets.swn.movement.doors import UseDoor, require_door_movement
from combat.rulesets.swn.movement.facing import Turn
from combat.rulesets.swn.movement.move import (
    Move,
    MoveGait,
    OneHex,
    default_facing,
    movement_left,
    require_walk,
)
from combat.rulesets.swn.movement.prone import DropProne, Stand, can_drop_prone
from combat.rulesets.swn.sheet.model import Combatant, Save, Sheet
from combat.rulesets.swn.sheet.weapons import ROCKETS, Weapon, WeaponSkill

_ACTION = "Action"


def offers(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    sheet = crewed_sheet(scene, unit)
    if sheet.move:
        yield _move(scene, unit)
    if "prone" in sheet.statuses:
        cost = _ACTION if scene.rationed(unit) and sheet.tally.moved else "Whole move"
        yield Offer("stand", "Stand up", "up", "move", Direct(Stand(unit=unit.id)), cost=cost)
    # The weapon in hand comes first, and bare hands last.
    weapons = sorted(all_weapons(sheet), key=lambda weapon: weapon.name != sheet.wielding)
    for weapon in weapons:
        if not is_unarmed(weapon):
            yield _attack(scene, unit, weapon)
    if sheet.move and (melee_weapons := [weapon for weapon in weapons if can_charge_with(sheet, weapon)]):
        yield _charge(scene, unit, melee_weapons[0])
    yield from (_attack(scene, unit, weapon) for weapon in weapons if is_unarmed(weapon))
    yield from ability_offers(scene, unit, Use)
    yield from CREW_ACTIONS.offers(scene, unit)
    yield from _step_turn_and_door(scene, unit)
    yield from _stabilise(scene, unit)
    yield from _ammunition(unit)
    if not sheet.is_machine:
        yield from _wielding(scene, unit)
    if can_drop_prone(sheet) and "prone" not in sheet.statuses:
        hint = "Shots from afar are at −2, and attacks from beside you at +2. Rising is a move."
        yield Offer(
            "drop_prone",
            "Drop prone",
            "down",
            "free",
            Direct(DropProne(unit=unit.id)),
            cost="Free",
            hint=hint,
        )
    if not scene.free_play:
        ready, hint = Direct(Ready(unit=unit.id)), "Hold an action until something happens."
        yield Offer("ready", "Ready", "ready", "action", ready, cost=_ACTION, hint=hint, confirm=True)
    yield from _rolls(unit, sheet)


def _move(scene: Scene[Sheet], unit: Combatant) -> Offer[Sheet]:
    second = scene.rationed(unit) and unit.sheet.tally.moved and not is_mid_move(scene, unit)
    aiming = AlongPath(
        MoveGait(scene, unit, movement_left(scene, unit)),
        lambda path: Move(unit=unit.id, path=path, facing=default_facing(scene, unit, path)),
    )
    return Offer(
        "move",
        "Move again" if second else "Move",
        "move",
        "move",
        aiming,
        cost=_ACTION if second else f"Up to {_hexes(movement_left(scene, unit))}",
        hint="Move first, then act. What a move does not use is lost.",
        confirm=second,
        check=partial(require_walk, scene, unit),
    )


def _hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"


def _attack(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> Offer[Sheet]:
    held = weapon_to_drop(unit.sheet, weapon)
    attack = Attack(unit=unit.id, weapon=weapon.name, drop_held=held is not None)
    aiming: Aiming[Sheet] = AtUnit(lambda target: replace(attack, target=target.id))
    if weapon.is_area:
        spread = spread_of(scene, weapon, attack.extra_range(scene, weapon))
        aiming = Placing(spread, lambda placement: replace(attack, **asdict(placement)))
    damage = damage_text(scene, unit, weapon)
    figures = ", ".join((damage, reach_text(weapon), *weapon_notes(scene, unit.sheet, weapon)))
    return Offer(
        f"attack:{weapon.name}",
        weapon.title,
        weapon.icon,
        "attack",
        aiming,
        cost="Drop and draw" if held else _ACTION,
        hint=" ".join((f"{figures}.", *drawing_notes(unit, weapon))),
        check=partial(attack.usable_weapon, scene),
        shows=None
        if weapon.is_area
        else lambda: range_bands(scene, unit, weapon, attack.extra_range(scene, weapon)),
    )


def _charge(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> Offer[Sheet]:
    charge = Charge(unit=unit.id, weapon=weapon.name, drop_held=True)
    return Offer(
        "charge",
        "Charge",
        "dash",
        "attack",
        AtUnit(lambda target: replace(charge, target=target.id)),
        cost=_ACTION,
        hint="Run at an enemy: +2 to hit and damage, and AC 2 worse until your next action.",
        check=partial(charge.usable_weapon, scene),
        shows=lambda: [Overlay(tuple(sorted(ChargeGait(scene, unit).reachable())), label="Can charge here")],
    )


def _step_turn_and_door(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    if unit.sheet.move:
        hint, check = (
            "One careful hex, to get out of a zone of control.",
            partial(require_move, scene, unit),
        )
        cost = _ACTION if scene.rationed(unit) and unit.sheet.tally.moved else "Whole move"
        yield Offer("step", "Step", "step", "move", OneHex(), cost=cost, hint=hint, check=check)
    if not unit.sheet.is_mob:
        towards = Towards(lambda facing: Turn(unit=unit.id, facing=facing))
        hint, check = (
            "Melee gets +2 against your flank and +4 from behind.",
            partial(require_able, scene, unit),
        )
        yield Offer("turn", "Turn", "turn", "free", towards, cost="Free", hint=hint, check=check)
    if doors := doors_beside(scene, unit):
        door = AtHex(lambda at: UseDoor(unit=unit.id, beyond=at), lambda: doors, "Beyond a door")
        hint, check = "Open or shut a door beside you.", partial(require_door_movement, scene, unit)
        yield Offer("door", "Door", "door", "action", door, cost="1 hex", hint=hint, check=check)


def _stabilise(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    for patient in scene.state.units.values():
        if "dying" in patient.sheet.statuses and patient.id != unit.id:
            aid = Direct(Stabilise(unit=unit.id, target=patient.id))
            label, hint = f"Stabilise {patient.name}", "A Medical check, from a neighbouring hex."
            yield Offer(
                f"stabilise:{patient.id}", label, "heal", "action", aid, cost=_ACTION, hint=hint, confirm=True
            )


def _ammunition(unit: Combatant) -> Iterator[Offer[Sheet]]:
    for weapon in unit.sheet.weapons:
        name = weapon.name
        if weapon.spent and not weapon.thrown and counts_shots(unit.sheet, weapon):
            reload = Direct(Reload(unit=unit.id, weapon=name))
            yield Offer(f"reload:{name}", f"Reload {name}", "reload", "action", reload, cost=_ACTION)
        if weapon.rocket and unit.sheet.ammunition_cells:
            other = next(kind for kind in ROCKETS if kind != weapon.rocket)
            switch = Direct(SwitchAmmo(unit=unit.id, weapon=name, ammo=other))
            hint = f"The {name} cannot fire until your next turn."
            yield Offer(f"switch:{name}", f"Load {other}", "swap", "free", switch, cost="Free", hint=hint)


def _wielding(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    if held := unit.sheet.wielding:
        yield Offer("stow", f"Stow {held}", "stow", "action", Direct(Stow(unit=unit.id)), cost=_ACTION)
        yield Offer("drop", f"Drop {held}", "drop", "free", Direct(Drop(unit=unit.id)), cost="Free")
    for weapon in () if held else unit.sheet.weapons:
        if not is_unarmed(weapon):
            draw, hint = Direct(Draw(unit=unit.id, weapon=weapon.name)), "Attacking draws it for free."
            yield Offer(
                f"draw:{weapon.name}", f"Draw {weapon.name}", "hand", "action", draw, cost=_ACTION, hint=hint
            )
    for item in items_in_reach(scene, unit):
        pick_up = Direct(PickUp(unit=unit.id, weapon=item.id))
        yield Offer(
            f"pick_up:{item.id}", f"Pick up {item.name.lower()}", "hand", "action", pick_up, cost=_ACTION
        )


def _rolls(unit: Combatant, sheet: Sheet) -> Iterator[Offer[Sheet]]:
    for save in get_args(Save):
        roll, hint = (
            Direct(RollSave(unit=unit.id, save=save)),
            f"d20, needing {sheet.saves.of(save)} or more.",
        )
        yield Offer(f"save:{save}", f"{save.title()} save", "shield", "roll", roll, hint=hint)
    any_save, hint = Direct(RollSave(unit=unit.id, save="physical")), "Any save, with a modifier."
    yield Offer("save", "Saving throw", "shield", "roll", any_save, hint=hint, confirm=True)
    for skill in sorted(sheet.skills.keys() - get_args(WeaponSkill)):
        check, hint = Direct(SkillCheck(unit=unit.id, skill=skill)), f"2d6 + {sheet.skills[skill]} against 8."
        yield Offer(f"check:{skill}", f"{skill.title()} check", "dice", "roll", check, hint=hint)
    hint = "Choose the skill, the attribute and the difficulty."
    yield Offer(
        "check", "Skill check", "dice", "roll", Direct(SkillCheck(unit=unit.id)), hint=hint, confirm=True
    )
    if sheet.morale is not None:
        hint = f"2d6, holding on {sheet.morale} or less."
        morale = Direct(RollMorale(unit=unit.id))
        yield Offer("morale", "Morale check", "flag", "roll", morale, hint=hint)
        yield Offer("morale:modified", "Modified morale", "flag", "roll", morale, hint=hint, confirm=True)
