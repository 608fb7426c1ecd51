"""The sheet of a person, a vehicle, a mech or a mob. Distances on it are metres (S4)."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from combat.abilities.definition.sheet import AbilitySheet
from combat.engine.state import PARTY, Unit
from combat.rulesets.swn.sheet.fields import (
    HIDDEN,
    ONLY_IF_SET,
    Bonus,
    Count,
    Dice,
    Metres,
    Name,
    only_for,
    titled,
)
from combat.rulesets.swn.sheet.scores import Scores
from combat.rulesets.swn.sheet.skills import OFFERED_SKILLS, keyed, skill_key
from combat.rulesets.swn.sheet.weapons import Weapon

Kind = Literal["person", "vehicle", "suit_mech", "mech", "mob"]
MobSize = Literal["small", "large", "vast"]
CharacterClass = Literal["none", "warrior", "expert", "psychic"]
Edition = Literal["first", "revised"]
Save = Literal["physical", "mental", "evasion", "tech", "luck"]

HIGHEST_LEVEL = 100
MAX_WEAPONS = 20
MAX_STATUSES = 30
MOB_SCALE: dict[MobSize, int] = {"small": 1, "large": 2, "vast": 3}
OUT_OF_THE_FIGHT = frozenset({"dying", "stable", "unconscious", "dead", "routed"})

_KIND_NAMES = Meta(extra_json_schema={"labels": {"suit_mech": "Suit mech", "mech": "Light or heavy mech"}})
_MOBS = only_for("mob")
_MACHINES = only_for("vehicle", "suit_mech", "mech")
_NOT_MOBS = only_for("person", "vehicle", "suit_mech", "mech")
_WITH_A_CLASS = Meta(extra_json_schema={"shown_when": {"character_class": ["warrior", "expert", "psychic"]}})
_Modifier = Annotated[int, Meta(ge=-5, le=5)]
_Score = Annotated[int, Meta(ge=1, le=21)]


class Attributes(Struct, frozen=True, forbid_unknown_fields=True):
    strength: Annotated[_Modifier, titled("Strength")] = 0
    dexterity: Annotated[_Modifier, titled("Dexterity")] = 0
    constitution: Annotated[_Modifier, titled("Constitution")] = 0
    intelligence: Annotated[_Modifier, titled("Intelligence")] = 0
    wisdom: Annotated[_Modifier, titled("Wisdom")] = 0
    charisma: Annotated[_Modifier, titled("Charisma")] = 0

    def of(self, attribute: str) -> int:
        modifier: int = getattr(self, attribute)
        return modifier


class Saves(Struct, frozen=True, forbid_unknown_fields=True):
    physical: Annotated[_Score, titled("Physical")] = 15
    mental: Annotated[_Score, titled("Mental")] = 15
    evasion: Annotated[_Score, titled("Evasion")] = 15
    tech: Annotated[_Score, titled("Tech")] = 15
    luck: Annotated[_Score, titled("Luck")] = 15

    def of(self, save: Save) -> int:
        score: int = getattr(self, save)
        return score


class Power(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An item or a psychic power as format 1 had it. It is played as an ability, and keeps its own uses."""

    name: Annotated[Name, titled("Name")] = "power"
    psychic: Annotated[bool, titled("Psychic power", "Otherwise it is an item.")] = False
    range: Annotated[Metres, titled("Range (m)", "0 for the user alone. Any other reaches a neighbour.")] = 0
    blast: Annotated[Metres, titled("Blast radius (m)", "0 for one target.")] = 0
    save: Annotated[Literal["none", Save], titled("Save")] = "none"
    save_halves: Annotated[bool, titled("A save halves the dice", "Otherwise it stops them.")] = False
    dice: Annotated[Dice, titled("Dice", "Such as 2d6. May be empty.")] = ""
    does: Annotated[Literal["damage", "healing", "roll only"], titled("The dice are")] = "damage"
    ignores_armor: Annotated[bool, titled("Ignores Armor")] = False
    condition: Annotated[
        str, Meta(max_length=60), titled("Condition", 'Marked unless the target saves, such as "stunned".')
    ] = ""
    turns: Annotated[int, Meta(ge=0, le=100), titled("The condition lasts (turns)", "0 until removed.")] = 1
    effect: Annotated[
        str,
        Meta(max_length=400, extra_json_schema={"multiline": True}),
        titled("Effect", "In your own words, for the log."),
    ] = ""
    distracting: Annotated[bool, titled("Distracting", "Using it inside a zone of control provokes.")] = False
    uses: Annotated[Count, titled("Uses", "0 for no limit.")] = 0
    used: Annotated[Count, titled("Used so far")] = 0


