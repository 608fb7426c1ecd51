"""Between fights: a Rest that spends Repairs, a Full Repair, and what a meltdown leaves."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat.abilities.definition.sheet import Usage, counter_key
from combat.abilities.resolution.paying import AFTER_FULL_REST, AFTER_REST, refreshed
from combat.engine.rests import Chosen, Funds, Option, Rest, cost_of
from combat.rulesets.lancer.abilities.granting import granting_on
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

FULL_REPAIR = (
    "Ten hours somewhere safe. Everything is repaired and the pilot is healed. Repairs, core power, Limited uses "
    "and Overcharge come back, and a lost mech is printed again."
)
_WRECK, _WRECK_COST = "wreck", 4
_DROP = "supply drop"
# A sheet that was written without the content's ids has these traits by name.
_NAMED_TRAITS = {"cheap_structure": "Replaceable Parts", "free_hp": "Self-Perpetuating"}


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
        return (
            *_affordable(list(_repairs(sheet)), sheet.repairs),
            *_supplies(sheet),
            *_shared_repairs(sheet),
        )

    def after(self, sheet: Sheet, chosen: Chosen) -> Sheet:
        repairs = sheet.repairs - cost_of(self.options(sheet), chosen)
        sheet = _with_pilot_rested(refreshed(self._game.after_fight(sheet), AFTER_REST))
        if sheet.holds_together and chosen.get("structure"):
            sheet = replace(sheet, outlasts=False, hp=max(1, sheet.hp))
        if chosen.get(_WRECK):
            sheet = replace(restarted(sheet), hp=sheet.max_hp)
        is_dropped = bool(chosen.get("supply_drop") or chosen.get("allys_drop"))
        sheet = _restocked(_with_counters_rested(sheet), chosen.get("restock", 0) + is_dropped)
        if chosen.get("supply_drop"):
            sheet = replace(sheet, ability_usage=sheet.ability_usage | {_DROP: Usage(1, "mission")})
        structure = sheet.structure + chosen.get("structure", 0)
        return replace(
            sheet,
            repairs=repairs,
            heat=0,
            statuses=tuple(status for status in sheet.statuses if status != "exposed"),
            hp=sheet.max_hp
            if chosen.get("hp") or (_trait(sheet, "free_hp") and not sheet.destroyed)
            else sheet.hp,
            structure=structure + (is_dropped and not sheet.destroyed and structure < sheet.max_structure),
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
        ejected=False,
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
        is_free = bool(cause := _trait(sheet, "free_hp"))
        note = f"{sheet.hp} of {sheet.max_hp} left." + f" Free with {cause}." * is_free
        is_urgent = is_free or 2 * sheet.hp <= sheet.max_hp
        yield Option("hp", "Restore all HP", note, int(not is_free), suggested=int(is_urgent))
    for weapon in sheet.weapons:
        if weapon.destroyed:
            yield Option(f"weapon:{weapon.name}", f"Repair {weapon.name}", cost=1, suggested=1, needs=needs)
    for name, most in (("structure", sheet.max_structure), ("stress", sheet.max_stress)):
        if (left := 1 if sheet.destroyed else getattr(sheet, name)) < most:
            cause = _trait(sheet, "cheap_structure")
            is_cheap = name == "structure" and bool(cause)
            yield Option(
                name,
                f"Restore {name.title()}",
                f"{left} of {most} left." + f" Cheaper with {cause}." * is_cheap,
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
    """Anyone may pay towards a wreck. Only a mech that shares its Repairs pays for anything else."""
    note = "Each ally gives them up in a Rest of their own."
    if sheet.destroyed:
        yield Option("given", "Repairs given by allies", note, cost=-1, most=_WRECK_COST, needs=_WRECK)
    if needed := sum(each.cost * each.most for each in _repairs(sheet)):
        yield Option("lent", "Repairs from an ally who can share them", note, cost=-1, most=needed, rare=True)
    if sheet.repairs:
        label = "Give Repairs to an ally" + "'s wreck" * (not _trait(sheet, "shares_repairs"))
        yield Option("give", label, cost=1, most=sheet.repairs, rare=True)


def _supplies(sheet: Sheet) -> Iterator[Option]:
    most = max((each.used for each in _limited(sheet)), default=0)
    if most and (cause := _trait(sheet, "restocks")):
        yield Option("restock", "Bring back a use of all Limited gear", f"With {cause}.", cost=2, most=most)
    note = "1 Structure, and a use of all Limited gear."
    if _DROP not in sheet.ability_usage and (cause := _trait(sheet, "supply_drop")):
        yield Option(
            "supply_drop", f"Call a supply drop with {cause}", f"{note} Allies take theirs in their Rests."
        )
    elif most or sheet.structure < sheet.max_structure:
        yield Option("allys_drop", "Share in an ally's supply drop", note, rare=True)


def _limited(sheet: Sheet) -> list[Weapon | Feature]:
    return [
        *sheet.weapons,
        *(each for each in sheet.features if (each.kind, each.per) == ("system", "mission")),
    ]


def _restocked(sheet: Sheet, uses: int) -> Sheet:
    limited = _limited(sheet)
    return replace(
        sheet,
        weapons=tuple(replace(each, used=max(0, each.used - uses)) for each in sheet.weapons),
        features=tuple(
            replace(each, used=max(0, each.used - uses)) if each in limited else each
            for each in sheet.features
        ),
    )


def _with_counters_rested(sheet: Sheet) -> Sheet:
    counters = {
        counter_key(each): each for ability in granting_on(sheet, "rests_to_1") for each in ability.counters
    }
    usage = {
        key: replace(each, used=min(each.used, counters[key].ceiling - 1)) if key in counters else each
        for key, each in sheet.ability_usage.items()
    }
    return replace(sheet, ability_usage=usage)


def _with_pilot_rested(sheet: Sheet) -> Sheet:
    """Halves round up. A pilot on foot who was down wakes, and a drone is made whole."""
    if sheet.kind == "mech":
        half = ((sheet.pilot.max_hp or 6 + sheet.grit) + 1) // 2
        return replace(sheet, pilot=replace(sheet.pilot, wounds=max(0, sheet.pilot.wounds - half)))
    regained = (sheet.max_hp + 1) // 2 if sheet.kind == "pilot" else sheet.max_hp
    hp = min(sheet.max_hp, sheet.hp + regained)
    return replace(sheet, hp=hp, structure=max(1, sheet.structure), statuses=())


def _trait(sheet: Sheet, trait: str) -> str | None:
    """The name of what gives it."""
    name = _NAMED_TRAITS.get(trait, "").casefold()
    named = (each.name for each in sheet.features if not each.item and each.name.casefold() == name)
    return next((each.name for each in granting_on(sheet, trait)), None) or next(named, None)


def _system(feature: Feature) -> str:
    return feature.part_of or feature.name


def _destroyed_systems(sheet: Sheet) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_system(each) for each in sheet.features if each.destroyed))


def _as_new(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    return tuple(replace(each, loaded=True, used=0, rolled=0, destroyed=False) for each in weapons)
