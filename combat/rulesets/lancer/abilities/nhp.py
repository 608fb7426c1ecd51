"""What the AI tag gives a mech whose AI is an NHP: it can take the controls, and it can cascade."""

from combat.abilities.definition.ability import Ability, Apply
from combat.abilities.definition.predicates import Has, Not
from combat.abilities.definition.uses import Activated
from combat.abilities.queries.standing import granted
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.rulesets.lancer.sheet.model import Sheet

HAND_OVER = Ability(
    "Hand over control",
    text="The NHP drives the mech, which goes on acting when its pilot has left it.",
    use=Activated("protocol"),
    when=(Not((Has("self_driving", who="me"),)),),
    do=(Apply("NHP in control", "me", "scene", dismissible=True, conditions=("self_driving",)),),
)


def has_nhp(sheet: Sheet) -> bool:
    """A lesser AI is tagged as one that cannot cascade, and a destroyed system does nothing."""
    return any(
        "ai" in each.tags and "no_cascade" not in each.tags and not each.destroyed for each in sheet.features
    )


class CascadeRoll(Step[Sheet], frozen=True, tag="cascade_roll"):
    """It follows a Structure or overheating check. One d20 serves for all of a mech's NHPs."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed or not has_nhp(unit.sheet) or granted(fight, unit, "never_cascades"):
            return
        face = fight.roll("d20", "effect").total
        if face == 1:
            words = "'s NHP rolls a 1, and enters cascade. The GM controls the mech until it is shut down."
            fight.tell(unit, words, kind="roll", tone="danger")
        else:
            fight.tell(unit, f"'s NHP rolls {face}, and does not cascade.", kind="roll", only_side=unit.side)
