"""What a unit's player wants done without being asked. These are preferences, so undo leaves them alone."""

from msgspec.structs import replace

from combat.engine.acting import commanded
from combat.engine.commands import Actor, GiveOrders
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.state import S, Unit

_MOST_ABILITIES = 300


def give(fight: Fight[S], actor: Actor, command: GiveOrders) -> None:
    unit = commanded(fight, actor, command.unit)
    if command.ability is not None:
        by_ability = unit.orders_by_ability | {command.ability: command.orders}
        if len(by_ability) > _MOST_ABILITIES:
            raise Refusal("too_many", f"A unit has orders for at most {_MOST_ABILITIES} abilities.")
        fight.update(unit, orders_by_ability=by_ability)
    elif command.abilities:
        fight.update(unit, ability_orders=command.orders, orders_by_ability={})
    else:
        fight.update(unit, orders=command.orders)


def with_orders_of(unit: Unit[S], now: Unit[S]) -> Unit[S]:
    return replace(
        unit, orders=now.orders, ability_orders=now.ability_orders, orders_by_ability=now.orders_by_ability
    )
