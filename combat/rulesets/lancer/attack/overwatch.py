"""Overwatch: a Skirmish against a hostile that starts a movement within a weapon's Threat, before it moves."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import asdict, replace

from combat.abilities.queries.standing import given_by
from combat.abilities.records import Applied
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
from combat.rulesets.lancer.attack.declaration import Granted
from combat.rulesets.lancer.attack.firing import is_by_skirmish, own_rules
from combat.rulesets.lancer.attack.modes import AttackMode, attack_modes
from combat.rulesets.lancer.attack.odds import attack_odds
from combat.rulesets.lancer.attack.reach import spread_of
from combat.rulesets.lancer.attack.targeting import AimedAttack, aim
from combat.rulesets.lancer.attack.valid_targets import is_hidden_from
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

OVERWATCH = "Overwatch"


def overwatch_modes(scene: Scene[Sheet], unit: Combatant) -> list[AttackMode]:
    return [
        mode
        for mode in attack_modes(unit)
        if is_by_skirmish(scene, unit, mode) and not mode.profile.tags.ordnance
    ]


def overwatch_threat(scene: Scene[Sheet], unit: Combatant) -> int:
    """The furthest of the weapons that are ready."""
    modes = (
        Granted(unit=unit.id, weapon=each.name).with_reach(scene, each)
        for each in overwatch_modes(scene, unit)
    )
    return max((each.threat for each in modes if _is_ready(scene, unit, each)), default=0)


def _is_ready(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> bool:
    return refusal_of(lambda: require_ready(scene, unit, mode)) is None


def can_overwatch(scene: Scene[Sheet], unit: Combatant) -> bool:
    return refusal_of(lambda: require_reaction(scene, unit, OVERWATCH)) is None


def overwatchers(scene: Scene[Sheet], mover: Combatant, on_entering: bool = False) -> list[Combatant]:
    if mover.sheet.turn.disengaged:
        return []
    return [
        enemy
        for enemy in scene.enemies_of(mover)
        if any(
            Overwatch(unit=enemy.id, target=mover.id, on_entering=on_entering).legal_attacks(
                scene, sparing=False
            )
        )
        and can_overwatch(scene, enemy)
        and enemy.id not in given_by(scene, mover, "lets_giver_slip")
    ]


def legal_attacks(
    scene: Scene[Sheet],
    plain: Granted,
    target: Combatant,
    modes: list[AttackMode],
    auxiliary: bool = False,
    sparing: bool = True,
    in_threat: bool = False,
) -> Iterator[tuple[ResolveAttack, AimedAttack]]:
    """`plain` lacks only its weapon and its aim."""
    unit = scene.unit(plain.unit)
    distance = scene.distance(unit, target)
    for listed in modes:
        attack = replace(
            plain, weapon=listed.name, profile=listed.profile_name, target=target.id, unplanned=True
        )
        mode = attack.with_reach(scene, listed)
        if in_threat and distance > mode.threat:
            continue
        with suppress(Refusal):
            require_ready(scene, unit, mode, is_named="named" in plain.kinds)
            spread = spread_of(scene, unit, mode)
            placement = reaching(scene, unit, spread, target, sparing) if spread else Placement(target.id)
            step = ResolveAttack(
                unit=unit.id, attack=replace(attack, **asdict(placement)), auxiliary=auxiliary
            )
            yield step, aim(scene, unit, mode, placement)


class Overwatch(Step[Sheet], frozen=True, tag="overwatch"):
    """Ask whether to take Overwatch or, with `after`, to fire an Auxiliary that may follow that weapon.

    With a `cause`, an ability has set it off, and any weapon that reaches will do. `given` is what that adds.
    """

    target: str
    after: str | None = None
    given: tuple[Applied, ...] = ()
    cause: str = ""
    on_entering: bool = False
    kinds: tuple[str, ...] = ("reaction", "overwatch")

    def legal_attacks(
        self, scene: Scene[Sheet], sparing: bool = True
    ) -> Iterator[tuple[ResolveAttack, AimedAttack]]:
        """A pattern that is `sparing` is placed to catch the fewest allies, which takes a search."""
        unit, target = scene.unit(self.unit), scene.state.units.get(self.target)
        if target is None or not scene.in_play(target) or is_hidden_from(scene, unit, target):
            return
        modes = overwatch_modes(scene, unit)
        if self.after is not None:
            first = [weapon for weapon in unit.sheet.weapons if weapon.name == self.after]
            beside = [other for weapon in first for other in auxiliaries_beside(unit, weapon)]
            modes = [mode for mode in modes if mode.weapon in beside]
        elif self.on_entering:
            modes = [
                mode
                for mode in modes
                if own_rules(scene, unit, mode, "watches_threat").trait("watches_threat")
            ]
        follows = self.after is not None
        kinds = (*self.kinds, *["follows", "no bonus"] * follows)
        plain = Granted(unit=unit.id, weapon="", given=self.given, kinds=kinds)
        yield from legal_attacks(scene, plain, target, modes, follows, sparing, not (follows or self.cause))

    def run(self, fight: Fight[Sheet]) -> None:
        if not (options := self.options(fight)):
            return
        unit, target = fight.unit(self.unit), fight.unit(self.target)
        question = "Follow up with an Auxiliary?" if self.after else "Overwatch?"
        words = (
            target,
            " is moving within " if self.on_entering else " is starting to move within ",
            unit,
            f"'s Threat. {question}",
        )
        choices = (*options, Choice(NO.id, "Hold fire"))
        if self.cause:
            words = (
                unit,
                " fires at ",
                target,
                f" by {self.cause}. {question if self.after else 'With what?'}",
            )
        if self.cause and self.after is None:
            # Its user has already said yes to the ability.
            choices = (*options,)[: None if (unit.ability_orders or unit.orders) == "ask" else 1]
        orders = unit.ability_orders if self.cause else None
        fight.ask(self, unit, *words, choices=choices, about=target, orders=orders)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        step = next((step for option, step in self.options(fight).items() if option.id == choice), None)
        if step is None:
            return
        unit = fight.unit(self.unit)
        fight.then(step)
        if self.after is None:
            fight.tell(unit, " takes Overwatch against ", fight.unit(self.target), ".", tone="info")
            spend_reaction(fight, unit, OVERWATCH, target=self.target)
            fight.then(replace(self, after=step.attack.weapon))

    def options(self, fight: Scene[Sheet]) -> dict[Choice, ResolveAttack]:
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
