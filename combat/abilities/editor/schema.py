"""An ability's JSON Schema with one game's words filled in, from which the browser draws the editor."""

from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.fields import Relation
from combat.abilities.editor.games import reader_of
from combat.engine.display import capitalised
from combat.engine.ruleset import Ruleset

Schema = dict[str, Any]

# By type, the fields that stay folded away until they are wanted.
_SELDOM = {
    "Ability": ("counters", "public"),
    "Activated": ("attack",),
    "Apply": (
        "turns",
        "when",
        "once",
        "value",
        "stacks",
        "exclusive",
        "dismissible",
        "abilities",
        "conditions",
        "firm",
        "ends_on",
    ),
    "Attack": ("weapon", "same_weapon", "do"),
    "ChangeCounter": ("to", "set"),
    "ChooseHex": ("needs_sight", "holding"),
    "ChooseUnits": ("needs_sight", "where", "weapon_reach", "other"),
    "Counter": ("value",),
    "Clear": ("unless_own",),
    "Damage": ("ignores_armor", "unstoppable"),
    "Deploy": (
        "actions",
        "actions_for",
        "starts",
        "stock",
        "back_after_rest",
        "recall",
        "redeploy",
        "passable",
        "again",
    ),
    "GiveCondition": ("turns", "as_long_as"),
    "Heal": ("each",),
    "If": ("otherwise",),
    "LeaveArea": (
        "turns",
        "dismissible",
        "where",
        "once_a_round",
        "on_ending",
        "height",
        "another",
        "abilities",
    ),
    "Limit": ("each_target", "recharge", "shared"),
    "Nearby": ("where",),
    "Move": (
        "to",
        "flying",
        "straight",
        "ignores_engagement",
        "provokes",
        "through",
        "heading",
        "of",
        "steered",
    ),
    "Push": ("of", "anywhere", "amount"),
    "Teleport": ("beside", "steered", "swap", "towards"),
    "Save": ("contested", "passed", "half", "check"),
    "SetOutcome": ("critical",),
    "Spend": ("up_to",),
    "Trap": ("lasts", "height", "where", "on_entering", "each_turn", "dismissible", "abilities", "actions"),
}
# What a blank word stands for, by type and field. Any other blank is the game's first word.
_BLANKS = {
    ("GiveCondition", "as_long_as"): "No other condition",
    ("Resist", "type"): "Every type",
    ("Triggered", "cost"): "Nothing",
    ("Deploy", "like"): "The game's plainest unit",
    ("Deploy", "recall"): "It cannot be recalled",
    ("Deploy", "redeploy"): "It cannot be moved",
}
_LONGEST_NARROW_LABEL = 26
_COMES_NEAR = "another unit comes near me"
_OTHERS = [each for each in get_args(Relation) if each != "me"]
_AS_PASSIVE = {"use": "passive"}
_LATER = {"use": "turn_start"}
_FLAGS: dict[tuple[str, str], Schema] = {
    ("Ability", "name"): {"wide": True, "starts_as": "Effect"},
    ("Ability", "text"): {"title": "Description"},
    ("Ability", "use"): {
        "title": "How it works",
        "labels": {"passive": "Always on", "activated": "An action", "triggered": "On an event"},
    },
    ("Ability", "choose"): {"title": "I choose", "needs_use": True},
    ("Ability", "limit"): {"title": "It has limited uses", "needs_use": True},
    ("Ability", "spends"): {
        "title": "It spends",
        "description": "From a counter on the sheet, or from one that it brings, under More options.",
        "needs_use": True,
    },
    ("Activated", "cost"): {"title": "It costs"},
    ("Apply", "do"): _AS_PASSIVE,
    ("Attack", "do"): _AS_PASSIVE,
    ("Apply", "when"): _AS_PASSIVE,
    ("ChooseOption", "options"): {"starts_as": ["One way", "Another way"]},
    ("Damage", "ignores_armor"): {"title": "It ignores armour"},
    ("Figure", "figure"): {"starts_as": "health"},
    ("Heal", "type"): {"title": "Of"},
    ("LeaveArea", "do"): _AS_PASSIVE,
    ("LeaveArea", "each_turn"): _LATER,
    ("LeaveArea", "on_entering"): _LATER,
    ("Nearby", "of"): {"title": "Near"},
    ("Passive", "within"): {"shown_when": {"affects": _OTHERS}},
    ("Push", "pull"): {"title": "Pull instead"},
    ("Special", "does"): {"title": "What"},
    ("Triggered", "cost"): {"title": "It costs"},
    ("Triggered", "on"): {"starts_as": "was_hit", "wide": True},
    ("Triggered", "whose"): {"title": "Who sets it off"},
    ("Triggered", "within"): {"shown_when": {"whose": _OTHERS}},
    ("Within", "range"): {"title": "Within"},
}
# The fields that come first, where a type's own order is not the one in which to fill them in.
_ORDER = {
    "Ability": ("name", "use", "when", "choose", "do", "limit", "spends", "text"),
    "Triggered": ("whose", "within", "on", "cost"),
    "Within": ("who", "range"),
    "Has": ("who",),
    "Figure": ("who",),
}
# What a list holds, by the first type that it can hold.
_NOUNS = {
    "Modify": "effect",
    "Within": "test",
    "ChooseUnits": "choice",
    "Spend": "cost",
    "Counter": "counter",
    "Ability": "ability",
    "": "option",
}


