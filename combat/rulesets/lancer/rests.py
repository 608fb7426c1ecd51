"""Between fights: a Rest that spends Repairs, a Full Repair, and what a meltdown leaves."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat.abilities.resolution.paying import AFTER_FULL_REST, AFTER_REST, refreshed
from combat.engine.rests import Chosen, Funds, Option, Rest, cost_of
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

FULL_REPAIR = (
    "Ten hours somewhere safe. Everything is repaired and the pilot is healed. Repairs, core power, Limited uses "
    "and Overcharge come back, and a lost mech is printed again."
)
_WRECK, _WRECK_COST = "wreck", 4
_CHEAP_STRUCTURE, _FREE_HP = "Replaceable Parts", "Self-Perpetuating"


class FieldRest(Rest[Sheet]):
    id = "rest"
    title = "Rest"
    summary = (
        "An hour of quiet. Heat and conditions clear, weapons are reloaded, and the pilot regains half their HP. "
        "Anything else costs Repairs."
    )

    def funds(self, sheet: Sheet) -> Funds | None:
        return Funds("Repair", "Repairs", sheet.repairs) if _can_be_repaired(sheet) else None

    def options(self, sheet: Sheet) -> Sequence[Option]:
        if not _can_be_repaired(sheet):
            return ()
        return (*_affordable(list(_repairs(sheet)), sheet.repairs), *_shared_repairs(sheet))

    def after(self, sheet: Sheet, chosen: Chosen) -> Sheet:
        repairs = sheet.repairs - cost_of(self.options(sheet), chosen)
        sheet = _with_pilot_rested(refreshed(self._game.after_fight(sheet), AFTER_REST))
        if sheet.holds_together:
            sheet = replace(
                sheet, outlasts=not chosen.get("structure"), hp=int(bool(chosen.get("structure")))
            )
        if chosen.get(_WRECK):
            sheet = replace(restarted(sheet), hp=sheet.max_hp)
        return replace(
            sheet,
            repairs=repairs,
            heat=0,
            statuses=tuple(status for status in sheet.statuses if status != "exposed"),
            hp=sheet.max_hp if chosen.get("hp") else sheet.hp,
            structure=sheet.structure + chosen.get("structure", 0),
            stress=sheet.stress + chosen.get("stress", 0),
            weapons=tuple(
                replace(each, loaded=True, destroyed=each.destroyed and not chosen.get(f"weapon:{each.name}"))
                for each in sheet.weapons
            ),
            features=tuple(
                replace(each, destroyed=False) if chosen.get(f"system:{_system(each)}") else each
                for each in sheet.features
            ),
        )


def fully_repaired(sheet: Sheet) -> Sheet:
    return replace(
        refreshed(sheet, AFTER_FULL_REST),
        **{name: getattr(sheet, f"max_{name}") for name in ("hp", "structure", "stress", "repairs")},
        heat=0,
        overcharges=0,
        outlasts=False,
        meltdown=None,
        statuses=(),
        weapons=_as_new(sheet.weapons),
        features=tuple(
            each if each.kind == "reserve" else replace(each, used=0, destroyed=False)
            for each in sheet.features
        ),
        pilot=replace(sheet.pilot, wounds=0, weapons=_as_new(sheet.pilot.weapons)),
    )


def restarted(sheet: Sheet) -> Sheet:
    """A destroyed mech, barely working again."""
    return replace(sheet, hp=1, structure=1, stress=min(1, sheet.max_stress), meltdown=None, statuses=())


def lost_parts(sheet: Sheet) -> tuple[str, ...]:
    if sheet.melted_down:
        return ("mech",)
    return (*(each.name for each in sheet.weapons if each.destroyed), *_destroyed_systems(sheet))


def _can_be_repaired(sheet: Sheet) -> bool:
    return sheet.kind == "mech" and not sheet.melted_down


def _repairs(sheet: Sheet) -> Iterator[Option]:
    """The most urgent first. What is destroyed, or at least half gone, is suggested."""
    needs = _WRECK if sheet.destroyed else ""
    if sheet.destroyed:
        note = "It comes back with 1 Structure, 1 Stress and all its HP."
        yield Option(_WRECK, "Repair the wreck", note, _WRECK_COST, suggested=1)
    elif sheet.hp < sheet.max_hp:
        is_free = _has_trait(sheet, _FREE_HP)
        note = f"{sheet.hp} of {sheet.max_hp} left." + f" Free with {_FREE_HP}." * is_free
        is_urgent = is_free or 2 * sheet.hp <= sheet.max_hp
        yield Option("hp", "Restore all HP", note, int(not is_free), suggested=int(is_urgent))
    for weapon in sheet.weapons:
        if weapon.destroyed:
            yield Option(f"weapon:{weapon.name}", f"Repair {weapon.name}", cost=1, suggested=1, needs=needs)
    for name, most in (("structure", sheet.max_structure), ("stress", sheet.max_stress)):
        if (left := 1 if sheet.destroyed else getattr(sheet, name)) < most:
            is_cheap = name == "structure" and _has_trait(sheet, _CHEAP_STRUCTURE)
            yield Option(
                name,
                f"Restore {name.title()}",
                f"{left} of {most} left." + f" Cheaper with {_CHEAP_STRUCTURE}." * is_cheap,
                cost=1 if is_cheap else 2,
                most=most - left,
                suggested=max(0, most // 2 + 1 - left),
                needs=needs,
            )
    for system in _destroyed_systems(sheet):
        yield Option(f"system:{system}", f"Repair {system}", cost=1, suggested=1, needs=needs)


def _affordable(options: list[Option], repairs: int) -> Iterator[Option]:
    """With each suggestion cut to what the ones before it leave."""
    dropped = set()
    for option in options:
        times = min(option.suggested, repairs // option.cost) if option.cost else option.suggested
        times *= option.needs not in dropped
        if not times:
            dropped.add(option.id)
        repairs -= times * option.cost
        yield replace(option, suggested=times)


def _shared_repairs(sheet: Sheet) -> Iterator[Option]:
    """Anyone may pay towards a wreck, and towards nothing else."""
    if sheet.destroyed:
        note = "Each ally gives them up in a Rest of their own."
        yield Option("given", "Repairs given by allies", note, cost=-1, most=_WRECK_COST, needs=_WRECK)
    if sheet.repairs:
        yield Option("give", "Give Repairs to an ally's wreck", cost=1, most=sheet.repairs, rare=True)


def _with_pilot_rested(sheet: Sheet) -> Sheet:
    """Halves round up. A pilot on foot who was down wakes, and a drone is made whole."""
    if sheet.kind == "mech":
        half = ((sheet.pilot.max_hp or 6 + sheet.grit) + 1) // 2
        return replace(sheet, pilot=replace(sheet.pilot, wounds=max(0, sheet.pilot.wounds - half)))
    regained = (sheet.max_hp + 1) // 2 if sheet.kind == "pilot" else sheet.max_hp
    hp = min(sheet.max_hp, sheet.hp + regained)
    return replace(sheet, hp=hp, structure=max(1, sheet.structure), statuses=())


def _has_trait(sheet: Sheet, name: str) -> bool:
    return any(each.name.casefold() == name.casefold() for each in sheet.features)


def _system(feature: Feature) -> str:
    return feature.part_of or feature.name


def _destroyed_systems(sheet: Sheet) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_system(each) for each in sheet.features if each.destroyed))


def _as_new(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    return tuple(replace(each, loaded=True, used=0, destroyed=False) for each in weapons)