class Tally(Struct, frozen=True, forbid_unknown_fields=True):
    """What a unit has used up since its turn began.

    `spare` is what is left of its latest move, which only doors can use unless the move `can_walk_on`.
    """

    moved: bool = False
    acted: bool = False
    spare: Annotated[int, Meta(ge=0)] = 0
    can_walk_on: bool = False
    attacks_left: Count = 0
    free_attacks_made: Count = 0


class Sheet(AbilitySheet, frozen=True):
    kind: Annotated[Kind, titled("Kind"), _KIND_NAMES] = "person"
    character_class: Annotated[
        CharacterClass,
        titled("Class", "It gives an ability and counters, and with the level, attack bonus and saves."),
        only_for("person", "suit_mech", "mech"),
    ] = "none"
    edition: Annotated[
        Edition, titled("Edition", "Whose class tables its figures follow."), _WITH_A_CLASS
    ] = "first"
    level: Annotated[
        int, Meta(ge=0, le=HIGHEST_LEVEL), titled("Level", "Or an NPC's hit dice."), _NOT_MOBS
    ] = 1
    hp: Annotated[Count, titled("Hit points"), _NOT_MOBS] = 10
    max_hp: Annotated[Count, titled("Most hit points"), _NOT_MOBS] = 10
    ac: Annotated[Bonus, titled("AC", "Of the armour worn, before Dexterity. Lower is better.")] = 9
    armor: Annotated[Count, titled("Armor", "Taken off damage to a vehicle or mech."), _MACHINES] = 0
    attack_bonus: Annotated[Bonus, titled("Attack bonus")] = 0
    move: Annotated[Metres, titled("Move (m)", "The full rate, before combat halves it.")] = 20
    morale: Annotated[
        Annotated[int, Meta(ge=2, le=12)] | None, titled("Morale", "Without a score, it never checks.")
    ] = None
    skills: Annotated[
        dict[Name, Annotated[int, Meta(ge=0, le=10)]],
        Meta(max_length=60, extra_json_schema={"examples": OFFERED_SKILLS}),
        titled("Skills", "A skill that is not listed is untrained."),
    ] = {}  # noqa: RUF012
    weapons: Annotated[
        tuple[Weapon, ...],
        Meta(max_length=MAX_WEAPONS, extra_json_schema={"catalogue": "weapons"}),
        titled("Weapons"),
    ] = ()
    wielding: Annotated[
        Name | None, titled("Weapon in hand"), Meta(extra_json_schema={"choices_from": "weapons"})
    ] = None
    powers: Annotated[
        tuple[Power, ...],
        Meta(max_length=20),
        titled("Items and psychic powers"),
        ONLY_IF_SET,
    ] = ()
    scores: Annotated[Scores, titled("Attribute scores")] = Scores()
    attributes: Annotated[
        Attributes, titled("Attribute modifiers", "Each follows its score, if it has one.")
    ] = Attributes()
    saves: Annotated[Saves, titled("Saving throws")] = Saves()
    character: Annotated[
        Literal["by side", "player", "npc"],
        titled("Character", "At 0 HP a player character is dying, and anyone else dead."),
    ] = "by side"
    attacks: Annotated[
        Annotated[int, Meta(ge=1, le=10)] | None,
        titled("Attacks in one action", "If not set: 1. A mob has a member's, times 1, 2 or 3 by its size."),
    ] = None
    vacc_suit: Annotated[bool, titled("Wears a vacc suit")] = False
    ammunition_cells: Annotated[bool, titled("Ammunition Cells", "A launcher holds both rockets.")] = False
    size: Annotated[int, Meta(ge=1, le=4), titled("Size", "1, 3, 7 or 12 hexes."), _NOT_MOBS] = 1
    tank: Annotated[bool, titled("Tank", "A vehicle that only gunnery can harm."), only_for("vehicle")] = (
        False
    )
    needs_pilot: Annotated[
        bool,
        titled("Needs a pilot", "It uses the skills of whoever is aboard, and does nothing when empty."),
        _MACHINES,
    ] = False
    ship_system: Annotated[bool, titled("Part of a ship", "A void carbine cannot harm it.")] = False
    mob_size: Annotated[MobSize, titled("Mob size", "3, 7 or 12 hexes."), _MOBS] = "small"
    member_hit_dice: Annotated[int, Meta(ge=1, le=100), titled("Hit dice of one member of a mob"), _MOBS] = 1
    member_attacks: Annotated[int, Meta(ge=1, le=3), titled("Attacks of one member of a mob"), _MOBS] = 1
    hit_dice: Annotated[Count | None, titled("Mob's hit dice", "Worked out if not set."), _MOBS] = None
    max_hit_dice: Annotated[Count | None, titled("Mob's most hit dice"), _MOBS] = None
    statuses: Annotated[tuple[Name, ...], Meta(max_length=MAX_STATUSES), titled("Conditions")] = ()
    tally: Annotated[Tally, HIDDEN] = Tally()
    last_fought_in_melee: Annotated[bool, HIDDEN] = False
    rounds_dying: Annotated[Count, HIDDEN] = 0
    morale_tested: Annotated[int, Meta(ge=0, le=2), HIDDEN] = 0

    @property
    def is_mob(self) -> bool:
        return self.kind == "mob"

    @property
    def is_mech(self) -> bool:
        return self.kind in ("suit_mech", "mech")

    @property
    def is_machine(self) -> bool:
        """Armor protects it, and its weapons are built in."""
        return self.kind not in ("person", "mob")

    @property
    def needs_gunnery(self) -> bool:
        return self.kind == "mech" or (self.kind == "vehicle" and self.tank)

    @property
    def health(self) -> int:
        """Hit points, or a mob's hit dice."""
        return (self.hit_dice or 0) if self.is_mob else self.hp

    @property
    def full_health(self) -> int:
        return max(1, (self.max_hit_dice or 0) if self.is_mob else self.max_hp)

    @property
    def is_out(self) -> bool:
        return self.health <= 0 or not OUT_OF_THE_FIGHT.isdisjoint(self.statuses)

    @property
    def attacks_an_action(self) -> int:
        return self.attacks or (self.member_attacks * MOB_SCALE[self.mob_size] if self.is_mob else 1)

    @property
    def held(self) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == self.wielding), None)

    def level_in(self, skill: str) -> int | None:
        """None if untrained. A fight that format 1 stored may still list "tech/medical"."""
        return keyed(self.skills).get(skill_key(skill))

    @property
    def melee_level(self) -> int:
        return self.skills.get("melee", 0)

    @property
    def hands_are_weapons(self) -> bool:
        """Whether bare hands can charge and hold a zone (S10, S11). Built-in guns leave a machine's free."""
        holds_gun = not self.is_machine and self.held is not None and not self.held.is_melee
        return self.melee_level >= 1 and not holds_gun


Combatant = Unit[Sheet]


def is_player_character(unit: Combatant) -> bool:
    return unit.sheet.character == "player" or (unit.sheet.character == "by side" and unit.side == PARTY)
