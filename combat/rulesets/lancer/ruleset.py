"""Lancer as the engine sees it: its commands, and what happens as fights, rounds and turns begin and end."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, get_args

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.engine import AbilityEngine
from combat.abilities.queries.standing import granted
from combat.abilities.records import Event
from combat.abilities.resolution.paying import AFTER_FIGHT, refreshed
from combat.abilities.rules import hooks_of
from combat.engine.display import Card, Condition, Icon, Overlay
from combat.engine.fight import Fight
from combat.engine.interruptions import queue_last
from combat.engine.limits import Figure
from combat.engine.offers import Offer
from combat.engine.rests import FullRest, Rest
from combat.engine.ruleset import Body, Budget, Description, Library, Ruleset
from combat.engine.scene import Scene
from combat.engine.sheet_sections import Section
from combat.engine.turns import followers
from combat.kit.healing import tell_regained
from combat.rulesets.lancer import rests
from combat.rulesets.lancer.abilities.attaching import with_attached
from combat.rulesets.lancer.abilities.nhp import CascadeRoll
from combat.rulesets.lancer.abilities.rules import LancerAbilities
from combat.rulesets.lancer.abilities.specials import ClearOne, ReloadOne
from combat.rulesets.lancer.abilities.upgrade import TO_FORMAT_2
from combat.rulesets.lancer.actions.costs import budget
from combat.rulesets.lancer.actions.disengage import BreakGrapple, ContestGrapple, Disengage
from combat.rulesets.lancer.actions.features import React, SwitchOff, Use
from combat.rulesets.lancer.actions.handling import HandlingCheck, LancerHandling
from combat.rulesets.lancer.actions.jockeying import Jockey, ShakeOff
from combat.rulesets.lancer.actions.mines import (
    Disarm,
    DisarmingCheck,
    FindingCheck,
    FindMines,
    OfferDisarming,
)
from combat.rulesets.lancer.actions.narrative import SkillCheck, Spend
from combat.rulesets.lancer.actions.pilots import (
    Dismount,
    Eject,
    LancerCrew,
    LancerOrder,
    LeaveWreck,
    Mount,
    with_pilots_wounds,
)
from combat.rulesets.lancer.actions.reactor import (
    AvertMeltdown,
    BootUp,
    MeltdownCheck,
    Overcharge,
    SelfDestruct,
    ShutDown,
)
from combat.rulesets.lancer.actions.ready import DropPrepared, Prepare
from combat.rulesets.lancer.actions.stabilize import Stabilize
from combat.rulesets.lancer.actions.stealth import Hide, Search, stop_hiding_in_the_open
from combat.rulesets.lancer.actions.taking import ForcedAttack, FreeAction, FreeStabilize
from combat.rulesets.lancer.actions.tech import Bolster, FullTech, LockOn, Scan
from combat.rulesets.lancer.actions.uses import change_feature
from combat.rulesets.lancer.advice import LancerAdvice
from combat.rulesets.lancer.attack.action import Attack, Counter, ResolveAttack
from combat.rulesets.lancer.attack.answering import QuickTechAnswer, TurnAttack
from combat.rulesets.lancer.attack.granted import ChooseWeapon
from combat.rulesets.lancer.attack.hit import Grab
from combat.rulesets.lancer.attack.overwatch import Overwatch
from combat.rulesets.lancer.attack.roll import RollAttack, SecondaryAttack
from combat.rulesets.lancer.attack.thrown import pick_up_thrown
from combat.rulesets.lancer.checks import AbilitySave, Check, RollCheck
from combat.rulesets.lancer.conditions import (
    BADGES,
    can_fly,
    clear_heat,
    clearable,
    has_condition,
    is_abandoned,
    takes_room,
)
from combat.rulesets.lancer.damage.combining import combined
from combat.rulesets.lancer.damage.meltdown import ExplosionSave, MeltdownCountdown
from combat.rulesets.lancer.damage.scenery import LancerScenery
from combat.rulesets.lancer.damage.structure import (
    DirectHitCheck,
    LosePart,
    ReactorCheck,
    StressCheck,
    StressRoll,
    StructureCheck,
    StructureRoll,
)
from combat.rulesets.lancer.damage.taking import (
    MAX_AMOUNT,
    BurnCheck,
    BurnRoll,
    FlightSave,
    PendingDamage,
    StayAloft,
    StructureAtStake,
    TakeSelfHeat,
    pending_damage,
)
from combat.rulesets.lancer.display.cards import describe, engagement_badges
from combat.rulesets.lancer.display.looks import LancerLooks
from combat.rulesets.lancer.display.offers import offers
from combat.rulesets.lancer.display.overlays import threat_overlays
from combat.rulesets.lancer.display.sheet import sheet_sections
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.missions import LancerMissions
from combat.rulesets.lancer.movement.doors import UseDoor
from combat.rulesets.lancer.movement.flight import flight_of
from combat.rulesets.lancer.movement.grapples import drop_broken_grapples
from combat.rulesets.lancer.movement.in_place import Flip, Fly, ResolveMoveInPlace, Stand
from combat.rulesets.lancer.movement.knockback import Knockback
from combat.rulesets.lancer.movement.move import Blink, Boost, EnterThreat, Move, ResolveMove
from combat.rulesets.lancer.movement.returning import Reappear, nearest_room, reappear
from combat.rulesets.lancer.movement.riders import carry_riders
from combat.rulesets.lancer.movement.smashing import Smash
from combat.rulesets.lancer.movement.terrain import DangerousTerrain, EnterTerrain, Fall, Stall, TerrainCheck
from combat.rulesets.lancer.sheet.building import LancerBuilder
from combat.rulesets.lancer.sheet.fields import DamageType, Status
from combat.rulesets.lancer.sheet.library import DATA, library
from combat.rulesets.lancer.sheet.limits import figures
from combat.rulesets.lancer.sheet.model import Activation, Combatant, RoundSoFar, Sheet
from combat.rulesets.lancer.sheet.reading import read_sheet

_ICONS: dict[str, Icon] = {"mech": "mech", "pilot": "person", "drone": "drone", "deployable": "item"}
_DAMAGE_TYPES: dict[str, DamageType] = {kind: kind for kind in get_args(DamageType)}
_ARMOR_PIERCING = "armor-piercing"
_KEPT_AFTER_FIGHT: tuple[Status, ...] = ("destroyed", "exposed")


class Lancer(Ruleset[Sheet]):
    id = "lancer"
    title = "Lancer"
    sheet_type = Sheet
    house_rules_type = HouseRules
    actions = (
        *(Move, Boost, Flip, Fly, Stand, Disengage),
        *(Attack, Counter, BreakGrapple, Hide, Search),
        *(LockOn, Bolster, Scan, FullTech, Use, React),
        SwitchOff,
        *(Stabilize, Overcharge, ShutDown, BootUp),
        *(SelfDestruct, AvertMeltdown, Check, Prepare, DropPrepared, UseDoor),
        *(SkillCheck, Spend),
        *(ContestGrapple, Jockey, ShakeOff),
        *(Mount, Dismount, Eject, LeaveWreck),
        *(FindMines, Disarm),
    )
    steps = (
        HandlingCheck,
        *(FindingCheck, DisarmingCheck, OfferDisarming, ClearOne),
        *(ResolveMove, EnterTerrain, ResolveMoveInPlace, Overwatch, ResolveAttack, RollAttack, Grab),
        *(SecondaryAttack, ChooseWeapon, EnterThreat),
        *(PendingDamage, TakeSelfHeat, StructureCheck, LosePart, StressCheck),
        *(StructureAtStake, StructureRoll, StressRoll, CascadeRoll, QuickTechAnswer, TurnAttack),
        *(FreeAction, FreeStabilize, ForcedAttack, ReloadOne),
        *(Blink, Reappear, Stall, Smash, StayAloft, FlightSave),
        *(Knockback, Fall, DangerousTerrain, BurnCheck, MeltdownCountdown),
        *(
            RollCheck,
            AbilitySave,
            MeltdownCheck,
            ExplosionSave,
            DirectHitCheck,
            ReactorCheck,
            BurnRoll,
            TerrainCheck,
        ),
    )
    turn_order = LancerOrder()
    demo = DATA / "demo.json"
    conditions = tuple(Condition(status, badge) for status, badge in BADGES.items())
    damage_kinds = (*_DAMAGE_TYPES, _ARMOR_PIERCING)
    metres_per_hex = 3.0
    _column_names = MappingProxyType(
        {"tier": "npc.tier", "template": "npc.templates", "templates": "npc.templates"}
    )
    _builder = LancerBuilder()
    _abilities = AbilityEngine(LancerAbilities())
    _crew = LancerCrew()
    _advice = LancerAdvice()
    _missions = LancerMissions()
    _handling = LancerHandling()
    _looks = LancerLooks()
    _scenery = LancerScenery()
    _upgrades = MappingProxyType({2: TO_FORMAT_2})
    _scenario_house_rules = MappingProxyType({"strict_prepare": False, "drones_share_turns": False})

    def read_sheet(self, raw: dict[str, Any]) -> Sheet:
        return read_sheet(raw)

    def _with_attached(self, sheet: Sheet, attached: Mapping[str, Sequence[Ability]]) -> Sheet:
        return with_attached(sheet, attached)

    def _opponent_defaults(self, raw: dict[str, Any]) -> dict[str, Any]:
        """An export fills in every figure, and there a blank `npc` means that it is none."""
        is_whole = {"kind", "max_structure", "max_stress"} <= raw.keys()
        return {"npc": {}} if raw.get("kind", "mech") == "mech" and not is_whole else {}

    def _figures(self, sheet: Sheet) -> Iterable[Figure]:
        return (*super()._figures(sheet), *figures(sheet))

    def library(self) -> Library:
        return library()

    def body(self, unit: Combatant) -> Body:
        sheet = unit.sheet
        return Body(
            size=sheet.size,
            height=max(1, int(sheet.size)),
            icon=_ICONS[sheet.kind],
            defeated=sheet.destroyed,
            leaves_wreck=sheet.kind == "mech" and sheet.meltdown != 0,
            inert=sheet.activations == 0 or is_abandoned(unit),
            solid=takes_room(unit) and sheet.riding is None,
        )

    def describe(self, unit: Combatant, scene: Scene[Sheet]) -> Description:
        return describe(scene, unit)

    def _sheet_sections(self, scene: Scene[Sheet], unit: Combatant, card: Card) -> Iterable[Section]:
        return sheet_sections(unit, card)

    def situation(self, scene: Scene[Sheet], unit: Combatant) -> object:
        return engagement_badges(scene, unit)

    def _flies(self, scene: Scene[Sheet], unit: Combatant) -> bool:
        return unit.altitude > 0 or flight_of(scene, unit) == "fly"

    def _ground(self, scene: Scene[Sheet], unit: Combatant) -> object:
        return None

    def overlays(self, scene: Scene[Sheet], unit: Combatant) -> Iterable[Overlay]:
        return threat_overlays(scene, unit)

    def offers(self, scene: Scene[Sheet], unit: Combatant) -> Iterable[Offer[Sheet]]:
        return offers(scene, unit)

    def budget(self, scene: Scene[Sheet], unit: Combatant) -> Budget:
        return budget(scene, unit)

    def damage(self, fight: Fight[Sheet], unit: Combatant, amount: int, kind: str) -> None:
        # What is dealt by hand is a ruling, so no reaction comes before it.
        pending_damage(unit, {_DAMAGE_TYPES.get(kind, "kinetic"): amount}, kind == _ARMOR_PIERCING).finish(
            fight
        )

    def heal(self, fight: Fight[Sheet], unit: Combatant, amount: int, kind: str) -> None:
        sheet = unit.sheet
        if kind in ("heat", "burn"):
            fight.write(unit, **{kind: max(0, getattr(sheet, kind) - amount)})
            if amount >= MAX_AMOUNT - 1:
                fight.tell(unit, f" sheds all its {kind}.", tone="good")
            else:
                shed = min(amount, getattr(sheet, kind))
                tell_regained(fight, unit, f"{shed} {kind}", f"{amount} {kind}", "sheds")
            if kind == "heat" and 0 < sheet.heat <= amount:
                clear_heat(fight, unit)
        elif sheet.holds_together and not sheet.destroyed:
            fight.tell(unit, " has no Structure, and cannot regain HP until it rests.")
        elif amount:
            if sheet.destroyed:
                self._restore(fight, unit)
            hp = min(sheet.max_hp, sheet.hp + amount)
            fight.write(unit, hp=hp)
            tell_regained(fight, unit, f"{max(0, hp - sheet.hp)} HP", f"{amount} HP")

    def set_condition(self, fight: Fight[Sheet], unit: Combatant, condition: str, on: bool) -> None:
        sheet = fight.unit(unit.id).sheet
        if condition == "destroyed" and not on:
            if sheet.destroyed:
                self._restore(fight, unit)
        else:
            others = tuple(status for status in sheet.statuses if status != condition)
            unit = fight.write(unit, statuses=(*others, condition) if on else others)
            if not on and condition in sheet.statuses:
                _condition_ended(fight, unit, condition)
            # Nothing may be queued under an open prompt; the unit then falls as its turn begins.
            if unit.altitude and not can_fly(unit) and fight.state.prompt is None:
                fight.then(Fall(unit=unit.id))

    def turns_a_round(self, scene: Scene[Sheet], unit: Combatant) -> int:
        sheet = unit.sheet
        # An abandoned mech keeps its turns while its reactor counts down.
        idle = is_abandoned(unit) and sheet.meltdown is None
        return 0 if sheet.destroyed or idle else sheet.activations

    def begin_fight(self, fight: Fight[Sheet]) -> None:
        for unit in fight.state.units.values():
            fight.write(unit, turn=Activation(), round=RoundSoFar())

    def begin_round(self, fight: Fight[Sheet]) -> None:
        for unit in fight.state.units.values():
            features = tuple(
                replace(each, used=0) if each.per == "round" else each for each in unit.sheet.features
            )
            fight.write(unit, round=RoundSoFar(), features=features)
            if unit.sheet.destroyed and unit.sheet.meltdown:
                fight.then(MeltdownCountdown(unit=unit.id, wreck=True))

    def begin_turn(self, fight: Fight[Sheet], unit: Combatant) -> None:
        fight.write(
            unit,
            turn=Activation(
                reeling=has_condition(unit, "braced"), steadied=bool(granted(fight, unit, "braces_lightly"))
            ),
        )
        for drone in followers(fight, unit.id):
            fight.write(drone, turn=Activation())
        carry_riders(fight)
        drop_broken_grapples(fight)
        pick_up_thrown(fight, unit)
        fight.then(Fall(unit=unit.id))

    def end_turn(self, fight: Fight[Sheet], unit: Combatant) -> None:
        # A prepared action is taken later, and is limited by what the unit did in this turn.
        prepared = Activation(taken=unit.sheet.turn.taken, stirred=True)
        turn = Activation() if unit.readied is None else prepared
        fight.write(
            unit, turn=replace(turn, travelled=unit.sheet.turn.travelled, flown=unit.sheet.turn.flown)
        )
        stop_hiding_in_the_open(fight, unit)
        fight.then(*[Stall(unit=unit.id)] * bool(unit.altitude))
        fight.then(DangerousTerrain(unit=unit.id), BurnCheck(unit=unit.id), MeltdownCountdown(unit=unit.id))
        fight.then(*(BurnCheck(unit=drone.id) for drone in followers(fight, unit.id)))

    def end_fight(self, fight: Fight[Sheet]) -> None:
        fight.change(items=tuple(item for item in fight.state.items if item.is_prop))
        for unit in [each for each in fight.units if granted(fight, each, "keeps_core_power")]:
            for core in (each for each in unit.sheet.features if each.kind == "core_power"):
                change_feature(fight, unit, core.name, used=0)
        for unit in fight.state.units.values():
            statuses = tuple(
                status
                for status in unit.sheet.statuses
                if status not in (*clearable(unit.sheet), "absent", "in_stasis", "intangible")
            )
            at = unit.at if fight.body(unit).solid else nearest_room(fight, unit)[0]
            fight.update(unit, at=at, sheet=replace(_between_fights(unit.sheet), statuses=statuses))

    def after_fight(self, sheet: Sheet) -> Sheet:
        # Whether a mech was unmanned as it melted down is what says that its pilot lives.
        kept = (*_KEPT_AFTER_FIGHT, "unmanned") if sheet.melted_down else _KEPT_AFTER_FIGHT
        statuses = tuple(
            status for status in sheet.statuses if status in kept or (status == "impaired" and sheet.ejected)
        )
        meltdown = 0 if sheet.melted_down else None
        return replace(_between_fights(sheet), statuses=statuses, burn=0, overshield=0, meltdown=meltdown)

    def _is_dead(self, sheet: Sheet) -> bool:
        return sheet.melted_down and "unmanned" not in sheet.statuses

    def _combined(self, sheet: dict[str, Any]) -> dict[str, Any]:
        return combined(sheet)

    def _printed(self, scene: Scene[Sheet], unit: Combatant) -> Sheet:
        if "invisible" in unit.sheet.statuses or not granted(scene, unit, "invisible"):
            return unit.sheet
        return replace(unit.sheet, statuses=(*unit.sheet.statuses, "invisible"))

    def _gathered(self, scene: Scene[Sheet], unit: Combatant) -> Sheet:
        return with_pilots_wounds(scene, unit)

    def rested(self, sheet: Sheet) -> Sheet:
        return sheet if self._is_dead(sheet) else rests.fully_repaired(self.after_fight(sheet))

    def _rests(self) -> Sequence[Rest[Sheet]]:
        return rests.FieldRest(self), FullRest(self, "Full Repair", rests.FULL_REPAIR)

    def _lost_parts(self, sheet: Sheet) -> Sequence[str]:
        return rests.lost_parts(sheet)

    def _revived(self, sheet: Sheet) -> Sheet:
        return rests.restarted(sheet)

    def _restore(self, fight: Fight[Sheet], unit: Combatant) -> None:
        sheet = fight.unit(unit.id).sheet
        statuses = tuple(status for status in sheet.statuses if status != "destroyed")
        fight.update(unit, at=fight.free_hex_near(unit))
        fight.write(
            unit,
            statuses=statuses,
            hp=max(1, sheet.hp),
            structure=max(1, sheet.structure),
            meltdown=None,
            outlasts=False,
        )


def _condition_ended(fight: Fight[Sheet], unit: Combatant, condition: str) -> None:
    if condition == "hidden" and (notice := hooks_of(fight).notice(fight, Event("lost_hidden", unit.id))):
        queue_last(fight, notice)
    elif condition in ("absent", "intangible"):
        reappear(fight, unit)


def _between_fights(sheet: Sheet) -> Sheet:
    return replace(
        refreshed(sheet, AFTER_FIGHT),
        weapons=tuple(replace(each, charged=True, dropped=False) for each in sheet.weapons),
        features=tuple(
            replace(each, charged=True, running=False, used=each.used if each.per == "mission" else 0)
            for each in sheet.features
        ),
        grappling=None,
        riding=None,
        boons=(),
        turn=Activation(),
        round=RoundSoFar(),
    )
