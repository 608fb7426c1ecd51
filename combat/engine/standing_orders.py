"""What a unit's player wants done without being asked. These are preferences, so undo leaves them alone."""

from msgspec.structs import replace

from combat.engine.acting import commanded
from combat.engine.commands import Actor, GiveOrders
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.state import Orders, S, Unit

_MOST_ABILITIES = 300


def give(fight: Fight[S], actor: Actor, command: GiveOrders) -> None:
    unit = commanded(fight, actor, command.unit)
    if command.ability is not None:
        _add(fight, unit, {command.ability: command.orders})
    elif command.abilities:
        fight.update(unit, ability_orders=command.orders, orders_by_ability={})
    else:
        fight.update(unit, orders=command.orders)


def remember(fight: Fight[S], unit: Unit[S], choice: str) -> None:
    """Of the abilities that the open prompt offers, always use those of this choice, and never the rest."""
    offered = fight.ruleset._abilities.controls.offered(fight)
    taken = offered.get(choice, ())
    _add(
        fight, unit, {key: "always" if key in taken else "never" for keys in offered.values() for key in keys}
    )


def with_orders_of(unit: Unit[S], now: Unit[S]) -> Unit[S]:
    return replace(
        unit, orders=now.orders, ability_orders=now.ability_orders, orders_by_ability=now.orders_by_ability
    )


def _add(fight: Fight[S], unit: Unit[S], orders: dict[str, Orders]) -> None:
    by_ability = unit.orders_by_ability | orders
    if len(by_ability) > _MOST_ABILITIES:
        raise Refusal("too_many", f"A unit has orders for at most {_MOST_ABILITIES} abilities.")
    fight.update(unit, orders_by_ability=by_ability)
