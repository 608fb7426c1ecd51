"""An item outside the catalogue as the sheet's features: its text, and a button for each action."""

import re
from collections.abc import Iterator
from textwrap import shorten
from typing import Literal, NamedTuple

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.simple_effects import Damage
from combat.abilities.definition.uses import Activated, AttackRoll, Limit
from combat.rulesets.lancer.abilities.automation import COUNTED
from combat.rulesets.lancer.abilities.converting import feature_abilities
from combat.rulesets.lancer.sheet.features import Effect, Feature
from combat.rulesets.lancer.sheet.fields import Cost
from vtt.formats.lancer.bonuses import has_counted_bonus
from vtt.formats.lancer.deployables import deployable_of, deployable_text
from vtt.formats.lancer.entries import JsonEntry, clamped, labelled, paragraphs
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.structured import NO_ACTION, SKILLS, button, frequency_of, own_abilities
from vtt.formats.lancer.tags import ItemTags
from vtt.formats.lancer.weapons import damage_of, patterns_in, reaches_of

FeatureKind = Literal["system", "trait", "talent", "core_power", "core_bonus", "gear", "reserve"]

_COSTS: dict[str, Cost] = {
    "protocol": "protocol",
    "quick_tech": "quick_tech",
    "invade": "quick_tech",
    "full_tech": "full_tech",
    "quick": "quick",
    "full": "full",
    "reaction": "reaction",
    "free": "free",
}
_INVADE_HEAT = "2"
_LONGEST_TEXT = 600


class Button(NamedTuple):
    """One action of an item. It has an `ability` if its fields say more than a feature can hold."""

    feature: Feature
    ability: Ability | None = None


def bare_feature(item: JsonEntry, kind: FeatureKind, key: str, builder: SheetBuilder) -> Feature:
    tags = ItemTags(item.entries("tags"), builder.compendium)
    return Feature(
        item.name,
        kind,
        uses=tags.limited(builder.limited_bonus),
        recharge=tags.recharge,
        heat=tags.heat,
        item=key,
        tags=tags.words,
    )


def features_of(item: JsonEntry, whole: Feature, builder: SheetBuilder) -> list[Feature]:
    """An item with one action is one feature. With several, each is a part of the `whole`."""
    tags = ItemTags(item.entries("tags"), builder.compendium)
    is_counted = has_counted_bonus(item)
    text = paragraphs(
        whole.text
        or item.text("effect")
        or item.text("detail")
        or ("" if "actions" in item.fields else _effects_text(item))
        or item.text("description"),
        *(
            labelled(each.name, each.text("detail") or each.text("description"))
            for each in item.entries("ammo")
        ),
        labelled("Tags", ", ".join(tags.names())),
        COUNTED if is_counted else "",
    )
    whole = replace(whole, text=text)
    buttons = list(_buttons(item, whole, builder))
    is_narrative = whole.on_foot or whole.kind == "reserve"
    if not buttons and not is_narrative and (cost := _own_cost(item, tags, whole)):
        buttons = [_button(item, replace(whole, action=cost), builder)]
    elif not buttons and whole.uses and (added := damage_of(item.entries("added_damage"))):
        effect = Effect(bonus_damage=next(iter(added.values())), once=True, lasts="this_turn")
        buttons = [Button(replace(whole, action="free", effect=effect))]
    if "round" in tags and len(buttons) == 1 and not buttons[0].feature.uses:
        uses = clamped(tags["round"].whole("val", 1), 0, 1000)
        buttons = [buttons[0]._replace(feature=replace(buttons[0].feature, uses=uses, per="round"))]
    builder.add_abilities(whole.item, own_abilities(item, item.name, has_actions=bool(buttons)))
    if is_counted:
        builder.counted[whole.name] = None
    if any(each.ability for each in buttons):
        _add_as_abilities(buttons, whole, builder)
        details = (
            labelled(each.feature.name, each.feature.text)
            for each in buttons
            if each.feature.text not in text
        )
        return [replace(whole, text=paragraphs(text, *details), recharge=0)]
    if len(buttons) == 1:
        only = buttons[0].feature
        lines = paragraphs(*only.text.splitlines(), *text.splitlines())
        return [replace(only, name=whole.name, text=lines, part_of="", item=whole.item)]
    parts = [each.feature for each in buttons]
    return [replace(whole, uses=0, recharge=0, heat="") if parts else whole, *parts]


