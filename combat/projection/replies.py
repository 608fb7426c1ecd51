"""Answer a browser's questions from what the asker knows."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.dice.notation import BadNotation
from combat.engine.acting import ActingUnit, commands, has_hand_tools, require_hand_tools
from combat.engine.actions import Action
from combat.engine.commands import Actor, Command
from combat.engine.controls import FollowUp
from combat.engine.display import ChoiceInput, Input
from combat.engine.fog.knowledge import knows_defences, knows_sheet
from combat.engine.limits import require_pattern
from combat.engine.offers import Direct, Offer, Pick
from combat.engine.planned_attacks import after_move
from combat.engine.refusals import Refusal, checked, refusal_of
from combat.engine.ruleset import Budget, Ruleset
from combat.engine.scene import Scene
from combat.engine.scenery.stand_ins import figures_of, with_stand_in
from combat.engine.state import S, State
from combat.hexes.scenery import piece_called
from combat.kit.placing import Placing
from combat.kit.templates import has_symmetric_cones, hexes_of
from combat.missions.definition import Mission
from combat.missions.sitreps import SITREPS
from combat.projection.audiences import audience_of
from combat.projection.drafts import sheet_schema
from combat.projection.forecasts import disclosed, forecast, likely_damage
from combat.projection.projecting import known_scene
from combat.projection.questions import (
    Aim,
    Alternative,
    AskAim,
    AskCopies,
    AskForecast,
    AskForms,
    AskFullSheet,
    AskHandTools,
    AskMissionForms,
    AskOffers,
    AskPlan,
    AskSheet,
    AskSuggestion,
    AskTemplate,
    Forms,
    HandTools,
    MaterialView,
    MissionForms,
    Offers,
    OfferView,
    Plan,
    PlannedMove,
    Question,
    Reply,
    SheetValues,
    SitrepChoice,
    SuggestedStep,
    Suggestion,
    Target,
    TemplateHexes,
    Unanswered,
)
from combat.projection.sheets import full_sheet
from combat.projection.unit_copies import copies_of
from combat.tactics.danger import danger_overlays
from combat.tactics.suggestions import suggested_actions
from combat.work import checkpoint


def reply_to(ruleset: Ruleset[S], state: State[S], actor: Actor, question: Question) -> Reply:
    truth = Scene(ruleset, state)
    try:
        match question:
            case AskForms():
                return forms_of(ruleset)
            case AskMissionForms():
                return _mission_forms()
            case AskSuggestion():
                return _suggestion(truth, actor)
            case AskTemplate():
                return TemplateHexes(hexes_of(question.template, has_symmetric_cones(state)))
            case AskCopies():
                return copies_of(truth, actor, question.units)
            case AskOffers():
                return _offers(truth, actor, question)
            case AskHandTools():
                return _hand_tools(truth, actor, question.unit)
            case AskFullSheet():
                return full_sheet(truth, actor, question.unit)
            case AskSheet():
                unit = _acting(truth, actor, question.unit, override=False).unit
                return SheetValues(msgspec.to_builtins(unit.sheet))
            case AskAim():
                acting = _acting(truth, actor, question.unit, question.override)
                return _aim(_moving(truth, acting, question.after)[1] if question.after else acting, question)
            case AskForecast():
                acting = _acting(truth, actor, question.unit, question.override)
                return forecast(_moving(truth, acting, question.move)[1])
            case AskPlan(after=PlannedMove() as move):
                acting = _acting(truth, actor, question.unit, question.override)
                walk, moved = _moving(truth, acting, move)
                return _joined(
                    walk, _plan(moved, _offer(moved, question.offer), question.pick, question.options)
                )
            case AskPlan():
                acting = _acting(truth, actor, question.unit, question.override)
                return _plan(acting, _offer(acting, question.offer), question.pick, question.options)
    except Refusal as refusal:
        return Unanswered(refusal.text)


@cache
def forms_of(ruleset: Ruleset[Any]) -> Forms:
    library = ruleset.library()
    return Forms(
        sheet=sheet_schema(ruleset),
        blank_sheet=msgspec.to_builtins(ruleset.read_sheet({})),
        house_rules=msgspec.json.schema(ruleset.house_rules_type),
        catalogue=library.catalogue,
        presets=library.presets,
        ready_made=library.ready_made,
        materials=materials_of(ruleset),
        hazards=ruleset._abilities.hazard_choices(),
    )


def materials_of(ruleset: Ruleset[Any]) -> tuple[MaterialView, ...]:
    strengths = ruleset._scenery.materials
    return tuple(
        MaterialView(name, str(strengths[name]) if name in strengths else None)
        for name in dict.fromkeys((*strengths, *ruleset.library().materials))
    )


@cache
def _mission_forms() -> MissionForms:
    sitreps = tuple(SitrepChoice(key, each.title, each.summary, each.rounds) for key, each in SITREPS.items())
    return MissionForms(msgspec.json.schema(Mission), sitreps)


def _hand_tools(truth: Scene[S], actor: Actor, unit_id: str) -> HandTools:
    require_hand_tools(truth, actor)
    ruleset, audience = truth.ruleset, audience_of(actor)
    known = known_scene(truth, audience)
    unit = known.unit(unit_id)
    reads_sheet = audience.is_gm or knows_sheet(audience.side, unit)
    abilities = ruleset._abilities.controls.adjustable(known, unit, reads_sheet)
    return HandTools(tuple(ruleset.damage_kinds), tuple(ruleset.conditions), abilities)


def _suggestion(truth: Scene[S], actor: Actor) -> Suggestion:
    if not actor.is_gm:
        raise Refusal("gm_only", "Only the GM can ask the autopilot.")
    return Suggestion(
        tuple(
            SuggestedStep(text, preview.path, preview.hexes, tuple(odds.target for odds in preview.attacks))
            for text, preview in suggested_actions(truth)
        )
    )


def _acting(truth: Scene[S], actor: Actor, unit_id: str, override: bool) -> ActingUnit[S]:
    return ActingUnit(truth, actor, unit_id, override, activate=True)


def _offers(truth: Scene[S], actor: Actor, question: AskOffers) -> Offers:
    known = known_scene(truth, audience_of(actor))
    unit = known.unit(question.unit)
    overlays = () if unit.aboard else tuple(truth.ruleset.overlays(known, unit))
    if not commands(actor, unit):
        return Offers((), overlays, (), unspent=False)
    acting = _acting(truth, actor, unit.id, question.override)
    scene = acting.scene
    budget = scene.ruleset.budget(scene, acting.unit) if scene.is_active(unit) else Budget()
    lifted: dict[str, bool] = {}
    offers = tuple(
        OfferView(
            id=offer.id,
            label=offer.label,
            icon=offer.icon,
            group=offer.group,
            aim=offer.aiming.kind,
            cost=offer.cost,
            hint=offer.hint,
            confirm=offer.confirm or offer.group == "attack",
            refused=refused,
            ability=offer.ability,
            free_by_hand=refused is not None and _is_free_by_hand(acting, offer, refused, lifted),
        )
        for offer, refused in ((each, _unusable(acting, each)) for each in _all_offers(acting))
    )
    return Offers(offers, overlays, budget.meters, budget.unspent and not scene.defeated(unit))


def _all_offers(acting: ActingUnit[S]) -> Iterator[Offer[S]]:
    yield from acting.offers()
    if has_hand_tools(acting.scene, acting.actor):
        yield from acting.scene.ruleset._abilities.controls.offers(acting.scene, acting.unit)


def _unusable(acting: ActingUnit[S], offer: Offer[S]) -> str | None:
    checkpoint()

    def check() -> None:
        if isinstance(offer.aiming, Direct) and offer.check is None:
            acting.preview(offer.aiming.whole)
            return
        acting.require_may_act(any_time=offer.group == "roll")
        if isinstance(offer.aiming, Placing):
            require_pattern(offer.aiming.spread.pattern)
        if offer.check is not None:
            offer.check()

    return refusal_of(check)


def _is_free_by_hand(acting: ActingUnit[S], offer: Offer[S], refused: str, lifted: dict[str, bool]) -> bool:
    """`lifted` remembers it by refusal, since all of a unit's weapons tend to share one."""
    if offer.group != "attack" or not has_hand_tools(acting.scene, acting.actor):
        return False
    if refused not in lifted and refusal_of(acting.require_may_act):
        lifted[refused] = False
    if refused not in lifted:
        # An attack's cost is checked before its target, so any pick will do.
        pick = Pick(unit=acting.unit.id, hex=acting.unit.at.neighbours()[0])
        try:
            action = _with_options(offer.aiming.action(acting.scene, acting.unit, pick), {"bend.free": True})
        except Refusal:
            return False
        lifted[refused] = action._is_bent() and refusal_of(lambda: acting.preview(action)) != refused
    return lifted[refused]


