"""What a game supplies for scenery to break. These defaults have no materials, so nothing does."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from combat.engine.state import Unit
from combat.engine.steps import Step


class Strength(Struct, frozen=True, forbid_unknown_fields=True):
    """Of one wall, door or barricade, or of one level of a building. Its `health` is counted in `measure`."""

    health: int
    armor: int = 0
    measure: str = "HP"

    def amount(self, number: int) -> str:
        return f"{number} {self.measure.removesuffix('s') if number == 1 else self.measure}"

    def __str__(self) -> str:
        return self.amount(self.health) + f", armour {self.armor}" * bool(self.armor)


def read_materials(path: Path) -> dict[str, Strength]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Strength])


class SceneryRules:
    """`materials` are by name, in lower case."""

    materials: Mapping[str, Strength] = {}

    def sheet(self, strength: Strength, left: int) -> Any:
        """For a unit that takes damage as the scenery would, and has so much health `left`."""
        raise NotImplementedError

    def health(self, sheet: Any) -> int:
        """What such a sheet has left."""
        raise NotImplementedError

    def fall(self, unit: Unit[Any], levels: int) -> Step[Any] | None:
        """What happens to a unit when the roof that it stood on has gone."""
        return None
