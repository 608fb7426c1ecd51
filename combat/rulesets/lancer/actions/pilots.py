"""Pilots leaving and entering mechs. A pilot on foot is a unit, and shares one turn a round with the mech."""

from msgspec.structs import replace

from combat.abilities.resolution.conditions import give_condition
from combat.engine.actions import Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.turns import without
from combat.hexes.coords import Hex, grown
from combat.kit.deployment import add_to_fight, new_unit, require_placeable
from combat.rulesets.lancer.actions.costs import PaidAction, require_actions_left
from combat.rulesets.lancer.conditions import has_condition, refuse_if
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Dismount(PaidAction, frozen=True, tag="dismount"):
    at: Hex

    can_be_readied = False

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Dismount"

    def reach(self, scene: Scene[Sheet]) -> int:
        return 1

    def hexes(self, scene: Scene[Sheet]) -> list[Hex]:
        own = scene.hexes(scene.unit(self.unit))
        around = sorted(grown(own, self.reach(scene)).difference(own))
        return [at for at in around if at in scene.board.cells and scene.occupant(at) is None]

    def require_available(self, scene: Scene[Sheet]) -> None:
        """A pilot can leave a mech that is Stunned or shut down."""
        unit = scene.unit(self.unit)
        if not unit.sheet.is_player_mech or unit.sheet.meltdown == 0:
            raise Refusal("no_pilot", f"{unit.name} has no pilot who could climb out.")
        refuse_if(unit, "be left", "unmanned")
        if scene.rationed(unit) and not self.any_time:
            require_actions_left(unit, *self.cost_and_name(scene))

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        require_placeable(scene, unit, self._pilot(scene, unit), self.reach(scene))
        return Preview(hexes=(self.at,))

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        pilot = add_to_fight(fight, self._pilot(fight, unit))
        give_condition(fight, unit, "unmanned", "scene")
        self.after_leaving(fight, unit, pilot)

    def after_leaving(self, fight: Fight[Sheet], mech: Combatant, pilot: Combatant) -> None:
        fight.tell(pilot, " climbs out of ", mech, ".")

    def _pilot(self, scene: Scene[Sheet], mech: Combatant) -> Combatant:
        pilot, grit = mech.sheet.pilot, mech.sheet.grit
        max_hp = pilot.full_hp(grit)
        figures = {
            name: getattr(pilot, name) for name in ("armor", "evasion", "e_defense", "speed", "weapons")
        }
        sheet = {
            "kind": "pilot",
            "grit": grit,
            "hp": max(1, max_hp - pilot.wounds),
            "max_hp": max_hp,
        } | figures
        return new_unit(scene, mech, "pilot", pilot.name or f"{mech.name}'s pilot", self.at, sheet)


class Eject(Dismount, frozen=True, tag="eject"):
    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Eject"

    def reach(self, scene: Scene[Sheet]) -> int:
        return scene.rules(HouseRules).eject_range

    def after_leaving(self, fight: Fight[Sheet], mech: Combatant, pilot: Combatant) -> None:
        give_condition(fight, mech, "impaired", "scene")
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
        return "full", "Mount"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        mech = scene.unit(self.target)
        if unit.sheet.kind != "pilot":
            raise Refusal("not_a_pilot", "Only a pilot on foot can mount a mech.")
        if not (scene.in_play(mech) and has_condition(mech, "unmanned") and mech.side == unit.side):
            raise Refusal("no_target", f"{mech.name} is not an unmanned mech of this side.")
        if scene.distance(unit, mech) > 1:
            raise Refusal("out_of_range", f"{unit.name} must be beside {mech.name} to mount it.")
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        mech, sheet, turn = fight.unit(self.target), unit.sheet, fight.state.turn
        figures = {
            name: getattr(sheet, name)
            for name in ("max_hp", "armor", "evasion", "e_defense", "speed", "weapons")
        }
        pilot = replace(mech.sheet.pilot, name=unit.name, wounds=sheet.max_hp - sheet.hp, **figures)
        fight.tell(unit, " climbs into ", fight.clear(fight.write(mech, pilot=pilot), "unmanned"), ".")
        if fight.is_active(unit):
            fight.change_turn(last_side=unit.side, done=(*without(turn.done, mech.id), mech.id))
        fight.change_turn(order=without(turn.order, unit.id))
        fight.remove(unit)
