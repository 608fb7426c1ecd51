"""A move and an attack that are laid out together: the fight as the move would leave it, and carrying both out."""

from collections.abc import Callable
from copy import copy
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine.acting import ActingUnit, act, carry_out
from combat.engine.actions import Action
from combat.engine.commands import Actor, Command, MoveAndAttack
from combat.engine.fight import NO, Fight
from combat.engine.fog.knowledge import seen_units, visible
from combat.engine.fog.light import light_after_moving
from combat.engine.log import Entry
from combat.engine.refusals import Refusal, checked, refusal_of
from combat.engine.scene import Scene
from combat.engine.senses import shining
from combat.engine.state import S
from combat.engine.steps import Step
from combat.hexes.coords import Hex

# A move that goes on asking past this many prompts is left where it has got to.
_MOST_PROMPTS = 50


class _KindDice:
    """Checks pass and damage is slight. The top face never comes twice running, so a die that explodes stops."""

    def __init__(self) -> None:
        self._last = 0

    def face(self, sides: int, purpose: str) -> int:
        self._last = 1 if "damage" in purpose else max(1, sides - (self._last == sides))
        return self._last


class _Unlogged(Fight[S]):
    def record(self, entry: Entry) -> None:
        self._untold.clear()


def after_move(truth: Scene[S], acting: ActingUnit[S], move: Action[S]) -> ActingUnit[S]:
    """The unit once it has made a legal move and paid for it, in a scene of only what its side knows now.

    Nobody reacts, and nobody is woken: who would rests on sheets that the side may not read.
    """
    before, side = acting.scene, acting.unit.side
    others = {key: unit for key, unit in before.state.units.items() if unit.side != side or unit.dormant}
    passive = {key: replace(unit, orders="never", dormant=False) for key, unit in others.items()}
    state = replace(before.state, units=before.state.units | passive, woken=())
    fight = _Unlogged(before.ruleset, state, _KindDice())
    carry_out(fight, acting, move)
    fight.run()
    for _ in range(_MOST_PROMPTS):
        if (prompt := fight.state.prompt) is None:
            break
        fight.answer(NO.id if any(each.id == NO.id for each in prompt.choices) else prompt.choices[0].id)
        fight.run()
    units = {
        key: replace(unit, orders=others[key].orders, dormant=others[key].dormant) if key in others else unit
        for key, unit in fight.state.units.items()
    }
    after = Scene(
        before.ruleset, replace(fight.state, units=units), acting.unit.id if acting.override else None
    )
    if after.state.seen_light is not None and shining(acting.unit):
        region = visible(truth, side)
        lamps = [lamp for lamp in truth.board.lights if region is None or lamp.at in region]
        after.state = replace(after.state, seen_light=light_after_moving(before, after, acting.unit, lamps))
    if after.state.settings.fog == "sight" and not (acting.override or acting.unit.hidden):
        lost = seen_units(before, side) - seen_units(after, side)
        if lost:
            after.state = replace(after.state, units={key: units[key] for key in units if key not in lost})
    moved = copy(acting)
    moved.scene, moved.unit, moved.uses_readied = after, after.unit(acting.unit.id), False
    return moved


def move_and_attack(
    fight: Fight[S], actor: Actor, command: MoveAndAttack, read: Callable[[Any], Command]
) -> None:
    """Nothing is done unless both look legal from where the unit stands."""
    move, attack = read(command.move), read(command.attack)
    if not isinstance(move, Action) or not isinstance(attack, Action) or move.unit != attack.unit:
        raise Refusal("malformed", "The move and the attack must be actions of the same unit.")
    attack = replace(attack, activate=False, override=move.override)
    acting = ActingUnit(fight, actor, move.unit, move.override, move.activate)
    route = acting.preview(move)
    if len(route.path) < 2 or route.attacks:
        raise Refusal("malformed", "The first of the two actions must be a move.")
    aimed = after_move(fight, acting, move).preview(attack)
    if not (aimed.attacks or aimed.hexes):
        raise Refusal("malformed", "The second of the two actions must be an attack.")
    act(fight, actor, move)
    step: PlannedAttack[S] = PlannedAttack(
        unit=move.unit, at=route.path[-1], attack=msgspec.to_builtins(attack), actor=actor
    )
    step.wait(fight)


def take_planned_attack(fight: Fight[S]) -> "PlannedAttack[S] | None":
    """Off the stack, so that the move can end as a command of its own would, with what the side has seen by then."""
    stack = fight.state.stack
    if not (stack and isinstance(stack[0], PlannedAttack)):
        return None
    fight.change(stack=stack[1:])
    return stack[0]


class PlannedAttack(Step[S], frozen=True, tag="planned_attack"):
    """The command that `actor` wants carried out once the unit has arrived `at` a hex."""

    at: Hex
    attack: dict[str, Any]
    actor: Actor

    def wait(self, fight: Fight[S]) -> None:
        """Under whatever the move has left to do, reactions and their prompts included."""
        fight.change(stack=(self, *fight.state.stack))

    def resume(self, before: Scene[S], fight: Fight[S]) -> None:
        """`before` is the fight as this command found it."""
        if before.state.phase == "running" and fight.state.phase == "ended":
            self._drop(fight, "The fight is over.")
        elif before.state.turn.resumes and not fight.state.turn.resumes:
            self._drop(fight, "The move has made contact with the enemy.")
        else:
            self.wait(fight)

    def run(self, fight: Fight[S]) -> None:
        if reason := refusal_of(lambda: self._check(fight)):
            self._drop(fight, reason)
        else:
            act(fight, self.actor, self._action(fight))

    def _drop(self, fight: Fight[S], reason: str) -> None:
        if unit := fight.state.units.get(self.unit):
            fight.irreversible = True
            fight.tell(unit, f" does not make the planned attack. {reason}", tone="warn", only_side=unit.side)

    def _check(self, fight: Fight[S]) -> None:
        unit = fight.unit(self.unit)
        if fight.defeated(unit):
            raise Refusal("defeated", "It fell on the way.")
        if unit.at != self.at:
            raise Refusal("cut_short", "The move did not end where it was meant to.")
        attack = self._action(fight)
        ActingUnit(fight, self.actor, self.unit, attack.override, activate=False).preview(attack)

    def _action(self, fight: Fight[S]) -> Action[S]:
        ruleset = fight.ruleset
        for kind in (*ruleset.actions, *ruleset._abilities.commands):
            if kind.__struct_config__.tag == self.attack.get("do") and issubclass(kind, Action):
                return checked(self.attack, kind)
        raise Refusal("unknown_command", f"{ruleset.title} has no such attack.")
