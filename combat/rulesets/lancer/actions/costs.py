"""What actions cost. A turn has a move and either two different quick actions or one full action.

A unit may take one reaction in each turn, and each kind of reaction once a round.
"""

from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.queries.holding import held_by, lasting_on
from combat.abilities.queries.standing import (
    granted,
    refuse_if_forbidden,
    with_bonus,
)
from combat.abilities.records import Lasting
from combat.abilities.resolution.deeds import announce_action
from combat.abilities.resolution.lasting import end_lasting
from combat.engine.actions import Action, Preview
from combat.engine.display import Meter
from combat.engine.fight import Fight
from combat.engine.groups import require_awake
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Budget
from combat.engine.scene import Scene
from combat.engine.turns import turn_token
from combat.rulesets.lancer.conditions import end_hidden, has_condition, is_abandoned, refuse_if
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Salvo, Sheet

_PREPARED = "Prepare"
_BASIC = ("Boost", "Ram", "Grapple", "Improvised attack")


def cost_label(cost: str) -> str:
    return cost.replace("_", " ").capitalize()


def actions_left(unit: Combatant) -> int:
    turn = unit.sheet.turn
    return (1 if turn.reeling and not turn.steadied else 2) - turn.spent


def _allowances(scene: Scene[Sheet], unit: Combatant) -> list[Lasting]:
    return (
        [each for each in lasting_on(scene, unit.id) if each.allows not in ("", "quick_reaction")]
        if scene.state.lasting
        else []
    )


def allowance_for(scene: Scene[Sheet], unit: Combatant, cost: Cost, name: str) -> Lasting | None:
    """What makes this action free, the narrowest first. A free action may repeat one of the turn's."""
    held = _allowances(scene, unit)
    words = (
        (name, *{"quick": ("quick",), "quick_tech": ("quick tech", "quick")}.get(cost, ())) if held else ()
    )
    words = (name, "ram or grapple", *words[1:]) if name in ("Ram", "Grapple") else words
    return next(
        (each for word in words for each in held if normalised(each.allows) == normalised(word)), None
    )


def boost_left(unit: Combatant) -> int:
    return 0 if has_condition(unit, "slowed") else unit.sheet.turn.boosted


def speed_of(scene: Scene[Sheet], unit: Combatant) -> int:
    return with_bonus(scene, unit, "speed", unit.sheet.speed)


def movement_left(scene: Scene[Sheet], unit: Combatant) -> int:
    turn, speed = unit.sheet.turn, speed_of(scene, unit)
    standard = 0 if turn.reeling else max(0, speed - turn.moved)
    return standard + boost_left(unit) if scene.rationed(unit) else speed


def budget(scene: Scene[Sheet], unit: Combatant) -> Budget:
    turn, moves = unit.sheet.turn, movement_left(scene, unit)
    actions = actions_left(unit) + turn.extra_action + len(_allowances(scene, unit))
    meters = [
        Meter("Move", moves, max(moves, speed_of(scene, unit)), "accent"),
        Meter("Quick actions", actions, max(2, actions), "accent", pips=True),
    ]
    if turn.techs:
        meters.append(Meter("Full Tech", turn.techs, 2, "info", pips=True))
    cannot_act = is_abandoned(unit) or not {"stunned", "shut_down", "absent"}.isdisjoint(unit.sheet.statuses)
    return Budget(tuple(meters), bool(actions or turn.techs or turn.salvo.second) and not cannot_act)


def update_turn(fight: Fight[Sheet], unit: Combatant, **fields: Any) -> Combatant:
    return fight.write(unit, turn=replace(fight.unit(unit.id).sheet.turn, **fields))


def require_able(unit: Combatant, doing: str = "act") -> None:
    refuse_if(unit, doing, "destroyed")
    if is_abandoned(unit):
        refuse_if(unit, doing, "unmanned")
    refuse_if(unit, doing, "stunned", "absent")


def require_reaction(scene: Scene[Sheet], unit: Combatant, name: str, once_a_round: bool = True) -> None:
    require_awake(scene, unit)
    require_able(unit, "react")
    refuse_if(unit, "react", "jammed", "braced")
    refuse_if_forbidden(scene, unit, "react")
    _require_basic(scene, unit, name)
    traits = ("acts_in_grapple", *["braces_in_grapple"] * (name == "Brace"))
    if grapples_of(scene, unit) and not any(granted(scene, unit, each) for each in traits):
        raise Refusal("grappled", f"{unit.name} is in a grapple, so it cannot react.")
    if scene.free_play:
        return
    if unit.readied is not None and name != _PREPARED:
        raise Refusal("prepared", f"{unit.name} holds a prepared action. It must drop that to react.")
    more = with_bonus(scene, unit, "overwatches", 0) if name == "Overwatch" else 0
    if once_a_round and unit.sheet.round.reactions.count(name) > more:
        raise Refusal("reacted", f"{unit.name} has already used {name} this round.")
    if unit.sheet.round.reacted_in == turn_token(scene.state):
        raise Refusal("reacted", f"{unit.name} has already taken a reaction this turn.")