def _offer(acting: ActingUnit[S], offer_id: str) -> Offer[S]:
    for offer in _all_offers(acting):
        if offer.id == offer_id:
            return offer
    raise Refusal("no_offer", f"{acting.unit.name} can no longer do that.")


def _aim(acting: ActingUnit[S], question: AskAim) -> Aim:
    offer = _offer(acting, question.offer)
    scene, unit, aiming = acting.scene, acting.unit, offer.aiming
    targets = []
    for pick in aiming.picks(scene, unit) if aiming.kind == "unit" else ():
        plan = _plan(acting, offer, pick, question.options, with_inputs=False)
        chance = next((odds.chance for odds in plan.attacks if odds.target == pick.unit), None)
        targets.append(Target(pick.unit or "", chance, plan.refused))
    if question.danger and aiming.kind == "path":
        hexes = [unit.at, *(pick.hex for pick in aiming.picks(scene, unit) if pick.hex)]
        overlays = danger_overlays(scene, unit, hexes)
    elif question.options.get("bend.range"):
        # An offer draws its own range, which is not that of the bent attack.
        overlays = []
    else:
        overlays = [*(offer.shows() if offer.shows else ()), *aiming.overlays(scene, unit)]
    return Aim(
        overlays=tuple(overlay for overlay in overlays if overlay.hexes),
        targets=tuple(targets),
        suggestions=tuple(aiming.suggestions(scene, unit)),
        can_turn=aiming.can_turn(),
    )


