"""How a game lays out a whole sheet for reading. It is asked for when it is opened, so no frame carries it."""

from typing import Any, Literal

from msgspec import Struct

from combat.engine.display import Card, Part, Stat, Table


class SheetRoll(Struct, frozen=True):
    """One of the unit's offers, with values for some of its inputs."""

    offer: str
    options: dict[str, Any] = {}


class SheetStat(Stat, frozen=True):
    """`note` is a second, smaller figure or a remark. Clicking it makes its `roll`."""

    note: str = ""
    roll: SheetRoll | None = None


class Section(Struct, frozen=True):
    """Its `stats` are tiles, or a list for those that are many. Tables go in the wider of two columns."""

    title: str
    stats: tuple[SheetStat, ...] = ()
    style: Literal["tiles", "list"] = "tiles"
    diagram: tuple[Part, ...] = ()
    table: Table | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.stats or self.diagram or (self.table and self.table.rows))


def stat_section(title: str, stats: tuple[Stat, ...]) -> Section:
    return Section(title, tuple(SheetStat(each.label, each.value) for each in stats))


def table_section(table: Table) -> Section:
    return Section(table.title, table=table)


def card_sections(card: Card) -> tuple[Section, ...]:
    return (
        stat_section("Statistics", card.stats),
        Section("Body", diagram=card.diagram),
        *map(table_section, card.tables),
    )