def actions_of(item: JsonEntry, whole: Feature, builder: SheetBuilder, key: str = "actions") -> list[Feature]:
    """For a weapon or a core system, whose own feature is no button."""
    buttons = list(_buttons(item, whole, builder, key))
    _add_as_abilities([each for each in buttons if each.ability], whole, builder)
    return [each.feature for each in buttons if not each.ability]


def core_features(core: JsonEntry, key: str, builder: SheetBuilder) -> Iterator[Feature]:
    passive = Feature(
        core.line("passive_name", 70) or core.name, "trait", core.text("passive_effect"), item=key
    )
    power = Feature(
        core.line("active_name", 70) or core.name, "core_power", core.text("active_effect"), item=key
    )
    builder.add_abilities(
        key, own_abilities(JsonEntry({"bonuses": core.fields.get("passive_bonuses")}), passive.name)
    )
    if passive.text:
        yield replace(passive, item="")
    yield from actions_of(core, passive, builder, "passive_actions")
    yield replace(power, action=_cost(core) or "free", uses=1)
    for action in actions_of(core, power, builder, "active_actions"):
        yield replace(action, text=paragraphs(f"While {power.name} is active:", action.text), part_of="")


def _buttons(
    item: JsonEntry, whole: Feature, builder: SheetBuilder, key: str = "actions"
) -> Iterator[Button]:
    """Each takes its uses, heat and Recharge from the `whole` that it is a part of."""
    part = replace(whole, part_of=whole.name, text="", item="")
    rolled = {name: item.fields[name] for name in ("attack_bonus", "accuracy") if name in item.fields}
    for listed in item.entries(key):
        # An NPC's tech attack has its figures on the feature, and not on the action.
        action = JsonEntry(rolled | dict(listed.fields), listed.scaling)
        name = action.line("name", 70) or whole.name
        cost = _cost(action) or ("passive" if action.word("activation") else "quick")
        yield _button(action, replace(part, name=name, action=cost), builder)
    for thing in item.entries("deployables") if key != "active_actions" else ():
        yield Button(
            replace(
                part,
                name=f"Deploy {thing.name}",
                action=_cost(thing) or ("free" if thing.word("activation") else "quick"),
                text=deployable_text(thing),
                effect=_deployment(thing, builder),
            )
        )


def _add_as_abilities(buttons: list[Button], whole: Feature, builder: SheetBuilder) -> None:
    """They spend the item's own uses, so its other actions become abilities too."""
    for feature, ability in buttons:
        if ability is None:
            builder.add_abilities(
                whole.item, [_with_limits(each, feature, whole) for each in feature_abilities(feature)]
            )
        else:
            heat = [Damage(feature.heat, "heat", "me")] * (feature.heat not in ("", "0"))
            ability = replace(ability, do=(*ability.do, *heat))
            builder.add_abilities(whole.item, [_with_limits(ability, feature, whole)])


def _with_limits(ability: Ability, feature: Feature, whole: Feature) -> Ability:
    uses = 0 if whole.uses else feature.uses
    return replace(
        ability,
        text=shorten(feature.text, _LONGEST_TEXT, placeholder="…"),
        limit=Limit(uses, feature.per, recharge=feature.recharge) if uses or feature.recharge else None,
        expends=int(whole.uses > 0),
    )


def _effects_text(item: JsonEntry) -> str:
    """Version 3 may give an item's rules only as `active_effects`."""
    return paragraphs(
        *(
            ": ".join(filter(None, (each.text("condition"), each.text("detail"))))
            for each in item.entries("active_effects")
        )
    )


def _cost(entry: JsonEntry) -> Cost | None:
    return _COSTS.get(entry.word("activation").removesuffix("_action"))


