"""How a unit's token and portrait look. A game says what it knows, and the rest follows from the unit's body."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from combat.engine import silhouettes
from combat.engine.silhouettes import Role, SheetWithSilhouette, fitting_silhouette
from combat.engine.state import Unit
from combat.hexes.coords import ORIGIN

if TYPE_CHECKING:
    from combat.engine.ruleset import Body, Ruleset
    from combat.engine.scene import Scene

# One who is `down` is out of the fight but alive, and in no danger of dying.
TokenState = Literal["dead", "dying", "down", "routed", "dormant", "wrecked"]

_ROLES = {
    "person": silhouettes.PERSON,
    "crowd": silhouettes.CROWD,
    "vehicle": silhouettes.VEHICLE,
    "mech": silhouettes.MECH,
    "suit": silhouettes.SUIT,
    "drone": silhouettes.DRONE,
}


class Look(Struct, frozen=True):
    """`rounds_left` is for the dying. A crowd is drawn as that many `figures`, and anything else has 0."""

    silhouette: str
    state: TokenState | None = None
    rounds_left: int | None = None
    figures: int = 0


class LookRules:
    """Whoever sees a unit sees its look, so these read nothing that only its own side may know."""

    def silhouette(self, unit: Unit[Any], body: "Body") -> str:
        """For a sheet that names none. An icon that is no kind of body is shown as it is."""
        if body.icon not in _ROLES:
            return f"icon-{body.icon}"
        return fitting_silhouette(unit.name, role_of(body))

    def defeated_state(self, unit: Unit[Any], body: "Body") -> TokenState:
        return "wrecked" if body.leaves_wreck else "down"

    def rounds_left(self, scene: "Scene[Any]", unit: Unit[Any]) -> int | None:
        """Of a unit that is dying."""
        return None


def role_of(body: "Body") -> Role:
    return _ROLES.get(body.icon, silhouettes.OBJECT)


def silhouette_off_the_map(ruleset: "Ruleset[Any]", name: str, side: str, sheet: Any) -> str:
    return silhouette_of(ruleset, Unit(id="", name=name, side=side, at=ORIGIN, sheet=sheet))


def silhouette_of(ruleset: "Ruleset[Any]", unit: Unit[Any]) -> str:
    chosen = unit.sheet.silhouette if isinstance(unit.sheet, SheetWithSilhouette) else ""
    return chosen or ruleset._looks.silhouette(unit, ruleset.body(unit))
