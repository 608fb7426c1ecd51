"""One command in; a new state and log entries out, or a refusal."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, Generic, NamedTuple, get_args

from combat.dice.notation import BadNotation
from combat.dice.rolling import Dice, ImpossibleFace
from combat.engine import acting, chat, crew, exploring, impassable, requests, standing_orders, turns
from combat.engine import commands as do
from combat.engine.actions import Action
from combat.engine.carried_light import SwitchLight
from combat.engine.commands import GM, Actor, Command
from combat.engine.fight import NO, YES, Fight
from combat.engine.fog.memory import remembered
from combat.engine.gm import (
    board,
    lights,
    missions,
    props,
    scenery,
    settings,
    several_units,
    turn_order,
    units,
)
from combat.engine.handling.actions import HANDLING_ACTIONS
from combat.engine.handling.props import follow_carriers
from combat.engine.log import Entry
from combat.engine.missions import actions as mission_actions
from combat.engine.missions import events
from combat.engine.planned_attacks import move_and_attack, take_planned_attack
from combat.engine.refusals import Refusal, checked
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.sheets import following
from combat.engine.state import S, State


class Outcome(NamedTuple, Generic[S]):
    """`irreversible` says that something was rolled, asked or stumbled on."""

    state: State[S]
    entries: tuple[Entry, ...]
    irreversible: bool = False


def read_command(ruleset: Ruleset[S], raw: Any) -> Command:
    kinds = _command_kinds(ruleset)
    verb = raw.get("do") if isinstance(raw, dict) else None
    if not isinstance(verb, str):
        raise Refusal("malformed", 'A command is an object that says what to "do".')
    if verb not in kinds:
        raise Refusal("unknown_command", f'{ruleset.title} has no command "{verb[:40]}".')
    if "dice" in raw:
        raise Refusal("scripted_dice", "The server rolls the dice at a live table.")
    return checked(raw, kinds[verb])


def resolve(
    ruleset: Ruleset[S], state: State[S], command: Command, dice: Dice, actor: Actor = GM
) -> Outcome[S] | Refusal:
    fight = Fight(ruleset, state, dice)
    try:
        refuse_spectators(actor)
        _apply(fight, actor, command)
        if isinstance(command, do.Say):
            fight.run()
        else:
            _finish(Scene(ruleset, state), fight)
    except Refusal as refusal:
        # Its traceback would hold the caller and the whole fight in a cycle.
        return refusal.with_traceback(None)
    except (BadNotation, ImpossibleFace) as error:
        return Refusal("bad_dice", str(error))
    return Outcome(fight.state, tuple(fight.entries), fight.irreversible)


def _finish(before: Scene[S], fight: Fight[S]) -> None:
    """Run what a command has left to do, and all that follows any command. A planned attack comes after that."""
    planned, told = take_planned_attack(fight), 0
    while True:
        fight.run()
        fight.unrationed = None
        _drop_orphaned_prompt(fight)
        crew.settle(fight)
        follow_carriers(fight)
        impassable.settle(fight)
        exploring.after_command(fight)
        # A round that began just now may have revealed a machine.
        crew.settle(fight)
        follow_carriers(fight)
        _remember(before, fight, fight.entries[told:])
        if planned is None:
            return
        moved, told = Scene(fight.ruleset, fight.state), len(fight.entries)
        planned.resume(before, fight)
        before, planned = moved, None


def refuse_spectators(actor: Actor) -> None:
    if actor.role == "spectator":
        raise Refusal("spectator", "Spectators can only watch.")


@cache
def _command_kinds(ruleset: Ruleset[Any]) -> dict[str, type[Command]]:
    kinds = (
        *get_args(do.SharedCommand),
        acting.Delay,
        SwitchLight,
        *mission_actions.ACTIONS,
        do.FollowRoster,
    )
    kinds = (*kinds, *HANDLING_ACTIONS, *ruleset._abilities.commands, *ruleset.actions)
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def _apply(fight: Fight[S], actor: Actor, command: Command) -> None:
    match command:
        case Action():
            acting.act(fight, actor, command)
        case do.MoveAndAttack():
            move_and_attack(fight, actor, command, partial(read_command, fight.ruleset))
        case do.Say():
            chat.say(fight, actor, command)
        case do.Answer():
            _answer(fight, actor, command)
        case do.EndTurn():
            _end_turn(fight, actor, command)
        case do.Activate():
            _activate(fight, actor, command)
        case do.GiveOrders():
            standing_orders.give(fight, actor, command)
        case do.Place():
            units.place(fight, actor, command)
        case do.HandCommand():
            requests.change_or_ask(fight, actor, command)
        case do.SettleRequests():
            requests.settle(fight, actor, command, partial(read_command, fight.ruleset))
        case do.FollowRoster():
            following.follow(fight, actor, command)
        case do.GmCommand() if actor.is_gm:
            before = fight.state
            _apply_gm_command(fight, command)
            missions.follow_up(fight, actor, command, before)
        case _:
            raise Refusal("gm_only", "Only the GM can do that.")


def _apply_gm_command(fight: Fight[S], command: do.GmCommand) -> None:
    # These queue steps, which must not get between a prompt and the step that waits for its answer.
    if isinstance(command, do.StartCombat | do.EndCombat | do.GiveTurn | do.PassTurns | do.Explore):
        acting.require_no_prompt(fight)
    match command:
        case do.StartCombat():
            turn_order.start_combat(fight, command)
        case do.EndCombat():
            turn_order.end_combat(fight, command)
        case do.Pause():
            turn_order.pause(fight, command)
        case do.Reorder():
            turn_order.reorder(fight, command)
        case do.GiveTurn():
            turn_order.give_turn(fight, command)
        case do.SetAutopilot():
            turn_order.set_autopilot(fight, command)
        case do.PassTurns():
            turn_order.pass_turns(fight, command)
        case do.Explore():
            exploring.begin(fight)
        case do.EditUnits():
            several_units.edit(fight, command)
        case do.SetEvents():
            events.set_events(fight, command.events)
        case do.RunEvent():
            events.run_by_hand(fight, command.event)
        case do.MissionCommand():
            missions.apply(fight, command)
        case do.Paint():
            board.paint(fight, command)
        case do.SetEdge():
            board.set_edge(fight, command)
        case do.SwitchLights():
            lights.switch_lights(fight, command.lighting, command.lamps)
        case do.SetLamp():
            lights.set_lamp(fight, command)
        case do.PutProp():
            props.put_prop(fight, command)
        case do.RemoveProp():
            props.remove_prop(fight, command)
        case do.SetPin():
            props.set_pin(fight, command)
        case do.SetMaterials():
            scenery.set_materials(fight, command)
        case do.ChangeScenery():
            scenery.change(fight, command)
        case do.PaintFog():
            board.paint_fog(fight, command)
        case do.Configure():
            settings.configure(fight, command)
        case do.AddUnits():
            units.add(fight, command)
        case do.RemoveUnits():
            units.remove(fight, command)
        case do.HideUnits():
            units.hide(fight, command)
        case do.EditUnit():
            units.edit(fight, command)


def _answer(fight: Fight[S], actor: Actor, command: do.Answer) -> None:
    prompt = fight.state.prompt
    if prompt is None or command.token not in (None, prompt.token):
        raise Refusal("stale", "That question is no longer open.")
    if not acting.commands(actor, fight.unit(prompt.unit)) or command.unit not in (None, prompt.unit):
        raise Refusal("not_yours", "That question is for someone else.")
    acting.require_no_pause(fight, actor)
    ids = [choice.id for choice in prompt.choices]
    choice = ids[0] if command.choice == YES.id and YES.id not in ids else command.choice
    named = [each.id for each in prompt.choices if _is_called(each.label, choice)]
    choice = named[0] if choice not in ids and len(named) == 1 else choice
    if choice not in ids:
        raise Refusal("no_choice", f"Answer with one of: {', '.join(ids)}.")
    if command.remember:
        standing_orders.remember(fight, fight.unit(prompt.unit), choice)
    fight.answer(choice)


def _is_called(label: str, name: str) -> bool:
    """A label may go on, after a colon, to say what the choice does."""
    return bool(name) and name.casefold() in (label.casefold(), label.partition(":")[0].casefold())


def _drop_orphaned_prompt(fight: Fight[S]) -> None:
    """A unit that the GM has removed or hidden can answer nothing, so it declines."""
    prompt = fight.state.prompt
    if prompt is not None and (prompt.unit not in fight.state.units or fight.unit(prompt.unit).hidden):
        ids = [choice.id for choice in prompt.choices]
        fight.answer(NO.id if NO.id in ids else ids[0])
        fight.run()


def _end_turn(fight: Fight[S], actor: Actor, command: do.EndTurn) -> None:
    _require_play(fight, actor)
    unit = fight.state.units.get(fight.state.turn.active or "")
    if unit is None and fight.state.turn.choosing == (actor.side or fight.state.turn.choosing):
        raise Refusal("no_turn", "Nobody has the turn. Activate a unit first.")
    if unit is None or not acting.commands(actor, unit) or command.unit not in (None, unit.id):
        raise Refusal("not_your_turn", "It is not your turn.")
    if command.token not in (None, turns.turn_token(fight.state)):
        raise Refusal("stale", "That turn has already ended.")
    turns.end_turn(fight, unit)


def _activate(fight: Fight[S], actor: Actor, command: do.Activate) -> None:
    unit = acting.commanded(fight, actor, command.unit)
    _require_play(fight, actor)
    turn = fight.state.turn
    if turns.is_choosable(fight, unit):
        fight.change_turn(passing=turns.without(turn.passing, unit.id))
        turns.begin_turn(fight, unit)
    elif unit.id in turn.delayed:
        fight.change_turn(delayed=turns.without(turn.delayed, unit.id))
        fight.tell(unit, " stops waiting.")
    elif not turns.has_turn_left(fight, unit):
        raise Refusal("no_turn", f"{unit.name} has no turn left this round.")
    else:
        raise Refusal("not_your_turn", f"It is not {unit.name}'s side's pick.")


def _require_play(fight: Fight[S], actor: Actor) -> None:
    acting.require_no_prompt(fight)
    if fight.state.phase != "running" or fight.free_play:
        raise Refusal("no_turns", "There are no turns outside a fight.")
    acting.require_no_pause(fight, actor)


def _remember(before: Scene[S], fight: Fight[S], entries: Sequence[Entry]) -> None:
    if fight.state.settings.fog == "off" and not fight.state.memories:
        return
    memories = {side: remembered(before, fight, side, entries) for side in fight.state.settings.seated}
    if memories != fight.state.memories:
        fight.change(memories=memories)
