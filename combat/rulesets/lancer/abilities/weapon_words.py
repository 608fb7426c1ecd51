"""The words for a weapon with rules of its own: how it is fired, and what else it attacks."""

from combat.abilities.definition.vocabulary import EventWord, Word

WEAPON_EVENTS = {"fired": EventWord("my whole attack is over", "has finished an attack", "", True)}
WEAPON_STATS = {
    "profile": Word("the one profile that the weapon is in, counted from 0", "attack"),
    "own_damage": Word("damage in place of the weapon's own", "attack"),
    "own_range": Word("Range in place of the weapon's own", "attack"),
    "against": Word("the number to hit, in place of the target's defence", "attack"),
    "targets": Word("the number of targets", "attack"),
    "splash": Word("the burst of secondary attacks round a target that is hit", "attack"),
    "chain": Word("the hexes that secondary attacks may jump from each hit", "attack"),
    "bore": Word("the hexes that the shot passes through before it is measured", "attack"),
    "bore_damage": Word("AP kinetic damage to those whom the shot passes through", "attack"),
}
WEAPON_TRAITS = {
    "barred": Word("the attack cannot be made", "attack"),
    "only_when_named": Word("the weapon is fired only by an ability that names it", "attack"),
    "skirmishes": Word("a Superheavy weapon can Skirmish", "attack"),
    "always_hits": Word("attacks hit with no roll", "attack"),
    "no_difficulty": Word("Difficulty only cancels Accuracy", "attack"),
    "spares_allies": Word("patterns do not attack allies", "attack"),
    "pierces_line": Word("all who are between me and the target are attacked too", "attack"),
    "phases": Word("attacks pass through walls and cover, but the target counts as Invisible", "attack"),
    "overkill_adds": Word("each Overkill adds 1d6 bonus damage", "attack"),
}
WEAPON_KINDS = {"secondary": "a secondary attack"}
WEAPON_FIGURES = {"repairs": "Repairs left", "max hp": "Max. HP"}
