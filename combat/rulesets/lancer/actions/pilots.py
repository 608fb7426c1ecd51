"""Pilots leaving and entering mechs. A pilot on foot is a unit, and shares one turn a round with the mech."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from combat.abilities.definition.sheet import Usage
from combat.abilities.queries.standing import granted
from combat.abilities.resolution.conditions import give_condition
from combat.engine.actions import Preview
from combat.engine.crew import exit_of, share_turn
from combat.engine.crew_rules import CrewRules
from combat.engine.fight import Fight
from combat.engine.handling.props import pass_on_props
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.turns import without
from combat.hexes.coords import Hex
from combat.kit.crew import landing_hexes, require_within_reach
from combat.kit.deployment import add_to_fight, id_for, new_unit, require_placeable
from combat.kit.orders import AlternatingSides
from combat.rulesets.lancer.actions.costs import PaidAction, require_actions_left
from combat.rulesets.lancer.conditions import has_condition, refuse_if
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_FIGURES = ("armor", "evasion", "e_defense", "speed", "weapons")
_FREE_MOUNTING = "free mounting"


def _mounting_cost(scene: Scene[Sheet], mech: Combatant | None) -> Cost:
    is_free = (
        mech and _FREE_MOUNTING not in mech.sheet.ability_usage and granted(scene, mech, "mounts_freely")
    )
    return "free" if is_free else "full"


def _note_mounting(fight: Fight[Sheet], mech: Combatant) -> None:
    if granted(fight, mech, "mounts_freely"):
        fight.write(mech, ability_usage=mech.sheet.ability_usage | {_FREE_MOUNTING: Usage(1, "round")})


class Dismount(PaidAction, frozen=True, tag="dismount"):
    at: Hex

    can_be_readied = False

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return _mounting_cost(scene, scene.unit(self.unit)), "Dismount"

    def reach(self, scene: Scene[Sheet]) -> int:
        return 1

    def hexes(self, scene: Scene[Sheet]) -> list[Hex]:
        return landing_hexes(scene, scene.unit(self.unit), self.reach(scene))

    def require_available(self, scene: Scene[Sheet]) -> None:
        """A pilot can leave a mech that is Stunned or shut down."""
        unit = scene.unit(self.unit)
        if not unit.sheet.is_player_mech or unit.sheet.meltdown == 0:
            raise Refusal("no_pilot", f"{unit.name} has no pilot who could climb out.")
        refuse_if(unit, "be left", "unmanned")
        if type(self) is Dismount:
            _require_unsealed(scene, unit)
        if scene.rationed(unit) and not self.any_time:
            require_actions_left(unit, *self.cost_and_name(scene))

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        require_placeable(scene, unit, _on_foot(scene, unit, self.at), self.reach(scene))
        return Preview(hexes=(self.at,))

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        self.after_leaving(fight, unit, _climb_out(fight, unit, self.at))

    def after_leaving(self, fight: Fight[Sheet], mech: Combatant, pilot: Combatant) -> None:
        _note_mounting(fight, fight.unit(mech.id))
        fight.tell(pilot, " climbs out of ", mech, ".")


class Eject(Dismount, frozen=True, tag="eject"):
    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Eject"

    def reach(self, scene: Scene[Sheet]) -> int:
        return scene.rules(HouseRules).eject_range

    def require_available(self, scene: Scene[Sheet]) -> None:
        if (unit := scene.unit(self.unit)).sheet.ejected:
            raise Refusal("ejected", f"{unit.name} cannot Eject again until a full repair.")
        super().require_available(scene)

    def after_leaving(self, fight: Fight[Sheet], mech: Combatant, pilot: Combatant) -> None:
        if granted(fight, mech, "ejects_safely"):
            fight.tell(pilot, " ejects from ", mech, ".")
            return
        give_condition(fight, fight.write(mech, ejected=True), "impaired", "scene")
        fight.tell(pilot, " ejects from ", mech, ", which is left Impaired.", tone="warn")


class LeaveWreck(Dismount, frozen=True, tag="leave_wreck"):
    any_time = True

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "free", "Leave the wreck"

    def require_available(self, scene: Scene[Sheet]) -> None:
        if not scene.unit(self.unit).sheet.destroyed:
            raise Refusal("not_wrecked", "That mech is not a wreck. Dismount instead.")
        super().require_available(scene)


class Mount(PaidAction, frozen=True, tag="mount"):
    target: str

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return _mounting_cost(scene, scene.state.units.get(self.target) or _beside(scene, self.unit)), "Mount"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        mech = scene.unit(self.target)
        if unit.sheet.kind != "pilot":
            raise Refusal("not_a_pilot", "Only a pilot on foot can mount a mech.")
        if not (scene.in_play(mech) and has_condition(mech, "unmanned") and mech.side == unit.side):
            raise Refusal("no_target", f"{mech.name} is not an unmanned mech of this side.")
        require_within_reach(scene, unit, mech, "mount")
        _require_unsealed(scene, mech)
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        _note_mounting(fight, fight.unit(self.target))
        _climb_in(fight, unit, fight.unit(self.target))


def _beside(scene: Scene[Sheet], pilot_id: str) -> Combatant | None:
    """The mech that a pilot would mount, before one is named."""
    pilot = scene.unit(pilot_id)
    empty = (each for each in scene.units if each.side == pilot.side and has_condition(each, "unmanned"))
    return next((each for each in empty if scene.distance(pilot, each) <= 1), None)


def rescue_pilot(fight: Fight[Sheet], mech: Combatant, cause: str) -> None:
    if mech.sheet.is_player_mech and not has_condition(mech, "unmanned"):
        at = exit_of(fight, mech, _on_foot(fight, mech, mech.at))
        fight.tell(_climb_out(fight, mech, at), f" is unharmed, because of {cause}.", tone="good")


def _require_unsealed(scene: Scene[Sheet], mech: Combatant) -> None:
    if cause := granted(scene, mech, "sealed"):
        raise Refusal("forbidden", f"{mech.name} cannot be mounted or dismounted, because of {cause}.")


class LancerOrder(AlternatingSides[Sheet]):
    """A mech that drives itself and its pilot on foot go one straight after the other."""

    def next(self, scene: Scene[Sheet], waiting: Sequence[Combatant]) -> Combatant | str:
        done = scene.state.turn.done
        if last := scene.state.units.get(done[-1]) if done else None:
            for unit in waiting:
                mech, pilot = (last, unit) if unit.sheet.kind == "pilot" else (unit, last)
                if has_condition(mech, "self_driving") and _came_from(mech, pilot):
                    return unit
        return super().next(scene, waiting)


class LancerCrew(CrewRules):
    def built_in_role(self, unit: Combatant) -> Literal["pilot", "machine", "crewed"] | None:
        sheet = unit.sheet
        if sheet.kind == "pilot":
            return "pilot"
        if has_condition(unit, "unmanned"):
            return None if sheet.destroyed else "machine"
        return "crewed" if sheet.is_player_mech and sheet.meltdown != 0 else None

    def put_in(self, fight: Fight[Sheet], pilot: Combatant, machine: Combatant) -> None:
        _climb_in(fight, pilot, machine)

    def put_out(self, fight: Fight[Sheet], machine: Combatant) -> None:
        at = exit_of(fight, machine, _on_foot(fight, machine, machine.at))
        pilot = fight.update(_climb_out(fight, machine, at), hidden=machine.hidden, arrives=machine.arrives)
        fight.change_turn(done=without(fight.state.turn.done, pilot.id))
        share_turn(fight, machine, pilot)
        fight.tell("The GM puts ", pilot, " on foot.", kind="gm")

    def is_part_of_machine(self, scene: Scene[Sheet], unit: Combatant) -> bool:
        return unit.sheet.kind == "pilot" and any(
            _came_from(each, unit) for each in scene.state.units.values()
        )


def with_pilots_wounds(scene: Scene[Sheet], mech: Combatant) -> Sheet:
    """The sheet of a mech whose pilot may still be on foot."""
    sheet = mech.sheet
    if not has_condition(mech, "unmanned"):
        return sheet
    on_foot = [each.sheet for each in scene.state.units.values() if _came_from(mech, each)]
    if not on_foot:
        return sheet
    pilot = replace(sheet.pilot, wounds=on_foot[-1].max_hp - on_foot[-1].hp)
    return replace(sheet, pilot=pilot, features=_with_gear_of(sheet, on_foot[-1]))


def _with_gear_of(mech: Sheet, pilot: Sheet) -> tuple[Feature, ...]:
    """What the pilot has used up on foot stays used."""
    used = {each.name: each.used for each in pilot.features if each.on_foot}
    return tuple(
        replace(each, used=used.get(each.name, each.used)) if each.on_foot else each for each in mech.features
    )


def _came_from(mech: Combatant, pilot: Combatant) -> bool:
    own_id = rf"{re.escape(id_for(mech, 'pilot'))}(-\d+)?"
    return pilot.sheet.kind == "pilot" and not pilot.source and re.fullmatch(own_id, pilot.id) is not None


def _on_foot(scene: Scene[Sheet], mech: Combatant, at: Hex) -> Combatant:
    pilot, grit = mech.sheet.pilot, mech.sheet.grit
    max_hp = max(1, pilot.max_hp or 6 + grit)
    sheet = {"kind": "pilot", "grit": grit, "hp": max(1, max_hp - pilot.wounds), "max_hp": max_hp}
    figures = {name: getattr(pilot, name) for name in _FIGURES}
    gear = [each for each in mech.sheet.features if each.on_foot]
    items = {each.item for each in gear if each.item}
    figures |= {
        "features": gear,
        "abilities": [each for each in mech.sheet.abilities if each.item in items],
        "pilot": {"triggers": pilot.triggers},
    }
    return new_unit(scene, mech, "pilot", pilot.name or f"{mech.name}'s pilot", at, sheet | figures)


def _climb_out(fight: Fight[Sheet], mech: Combatant, at: Hex) -> Combatant:
    pilot = add_to_fight(fight, _on_foot(fight, mech, at))
    give_condition(fight, mech, "unmanned", "scene")
    return pilot


def _climb_in(fight: Fight[Sheet], unit: Combatant, mech: Combatant) -> None:
    sheet = unit.sheet
    figures = {name: getattr(sheet, name) for name in ("max_hp", *_FIGURES)}
    pilot = replace(mech.sheet.pilot, name=unit.name, wounds=sheet.max_hp - sheet.hp, **figures)
    mech = fight.write(mech, pilot=pilot, features=_with_gear_of(mech.sheet, sheet))
    fight.tell(unit, " climbs into ", fight.clear(mech, "unmanned"), ".")
    if fight.is_active(unit):
        fight.change_turn(last_side=unit.side)
    share_turn(fight, unit, mech)
    fight.change_turn(order=without(fight.state.turn.order, unit.id))
    pass_on_props(fight, unit, mech)
    fight.remove(unit)
