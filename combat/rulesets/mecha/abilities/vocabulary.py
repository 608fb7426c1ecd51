"""The words that mecha adds to abilities, and the ability that comes with a shield."""

from typing import get_args

from combat.abilities.definition.ability import Ability, Roll
from combat.abilities.definition.modifications import Grant
from combat.abilities.definition.uses import Triggered
from combat.abilities.definition.vocabulary import FIGURES, STATS, TRAITS, Cost, Vocabulary, Word
from combat.rulesets.mecha.conditions import BADGES
from combat.rulesets.mecha.sheet.fields import PartKind, Skill

VOCABULARY = Vocabulary(
    costs={
        "action": Cost("1 action"),
        "both_actions": Cost("2 actions"),
        "free": Cost("Free", is_free=True),
        "reaction": Cost("Reaction", any_time=True),
    },
    reaction_costs={"reaction": "A reaction"},
    damage_types={"kills": "Kills", "hits": "Hits"},
    conditions={status: badge.label for status, badge in BADGES.items()},
    healing={"kills": "Kills", "hits": "Hits"},
    stats=STATS
    | {
        "damage": Word("the damage of each hit", "attack", takes_dice=True),
        "range": Word("the range of ranged attacks", "attack"),
        "reach": Word("the reach of melee attacks", "attack"),
        "defence": Word("defence rolls", "defence"),
        "armor": Word("armour", "damage"),
        "damage_taken": Word("the damage taken from each hit", "damage"),
        "save": Word("stun rolls and other saves"),
        "check": Word("skill checks"),
        "speed": Word("MA"),
        "initiative": Word("initiative"),
    },
    traits=TRAITS
    | {
        "armor_piercing": Word("attacks halve armour", "attack"),
        "cover": Word("counts as in partial cover", "defence"),
        "blocks": Word("takes the hit on the shield", "damage"),
        "parries": Word("takes the hit on a melee weapon", "damage"),
    },
    figures=FIGURES
    | {"reflexes": "Reflexes, with a machine's manoeuvre value"}
    | {skill: skill.title() for skill in get_args(Skill)}
    | {
        "ma": "MA",
        "stun": "Stun",
        "altitude": "Altitude",
        "actions": "The actions left this turn",
        "shield sp": "The stopping power that the shield has left",
        "shield defence": "The shield's defence value",
    },
    saves={"stun": "Stun", "evasion": "Evasion"},
    kinds={
        "attack": "an attack",
        "hit": "a hit",
        "ability": "from an ability",
        "hazard": "from a hazard",
        **{kind: f"a {kind} attack" for kind in ("melee", "ranged", "beam", "projectile", "missile")},
        "salvo": "a salvo",
        "machinefire": "machinefire",
        "autofire": "autofire",
        "pattern": "an attack with a pattern",
        "called": "a called shot",
        "knockout": "a knockout",
        **{
            part: f"damage to {'an' if part == 'arm' else 'a'} {part}"
            for part in (*get_args(PartKind), "weapon")
        },
        **{skill: f"a roll of {skill.title()}" for skill in get_args(Skill) if skill != "melee"},
        "stun": "a stun roll",
        "evasion": "an Evasion save",
    },
    specials={"reload": "reload the weapons of {}", "action": "give {} back one action this turn"},
    counters=("Manoeuvre Pool",),
    without=(
        "strike",
        "attack.do",
    ),
)

BLOCK = Ability(
    "Shield",
    "shield",
    "If the roll matches the attack, the shield stops its SP of each hit, and loses 1 SP a hit.",
    Triggered("about_to_be_hit", optional=True, cost="reaction"),
    do=(Roll("d10! + reflexes + melee + shield defence", "total", passed=(Grant("blocks"),)),),
    public=True,
)
