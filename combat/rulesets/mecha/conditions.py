"""The conditions that a unit can have, and which of them immobilize it."""

from combat.abilities.queries.standing import standing, with_bonus
from combat.abilities.resolution.paying import count
from combat.engine.display import Badge
from combat.engine.fight import Fight
from combat.engine.limits import SPEED
from combat.engine.scene import Scene, lacks_pilot
from combat.rulesets.mecha.sheet.body_parts import is_destroyed, lost_flight_part, with_loss_effects
from combat.rulesets.mecha.sheet.fields import Status
from combat.rulesets.mecha.sheet.model import Combatant, Sheet

BADGES: dict[Status, Badge] = {
    "dodging": Badge("Dodging", "dash", "info", "Harder to hit until its next turn, unless immobilized."),
    "braced": Badge("Braced", "anchor", "info", "Aims better, but is immobilized. Moving ends it."),
    "prone": Badge("Prone", "down", "warn", "Aims better, but is immobilized."),
    "flying": Badge("Flying", "fly", "info", "Harder to hit, and passes over terrain and units."),
    "entangled": Badge("Entangled", "link", "danger", "Immobilized, and cannot move until it breaks free."),
    "stunned": Badge("Stunned", "stun", "danger", "Immobilized, with no actions until a stun roll passes."),
    "unconscious": Badge("Unconscious", "mind", "danger", "Immobilized, and out of the fight."),
}

_IMMOBILIZING: tuple[Status, ...] = ("unconscious", "stunned", "entangled", "prone", "braced")


def is_flying(unit: Combatant) -> bool:
    """The GM can lift a unit off the ground without marking it."""
    return "flying" in unit.sheet.statuses or (unit.altitude > 0 and lost_flight_part(unit.sheet) is None)


def land_if_unable_to_fly(fight: Fight[Sheet], unit: Combatant) -> Combatant:
    """Bring to the ground a unit that has nothing left to hold it up."""
    falls = unit.altitude > 0 and (is_destroyed(unit.sheet) or not is_flying(unit))
    return fight.update(unit, altitude=0) if falls else unit


def flight_ma(sheet: Sheet) -> int:
    return sheet.ma if sheet.flight_ma is None else sheet.flight_ma


def current_ma(unit: Combatant) -> int:
    return flight_ma(unit.sheet) if is_flying(unit) else unit.sheet.ma


def ma_with_abilities(scene: Scene[Sheet], unit: Combatant, ma: int | None = None) -> int:
    """Its current MA, or the one that is given. An ability cannot move a unit that has none."""
    ma = current_ma(unit) if ma is None else ma
    return ma and min(SPEED.most, with_bonus(scene, unit, "speed", ma))


def is_immune(fight: Fight[Sheet], unit: Combatant, status: Status) -> bool:
    """If it is, the log says why."""
    protection = standing(fight, fight.unit(unit.id))
    if cause := protection.immunity(status):
        fight.tell(unit, f" cannot be {status}, because of {cause}.", ability=cause)
        count(fight, protection)
    return cause is not None


def immobilized_by(scene: Scene[Sheet], unit: Combatant) -> str | None:
    """Why the unit is immobilized, if it is (M3). Merely standing still is not a cause."""
    causes: list[str] = [status for status in _IMMOBILIZING if status in unit.sheet.statuses]
    if current_ma(unit) == 0:
        causes.append("at MA 0")
    if lacks_pilot(scene, unit):
        causes.append("without a pilot")
    return " and ".join(causes) or None


def add_condition(fight: Fight[Sheet], unit: Combatant, status: Status) -> Combatant:
    return _set_condition(fight, unit, status, on=True)


def remove_condition(fight: Fight[Sheet], unit: Combatant, status: Status) -> Combatant:
    return _set_condition(fight, unit, status, on=False)


def _set_condition(fight: Fight[Sheet], unit: Combatant, status: Status, on: bool) -> Combatant:
    """A flier cannot be prone, braced or unconscious: any of those brings it down."""
    unit = fight.unit(unit.id)
    lands = status in ("prone", "braced", "unconscious") if on else status == "flying"
    dropped = (status, "flying") if lands else (status,)
    statuses = tuple(other for other in unit.sheet.statuses if other not in dropped)
    unit = fight.write(unit, statuses=(*statuses, status) if on else statuses)
    if on and status in ("stunned", "unconscious"):
        unit = fight.update(unit, readied=None)
    sheet = with_loss_effects(unit.sheet)
    altitude = max(1, unit.altitude) if status == "flying" and status in sheet.statuses else unit.altitude
    return move_off_occupied_hex(fight, fight.update(unit, sheet=sheet, altitude=0 if lands else altitude))


def move_off_occupied_hex(fight: Fight[Sheet], unit: Combatant) -> Combatant:
    """A unit that gets up again may find that another stands where it lay."""
    crowded = fight.in_play(unit) and any(
        other.at == unit.at and other.id != unit.id for other in fight.units
    )
    if not crowded:
        return unit
    spots = sorted(unit.at.within(9), key=unit.at.distance)
    free = (at for at in spots if at != unit.at and fight.fits(unit, at))
    return fight.update(unit, at=next(free, unit.at))