def spend_reaction(
    fight: Fight[Sheet], unit: Combatant, name: str, kinds: tuple[str, ...] = (), target: str | None = None
) -> None:
    announce_action(fight, unit, (name, "reaction", *kinds), target)
    end_hidden(fight, unit)
    if not fight.free_play:
        so_far = fight.unit(unit.id).sheet.round
        used = (*so_far.reactions, name)
        fight.write(unit, round=replace(so_far, reactions=used, reacted_in=_reacted_in(fight, unit)))


def _reacted_in(scene: Scene[Sheet], unit: Combatant) -> str:
    """The turn's token once its reactions are used up. Until then, it has a mark for each that has been taken."""
    token, before = turn_token(scene.state), scene.unit(unit.id).sheet.round.reacted_in
    taken = 1 + (before.count("+") if before.rstrip("+") == token else 0)
    return token + "+" * taken * (taken < with_bonus(scene, unit, "reactions", 1))


def require_nothing_prepared(scene: Scene[Sheet], unit: Combatant, doing: str) -> None:
    if scene.rationed(unit) and _is_bound_by_prepare(scene, unit):
        raise Refusal("prepared", f"{unit.name} holds a prepared action. It must drop that to {doing}.")


def _is_bound_by_prepare(scene: Scene[Sheet], unit: Combatant) -> bool:
    """An ability that gives a quick action as a reaction also sets `readied`, and forbids nothing."""
    return (
        unit.readied is not None
        and scene.rules(HouseRules).strict_prepare
        and not any(each.allows == "quick_reaction" for each in lasting_on(scene, unit.id))
    )


def drop_prepared_by_acting(fight: Fight[Sheet], unit: Combatant) -> None:
    if not _is_bound_by_prepare(fight, fight.unit(unit.id)):
        drop_prepared(fight, unit)


def drop_prepared(fight: Fight[Sheet], unit: Combatant) -> None:
    if fight.unit(unit.id).readied is not None:
        fight.tell(fight.update(unit, readied=None), " gives up its prepared action.", tone="warn")


def is_unarmed_drone(unit: Combatant) -> bool:
    """Whatever it does is one of its owner's abilities. The same goes for a deployable."""
    sheet = unit.sheet
    return bool(unit.deployed_by) and not (sheet.activations or sheet.weapons or sheet.features)


def require_action(scene: Scene[Sheet], action: Action[Sheet], cost: Cost, name: str) -> None:
    """Refuse unless the unit is able to take the action called `name`, and can pay for it."""
    unit = scene.unit(action.unit)
    require_able(unit)
    if cost not in ("free", "protocol", "none") or name == "Overcharge":
        _require_basic(scene, unit, name)
    if cost in ("quick_tech", "full_tech"):
        refuse_if(unit, "take tech actions", "jammed")
        if cause := granted(scene, unit, "no_tech"):
            raise Refusal("forbidden", f"{unit.name} cannot take tech actions, because of {cause}.")
    if is_unarmed_drone(unit) and not action.override:
        raise Refusal("no_actions", f"{unit.name} takes no actions of its own.")
    if cost != "reaction" and not action.override:
        refuse_if_forbidden(scene, unit, "act")
    if cost == "reaction":
        if not action.override:
            _require_in_fight(scene, unit)
            require_reaction(scene, unit, name)
    elif scene.rationed(unit):
        require_nothing_prepared(scene, unit, "act")
        if not allowance_for(scene, unit, cost, name):
            require_actions_left(unit, cost, name)
    elif scene.unrationed == unit.id and unit.readied is not None and not action.override:
        if cost not in ("quick", "quick_tech"):
            raise Refusal("not_readied", "Only a quick action can be prepared.")
        # A Prepare that Overcharge paid for is not in `taken`, and may repeat an action.
        if _PREPARED in unit.sheet.turn.taken:
            _require_different(unit, name)
        require_reaction(scene, unit, _PREPARED)


def _require_basic(scene: Scene[Sheet], unit: Combatant, name: str) -> None:
    if name not in _BASIC and (cause := granted(scene, unit, "basic_actions_only")):
        shields = {each.item for each in unit.sheet.features if each.item and "shield" in each.tags}
        if not any(
            held.ability.name == name and held.ability.item in shields for held in held_by(scene, unit)
        ):
            raise Refusal("forbidden", f"{unit.name} cannot use {name}, because of {cause}.")


def _require_in_fight(scene: Scene[Sheet], unit: Combatant) -> None:
    """The engine skips these checks for an action that can be taken at any time, so a reaction makes them here."""
    if scene.state.phase == "setup":
        raise Refusal("not_started", "The fight has not started yet.")
    if unit.hidden:
        raise Refusal("hidden", f"{unit.name} is hidden and out of play. Reveal it first.")
    require_awake(scene, unit)


