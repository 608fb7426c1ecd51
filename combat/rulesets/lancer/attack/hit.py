"""What follows a hit or a miss: damage, its other effects, a grapple, knockback and the attacker's own heat."""

from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.sheet import Usage
from combat.abilities.queries.standing import Standing, granted
from combat.abilities.records import Context, Event, WholeAttack
from combat.abilities.resolution.effects import steps_for
from combat.abilities.resolution.events import announce
from combat.abilities.resolution.paying import count
from combat.abilities.rules import announce_arrival, rules_of
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.hexes.lines import lines_between
from combat.rulesets.lancer.attack.changes import with_tags
from combat.rulesets.lancer.attack.damage_roll import DamageRoll, main_type
from combat.rulesets.lancer.attack.declaration import STRUCK, Declaration
from combat.rulesets.lancer.attack.modes import GRAPPLE
from combat.rulesets.lancer.attack.targeting import AimedAttack, characters_in
from combat.rulesets.lancer.damage.calculation import PHYSICAL, Amounts
from combat.rulesets.lancer.damage.taking import PendingDamage, TakeSelfHeat
from combat.rulesets.lancer.movement.grapples import drop_broken_grapples, grapples_of, hex_beside
from combat.rulesets.lancer.movement.knockback import knockback_steps
from combat.rulesets.lancer.movement.terrain import Fall
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def queue_hits_and_misses(
    fight: Fight[Sheet],
    declared: Declaration,
    aimed: AimedAttack,
    events: tuple[Event, ...],
    damage: DamageRoll,
    pays_heat: bool,
) -> None:
    unit, mode, profile = aimed.attacker, aimed.mode, aimed.mode.profile
    context = Context(
        unit.id, unit.side, mode.ability.name if mode.ability else mode.name, origin=aimed.origin.hexes
    )
    knocked: dict[int, list[Combatant]] = {}
    in_play = characters_in([each for each in aimed.targets if not each.hidden])
    for target, event in zip(aimed.targets, events, strict=True):
        assert event.result
        # A unit that the GM has hidden must not give itself away by halving the bonus on others.
        several = (characters_in(aimed.targets) if target.hidden else in_play) > 1
        hit, tags = event.result.succeeds, with_tags(mode, Standing(event.effects)).profile.tags
        dealt = (
            damage.dealt(target.id, event.result.is_critical, several)
            if hit
            else {main_type(profile): tags.reliable}
        )
        if any(dealt.values()):
            kinds = (*event.kinds, "hit") if hit else event.kinds
            pending = replace(event, phase="damage", kinds=kinds, damage=_retyped(fight, event, dealt))
            fight.then(PendingDamage(unit=target.id, event=pending, ap=profile.tags.ap))
        if hit and not target.is_scenery:
            knocked.setdefault(tags.knockback * declared.knock_back, []).append(target)
            fight.then(
                *[Grab(unit=target.id, attacker=unit.id)] * ((mode.listed or profile) is GRAPPLE.profile)
            )
            # An `aim` beside the target of a tech attack answers the effect that would ask where to.
            is_way = mode.ability and declared.target and declared.aim not in fight.hexes(target)
            way = (declared.aim,) if is_way and declared.aim and not profile.pattern else ()
            on_hit = replace(context, targets=(target.id,), event=replace(event, effects=()), path=way)
            fight.then(*steps_for(on_hit, mode.on_hit))
    for distance, targets in sorted(knocked.items(), reverse=True):
        fight.then(*knockback_steps(fight, unit, aimed.origin.hexes, targets, distance, mode.kinds))
    if damage.rerolls:
        fight.then(TakeSelfHeat(unit=unit.id, amount=str(damage.rerolls), cause="Overkill"))
    if pays_heat and profile.tags.heat not in ("", "0"):
        fight.then(TakeSelfHeat(unit=unit.id, amount=profile.tags.heat, cause=f"its {mode.name}"))
    _note_struck(fight, unit, events)
    for event in events:
        if aimed.hexes and not (event.result and event.result.succeeds):
            event = replace(event, area=aimed.hexes, area_origin=aimed.origin)
        announce(fight, replace(event, phase="resolved"))


def _note_struck(fight: Fight[Sheet], unit: Combatant, events: tuple[Event, ...]) -> None:
    if events and Standing(events[0].effects).trait("hits_once"):
        rules, goes_on = rules_of(fight), not {"follows", "reroll"}.isdisjoint(events[0].kinds)
        before = rules.usage(fight.unit(unit.id), STRUCK).targets if goes_on else ()
        hit = (each.target for each in events if each.result and each.result.succeeds)
        rules.set_usage(fight, unit, STRUCK, Usage(per="turn", targets=(*before, *hit)))


def announce_fired(fight: Fight[Sheet], aimed: AimedAttack, plain: Event, events: tuple[Event, ...]) -> None:
    """`plain` is the attack with no target. Its roll is the first that was made."""
    seen = [each for each in events if not fight.unit(each.target).hidden]
    hit = tuple(each.target for each in seen if each.result and each.result.succeeds)
    spared = (key for key in aimed.spared if key in fight.state.units and not fight.unit(key).hidden)
    whole = WholeAttack((*(each.target for each in seen), *spared), hit, aimed.hexes, aimed.origin.hexes)
    # An attack that had no confirm card got its switches from a prompt, after it was declared.
    later = (normalised(one.label) for each in seen if each.unplanned for one in each.effects)
    result = seen[0].result if seen else None
    kinds = tuple(dict.fromkeys((*plain.kinds, *later, *["hit"] * bool(hit))))
    announce(
        fight, replace(plain, phase="fired", target=plain.attacker, kinds=kinds, result=result, whole=whole)
    )


def _retyped(fight: Fight[Sheet], event: Event, dealt: Amounts) -> dict[str, int]:
    """A new type replaces kinetic, energy and explosive, and leaves burn and heat as they are."""
    standing, retyped = Standing(event.effects), dict[str, int]()
    kind = standing.damage_type()
    count(fight, standing)
    for old, amount in dealt.items():
        new = kind if kind and old in PHYSICAL else old
        retyped[new] = retyped.get(new, 0) + amount
    return retyped


class Grab(Step[Sheet], frozen=True, tag="grapple_hit"):
    attacker: str

    def run(self, fight: Fight[Sheet]) -> None:
        target, attacker = fight.unit(self.unit), fight.unit(self.attacker)
        if cause := granted(fight, target, "cannot_be_grappled"):
            fight.tell(target, f" cannot be grappled, because of {cause}.", ability=cause)
        elif not target.sheet.destroyed:
            self._take_hold(fight, attacker, target)

    def _take_hold(self, fight: Fight[Sheet], attacker: Combatant, target: Combatant) -> None:
        if fight.distance(attacker, target) > 1 and (at := hex_beside(fight, attacker, target)):
            fight.tell(fight.update(attacker, at=at), " is pulled.", path=lines_between(attacker.at, at)[0])
            announce_arrival(fight, attacker)
        fight.write(attacker, grappling=target.id, outwrestled=False)
        drop_broken_grapples(fight)
        for held in (each.held for each in grapples_of(fight, attacker) if each.attacker.id == attacker.id):
            fight.tell(attacker, " grapples ", target, ": ", held, " is Immobilized.", tone="warn")
            fight.then(Fall(unit=held.id))
