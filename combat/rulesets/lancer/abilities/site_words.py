"""Lancer's words for drones, mines and fields."""

from combat.abilities.definition.vocabulary import EventWord, Word

SITE_EVENTS = {"vented": EventWord("I have vented my heat instead of overheating", "has vented its heat")}
SITE_TRAITS = {
    "no_cover": Word("gets no cover", "defence"),
    "cannot_act": Word("cannot take actions"),
    "moves_straight": Word("moves only in straight lines"),
    "moves_like_owner": Word("can fly or teleport if its owner can"),
    "vents_heat": Word("clears all heat instead of exceeding its Heat Cap"),
    "braces_lightly": Word("may take a full action in the turn after Bracing"),
    "keeps_core_power": Word("gets its core power back as the fight ends"),
    "fires_from_drone": Word("attacks are made from the deployed unit", "attack"),
    "centres_on_drones": Word("a burst may be centred on one of my drones within Sensors", "attack"),
}
SITE_KINDS = {"further target": "against a pattern's second or later target"}
SITE_SPECIALS = {
    "clear_one": "clear one condition of {}",
}
