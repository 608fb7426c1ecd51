"""Abilities as the engine sees them. A built-in game sets `_abilities = AbilityEngine(its rules)`."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec.structs import replace

from combat.abilities.actions import SwitchOff
from combat.abilities.definition.ability import Ability, Ask, Effect
from combat.abilities.definition.modifications import Grant
from combat.abilities.display import cards
from combat.abilities.display.controls import Controls
from combat.abilities.hand_use import UseByHand
from combat.abilities.queries.ground import ground_for
from combat.abilities.queries.holding import has_reach, has_secrets, is_heard
from combat.abilities.queries.listeners import listeners
from combat.abilities.queries.mission_events import due_events
from combat.abilities.queries.sensing import sensed_by
from combat.abilities.queries.sites import is_screened
from combat.abilities.queries.standing import Standing, standing
from combat.abilities.records import Context, Event, Lasting
from combat.abilities.resolution import lasting, paying, placing, traps
from combat.abilities.resolution.deeds import forget_deeds
from combat.abilities.resolution.effects import AfterSaves, RunEffects, steps_for
from combat.abilities.resolution.events import Notice, announce, notice_of, set_off_events
from combat.abilities.resolution.hazards import AfterHazardSave, FollowIntoHazard, SufferHazards
from combat.abilities.resolution.moving import AbilityWalk, Relocate, Strike
from combat.abilities.resolution.pushing import Pushed
from combat.abilities.resolution.using import MakeChoices, UseActivated
from combat.abilities.rules import AbilityRules, HooksWithRules
from combat.engine.display import Overlay
from combat.engine.fight import Fight
from combat.engine.ground import Ground
from combat.engine.hazards import harm_on, is_in_hazard
from combat.engine.scene import Scene
from combat.engine.state import Timer, Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.hazards import Hazard, HazardChoices
from combat.hexes.region import Region
from combat.hexes.sight import Post


class AbilityEngine(HooksWithRules):
    commands = (SwitchOff, UseByHand)
    steps = (
        UseActivated,
        MakeChoices,
        RunEffects,
        AfterSaves,
        AbilityWalk,
        Relocate,
        Strike,
        Pushed,
        Notice,
        traps.GoOff,
        traps.PickHexes,
        SufferHazards,
        FollowIntoHazard,
        AfterHazardSave,
    )
    lasting_type = Lasting
    controls = Controls()

    def __init__(self, rules: AbilityRules) -> None:
        self.rules = rules

    def sources(self, unit: Unit[Any]) -> object:
        return self.rules.sources(unit)

    def notice(self, fight: Fight[Any], event: Event) -> Step[Any] | None:
        # Nothing may be queued under an open prompt, where a hand tool can still change a unit.
        return notice_of(fight, event) if fight.state.prompt is None else None

    def asking(self, chooser: str, context: Context, effect: Ask) -> Step[Any]:
        ability = Ability(context.name, choose=effect.choose, do=effect.do)
        return MakeChoices(unit=chooser, ability=ability, context=context, is_under_way=True)

    def tracked(self, scene: Scene[Any], side: str) -> Collection[str]:
        return sensed_by(scene, side) | {
            each.holder
            for each in scene.state.lasting.values()
            if each.side == side and any(Grant("tracked") in ability.do for ability in each.abilities)
        }

    def has_secrets(self, scene: Scene[Any]) -> bool:
        return has_secrets(scene)

    def known_lasting(
        self, scene: Scene[Any], side: str, seen: Collection[str], region: Region | None
    ) -> dict[str, Any]:
        """An effect shows on a unit that is seen, and an area as far as its ground is."""
        known: dict[str, Lasting] = {}
        for key, each in scene.state.lasting.items():
            if each.secret and each.side != side:
                known |= {key: replace(each, found_by=(side,))} if side in each.found_by else {}
            elif each.secret:
                known[key] = replace(each, found_by=())
            elif not each.hexes:
                known |= {key: each} if (each.anchor or each.holder) in seen else {}
            elif not scene.unit(each.holder).hidden:
                is_whole = region is None or each.side == side
                if (
                    hexes := each.hexes
                    if is_whole
                    else tuple(at for at in each.hexes if region and at in region)
                ):
                    known[key] = each if is_whole else replace(each, hexes=hexes)
        return known

    def situation(self, scene: Scene[Any], unit: Unit[Any]) -> object:
        is_plain = not (unit.timers or scene.state.lasting or has_reach(scene))
        return None if is_plain else cards.situation(scene, unit)

    def areas(self, scene: Scene[Any]) -> tuple[Overlay, ...]:
        return cards.areas(scene)

    def running(self, context: Context, effects: tuple[Effect, ...]) -> Sequence[Step[Any]]:
        return steps_for(context, effects)

    def ground(self, scene: Scene[Any], unit: Unit[Any]) -> Ground:
        return ground_for(scene, unit)

    def screens(
        self, scene: Scene[Any], first: Unit[Any] | Post, second: Unit[Any] | Post, only_sight: bool
    ) -> bool:
        return is_screened(scene, first, second, only_sight)

    def hazard_choices(self) -> HazardChoices:
        words = self.rules.vocabulary
        return HazardChoices(
            self.rules.hazards, dict(words.damage_types), dict(words.conditions), dict(words.saves)
        )

    def is_spared(self, scene: Scene[Any], unit: Unit[Any], hazard: Hazard) -> bool:
        return self.rules.is_spared(scene, unit, hazard)

    def suffering(self, unit: Unit[Any], hazards: tuple[Hazard, ...]) -> Step[Any]:
        return SufferHazards(unit=unit.id, hazards=hazards)

    def sheet_written(self, fight: Fight[Any], unit: Unit[Any]) -> None:
        self.rules.sheet_written(fight, unit)

    def happened(self, fight: Fight[Any], name: str, unit: Unit[Any] | None, *about: str) -> None:
        event = Event(name, unit.id if unit else "", kinds=about)
        if unit and fight.state.prompt is None:
            announce(fight, event)
        else:
            set_off_events(fight, event)

    def after_command(self, fight: Fight[Any]) -> None:
        while fight.state.prompt is None and due_events(fight, None):
            set_off_events(fight, None)
            fight.run()

    def begin_fight(self, fight: Fight[Any]) -> None:
        for unit in fight.state.units.values():
            self.sheet_written(fight, unit)
        self.join_fight(fight, fight.units)

    def join_fight(self, fight: Fight[Any], units: Sequence[Unit[Any]]) -> None:
        for unit in units:
            if not unit.dormant:
                announce(fight, Event("fight_start", unit.id))

    def begin_round(self, fight: Fight[Any]) -> None:
        paying.refresh_all(fight, ("round",))
        for unit in fight.units:
            if not unit.dormant:
                announce(fight, Event("round_start", unit.id))

    def begin_turn(self, fight: Fight[Any], unit: Unit[Any]) -> None:
        paying.refresh_all(fight, ("turn",))
        forget_deeds(fight, unit.id, "own_turn")
        paying.recharge(fight, fight.unit(unit.id))
        announce(fight, Event("turn_start", unit.id))

    def end_turn(self, fight: Fight[Any], unit: Unit[Any]) -> None:
        if harm := harm_on(fight, unit, "staying"):
            fight.then(harm)
        announce(fight, Event("turn_end", unit.id))

    def close_turn(self, fight: Fight[Any], unit_id: str) -> None:
        forget_deeds(fight, unit_id, "own_turn_end")

    def end_fight(self, fight: Fight[Any]) -> None:
        placing.clear_field(fight)
        for each in fight.state.lasting.values():
            lasting.end_lasting(fight, each)
        paying.refresh_all(fight, paying.AFTER_FIGHT)

    def run_timers(self, fight: Fight[Any], ticks: Callable[[Timer], bool]) -> None:
        fight.then(*traps.endings(fight, ticks))
        placing.arm(fight, ticks)
        lasting.run_timers(fight, ticks)

    def removed(self, fight: Fight[Any], unit: Unit[Any]) -> None:
        placing.put_away(fight, unit)
        for each in fight.state.lasting.values():
            if each.holder == unit.id:
                lasting.end_lasting(fight, each)

    def entered(self, fight: Fight[Any], unit: Unit[Any], before: Hex) -> Step[Any] | None:
        placing.loosen(fight)
        return (
            notice_of(fight, Event("entered", unit.id, origin=before)) if is_heard(fight, "entered") else None
        )

    def followed(self, fight: Fight[Any], unit: Unit[Any], before: Hex) -> Step[Any] | None:
        if is_in_hazard(fight, unit, unit.at):
            return FollowIntoHazard(unit=unit.id, origin=before)
        return self.entered(fight, unit, before)

    def moving(
        self, fight: Fight[Any], unit: Unit[Any], hexes: int, kinds: tuple[str, ...], before: Hex
    ) -> Step[Any] | None:
        if not is_heard(fight, "moving"):
            return None
        event = Event("moving", unit.id, kinds=kinds, origin=before, distance=hexes)
        return notice_of(fight, event) if listeners(fight, event) else None

    def passed_through(
        self, fight: Fight[Any], unit: Unit[Any], other: Unit[Any], kinds: tuple[str, ...]
    ) -> None:
        announce(fight, Event("passed_through", other.id, unit.id, kinds))

    def moved(
        self,
        fight: Fight[Any],
        unit: Unit[Any],
        hexes: int,
        kinds: tuple[str, ...],
        before: Hex | None = None,
    ) -> None:
        if is_heard(fight, "speed"):
            speed = Standing(each for each in standing(fight, unit) if each.lasting)
            speed.total("speed")
            paying.count(fight, speed)
        announce(fight, Event("moved", unit.id, kinds=kinds, origin=before, distance=hexes))
