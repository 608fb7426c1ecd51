"""The effects that run other effects somewhere else: at several hexes, at each thing placed, or where a trap is."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.queries.catching import pickable
from combat.abilities.queries.sites import is_working, mines, own_sites, sites
from combat.abilities.queries.stock import run_out
from combat.abilities.records import Context, Lasting
from combat.abilities.resolution.lasting import end_lasting
from combat.abilities.rules import hooks_of, rules_of
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.scene import Scene
from combat.engine.state import Timer, Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex

_MOST_OFFERED = 800
_ENOUGH = Choice("enough", "No more")


class GoOff(Step[Any], frozen=True, tag="ability_trap"):
    """The trap is `context.site`. Its effects are its owner's doing, whoever set it off."""

    context: Context

    def run(self, fight: Fight[Any]) -> None:
        trap: Lasting | None = fight.state.lasting.get(self.context.site)
        if trap is None or (owner := fight.state.units.get(trap.holder)) is None:
            return
        end_lasting(fight, trap)
        fight.irreversible = True
        fight.tell(owner, f"'s {trap.name} goes off.", tone="warn", area=trap.hexes, ability=trap.name)
        context = replace(
            self.context, me=owner.id, side=trap.side, name=trap.name, source="", origin=trap.hexes, area=()
        )
        fight.then(*hooks_of(fight).running(replace(context, at=trap.hexes[0]), trap.goes_off))


def set_off(fight: Fight[Any], context: Context) -> None:
    """A unit that walks up to a mine that its side has found may get a chance to disarm it."""
    going_off = GoOff(unit=context.me, context=context)
    trap, mover = fight.state.lasting.get(context.site), fight.state.units.get(context.them)
    is_found = trap and mover and context.event and mover.side in trap.found_by
    fight.then(
        (rules_of(fight).disarming(fight, mover, going_off) if is_found and mover else None) or going_off
    )


def at_each(fight: Fight[Any], me: Unit[Any], context: Context, effect: parts.EachPlaced) -> None:
    found = own_sites(fight, me.id, effect.name)
    if effect.in_area or not effect.name:
        named = (each for each in sites(fight) if each.name == effect.name) if effect.name else mines(fight)
        found = [each for each in named if not set(each.hexes).isdisjoint(context.area)]
    for site in (each for each in found if each.secret or is_working(fight, each)):
        there = replace(
            context,
            site=site.key,
            anchor=site.anchor,
            origin=site.origin,
            area=(),
            targets=(),
            rolled={},
            spared=me.id if effect.spares_me else "",
        )
        fight.then(*hooks_of(fight).running(there, effect.do))


def endings(fight: Fight[Any], ticks: Callable[[Timer], bool]) -> Sequence[Step[Any]]:
    """What the areas that are about to run out do as they end."""
    return [
        step
        for each in fight.state.lasting.values()
        if each.on_ending and each.timer and each.timer.turns == 1 and ticks(each.timer)
        for step in hooks_of(fight).running(
            Context(each.holder, each.side, each.name, each.holder, area=each.hexes, origin=each.origin),
            each.on_ending,
        )
    ]


class PickHexes(Step[Any], frozen=True, tag="ability_hexes"):
    """A hex that the ability has chosen is the first, and a script's `path` gives the next ones."""

    context: Context
    effect: parts.AtHexes
    taken: tuple[Hex, ...] = ()

    def run(self, fight: Fight[Any]) -> None:
        context, me = self.context, fight.unit(self.unit)
        if len(self.taken) >= self.effect.count or run_out(fight, me, self.effect.do):
            return
        if context.at and not self.taken:
            self._take(fight, context.at)
            return
        hexes = self._hexes(fight, me)
        given = next((at for at in context.path if at in hexes), None)
        # Where one more section of the same thing goes is not worth a question under standing orders.
        is_begun = self.effect.spacing == "touching" or bool(self.taken and context.path)
        is_automatic = is_begun and (me.ability_orders or me.orders) == "always"
        if given or (hexes and is_automatic):
            self._take(fight, given or hexes[0])
        elif hexes:
            choices = [Choice(f"{at.q},{at.r}", "", at=at) for at in hexes] + [_ENOUGH] * bool(self.taken)
            place = f" ({len(self.taken) + 1} of {self.effect.count})" * (self.effect.count > 1)
            fight.ask(self, me, me, f" uses {context.name}. Where{place}?", choices=choices, orders="ask")

    def answered(self, fight: Fight[Any], choice: str) -> None:
        for at in self._hexes(fight, fight.unit(self.unit)):
            if choice == f"{at.q},{at.r}":
                self._take(fight, at)

    def _hexes(self, fight: Fight[Any], me: Unit[Any]) -> list[Hex]:
        known = Scene(fight.ruleset, known_state(fight, me.side))
        return pickable(known, me, self.context, self.effect, self.taken)[:_MOST_OFFERED]

    def _take(self, fight: Fight[Any], at: Hex) -> None:
        there = replace(self.context, at=at, area=(at,), origin=(at,), path=())
        fight.then(*hooks_of(fight).running(there, self.effect.do), replace(self, taken=(*self.taken, at)))