def _plan(
    acting: ActingUnit[S], offer: Offer[S], pick: Pick, options: dict[str, Any], with_inputs: bool = True
) -> Plan:
    checkpoint()
    inputs: tuple[Input, ...] = ()
    try:
        pointed = with_stand_in(acting.scene, acting.unit, pick.unit)
        piece = None if pointed is acting.scene else piece_called(pick.unit)
        action = offer.aiming.action(pointed, acting.unit, pick)
        if piece and not action._scenery_target(acting.scene):
            raise Refusal("no_target", f"{offer.label} cannot be aimed at scenery.")
        if with_inputs:
            inputs = _inputs(acting, action)
        if options:
            action = _with_options(action, options)
            inputs = _inputs(acting, action) if with_inputs else ()
        preview = acting.preview(action)
    except (Refusal, BadNotation) as refusal:
        sketch = offer.aiming.sketch(acting.scene, acting.unit, pick)
        return Plan(None, refused=str(refusal), hexes=sketch, inputs=inputs)
    return Plan(
        command=_command(acting, action),
        path=preview.path,
        footprint=preview.footprint,
        cost=preview.cost,
        provokes=preview.provokes,
        hexes=preview.hexes,
        attacks=tuple(disclosed(acting, pointed.unit(odds.target), odds) for odds in preview.attacks),
        notes=(figures_of(pointed, piece), *preview.notes) if piece else preview.notes,
        inputs=inputs,
        alternatives=tuple(Alternative(label, _command(acting, other)) for label, other in preview.instead),
        follow_up=_follow_up(acting, offer) if with_inputs else None,
        damage=likely_damage(acting, action, preview) if with_inputs else (),
    )


def _moving(truth: Scene[S], acting: ActingUnit[S], move: PlannedMove) -> tuple[Plan, ActingUnit[S]]:
    """The plan of a move, and the unit as that would leave it."""
    offer = _offer(acting, move.offer)
    if offer.aiming.kind != "path":
        raise Refusal("no_path", f"{offer.label} is not a move.")
    action = _with_options(offer.aiming.action(acting.scene, acting.unit, move.pick), move.options)
    preview = acting.preview(action)
    walk = Plan(
        _command(acting, action),
        path=preview.path,
        footprint=preview.footprint,
        cost=preview.cost,
        provokes=preview.provokes,
        notes=preview.notes,
    )
    return walk, after_move(truth, acting, action)


def _joined(walk: Plan, attack: Plan) -> Plan:
    def after_walk(command: dict[str, Any]) -> dict[str, Any]:
        return {"do": "move_and_attack", "move": walk.command, "attack": command | {"activate": False}}

    return replace(
        attack,
        command=attack.command and after_walk(attack.command),
        path=walk.path + attack.path[1:],
        footprint=attack.footprint or walk.footprint,
        cost=walk.cost,
        provokes=walk.provokes + attack.provokes,
        notes=walk.notes + attack.notes,
        alternatives=tuple(Alternative(each.label, after_walk(each.command)) for each in attack.alternatives),
        follow_up=None,
    )


def _follow_up(acting: ActingUnit[S], offer: Offer[S]) -> FollowUp | None:
    scene = acting.scene
    if offer.ability is None or not has_hand_tools(scene, acting.actor):
        return None
    return scene.ruleset._abilities.controls.follow_up(scene, acting.unit, offer.ability)


def _inputs(acting: ActingUnit[S], action: Action[S]) -> tuple[Input, ...]:
    scene = acting.scene_for(action)
    inputs = action.inputs(scene)
    if has_hand_tools(scene, acting.actor):
        inputs += action._hand_inputs(scene)
    if acting.actor.is_gm:
        return inputs + action.gm_inputs()
    if all(knows_defences(acting.scene.state, acting.unit.side, unit) for unit in acting.scene.units):
        return inputs
    return tuple(_without_chances(each) for each in inputs)


def _without_chances(field: Input) -> Input:
    if not isinstance(field, ChoiceInput):
        return field
    return replace(field, choices=tuple(replace(choice, chance=None) for choice in field.choices))


def _with_options(action: Action[S], options: dict[str, Any]) -> Action[S]:
    """An emptied field goes back to its default. What the offer itself decides cannot be changed."""
    fields = msgspec.to_builtins(action)
    for place, value in options.items():
        name, _, member = place.partition(".")
        if name not in fields or name in ("do", "unit") or (member and not isinstance(fields[name], dict)):
            continue
        holder, key = (fields[name], member) if member else (fields, name)
        if value == "":
            holder.pop(key, None)
        else:
            holder[key] = value
    return checked(fields, type(action))


def _command(acting: ActingUnit[S], command: Command) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(command)
    return fields | {"activate": acting.activates, "override": acting.override}
