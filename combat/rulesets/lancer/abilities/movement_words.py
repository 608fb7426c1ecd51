"""Lancer's words for flying, for getting past things, and for what holds a unit back."""

from combat.abilities.definition.vocabulary import EventWord, Word

MOVEMENT_EVENTS = {
    "singled_out": EventWord(
        "a harmful ability is used on me", "is the target of a harmful ability", "", True
    ),
    "collided": EventWord("I am pushed against something", "is pushed against something", "", True),
    "push_blocked": EventWord(
        "a unit that I push hits something", "pushes a unit against something", "", True
    ),
    "pushed_into": EventWord("I push another into a unit", "pushes another into a unit", "", True),
    "passed_through": EventWord("I have moved through a unit", "has moved through a unit", "", True),
    "lost_hidden": EventWord("I stop being Hidden", "stops being Hidden"),
}
MOVEMENT_STATS = {
    "further_knockback": Word("any Knockback that an attack has", "attack"),
    "boost": Word("the length of a Boost"),
    "smashing": Word("AP damage to scenery and objects in the way of a move that an ability gives"),
}
MOVEMENT_TRAITS = {
    "moves_by_boost": Word("Boosts, when an ability moves it"),
    "may_fly": Word("may choose to fly"),
    "flies_on_boost": Word("can fly when it Boosts, but must land"),
    "flies_on_move": Word("can fly its standard move, but must land"),
    "hovers": Word("flies and hovers"),
    "cannot_fly": Word("cannot fly"),
    "jumps": Word("can jump its Speed along and half of it up, as its standard move"),
    "climbs": Word("climbs at full speed"),
    "clings": Word("can stay on the side of a wall or a cliff"),
    "teleports": Word("teleports when it moves or Boosts"),
    "ignores_difficult_terrain": Word("ignores difficult terrain"),
    "ignores_dangerous_terrain": Word("ignores dangerous terrain"),
    "ignores_engagement": Word("is not stopped by engagement"),
    "provokes_nothing": Word("provokes no reactions by moving"),
    "passes_enemies": Word("can move through enemies"),
    "stops_enemies": Word("stops enemies of any size, and cannot be moved through"),
    "cannot_approach": Word("cannot move closer to whoever gave this"),
    "must_approach": Word("can move only towards whoever gave this"),
    "cannot_retreat": Word("cannot move away from whoever gave this"),
    "hides_in_the_open": Word("needs no cover to be Hidden during its turn"),
    "rams_any_size": Word("can Ram a larger unit"),
}
MOVEMENT_FIGURES = {
    "speed": "Speed",
    "altitude": "Altitude",
    "hexes moved": "Hexes moved since its turn began",
    "hexes flown": "Hexes of that for which it chose to fly",
}
MOVEMENT_KINDS = {
    "standard move": "a standard move",
    "flight": "a flight",
    "teleport": "a teleport",
    "obstruction": "a collision with an obstruction",
    "unit": "a collision with a unit",
}
MOVEMENT_STATES = {
    "moving": "in the middle of a move",
    "in_heavy_range": "within Range of a Heavy ranged weapon of {}",
    "in_cannon_range": "within Range of a Cannon of {}",
}
