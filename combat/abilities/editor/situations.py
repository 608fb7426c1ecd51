"""The situations in which an ability might go off, the likeliest first."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.choices import Choose, ChooseArea, ChooseUnits
from combat.abilities.definition.inspecting import every_effect, is_harmful
from combat.abilities.definition.modifications import Immune
from combat.abilities.definition.predicates import Figure, Has
from combat.abilities.definition.uses import Activated, Triggered
from combat.abilities.definition.vocabulary import OF_THE_ATTACKER, Vocabulary
from combat.abilities.editor.sparring import ALLY, DUMMY, ME, Sparring
from combat.abilities.queries.holding import scope_of
from combat.abilities.rules import rules_of
from combat.engine import commands as do

_MOST_OFFERS = 10
_MOST_ROLLS = 12
_MOST_WOUNDS = 80
_ANYONE_IN_SIGHT = (ChooseUnits("enemies", 1000),)


class Situation(NamedTuple):
    """On its turn, `unit` takes an offer. With no offer, a round passes. `lent` is an ability that the offer needs."""

    unit: str
    offer: str = ""
    targets: tuple[str, ...] = ()
    lent: Ability | None = None


def subject_of(ability: Ability) -> str:
    """The unit to which its event should happen, or which it should affect."""
    return {"me": ME, "allies": ME, "anyone": ME, "other_allies": ALLY}.get(scope_of(ability)[1], DUMMY)


def _targets(ability: Ability) -> tuple[str, ...]:
    """Whom to use it on, by preference."""
    leaves_area = any(
        isinstance(each, parts.LeaveArea) and "allies" not in each.affects for each in ability.do
    )
    return (DUMMY, ALLY, ME) if is_harmful(ability) or leaves_area else (ALLY, ME, DUMMY)


def situations(fight: Sparring, ability: Ability) -> list[Situation]:
    use, vocabulary = ability.use, rules_of(fight.scene).vocabulary
    if isinstance(use, Activated):
        offers = [key for key, offer in fight.offers(ME, True).items() if offer.ability == ability.key]
        return [Situation(ME, key, _targets(ability)) for key in offers[:1]]
    subject = subject_of(ability)
    foe = ME if subject == DUMMY else DUMMY
    offers_of_subject = fight.offers(subject, override=True).values()
    attacking, attacked = (
        [Situation(unit, key, (target,)) for key in fight.attacks(unit, target)][:_MOST_OFFERS]
        for unit, target in ((subject, foe), (foe, subject))
    )
    moves = [
        Situation(subject, offer.id, (ME,)) for offer in offers_of_subject if offer.aiming.kind == "path"
    ][:1]
    rolls = [
        Situation(subject, offer.id, (subject,)) for offer in offers_of_subject if offer.group == "roll"
    ][:_MOST_ROLLS]
    saves = [_lend(foe, subject, "Test", parts.Save(save)) for save in vocabulary.saves]
    blows = list(_blows(vocabulary, foe, subject))
    if not isinstance(use, Triggered):
        conditions = [
            _lend(foe, subject, "Test", simple.GiveCondition(each.condition))
            for each in ability.do
            if isinstance(each, Immune)
        ]
        return [*conditions, *attacking, *attacked, *moves, *saves, *rolls, *blows]
    if use.on in ("was_moved", "pushed"):
        pusher, pushed = (subject, foe) if use.on in OF_THE_ATTACKER else (foe, subject)
        return [_lend(pusher, pushed, "Test push", simple.Push(100))]
    if use.on == "laid_mine":
        mine = parts.Trap(secret=True, do=(simple.Damage(),))
        return [_lend(subject, foe, "Test mine", mine, (ChooseArea("burst", 0),))]
    if use.on in OF_THE_ATTACKER:
        # Its owner has to outlast the blow to hear of it.
        victim = ALLY if foe == ME and use.on == "defeats" else foe
        return [*attacking, *_blows(vocabulary, subject, victim)]
    if vocabulary.events[use.on].has_attacker:
        push = _lend(foe, subject, "Test push", simple.Push(100))
        return saves if use.on.endswith("_save") else [*attacked, *blows, push]
    if use.on in ("moving", "moved", "entered"):
        return moves
    return [Situation(subject), *saves, *rolls, *attacked[:1], *blows]


def _blows(vocabulary: Vocabulary, unit: str, target: str) -> Iterator[Situation]:
    for amount in ("4", "1000"):
        for kind in vocabulary.damage_types:
            yield _lend(unit, target, "Test blow", simple.Damage(amount, kind))


def _lend(
    unit: str, target: str, name: str, effect: parts.Effect, choose: tuple[Choose, ...] = _ANYONE_IN_SIGHT
) -> Situation:
    lent = Ability(name, "lent for the trial", use=Activated(), choose=choose, do=(effect,))
    return Situation(unit, f"use:{lent.key}", (target,), lent)


def lend(fight: Sparring, situation: Situation) -> None:
    if situation.lent:
        unit = fight.state.units[situation.unit]
        sheet: Any = replace(unit.sheet, abilities=(*unit.sheet.abilities, situation.lent))
        fight.state = replace(fight.state, units=fight.state.units | {unit.id: replace(unit, sheet=sheet)})


def prepare(fight: Sparring, ability: Ability) -> list[str]:
    """Give the wounds and conditions that the ability asks for. Returns a sentence about each."""
    notes, subject = [], subject_of(ability)
    foe = ME if subject == DUMMY else DUMMY
    topic, vocabulary = scope_of(ability)[0], rules_of(fight.scene).vocabulary
    is_done_to_subject = topic in vocabulary.events and topic not in OF_THE_ATTACKER
    attacker, target = (foe, subject) if is_done_to_subject else (subject, foe)
    target = _targets(ability)[0] if isinstance(ability.use, Activated) else target
    roles = {"me": ME, "source": ME, "them": subject, "attacker": attacker, "target": target}
    wounds = (
        dict.fromkeys((ME, ALLY), 70)
        if any(isinstance(each, simple.Heal) for each in every_effect(ability.do))
        else {}
    )
    for test in (*ability.when, *(test for each in ability.choose for test in getattr(each, "where", ()))):
        if isinstance(test, Figure) and test.figure == "health" and test.at_most is not None:
            wounds[roles[test.who]] = test.at_most
        elif isinstance(test, Has) and test.name.casefold() in vocabulary.conditions:
            fight.send(do.SetCondition((roles[test.who],), test.name.casefold()))
            name = fight.state.units[roles[test.who]].name
            notes.append(f"{name} starts with {vocabulary.conditions[test.name.casefold()]}.")
    for unit_id, percent in wounds.items():
        _wound(fight, unit_id, percent)
        notes.append(f"{fight.state.units[unit_id].name} starts hurt.")
    return notes


def _wound(fight: Sparring, unit_id: str, percent: int) -> None:
    """A wound that would defeat it, or cost it an attack, is taken back and dealt again with other dice."""
    foe = ME if unit_id == DUMMY else DUMMY
    attacks = len(fight.attacks(unit_id, foe))
    for _ in range(_MOST_WOUNDS):
        before = fight.state
        if 100 * rules_of(fight.scene).health(fight.scene, before.units[unit_id]) <= percent:
            return
        fight.send(do.Damage((unit_id,), "2"))
        if fight.scene.defeated(fight.state.units[unit_id]) or len(fight.attacks(unit_id, foe)) < attacks:
            fight.state = before
