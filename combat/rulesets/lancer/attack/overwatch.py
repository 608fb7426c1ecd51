"""Overwatch: a Skirmish against a hostile that starts a movement within a weapon's Threat, before it moves."""

from contextlib import suppress

from msgspec.structs import asdict

from combat.engine.display import Choice
from combat.engine.fight import NO, YES, Fight
from combat.engine.knowledge import known_state
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.kit.areas import Placement, reaching
from combat.rulesets.lancer.actions.costs import react, require_able, require_reaction
from combat.rulesets.lancer.actions.uses import require_ready
from combat.rulesets.lancer.attack.action import Fire
from combat.rulesets.lancer.attack.barrage import auxiliaries_beside
from combat.rulesets.lancer.attack.modes import Arm, arms_of
from combat.rulesets.lancer.attack.odds import reckon
from combat.rulesets.lancer.attack.targeting import Declaration, Shot, aim, spread_of
from combat.rulesets.lancer.conditions import has
from combat.rulesets.lancer.sheet.model import Mech, Sheet

_OVERWATCH = "Overwatch"


def watching_arms(scene: Scene[Sheet], unit: Mech) -> list[Arm]:
    return [
        arm
        for arm in arms_of(unit)
        if arm.weapon and arm.weapon.size != "superheavy" and not arm.profile.tags.ordnance
        if _is_ready(scene, unit, arm)
    ]


def can_overwatch(scene: Scene[Sheet], unit: Mech) -> bool:
    return refusal_of(lambda: require_reaction(scene, unit, _OVERWATCH)) is None


def watchers(scene: Scene[Sheet], mover: Mech) -> list[Mech]:
    if mover.sheet.turn.disengaged:
        return []
    return [
        enemy
        for enemy in scene.enemies_of(mover)
        if Overwatch(unit=enemy.id, target=mover.id).shots(scene) and can_overwatch(scene, enemy)
    ]


def _is_ready(scene: Scene[Sheet], unit: Mech, arm: Arm) -> bool:
    return refusal_of(lambda: require_ready(scene, unit, arm)) is None


class Overwatch(Step[Sheet], frozen=True, tag="overwatch"):
    """With `after`, the Auxiliary that may follow that weapon."""

    target: str
    after: str | None = None

    def shots(self, scene: Scene[Sheet]) -> list[tuple[Fire, Shot]]:
        unit, target = scene.unit(self.unit), scene.state.units.get(self.target)
        if target is None or not scene.in_play(target) or has(target, "hidden"):
            return []
        distance = scene.distance(unit, target)
        if self.after is None:
            arms = [arm for arm in watching_arms(scene, unit) if distance <= arm.profile.threat]
        else:
            first = [weapon for weapon in unit.sheet.weapons if weapon.name == self.after]
            beside = [other for weapon in first for other in auxiliaries_beside(unit, weapon)]
            arms = [arm for arm in watching_arms(scene, unit) if arm.weapon in beside]
        shots = []
        for arm in arms:
            with suppress(Refusal):
                spread = spread_of(scene, unit, arm)
                placement = (
                    reaching(scene, unit, spread, target, sparing=True) if spread else Placement(target.id)
                )
                attack = Declaration(
                    unit=unit.id, weapon=arm.name, profile=arm.profile_name, **asdict(placement)
                )
                fire = Fire(unit=unit.id, attack=attack, auxiliary=self.after is not None)
                shots.append((fire, aim(scene, unit, arm, placement)))
        return shots

    def run(self, fight: Fight[Sheet]) -> None:
        if not (options := self._options(fight)):
            return
        unit, target = fight.unit(self.unit), fight.unit(self.target)
        question = "Follow up with an Auxiliary?" if self.after else "Overwatch?"
        words = (target, " is starting to move within ", unit, f"'s Threat. {question}")
        fight.ask(self, unit, *words, choices=(*options, Choice(NO.id, "Hold fire")), about=target)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        fire = next((fire for option, fire in self._options(fight).items() if option.id == choice), None)
        if fire is None:
            return
        unit = fight.unit(self.unit)
        fight.then(fire)
        if self.after is None:
            fight.tell(unit, " takes Overwatch against ", fight.unit(self.target), ".", tone="info")
            react(fight, unit, _OVERWATCH)
            fight.then(Overwatch(unit=self.unit, target=self.target, after=fire.attack.weapon))

    def _options(self, fight: Fight[Sheet]) -> dict[Choice, Fire]:
        unit = fight.state.units.get(self.unit)
        if unit is None or not fight.in_play(unit) or refusal_of(lambda: require_able(unit)):
            return {}
        if self.after is None and not can_overwatch(fight, unit):
            return {}
        known = Scene(fight.ruleset, known_state(fight, unit.side))
        options: dict[Choice, Fire] = {}
        for fire, shot in self.shots(known):
            odds = reckon(known, fire.attack, shot, known.unit(self.target), fire.auxiliary).odds
            allies = [each.name for each in shot.targets if each.side == unit.side]
            hint = odds.damage + (f". Also catches {', '.join(allies)}." if allies else "")
            choice_id = f"weapon:{shot.arm.label}" if options else YES.id
            options[Choice(choice_id, shot.arm.label, hint, odds.chance)] = fire
        return options