def _own_cost(item: JsonEntry, tags: ItemTags, whole: Feature) -> Cost | None:
    """An NPC's feature lists no action: its type and tags say that it is one."""
    if item.word("type") == "tech" and "origin" in item.fields:
        is_full = item.word("tech_type") == "full" or "full_tech" in tags or _cost(item) == "full_tech"
        return "full_tech" if is_full else "quick_tech"
    tagged = (cost for word, cost in _COSTS.items() if word in tags or f"{word}_action" in tags)
    if cost := _cost(item) or next(tagged, None):
        return cost
    if item.word("type") == "reaction":
        return "reaction"
    is_spent = (whole.uses or whole.recharge) and not item.entries("added_damage")
    return "free" if is_spent else None


def _button(action: JsonEntry, feature: Feature, builder: SheetBuilder) -> Button:
    """An action whose activation is "None" or "Other" is `passive`, and costs nothing."""
    detail = action.text("detail") or action.text("effect")
    text = paragraphs(action.text("init"), labelled("Trigger", action.text("trigger")), detail)
    feature = replace(feature, text=text)
    if (often := frequency_of(action)) and often.per in ("round", "scene", "mission") and not feature.uses:
        feature = replace(feature, uses=often.uses, per=often.per)
    if (heat := action.dice("heat_cost")) and heat != "0":
        feature = replace(feature, heat=heat)
    is_costless, has_riders = (
        feature.action == "passive",
        any(map(action.entries, ("add_status", "add_resist"))),
    )
    tech = None if is_costless or feature.action == "reaction" else _tech_attack(action, feature, builder)
    if not (is_costless or has_riders or tech or feature.action == "reaction") and (
        blast := _explosion(action, detail)
    ):
        return Button(replace(feature, effect=blast))
    attack = AttackRoll(tech.attack_bonus, tech.attack_accuracy) if tech else None
    ability = button(action, feature.name, NO_ACTION if is_costless else feature.action, attack)
    if ability and tech and tech.damage and not action.entries("damage"):
        ability = replace(ability, do=(Damage(_INVADE_HEAT, "heat"), *ability.do))
    if ability is None and is_costless and (feature.uses or feature.recharge or feature.heat):
        ability = Ability(feature.name, use=Activated(NO_ACTION))
    return Button(replace(feature, effect=tech), ability)


def _tech_attack(action: JsonEntry, feature: Feature, builder: SheetBuilder) -> Effect | None:
    """The roll is made, and an invasion's heat dealt. What else a hit does is in the text."""
    if action.word("activation") == "invade":
        return Effect("enemy", tech_attack=True, damage={"heat": _INVADE_HEAT})
    has_own_bonus = (
        feature.action in ("quick_tech", "full_tech") and action.number("attack_bonus") is not None
    )
    if not (has_own_bonus or action.flag("tech_attack") or action.word("attack") == "tech"):
        return None
    return Effect(
        "enemy",
        tech_attack=True,
        attack_bonus=clamped(action.whole("attack_bonus") - builder.tech_attack, -20, 20) * has_own_bonus,
        attack_accuracy=clamped(action.whole("accuracy"), -20, 20),
    )


def _explosion(action: JsonEntry, detail: str) -> Effect | None:
    """Only the plain kind: a pattern of damage that a save halves."""
    reaches, parts = reaches_of(action), action.entries("damage")
    patterns, damage = patterns_in(reaches), damage_of(parts)
    if len(patterns) != 1 or patterns[0].shape == "burst" or not damage:
        return None
    if parts[0].flag("save_half"):
        save = parts[0].word("save") or parts[0].entry("save").word("stat")
    else:
        halved = re.search(r"(?is)\b(hull|agility|systems|engineering) save\b.{0,200}\bhalf\b", detail)
        save = halved[1].lower() if halved else ""
    if save[:3] not in SKILLS:
        return None
    distance = clamped(reaches["range"], 0, 100) if "range" in reaches else None
    return Effect(
        "anyone", distance, patterns[0], save=SKILLS[save[:3]], damage=damage, ap=parts[0].flag("ap")
    )


def _deployment(thing: JsonEntry, builder: SheetBuilder) -> Effect | None:
    if (deployed := deployable_of(thing, builder)) is None:
        return None
    distance = reaches_of(thing).get("range", builder.sensors if deployed.kind == "drone" else 1)
    return Effect(range=clamped(distance, 1, 100), deploys=deployed)
