"""Changes made by hand: health, conditions, and whatever abilities keep count of."""

from combat.dice.notation import Expression, parse
from combat.engine.acting import require_no_prompt
from combat.engine.commands import Actor, Damage, GiveEffect, HandCommand, SetCondition, SetCounter, SetUses
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import knows_sheet
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit

# These name things on a sheet, which may be secret.
OF_THE_SHEET = (SetCounter, SetUses)


def describe(scene: Scene[S], command: HandCommand, unit: Unit[S]) -> str:
    """What the command would do to one unit, as a phrase, or a `Refusal`."""
    match command:
        case Damage():
            amount, kind = _amount(command), _kind(scene, command)
            if command.heal:
                return f"heal {amount}" + f" {kind}" * (kind != scene.ruleset.damage_kinds[0])
            return f"{amount} {kind}" + " damage" * ("damage" not in kind)
        case SetCondition():
            return _condition(scene, command) if command.on else f"end {_condition(scene, command)}"
    return scene.ruleset._abilities.controls.describe(scene, command, unit)


def apply(fight: Fight[S], actor: Actor, command: HandCommand) -> None:
    """The log names the actor. Whether they may is for the caller to check."""
    who = "The GM" if actor.is_gm else actor.name
    units = [fight.unit(unit_id) for unit_id in dict.fromkeys(command.units)]
    if isinstance(command, Damage):
        _damage(fight, who, command, units)
        return
    for unit in units:
        if isinstance(command, SetCondition):
            _set_condition(fight, who, command, unit, cause="" if actor.is_gm else who)
            continue
        change, seated = describe(fight, command, unit), fight.state.settings.seated
        is_secret = isinstance(command, OF_THE_SHEET) and not all(knows_sheet(side, unit) for side in seated)
        if is_secret and not actor.is_gm:
            fight.tell(f"{who} changes ", unit, "'s sheet by hand.", kind="gm")
        verb = "marks" if isinstance(command, GiveEffect) else "changes"
        fight.tell(
            f"{who} {verb} ", unit, f": {change}.", kind="gm", only_side=unit.side if is_secret else None
        )
        fight.ruleset._abilities.controls.apply(fight, command, unit, "the GM" if actor.is_gm else who)


def _damage(fight: Fight[S], who: str, command: Damage, units: list[Unit[S]]) -> None:
    # It queues steps, which must not get between a prompt and the step that waits for its answer.
    require_no_prompt(fight)
    kind = _kind(fight, command)
    amount = max(0, fight.roll(_amount(command), "damage").total)
    for unit in units:
        fight.tell(f"{who} {'heals' if command.heal else 'damages'} ", unit, f": {amount} {kind}.", kind="gm")
        change = fight.ruleset.heal if command.heal else fight.ruleset.damage
        change(fight, fight.unit(unit.id), amount, kind)


def _set_condition(fight: Fight[S], who: str, command: SetCondition, unit: Unit[S], cause: str) -> None:
    condition = _condition(fight, command)
    if not command.on:
        fight.tell(f"{who} ends ", unit, f"'s condition: {condition}.", kind="gm")
        fight.clear(unit, command.condition)
        return
    fight.tell(f"{who} marks ", unit, f": {condition}.", kind="gm")
    if command.turns is None:
        fight.ruleset.set_condition(fight, fight.clear(unit, command.condition), command.condition, True)
    else:
        fight.time(unit, command.condition, turns=command.turns, cause=cause)


def _amount(command: Damage) -> Expression:
    """Dice that only may fall below 0, such as 1d4-2, count as 0 when they do."""
    amount = parse(command.amount)
    if amount.bonus <= 0 and all(term.sign < 0 for term in amount.terms) and amount != Expression():
        other = "Damage" if command.heal else "Heal"
        raise Refusal("negative", f"The amount cannot be negative. Leave out the minus, and use {other}.")
    return amount


def _kind(scene: Scene[S], command: Damage) -> str:
    kinds = scene.ruleset.damage_kinds
    kind = command.kind or kinds[0]
    if kind not in kinds:
        raise Refusal("no_kind", f'There is no damage of the kind "{kind}". Choose from: {", ".join(kinds)}.')
    return kind


def _condition(scene: Scene[S], command: SetCondition) -> str:
    labels = {condition.id: condition.badge.label for condition in scene.ruleset.conditions}
    if command.condition not in labels:
        raise Refusal("no_condition", f"That is not a condition. Choose from: {', '.join(labels)}.")
    if command.turns is None or not command.on:
        return labels[command.condition]
    return f"{labels[command.condition]}, for {command.turns} turn{'s' * (command.turns > 1)}"
