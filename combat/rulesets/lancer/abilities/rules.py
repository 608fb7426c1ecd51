"""Lancer's costs, damage, saves and movement, as abilities use them."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import Any, cast, get_args

from combat.abilities.definition.ability import Ability, Deploy
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.fields import Duration
from combat.abilities.definition.inspecting import is_harmful
from combat.abilities.definition.sheet import Usage
from combat.abilities.definition.simple_effects import Attack, Move, Strike
from combat.abilities.queries.standing import granted, with_bonus
from combat.abilities.records import Context, Event, Lasting, Shove
from combat.abilities.resolution.events import announce
from combat.abilities.resolution.lasting import end_lasting
from combat.abilities.rules import AbilityRules, Blow
from combat.dice.notation import Expression
from combat.dice.odds import average
from combat.engine.actions import Action
from combat.engine.display import Icon
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.hazards import Hazard, read_hazards
from combat.kit.movement import Gait
from combat.rulesets.lancer.abilities import deploying
from combat.rulesets.lancer.abilities.automation import working_abilities
from combat.rulesets.lancer.abilities.blows import deal_blow, restore
from combat.rulesets.lancer.abilities.catalogue import item_abilities
from combat.rulesets.lancer.abilities.converting import feature_abilities
from combat.rulesets.lancer.abilities.defending import is_active_system
from combat.rulesets.lancer.abilities.figures import figure_of, set_sheet_counter, sheet_counter
from combat.rulesets.lancer.abilities.granting import granting
from combat.rulesets.lancer.abilities.launching import LAUNCHED, launched
from combat.rulesets.lancer.abilities.nhp import HAND_OVER, has_nhp
from combat.rulesets.lancer.abilities.printed import begin_printed_effects, feature_called, print_lasting
from combat.rulesets.lancer.abilities.specials import do_special
from combat.rulesets.lancer.abilities.states import STATE_TESTS
from combat.rulesets.lancer.abilities.vocabulary import BRACE, BRACE_TO_1
from combat.rulesets.lancer.actions.costs import (
    require_able,
    require_action,
    require_quick_action_within,
    require_reaction,
    spend_action,
    spend_quick_action_within,
    spend_reaction,
    update_turn,
)
from combat.rulesets.lancer.actions.mines import OfferDisarming
from combat.rulesets.lancer.actions.taking import free_action
from combat.rulesets.lancer.actions.uses import (
    change_feature,
    change_weapon,
    expend_item_uses,
    require_item_uses,
)
from combat.rulesets.lancer.attack.granted import granted_attack, strikes
from combat.rulesets.lancer.attack.senses import has_line_of_sight, tech_barrier, tech_immunity
from combat.rulesets.lancer.attack.valid_targets import target_named
from combat.rulesets.lancer.checks import AbilitySave, check_event, roll_contest, skill_d20
from combat.rulesets.lancer.conditions import (
    can_affect,
    can_fly,
    end_hidden,
    has_condition,
    refuse_if,
    untouchable_by,
)
from combat.rulesets.lancer.damage.calculation import Amounts, damage_taken
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.movement.flight import is_airborne
from combat.rulesets.lancer.movement.knockback import Knockback
from combat.rulesets.lancer.movement.move import (
    Boost,
    after_moving,
    granted_gait,
    granted_move,
    require_mobile,
)
from combat.rulesets.lancer.movement.smashing import Smash, smashing_damage, with_way_cleared
from combat.rulesets.lancer.movement.terrain import DangerousTerrain
from combat.rulesets.lancer.sheet.fields import Cost, DamageType, Skill, Status
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.reading import READER

_STATUSES = get_args(Status)


class LancerAbilities(AbilityRules):
    """A feature's simple effect is an ability too. Its uses stay on the feature, where a printed sheet has them."""

    reader = READER
    hazards = read_hazards(Path(__file__).parent.parent / "data" / "hazards.json")
    modifier_id = "feature"

    def sources(self, unit: Combatant) -> object:
        return unit.sheet.abilities, unit.sheet.features, unit.sheet.weapons, unit.sheet.is_player_mech

    def abilities_of(self, unit: Combatant) -> Sequence[Ability]:
        sheet = unit.sheet
        features = (
            each
            for feature in sheet.features
            if not sheet.is_stowed(feature)
            for each in feature_abilities(feature)
        )
        own = (*features, *item_abilities(sheet), *working_abilities(sheet), *[HAND_OVER] * has_nhp(sheet))
        if not sheet.is_player_mech:
            return (*own, *launched(own))
        return (*own, *launched(own), BRACE_TO_1 if granting(own, "braces_to_1") else BRACE)

    def is_basic(self, ability: Ability) -> bool:
        return ability is BRACE or ability is BRACE_TO_1

    def icon(self, unit: Combatant, ability: Ability) -> Icon:
        feature = feature_called(unit, ability.key)
        return "chip" if feature and feature.kind not in ("core_power", "talent") else "star"

    def health(self, scene: Scene[Sheet], unit: Combatant) -> float:
        return unit.sheet.health

    def figure(self, scene: Scene[Sheet], unit: Combatant, name: str) -> int:
        return figure_of(scene, unit, name)

    def has_condition(self, unit: Combatant, condition: str) -> bool:
        if condition == "flying":
            return bool(unit.altitude) or can_fly(unit)
        return condition in _STATUSES and has_condition(unit, cast(Status, condition))

    def is_in_state(self, scene: Scene[Sheet], state: str, unit: Combatant, other: Combatant) -> bool:
        return STATE_TESTS[state](scene, unit, other)

    def usual_reach(self, scene: Scene[Sheet], unit: Combatant) -> tuple[str, int]:
        return "Sensors", with_bonus(scene, unit, "sensors", unit.sheet.sensors)

    def require_target(self, scene: Scene[Sheet], user: Combatant, target: Combatant) -> None:
        target_named(scene, user, target.id)

    def sees(self, scene: Scene[Sheet], unit: Combatant, other: Combatant) -> bool:
        return has_line_of_sight(scene, unit, other)

    def kinds_of(self, context: Context) -> tuple[str, ...]:
        event = context.event
        is_tech_attack = event and event.attacker == context.me and "tech" in event.kinds
        return ("tech",) if is_tech_attack or context.cost in ("quick_tech", "full_tech") else ()

    def is_immune(self, scene: Scene[Sheet], unit: Combatant, context: Context) -> bool:
        if "tech" not in self.kinds_of(context):
            return False
        return bool(tech_immunity(scene, unit) or (unit.side == context.side and tech_barrier(scene, unit)))

    def require_usable(self, scene: Scene[Sheet], unit: Combatant, ability: Ability) -> None:
        if (feature := feature_called(unit, ability.key)) and feature.destroyed:
            raise Refusal("destroyed", f"{feature.name} is destroyed.")
        if is_active_system(unit, ability) and (cause := granted(scene, unit, "basic_actions_only")):
            raise Refusal("forbidden", f"{unit.name} can use only Shield systems, because of {cause}.")
        if ability.expends:
            require_item_uses(unit, ability)

    def expend(self, fight: Fight[Sheet], unit: Combatant, ability: Ability) -> None:
        expend_item_uses(fight, unit, ability)

    def require_able(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_able(unit)

    def require_cost(self, scene: Scene[Sheet], action: Action[Sheet], cost: str, name: str) -> None:
        if cost == "boost":
            Boost(unit=action.unit, override=action.override).require_available(scene)
        elif cost != "none":
            require_action(scene, action, cast(Cost, cost), name.removesuffix(LAUNCHED))

    def pay_cost(self, fight: Fight[Sheet], action: Action[Sheet], cost: str, name: str) -> None:
        if cost == "boost":
            end_hidden(fight, spend_action(fight, action, "quick", "Boost"))
        elif cost != "none":
            spend_action(fight, action, cast(Cost, cost), name.removesuffix(LAUNCHED))

    def require_reaction(self, scene: Scene[Sheet], unit: Combatant, cost: str, name: str) -> None:
        if cost == "quick":
            require_quick_action_within(scene, unit, name)
        else:
            require_reaction(scene, unit, name, once_a_round=cost != "repeatable")

    def pay_reaction(self, fight: Fight[Sheet], unit: Combatant, cost: str, name: str) -> None:
        (spend_quick_action_within if cost == "quick" else spend_reaction)(fight, unit, name)

    def usage(self, unit: Combatant, key: str) -> Usage:
        feature = feature_called(unit, key)
        return Usage(feature.used, feature.per, not feature.charged) if feature else super().usage(unit, key)

    def set_usage(self, fight: Fight[Sheet], unit: Combatant, key: str, usage: Usage) -> None:
        if (feature := feature_called(unit, key)) is None:
            super().set_usage(fight, unit, key, usage)
            return
        change_feature(fight, unit, key, used=usage.used, charged=not usage.recharging)
        for other in (
            unit.sheet.features if feature.part_of and feature.uses and feature.per == "mission" else ()
        ):
            if (other.part_of, other.uses, other.per) == (feature.part_of, feature.uses, feature.per):
                change_feature(fight, unit, other.name, used=usage.used)

    def sheet_counter(self, unit: Combatant, name: str) -> Counter | None:
        return sheet_counter(unit, name)

    def set_sheet_counter(self, fight: Fight[Sheet], unit: Combatant, name: str, value: int) -> None:
        set_sheet_counter(fight, unit, name, value)

    def waiting_to_recharge(self, unit: Combatant) -> Mapping[str, int]:
        return {
            weapon.name: max(profile.tags.recharge for profile in (weapon, *weapon.profiles))
            for weapon in unit.sheet.weapons
            if not (weapon.charged or weapon.destroyed)
        }

    def recharged(self, fight: Fight[Sheet], unit: Combatant, name: str) -> None:
        change_weapon(fight, unit, name, charged=True)

    def used(self, fight: Fight[Sheet], unit: Combatant, ability: Ability) -> None:
        if (feature := feature_called(unit, ability.key)) and feature.kind == "core_power" and feature.uses:
            announce(fight, Event("spent_core_power", unit.id))
        if is_harmful(ability):
            end_hidden(fight, unit)

    def sheet_written(self, fight: Fight[Sheet], unit: Combatant) -> None:
        begin_printed_effects(fight, unit)

    def lasting_changed(self, fight: Fight[Sheet], lasting: Lasting, on: bool) -> None:
        unit = fight.unit(lasting.holder)
        if lasting.allows == "quick_reaction" and (on or unit.readied == lasting.name):
            fight.update(unit, readied=lasting.name if on else None)
        if on and lasting.allows == "full_action":
            # These obey the rule against repeats, so they are simply more of the turn's own.
            update_turn(fight, unit, spent=unit.sheet.turn.spent - 2)
            end_lasting(fight, lasting)
        print_lasting(fight, unit, lasting, on)

    def damage_dice(self, scene: Scene[Sheet], dealer: Combatant, dice: Expression) -> Expression:
        return Expression(bonus=ceil(average(dice))) if granted(scene, dealer, "average_damage") else dice

    def damage_purpose(self, damage_type: str, on_self: bool) -> str:
        return "heat" if on_self and damage_type == "heat" else "damage"

    def is_spared(self, scene: Scene[Sheet], unit: Combatant, hazard: Hazard) -> bool:
        return bool(
            (hazard.spares_sealed and unit.sheet.kind != "pilot")
            or untouchable_by(unit)
            or (not hazard.reaches_fliers and granted(scene, unit, "ignores_dangerous_terrain"))
        )

    def damage(self, fight: Fight[Sheet], target: Combatant, blow: Blow) -> None:
        deal_blow(fight, target, blow)

    def through_scenery(self, scene: Scene[Sheet], unit: Combatant, blow: Blow) -> int:
        return damage_taken(unit, cast(Amounts, blow.by_type()), blow.ignores_armor).damage

    def heal(self, fight: Fight[Sheet], target: Combatant, amount: int, healing: str, halved: bool) -> None:
        restore(fight, target, amount, healing, halved)

    def duration_of(
        self, fight: Fight[Sheet], unit: Combatant, condition: str, lasts: Duration
    ) -> Duration | None:
        """Prone lasts until the unit stands, and does not affect one in flight."""
        if condition != "prone":
            return lasts
        return None if is_airborne(fight, unit) else "scene"

    def save(self, fight: Fight[Sheet], unit: Combatant, save: str, source: str, cause: str) -> Step[Sheet]:
        needed = _save_target(fight, fight.state.units.get(source, unit))
        skill, event = cast(Skill, save), check_event(unit, save, is_save=True)
        return AbilitySave(unit=unit.id, event=event, skill=skill, needed=needed, reason=f"against {cause}")

    def check(self, fight: Fight[Sheet], unit: Combatant, skill: str, cause: str) -> Step[Sheet]:
        return AbilitySave.of(unit, cast(Skill, skill), f"for {cause}")

    def take_action(
        self, scene: Scene[Sheet], context: Context, unit: Combatant, action: str, target: str
    ) -> Step[Sheet]:
        return free_action(scene, context, unit, action, target)

    def contest(self, fight: Fight[Sheet], unit: Combatant, other: Combatant, skill: str) -> bool:
        return roll_contest(fight, unit, cast(Skill, skill), other, cast(Skill, skill))

    def save_chance(self, scene: Scene[Sheet], unit: Combatant, save: str, source: Combatant) -> float:
        return skill_d20(scene, unit, cast(Skill, save), is_save=True).chance(_save_target(scene, source))

    def harm(self, scene: Scene[Sheet], target: Combatant, damage_type: str, amount: float) -> float:
        dealt: Amounts = {cast(DamageType, damage_type): max(0, round(amount))}
        taken = damage_taken(target, dealt)
        return min(1, (taken.damage + taken.heat / 2) / max(1, target.sheet.total_hp))

    def push(self, unit: Combatant, source: tuple[Hex, ...], distance: int, shove: Shove) -> Step[Sheet]:
        return Knockback(unit=unit.id, source=source, distance=distance, shove=shove)

    def walk(self, scene: Scene[Sheet], unit: Combatant, path: tuple[Hex, ...], manner: Move) -> Step[Sheet]:
        if smashing_damage(scene, unit):
            return Smash(unit=unit.id, path=path, manner=manner)
        return granted_move(scene, unit, path, manner)

    def gait_of(self, scene: Scene[Sheet], unit: Combatant, allowance: int, manner: Move) -> Gait[Sheet]:
        scene = with_way_cleared(scene, unit, allowance) if smashing_damage(scene, unit) else scene
        return granted_gait(scene, unit, allowance, manner)

    def require_can_teleport(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_mobile(scene, unit)
        refuse_if(unit, "make special moves", "slowed")

    def can_affect(self, user: Combatant, unit: Combatant) -> bool:
        return can_affect(user, unit)

    def after_moving(self, fight: Fight[Sheet], before: Combatant) -> None:
        after_moving(fight, before)
        fight.then(DangerousTerrain(unit=before.id))

    def attack(self, fight: Fight[Sheet], context: Context, effect: Attack, target: Combatant) -> None:
        fight.then(granted_attack(fight, context, effect, target))

    def deployed_sheet(self, scene: Scene[Sheet], deploy: Deploy, owner: Combatant) -> dict[str, Any]:
        sheet = deploying.sheet_for(deploy, owner)
        shares_turn = (
            sheet.get("kind") in ("drone", "deployable") and scene.rules(HouseRules).drones_share_turns
        )
        return sheet | {"activations": 0} if shares_turn else sheet

    def strike(self, fight: Fight[Sheet], context: Context, effect: Strike) -> Sequence[Step[Sheet]]:
        return strikes(fight, context, effect)

    def copies(self, owner: Combatant, name: str) -> int:
        return max(1, len(deploying.carriers(owner, name)))

    def lose(self, fight: Fight[Sheet], owner: Combatant, name: str) -> bool:
        return deploying.lose_carrier(fight, owner, name)

    def disarming(self, fight: Fight[Sheet], unit: Combatant, going_off: Any) -> Step[Sheet]:
        return OfferDisarming(unit=unit.id, going_off=going_off)

    def special(self, fight: Fight[Sheet], unit: Combatant, word: str, context: Context) -> None:
        do_special(fight, unit, word, context)


def _save_target(scene: Scene[Sheet], unit: Combatant) -> int:
    return with_bonus(scene, unit, "save_target", unit.sheet.save_target)
