"""The attacks that abilities give: which weapons could make one, and asking which of them does."""

from typing import cast

from msgspec.structs import replace

from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.modifications import Grant
from combat.abilities.queries.standing import filled_in
from combat.abilities.queries.testing import amount_of
from combat.abilities.records import Applied, Context
from combat.abilities.resolution.deeds import announce_action
from combat.abilities.rules import weapon_for
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.patterns import Pattern
from combat.hexes.sight import Post
from combat.rulesets.lancer.actions.costs import require_able, require_reaction
from combat.rulesets.lancer.actions.uses import require_ready
from combat.rulesets.lancer.attack.action import ResolveAttack
from combat.rulesets.lancer.attack.declaration import Granted
from combat.rulesets.lancer.attack.modes import attack_modes
from combat.rulesets.lancer.attack.odds import attack_odds
from combat.rulesets.lancer.attack.overwatch import OVERWATCH, Overwatch, legal_attacks, overwatch_modes
from combat.rulesets.lancer.attack.targeting import aim
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

_SKIRMISH = "Skirmish"

_ANY_RANGE = 100
_MOST_TIMES = 20


def granted_attack(
    scene: Scene[Sheet], context: Context, effect: simple.Attack, target: Combatant
) -> Step[Sheet]:
    """Refuses one that cannot be made now."""
    unit = scene.unit(context.me)
    require_able(unit)
    given = tuple(Applied(context.name, filled_in(scene, context, each), "feature") for each in effect.do)
    if effect.centred:
        centre = None if target.id == unit.id else target.id
        burst = Granted(
            unit=unit.id, weapon=weapon_for(context, effect), target=centre, given=given, kinds=("granted",)
        )
        require_ready(scene, unit, mode := burst.mode(scene))
        aim(scene, unit, mode, burst.placement)
        return ResolveAttack(unit=unit.id, attack=burst)
    if normalised(effect.weapon) == normalised(OVERWATCH):
        require_reaction(scene, unit, OVERWATCH)
        step: Overwatch | ChooseWeapon = Overwatch(
            unit=unit.id, target=target.id, given=given, cause=context.name
        )
    else:
        is_named = any(normalised(each.name) == normalised(effect.weapon) for each in unit.sheet.weapons)
        kinds = (
            "granted",
            *["reaction"] * (context.cost in ("reaction", "repeatable")),
            *["named"] * is_named,
        )
        step = ChooseWeapon(
            unit=unit.id, target=target.id, weapon=weapon_for(context, effect), given=given, kinds=kinds
        )
        if (event := context.event) and Grant("reroll") in effect.do:
            # It is the same attack, so it is still a reaction or a follow-up if it was one.
            kept = (each for each in event.kinds if each in ("reaction", "overwatch", "no bonus", "named"))
            step = replace(step, kinds=(*step.kinds, *kept), area=event.area, area_origin=event.area_origin)
    if not step.options(scene):
        raise Refusal("no_weapon", "It has no such weapon that can attack now.")
    return step


def strikes(scene: Scene[Sheet], context: Context, effect: simple.Strike) -> list[ResolveAttack]:
    """Ranged attacks with a weapon that is on no sheet."""
    if (times := min(_MOST_TIMES, amount_of(scene, context, effect.times).bonus)) < 1:
        return []
    once = amount_of(scene, context, effect.amount)
    damage = once._replace(
        terms=tuple(each._replace(number=each.number * times) for each in once.terms),
        bonus=once.bonus * times,
    )
    pattern = None if effect.blast is None else Pattern("blast", min(_MOST_TIMES, effect.blast))
    kind = cast(DamageType, effect.type or "kinetic")
    weapon = Weapon(context.name, range=_ANY_RANGE, pattern=pattern, damage={kind: str(damage)})
    modifications = (*effect.do, *[Grant("fires_from_drone")] * bool(context.anchor))
    plain = Granted(
        unit=context.me,
        weapon=weapon.name,
        own=weapon,
        given=tuple(
            Applied(context.name, filled_in(scene, context, each), "feature", lasting=context.site)
            for each in modifications
        ),
        kinds=("granted", *["reaction"] * bool(context.cost)),
    )
    attacks = (
        [replace(plain, aim=at) for at in context.origin[:1]]
        if pattern
        else [replace(plain, target=key) for key in context.targets]
    )
    return [ResolveAttack(unit=context.me, attack=each) for each in attacks]


class ChooseWeapon(Step[Sheet], frozen=True, tag="choose_weapon"):
    """`weapon` is a name, or kinds with commas between them. Standing orders take the first that can reach."""

    target: str
    weapon: str = ""
    given: tuple[Applied, ...] = ()
    kinds: tuple[str, ...] = ()
    area: tuple[Hex, ...] = ()
    area_origin: Post | None = None

    def options(self, truth: Scene[Sheet]) -> dict[Choice, ResolveAttack]:
        unit = truth.unit(self.unit)
        known = Scene(truth.ruleset, known_state(truth, unit.side))
        if (target := known.state.units.get(self.target)) is None or refusal_of(lambda: require_able(unit)):
            return {}
        modes, wanted = list(attack_modes(unit)), set(map(normalised, self.weapon.split(",")))
        named = [
            mode for mode in modes if normalised(self.weapon) in map(normalised, (mode.name, mode.label))
        ]
        named = overwatch_modes(known, unit) if self.weapon == _SKIRMISH else named
        modes = named or [
            mode
            for mode in modes
            if (wanted <= set(map(normalised, mode.kinds)) if self.weapon else mode.weapon)
        ]
        plain = Granted(
            unit=unit.id,
            weapon="",
            given=self.given,
            kinds=self.kinds,
            area=self.area,
            area_origin=self.area_origin,
        )
        options = {}
        for step, aimed in legal_attacks(known, plain, target, modes, "no bonus" in self.kinds):
            odds = attack_odds(known, step.attack, aimed, target, step.auxiliary).odds
            options[Choice(f"weapon:{aimed.mode.label}", aimed.mode.label, odds.damage, odds.chance)] = step
        return options

    def run(self, fight: Fight[Sheet]) -> None:
        unit, options = fight.unit(self.unit), self.options(fight)
        if len(options) > 1 and (unit.ability_orders or unit.orders) == "ask":
            target = fight.unit(self.target)
            fight.ask(self, unit, unit, " attacks ", target, ". With what?", choices=[*options], about=target)
        else:
            self._fire(fight, next(iter(options.values()), None))

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        self._fire(
            fight, next((step for each, step in self.options(fight).items() if each.id == choice), None)
        )

    def _fire(self, fight: Fight[Sheet], step: ResolveAttack | None) -> None:
        """A Skirmish is an action of that name, and an Auxiliary may follow it."""
        if step is None or self.weapon != _SKIRMISH:
            fight.then(*filter(None, [step]))
            return
        announce_action(fight, fight.unit(self.unit), (_SKIRMISH, *self.kinds), self.target)
        fight.then(
            step,
            Overwatch(
                unit=self.unit,
                target=self.target,
                after=step.attack.weapon,
                given=self.given,
                cause=_SKIRMISH,
                kinds=self.kinds,
            ),
        )