def require_actions_left(unit: Combatant, cost: Cost, name: str) -> None:
    turn, left = unit.sheet.turn, actions_left(unit)
    allowed = ("quick", "quick_tech", *("full", "full_tech") * turn.steadied)
    if turn.reeling and (cost not in allowed or left < 1):
        raise Refusal("braced", f"{unit.name} braced, so this turn is a single quick action.")
    if cost in ("full", "full_tech") and left < 2:
        raise Refusal("spent", f"{name} is a full action, and {unit.name} has already acted this turn.")
    if cost == "protocol" and turn.stirred:
        raise Refusal("too_late", "A protocol comes at the start of a turn, before moving or acting.")
    if cost == "protocol" and name in turn.taken:
        raise Refusal("repeated", f"{unit.name} has already used {name} this turn.")
    if cost in ("quick", "quick_tech") and not (turn.extra_action or (cost == "quick_tech" and turn.techs)):
        if left < 1:
            raise Refusal("spent", f"{unit.name} has no action left this turn.")
        _require_different(unit, name)


def _require_different(unit: Combatant, name: str) -> None:
    if name in unit.sheet.turn.taken:
        raise Refusal("repeated", f"{unit.name} has used {name} in its turn; its quick actions must differ.")


def spend_action(
    fight: Fight[Sheet], action: Action[Sheet], cost: Cost, name: str, kinds: tuple[str, ...] = ()
) -> Combatant:
    """`kinds` are further words for abilities to know it by."""
    unit, target = fight.unit(action.unit), getattr(action, "target", None)
    turn, kinds = unit.sheet.turn, (name, *cost.split("_"), *kinds)
    if not action.override and (cost == "reaction" or fight.unrationed == unit.id):
        spend_reaction(fight, unit, name if cost == "reaction" else _PREPARED, kinds, target)
        return fight.unit(unit.id)
    announce_action(fight, unit, ("action", *kinds), target)
    if not (action.override or fight.free_play):
        drop_prepared_by_acting(fight, unit)
        if cost == "quick_tech" and turn.techs:
            turn = replace(turn, techs=turn.techs - 1)
        elif allowance := allowance_for(fight, unit, cost, name):
            end_lasting(fight, allowance)
        elif cost in ("quick", "quick_tech") and turn.extra_action:
            turn = replace(turn, extra_action=False)
        else:
            price = {"quick": 1, "quick_tech": 1, "full": 2, "full_tech": 2}.get(cost, 0)
            turn = replace(turn, spent=turn.spent + price, taken=(*turn.taken, name))
        fight.write(unit, turn=replace(turn, stirred=turn.stirred or cost != "protocol", salvo=Salvo()))
    return fight.unit(unit.id)


def require_quick_action_within(scene: Scene[Sheet], unit: Combatant, name: str) -> None:
    """For one that is taken in the middle of another action, as when an attack has hit."""
    require_able(unit)
    if not (scene.free_play or scene.is_active(unit)):
        raise Refusal("not_its_turn", f"{name} takes a quick action, and it is not {unit.name}'s turn.")
    if not scene.free_play:
        require_nothing_prepared(scene, unit, "act")
        require_actions_left(unit, "quick", name)


def spend_quick_action_within(fight: Fight[Sheet], unit: Combatant, name: str) -> None:
    """The Skirmish or Barrage that it interrupts goes on."""
    turn = fight.unit(unit.id).sheet.turn
    if turn.extra_action:
        update_turn(fight, unit, extra_action=False)
    elif not fight.free_play:
        update_turn(fight, unit, spent=turn.spent + 1, taken=(*turn.taken, name))


class PaidAction(Action[Sheet], frozen=True, kw_only=True):
    """An action with a single cost, which is checked before its preview and paid before its effect."""

    can_be_readied = True

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        """Its cost, and the name under which it can be taken once a turn."""
        raise NotImplementedError

    def kinds(self) -> tuple[str, ...]:
        """Further words for abilities to know it by."""
        return ()

    def require_available(self, scene: Scene[Sheet]) -> None:
        """Refuse for any reason that does not depend on the target."""
        require_action(scene, self, *self.cost_and_name(scene))

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        raise NotImplementedError

    def preview(self, scene: Scene[Sheet]) -> Preview:
        self.require_available(scene)
        return self.preview_effect(scene, scene.unit(self.unit))

    def perform(self, fight: Fight[Sheet]) -> None:
        self.perform_effect(fight, spend_action(fight, self, *self.cost_and_name(fight), self.kinds()))


class MechAction(PaidAction, frozen=True, kw_only=True):
    def require_available(self, scene: Scene[Sheet]) -> None:
        if scene.unit(self.unit).sheet.kind != "mech":
            raise Refusal("not_a_mech", "Only a mech can do that.")
        super().require_available(scene)
