"""The rulings that a GM can switch, and the figures that no published text has confirmed."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from combat.dice.notation import parse
from combat.kit.areas import SymmetricCones
from combat.kit.attacks import HandTools
from combat.kit.dimness import DIMNESS
from combat.rulesets.swn.sheet.fields import Dice, titled
from combat.rulesets.swn.sheet.library import data_file
from combat.rulesets.swn.sheet.weapons import ShotClass

CoverLevel = Literal["none", "light", "heavy"]

_Number = Annotated[int, Meta(ge=1, le=40)]
_Penalty = Annotated[int, Meta(ge=-10, le=0)]


class Material(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=40), titled("Name")] = "material"
    projectile: Annotated[CoverLevel, titled("Against bullets")] = "light"
    laser: Annotated[CoverLevel, titled("Against lasers")] = "light"
    energy: Annotated[CoverLevel, titled("Against plasma and heat")] = "light"
    heavy: Annotated[CoverLevel, titled("Against heavy guns")] = "light"
    rocket: Annotated[CoverLevel, titled("Against rockets")] = "light"

    def against(self, shot: ShotClass) -> CoverLevel:
        level: CoverLevel = getattr(self, shot)
        return level


MATERIALS = msgspec.json.decode(data_file("materials"), type=tuple[Material, ...])


class HouseRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hand_tools: HandTools = True
    halve_movement: Annotated[
        bool, titled("Halve movement in combat", "A rate of 20 m moves 10 m. Off, it moves all 20 m.")
    ] = True
    charge_at_full_rate: Annotated[
        bool, titled("Charge at the full rate", "A charge covers the rate on the sheet, not the halved one.")
    ] = False
    charge_from_melee: Annotated[
        bool, titled("Charge when already in melee", "Off, a unit beside an enemy cannot charge.")
    ] = False
    free_attack_turns: Annotated[
        bool, titled("A free attack turns the attacker", "It then faces its target, as after any attack.")
    ] = False
    free_attack_at_level_0: Annotated[
        bool, titled("Melee 0 has one free attack", "Off, a unit has exactly as many as its Melee level.")
    ] = False
    provoke_every_hex: Annotated[
        bool,
        titled("Every zone hex left provokes", "Off, each enemy has one chance a move, taken or declined."),
    ] = False
    step_provokes: Annotated[
        Literal["never", "within a zone", "always"],
        titled("A step provokes", '"Within a zone" is a step from one hex of a zone to another of the same.'),
    ] = "never"
    symmetric_cones: SymmetricCones = False
    failed_morale: Annotated[
        Literal["routs", "marks", "no automatic checks"],
        titled("Failed morale", "A routed unit is out of the fight. A marked one is left for you to play."),
    ] = "routs"
    morale_by_group: Annotated[
        bool, titled("Morale goes by group", "Off, a loss counts for all of the side who are in the fight.")
    ] = True
    to_hit: Annotated[_Number, titled("An attack hits on", "The total, with the target's AC added.")] = 20
    long_range: Annotated[_Penalty, titled("Long range modifier")] = -2
    dimness: Annotated[_Penalty, DIMNESS] = -2
    untrained_check: Annotated[_Penalty, titled("Untrained modifier", "For skill and Ammo checks.")] = -1
    ammo_check: Annotated[_Number, titled("Ammo check difficulty")] = 8
    stabilise_check: Annotated[_Number, titled("Difficulty of stabilising")] = 8
    dying_rounds: Annotated[_Number, titled("Rounds until the dying are dead")] = 6
    areas_hit_mobs_straight: Annotated[
        bool, titled("Area damage goes straight to mobs", "Off, its dice are converted like any others.")
    ] = True
    mob_loses_1_on: Annotated[_Number, titled("A damage die takes 1 of a mob's hit dice on")] = 2
    mob_loses_2_on: Annotated[_Number, titled("A damage die takes 2 of a mob's hit dice on")] = 6
    mob_loses_4_on: Annotated[_Number, titled("A damage die takes 4 of a mob's hit dice on")] = 10
    gunnery_ignores_light_armor: Annotated[
        bool,
        titled("Gunnery ignores light Armor", "Off, a vehicle's or suit mech's Armor counts, less AP."),
    ] = True
    mech_guns_use_intelligence: Annotated[
        bool,
        titled("Mech guns can use Intelligence", "The better of it and Dexterity. Off, Dexterity alone."),
    ] = True
    mobs_attack_all: Annotated[
        bool,
        titled("Mobs attack all in sight", "Each attack is rolled against every enemy that it can reach."),
    ] = False
    mobs_block_movement: Annotated[bool, titled("Nobody moves through a mob", "Not even its allies.")] = False
    best_die_against_mobs: Annotated[
        bool, titled("Against a mob, the modifier goes on the best die", "Off, it goes on the highest.")
    ] = False
    suppression: Annotated[
        bool,
        titled("Suppression", "A heavy machine gun can deal half its damage, straight and with no roll."),
    ] = False
    rocket_penalty: Annotated[bool, titled("Anti-personnel rockets are at −2")] = False
    exosuit_improves_ac: Annotated[bool, titled("Exosuit skill improves a mech's AC")] = False
    melee_improves_ac: Annotated[
        bool,
        titled("Melee or Primitive skill improves AC", "In melee, if the last action was a melee attack."),
    ] = False
    damage_carries_on: Annotated[
        bool,
        titled(
            "Damage carries on", "A player character's excess damage goes to lesser foes with no better AC."
        ),
    ] = False
    hazard_damage: Annotated[Dice, titled("Hazard damage", "For each hazard hex entered.")] = "1d6"
    materials: Annotated[
        tuple[Material, ...],
        Meta(max_length=40),
        titled("Cover materials", "A hex painted with one gives this cover, whatever its terrain."),
    ] = MATERIALS

    def __post_init__(self) -> None:
        try:
            parse(self.hazard_damage)
        except ValueError as error:
            raise ValueError(f"hazard_damage: {error}") from None
