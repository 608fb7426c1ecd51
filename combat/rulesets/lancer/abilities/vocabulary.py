"""The words that Lancer adds to abilities, and the abilities that are part of its rules."""

from typing import get_args

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, Apply
from combat.abilities.definition.modifications import Grant, Modify, Resist
from combat.abilities.definition.predicates import Using
from combat.abilities.definition.simple_effects import GiveCondition
from combat.abilities.definition.uses import Triggered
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
from combat.rulesets.lancer.abilities import action_words, defences, movement_words, site_words, weapon_words
from combat.rulesets.lancer.abilities.attack_words import ATTACK_KINDS, ATTACK_STATS, ATTACK_TRAITS, STATES
from combat.rulesets.lancer.conditions import BADGES
from combat.rulesets.lancer.sheet.fields import DamageType, Skill

VOCABULARY = Vocabulary(
    costs={
        "quick": Cost("Quick"),
        "full": Cost("Full"),
        "quick_tech": Cost("Quick tech"),
        "full_tech": Cost("Full tech"),
        "invade": Cost("Invade option", needs_attack=True),
        "boost": Cost("Boost"),
        "protocol": Cost("Protocol", is_free=True, once_a_turn=True),
        "free": Cost("Free", is_free=True),
        "reaction": Cost("Reaction", any_time=True),
        "none": Cost("No action", any_time=True, is_free=True),
    },
    reaction_costs={
        "reaction": "A reaction",
        "quick": "A quick action",
        "repeatable": "A reaction, any number of times a round",
    },
    damage_types={kind: kind for kind in get_args(DamageType)},
    conditions={
        status: badge.label for status, badge in BADGES.items() if status not in ("destroyed", "unmanned")
    },
    healing={
        "hp": "HP",
        "overshield": "Overshield",
        "heat": "less heat",
        "burn": "less burn",
        "movement": "more movement this turn",
    },
    events=EVENTS
    | defences.DEFENCE_EVENTS
    | movement_words.MOVEMENT_EVENTS
    | site_words.SITE_EVENTS
    | action_words.EVENTS
    | weapon_words.WEAPON_EVENTS
    | {
        "lost_structure": EventWord("I have lost Structure", "has lost Structure"),
        "lost_stress": EventWord("I have lost Stress", "has lost Stress"),
    },
    stats=STATS
    | action_words.STATS
    | ATTACK_STATS
    | weapon_words.WEAPON_STATS
    | defences.DEFENCE_STATS
    | movement_words.MOVEMENT_STATS
    | {
        "attack": Word("Accuracy on attacks", "attack"),
        "damage": Word("bonus damage", "attack", takes_dice=True),
        "range": Word("Range", "attack"),
        "threat": Word("Threat", "attack"),
        "attacks_against": Word("Accuracy on attacks against the unit", "defence"),
        "evasion": Word("Evasion", "defence"),
        "e_defense": Word("E-Defense", "defence"),
        "armor": Word("Armor", "damage"),
        "save": Word("Accuracy on saves"),
        "check": Word("Accuracy on checks"),
        "speed": Word("Speed"),
        "sensors": Word("Sensors"),
        "save_target": Word("Save Target"),
    },
    traits=TRAITS
    | action_words.TRAITS
    | ATTACK_TRAITS
    | weapon_words.WEAPON_TRAITS
    | defences.DEFENCE_TRAITS
    | movement_words.MOVEMENT_TRAITS
    | site_words.SITE_TRAITS
    | {
        "cover": Word("counts as in soft cover", "defence"),
        "ignores_armor": Word("attacks are AP", "attack"),
        "mild_overcharge": Word("Overcharge never costs more than 1d6 heat"),
    },
    figures=FIGURES
    | action_words.FIGURES
    | weapon_words.WEAPON_FIGURES
    | movement_words.MOVEMENT_FIGURES
    | {
        name: name.title()
        for name in ("grit", *get_args(Skill), "size", "structure", "stress", "heat", "heat cap", "burn")
    }
    | {"hp": "HP", "overshield": "Overshield", "tier": "An NPC's tier"},
    saves={skill: skill.title() for skill in get_args(Skill)},
    kinds={
        "attack": "an attack",
        "hit": "a hit",
        **defences.DEFENCE_KINDS,
        **movement_words.MOVEMENT_KINDS,
        **site_words.SITE_KINDS,
        "ability": "from an ability",
        **ATTACK_KINDS,
        **weapon_words.WEAPON_KINDS,
        **action_words.KINDS,
        **{kind: f"a {kind} attack" for kind in ("melee", "ranged", "tech")},
        **{
            size: f"made with a weapon of the size {size.title()}"
            for size in ("auxiliary", "main", "heavy", "superheavy")
        },
        **{skill: f"a roll of {skill.title()}" for skill in get_args(Skill)},
    },
    states=STATES | action_words.STATES | movement_words.MOVEMENT_STATES,
    specials={
        **action_words.SPECIALS,
        **site_words.SITE_SPECIALS,
        **defences.DEFENCE_SPECIALS,
        "recall_thrown": "return thrown weapons to {}",
        "reload": "reload the weapons of {}",
    },
    actions=action_words.ACTIONS,
    allowances=action_words.ALLOWANCES,
    counters=action_words.COUNTERS,
    revivals=("repair_wreck",),
    not_damage=("heat",),
    has_checks=True,
    attack_roll="a tech attack",
)

BRACE = Ability(
    "Brace",
    "brace",
    "No more reactions, and its next turn is one quick action. Attackers get +1 Difficulty.",
    Triggered("about_to_take_damage", optional=True, cost="reaction"),
    when=(Using("hit"),),
    do=(Resist(), GiveCondition("braced", "me")),
    public=True,
)
BRACE_TO_1 = replace(BRACE, do=(Grant("damage_to_1"), *BRACE.do[1:]))
BOLSTERED = Apply("Bolstered", do=(Modify("check", "2"), Modify("save", "2")), once=True)
