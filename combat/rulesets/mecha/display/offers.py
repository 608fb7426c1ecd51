"""The action bar."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict

from combat.abilities.display.offers import ability_offers
from combat.engine.actions import Action
from combat.engine.display import Icon, capitalised
from combat.engine.offers import Aiming, AtHex, AtUnit, Direct, Offer
from combat.engine.scene import Scene
from combat.kit.doors import doors_beside
from combat.kit.movement import AlongPath
from combat.kit.placing import Placing
from combat.rulesets.mecha.actions.abilities import Use
from combat.rulesets.mecha.actions.costs import require_action
from combat.rulesets.mecha.actions.crew import CREW_ACTIONS
from combat.rulesets.mecha.actions.ready import Ready
from combat.rulesets.mecha.actions.stances import Brace, BreakFree, Dodge, Drop, Relax, Stand
from combat.rulesets.mecha.attack.action import Attack, is_usable, require_firing
from combat.rulesets.mecha.attack.targeting import can_be_attacked, spread_of
from combat.rulesets.mecha.checks import SkillCheck
from combat.rulesets.mecha.conditions import flight_ma, is_flying, ma_with_abilities
from combat.rulesets.mecha.damage.stun import Recover
from combat.rulesets.mecha.display.overlays import range_bands
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.movement.doors import UseDoor, require_door_movement
from combat.rulesets.mecha.movement.flight import MAX_ALTITUDE, Fly, Land, require_can_fly
from combat.rulesets.mecha.movement.move import Move, MoveGait, require_mobile
from combat.rulesets.mecha.sheet.body_parts import is_built_to_fly
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon

_ONE_ACTION = "1 action"
_ICONS: dict[str, Icon] = {"beam": "beam", "projectile": "gun", "missile": "missile", "melee": "blade"}


def offers(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    flying = is_flying(unit)
    yield Offer(
        "move",
        "Fly" if flying else "Move",
        "fly" if flying else "move",
        "move",
        AlongPath(MoveGait(scene, unit), lambda path: Move(unit=unit.id, path=path)),
        cost=_ONE_ACTION,
        hint=f"Up to {ma_with_abilities(scene, unit)} MA. What is not used is lost.",
        confirm=flying,
        check=partial(require_mobile, scene, unit),
    )
    yield from _situational(scene, unit)
    for weapon in unit.sheet.weapons:
        if weapon is (linked := unit.sheet.linked_to(weapon))[0]:
            yield _attack(scene, unit, linked)
    yield from ability_offers(scene, unit, Use)
    yield from _stances(scene, unit)
    yield from _flight(scene, unit)
    yield from CREW_ACTIONS.offers(scene, unit)
    if doors := doors_beside(scene, unit):
        aiming = AtHex(lambda at: UseDoor(unit=unit.id, beyond=at), lambda: doors, "Doors")
        check = partial(require_door_movement, scene, unit)
        yield Offer("door", "Door", "door", "action", aiming, cost="1 MA", check=check)
    if not scene.free_play:
        hint = "Hold one action for a trigger of your choosing."
        yield _simple("ready", "Ready", "ready", Ready(unit=unit.id), hint, confirm=True)
    roll, hint = Direct(SkillCheck(unit=unit.id)), "Choose the skill and the difficulty."
    yield Offer("check", "Skill check", "dice", "roll", roll, hint=hint, confirm=True)


def _attack(scene: Scene[Sheet], unit: Combatant, linked: list[Weapon]) -> Offer[Sheet]:
    """Linked weapons share one offer. It names the working one that reaches furthest."""
    weapon = max(linked, key=lambda each: (is_usable(unit, each), each.reach))
    weapon, _ = Attack(unit=unit.id, weapon=weapon.name).plan(scene).with_reach(weapon)
    aiming: Aiming[Sheet]
    if spread := spread_of(scene, weapon):
        aiming = Placing(
            spread, lambda placement: Attack(unit=unit.id, weapon=weapon.name, **asdict(placement))
        )
    else:
        aiming = AtUnit(
            lambda target: Attack(unit=unit.id, weapon=weapon.name, target=target.id),
            lambda other: other.side != unit.side and can_be_attacked(other),
        )

    def check() -> None:
        require_firing(scene, unit, weapon)
        require_action(scene, unit)

    label = weapon.link if len(linked) > 1 and weapon.link else weapon.name
    facts = [weapon.damage_text, f"range {weapon.reach}", *weapon.traits]
    if len(linked) > 1:
        facts.append(f"linked: {' + '.join(each.name for each in linked)}")
    return Offer(
        f"attack:{linked[0].name}",
        capitalised(label),
        weapon.pattern.shape if weapon.pattern else _ICONS[weapon.kind],
        "attack",
        aiming,
        cost=_ONE_ACTION if weapon.ammo is None else f"{_ONE_ACTION} · {weapon.ammo} left",
        hint=", ".join(facts),
        check=check,
        shows=partial(range_bands, scene, unit, weapon),
    )


def _situational(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    statuses = unit.sheet.statuses
    if "stunned" in statuses and scene.free_play:
        yield Offer("recover", "Stun roll", "stun", "action", Direct(Recover(unit=unit.id)))
    if "entangled" in statuses:
        hint = "Roll Reflexes and Melee to get loose."
        yield _simple("break_free", "Break free", "link", BreakFree(unit=unit.id), hint, confirm=True)
    if "prone" in statuses:
        yield _simple("stand", "Stand", "up", Stand(unit=unit.id), "Get up from prone.")


def _stances(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    values, statuses = scene.rules(HouseRules).modifiers, unit.sheet.statuses
    exposed = f"but attacks on you get {values.immobilized:+}"
    if "dodging" not in statuses:
        hint = f"Attacks on you get {values.dodging:+} until your next turn, unless you are immobilized."
        yield _simple("dodge", "Dodge", "dash", Dodge(unit=unit.id), hint)
    if "braced" not in statuses and not is_flying(unit):
        hint = f"{values.braced:+} to hit until your next turn or move, {exposed}."
        yield _simple("brace", "Brace", "anchor", Brace(unit=unit.id), hint)
    if "prone" not in statuses and not is_flying(unit):
        hint = f"{values.prone:+} to hit until you stand, {exposed}."
        yield _simple("drop", "Drop prone", "down", Drop(unit=unit.id), hint)
    if "braced" in statuses or "dodging" in statuses:
        label = "Stop bracing" if "braced" in statuses else "Stop dodging"
        yield Offer("relax", label, "hand", "free", Direct(Relax(unit=unit.id)))


def _flight(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    flying = is_flying(unit)
    if flying or is_built_to_fly(unit.sheet):
        step = min(2, flight_ma(unit.sheet))
        altitude = unit.altitude + step if unit.altitude + step <= MAX_ALTITUDE else MAX_ALTITUDE - 1
        yield Offer(
            "fly",
            "Climb or dive" if flying else "Take off",
            "up" if flying else "fly",
            "action",
            Direct(Fly(unit=unit.id, altitude=max(1, altitude))),
            cost=_ONE_ACTION,
            hint="Choose an altitude, at 1 MA a level.",
            confirm=True,
            check=partial(require_can_fly, scene, unit),
        )
    if flying:
        yield _simple("land", "Land", "down", Land(unit=unit.id), "Come down in this hex.")


def _simple(
    offer_id: str, label: str, icon: Icon, action: Action[Sheet], hint: str, confirm: bool = False
) -> Offer[Sheet]:
    return Offer(
        offer_id, label, icon, "action", Direct(action), cost=_ONE_ACTION, hint=hint, confirm=confirm
    )
