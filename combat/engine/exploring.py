"""Between one group and the next: free play inside a fight, which goes back to turns on contact."""

from combat.engine import contact, groups, turns
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, is_idle
from combat.engine.state import S, Turn
from combat.missions.definition import Escort, Hold, Survive
from combat.missions.events import RoundStarts


def after_command(fight: Fight[S]) -> None:
    """Once a command's steps are done: wake whoever is in contact, and then settle whose turn it is."""
    fight.ruleset._abilities.after_command(fight)
    contact.wake_on_contact(fight)
    while fight.state.woken and fight.state.prompt is None:
        if fight.state.turn.resumes and any(unit.id in fight.state.woken for unit in fight.units):
            _resume(fight)
        else:
            groups.take_in_woken(fight)
        fight.run()
        contact.wake_on_contact(fight)
    turns.after_command(fight)
    if _begins_unasked(fight):
        begin(fight)


def is_quiet(scene: Scene[S]) -> bool:
    """Whether turns are being taken by one side alone, while its enemies lie dormant."""
    if scene.state.phase != "running" or scene.free_play or not (dormant := groups.dormant_units(scene)):
        return False
    fighting = _fighting(scene)
    return len(fighting) == 1 and any(unit.side not in fighting for unit in dormant)


def begin(fight: Fight[S]) -> None:
    turn = fight.state.turn
    if fight.state.phase != "running" or turn.mode == "free":
        raise Refusal("no_turns", "Exploring is a break in a fight that is being played in turns.")
    order = turn.order if turn.mode == "fixed" else ()
    fight.change(turn=Turn(mode="free", round=turn.round, order=order, resumes=turn.mode))
    fight.tell("Free play: anyone may act.", kind="round")


def _resume(fight: Fight[S]) -> None:
    """In a new round, with a new order."""
    turn = fight.state.turn
    fight.change(turn=Turn(mode=turn.resumes or "game", round=turn.round, order=turn.order))
    turns.next_round(fight)


def _begins_unasked(scene: Scene[S]) -> bool:
    """A fight that ends itself spares the GM this question too, unless something in it counts rounds or turns."""
    state = scene.state
    if not state.settings.ends_itself or state.turn.mode != "game" or state.prompt or not is_quiet(scene):
        return False
    objectives = state.mission.objectives if state.mission else ()
    return not (
        state.settings.round_limit
        or any(isinstance(each, Hold | Escort | Survive) for each in objectives)
        or any(unit.hidden and unit.arrives is not None for unit in state.units.values())
        or any(isinstance(each.when, RoundStarts) for each in state.waiting_events)
        or not _fighting(scene).isdisjoint(state.piloting.sides)
    )


def _fighting(scene: Scene[S]) -> set[str]:
    return {
        unit.side
        for unit in scene.units
        if not (unit.dormant or scene.body(unit).inert or is_idle(scene, unit))
    }
