"""What the special effects do. Those that amend an attack or damage are in `defending`."""

from collections.abc import Callable

from msgspec.structs import replace

from combat.abilities.records import Context, Event
from combat.abilities.resolution.events import announce
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.rulesets.lancer.abilities.defending import DEFENDING
from combat.rulesets.lancer.actions.costs import (
    spend_reaction,
)
from combat.rulesets.lancer.actions.uses import (
    change_weapon,
    reload_all,
)
from combat.rulesets.lancer.attack.thrown import pick_up_thrown
from combat.rulesets.lancer.conditions import (
    BADGES,
    CLEARABLE,
)
from combat.rulesets.lancer.rests import restarted
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class ClearOne(Step[Sheet], frozen=True, tag="clear_one"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if held := [Choice(each, BADGES[each].label) for each in CLEARABLE if each in unit.sheet.statuses]:
            fight.ask(self, unit, unit, " clears one condition. Which?", choices=held)

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        label = next(badge.label for status, badge in BADGES.items() if status == choice)
        fight.tell(fight.clear(fight.unit(self.unit), choice), f": {label} ends.", tone="good")


class ReloadOne(Step[Sheet], frozen=True, tag="reload_one"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        empty = [each.name for each in unit.sheet.weapons if not (each.loaded or each.destroyed)]
        if choices := [Choice(f"weapon:{name}", name) for name in empty]:
            fight.ask(self, unit, unit, " reloads one weapon. Which?", choices=choices, orders="ask")

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        unit, name = fight.unit(self.unit), choice.removeprefix("weapon:")
        change_weapon(fight, unit, name, loaded=True)
        fight.tell(unit, f" reloads its {name}.")
        announce(fight, Event("reloaded", unit.id))


def _repair_wreck(fight: Fight[Sheet], unit: Combatant) -> None:
    if unit.sheet.destroyed:
        empty = tuple(each for each in unit.sheet.statuses if each == "unmanned")
        sheet = replace(restarted(unit.sheet), statuses=empty, heat=0, burn=0)
        unit = fight.update(unit, at=fight.free_hex_near(unit), sheet=sheet)
        fight.tell(unit, " is working again, with 1 Structure, 1 Stress and 1 HP.", tone="good")


def _land(fight: Fight[Sheet], unit: Combatant) -> None:
    if unit.altitude:
        unit = fight.update(unit, altitude=0)
        fight.tell(fight.update(unit, at=fight.free_hex_near(unit)), " is forced to land.", tone="warn")


def _reload(fight: Fight[Sheet], unit: Combatant) -> None:
    reload_all(fight, unit)
    fight.tell(unit, " reloads.")


_SPECIALS: dict[str, Callable[[Fight[Sheet], Combatant], None]] = {
    "reload_one": lambda fight, unit: fight.then(ReloadOne(unit=unit.id)),
    "repair_wreck": _repair_wreck,
    "land": _land,
    "clear_one": lambda fight, unit: fight.then(ClearOne(unit=unit.id)),
    "recall_thrown": lambda fight, unit: pick_up_thrown(fight, unit, anywhere=True),
    "reload": _reload,
    "spend_reaction": lambda fight, unit: spend_reaction(fight, unit, "A forced action"),
}


def do_special(fight: Fight[Sheet], unit: Combatant, word: str, context: Context) -> None:
    if word in DEFENDING:
        DEFENDING[word](fight, unit, context)
    else:
        _SPECIALS[word](fight, unit)
