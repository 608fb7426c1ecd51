"""What the forms of all sheets with abilities have in common."""

from collections.abc import Iterator

from combat.abilities.definition.sheet import AbilitySheet
from combat.engine.building import FormSection, Hint

SHARED_SECTIONS = (
    FormSection("Abilities", ("abilities",)),
    FormSection("Counters", ("counters",), folded=True),
    FormSection("Light and dark sight", ("light", "dark_sight"), folded=True),
    FormSection("Gear", ("gear",), folded=True),
    FormSection("Notes", ("notes",), folded=True),
)


def shared_hints(sheet: AbilitySheet) -> Iterator[Hint]:
    for index, counter in enumerate(sheet.counters):
        of_most = "" if counter.most is None else f" of {counter.most}"
        yield line(f"counters.{index}", f"{counter.now:,}{of_most}")
    for index, item in enumerate(sheet.gear):
        yield line(f"gear.{index}", f"× {item.count:,}" * (item.count != 1), item.note)


def line(at: str, *facts: str) -> Hint:
    """An item in one line. Empty facts are left out."""
    return Hint(at, " · ".join(filter(None, facts)))
