"""What the special effects in `site_words` do."""

from collections.abc import Callable

from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.rulesets.lancer.conditions import BADGES, CLEARABLE
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class ClearOne(Step[Sheet], frozen=True, tag="clear_one"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if held := [Choice(each, BADGES[each].label) for each in CLEARABLE if each in unit.sheet.statuses]:
            fight.ask(self, unit, unit, " clears one condition. Which?", choices=held)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        label = next(badge.label for status, badge in BADGES.items() if status == choice)
        fight.tell(fight.clear(fight.unit(self.unit), choice), f": {label} ends.", tone="good")


SERVICING: dict[str, Callable[[Fight[Sheet], Combatant], None]] = {
    "clear_one": lambda fight, unit: fight.then(ClearOne(unit=unit.id)),
}
