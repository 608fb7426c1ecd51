"""Between fights: a night's rest, a full recovery, and coming back from the dead."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.counters import Counter
from combat.abilities.definition.sheet import counter_key
from combat.abilities.resolution.paying import AFTER_FULL_REST, AFTER_REST, refreshed
from combat.engine.rests import Chosen, Option, Rest
from combat.rulesets.swn.abilities.vocabulary import PSI_POINTS, SYSTEM_STRAIN
from combat.rulesets.swn.conditions import DOWNED
from combat.rulesets.swn.sheet.classes import EFFORT
from combat.rulesets.swn.sheet.model import Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

FULL_RECOVERY = (
    "As long as it takes, somewhere safe. Hit points, psi points and Effort are full, System Strain and "
    "conditions are gone, machines are repaired, and ammunition and gear are restocked."
)
_MOST_NIGHTS = 30
# What psychics spend in the first edition, and in the Revised one.
_BACK_EACH_NIGHT = (PSI_POINTS, EFFORT)


class NightsRest(Rest[Sheet]):
    id = "night"
    title = "Night's rest"
    summary = (
        "Each night a person regains hit points equal to their level, and loses 1 System Strain. Psi points and "
        "Effort come back in full. Machines are not repaired."
    )

    def why_not(self, sheet: Sheet, by_gm: bool) -> str | None:
        if "dying" in sheet.statuses and not by_gm:
            return "The dying cannot sleep it off. If they were stabilised in time, the GM can rest them."
        return None

    def options(self, sheet: Sheet) -> Sequence[Option]:
        return tuple(_options(sheet))

    def after(self, sheet: Sheet, chosen: Chosen) -> Sheet:
        sheet = refreshed(self._game.after_fight(sheet), AFTER_REST)
        for name in _BACK_EACH_NIGHT:
            sheet = _eased(sheet, name)
        if sheet.kind == "person":
            rate = 0 if chosen.get("frail") else max(1, sheet.level) * (1 + chosen.get("bed", 0))
            hp = min(sheet.max_hp, max(1, sheet.hp) + rate * chosen["nights"])
            sheet = replace(_woken(sheet), hp=hp)
        return replace(
            _eased(sheet, SYSTEM_STRAIN, by=chosen["nights"]),
            weapons=tuple(_rearmed(each, chosen) for each in sheet.weapons),
            powers=tuple(replace(each, used=0) if each.psychic else each for each in sheet.powers),
        )


def fully_recovered(sheet: Sheet) -> Sheet:
    return replace(
        refreshed(sheet, AFTER_FULL_REST),
        hp=sheet.max_hp,
        hit_dice=sheet.max_hit_dice,
        statuses=(),
        rounds_dying=0,
        weapons=tuple(replace(each, spent=0, dry=(), fired=()) for each in sheet.weapons),
        powers=tuple(replace(power, used=0) for power in sheet.powers),
    )


def revived(sheet: Sheet) -> Sheet:
    health = "hit_dice" if sheet.is_mob else "hp"
    return replace(_woken(sheet), **{health: max(1, sheet.health)})


def _options(sheet: Sheet) -> Iterator[Option]:
    yield Option("nights", "Nights", least=1, most=_MOST_NIGHTS, suggested=1, shared=True)
    if any(map(_can_be_reloaded, sheet.weapons)):
        yield Option("reload", "Reload", "Only weapons that have not run dry.", suggested=1)
    if any(each.dry or (each.thrown and each.spent) for each in sheet.weapons):
        yield Option("restock", "Restock", "Ammunition that has run out, and thrown weapons.")
    if sheet.kind == "person" and sheet.hp < sheet.max_hp:
        yield Option("bed", "Stay in bed all day", "First edition: twice the hit points.", rare=True)
        was_down = not {"dying", "stable"}.isdisjoint(sheet.statuses)
        note = "Revised edition: after a mortal wound, sleep gives no hit points."
        yield Option("frail", "Frail", note, rare=not was_down)


def _can_be_reloaded(weapon: Weapon) -> bool:
    return bool(weapon.spent) and not weapon.dry and not weapon.thrown


def _rearmed(weapon: Weapon, chosen: Chosen) -> Weapon:
    is_filled = chosen.get("reload" if _can_be_reloaded(weapon) else "restock")
    return replace(weapon, spent=0, dry=()) if is_filled else weapon


def _woken(sheet: Sheet) -> Sheet:
    statuses = tuple(status for status in sheet.statuses if status not in DOWNED)
    return replace(sheet, statuses=statuses, rounds_dying=0)


def _eased(sheet: Sheet, name: str, by: int | None = None) -> Sheet:
    """With that much of a counter's use taken back, or all of it. The sheet may list it, or an ability bring it."""

    def eased(counter: Counter) -> Counter:
        if by is None:
            return counter if counter.period == "never" else replace(counter, value=None)
        return replace(counter, value=max(0, counter.now - by)) if counter.now else counter

    counters = (eased(each) if normalised(each.name) == normalised(name) else each for each in sheet.counters)
    usage, key = dict(sheet.ability_usage), counter_key(Counter(name))
    if (before := usage.pop(key, None)) and by is not None and before.used > by:
        usage[key] = replace(before, used=before.used - by)
    return replace(sheet, counters=tuple(counters), ability_usage=usage)