def editor_schema(game: Ruleset[Any]) -> Schema:
    """It has these flags beside those of the sheet forms.

    A `seldom` field is folded away, a `wide` one has a row to itself, and one that `needs_use` is not for a passive.
    `starts_as` is the value in a new part. `words` names the list that `Offered` may narrow, and `use` the `Offered`
    that holds within the field. A list's `noun` says what it holds. A field that `takes_counters` suggests their
    names. `labels_for_others` replace the labels when it is another unit that sets the ability off.
    """
    vocabulary, schema = reader_of(game).vocabulary, msgspec.json.schema(Ability)
    types = schema["$defs"]
    words = vocabulary.words() | {"ready_made": {each.name: each.name for each in game.library().ready_made}}
    for named in ("specials", "actions"):
        words[named] = {word: label.format("the unit") for word, label in words[named].items()}
    words["events"]["entered"] = _COMES_NEAR
    for type_name, part in types.items():
        fields = part["properties"]
        part["properties"] = {name: fields[name] for name in _ORDER.get(type_name, ())} | fields
        for name, field in fields.items():
            field |= _FLAGS.get((type_name, name), {})
            field.setdefault("title", name.replace("_", " ").capitalize())
            if name in _SELDOM.get(type_name, ()):
                field["seldom"] = True
            for each in (field, *field.get("anyOf", ())):
                if each.get("distance"):
                    field["title"] += " (metres)" if vocabulary.in_metres else " (hexes)"
                    field["starts_as"] = round(game.metres_per_hex) if vocabulary.in_metres else 1
                if kind := each.get("examples_from"):
                    each |= {"examples": list(words[kind]), "takes_counters": kind in ("figures", "counters")}
            if "words" in field:
                _offer_words(field, words[field["words"]], _BLANKS.get((type_name, name)))
            elif "enum" in field and "labels" in field:
                field["enum"] = list(field["labels"])
                field |= {"words": "roles"} if "attacker" in field["enum"] else {}
            elif kind := field.get("items", {}).get("words"):
                field["items"]["examples"] = list(words[kind])
                field["noun"] = kind.removesuffix("s")
            elif "items" in field:
                _name_members(field, types)
            if "enum" in field and any(
                len(label) > _LONGEST_NARROW_LABEL for label in field.get("labels", {}).values()
            ):
                field["wide"] = True
    types["Attack"]["properties"]["do"]["hidden"] = "attack.do" in vocabulary.without
    types["Save"]["properties"]["check"]["hidden"] = not vocabulary.has_checks
    types["Damage"]["properties"]["unstoppable"]["hidden"] = "unprotected" not in vocabulary.traits
    types["Activated"]["properties"]["attack"]["hidden"] = not vocabulary.attack_roll
    types["Triggered"]["properties"]["on"]["labels_for_others"] = {
        word: f"That unit {event.theirs}" for word, event in vocabulary.events.items()
    } | {"entered": "That unit comes within the distance"}
    return schema


def _offer_words(field: Schema, words: Mapping[str, str], blank: str | None) -> None:
    labels = {word: capitalised(label) for word, label in words.items()}
    if blank is not None:
        labels = {"": blank} | labels
        field.pop("description", None)
    elif "default" in field:
        field["default"] = next(iter(labels), "")
    field |= {"enum": list(labels), "labels": labels, "hidden": len(labels) < 2 and "default" in field}


def _name_members(field: Schema, types: Schema) -> None:
    """The docstring of each part is its label."""
    item = field["items"]
    names = [each.get("$ref", "").rpartition("/")[2] for each in item.get("anyOf", [item])]
    field["noun"] = _NOUNS[names[0]]
    if "anyOf" in item:
        parts = (types[name] for name in names)
        item["labels"] = {
            part["properties"]["kind"]["enum"][0]: part["description"].partition(". ")[0].removesuffix(".")
            for part in parts
        }
