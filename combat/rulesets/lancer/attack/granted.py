"""The attacks that abilities give: which weapons could make one, and asking which of them does."""

from combat.abilities.definition import ability as parts
from combat.abilities.definition.amounts import normalised
from combat.abilities.queries.standing import filled_in
from combat.abilities.records import Applied, Context
from combat.abilities.rules import weapon_for
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.costs import require_able, require_reaction
from combat.rulesets.lancer.attack.action import ResolveAttack
from combat.rulesets.lancer.attack.modes import attack_modes
from combat.rulesets.lancer.attack.odds import attack_odds
from combat.rulesets.lancer.attack.overwatch import OVERWATCH, Overwatch, legal_attacks
from combat.rulesets.lancer.attack.targeting import Granted
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def granted_attack(
    scene: Scene[Sheet], context: Context, effect: parts.Attack, target: Combatant
) -> Step[Sheet]:
    """Refuses one that cannot be made now."""
    unit = scene.unit(context.me)
    require_able(unit)
    given = tuple(Applied(context.name, filled_in(scene, context, each), "feature") for each in effect.do)
    if normalised(effect.weapon) == normalised(OVERWATCH):
        require_reaction(scene, unit, OVERWATCH)
        step: Overwatch | ChooseWeapon = Overwatch(
            unit=unit.id, target=target.id, given=given, cause=context.name
        )
    else:
        is_named = any(normalised(each.name) == normalised(effect.weapon) for each in unit.sheet.weapons)
        kinds = ("granted", *["reaction"] * (context.cost == "reaction"), *["named"] * is_named)
        step = ChooseWeapon(
            unit=unit.id, target=target.id, weapon=weapon_for(context, effect), given=given, kinds=kinds
        )
    if not step.options(scene):
        raise Refusal("no_weapon", "It has no such weapon that can attack now.")
    return step


class ChooseWeapon(Step[Sheet], frozen=True, tag="choose_weapon"):
    """`weapon` is a name, or kinds with commas between them. Standing orders take the first that can reach."""

    target: str
    weapon: str = ""
    given: tuple[Applied, ...] = ()
    kinds: tuple[str, ...] = ()

    def options(self, truth: Scene[Sheet]) -> dict[Choice, ResolveAttack]:
        unit = truth.unit(self.unit)
        known = Scene(truth.ruleset, known_state(truth, unit.side))
        if (target := known.state.units.get(self.target)) is None or refusal_of(lambda: require_able(unit)):
            return {}
        modes, wanted = list(attack_modes(unit)), set(map(normalised, self.weapon.split(",")))
        named = [
            mode for mode in modes if normalised(self.weapon) in map(normalised, (mode.name, mode.label))
        ]
        modes = named or [
            mode
            for mode in modes
            if (wanted <= set(map(normalised, mode.kinds)) if self.weapon else mode.weapon)
        ]
        plain = Granted(unit=unit.id, weapon="", given=self.given, kinds=self.kinds)
        options = {}
        for step, aimed in legal_attacks(known, plain, target, modes):
            odds = attack_odds(known, step.attack, aimed, target, step.auxiliary).odds
            options[Choice(f"weapon:{aimed.mode.label}", aimed.mode.label, odds.damage, odds.chance)] = step
        return options

    def run(self, fight: Fight[Sheet]) -> None:
        unit, options = fight.unit(self.unit), self.options(fight)
        if len(options) > 1 and (unit.ability_orders or unit.orders) == "ask":
            target = fight.unit(self.target)
            fight.ask(self, unit, unit, " attacks ", target, ". With what?", choices=[*options], about=target)
        else:
            fight.then(*list(options.values())[:1])

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        fight.then(*(step for option, step in self.options(fight).items() if option.id == choice))
