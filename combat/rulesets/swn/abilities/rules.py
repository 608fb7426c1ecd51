"""This game's costs, damage, saves and movement, as abilities use them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast, get_args

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, Deploy
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.choices import ChooseArea
from combat.abilities.definition.fields import Duration
from combat.abilities.definition.sheet import Usage
from combat.abilities.definition.simple_effects import Attack, Move
from combat.abilities.queries.counters import counter_named
from combat.abilities.records import Context, Event
from combat.abilities.rules import AbilityRules, Blow, weapon_for
from combat.dice.notation import Expression, parse
from combat.engine.actions import Action
from combat.engine.display import Icon, capitalised
from combat.engine.fight import Fight, Rolled
from combat.engine.interruptions import run_now
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.hazards import Hazard, read_hazards
from combat.hexes.patterns import Pattern
from combat.kit.areas import Spread
from combat.kit.crew import crewed_sheet
from combat.kit.movement import Gait
from combat.rulesets.swn.abilities.converting import power_ability
from combat.rulesets.swn.abilities.vocabulary import NON_LETHAL, PSI_POINTS, SYSTEM_STRAIN
from combat.rulesets.swn.actions.costs import (
    require_able,
    require_action,
    require_mobile,
    require_unmoved,
    spend_action,
    spend_move,
)
from combat.rulesets.swn.attack.action import make_unplanned_attack
from combat.rulesets.swn.attack.free_attacks import FreeAttack, provocation_notes, provoke, spend_free_attack
from combat.rulesets.swn.attack.targeting import MAX_PATTERN
from combat.rulesets.swn.attack.zones import free_attacks_left
from combat.rulesets.swn.checks import AbilitySave, save_chance, save_event
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.damage.calculation import Damage, share_of_health
from combat.rulesets.swn.damage.scenery import through_scenery
from combat.rulesets.swn.damage.taking import PendingDamage
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.movement.move import MoveGait, PlainGait
from combat.rulesets.swn.movement.terrain import HazardDamage, in_hazard
from combat.rulesets.swn.sheet.classes import class_abilities
from combat.rulesets.swn.sheet.model import Combatant, Power, Save, Sheet
from combat.rulesets.swn.sheet.reading import READER, deployed_sheet
from combat.rulesets.swn.sheet.skills import SKILLS
from combat.rulesets.swn.sheet.weapons import Attribute

# What a unit that does not count System Strain can still take.
_UNCOUNTED_STRAIN = 100


def _power(unit: Combatant, name: str) -> Power | None:
    return next((each for each in unit.sheet.powers if each.name == name), None)


class SwnAbilities(AbilityRules):
    """An old power is an ability too. Its uses stay on the power, where a printed sheet has them."""

    reader = READER
    hazards = read_hazards(Path(__file__).parent.parent / "data" / "hazards.json")

    def sources(self, unit: Combatant) -> object:
        return unit.sheet.abilities, unit.sheet.powers, unit.sheet.character_class

    def abilities_of(self, unit: Combatant) -> Sequence[Ability]:
        sheet = unit.sheet
        return (*class_abilities(sheet), *map(power_ability, sheet.powers), *sheet.abilities)

    def icon(self, unit: Combatant, ability: Ability) -> Icon:
        if power := _power(unit, ability.key):
            return "mind" if power.psychic else "item"
        return "mind" if any(each.counter == PSI_POINTS for each in ability.spends) else "star"

    def health(self, scene: Scene[Sheet], unit: Combatant) -> float:
        return min(1, unit.sheet.health / unit.sheet.full_health)

    def figure(self, scene: Scene[Sheet], unit: Combatant, name: str) -> int:
        sheet = crewed_sheet(scene, unit)
        if name in get_args(Attribute):
            return sheet.attributes.of(name)
        if name in SKILLS:
            level = sheet.level_in(name)
            return scene.rules(HouseRules).untrained_check if level is None else level
        if name.endswith(" save"):
            return sheet.saves.of(cast(Save, name.removesuffix(" save")))
        if name == "strain left":
            strain = counter_named(scene, unit, SYSTEM_STRAIN)
            return strain.available if strain else _UNCOUNTED_STRAIN
        return {
            "level": sheet.level,
            "half level": (sheet.level + 1) // 2,
            "hp": sheet.health,
            "ac": sheet.ac,
            "attack bonus": sheet.attack_bonus,
            "size": int(scene.body(unit).size),
        }[name]

    def hexes(self, scene: Scene[Sheet], distance: int) -> int:
        """Any distance but 0 reaches a neighbour, however large the hexes are."""
        return max(1, in_hexes(scene, distance)) if distance else 0

    def spread(self, scene: Scene[Sheet], choice: ChooseArea) -> Spread:
        spread = super().spread(scene, choice)
        if choice.shape in ("line", "cone"):
            return spread
        return spread._replace(pattern=Pattern(choice.shape, min(MAX_PATTERN, in_hexes(scene, choice.size))))

    def can_be_revived(self, unit: Combatant) -> bool:
        """Healing reaches a fallen person, but not the dead, the fled or a wreck."""
        return unit.sheet.kind == "person" and {"dead", "routed"}.isdisjoint(unit.sheet.statuses)

    def require_able(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_able(scene, unit)

    def require_cost(self, scene: Scene[Sheet], action: Action[Sheet], cost: str, name: str) -> None:
        unit = scene.unit(action.unit)
        require_able(scene, unit)
        if cost in ("action", "distracting"):
            require_action(scene, unit)
        elif cost == "move":
            require_unmoved(scene, unit)
        elif cost == "instant":
            _require_alert(unit)

    def pay_cost(self, fight: Fight[Sheet], action: Action[Sheet], cost: str, name: str) -> None:
        unit = fight.unit(action.unit)
        if cost in ("action", "distracting"):
            spend_action(fight, unit)
        elif cost == "move":
            spend_move(fight, unit)
        if cost == "distracting":
            provoke(fight, unit, "distracted")

    def cost_notes(self, scene: Scene[Sheet], unit: Combatant, cost: str) -> Sequence[str]:
        if cost == "move" and scene.rationed(unit) and unit.sheet.tally.moved:
            return ("A second move takes the action.",)
        return provocation_notes(scene, unit, "distracted") if cost == "distracting" else ()

    def require_reaction(self, scene: Scene[Sheet], unit: Combatant, cost: str, name: str) -> None:
        require_able(scene, unit)
        _require_alert(unit)
        if cost == "free_attack" and not free_attacks_left(scene, unit):
            raise Refusal("spent", f"{unit.name} has no free attack left for {name}.")

    def pay_reaction(self, fight: Fight[Sheet], unit: Combatant, cost: str, name: str) -> None:
        if cost == "free_attack":
            spend_free_attack(fight, unit)

    def usage(self, unit: Combatant, key: str) -> Usage:
        power = _power(unit, key)
        return Usage(power.used, "mission") if power else super().usage(unit, key)

    def set_usage(self, fight: Fight[Sheet], unit: Combatant, key: str, usage: Usage) -> None:
        if _power(unit, key) is None:
            super().set_usage(fight, unit, key, usage)
            return
        powers = fight.unit(unit.id).sheet.powers
        fight.write(
            unit,
            powers=tuple(replace(each, used=usage.used) if each.name == key else each for each in powers),
        )

    def is_spared(self, scene: Scene[Sheet], unit: Combatant, hazard: Hazard) -> bool:
        sheet = unit.sheet
        is_sealed = sheet.is_machine or (sheet.vacc_suit and "suit_torn" not in sheet.statuses)
        return hazard.spares_sealed and is_sealed

    def damage(self, fight: Fight[Sheet], target: Combatant, blow: Blow) -> None:
        damage, rolled = _as_rolled(fight, blow)
        kinds = (blow.kind, normalised(blow.cause), *["area"] * blow.is_area)
        step = PendingDamage(
            unit=target.id,
            event=Event("damage", target.id, blow.dealer, kinds),
            damage=damage,
            rolled=rolled,
            halved=blow.halved,
            verb=f"{capitalised(blow.cause)} strikes ",
        )
        run_now(fight, step)

    def through_scenery(self, scene: Scene[Sheet], unit: Combatant, blow: Blow) -> int:
        return through_scenery(scene, *_as_rolled(scene, blow), unit)

    def duration_of(
        self, fight: Fight[Sheet], unit: Combatant, condition: str, lasts: Duration
    ) -> Duration | None:
        """Prone lasts until the unit rises."""
        return "scene" if condition == "prone" else lasts

    def save(self, fight: Fight[Sheet], unit: Combatant, save: str, source: str, cause: str) -> Step[Sheet]:
        return AbilitySave(unit=unit.id, event=save_event(unit, save, cause), save=cast(Save, save))

    def save_chance(self, scene: Scene[Sheet], unit: Combatant, save: str, source: Combatant) -> float:
        return save_chance(scene, unit, cast(Save, save))

    def harm(self, scene: Scene[Sheet], target: Combatant, damage_type: str, amount: float) -> float:
        return share_of_health(Damage(Expression((), round(amount))), target.sheet)

    def gait(self, scene: Scene[Sheet], unit: Combatant, allowance: int) -> Gait[Sheet]:
        require_mobile(scene, unit)
        return PlainGait(scene, unit, allowance, rationed=True)

    def gait_of(self, scene: Scene[Sheet], unit: Combatant, allowance: int, manner: Move) -> Gait[Sheet]:
        plain = super().gait_of(scene, unit, allowance, manner)
        if not manner.provokes:
            return plain
        gait = MoveGait(scene, unit, allowance)
        vars(gait).update(vars(plain))
        return gait

    def strike_at_mover(self, fight: Fight[Sheet], unit: Combatant, mover: Combatant) -> None:
        fight.then(FreeAttack(unit=unit.id, target=mover.id, cause="leaving"))

    def after_moving(self, fight: Fight[Sheet], before: Combatant) -> None:
        unit = fight.unit(before.id)
        if unit.at != before.at and in_hazard(fight, unit):
            fight.then(HazardDamage(unit=unit.id))

    def attack(self, fight: Fight[Sheet], context: Context, effect: Attack, target: Combatant) -> None:
        make_unplanned_attack(fight, fight.unit(context.me), target, weapon_for(context, effect))

    def deployed_sheet(self, scene: Scene[Sheet], deploy: Deploy, owner: Combatant) -> dict[str, Any]:
        return deployed_sheet(deploy)

    def special(self, fight: Fight[Sheet], unit: Combatant, word: str, context: Context) -> None:
        if word == "stabilise" and "dying" in unit.sheet.statuses:
            fight.tell(add_condition(fight, unit, "stable"), " is stabilised.", tone="good")
        elif word == "reload":
            weapons = tuple(each if each.thrown else replace(each, spent=0) for each in unit.sheet.weapons)
            fight.tell(fight.write(unit, weapons=weapons), " reloads.")
        elif word == "go_first" and unit.id in (turn := fight.state.turn).order:
            best = {unit.id: max(turn.initiative.values())} if turn.initiative else {}
            fight.change_turn(
                order=tuple(dict.fromkeys((unit.id, *turn.order))), initiative=turn.initiative | best
            )
            fight.tell(unit, " goes first.", tone="info")


def _require_alert(unit: Combatant) -> None:
    if "surprised" in unit.sheet.statuses:
        raise Refusal("surprised", f"{unit.name} is surprised, and cannot react.")


def _as_rolled(scene: Scene[Sheet], blow: Blow) -> tuple[Damage, Rolled]:
    amounts = [parse(part.notation) for part in blow.parts]
    dice = Expression(
        tuple(term for each in amounts for term in each.terms), sum(each.bonus for each in amounts)
    )
    damage = Damage(
        dice,
        straight=blow.is_area and scene.rules(HouseRules).areas_hit_mobs_straight,
        ignores_armor=blow.ignores_armor,
        non_lethal=all(part.type == NON_LETHAL for part in blow.parts),
    )
    rolled = Rolled(
        sum(part.total for part in blow.parts), tuple(die for part in blow.parts for die in part.dice)
    )
    return damage, rolled
