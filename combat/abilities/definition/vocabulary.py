"""The words that a definition may use in one game. Those here are shared, and each game adds its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# Whose it is in an attack: the attacker's, the target's against the roll, the target's against damage, or neither.
Concern = Literal["attack", "defence", "damage", "own"]


class Word(NamedTuple):
    """A stat or a trait. A stat's label follows "+1 to", and a trait's stands alone."""

    label: str
    concern: Concern = "own"
    takes_dice: bool = False


class Cost(NamedTuple):
    """One that is `any_time` can be paid out of turn."""

    label: str
    any_time: bool = False
    is_free: bool = False
    needs_attack: bool = False
    once_a_turn: bool = False


class EventWord(NamedTuple):
    """`mine` follows "when" for oneself, and `theirs` follows another unit. `pending` is what can still be amended."""

    mine: str
    theirs: str
    pending: Literal["", "attack", "attack roll", "roll", "damage"] = ""
    has_attacker: bool = False


EVENTS = {
    "attacking": EventWord("I attack", "attacks", "attack", True),
    "attacked": EventWord("I am attacked", "is attacked", "attack", True),
    "about_to_hit": EventWord("I am about to hit", "is about to hit", "attack roll", True),
    "about_to_miss": EventWord("I am about to miss", "is about to miss", "attack roll", True),
    "about_to_be_hit": EventWord("I am about to be hit", "is about to be hit", "attack roll", True),
    "hit": EventWord("I have hit", "has hit", "", True),
    "missed": EventWord("I have missed", "has missed", "", True),
    "was_hit": EventWord("I have been hit", "has been hit", "", True),
    "was_missed": EventWord("an attack has missed me", "has been missed", "", True),
    "about_to_take_damage": EventWord("I am about to take damage", "is about to take damage", "damage", True),
    "took_damage": EventWord("I have taken damage", "has taken damage", "", True),
    "dealt_damage": EventWord("I have dealt damage", "has dealt damage", "", True),
    "defeated": EventWord("I am defeated", "is defeated", "", True),
    "defeats": EventWord("I defeat a unit", "defeats a unit", "", True),
    "about_to_fail_save": EventWord("I am about to fail a save", "is about to fail a save", "roll"),
    "about_to_fail_check": EventWord("I am about to fail a check", "is about to fail a check", "roll"),
    "passed_save": EventWord("I have passed a save", "has passed a save"),
    "failed_save": EventWord("I have failed a save", "has failed a save"),
    "fight_start": EventWord("the fight starts", "starts the fight"),
    "round_start": EventWord("a round starts", "starts a round"),
    "turn_start": EventWord("my turn starts", "starts its turn"),
    "turn_end": EventWord("my turn ends", "ends its turn"),
    "moving": EventWord("I enter a hex as I move", "is moving"),
    "moved": EventWord("I have moved", "has moved"),
    "was_moved": EventWord("I have been pushed or pulled", "has been pushed or pulled", "", True),
    "pushed": EventWord("I have pushed or pulled a unit", "has pushed or pulled a unit", "", True),
    "laid_mine": EventWord("I have laid a mine", "has laid a mine"),
    "entered": EventWord("I come into its reach", "comes"),
}
# For a game that announces its actions.
ACTION_EVENTS = {
    "acting": EventWord("I begin an action or a reaction", "begins an action or a reaction"),
    "acted": EventWord("I have taken an action or a reaction", "has taken an action or a reaction"),
    "gave_condition": EventWord("I have given a condition", "has given a condition"),
    "gained_condition": EventWord("I have gained a condition", "has gained a condition", "", True),
}
DEEDS = {
    "move": "moved",
    "attack": "attacked",
    "hit": "hit",
    "force save": "forced a save",
    "take damage": "taken damage",
}
# The events that happen to the attacker. Any other happens to its target.
OF_THE_ATTACKER = (
    "pushed",
    "push_blocked",
    "pushed_into",
    "passed_through",
    "acting",
    "acted",
    "rolled_attack",
    "gave_condition",
    "attacking",
    "about_to_hit",
    "about_to_miss",
    "hit",
    "missed",
    "dealt_damage",
    "defeats",
)
STATS = {
    "attack": Word("attack rolls", "attack"),
    "damage": Word("damage dealt by attacks", "attack", takes_dice=True),
    "range": Word("the range of attacks", "attack"),
    "attacks_against": Word("attack rolls made against the unit", "defence"),
    "damage_taken": Word("damage taken", "damage"),
    "save": Word("saves"),
    "check": Word("checks"),
    "speed": Word("speed"),
}
TRAITS = {
    "ignores_cover": Word("attacks ignore cover", "attack"),
    "ignores_armor": Word("attacks ignore armour", "attack"),
    "half_damage": Word("attacks deal half damage", "attack"),
    "cover": Word("counts as in cover", "defence"),
    "no_damage": Word("takes no damage", "damage"),
    "costs_nothing": Word("an ability takes no action"),
    "shows_figures": Word("its place and figures are known to whoever gave this"),
    "shows_sheet": Word("its place and sheet are known to whoever gave this"),
    "springs_nothing": Word("sets off no mines or traps"),
    "cannot_move": Word("cannot move"),
    "cannot_teleport": Word("cannot teleport"),
    "immovable": Word("cannot be pushed or pulled"),
    "cannot_attack": Word("cannot attack"),
    "cannot_react": Word("cannot react"),
}
# Figures that every game has. All but the first two come from the event or the use.
FIGURES = {
    "health": "The share of health left, from 0 to 100",
    "round": "The number of the round",
    "points": "The points spent on this use",
    "targets": "The number of targets",
    "die": "What the die of the pending roll shows",
    "total": "The total of the pending roll",
    "damage": "The damage of the event",
    "last damage": "What this use last rolled for damage",
    "gap": "How many hexes the unit is from me",
    "rolled": "The total of my own roll",
    "spread": "The highest die of my own roll, less the lowest",
    "distance": "The hexes of the movement so far",
}


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """Each mapping leads from a stored word to its label. A blank type or cost means the first one.

    `kinds` are what an attack or a roll can be, and `counters` are names that the game's own abilities use.
    `attack_roll` names the roll that an activated ability can need, in a game that has one.
    """

    costs: Mapping[str, Cost]
    damage_types: Mapping[str, str]
    conditions: Mapping[str, str]
    healing: Mapping[str, str] = field(default_factory=lambda: {"health": "health"})
    reaction_costs: Mapping[str, str] = field(default_factory=dict)
    events: Mapping[str, EventWord] = field(default_factory=lambda: EVENTS)
    stats: Mapping[str, Word] = field(default_factory=lambda: STATS)
    traits: Mapping[str, Word] = field(default_factory=lambda: TRAITS)
    figures: Mapping[str, str] = field(default_factory=lambda: FIGURES)
    saves: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)
    # Each follows "is", and {} stands for another unit.
    states: Mapping[str, str] = field(default_factory=dict)
    specials: Mapping[str, str] = field(default_factory=dict)
    # The actions that an ability can take at once, and those that it can make free for the turn.
    actions: Mapping[str, str] = field(default_factory=dict)
    allowances: Mapping[str, str] = field(default_factory=dict)
    # Those of the `damage_types` that the game does not call damage.
    not_damage: tuple[str, ...] = ()
    has_checks: bool = False
    # Those of the `specials` that reach a defeated unit.
    revivals: tuple[str, ...] = ()
    counters: tuple[str, ...] = ()
    in_metres: bool = False
    attack_roll: str = ""
    # The tags of effects that the game cannot carry out, and single fields of them, as in "attack.do".
    without: tuple[str, ...] = ()

    def cost(self, word: str) -> Cost:
        return self.costs.get(word) or next(iter(self.costs.values()))

    def words(self) -> dict[str, dict[str, str]]:
        """By the names that `one_of` and `examples_from` use in the schema."""
        return {
            "costs": {word: cost.label for word, cost in self.costs.items()},
            "reaction_costs": dict(self.reaction_costs),
            "events": {word: event.mine for word, event in self.events.items()},
            "stats": {word: stat.label for word, stat in self.stats.items()},
            "traits": {word: trait.label for word, trait in self.traits.items()},
            "actions": dict(self.actions),
            "allowances": dict(self.allowances),
            "deeds": DEEDS | {word: word for word in self.actions},
            "states": {word: label.format("the other unit") for word, label in self.states.items()},
            "counters": {name: name for name in self.counters},
            **{
                name: dict(getattr(self, name))
                for name in ("damage_types", "conditions", "healing", "figures", "saves", "kinds", "specials")
            },
        }
