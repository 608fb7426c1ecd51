"""Rolling an attack: one d20 for each target, then one damage roll for them all."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from combat.abilities.queries.deeds import DEEDS
from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import Standing
from combat.abilities.records import Event, Result
from combat.abilities.resolution.events import RollStep
from combat.abilities.resolution.paying import count
from combat.engine.checks import AttackRoll, Odds
from combat.engine.display import Choice, Tone
from combat.engine.fight import NO, Fight
from combat.engine.fog.knowledge import known_state, seen_units
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.refusals import refusal_of
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.sight import Post
from combat.rulesets.lancer.actions.costs import require_able
from combat.rulesets.lancer.actions.uses import expend
from combat.rulesets.lancer.attack.changes import in_place_of, with_tags
from combat.rulesets.lancer.attack.damage_roll import DamageRoll, Hit
from combat.rulesets.lancer.attack.declaration import Declaration, Granted
from combat.rulesets.lancer.attack.hit import announce_fired, queue_hits_and_misses
from combat.rulesets.lancer.attack.modes import AttackMode
from combat.rulesets.lancer.attack.modifiers import LOCK_ON
from combat.rulesets.lancer.attack.odds import AttackDice, added_damage, attack_odds
from combat.rulesets.lancer.attack.scenery import hit_scenery, hits_scenery
from combat.rulesets.lancer.attack.secondary import (
    Secondary,
    in_burst,
    next_in_chain,
    secondaries_of,
    secondary_attack,
)
from combat.rulesets.lancer.attack.targeting import AimedAttack, aim, characters_in
from combat.rulesets.lancer.attack.thrown import drop_thrown
from combat.rulesets.lancer.conditions import end_hidden
from combat.rulesets.lancer.damage.calculation import damage_text
from combat.rulesets.lancer.damage.taking import PendingDamage
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class AttackInProgress(Struct, frozen=True):
    """Where it was aimed, and the event of each target: those `waiting` for their roll, and those `rolled`.

    `plain` is its event with no target, kept if an ability asks about whole attacks.
    """

    declared: Declaration | Granted
    auxiliary: bool
    origin: Post
    hexes: tuple[Hex, ...]
    thrown: bool
    waiting: tuple[Event, ...]
    rolled: tuple[Event, ...] = ()
    spared: tuple[str, ...] = ()
    origins: tuple[tuple[str, Post], ...] = ()
    plain: Event | None = None
    secondary: Secondary | None = None

    @property
    def is_on_one(self) -> bool:
        return not self.hexes and len(self.waiting) + len(self.rolled) == 1

    def aimed(self, fight: Fight[Sheet]) -> AimedAttack:
        targets = [fight.unit(each.target) for each in self.rolled]
        attacker, mode = fight.unit(self.declared.unit), self.declared.mode(fight)
        return AimedAttack(
            attacker, mode, self.origin, targets, self.hexes, self.thrown, self.spared, origins=self.origins
        )

    def go_on(self, fight: Fight[Sheet]) -> None:
        waiting = [each for each in self.waiting if each.target in fight.state.units]
        if not waiting:
            self.deal_damage(fight)
            return
        step = RollAttack(
            unit=self.declared.unit, event=waiting[0], attack=replace(self, waiting=tuple(waiting[1:]))
        )
        if self.rolled:
            fight.then(step)
        else:
            run_now(fight, step)

    def damage_roll(self, aimed: AimedAttack) -> DamageRoll:
        hits = {}
        for each in self.rolled:
            if each.result and each.result.succeeds:
                standing, is_critical = Standing(each.effects), each.result.is_critical
                added = added_damage(self.declared, aimed, self.auxiliary, standing)
                hits[each.target] = Hit(
                    with_tags(aimed.mode, standing).profile.tags,
                    [one for one in added if is_critical or not one.needs_critical],
                    bool(standing.trait("max_damage")),
                    bool(standing.trait("average_damage")),
                    in_place_of(standing, "own_damage"),
                    bool(standing.trait("overkill_adds") and not standing.trait("no_bonus_damage")),
                )
        return DamageRoll(aimed.mode.profile, hits)

    def deal_damage(self, fight: Fight[Sheet], damage: DamageRoll | None = None) -> None:
        attack = replace(self, rolled=tuple(each for each in self.rolled if each.target in fight.state.units))
        aimed = attack.aimed(fight)
        if damage is None:
            _roll_area_damage(fight, aimed, attack.rolled, damage := attack.damage_roll(aimed))
        end_hidden(fight, aimed.attacker)
        if aimed.thrown and aimed.mode.weapon and aimed.targets:
            drop_thrown(fight, aimed.attacker, aimed.mode.weapon, aimed.targets[0])
        pays_heat = self.secondary is None or self.secondary.is_chain
        queue_hits_and_misses(fight, self.declared, aimed, attack.rolled, damage, pays_heat)
        if self.plain:
            announce_fired(fight, aimed, self.plain, attack.rolled)
        for each in secondaries_of(attack.rolled, self.secondary):
            following = secondary_attack(aimed.attacker.id, aimed.mode, "reaction" in attack.rolled[0].kinds)
            fight.then(SecondaryAttack(unit=aimed.attacker.id, attack=following, secondary=each))


def roll_attack(fight: Fight[Sheet], declared: Declaration, auxiliary: bool) -> None:
    unit, mode = fight.unit(declared.unit), declared.mode(fight)
    aimed = aim(fight, unit, mode, declared.placement)
    if is_told := hits_scenery(fight, aimed):
        _tell_of_pattern(fight, aimed, mode.profile.pattern)
        hit_scenery(fight, declared, aimed)
        aimed = aim(fight, unit, mode, declared.placement)
    _begin(fight, declared, aimed, auxiliary, is_told=is_told)


def _tell_of_pattern(fight: Fight[Sheet], aimed: AimedAttack, shape: object) -> None:
    fight.tell(
        aimed.attacker, f" uses {aimed.mode.label}: {shape}.", area=aimed.hexes, look=aimed.mode.shown_as
    )


def _begin(
    fight: Fight[Sheet],
    declared: Declaration,
    aimed: AimedAttack,
    auxiliary: bool = False,
    secondary: Secondary | None = None,
    is_told: bool = False,
) -> None:
    unit, mode = aimed.attacker, aimed.mode
    plan = declared.plan(fight, mode, aimed.targets)
    events = tuple(plan.with_switches(target, plan.standing(target)) for target in aimed.targets)
    plain = None
    if secondary is None and (is_heard(fight, "fired") or is_heard(fight, DEEDS)):
        plain = plan.event(None)
        plain = replace(plain, kinds=(*plain.kinds, *plan.switches_on(aimed.targets)))
    reach = plan.reach()
    boring = reach.total("bore_damage")
    reach.total("threat" if mode.attack_type == "melee" else "range")
    plan.begin(fight, aimed.targets)
    count(fight, reach)
    if secondary is None:
        expend(fight, fight.unit(unit.id), mode, aimed.targets)
    if aimed.hexes and not is_told:
        _tell_of_pattern(fight, aimed, "secondary attacks" if secondary else mode.profile.pattern)
    for key in aimed.bored if boring > 0 else ():
        event = Event("damage", key, unit.id, ("ability",), damage={"kinetic": boring})
        fight.then(PendingDamage(unit=key, event=event, ap=True, cause=mode.name))
    AttackInProgress(
        declared,
        auxiliary,
        aimed.origin,
        aimed.hexes,
        aimed.thrown,
        events,
        spared=aimed.spared,
        origins=aimed.origins,
        plain=plain,
        secondary=secondary,
    ).go_on(fight)


class SecondaryAttack(Step[Sheet], frozen=True, tag="secondary_attack"):
    """A burst's are always made. A chain asks where to go, and under standing orders goes only to enemies."""

    attack: Granted
    secondary: Secondary

    def run(self, fight: Fight[Sheet]) -> None:
        unit, secondary = fight.unit(self.unit), self.secondary
        if secondary.around not in fight.state.units or refusal_of(lambda: require_able(unit)):
            return
        mode = self.attack.mode(fight)
        if not secondary.is_chain:
            if (aimed := in_burst(fight, unit, mode, secondary)).targets:
                _begin(fight, self.attack, aimed, secondary=secondary)
            return
        orders = unit.orders_by_ability.get(secondary.ability) or unit.ability_orders or unit.orders
        targets = next_in_chain(fight, unit, mode, secondary)
        choices = [
            Choice(each.id, each.name, chance=self._chance(fight, unit, mode, each), at=each.at)
            for each in targets
            if orders == "ask" or each.side != unit.side
        ]
        if choices:
            heat = f" It costs {mode.profile.tags.heat} heat." * (mode.profile.tags.heat not in ("", "0"))
            words = f"'s {mode.name} can jump to another target.{heat} Which?"
            orders = "ask" if orders == "always" and len(choices) > 1 else orders
            fight.ask(self, unit, unit, words, choices=(*choices, Choice(NO.id, "Stop")), orders=orders)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        if choice != NO.id and (target := fight.state.units.get(choice)):
            unit, attack = fight.unit(self.unit), replace(self.attack, target=choice)
            aimed = AimedAttack(unit, attack.mode(fight), fight.post(unit), [target])
            _begin(fight, attack, aimed, secondary=self.secondary)

    def _chance(
        self, truth: Scene[Sheet], unit: Combatant, mode: AttackMode, target: Combatant
    ) -> float | None:
        """An ally has none, so that the autopilot passes it over."""
        if target.side == unit.side:
            return None
        known = Scene(truth.ruleset, known_state(truth, unit.side))
        aimed = AimedAttack(unit, mode, known.post(unit), [target])
        return attack_odds(known, self.attack, aimed, target, False).odds.chance


