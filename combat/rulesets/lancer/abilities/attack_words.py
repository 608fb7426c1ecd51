"""Lancer's words for changing an attack, and for telling one attack from another."""

from typing import get_args

from combat.abilities.definition.vocabulary import Word
from combat.rulesets.lancer.sheet.fields import DamageType

GRANTED_TAGS = ("seeking", "arcing", "smart", "overkill")
# Each of these leads from a stat to the type of its damage.
BONUS_DAMAGE: dict[str, DamageType] = {
    f"{kind}_bonus": kind for kind in get_args(DamageType) if kind != "heat"
}
EXTRA_DAMAGE: dict[str, DamageType] = {f"extra_{kind}": kind for kind in get_args(DamageType)}

ATTACK_STATS = {
    "attack_bonus": Word("the total of attack rolls", "attack"),
    "knockback": Word("Knockback", "attack"),
    "reliable": Word("Reliable (the highest counts)", "attack"),
    "thrown": Word("Thrown (the highest counts)", "attack"),
    "approach": Word("the hexes that it may move before it strikes", "attack"),
    "too_close": Word("the distance within which it cannot attack", "attack"),
    "critical_damage": Word("bonus damage on a critical hit", "attack", takes_dice=True),
    **{stat: Word(f"{kind} bonus damage", "attack", True) for stat, kind in BONUS_DAMAGE.items()},
    **{stat: Word(f"the {kind} that a hit deals", "attack", True) for stat, kind in EXTRA_DAMAGE.items()},
}
ATTACK_TRAITS = {
    **{tag: Word(f"attacks are {tag.title()}", "attack") for tag in GRANTED_TAGS},
    "irreducible": Word("the damage of attacks cannot be reduced", "attack"),
    "max_damage": Word("attacks deal the most that their dice can", "attack"),
    "average_damage": Word("attacks deal the average of their dice", "attack"),
    "no_bonus_damage": Word("attacks deal no bonus damage", "attack"),
    "bonus_as_burn": Word("bonus damage is burn", "attack"),
    "throw": Word("the weapon is thrown", "attack"),
    "reroll": Word("the attack is a reroll, and spends nothing", "attack"),
    "hits_once": Word("one action hits no target twice", "attack"),
    "watches_threat": Word("every hex entered within Threat draws Overwatch", "attack"),
    "charges": Word("moves only in straight lines, and as far as it can"),
    "lets_giver_slip": Word("does not engage whoever gave this, or react to their moving"),
    "lets_giver_pass": Word("lets whoever gave this move through it"),
    "tethers_giver": Word("whoever gave this cannot move away from it"),
    "outgrapples": Word("holds whatever it grapples, of any Size"),
}
ATTACK_KINDS = {
    "weapon": "made with a weapon",
    "reaction": "a reaction",
    "overwatch": "Overwatch",
    "granted": "an attack that an ability gave",
    "follows": "made after another weapon in the same action",
    "no bonus": "an attack that can deal no bonus damage",
    "reroll": "a rerolled attack",
    "lock on": "an attack that consumes Lock On",
    "thrown": "made with a thrown weapon",
    "pattern": "made with a pattern",
    **{shape: f"made with a {shape.title()}" for shape in ("line", "cone", "blast", "burst")},
    **{
        tag: f"made with a weapon that is {tag.title()}"
        for tag in ("loading", "ordnance", "limited", "smart")
    },
    **{f"deals {kind}": f"made with a weapon that deals {kind}" for kind in get_args(DamageType)},
}
# Each follows "is", and {} is the other unit.
STATES = {
    "danger_zone": "in the Danger Zone",
    "engaged": "Engaged",
    "engaged_with_ally": "Engaged with an ally of {}",
    "grappling": "grappling {}",
    "in_grapple": "in a grapple",
    "higher": "higher up than {}",
    "larger": "larger than {}",
    "smaller": "smaller than {}",
    "alone": "beside no character but {}",
    "in_cover": "in cover from {}",
    "in_sensors": "within the Sensors of {}",
    "has_thrown": "without a weapon that it threw",
    "airborne": "in the air",
    "character": "a character",
    "mech": "a mech",
    "drone": "a drone",
    "biological": "Biological",
    "object": "an object",
    "deployed": "deployed by {}",
}
