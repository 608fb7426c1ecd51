"""Lancer's words for actions, reactions, tech and rests."""

from combat.abilities.definition.vocabulary import ACTION_EVENTS, EventWord, Word

_NAMED = ("Skirmish", "Barrage", "Boost", "Ram", "Grapple", "Lock On", "Hide", "Search", "Stabilize")

EVENTS = ACTION_EVENTS | {
    "rolled_attack": EventWord("I have rolled an attack", "has rolled an attack", "attack roll", True),
    "reloaded": EventWord("I have reloaded", "has reloaded"),
    "spent_core_power": EventWord("I have spent my core power", "has spent its core power"),
    "cleared_heat": EventWord("I have cleared all my heat", "has cleared all its heat"),
}
KINDS = {
    **{name.lower(): name for name in (*_NAMED, "Overcharge", "Brace", "Invade", "Dismount")},
    **{cost: f"a {cost} action" for cost in ("quick", "full", "free")},
    "protocol": "a protocol",
    "action": "an action",
    "cool": "to clear heat",
}
STATS = {
    "reactions": Word("reactions in a turn"),
    "overwatches": Word("Overwatch reactions in a round"),
    "least_threat": Word("the least Threat that a ranged weapon has", "attack"),
}
TRAITS = {
    "ignores_hidden": Word("can target the Hidden within Sensors"),
    "cannot_hide": Word("cannot Hide"),
    "tracked": Word("is always seen by the side that gave it this"),
    "no_tech": Word("cannot take tech actions or benefit from them"),
    "launcher": Word("once a round, a grenade or a mine has Range 15"),
    "sealed": Word("cannot be mounted or dismounted"),
    "braces_to_1": Word("Brace reduces damage to 1, in place of Resistance"),
    "shares_repairs": Word("adjacent allies can spend its Repairs"),
    "withholds_repairs": Word("shares no Repairs"),
    "cheap_structure": Word("a Rest restores Structure for 1 Repair"),
    "free_hp": Word("a Rest restores all HP for nothing"),
    "restocks": Word("a Rest can bring back a use of all Limited gear, for 2 Repairs"),
    "supply_drop": Word("once a mission, a Rest gives the party 1 Structure and a use of all Limited gear"),
    "rests_to_1": Word("a Rest brings this ability's counter back to 1 if it is empty"),
}
FIGURES = {
    "armor": "Armor",
    "evasion": "Evasion",
    "e defense": "E-Defense",
    "max stress": "Max. Stress",
    "unloaded": "The weapons that need reloading",
    "neighbours": "The adjacent characters of Size 1 or more",
}
STATES = {
    "reachable": "not walled off from {}",
    "able_to_react": "able to react",
    "wreck": "a wreck",
}
SPECIALS = {
    "reload_one": "reload one weapon of {}",
    "repair_wreck": "mend the wreck of {}, with one point each of HP, Structure and Stress",
    "land": "bring {} to the ground unharmed",
    "spend_reaction": "use up a reaction of {}",
}
ACTIONS = {
    "boost": "Boost",
    "lock_on": "Lock On to {}",
    "scan": "Scan {}",
    "bolster": "Bolster {}",
    "search": "Search for {}",
    "hide": "Hide",
    "disengage": "Disengage",
    "stabilize": "Stabilize",
    "attack": "attack {} with a weapon that I choose",
    "ram": "Ram {}",
    "grapple": "Grapple {}",
    "improvised_attack": "make an improvised attack on {}",
}
ALLOWANCES = {
    "quick": "a free quick action",
    "quick_tech": "a free quick tech action",
    "ram_or_grapple": "a free Ram or Grapple",
    "full_action": "two more quick actions or one more full action",
    "quick_reaction": "a quick action to take as a reaction",
    **{name.lower().replace(" ", "_"): f"a free {name}" for name in _NAMED},
}
# Figures of the sheet that an ability can spend or change as it would a counter.
COUNTERS = ("Repairs", "Stress", "Core power")
