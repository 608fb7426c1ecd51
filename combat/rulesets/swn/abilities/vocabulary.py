"""The words that this game adds to abilities. Distances are in metres."""

from typing import get_args

from combat.abilities.definition.vocabulary import (
    EVENTS,
    FIGURES,
    STATS,
    TRAITS,
    Cost,
    EventWord,
    Vocabulary,
    Word,
)
from combat.rulesets.swn.conditions import CONDITIONS
from combat.rulesets.swn.sheet.model import Save
from combat.rulesets.swn.sheet.skills import SKILLS
from combat.rulesets.swn.sheet.weapons import Attribute

PSI_POINTS = "Psi points"
SYSTEM_STRAIN = "System Strain"
LETHAL, NON_LETHAL = "lethal", "non-lethal"

VOCABULARY = Vocabulary(
    in_metres=True,
    costs={
        "action": Cost("Action"),
        "distracting": Cost("Distracting action"),
        "move": Cost("Move"),
        "free": Cost("Free", is_free=True),
        "instant": Cost("Instant", any_time=True, is_free=True),
    },
    reaction_costs={"instant": "An instant, unless stunned or surprised", "free_attack": "A free attack"},
    damage_types={kind: kind for kind in (LETHAL, NON_LETHAL)},
    conditions={condition.id: condition.badge.label for condition in CONDITIONS},
    healing={"health": "HP"},
    events=EVENTS | {"fight_end": EventWord("the fight ends", "ends the fight")},
    stats=STATS
    | {
        "range": Word("the range of attacks, in metres", "attack"),
        "speed": Word("the rate of movement, in metres"),
        "ac": Word("AC", "defence"),
        "natural_armor": Word("natural armour (in place of worse armour)", "defence"),
        "armor": Word("Armor", "damage"),
        "ap": Word("AP", "attack"),
        "ap_against": Word("the AP of attacks against the unit", "damage"),
        "initiative": Word("initiative"),
        "morale": Word("morale"),
    },
    traits=TRAITS
    | {
        "cover": Word("counts as in light cover", "defence"),
        "ignores_armor": Word("attacks ignore Armor", "attack"),
        "double_damage": Word("attacks deal double damage", "attack"),
        "max_damage": Word("attacks deal their maximum damage", "attack"),
        "keeps_1_hp": Word("keeps at least 1 HP", "damage"),
        "never_surprised": Word("is never surprised"),
        "initiative_twice": Word("rolls initiative twice and keeps the better"),
        "acts_first": Word("acts first"),
        "best_of_3d6": Word("keeps the best two of 3d6 on checks"),
        "shoots_freely": Word("provokes no free attack by shooting"),
        "withdraws_freely": Word("provokes no free attack by moving"),
    },
    figures=FIGURES
    | {name: f"The {name.title()} modifier" for name in get_args(Attribute)}
    | {name: f"The {name.title()} skill" for name in SKILLS}
    | {f"{save} save": f"The score of the {save.title()} save" for save in get_args(Save)}
    | {
        "level": "Level",
        "half level": "Half the level, rounded up",
        "hp": "HP",
        "ac": "The AC of the armour worn",
        "attack bonus": "Attack bonus",
        "size": "Size",
        "strain left": "The System Strain that can still be taken",
    },
    saves={save: save.title() for save in get_args(Save)},
    kinds={
        "attack": "an attack",
        "ability": "from an ability",
        "hazard": "from a hazard",
        "melee": "a melee attack",
        "ranged": "a ranged attack",
        "area": "an area attack",
        "charge": "a charge",
        "free attack": "a free attack",
        "burst": "burst fire",
        "unarmed": "an unarmed attack",
        "machine": "an attack by a vehicle or a mech",
        "piloted": "the wreck of a machine with a pilot aboard",
        "last blow": "enough to bring its target down",
        **{skill: f"made with {skill.title()}" for skill in SKILLS if skill != "melee"},
        **{save: f"a save against {save.title()}" for save in get_args(Save)},
        "skill check": "a skill check that the table calls for",
        "ammo check": "an Ammo check",
        "stabilising": "a check to stabilise someone",
    },
    specials={
        "stabilise": "stabilise {}",
        "reload": "reload the weapons of {}",
        "go_first": "put {} first in the turn order",
    },
    counters=(PSI_POINTS, SYSTEM_STRAIN),
    without=(
        "strike",
        "attack.do",
    ),
)
