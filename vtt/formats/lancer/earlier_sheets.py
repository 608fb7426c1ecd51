"""Giving their items' ids to sheets that were imported in format 1, which kept only names.

A name is looked up in the content. Failing that, the catalogue may have an id that the name reduces to.
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine.sheets.applying import plain
from combat.rulesets.lancer.abilities.catalogue import entries
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet, Trigger
from combat.rulesets.lancer.sheet.reading import read_sheet
from combat.rulesets.lancer.sheet.weapons import Weapon
from vtt.formats.lancer.bonuses import Bonuses
from vtt.formats.lancer.compendium import Compendium, Kind
from vtt.formats.lancer.deployables import figures_as_names
from vtt.formats.lancer.entries import JsonEntry, Scaling, clamped, word_of
from vtt.formats.lancer.items import (
    NamedItem,
    features_for,
    frame_items,
    is_catalogued,
    is_in_figures,
    names_in,
    rank_items,
)
from vtt.formats.lancer.mechs import FITTED_BY_MOUNT, STEADY_MOUNT
from vtt.formats.lancer.npcs import features_available
from vtt.formats.lancer.packs import ID_PREFIXES
from vtt.formats.lancer.sheet_builder import MOST_FEATURES, SheetBuilder, with_resistances
from vtt.formats.lancer.weapons import MountedWeapon, weapon_of


def with_ids(sheet: Sheet, compendium: Compendium) -> Sheet:
    """Uses and losses stay. A sheet that has ids, or that was written by hand, is returned as it is."""
    owners: tuple[Feature | Weapon, ...] = (*sheet.features, *sheet.weapons)
    if any(each.item for each in owners):
        return sheet
    if sheet.npc:
        return _npc_with_ids(sheet, compendium) if sheet.by_tier else sheet
    is_imported = "licence level" in sheet.notes or any(
        re.match(r"Mount \d+ \(", each.mount) for each in sheet.weapons
    )
    if not (is_imported and sheet.frame):
        return sheet
    linked = _Linker(sheet, compendium).linked()
    if len(linked.features) > MOST_FEATURES:
        return sheet
    return with_resistances(read_sheet(plain(linked)))


def written_with_ids(raw: dict[str, Any], compendium: Compendium) -> dict[str, Any]:
    """For a sheet in a file. One that gains nothing stays as it was written."""
    linked = with_ids(sheet := read_sheet(raw), compendium)
    return raw if linked == sheet else plain(linked)


def _npc_with_ids(sheet: Sheet, compendium: Compendium) -> Sheet:
    """Classes reuse names, so those of its own class and templates come first."""
    every, templates = compendium.all("npc_features", Scaling()), compendium.all("npc_templates", Scaling())
    classes = [each for each in compendium.all("npc_classes", Scaling()) if sheet.frame.endswith(each.name)]
    if not classes:
        return sheet
    words = f"{sheet.frame} {' '.join(sheet.npc.templates if sheet.npc else ())}".casefold()
    for owner in (*(each for each in templates if each.name.casefold() in words), *classes):
        available = features_available(owner, compendium)
        every += (*available.base, *available.optional)
    ids = {each.name: each.id for each in every}
    return replace(
        sheet,
        weapons=tuple(replace(each, item=ids.get(each.name, "")) for each in sheet.weapons),
        features=tuple(
            each if each.part_of else replace(each, item=ids.get(each.name, "")) for each in sheet.features
        ),
    )


def _reduced(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


class _Linker:
    def __init__(self, sheet: Sheet, compendium: Compendium) -> None:
        self._sheet, self._builder = sheet, SheetBuilder(compendium, sensors=sheet.sensors)
        self._scaling = Scaling(2 * sheet.grit)
        self._weapons = list(sheet.weapons)
        self._modded: set[str] = set()

    def linked(self) -> Sheet:
        sheet = self._sheet
        # Each old feature's place is taken by what it is a part of, once.
        becomes: dict[str, list[Feature]] = {}
        for items, old in self._groups():
            if new := self._features(items, old):
                becomes |= {each.name: [] for each in old} | {old[0].name: new}
        for place, weapon in enumerate(self._weapons):
            buttons = [
                each
                for each in sheet.features
                if (each.kind, each.part_of) == ("gear", _unnumbered(weapon.name))
            ]
            profiles = [{"name": each.name} for each in (weapon, *weapon.profiles)]
            if entry := self._find("weapons", weapon.name, actions=_actions(buttons), profiles=profiles):
                self._weapons[place] = self._weapon(weapon, entry)
                becomes |= {each.name: [] for each in buttons if is_catalogued(entry.id)}
        features = (new for each in sheet.features for new in becomes.get(each.name, [each]))
        written = re.search(r"^Triggers: (.*)$", sheet.notes, re.MULTILINE)
        triggers = re.findall(r"([^,\s][^,]{0,79}?) \+(\d)\b", written[1])[:40] if written else []
        return replace(
            sheet,
            features=tuple(features),
            weapons=tuple(self._weapons),
            abilities=(*sheet.abilities, *self._builder.abilities),
            pilot=replace(
                sheet.pilot,
                triggers=sheet.pilot.triggers or tuple(Trigger(name, int(bonus)) for name, bonus in triggers),
            ),
        )

    def _weapon(self, old: Weapon, entry: JsonEntry) -> Weapon:
        """Its figures stay, but for those that the old import could not read."""
        weapon = replace(old, item=entry.id, names=names_in(entry) | figures_as_names(entry, self._builder))
        if not (is_catalogued(entry.id) and "mount" in entry.fields):
            return weapon
        fresh = weapon_of(MountedWeapon(entry), self._builder)
        return replace(weapon, size=fresh.size, type=fresh.type, damage=old.damage or fresh.damage)

    def _groups(self) -> Iterator[tuple[list[NamedItem], list[Feature]]]:
        """Items, with the features that stood for them."""
        features = self._sheet.features
        heads = [each for each in features if not each.part_of]

        def with_parts(head: Feature) -> list[Feature]:
            names = (head.name, _unnumbered(head.name))
            return [head, *(each for each in features if each.part_of in names and each.kind == head.kind)]

        yield from self._frame_groups([with_parts(each) for each in heads if each.kind == "trait"])
        for head in heads:
            old = with_parts(head)
            if head.kind == "talent" and (ranked := re.fullmatch(r"(.+) (\d)", head.name)):
                ranks = _ranks(head.text, int(ranked[2]))
                yield rank_items(self._find("talents", ranked[1], ranks=ranks))[: int(ranked[2])], old
            kinds: dict[str, tuple[Kind, ...]] = {
                "system": ("systems", "mods"),
                "core_bonus": ("core_bonuses",),
                "gear": ("pilot_gear",),
            }
            found = (self._find(kind, head.name, **_fields(old)) for kind in kinds.get(head.kind, ()))
            if entry := next(filter(None, found), None):
                yield [NamedItem(entry.id, entry, head.kind)], old

    def _frame_groups(self, traits: list[list[Feature]]) -> Iterator[tuple[list[NamedItem], list[Feature]]]:
        powers = [each for each in self._sheet.features if each.kind == "core_power"]
        frame = self._find(
            "frames", self._sheet.frame, traits=[_fields(old) | {"name": old[0].name} for old in traits]
        )
        is_guessed = "stats" not in frame.fields
        left = list(traits)
        for item in frame_items(frame):
            old = next((each for each in left if each[0].name.casefold() == item.entry.name.casefold()), None)
            if old and item.kind == "trait" and (item.key in entries() or not is_guessed):
                left.remove(old)
                yield [item], old
        if not (frame and powers):
            return
        core = frame.entry("core_system")
        passive_name = core.line("passive_name", 70) or core.name
        passive = next((each for each in left if is_guessed or each[0].name == passive_name), [])
        passive = passive or [each for each in self._sheet.features if each.part_of == passive_name]
        if is_guessed:
            fields = _fields(passive) if passive else {}
            core = JsonEntry(
                {
                    "name": powers[0].name,
                    "active_name": powers[0].name,
                    "active_effect": powers[0].text,
                    "active_actions": _actions(powers[1:]),
                    "passive_name": passive[0].name if passive else "",
                    "passive_effect": fields.get("effect"),
                    "passive_actions": fields.get("actions"),
                    "deployables": fields.get("deployables"),
                }
            )
        yield [NamedItem(f"{frame.id}:core", core, "core_power")], [*powers, *passive]

    def _features(self, items: list[NamedItem], old: list[Feature]) -> list[Feature]:
        """What is outside the catalogue keeps its buttons, and only gains its id."""
        if not items:
            return []
        head, is_gear = old[0], old[0].kind == "gear"
        if not (is_gear or any(is_catalogued(each.key) for each in items)):
            return [replace(head, item=items[-1].key), *old[1:]]
        limited = next((each for each in old if each.uses and each.per == "mission"), None)
        fields: dict[str, Any] = {
            "destroyed": head.destroyed,
            "on_foot": is_gear,
            "fitted_to": self._fitted(items[0], head),
        }
        if limited and head.kind != "talent":
            fields |= {"uses": limited.uses, "used": limited.used}
        if heat := next((each.heat for each in old if each.heat), ""):
            fields |= {"heat": heat} if "tags" not in items[0].entry.fields and head.kind == "system" else {}
        uncounted = Bonuses(
            each for item in items if not is_in_figures(item.key) for each in item.listed_bonuses
        )
        if uncounted:
            self._weapons = [_without(uncounted, each) for each in self._weapons]
        new = [each for item in items for each in features_for(item, self._builder, **fields)]
        # The old sheet has its owner's bonuses in these already.
        had = {
            each.effect.deploys.name: each.effect.deploys
            for each in old
            if each.effect and each.effect.deploys
        }
        return [
            replace(
                each,
                deployables=tuple(
                    replace(thing, hp=had.get(thing.name, thing).hp) for thing in each.deployables
                ),
            )
            for each in new
        ]

    def _fitted(self, item: NamedItem, head: Feature) -> str:
        """A weapon's text names its mod, and a steady mount's weapons had its Accuracy built in."""
        if item.key == STEADY_MOUNT and (
            mount := next((each.mount for each in self._weapons if each.accuracy > 0), "")
        ):
            self._weapons = [_less_accurate(each) if each.mount == mount else each for each in self._weapons]
            return mount
        lines = (f"Mod: {head.name}", f"Mod: {_unnumbered(head.name)}")
        for weapon in self._weapons:
            if FITTED_BY_MOUNT.get(weapon.mount) == item.key:
                return weapon.name
            if weapon.name not in self._modded and any(each in lines for each in weapon.text.splitlines()):
                self._modded.add(weapon.name)
                return weapon.name
        return ""

    def _find(self, kind: Kind, name: str, **known: Any) -> JsonEntry:
        """`known` are the fields to give an item that only the catalogue has."""
        every = self._builder.compendium.all(kind, self._scaling)
        prefix = f"{ID_PREFIXES.get(kind, kind)}_"
        ids = {key.partition(":")[0] for key in entries() if key.startswith(prefix)}
        for written in dict.fromkeys((name, _unnumbered(name))):
            if found := next(
                (each for each in reversed(every) if each.name.casefold() == written.casefold()), None
            ):
                return found
        for written in dict.fromkeys((name, _unnumbered(name))):
            reduced = _reduced(written)
            # One frame's id has its pattern before its name.
            same = [key for key in ids if _reduced(key.removeprefix(prefix)) == reduced]
            same = same or [key for key in ids if kind == "frames" and key.endswith(f"_{reduced}")]
            if len(same) == 1:
                return JsonEntry({"id": same[0], "name": written, **known}, self._scaling)
        return JsonEntry({})


def _without(bonuses: Bonuses, weapon: Weapon) -> Weapon:
    """Less what the old import built into it, and an ability now gives."""
    traits = {*word_of(weapon.type).split("_"), weapon.size}
    attack, knockback = (bonuses.for_weapon(each, traits) for each in ("attack", "knockback"))

    def less(profile: Any) -> Any:
        tags = replace(profile.tags, knockback=max(0, profile.tags.knockback - max(0, knockback)))
        counted = clamped(attack, 0, max(0, profile.attack_bonus))
        return replace(profile, attack_bonus=profile.attack_bonus - counted, tags=tags)

    first: Weapon = less(weapon)
    return replace(first, profiles=tuple(map(less, weapon.profiles)))


def _less_accurate(weapon: Weapon) -> Weapon:
    profiles = tuple(replace(each, accuracy=max(-20, each.accuracy - 1)) for each in weapon.profiles)
    return replace(weapon, accuracy=max(-20, weapon.accuracy - 1), profiles=profiles)


def _fields(old: list[Feature]) -> dict[str, Any]:
    """As much of an item as its features remember."""
    placed = [
        each for each in old if each.name.startswith("Deploy ") or (each.effect and each.effect.deploys)
    ]
    things = []
    for each in placed:
        thing = each.effect.deploys if each.effect else None
        figures = {"type": thing.kind, "edef": thing.e_defense, **msgspec.to_builtins(thing)} if thing else {}
        things.append({"name": each.name.removeprefix("Deploy "), "detail": each.text} | figures)
    actions = _actions([each for each in old if each not in placed])
    return {"effect": old[0].text.replace("\n", "<br>"), "actions": actions, "deployables": things}


def _actions(old: list[Feature]) -> list[dict[str, str]]:
    def activation(feature: Feature) -> str:
        effect = feature.effect
        return "invade" if effect and effect.tech_attack and "heat" in effect.damage else feature.action

    buttons = (each for each in old if each.action != "passive")
    return [{"name": each.name, "activation": activation(each), "detail": each.text} for each in buttons]


def _ranks(text: str, count: int) -> list[dict[str, str]]:
    """Each began a line with its name and a colon. If other lines do too, the first rank keeps all the text."""
    named = re.findall(r"^([^:\n]{1,40}): (.*(?:\n(?![^:\n]{1,40}: ).*)*)", text, re.MULTILINE)
    if len(named) != count:
        named = [("", text), *[("", "")] * (count - 1)]
    return [{"name": name, "description": rules.replace("\n", "<br>")} for name, rules in named]
