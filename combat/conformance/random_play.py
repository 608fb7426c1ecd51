"""Legal play with no plan, through the same questions that a browser asks."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from combat.engine import exploring, groups, turns
from combat.engine.acting import ActingUnit
from combat.engine.commands import GM, Actor
from combat.engine.display import ChoiceInput, Input, NumberInput, ToggleInput
from combat.engine.offers import Pick
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.scenery import has_materials, pieces_within
from combat.projection.questions import AskOffers, AskPlan, Offers, OfferView, Plan
from combat.projection.replies import reply_to

_WEIGHTS = {"attack": 12, "move": 5, "action": 1, "free": 0.5, "roll": 0.2}
_PICKS_TRIED = 4
_ENDS_EARLY = 0.1
_GM_STEPS_IN = 0.05
_WAKES_WHEN_QUIET = 0.25


class Decision(NamedTuple):
    """`question` and `plan` are there when the command came from an offer."""

    actor: Actor
    command: dict[str, Any]
    question: AskPlan | None = None
    plan: Plan | None = None


def commander(scene: Scene[S], unit: Unit[S]) -> Actor:
    if unit.side in scene.state.settings.seated:
        return Actor("player", unit.controller or "player", unit.side, "Player")
    return GM


def random_decision(scene: Scene[S], chooser: random.Random) -> Decision | None:
    """The next command of a running fight, or None when nobody has one."""
    state = scene.state
    if prompt := state.prompt:
        answer = {"do": "answer", "choice": chooser.choice(prompt.choices).id, "token": prompt.token}
        return Decision(commander(scene, scene.unit(prompt.unit)), answer)
    if decision := _about_groups(scene, chooser):
        return decision
    if state.turn.active is None:
        choosable = [unit for unit in state.units.values() if turns.is_choosable(scene, unit)]
        if not choosable:
            return None
        unit = chooser.choice(choosable)
        return Decision(commander(scene, unit), {"do": "activate", "unit": unit.id})
    active = scene.unit(state.turn.active)
    unit = chooser.choice([active, *(other for other in scene.units if other.readied is not None)])
    if chooser.random() >= _ENDS_EARLY and (decision := next(_actions(scene, unit, chooser), None)):
        return decision
    return Decision(commander(scene, active), {"do": "end_turn", "token": turns.turn_token(state)})


def _about_groups(scene: Scene[S], chooser: random.Random) -> Decision | None:
    """While any group lies dormant, the GM now and then passes a side, explores, or wakes or puts units to sleep."""
    state, dormant = scene.state, groups.dormant_units(scene)
    awake = [unit for unit in scene.units if not unit.dormant]
    if state.turn.resumes:
        if dormant and chooser.random() < _WAKES_WHEN_QUIET:
            return _setting_dormant(scene, chooser.choice(dormant), False)
        walk = next(_actions(scene, chooser.choice(awake), chooser), None) if awake else None
        return walk or Decision(GM, {"do": "say", "text": "Nothing stirs."})
    if not dormant:
        return None
    if exploring.is_quiet(scene) and chooser.random() < _WAKES_WHEN_QUIET:
        return Decision(GM, {"do": "explore"})
    if chooser.random() >= _GM_STEPS_IN or not (active := state.units.get(state.turn.active or "")):
        return None
    passing = Decision(GM, {"do": "pass", "side": active.side})
    opponents = [unit for unit in scene.units if unit.side not in state.settings.seated]
    chosen = chooser.choice(opponents or dormant)
    return chooser.choice([passing, _setting_dormant(scene, chosen, not chosen.dormant)])


def _setting_dormant(scene: Scene[S], unit: Unit[S], dormant: bool) -> Decision:
    keys = [each.id for each in groups.group_of(scene, unit)]
    return Decision(GM, {"do": "edit_units", "units": keys, "dormant": dormant})


def _actions(scene: Scene[S], unit: Unit[S], chooser: random.Random) -> Iterator[Decision]:
    actor = commander(scene, unit)
    listed = reply_to(scene.ruleset, scene.state, actor, AskOffers(unit.id))
    usable = [offer for offer in listed.offers if offer.refused is None] if isinstance(listed, Offers) else []
    if all(offer.group in ("free", "roll") for offer in usable) and chooser.random() < 0.7:
        return
    acting = ActingUnit(scene, actor, unit.id, override=False, activate=True)
    aimings = {offer.id: offer.aiming for offer in acting.offers()}
    # What is only text has no effect to check.
    for offer in sorted(
        (each for each in usable if each.id in aimings), key=lambda each: _random_rank(each, chooser)
    ):
        picks = list(aimings[offer.id].picks(acting.scene, unit))
        picks += _at_scenery(acting.scene, unit, chooser) if offer.aim == "unit" else ()
        chooser.shuffle(picks)
        if offer.aim == "path" and chooser.random() < 0.7:
            picks.sort(key=lambda pick: _to_enemy(acting.scene, unit, pick))
        for pick in picks[: None if offer.aim == "unit" else _PICKS_TRIED]:
            question = AskPlan(unit.id, offer.id, pick)
            plan = reply_to(scene.ruleset, scene.state, actor, question)
            if isinstance(plan, Plan) and plan.inputs and chooser.random() < 0.4:
                question = AskPlan(unit.id, offer.id, pick, _option(chooser.choice(plan.inputs), chooser))
                plan = reply_to(scene.ruleset, scene.state, actor, question)
            if isinstance(plan, Plan) and plan.command is not None:
                yield Decision(actor, plan.command, question, plan)


def _at_scenery(scene: Scene[S], unit: Unit[S], chooser: random.Random) -> list[Pick]:
    near = pieces_within(scene.board, unit.at.within(3)) if has_materials(scene.board) else []
    return [Pick(unit=chooser.choice(near).id)] if near else []


def _random_rank(offer: OfferView, chooser: random.Random) -> float:
    return chooser.expovariate(_WEIGHTS[offer.group])


def _to_enemy(scene: Scene[S], unit: Unit[S], pick: Pick) -> int:
    return min((enemy.at.distance(pick.hex or unit.at) for enemy in scene.enemies_of(unit)), default=0)


def _option(field: Input, chooser: random.Random) -> dict[str, Any]:
    match field:
        case ToggleInput():
            return {field.field: not field.value}
        case NumberInput():
            return {
                field.field: chooser.randint(
                    max(field.minimum, -2), max(field.minimum, min(field.maximum, 4))
                )
            }
        case ChoiceInput() if field.choices:
            return {field.field: chooser.choice(field.choices).id}
    return {}
