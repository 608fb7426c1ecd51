"""Mecha as the engine sees it: its commands, and what happens as fights and turns begin and end."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.abilities.engine import AbilityEngine
from combat.abilities.queries.standing import standing
from combat.abilities.records import Event
from combat.abilities.resolution.paying import AFTER_FIGHT, count, refreshed
from combat.engine.checks import Modifier
from combat.engine.display import Card, Condition, Icon, Meter
from combat.engine.fight import Fight
from combat.engine.limits import Figure
from combat.engine.offers import Offer
from combat.engine.rests import Rest
from combat.engine.ruleset import Body, Budget, Description, Library, Ruleset
from combat.engine.scene import Scene, pilot_of
from combat.engine.sheet_sections import Section
from combat.kit.crew import credited_to_pilot, crewed_sheet
from combat.kit.orders import Initiative
from combat.rulesets.mecha import rests
from combat.rulesets.mecha.abilities.rules import MechaAbilities
from combat.rulesets.mecha.actions.abilities import Use
from combat.rulesets.mecha.actions.crew import Board, Eject, Leave, MechaCrew
from combat.rulesets.mecha.actions.handling import HandlingCheck, MechaHandling
from combat.rulesets.mecha.actions.ready import Ready
from combat.rulesets.mecha.actions.stances import Brace, BreakFree, BreakFreeRoll, Dodge, Drop, Relax, Stand
from combat.rulesets.mecha.advice import MechaAdvice
from combat.rulesets.mecha.attack.action import Attack, ResolveAttack, ShowPattern
from combat.rulesets.mecha.attack.hit_location import rolled_part
from combat.rulesets.mecha.attack.roll import AttackHits, RollAttack
from combat.rulesets.mecha.checks import EvasionSave, SkillCheck, SkillRoll, own_modifiers
from combat.rulesets.mecha.conditions import (
    BADGES,
    add_condition,
    is_flying,
    land_if_unable_to_fly,
    remove_condition,
)
from combat.rulesets.mecha.damage.calculation import Hit
from combat.rulesets.mecha.damage.combining import combined
from combat.rulesets.mecha.damage.scenery import MechaScenery
from combat.rulesets.mecha.damage.stun import Recover, ResistStun, ShakeOffStun, StunSave, try_to_recover
from combat.rulesets.mecha.damage.taking import PendingDamage, ThrownClear, heal
from combat.rulesets.mecha.display.cards import describe
from combat.rulesets.mecha.display.looks import MechaLooks
from combat.rulesets.mecha.display.offers import offers
from combat.rulesets.mecha.display.sheet import sheet_sections
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.missions import MechaMissions
from combat.rulesets.mecha.movement.doors import UseDoor
from combat.rulesets.mecha.movement.flight import Fly, Land
from combat.rulesets.mecha.movement.move import Move, ResolveMove
from combat.rulesets.mecha.movement.terrain import HazardDamage
from combat.rulesets.mecha.sheet.body_parts import is_destroyed, with_loss_effects
from combat.rulesets.mecha.sheet.building import MechaBuilder
from combat.rulesets.mecha.sheet.library import DATA, ability_entries, catalogue, ready_made
from combat.rulesets.mecha.sheet.limits import figures
from combat.rulesets.mecha.sheet.model import ACTIONS_A_TURN, Combatant, Sheet
from combat.rulesets.mecha.sheet.reading import catalogue_weapon, read_sheet
from combat.rulesets.mecha.sheet.weapons import IN_HITS

_ICONS: dict[str, Icon] = {"mech": "mech", "powersuit": "suit", "human": "person"}


class ByReflexes(Initiative[Sheet]):
    die = "d10"
    each_round = True

    def _roll(self, fight: Fight[Sheet], unit: Combatant) -> tuple[int, list[Modifier]]:
        pilot, helping = pilot_of(fight, unit), standing(fight, unit)
        pilots_bonus = Modifier("initiative", "Initiative bonus", pilot.sheet.initiative if pilot else 0)
        modifiers = (
            *own_modifiers(fight, unit),
            Modifier("initiative", "Initiative bonus", unit.sheet.initiative),
            *credited_to_pilot(fight, unit, [pilots_bonus], ["initiative"]),
            *helping.modifiers("initiative"),
        )
        count(fight, helping)
        return fight.roll(self.die, "initiative").total, [each for each in modifiers if each.value]


class Mecha(Ruleset[Sheet]):
    id = "mecha"
    title = "Mecha"
    sheet_type = Sheet
    house_rules_type = HouseRules
    actions = (
        Attack,
        Move,
        Fly,
        Land,
        UseDoor,
        Dodge,
        Brace,
        Drop,
        Stand,
        Relax,
        BreakFree,
        Ready,
        Recover,
        SkillCheck,
        Use,
        Board,
        Leave,
        Eject,
    )
    steps = (
        HandlingCheck,
        *(ResolveAttack, ShowPattern, RollAttack, AttackHits, PendingDamage, ResolveMove, HazardDamage),
        *(SkillRoll, BreakFreeRoll, EvasionSave, ResistStun, ShakeOffStun, StunSave, ThrownClear),
    )
    turn_order = ByReflexes()
    demo = DATA / "demo.json"
    conditions = tuple(Condition(status, badge) for status, badge in BADGES.items())
    damage_kinds = tuple(IN_HITS)
    metres_per_hex = 50.0
    _builder = MechaBuilder()
    _abilities = AbilityEngine(MechaAbilities())
    _crew = MechaCrew()
    _advice = MechaAdvice()
    _missions = MechaMissions()
    _handling = MechaHandling()
    _looks = MechaLooks()
    _scenery = MechaScenery()
    _health_field = "kills"

    def read_sheet(self, raw: dict[str, Any]) -> Sheet:
        return read_sheet(raw)

    def _figures(self, sheet: Sheet) -> Iterable[Figure]:
        return (*super()._figures(sheet), *figures(sheet))

    def library(self) -> Library:
        return Library(
            catalogue={
                "weapons": tuple(msgspec.to_builtins(catalogue_weapon(name)) for name in catalogue()),
                "abilities": ability_entries(),
            },
            ready_made=ready_made(),
        )

    def body(self, unit: Combatant) -> Body:
        sheet = unit.sheet
        is_mech, destroyed = sheet.scale == "mech", is_destroyed(sheet)
        return Body(
            height=2 if is_mech else 1,
            icon=_ICONS[sheet.scale],
            defeated=destroyed or "unconscious" in sheet.statuses,
            leaves_wreck=is_mech and destroyed,
        )

    def describe(self, unit: Combatant, scene: Scene[Sheet]) -> Description:
        return describe(scene, unit)

    def _sheet_sections(self, scene: Scene[Sheet], unit: Combatant, card: Card) -> Iterable[Section]:
        return sheet_sections(crewed_sheet(scene, unit), card)

    def situation(self, scene: Scene[Sheet], unit: Combatant) -> object:
        return None

    def _flies(self, scene: Scene[Sheet], unit: Combatant) -> bool:
        return is_flying(unit)

    def _ground(self, scene: Scene[Sheet], unit: Combatant) -> object:
        return None

    def offers(self, scene: Scene[Sheet], unit: Combatant) -> Iterable[Offer[Sheet]]:
        return offers(scene, unit)

    def budget(self, scene: Scene[Sheet], unit: Combatant) -> Budget:
        left = 0 if "stunned" in unit.sheet.statuses else unit.sheet.actions
        return Budget((Meter("Actions", left, ACTIONS_A_TURN, "accent", pips=True),), unspent=left > 0)

    def damage(self, fight: Fight[Sheet], unit: Combatant, amount: int, kind: str) -> None:
        # What is dealt by hand is a ruling, so no reaction comes before it.
        hit = Hit(rolled_part(fight, unit.sheet), amount, kind)
        PendingDamage.of(Event("damage", unit.id), [hit]).finish(fight)

    def heal(self, fight: Fight[Sheet], unit: Combatant, amount: int, kind: str) -> None:
        heal(fight, unit, amount * IN_HITS[kind])

    def set_condition(self, fight: Fight[Sheet], unit: Combatant, condition: str, on: bool) -> None:
        for status in BADGES:
            if status == condition:
                (add_condition if on else remove_condition)(fight, unit, status)

    def begin_fight(self, fight: Fight[Sheet]) -> None:
        for unit in fight.state.units.values():
            fight.write(unit, actions=ACTIONS_A_TURN, spare_ma=0)

    def begin_turn(self, fight: Fight[Sheet], unit: Combatant) -> None:
        unit = land_if_unable_to_fly(fight, fight.write(unit, actions=ACTIONS_A_TURN, spare_ma=0))
        if fight.round == 1 and not fight.state.turn.done:
            # No time has passed, so whoever opens the fight does so as the GM set it up.
            return
        # What the GM has marked for a number of turns lasts that long.
        untimed = set(unit.sheet.statuses).difference(timer.condition for timer in unit.timers)
        for stance in ("dodging", "braced"):
            if stance in untimed:
                unit = fight.clear(unit, stance)
        if "stunned" in untimed:
            try_to_recover(fight, unit)

    def after_fight(self, sheet: Sheet) -> Sheet:
        sheet = refreshed(sheet, AFTER_FIGHT)
        return with_loss_effects(replace(sheet, statuses=(), actions=ACTIONS_A_TURN, spare_ma=0))

    def _is_dead(self, sheet: Sheet) -> bool:
        return sheet.is_person and is_destroyed(sheet)

    def _combined(self, sheet: dict[str, Any]) -> dict[str, Any]:
        return combined(sheet)

    def rested(self, sheet: Sheet) -> Sheet:
        return sheet if self._is_dead(sheet) else self.after_fight(rests.made_whole(sheet))

    def _rests(self) -> Sequence[Rest[Sheet]]:
        return (rests.Repair(self),)

    def _lost_parts(self, sheet: Sheet) -> Sequence[str]:
        return rests.lost_parts(sheet)

    def _revived(self, sheet: Sheet) -> Sheet:
        return rests.revived(sheet)
