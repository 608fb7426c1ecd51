"""A unit's whole sheet, as far as one seat may read it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.sheet import AbilitySheet
from combat.engine.acting import commands
from combat.engine.commands import Actor
from combat.engine.display import Input
from combat.engine.fog.knowledge import knows_sheet, rough_health
from combat.engine.offers import Direct, Offer
from combat.engine.scene import Scene
from combat.engine.sheet_sections import Section, SheetRoll, SheetStat, card_sections
from combat.engine.state import PARTY, S, Unit
from combat.projection.audiences import audience_of
from combat.projection.looks import look_of
from combat.projection.projecting import known_scene
from combat.projection.questions import BelongingsView, CounterView, FullSheet


def full_sheet(truth: Scene[S], actor: Actor, unit_id: str, *, with_rolls: bool = True) -> FullSheet:
    """Anyone but the unit's side and the GM gets the card that they have already, laid out as a sheet."""
    audience = audience_of(actor)
    scene = known_scene(truth, audience)
    unit = scene.unit(unit_id)
    description = scene.ruleset.describe(unit, scene)
    is_own, is_commanded = audience.owns(unit.side), commands(actor, unit)
    is_scanned = audience.kind == "side" and knows_sheet(audience.side, unit)
    card = description.private if is_own or is_scanned else description.public
    laid_out = scene.ruleset._sheet_sections(scene, unit, card) if is_own else card_sections(card)
    offers = _roll_offers(scene, unit) if is_commanded and with_rolls else {}
    sections = [_with_offered_rolls(each, offers) for each in laid_out]
    sections.append(_other_rolls(sections, offers))
    health = description.health if is_own or is_scanned else rough_health(description.health)
    return FullSheet(
        name=unit.name,
        picture=unit.picture,
        look=look_of(scene, unit, health, audience.is_gm),
        side=unit.side,
        source=unit.source if is_own else "",
        subtitle=card.subtitle,
        meters=card.meters,
        badges=card.badges,
        sections=tuple(each for each in sections if not each.is_empty),
        roll_inputs=_roll_inputs(scene, _rolls_in(sections), offers),
        belongings=belongings_of(unit, is_commanded)
        if is_own and isinstance(unit.sheet, AbilitySheet)
        else None,
    )


def _roll_offers(scene: Scene[S], unit: Unit[S]) -> dict[str, Offer[S]]:
    offers = scene.ruleset.offers(scene, unit)
    return {each.id: each for each in offers if each.group == "roll" and isinstance(each.aiming, Direct)}


def _action(offer: Offer[S]) -> Any:
    assert isinstance(offer.aiming, Direct)
    return offer.aiming.whole


def _rolls_in(sections: Sequence[Section]) -> list[SheetRoll]:
    return [stat.roll for section in sections for stat in section.stats if stat.roll]


def _with_offered_rolls(section: Section, offers: dict[str, Offer[S]]) -> Section:
    stats = (
        each if each.roll and each.roll.offer in offers else replace(each, roll=None)
        for each in section.stats
    )
    return replace(section, stats=tuple(stats))


def _other_rolls(sections: Sequence[Section], offers: dict[str, Offer[S]]) -> Section:
    """The kinds of roll for which the game's layout has no place, which without a layout is all of them."""
    placed = {type(_action(offers[roll.offer])) for roll in _rolls_in(sections)}
    others = (each for each in offers.values() if type(_action(each)) not in placed)
    return Section(
        "Rolls", tuple(SheetStat(each.label, "", roll=SheetRoll(each.id)) for each in others), "list"
    )


def _roll_inputs(scene: Scene[S], rolls: list[SheetRoll], offers: dict[str, Offer[S]]) -> tuple[Input, ...]:
    """What the rolls leave open, such as a modifier."""
    inputs = {key: _action(offers[key]).inputs(scene) for key in {roll.offer for roll in rolls}}
    left_open = (each for roll in rolls for each in inputs[roll.offer] if each.field not in roll.options)
    return tuple(each for _, each in sorted({each.field: each for each in left_open}.items()))


def belongings_of(unit: Unit[Any], with_notes: bool) -> BelongingsView:
    sheet: AbilitySheet = unit.sheet
    return BelongingsView(
        counters=tuple(CounterView(each.name, each.now, each.most) for each in sheet.counters),
        gear=sheet.gear,
        notes=sheet.notes if with_notes else None,
        notes_readers="player" if unit.controller else "party" if unit.side == PARTY else "gm",
    )
