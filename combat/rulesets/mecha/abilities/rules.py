"""Mecha's costs, damage, saves and movement, as abilities use them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from combat.abilities.definition.ability import Ability, Deploy
from combat.abilities.definition.fields import Duration
from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.modifications import Grant
from combat.abilities.definition.simple_effects import Attack
from combat.abilities.records import Context, Event
from combat.abilities.rules import AbilityRules, Blow, weapon_for
from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.hazards import Hazard, read_hazards
from combat.kit.crew import crewed_sheet
from combat.kit.movement import Gait
from combat.rulesets.mecha.abilities.vocabulary import BLOCK
from combat.rulesets.mecha.actions.costs import (
    require_able,
    require_action,
    require_not_entangled,
    require_reaction,
    spend_action,
)
from combat.rulesets.mecha.attack.action import unplanned_attack
from combat.rulesets.mecha.attack.hit_location import rolled_part
from combat.rulesets.mecha.attack.odds import share_of_health
from combat.rulesets.mecha.checks import EvasionSave, own_modifiers, total_of
from combat.rulesets.mecha.conditions import current_ma, is_flying
from combat.rulesets.mecha.damage.calculation import Hit, Piercing
from combat.rulesets.mecha.damage.guards import parrying_weapon, shield_in_use
from combat.rulesets.mecha.damage.scenery import through_scenery
from combat.rulesets.mecha.damage.stun import StunSave
from combat.rulesets.mecha.damage.taking import PendingDamage, heal
from combat.rulesets.mecha.movement.move import MoveGait
from combat.rulesets.mecha.movement.terrain import HazardDamage
from combat.rulesets.mecha.sheet.body_parts import health
from combat.rulesets.mecha.sheet.fields import Skill
from combat.rulesets.mecha.sheet.model import ACTIONS_A_TURN, Combatant, Sheet
from combat.rulesets.mecha.sheet.reading import READER, deployed_sheet
from combat.rulesets.mecha.sheet.weapons import IN_HITS

_ACTIONS = {"action": 1, "both_actions": ACTIONS_A_TURN}


class MechaAbilities(AbilityRules):
    reader = READER
    hazards = read_hazards(Path(__file__).parent.parent / "data" / "hazards.json")

    def sources(self, unit: Combatant) -> object:
        return unit.sheet.abilities, unit.sheet.shield is None

    def abilities_of(self, unit: Combatant) -> Sequence[Ability]:
        return (*unit.sheet.abilities, BLOCK) if unit.sheet.shield else unit.sheet.abilities

    def health(self, scene: Scene[Sheet], unit: Combatant) -> float:
        return health(unit.sheet)

    def figure(self, scene: Scene[Sheet], unit: Combatant, name: str) -> int:
        sheet, shield = crewed_sheet(scene, unit), shield_in_use(unit.sheet)
        return {
            **{skill: sheet.skills.get(skill, 0) for skill in get_args(Skill)},
            "reflexes": total_of(own_modifiers(scene, unit)),
            "ma": current_ma(unit),
            "stun": sheet.stun,
            "altitude": unit.altitude,
            "actions": sheet.actions,
            "shield sp": shield.sp if shield else 0,
            "shield defence": shield.defence if shield else 0,
        }[name]

    def has_condition(self, unit: Combatant, condition: str) -> bool:
        return is_flying(unit) if condition == "flying" else condition in unit.sheet.statuses

    def require_usable(self, scene: Scene[Sheet], unit: Combatant, ability: Ability) -> None:
        effects = list(every_effect(ability.do))
        if Grant("blocks") in effects and shield_in_use(unit.sheet) is None:
            raise Refusal("no_shield", f"{unit.name} has no shield left.")
        if Grant("parries") in effects and parrying_weapon(unit.sheet) is None:
            raise Refusal("no_weapon", f"{unit.name} has no melee weapon to parry with.")

    def require_able(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_able(scene, unit)

    def require_cost(self, scene: Scene[Sheet], action: Action[Sheet], cost: str, name: str) -> None:
        unit = scene.unit(action.unit)
        if cost == "reaction":
            require_reaction(scene, unit)
        else:
            require_action(scene, unit, _ACTIONS.get(cost, 0))

    def pay_cost(self, fight: Fight[Sheet], action: Action[Sheet], cost: str, name: str) -> None:
        for _ in range(_ACTIONS.get(cost, 0)):
            spend_action(fight, fight.unit(action.unit))

    def require_reaction(self, scene: Scene[Sheet], unit: Combatant, cost: str, name: str) -> None:
        require_reaction(scene, unit)

    def pay_reaction(self, fight: Fight[Sheet], unit: Combatant, cost: str, name: str) -> None:
        """A unit that can react does so as often as it likes."""

    def is_spared(self, scene: Scene[Sheet], unit: Combatant, hazard: Hazard) -> bool:
        return hazard.spares_sealed and not unit.sheet.is_person

    def usual_damage(self, unit: Combatant) -> str:
        return "hits" if unit.sheet.is_person else "kills"

    def damage(self, fight: Fight[Sheet], target: Combatant, blow: Blow) -> None:
        dealt: dict[str, int] = {}
        for each in blow.parts:
            dealt[each.type] = dealt.get(each.type, 0) + each.total // (2 if blow.halved else 1)
        part = rolled_part(fight, target.sheet)
        pending = PendingDamage.of(
            Event("damage", target.id, blow.dealer, (blow.kind,)),
            [Hit(part, amount, measure) for measure, amount in dealt.items()],
            ignores_armor=blow.ignores_armor,
            cause=blow.cause,
        )
        run_now(fight, pending)

    def through_scenery(self, scene: Scene[Sheet], unit: Combatant, blow: Blow) -> int:
        amounts = [(amount, measure) for measure, amount in blow.by_type().items()]
        return through_scenery(unit, amounts, Piercing(ignores_armor=blow.ignores_armor))

    def heal(self, fight: Fight[Sheet], target: Combatant, amount: int, healing: str, halved: bool) -> None:
        heal(fight, target, amount // (2 if halved else 1) * IN_HITS[healing])

    def duration_of(
        self, fight: Fight[Sheet], unit: Combatant, condition: str, lasts: Duration
    ) -> Duration | None:
        """Prone lasts until the unit stands."""
        return "scene" if condition == "prone" else lasts

    def save(self, fight: Fight[Sheet], unit: Combatant, save: str, source: str, cause: str) -> Step[Sheet]:
        return (
            StunSave.of(fight, unit, cause=cause)
            if save == "stun"
            else EvasionSave.against(fight, unit, cause)
        )

    def save_chance(self, scene: Scene[Sheet], unit: Combatant, save: str, source: Combatant) -> float:
        return (StunSave.of(scene, unit) if save == "stun" else EvasionSave.against(scene, unit, "")).chance(
            scene
        )

    def harm(self, scene: Scene[Sheet], target: Combatant, damage_type: str, amount: float) -> float:
        return min(1, share_of_health(target.sheet, amount * IN_HITS[damage_type]))

    def gait(self, scene: Scene[Sheet], unit: Combatant, allowance: int) -> Gait[Sheet]:
        require_able(scene, unit)
        require_not_entangled(unit)
        return MoveGait(scene, unit, allowance, rationed=True)

    def after_moving(self, fight: Fight[Sheet], before: Combatant) -> None:
        unit = fight.unit(before.id)
        if "braced" in unit.sheet.statuses:
            fight.clear(unit, "braced")
        if (
            unit.at != before.at
            and fight.board.is_usual_hazard(fight.board.cells[unit.at])
            and not is_flying(unit)
        ):
            fight.then(HazardDamage(unit=unit.id))

    def attack(self, fight: Fight[Sheet], context: Context, effect: Attack, target: Combatant) -> None:
        fight.then(unplanned_attack(fight, fight.unit(context.me), target, weapon_for(context, effect)))

    def deployed_sheet(self, scene: Scene[Sheet], deploy: Deploy, owner: Combatant) -> dict[str, Any]:
        return deployed_sheet(deploy)

    def special(self, fight: Fight[Sheet], unit: Combatant, word: str, context: Context) -> None:
        if word == "reload":
            fight.write(unit, weapons=tuple(each.reloaded() for each in unit.sheet.weapons))
            fight.tell(unit, " reloads.")
        else:
            fight.write(unit, actions=min(ACTIONS_A_TURN, unit.sheet.actions + 1))
            fight.tell(unit, " gets an action back.", tone="info")
