"""Initiative: a d8 and Dexterity, rolled once."""

from combat.abilities.queries.standing import standing
from combat.abilities.resolution.paying import count
from combat.engine.checks import Modifier
from combat.engine.fight import Fight
from combat.kit.crew import crewed_sheet
from combat.kit.orders import Initiative
from combat.rulesets.swn.checks import attribute_modifier, personal
from combat.rulesets.swn.sheet.model import Combatant, Sheet

# More than the widest gap that the die and Dexterity can make. Those who act first still roll among themselves.
_ACTS_FIRST = 20


class ByDexterity(Initiative[Sheet]):
    die = "d8"

    def _roll(self, fight: Fight[Sheet], unit: Combatant) -> tuple[int, list[Modifier]]:
        helping = standing(fight, unit)
        twice, first = helping.trait("initiative_twice"), helping.trait("acts_first")
        modifiers = personal(
            fight,
            unit,
            attribute_modifier(crewed_sheet(fight, unit), "dexterity"),
            *helping.modifiers("initiative"),
            Modifier("ability", f"{twice}: the better of two rolls", 0) if twice else None,
            Modifier("ability", first, _ACTS_FIRST) if first else None,
        )
        count(fight, helping)
        return fight.roll(f"2{self.die}kh1" if twice else self.die, "initiative").total, list(modifiers)
