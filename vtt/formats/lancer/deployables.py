"""The figures of what an item deploys, with its owner's bonuses."""

from typing import Literal

from combat.rulesets.lancer.sheet.custom_weapons import USES
from combat.rulesets.lancer.sheet.features import WEAPON_FIGURES, Deployable
from vtt.formats.lancer.bonuses import nearest_size
from vtt.formats.lancer.entries import JsonEntry, clamped, labelled, paragraphs
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.tags import ItemTags

_MOST = 8


def deployables_of(item: JsonEntry, builder: SheetBuilder) -> tuple[Deployable, ...]:
    things = (deployable_of(each, builder) for each in item.entries("deployables"))
    return tuple(filter(None, things))[:_MOST]


def figures_as_names(weapon: JsonEntry, builder: SheetBuilder) -> dict[str, str]:
    things = deployables_of(weapon, builder)[:1]
    names = {f"deployable.0.{name}": str(getattr(each, name)) for each in things for name in WEAPON_FIGURES}
    tags = ItemTags(weapon.entries("tags"), builder.compendium)
    return names | ({USES: tags["limited"].dice("val") or ""} if tags.rolls_its_uses else {})


def deployable_text(thing: JsonEntry) -> str:
    count = thing.whole("instances")
    return paragraphs(
        thing.text("detail"),
        f"One use places {count}." if count > 1 else "",
        *(labelled(each.line("name") or "Action", each.text("detail")) for each in thing.entries("actions")),
    )


def deployable_of(thing: JsonEntry, builder: SheetBuilder) -> Deployable | None:
    """Only a drone, or a thing with HP, has a token. A size alone may be that of a field of caltrops."""
    is_drone = thing.word("type") == "drone"
    if thing.word("type") == "mine" or not (is_drone or thing.number("hp")):
        return None
    kind: Literal["drone", "deployable"] = "drone" if is_drone else "deployable"

    def figure(name: str, usual: int, least: int = 0) -> int:
        return clamped(builder.bonuses.applied(f"{kind}_{name}", thing.whole(name, usual)), least, 100)

    return Deployable(
        thing.name,
        kind,
        nearest_size(thing.number("size") or 0.5),
        hp=figure("hp", 5, least=1),
        armor=figure("armor", 0),
        evasion=figure("evasion", 10 if is_drone else 5),
        e_defense=figure("edef", 10),
        speed=figure("speed", 0),
        text=deployable_text(thing),
        own_turns=False,
    )
