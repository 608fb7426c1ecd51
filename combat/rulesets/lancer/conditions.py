"""Conditions: what each implies, and putting them on a unit for the right length of time."""

from combat.abilities.records import Event
from combat.abilities.rules import hooks_of
from combat.engine.display import Badge
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, enemies_beside
from combat.engine.touch import is_behind_window
from combat.rulesets.lancer.sheet.fields import Status
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

BADGES: dict[Status, Badge] = {
    "impaired": Badge("Impaired", "alert", "warn", "+1 Difficulty on attacks, checks and saves."),
    "slowed": Badge("Slowed", "slow", "warn", "Only its standard move."),
    "immobilized": Badge("Immobilized", "anchor", "warn", "Cannot move by choice."),
    "jammed": Badge("Jammed", "chip", "warn", "No reactions, tech actions or weapons."),
    "stunned": Badge(
        "Stunned", "stun", "danger", "Can do nothing, and fails Hull and Agility. Evasion is at most 5."
    ),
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
    "absent": Badge(
        "Off the field", "wait", "info", "Does nothing, takes no room, and nothing can affect it."
    ),
    "in_stasis": Badge("In stasis", "lock", "info", "Cannot be targeted, moved or affected."),
    "intangible": Badge(
        "Intangible", "hidden", "info", "Moves through anything. It affects nothing, and nothing affects it."
    ),
    "self_driving": Badge("Self-driving", "chip", "info", "Goes on acting when its pilot has left it."),
    "unmanned": Badge("Unmanned", "person", "neutral", "Does nothing until a pilot mounts it."),
    "destroyed": Badge("Destroyed", "skull", "danger", "Out of the fight."),
}
# The conditions that Stabilize can clear.
CLEARABLE: tuple[Status, ...] = (
    "impaired",
    "slowed",
    "immobilized",
    "jammed",
    "stunned",
    "lock_on",
    "shredded",
)
_GROUNDING: tuple[Status, ...] = ("immobilized", "stunned", "prone", "destroyed")
_IMPLIED_BY: dict[Status, Status] = {"stunned": "shut_down", "slowed": "prone"}


def has_condition(unit: Combatant, status: Status) -> bool:
    return status in unit.sheet.statuses or _IMPLIED_BY.get(status) in unit.sheet.statuses


def clearable(sheet: Sheet) -> list[Status]:
    """Those of `CLEARABLE` that it has. What an Eject has done needs a full repair."""
    return [
        each for each in CLEARABLE if each in sheet.statuses and not (each == "impaired" and sheet.ejected)
    ]


def refuse_if(unit: Combatant, doing: str, *statuses: Status) -> None:
    for status in statuses:
        if has_condition(unit, status):
            cause = status if status in unit.sheet.statuses else _IMPLIED_BY[status]
            raise Refusal(cause, f"{unit.name} is {BADGES[cause].label}, so it cannot {doing}.")


def is_grounded(unit: Combatant) -> bool:
    return any(has_condition(unit, status) for status in _GROUNDING)


def can_fly(unit: Combatant) -> bool:
    """By its sheet alone. Abilities can give flight too."""
    return (unit.sheet.flies or has_condition(unit, "flying")) and not is_grounded(unit)


def untouchable_by(unit: Combatant) -> Status | None:
    """The condition that keeps everything from affecting it."""
    return next((each for each in unit.sheet.statuses if each in ("absent", "in_stasis", "intangible")), None)


def takes_room(unit: Combatant) -> bool:
    return "absent" not in unit.sheet.statuses and "intangible" not in unit.sheet.statuses


def can_affect(user: Combatant, unit: Combatant) -> bool:
    return user.id == unit.id or (takes_room(user) and untouchable_by(unit) is None)


def is_abandoned(unit: Combatant) -> bool:
    return "unmanned" in unit.sheet.statuses and "self_driving" not in unit.sheet.statuses


def engages(unit: Combatant) -> bool:
    return unit.sheet.kind in ("mech", "pilot") and not is_abandoned(unit) and takes_room(unit)


def causes_engagement(unit: Combatant) -> bool:
    return engages(unit) and not has_condition(unit, "hidden")


def engaged_with(scene: Scene[Sheet], unit: Combatant) -> list[Combatant]:
    if unit.sheet.turn.disengaged or not engages(unit):
        return []
    near = (enemy for enemy in enemies_beside(scene, unit) if not is_behind_window(scene, unit, enemy))
    return [enemy for enemy in near if causes_engagement(enemy) and scene.distance(unit, enemy) <= 1]


def end_hidden(fight: Fight[Sheet], unit: Combatant) -> None:
    if has_condition(fight.unit(unit.id), "hidden"):
        fight.tell(fight.clear(unit, "hidden"), " is no longer Hidden.")


def clear_heat(fight: Fight[Sheet], unit: Combatant) -> Combatant:
    hooks_of(fight).announce(fight, Event("cleared_heat", unit.id))
    return fight.write(unit, heat=0)
