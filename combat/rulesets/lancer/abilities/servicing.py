"""What the special effects in `site_words` do."""

from collections.abc import Callable

from combat.abilities.records import Event
from combat.abilities.resolution.events import announce
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.uses import change_weapon
from combat.rulesets.lancer.conditions import BADGES, CLEARABLE
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class ReloadOne(Step[Sheet], frozen=True, tag="reload_one"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if empty := [
            Choice(f"weapon:{each.name}", each.name) for each in unit.sheet.weapons if not each.loaded
        ]:
            fight.ask(self, unit, unit, " reloads one weapon. Which?", choices=empty)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        unit = fight.unit(self.unit)
        change_weapon(fight, unit, choice.removeprefix("weapon:"), loaded=True)
        fight.tell(unit, " reloads.")
        announce(fight, Event("reloaded", unit.id))


class ClearOne(Step[Sheet], frozen=True, tag="clear_one"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if held := [Choice(each, BADGES[each].label) for each in CLEARABLE if each in unit.sheet.statuses]:
            fight.ask(self, unit, unit, " clears one condition. Which?", choices=held)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        label = next(badge.label for status, badge in BADGES.items() if status == choice)
        fight.tell(fight.clear(fight.unit(self.unit), choice), f": {label} ends.", tone="good")


def _land(fight: Fight[Sheet], unit: Combatant) -> None:
    if unit.altitude:
        fight.tell(fight.update(unit, altitude=0), " is forced to land.", tone="warn")


SERVICING: dict[str, Callable[[Fight[Sheet], Combatant], None]] = {
    "land": _land,
    "reload_one": lambda fight, unit: fight.then(ReloadOne(unit=unit.id)),
    "clear_one": lambda fight, unit: fight.then(ClearOne(unit=unit.id)),
}