class RollAttack(RollStep, frozen=True, kw_only=True, tag="attack_roll"):
    """The roll against one target."""

    attack: AttackInProgress
    dice: AttackDice | None = None
    odds: Odds | None = None

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        attack, target, standing = self.attack, fight.unit(self.event.target), Standing(self.event.effects)
        aimed = replace(attack, rolled=()).aimed(fight)
        expected = attack_odds(fight, attack.declared, aimed, target, attack.auxiliary, standing, self.event)
        if not target.hidden:
            count(fight, standing)
        return replace(self, dice=expected.dice, odds=expected.odds)

    def roll(self, fight: Fight[Sheet]) -> Result:
        assert self.dice
        return self.dice.roll(fight)

    def called_off(self, fight: Fight[Sheet]) -> None:
        if (self.attack.hexes or self.attack.waiting or self.attack.rolled) and not fight.defeated(
            fight.unit(self.unit)
        ):
            self.attack.go_on(fight)

    def finish(self, fight: Fight[Sheet]) -> None:
        odds, result, target = self.odds, self.event.result, fight.unit(self.event.target)
        assert odds
        assert result
        assert self.dice
        attack = replace(self.attack, rolled=(*self.attack.rolled, self.event))
        if LOCK_ON in odds.modifiers:
            fight.clear(target, "lock_on")
        roll = AttackRoll(
            odds,
            result.total,
            result.succeeds,
            critical=result.is_critical,
            to_hit=self.dice.shown(result),
            look="thrown" if attack.thrown else attack.declared.mode(fight).shown_as,
            shots=0 if attack.hexes else 1,
        )
        details = list(attack.declared.forced_details())
        if self.dice.is_unseen and result.fixed is False and not details:
            details.append(Detail("Invisible", "the attack goes wide"))
        damage, ending = None, "."
        if attack.is_on_one:
            aimed = attack.aimed(fight)
            damage, ending = attack.damage_roll(aimed), f" with {aimed.mode.label}."
            for _ in range(roll.hit + roll.critical):
                damage.roll(fight)
            if roll.hit and (dealt := damage.dealt(target.id, roll.critical, halve_bonus=False)):
                details.append(Detail("Damage", f"{odds.damage}: {damage_text(dealt)}"))
        verb = " lands a critical hit on " if roll.critical else " hits " if roll.hit else " misses "
        tone: Tone = "accent" if roll.hit else "neutral"
        fight.tell(fight.unit(self.unit), verb, target, ending, attack=roll, details=details, tone=tone)
        if damage:
            attack.deal_damage(fight, damage)
        else:
            attack.go_on(fight)


def _roll_area_damage(
    fight: Fight[Sheet], aimed: AimedAttack, events: tuple[Event, ...], damage: DamageRoll
) -> None:
    for critical in (False, True):
        hit = [
            fight.unit(each.target)
            for each in events
            if each.result and each.result.succeeds and each.result.is_critical >= critical
        ]
        if hit and damage.has_dice:
            damage.roll(fight)
            several = characters_in([each for each in aimed.targets if not each.hidden]) > 1
            # Dice rolled only for those whom the attacker's side cannot see would give them away.
            seen = seen_units(fight, aimed.attacker.side, hit)
            shown = next((each for each in hit if each.id in seen), hit[0])
            words = f" rolls {'critical ' * critical}damage: {damage_text(damage.dealt(shown.id, critical, several))}."
            fight.tell(aimed.attacker, words, kind="roll", secret=not seen)
