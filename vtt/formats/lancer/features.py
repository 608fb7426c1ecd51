"""Systems, traits, talents and core powers as the sheet's features: text, and a button for each action."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from combat.rulesets.lancer.sheet.features import Effect, Feature
from combat.rulesets.lancer.sheet.fields import Cost, Skill
from vtt.formats.lancer.bonuses import has_counted_bonus
from vtt.formats.lancer.deployables import deployable_of, deployable_text
from vtt.formats.lancer.entries import JsonEntry, clamped, labelled, paragraphs
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.tags import ItemTags
from vtt.formats.lancer.weapons import damage_of, patterns_in, reaches_of

FeatureKind = Literal["system", "trait", "talent", "core_power", "core_bonus", "gear"]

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
_PERIODS: dict[str, Literal["round", "scene", "mission"]] = {
    "round": "round",
    "scene": "scene",
    "encounter": "scene",
    "mission": "mission",
}
_SKILLS: dict[str, Skill] = {"hul": "hull", "agi": "agility", "sys": "systems", "eng": "engineering"}
_INVADE_HEAT = "2"
_COUNTED = "Its plain bonuses are already in the sheet's figures."


def features_of(
    item: JsonEntry, kind: FeatureKind, builder: SheetBuilder, text: str = ""
) -> Iterator[Feature]:
    """An item with one action is one feature. With several, each is a part of it."""
    tags = ItemTags(item.entries("tags"), builder.compendium)
    is_counted = has_counted_bonus(item)
    text = paragraphs(
        text
        or item.text("effect")
        or item.text("detail")
        or ("" if "actions" in item.fields else _effects_text(item) or item.text("description")),
        *(
            labelled(each.name, each.text("detail") or each.text("description"))
            for each in item.entries("ammo")
        ),
        labelled("Tags", ", ".join(tags.names())),
        _COUNTED if is_counted else "",
    )
    whole = Feature(
        item.name,
        kind,
        text,
        uses=tags.limited(builder.limited_bonus),
        recharge=tags.recharge,
        heat=tags.heat,
    )
    actions = list(actions_of(item, whole, builder))
    if not actions and (cost := _own_cost(item, tags, whole)):
        actions = [_action(item, replace(whole, action=cost), builder)]
    elif not actions and whole.uses and (added := damage_of(item.entries("added_damage"))):
        effect = Effect(bonus_damage=next(iter(added.values())), once=True, lasts="this_turn")
        actions = [replace(whole, action="free", effect=effect)]
    if "round" in tags and len(actions) == 1 and not actions[0].uses:
        actions = [replace(actions[0], uses=clamped(tags["round"].whole("val", 1), 0, 1000), per="round")]
    if is_counted:
        builder.counted[item.name] = None
    elif text or actions:
        builder.keep_as_text(item.name)
    if len(actions) == 1:
        lines = paragraphs(*actions[0].text.splitlines(), *text.splitlines())
        yield replace(actions[0], name=item.name, text=lines, part_of="")
    else:
        yield replace(whole, uses=0, recharge=0, heat="")
        yield from actions


def actions_of(
    item: JsonEntry, whole: Feature, builder: SheetBuilder, key: str = "actions"
) -> Iterator[Feature]:
    """Each takes its uses, heat and Recharge from the `whole` that it is a part of."""
    part = replace(whole, part_of=whole.name, text="")
    rolled = {name: item.fields[name] for name in ("attack_bonus", "accuracy") if name in item.fields}
    for listed in item.entries(key):
        # An NPC's tech attack has its figures on the feature, and not on the action.
        action = JsonEntry(rolled | dict(listed.fields), listed.scaling)
        name = action.line("name", 70) or whole.name
        yield _action(action, replace(part, name=name, action=_cost(action) or "quick"), builder)
    for thing in item.entries("deployables") if key != "active_actions" else ():
        yield replace(
            part,
            name=f"Deploy {thing.name}",
            action=_cost(thing) or "quick",
            text=deployable_text(thing),
            effect=_deployment(thing, builder),
        )


def talent_features(talent: JsonEntry, rank: int, builder: SheetBuilder) -> Iterator[Feature]:
    ranks = talent.entries("ranks")[:rank]
    name = f"{talent.name} {len(ranks)}"
    whole = Feature(
        name, "talent", paragraphs(*(labelled(each.name, each.text("description")) for each in ranks))
    )
    builder.keep_as_text(name)
    yield whole
    for each in active_ranks(talent, rank):
        yield from actions_of(each, whole, builder)


def active_ranks(talent: JsonEntry, rank: int) -> list[JsonEntry]:
    """An `exclusive` rank gives way to the next."""
    ranks = talent.entries("ranks")[:rank]
    return [each for each in ranks[:-1] if not each.flag("exclusive")] + ranks[-1:]


def core_features(core: JsonEntry, builder: SheetBuilder) -> Iterator[Feature]:
    passive = Feature(core.line("passive_name", 70) or core.name, "trait", core.text("passive_effect"))
    power = Feature(core.line("active_name", 70) or core.name, "core_power", core.text("active_effect"))
    if passive.text:
        builder.keep_as_text(passive.name)
        yield passive
    yield from actions_of(core, passive, builder, "passive_actions")
    builder.keep_as_text(power.name)
    yield replace(power, action=_cost(core) or "free", uses=1)
    for action in actions_of(core, power, builder, "active_actions"):
        yield replace(action, text=paragraphs(f"While {power.name} is active:", action.text), part_of="")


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


def _action(action: JsonEntry, feature: Feature, builder: SheetBuilder) -> Feature:
    detail = action.text("detail") or action.text("effect")
    text = paragraphs(action.text("init"), labelled("Trigger", action.text("trigger")), detail)
    often = re.fullmatch(r"(\d{1,3})_(\w+)", action.word("frequency"))
    if often and often[2] in _PERIODS and not feature.uses:
        feature = replace(feature, uses=int(often[1]), per=_PERIODS[often[2]])
    if (heat := action.dice("heat_cost")) and heat != "0":
        feature = replace(feature, heat=heat)
    effect = (
        None
        if feature.action == "reaction"
        else _tech_attack(action, feature, builder) or _explosion(action, detail)
    )
    return replace(feature, text=text, effect=effect)


def _tech_attack(action: JsonEntry, feature: Feature, builder: SheetBuilder) -> Effect | None:
    """The roll is made, and an invasion's heat dealt. What else a hit does is in the text."""
    if action.word("activation") == "invade":
        return Effect("enemy", tech_attack=True, damage={"heat": _INVADE_HEAT})
    has_own_bonus = (
        feature.action in ("quick_tech", "full_tech") and action.number("attack_bonus") is not None
    )
    if not (has_own_bonus or action.flag("tech_attack")):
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
    if len(patterns) != 1 or not damage:
        return None
    if parts[0].flag("save_half"):
        save = parts[0].word("save") or parts[0].entry("save").word("stat")
    else:
        halved = re.search(r"(?is)\b(hull|agility|systems|engineering) save\b.{0,200}\bhalf\b", detail)
        save = halved[1].lower() if halved else ""
    if save[:3] not in _SKILLS:
        return None
    distance = clamped(reaches["range"], 0, 100) if "range" in reaches else None
    return Effect(
        "anyone", distance, patterns[0], save=_SKILLS[save[:3]], damage=damage, ap=parts[0].flag("ap")
    )


def _deployment(thing: JsonEntry, builder: SheetBuilder) -> Effect | None:
    if (deployed := deployable_of(thing, builder)) is None:
        return None
    distance = reaches_of(thing).get("range", builder.sensors if deployed.kind == "drone" else 1)
    return Effect(range=clamped(distance, 1, 100), deploys=deployed)
