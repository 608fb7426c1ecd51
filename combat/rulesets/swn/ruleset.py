"""Stars Without Number as the engine sees it: its commands, and what happens as fights, rounds and turns pass."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from combat.abilities.engine import AbilityEngine
from combat.abilities.records import Event
from combat.abilities.resolution.events import announce
from combat.abilities.resolution.paying import AFTER_FIGHT, refreshed
from combat.engine.checks import Harm
from combat.engine.display import Card, Icon, Overlay
from combat.engine.fight import Fight
from combat.engine.offers import Offer
from combat.engine.rests import FullRest, Rest
from combat.engine.ruleset import Body, Budget, Description, Library, Ruleset
from combat.engine.scene import Scene
from combat.engine.sheet_sections import Section
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn import rests
from combat.rulesets.swn.abilities.rules import SwnAbilities
from combat.rulesets.swn.abilities.upgrade import TO_FORMAT_2
from combat.rulesets.swn.abilities.vocabulary import LETHAL, NON_LETHAL
from combat.rulesets.swn.actions.abilities import Use
from combat.rulesets.swn.actions.costs import budget
from combat.rulesets.swn.actions.crew import Board, Eject, Leave, SwnCrew
from combat.rulesets.swn.actions.handling import HandlingCheck, SwnHandling
from combat.rulesets.swn.actions.initiative import ByDexterity
from combat.rulesets.swn.actions.ready import Ready
from combat.rulesets.swn.actions.surprise import roll_group_surprise, roll_surprise
from combat.rulesets.swn.actions.wielding import Draw, Drop, PickUp, Stow, with_dropped_weapons
from combat.rulesets.swn.advice import SwnAdvice
from combat.rulesets.swn.attack.action import Attack, ResolveAttack
from combat.rulesets.swn.attack.ammunition import (
    AmmoCheck,
    Reload,
    SwitchAmmo,
    check_ammunition,
    without_delays,
)
from combat.rulesets.swn.attack.charge import Charge, ChargeMove
from combat.rulesets.swn.attack.free_attacks import FreeAttack
from combat.rulesets.swn.attack.grenades import RollThrow
from combat.rulesets.swn.attack.hit import HitDamage
from combat.rulesets.swn.attack.piercing import Pierce
from combat.rulesets.swn.attack.roll import FinishAttack, RollAttack
from combat.rulesets.swn.attack.zones import threatened_by
from combat.rulesets.swn.checks import (
    AbilitySave,
    PlainCheck,
    RollSave,
    SavingThrow,
    SkillCheck,
)
from combat.rulesets.swn.conditions import CONDITIONS, add_condition, remove_conditions
from combat.rulesets.swn.damage.combining import combined
from combat.rulesets.swn.damage.defeat import Stabilise, StabiliseCheck, count_down_dying
from combat.rulesets.swn.damage.morale import CheckMoraleAfterLoss, RollMorale
from combat.rulesets.swn.damage.scenery import SwnScenery
from combat.rulesets.swn.damage.taking import (
    PendingDamage,
    SaveAgainstDamage,
    ThrownClear,
    WreckSave,
    amount_text,
    heal,
    lose_health,
)
from combat.rulesets.swn.display.cards import describe
from combat.rulesets.swn.display.looks import SwnLooks
from combat.rulesets.swn.display.offers import offers
from combat.rulesets.swn.display.overlays import arc_overlays
from combat.rulesets.swn.display.sheet import sheet_sections
from combat.rulesets.swn.house_rules import MATERIALS, HouseRules
from combat.rulesets.swn.missions import SwnMissions
from combat.rulesets.swn.movement.doors import UseDoor
from combat.rulesets.swn.movement.facing import Turn
from combat.rulesets.swn.movement.move import Move, ResolveMove, ResolveStep, TakeStep
from combat.rulesets.swn.movement.prone import DropProne, Stand
from combat.rulesets.swn.movement.terrain import HazardDamage
from combat.rulesets.swn.sheet.building import SwnBuilder
from combat.rulesets.swn.sheet.library import (
    ABILITIES,
    DATA,
    PRESETS,
    READY_MADE,
    WEAPONS,
    as_json,
)
from combat.rulesets.swn.sheet.model import MOB_SCALE, Combatant, Kind, Sheet, Tally
from combat.rulesets.swn.sheet.reading import read_sheet
from combat.rulesets.swn.sheet.skills import meant_skill

_ICONS: dict[Kind, Icon] = {
    "person": "person",
    "vehicle": "vehicle",
    "suit_mech": "suit",
    "mech": "mech",
    "mob": "crowd",
}
_ENDED_WITH_COMBAT = ("surprised", "charging")
_CLEARED_AFTER_FIGHT = (*_ENDED_WITH_COMBAT, "shaken", "routed", "stunned", "prone")


class StarsWithoutNumber(Ruleset[Sheet]):
    id = "swn"
    title = "Stars Without Number"
    sheet_type = Sheet
    house_rules_type = HouseRules
    actions = (
        *(Move, TakeStep, UseDoor, Ready, Turn, DropProne, Stand),
        *(Attack, Charge, Use, Stabilise),
        *(Draw, Stow, Drop, PickUp, Reload, SwitchAmmo),
        *(RollSave, SkillCheck, RollMorale),
        *(Board, Leave, Eject),
    )
    steps = (
        HandlingCheck,
        *(ResolveMove, ResolveStep, HazardDamage, ChargeMove),
        *(ResolveAttack, FreeAttack, RollAttack, RollThrow, Pierce, FinishAttack),
        *(PendingDamage, HitDamage, CheckMoraleAfterLoss, ThrownClear, WreckSave),
        *(SavingThrow, AbilitySave, SaveAgainstDamage, PlainCheck, StabiliseCheck, AmmoCheck),
    )
    turn_order = ByDexterity()
    demo = DATA / "demo.json"
    conditions = CONDITIONS
    damage_kinds = ("damage", NON_LETHAL)
    _builder = SwnBuilder()
    _abilities = AbilityEngine(SwnAbilities())
    _crew = SwnCrew()
    _advice = SwnAdvice()
    _missions = SwnMissions()
    _handling = SwnHandling()
    _looks = SwnLooks()
    _scenery = SwnScenery()
    _upgrades = MappingProxyType({2: TO_FORMAT_2})

    def read_sheet(self, raw: dict[str, Any]) -> Sheet:
        return read_sheet(raw)

    def sheet_warnings(self, sheet: Sheet) -> tuple[str, ...]:
        return tuple(
            f'The rules do not read the skill "{name.title()}". Did you mean {meant.title()}?'
            for name in sheet.skills
            if (meant := meant_skill(name))
        )

    def library(self) -> Library:
        return Library(
            catalogue={
                "weapons": tuple(map(as_json, WEAPONS.values())),
                "abilities": tuple(map(as_json, ABILITIES.values())),
            },
            presets=PRESETS,
            ready_made=tuple(
                replace(each, sheet=as_json(self.read_sheet(each.sheet))) for each in READY_MADE
            ),
            materials=tuple(material.name for material in MATERIALS),
        )

    def body(self, unit: Combatant) -> Body:
        sheet = unit.sheet
        return Body(
            size=MOB_SCALE[sheet.mob_size] + 1 if sheet.is_mob else sheet.size,
            height=2 if sheet.is_mech else 1,
            faces=not sheet.is_mob,
            icon=_ICONS[sheet.kind],
            defeated=sheet.is_out,
            leaves_wreck=sheet.is_machine and sheet.hp <= 0,
        )

    def describe(self, unit: Combatant, scene: Scene[Sheet]) -> Description:
        return describe(scene, unit)

    def _sheet_sections(self, scene: Scene[Sheet], unit: Combatant, card: Card) -> Iterable[Section]:
        return sheet_sections(crewed_sheet(scene, unit), card)

    def situation(self, scene: Scene[Sheet], unit: Combatant) -> object:
        return None

    def _ground(self, scene: Scene[Sheet], unit: Combatant) -> object:
        return scene.board.metres_per_hex, threatened_by(scene, unit)

    def overlays(self, scene: Scene[Sheet], unit: Combatant) -> Iterable[Overlay]:
        return [overlay for overlay in arc_overlays(scene, unit) if overlay.hexes]

    def offers(self, scene: Scene[Sheet], unit: Combatant) -> Iterable[Offer[Sheet]]:
        return offers(scene, unit)

    def budget(self, scene: Scene[Sheet], unit: Combatant) -> Budget:
        return budget(scene, unit)

    def damage(self, fight: Fight[Sheet], unit: Combatant, amount: int, kind: str) -> None:
        text = amount_text(unit.sheet, amount)
        verb = "loses" if unit.sheet.is_mob else "takes"
        fight.tell(unit, f" {verb} {text}.", tone="danger", harm=Harm(unit.id, amount))
        lose_health(
            fight, unit, amount, NON_LETHAL if kind == NON_LETHAL else LETHAL, Event("damage", unit.id)
        )

    def heal(self, fight: Fight[Sheet], unit: Combatant, amount: int, kind: str) -> None:
        heal(fight, unit, amount)

    def set_condition(self, fight: Fight[Sheet], unit: Combatant, condition: str, on: bool) -> None:
        (add_condition if on else remove_conditions)(fight, unit, condition)

    def turns_a_round(self, scene: Scene[Sheet], unit: Combatant) -> int:
        return 0 if unit.sheet.is_out or "surprised" in unit.sheet.statuses else 1

    def why_skipped(self, unit: Combatant) -> str | None:
        return (
            f"{unit.name} is surprised, and loses the first round."
            if "surprised" in unit.sheet.statuses
            else None
        )

    def begin_fight(self, fight: Fight[Sheet]) -> None:
        for unit in fight.state.units.values():
            fight.update(unit, sheet=_between_fights(unit.sheet, ending=()))
        roll_surprise(fight)

    def _join_fight(self, fight: Fight[Sheet], group: Sequence[Combatant]) -> None:
        roll_group_surprise(fight, group)

    def begin_round(self, fight: Fight[Sheet]) -> None:
        if fight.round > 1:
            for unit in fight.state.units.values():
                remove_conditions(fight, unit, "surprised")
            count_down_dying(fight)

    def begin_turn(self, fight: Fight[Sheet], unit: Combatant) -> None:
        weapons = tuple(replace(weapon, switching=False) for weapon in unit.sheet.weapons)
        fight.write(unit, tally=Tally(), weapons=weapons)

    def end_fight(self, fight: Fight[Sheet]) -> None:
        check_ammunition(fight)
        for unit in fight.state.units.values():
            fight.update(unit, sheet=_between_fights(unit.sheet, ending=_ENDED_WITH_COMBAT))
            announce(fight, Event("fight_end", unit.id))

    def after_fight(self, sheet: Sheet) -> Sheet:
        return refreshed(_between_fights(sheet, ending=_CLEARED_AFTER_FIGHT), AFTER_FIGHT)

    def _is_dead(self, sheet: Sheet) -> bool:
        return "dead" in sheet.statuses

    def _gathered(self, scene: Scene[Sheet], unit: Combatant) -> Sheet:
        return with_dropped_weapons(scene, unit)

    def _combined(self, sheet: dict[str, Any]) -> dict[str, Any]:
        return combined(sheet)

    def rested(self, sheet: Sheet) -> Sheet:
        return sheet if self._is_dead(sheet) else rests.fully_recovered(self.after_fight(sheet))

    def _rests(self) -> Sequence[Rest[Sheet]]:
        return rests.NightsRest(self), FullRest(self, "Full recovery", rests.FULL_RECOVERY)

    def _revived(self, sheet: Sheet) -> Sheet:
        return rests.revived(sheet)


def _between_fights(sheet: Sheet, ending: Sequence[str]) -> Sheet:
    return replace(
        sheet,
        tally=Tally(),
        morale_tested=0,
        last_fought_in_melee=False,
        weapons=tuple(map(without_delays, sheet.weapons)),
        statuses=tuple(status for status in sheet.statuses if status not in ending),
    )
