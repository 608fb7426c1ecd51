"""Units as the GM copies them: descriptions that `add_units` takes, in this encounter or another of its game."""

from collections.abc import Sequence
from typing import Any

import msgspec

from combat.engine.commands import MOST_ADDED, Actor, NewUnit
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, outermost, pilot_of
from combat.engine.state import PARTY, S, Unit
from combat.projection.questions import Copies

# No roster entry has this source. A party unit with none at all could join the roster after the fight.
COPIED = "copy"


def copies_of(scene: Scene[S], actor: Actor, unit_ids: Sequence[str]) -> Copies:
    """A machine and its pilot are copied together, whichever of them is named."""
    if not actor.is_gm:
        raise Refusal("gm_only", "Only the GM can copy units.")
    on_map = {unit.id: unit for unit in (outermost(scene, scene.unit(each)) for each in unit_ids)}
    units = [*on_map.values(), *filter(None, (pilot_of(scene, unit) for unit in on_map.values()))]
    if len(units) > MOST_ADDED:
        raise Refusal("too_many", f"At most {MOST_ADDED} units can be copied at once, counting their pilots.")
    left = {unit.group for unit in scene.state.units.values() if outermost(scene, unit).id not in on_map}
    whole_groups = {unit.group for unit in units} - left - {""}
    return Copies(tuple(_copy(scene, unit) for unit in units), tuple(sorted(whole_groups)))


def _copy(scene: Scene[S], unit: Unit[S]) -> dict[str, Any]:
    """It keeps what would outlast the fight, such as wounds. The rest may depend on timers and other units."""
    fields = {name: getattr(unit, name) for name in NewUnit.__struct_fields__} | {
        "at": outermost(scene, unit).at,
        "sheet": msgspec.to_builtins(scene.ruleset.after_fight(unit.sheet)),
        "arrives": unit.arrives if unit.hidden else None,
        "roster_revision": None,
    }
    if unit.side == PARTY or unit.roster_revision is not None:
        # Under the character's own name, it would stand in for them in a prepared encounter.
        fields |= {"source": COPIED, "name": numbered(unit.name[:76], {unit.name[:76], unit.name})}
    return fields
