"""What becomes of a unit that is destroyed."""

from combat.abilities.records import Event
from combat.abilities.resolution.events import announce
from combat.abilities.resolution.placing import put_away
from combat.engine.fight import Fight
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def destroy(fight: Fight[Sheet], unit: Combatant, attacker: str = "") -> None:
    kept = ("unmanned",) if has_condition(fight.unit(unit.id), "unmanned") else ()
    fight.write(
        unit, hp=0, burn=0, meltdown=None, outlasts=False, grappling=None, statuses=(*kept, "destroyed")
    )
    fight.update(unit, altitude=0, timers=(), readied=None)
    fight.tell(unit, " is down." if unit.sheet.kind == "pilot" else " is destroyed.", tone="danger")
    put_away(fight, fight.unit(unit.id))
    announce(fight, Event("defeated", unit.id, attacker))
