"""Conditions: what each implies, and putting them on a unit for the right length of time."""

from collections.abc import Iterable

from combat.engine.display import Badge
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.sheet.fields import Duration, Status
from combat.rulesets.lancer.sheet.model import Mech, Sheet

BADGES: dict[Status, Badge] = {
    "impaired": Badge("Impaired", "alert", "warn", "+1 Difficulty on attacks, checks and saves."),
    "slowed": Badge("Slowed", "slow", "warn", "Only its standard move."),
    "immobilized": Badge("Immobilized", "anchor", "warn", "Cannot move by choice."),
    "jammed": Badge("Jammed", "chip", "warn", "No reactions, tech actions or weapons."),
    "stunned": Badge("Stunned", "stun", "danger", "Can do nothing. Evasion is at most 5."),
    "prone": Badge(
        "Prone", "down", "warn", "Slowed, all ground is difficult, and attackers get +1 Accuracy."
    ),
    "lock_on": Badge("Lock On", "target", "warn", "An enemy may spend it for +1 Accuracy."),
    "shredded": Badge("Shredded", "broken", "danger", "Gets nothing from Armor or Resistance."),
    "exposed": Badge("Exposed", "heat", "danger", "Takes double kinetic, energy and explosive damage."),
    "hidden": Badge("Hidden", "hidden", "info", "Cannot be targeted, though areas hit it."),
    "invisible": Badge("Invisible", "eye", "info", "Half of all attacks on it miss."),
    "flying": Badge("Flying", "fly", "info", "Can fly, ignoring terrain."),
    "braced": Badge(
        "Braced", "shield", "info", "Harder to hit. No reactions; its next turn is one quick action."
    ),
    "shut_down": Badge("Shut down", "power", "danger", "Stunned, and immune to tech, until it boots up."),
    "unmanned": Badge("Unmanned", "person", "neutral", "Does nothing until a pilot mounts it."),
    "destroyed": Badge("Destroyed", "skull", "danger", "Out of the fight."),
}
# Those that Stabilize can clear.
AILMENTS: tuple[Status, ...] = (
    "impaired",
    "slowed",
    "immobilized",
    "jammed",
    "stunned",
    "lock_on",
    "shredded",
)
_GROUNDING: tuple[Status, ...] = ("immobilized", "stunned", "prone", "destroyed")
# Two size 4 units whose first hexes are further apart than this cannot be adjacent.
_TOUCHING = 5
_IMPLIED_BY: dict[Status, Status] = {"stunned": "shut_down", "slowed": "prone"}


def has(unit: Mech, status: Status) -> bool:
    return status in unit.sheet.statuses or _IMPLIED_BY.get(status) in unit.sheet.statuses


def forbid(unit: Mech, doing: str, *statuses: Status) -> None:
    for status in statuses:
        if has(unit, status):
            cause = status if status in unit.sheet.statuses else _IMPLIED_BY[status]
            raise Refusal(cause, f"{unit.name} is {BADGES[cause].label}, so it cannot {doing}.")


def can_fly(unit: Mech) -> bool:
    return (unit.sheet.flies or has(unit, "flying")) and not any(has(unit, status) for status in _GROUNDING)


def engages(unit: Mech) -> bool:
    return unit.sheet.kind in ("mech", "pilot") and not has(unit, "unmanned")


def engaged_with(scene: Scene[Sheet], unit: Mech) -> list[Mech]:
    if unit.sheet.turn.disengaged or not engages(unit):
        return []
    near = [enemy for enemy in scene.enemies_of(unit) if unit.at.distance(enemy.at) <= _TOUCHING]
    return [enemy for enemy in near if engages(enemy) and scene.distance(unit, enemy) <= 1]


def inflict(
    fight: Fight[Sheet],
    unit: Mech,
    status: Status,
    lasts: Duration = "targets_next_turn",
    user: Mech | None = None,
) -> bool:
    """Whether it took hold. Prone lasts until the unit stands, and does not touch one in flight."""
    unit = fight.unit(unit.id)
    if status == "prone" and unit.altitude and can_fly(unit):
        return False
    # A timer must not cut short a condition that had no end.
    if status not in unit.sheet.statuses or any(timer.condition == status for timer in unit.timers):
        start(fight, unit, status, "scene" if status == "prone" else lasts, user)
    return True


def start(fight: Fight[Sheet], unit: Mech, condition: str, lasts: Duration, user: Mech | None = None) -> None:
    if lasts == "scene":
        timers = tuple(timer for timer in fight.unit(unit.id).timers if timer.condition != condition)
        fight.ruleset.set_condition(fight, fight.update(unit, timers=timers), condition, True)
    elif lasts == "this_turn":
        fight.time(unit, condition, turns=0, clock=fight.state.units.get(fight.state.turn.active or ""))
    else:
        fight.time(unit, condition, clock=user if lasts == "users_next_turn" else None)


def afflict(
    fight: Fight[Sheet], unit: Mech, statuses: Iterable[Status], lasts: Duration, user: Mech | None
) -> None:
    if labels := [BADGES[status].label for status in statuses if inflict(fight, unit, status, lasts, user)]:
        fight.tell(unit, f" is now: {', '.join(labels)}.", tone="warn")


def break_cover(fight: Fight[Sheet], unit: Mech) -> None:
    if has(fight.unit(unit.id), "hidden"):
        fight.tell(fight.clear(unit, "hidden"), " is no longer Hidden.")
