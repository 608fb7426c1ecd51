"""Lancer's words for being attacked, taking damage, checks and saves, and Structure and Stress."""

from typing import get_args

from combat.abilities.definition.vocabulary import EVENTS, EventWord, Word
from combat.rulesets.lancer.sheet.fields import DamageType

DEFENCE_EVENTS = {
    # A save's attacker is whoever forced it.
    **{
        name: EVENTS[name]._replace(has_attacker=True)
        for name in ("about_to_fail_save", "passed_save", "failed_save")
    },
    "about_to_be_moved": EventWord(
        "I am about to be pushed or pulled", "is about to be pushed or pulled", "", True
    ),
    "took_heat": EventWord("I have taken heat", "has taken heat"),
    "about_to_lose_structure": EventWord(
        "I am about to lose Structure", "is about to lose Structure", "damage", True
    ),
    "structure_check": EventWord("I roll a Structure check", "rolls a Structure check", "roll"),
    "overheating_check": EventWord("I roll an overheating check", "rolls an overheating check", "roll"),
}
DEFENCE_STATS = {
    "soft_cover": Word("the Difficulty that soft cover gives", "defence"),
    "meltdown_damage": Word("the damage of its reactor's explosion", takes_dice=True),
    "searches_against": Word("Accuracy on searches for the unit"),
}
DEFENCE_TRAITS = {
    "resistance": Word("has Resistance to all damage, but not to heat", "damage"),
    "immune_to_damage": Word("has Immunity to all damage, but not to heat", "damage"),
    **{f"immune_to_{kind}": Word(f"has Immunity to {kind}", "damage") for kind in get_args(DamageType)},
    "damage_to_1": Word("damage taken is reduced to 1", "damage"),
    "halved": Word("damage and heat taken are halved, before Armor", "damage"),
    "keeps_structure": Word("loses no Structure, and is left with 1 HP", "damage"),
    "immune_to_tech": Word("has Immunity to tech actions"),
    "hard_cover": Word("counts as in hard cover", "defence"),
    "gives_hard_cover": Word("is hard cover for adjacent allies"),
    "invisible": Word("counts as Invisible", "defence"),
    "visible": Word("gets nothing from being Invisible", "defence"),
    "ignores_invisible": Word("attacks ignore Invisible", "attack"),
    "attacks_miss": Word("attacks against the unit miss", "defence"),
    "short_sight": Word("has line of sight only to adjacent hexes"),
    "cannot_fail": Word("cannot fail checks, saves or contests"),
    "ignores_engaged": Word("attacks take no Difficulty for being engaged", "attack"),
    "outlasts_structure": Word("fights on at 0 Structure, with a Structure check for each blow"),
    "never_cascades": Word("its NHPs do not enter cascade"),
    "protects_pilot": Word("its pilot survives a meltdown"),
    "mounts_freely": Word("is mounted or dismounted as a free action once a round"),
    "ejects_safely": Word("is not Impaired by ejecting"),
    "unprotected": Word("damage taken cannot be prevented or reduced", "damage"),
    "basic_actions_only": Word(
        "can only move, Boost, Ram, Grapple, improvise, and use Shields and free actions"
    ),
    "cannot_be_grappled": Word("cannot be grappled"),
    "acts_in_grapple": Word("can Boost and react in a grapple"),
    "braces_in_grapple": Word("can Brace in a grapple"),
    "shoots_when_jammed": Word("can make ranged attacks while Jammed"),
}
DEFENCE_KINDS = {
    "save": "a save",
    "contest": "a contested check",
    "saved": "damage that a save has halved",
    "knockback": "a save against being moved",
    "prone": "a save against Prone",
}
DEFENCE_SPECIALS = {
    "take_damage": "deal the pending damage to {} too",
    "take_half_damage": "deal half of the pending damage to {} too",
    "explode": "explode the reactor of {} now",
    "explode_later": "explode the wreck of {} after what would have been its next turn",
    "quick_tech": "take any quick tech option against {}",
    "turn_attack": "have the attack that misses {} rolled again, from there, against a unit of my choice",
    "destroy_item": "destroy this system of {}",
    "end_systems": "switch off the systems of {} that are not Shields",
    "end_tech": "end what tech has done to {}",
    "end_grapples": "end every grapple that holds {}",
}
