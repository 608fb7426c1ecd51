"""Whether a weapon or a tech attack can be used, and what using it spends: Loading, Limited and Recharge."""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.inspecting import tests_of
from combat.abilities.queries.affording import require_affordable
from combat.abilities.queries.holding import Held
from combat.abilities.queries.standing import (
    granted,
    refuse_if_forbidden,
)
from combat.abilities.queries.testing import holds
from combat.abilities.records import Event
from combat.abilities.resolution.events import announce
from combat.abilities.resolution.using import go_off
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.attack.firing import require_fireable
from combat.rulesets.lancer.attack.modes import AttackMode
from combat.rulesets.lancer.conditions import refuse_if
from combat.rulesets.lancer.sheet.custom_weapons import as_built, uses_to_roll, with_roll
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon


def require_ready(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, is_named: bool = False) -> None:
    refuse_if_forbidden(scene, unit, "attack")
    if ability := mode.ability:
        require_affordable(scene, unit, ability)
        if not holds(
            scene,
            Held(ability, unit.id, unit.side).context(unit.id),
            tests_of(ability, for_each_target=False),
        ):
            raise Refusal("not_now", f"{ability.name} does not apply now.")
    if mode.attack_type == "tech":
        refuse_if(unit, "take tech actions", "jammed")
    if (weapon := mode.weapon) is None:
        return
    if not (mode.attack_type == "ranged" and granted(scene, unit, "shoots_when_jammed")):
        refuse_if(unit, "use weapons", "jammed")
    if weapon.destroyed:
        raise Refusal("destroyed", f"The {weapon.name} is destroyed.")
    if mode.is_reroll:
        return
    require_fireable(scene, unit, mode, is_named)
    if weapon.dropped:
        raise Refusal("thrown", f"The {weapon.name} was thrown. End a move beside it to pick it up.")
    if not weapon.loaded:
        raise Refusal("unloaded", f"The {weapon.name} must be reloaded: Stabilize.")
    if 0 < (mode.profile.tags.limited or weapon.tags.limited) <= weapon.used:
        raise Refusal("used_up", f"The {weapon.name} has no uses left.")
    if not weapon.charged and not scene.free_play:
        raise Refusal("recharging", f"The {weapon.name} has not recharged.")


def change_weapon(fight: Fight[Sheet], unit: Combatant, name: str, **fields: Any) -> None:
    weapons = fight.unit(unit.id).sheet.weapons
    fight.write(
        unit, weapons=tuple(replace(each, **fields) if each.name == name else each for each in weapons)
    )


def reload_all(fight: Fight[Sheet], unit: Combatant) -> None:
    weapons = fight.unit(unit.id).sheet.weapons
    if not all(each.loaded for each in weapons):
        fight.write(unit, weapons=tuple(replace(each, loaded=True) for each in weapons))
        announce(fight, Event("reloaded", unit.id))


def change_feature(fight: Fight[Sheet], unit: Combatant, name: str, **fields: Any) -> None:
    features = fight.unit(unit.id).sheet.features
    fight.write(
        unit, features=tuple(replace(each, **fields) if each.name == name else each for each in features)
    )


def _with_uses_left(unit: Combatant, ability: Ability) -> Feature | Weapon | None:
    """The first of its item that has them."""
    items: list[Feature | Weapon] = [*unit.sheet.features, *unit.sheet.weapons]
    for each in items:
        uses = each.uses if isinstance(each, Feature) else each.tags.limited
        if (
            each.item == ability.item
            and not each.destroyed
            and (not uses or each.used + ability.expends <= uses)
        ):
            return each
    return None


def require_item_uses(unit: Combatant, ability: Ability) -> None:
    if _with_uses_left(unit, ability) is None:
        raise Refusal("used_up", f"{ability.name} has no uses left until a Full Repair.")


def expend_item_uses(fight: Fight[Sheet], unit: Combatant, ability: Ability) -> None:
    if item := _with_uses_left(fight.unit(unit.id), ability):
        change = change_feature if isinstance(item, Feature) else change_weapon
        change(fight, unit, item.name, used=max(0, min(1000, item.used + ability.expends)))
        if isinstance(item, Feature) and item.kind == "core_power":
            announce(fight, Event("spent_core_power", unit.id))


def expend(fight: Fight[Sheet], unit: Combatant, mode: AttackMode, targets: list[Combatant]) -> None:
    if mode.ability:
        held = Held(mode.ability, unit.id, unit.side)
        go_off(
            fight, held, replace(held.context(unit.id, points=1), targets=tuple(each.id for each in targets))
        )
    if (weapon := mode.weapon) and not mode.is_reroll:
        tags = mode.profile.tags
        used = weapon.used + bool(tags.limited or weapon.tags.limited)
        charged = fight.free_play or not tags.recharge
        change_weapon(fight, unit, weapon.name, loaded=not tags.loading, used=used, charged=charged)
        if uses_to_roll(weapon):
            _roll_uses(fight, unit, weapon)


def _roll_uses(fight: Fight[Sheet], unit: Combatant, weapon: Weapon) -> None:
    """A rest rolls no dice, so the roll that follows a Full Repair waits for the weapon's first attack."""
    for listed in fight.unit(unit.id).sheet.weapons:
        if listed.name == weapon.name and (dice := uses_to_roll(listed)):
            after = with_roll(listed, fight.roll(dice, "effect").total)
            change_weapon(fight, unit, listed.name, rolled=after.rolled)
            uses = as_built(after).tags.limited
            words = (
                f" rolls {after.rolled} on {dice}: the {listed.name} is Limited {uses} until a Full Repair."
            )
            fight.tell(unit, words, kind="roll", only_side=unit.side)
