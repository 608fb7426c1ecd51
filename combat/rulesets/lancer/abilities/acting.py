"""What the figures, counters and special effects in `action_words` do."""

from collections.abc import Callable

from msgspec.structs import replace

from combat.abilities.definition.ability import Counter
from combat.abilities.records import Event
from combat.abilities.resolution.events import announce
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.scene import Scene, units_within
from combat.engine.steps import Step
from combat.rulesets.lancer.actions.costs import spend_reaction
from combat.rulesets.lancer.actions.uses import change_feature, change_weapon
from combat.rulesets.lancer.rests import restarted
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _neighbours(scene: Scene[Sheet], unit: Combatant) -> int:
    return sum(
        each.id != unit.id
        and scene.in_play(each)
        and each.sheet.kind != "deployable"
        and each.sheet.size >= 1
        and scene.distance(unit, each) <= 1
        for each in units_within(scene, unit, 1)
    )


ACTING_FIGURES: dict[str, Callable[[Scene[Sheet], Combatant], int]] = {
    "e defense": lambda scene, unit: unit.sheet.e_defense,
    "max stress": lambda scene, unit: unit.sheet.max_stress,
    "unloaded": lambda scene, unit: sum(not (each.loaded or each.destroyed) for each in unit.sheet.weapons),
    "neighbours": _neighbours,
}


def _core_power(unit: Combatant) -> Feature | None:
    return next((each for each in unit.sheet.features if each.kind == "core_power" and each.uses), None)


def sheet_counter(unit: Combatant, name: str) -> Counter | None:
    if name in ("repairs", "stress"):
        now = getattr(unit.sheet, name)
        return Counter(name.title(), max(now, getattr(unit.sheet, f"max_{name}")), now)
    core = _core_power(unit) if name == "core power" else None
    return Counter("Core power", core.uses, max(0, core.uses - core.used)) if core else None


def set_sheet_counter(fight: Fight[Sheet], unit: Combatant, name: str, value: int) -> None:
    if name != "core power":
        fight.write(unit, **{name: value})
    elif core := _core_power(unit):
        change_feature(fight, unit, core.name, used=core.uses - value)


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


ACTING: dict[str, Callable[[Fight[Sheet], Combatant], None]] = {
    "reload_one": lambda fight, unit: fight.then(ReloadOne(unit=unit.id)),
    "repair_wreck": _repair_wreck,
    "land": _land,
    "spend_reaction": lambda fight, unit: spend_reaction(fight, unit, "A forced action"),
}
