"""Overwatch: a Skirmish against a hostile that starts a movement within a weapon's Threat, before it moves."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import asdict

from combat.abilities.definition.amounts import normalised
from combat.engine.display import Choice
from combat.engine.fight import NO, YES, Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.kit.areas import Placement, reaching
from combat.rulesets.lancer.actions.costs import require_able, require_reaction, spend_reaction
from combat.rulesets.lancer.actions.uses import require_ready
from combat.rulesets.lancer.attack.action import ResolveAttack
from combat.rulesets.lancer.attack.barrage import auxiliaries_beside
from combat.rulesets.lancer.attack.modes import AttackMode, attack_modes
from combat.rulesets.lancer.attack.odds import attack_odds
from combat.rulesets.lancer.attack.targeting import AimedAttack, Declaration, aim, spread_of
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_OVERWATCH = "Overwatch"


def overwatch_modes(scene: Scene[Sheet], unit: Combatant) -> list[AttackMode]:
    return [
        Declaration(unit=unit.id, weapon=mode.name).with_reach(scene, mode)
        for mode in attack_modes(unit)
        if mode.weapon and mode.weapon.size != "superheavy" and not mode.profile.tags.ordnance
        if _is_ready(scene, unit, mode)
    ]


def can_overwatch(scene: Scene[Sheet], unit: Combatant) -> bool:
    return refusal_of(lambda: require_reaction(scene, unit, _OVERWATCH)) is None


def overwatchers(scene: Scene[Sheet], mover: Combatant) -> list[Combatant]:
    if mover.sheet.turn.disengaged:
        return []
    return [
        enemy
        for enemy in scene.enemies_of(mover)
        if any(Overwatch(unit=enemy.id, target=mover.id).legal_attacks(scene, sparing=False))
        and can_overwatch(scene, enemy)
    ]


def unplanned_attack(truth: Scene[Sheet], unit: Combatant, target: Combatant, weapon: str) -> ResolveAttack:
    """With the first weapon of that name or kind that can reach."""
    known = Scene(truth.ruleset, known_state(truth, unit.side))
    require_able(unit)
    modes = [
        Declaration(unit=unit.id, weapon=mode.name).with_reach(known, mode)
        for mode in attack_modes(unit)
        if (normalised(weapon) in map(normalised, mode.kinds) if weapon else mode.weapon)
        and _is_ready(known, unit, mode)
    ]
    for step, _ in _legal_attacks(known, unit, known.unit(target.id), modes):
        return step
    raise Refusal("no_weapon", "It has no such weapon that can attack now.")


def _legal_attacks(
    scene: Scene[Sheet],
    unit: Combatant,
    target: Combatant,
    modes: list[AttackMode],
    auxiliary: bool = False,
    sparing: bool = True,
) -> Iterator[tuple[ResolveAttack, AimedAttack]]:
    for mode in modes:
        with suppress(Refusal):
            spread = spread_of(scene, unit, mode)
            placement = reaching(scene, unit, spread, target, sparing) if spread else Placement(target.id)
            attack = Declaration(
                unit=unit.id, weapon=mode.name, profile=mode.profile_name, unplanned=True, **asdict(placement)
            )
            yield (
                ResolveAttack(unit=unit.id, attack=attack, auxiliary=auxiliary),
                aim(scene, unit, mode, placement),
            )


def _is_ready(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> bool:
    return refusal_of(lambda: require_ready(scene, unit, mode)) is None


class Overwatch(Step[Sheet], frozen=True, tag="overwatch"):
    """Ask whether to take Overwatch or, with `after`, to fire an Auxiliary that may follow that weapon."""

    target: str
    after: str | None = None

    def legal_attacks(
        self, scene: Scene[Sheet], sparing: bool = True
    ) -> Iterator[tuple[ResolveAttack, AimedAttack]]:
        """A pattern that is `sparing` is placed to catch the fewest allies, which takes a search."""
        unit, target = scene.unit(self.unit), scene.state.units.get(self.target)
        if target is None or not scene.in_play(target) or has_condition(target, "hidden"):
            return
        distance = scene.distance(unit, target)
        if self.after is None:
            modes = [mode for mode in overwatch_modes(scene, unit) if distance <= mode.threat]
        else:
            first = [weapon for weapon in unit.sheet.weapons if weapon.name == self.after]
            beside = [other for weapon in first for other in auxiliaries_beside(unit, weapon)]
            modes = [mode for mode in overwatch_modes(scene, unit) if mode.weapon in beside]
        yield from _legal_attacks(scene, unit, target, modes, self.after is not None, sparing)

    def run(self, fight: Fight[Sheet]) -> None:
        if not (options := self._options(fight)):
            return
        unit, target = fight.unit(self.unit), fight.unit(self.target)
        question = "Follow up with an Auxiliary?" if self.after else "Overwatch?"
        words = (target, " is starting to move within ", unit, f"'s Threat. {question}")
        fight.ask(self, unit, *words, choices=(*options, Choice(NO.id, "Hold fire")), about=target)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        step = next((step for option, step in self._options(fight).items() if option.id == choice), None)
        if step is None:
            return
        unit = fight.unit(self.unit)
        fight.then(step)
        if self.after is None:
            fight.tell(unit, " takes Overwatch against ", fight.unit(self.target), ".", tone="info")
            spend_reaction(fight, unit, _OVERWATCH, target=self.target)
            fight.then(Overwatch(unit=self.unit, target=self.target, after=step.attack.weapon))

    def _options(self, fight: Fight[Sheet]) -> dict[Choice, ResolveAttack]:
        unit = fight.state.units.get(self.unit)
        if unit is None or not fight.in_play(unit) or refusal_of(lambda: require_able(unit)):
            return {}
        if self.after is None and not can_overwatch(fight, unit):
            return {}
        known = Scene(fight.ruleset, known_state(fight, unit.side))
        options: dict[Choice, ResolveAttack] = {}
        for step, aimed in self.legal_attacks(known):
            odds = attack_odds(known, step.attack, aimed, known.unit(self.target), step.auxiliary).odds
            allies = [each.name for each in aimed.targets if each.side == unit.side]
            hint = odds.damage + (f". Also catches {', '.join(allies)}." if allies else "")
            choice_id = f"weapon:{aimed.mode.label}" if options else YES.id
            options[Choice(choice_id, aimed.mode.label, hint, odds.chance)] = step
        return options
