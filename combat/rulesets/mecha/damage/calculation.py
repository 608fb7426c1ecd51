"""How much of one hit gets through a shield and one part's armour, and the sheet that it leaves."""

from typing import NamedTuple

from combat.abilities.queries.standing import Standing
from combat.engine.log import Detail
from combat.rulesets.mecha.damage.guards import guard_of
from combat.rulesets.mecha.sheet.body_parts import (
    BodyPart,
    is_vital,
    remaining_parts,
    with_kills,
    with_loss_effects,
)
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, IN_HITS, counted


class Hit(NamedTuple):
    """Damage on its way to one part. `measure` is "kills" or "hits"."""

    part: BodyPart
    amount: int
    measure: str


class Piercing(NamedTuple):
    """What the source of a hit does to armour and to the part behind it."""

    ap: bool = False
    ignores_armor: bool = False
    lethal: bool = True


class DamageTaken(NamedTuple):
    """`taken` is in the target's Hits or Kills. `spared` says that a lethal hit would have destroyed it.

    `stopped_by` names the shield or weapon that stopped all of it.
    """

    part: BodyPart
    taken: int
    working: str
    spared: bool = False
    stopped_by: str = ""

    def detail(self, label: str, unit: Combatant) -> Detail:
        """The working is for those who may read the sheet: it tells the part's armour and what it has left."""
        outside = f"takes {counted(self.taken, unit.sheet.damage_unit)}" if self.taken else "no damage"
        return Detail(label, self.working, of=unit.id, outside=outside)


def after_hit(sheet: Sheet, hit: Hit, piercing: Piercing, standing: Standing) -> tuple[Sheet, DamageTaken]:
    """A machine ignores whatever is short of a whole Kill."""
    in_hits, scale = hit.amount * IN_HITS[hit.measure], 1 if sheet.is_person else HITS_IN_A_KILL
    part = _as_it_is(sheet, hit.part)
    if part is None:
        return sheet, DamageTaken(hit.part, 0, "wasted: the part is already destroyed")
    working = counted(in_hits // scale, sheet.damage_unit)
    if in_hits % scale:
        working = f"{counted(in_hits, 'Hit')} make {working}"
    if cause := standing.trait("half_damage"):
        in_hits //= 2
        working += f", halved to {in_hits // scale} ({cause})"
    ap = piercing.ap or bool(standing.trait("armor_piercing"))

    if guard := guard_of(sheet, standing):
        sp = guard.sp // 2 if ap else guard.sp
        sheet = guard.worn if in_hits >= scale else sheet
        in_hits = max(0, in_hits - sp * scale)
        working += f" − {guard.label} {sp}{' (halved)' * ap} = {in_hits // scale}"
        if in_hits < scale or (part := _as_it_is(sheet, part)) is None:
            return sheet, DamageTaken(hit.part, 0, working, stopped_by=guard.label)

    through, stopping = _past_armor(part, in_hits // scale, ap, piercing, standing)
    through, lessening = _lessened(through, hit.measure, standing)
    taken = min(through, part.kills if piercing.lethal else part.kills - 1)
    worn = _worn(part, in_hits)
    working += stopping + lessening
    working += "; destroyed" if taken == part.kills else f"; {part.kills - taken} left"
    if worn < part.armor:
        working += f", armour now {worn}"
    spared = not piercing.lethal and through >= part.kills and is_vital(sheet, part.id)
    after = with_loss_effects(with_kills(sheet, part, part.kills - taken, worn))
    return after, DamageTaken(part, taken, working, spared)


def past_armor_alone(sheet: Sheet, hit: Hit, piercing: Piercing, standing: Standing) -> tuple[int, int]:
    """What gets through when nothing blocks or parries, and the armour that the part has left."""
    in_hits = hit.amount * IN_HITS[hit.measure] // (2 if standing.trait("half_damage") else 1)
    ap = piercing.ap or bool(standing.trait("armor_piercing"))
    through, _ = _past_armor(
        hit.part, in_hits // (1 if sheet.is_person else HITS_IN_A_KILL), ap, piercing, standing
    )
    return _lessened(through, hit.measure, standing)[0], _worn(hit.part, in_hits)


def _worn(part: BodyPart, in_hits: int) -> int:
    """A hit of a whole Kill or more wears away one point of armour."""
    return max(0, part.armor - (in_hits >= HITS_IN_A_KILL))


def _as_it_is(sheet: Sheet, part: BodyPart) -> BodyPart | None:
    return next((each for each in remaining_parts(sheet) if each.id == part.id), None)


def _past_armor(
    part: BodyPart, amount: int, ap: bool, piercing: Piercing, standing: Standing
) -> tuple[int, str]:
    if piercing.ignores_armor or standing.trait("ignores_armor"):
        return amount, ", ignoring armour" * bool(part.armor)
    bonuses = standing.modifiers("armor")
    whole = max(0, part.armor + sum(each.value for each in bonuses))
    armor = whole // 2 if ap else whole
    through = max(0, amount - armor)
    notes = ", ".join((*(f"{each.value:+} from {each.label}" for each in bonuses), *["halved"] * ap))
    working = f" − armour {armor}{f' ({notes})' * bool(notes)} = {through}"
    return through, working if whole or bonuses else ""


def _lessened(through: int, measure: str, standing: Standing) -> tuple[int, str]:
    """What abilities make of the damage that has got through."""
    working = ""
    if through and (cause := standing.trait("no_damage")):
        return 0, f", stopped by {cause}"
    if through and (cause := standing.resistance(measure)):
        through //= 2
        working += f", halved to {through} ({cause})"
    for each in standing.modifiers("damage_taken") if through else ():
        through += each.value
        working += f", {each.value:+} from {each.label}"
    return max(0, through), working
