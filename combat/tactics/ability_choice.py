"""The autopilot's use of abilities in its own turn: activated ones, and switches on an attack."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import nlargest, nsmallest
from typing import Any, Generic

from msgspec.structs import replace

from combat.abilities.actions import UseAbility
from combat.abilities.definition.ability import Ability, Apply
from combat.abilities.definition.choices import ChooseOption, ChooseUnits
from combat.abilities.definition.inspecting import every_effect, is_harmful
from combat.abilities.definition.modifications import Modify
from combat.abilities.definition.simple_effects import Heal, Move, Special, Teleport
from combat.abilities.queries.affording import most_points
from combat.abilities.queries.holding import Held, held_by
from combat.abilities.queries.testing import has
from combat.abilities.queries.worth import worth, worth_of_keeping
from combat.abilities.records import Event
from combat.abilities.resolution.attacks import AbilityAttack
from combat.abilities.resolution.using import activated, with_picks
from combat.abilities.rules import rules_of
from combat.engine.actions import Action
from combat.engine.advice import Stakes
from combat.engine.display import NumberInput
from combat.engine.offers import Offer, Pick
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.tactics.attack_choice import Rated, is_legal, usable
from combat.work import checkpoint

_UNITS_TRIED = 12
_HEXES_TRIED = 3
_POINTS_ON_AN_ATTACK = 2


class AbilityChoice(Generic[S]):
    """Among the activated abilities that the unit can use now, and that its orders do not forbid."""

    def __init__(self, scene: Scene[S], unit: Unit[S], offers: Iterable[Offer[S]]) -> None:
        self.scene, self.unit = scene, unit
        fitting = usable(each for each in offers if each.ability and each.group != "attack")
        held = ((offer, activated(scene, unit, offer.ability or "")) for offer in fitting)
        self._held = [
            (offer, each)
            for offer, each in held
            if each.ability.do
            and unit.orders_by_ability.get(each.ability.key) != "never"
            and self._ends(offer, each)
        ]

    def rated(self, stakes: Stakes, enemies: Sequence[Unit[S]]) -> Iterator[Rated[S]]:
        """Each at its best. It may yet be refused."""
        for offer, held in self._held:
            uses = [
                each for pick in self._picks(offer, held, enemies) for each in self._uses(offer, held, pick)
            ]
            if rated := [each for use in uses if (each := self._rated(held, use, stakes)) and each.worth > 0]:
                best = self._with_more_targets(held, rated, stakes)
                price = self.scene.ruleset._advice.price(self.scene, best.action)
                yield Rated(best.worth - worth_of_keeping(held.ability, stakes), best.action, price)

    def moves(self, stakes: Stakes) -> Iterator[Offer[S]]:
        """Those that take the unit somewhere, and do no harm that it would mind."""
        for offer, held in self._held:
            is_aimed_at_ground = offer.aiming.kind in ("path", "hex", "none")
            if is_aimed_at_ground and moves_user(held.ability) and self._is_cheap(held, stakes):
                yield offer

    def speed_boost(self, stakes: Stakes) -> Action[S] | None:
        """A free one that would lengthen the unit's next move."""
        for offer, held in self._held:
            is_plain = offer.group == "free" and offer.aiming.kind == "none"
            if is_plain and self._hastens(held.ability) and self._is_cheap(held, stakes):
                return offer.aiming.action(self.scene, self.unit, Pick())
        return None

    def aid(self) -> list[Offer[S]]:
        """Those that could heal or save another."""
        return [
            offer
            for offer, held in self._held
            if offer.aiming.kind == "unit"
            and not is_harmful(held.ability)
            and any(isinstance(each, Heal | Special) for each in every_effect(held.ability.do))
        ]

    def _ends(self, offer: Offer[S], held: Held) -> bool:
        """With nothing to stop it, it would use a free ability for ever, so such a one can only open a turn."""
        if offer.group == "action":
            return True
        ability, scene = held.ability, self.scene
        is_limited = bool(ability.limit and (ability.limit.uses or ability.limit.recharge))
        is_once = rules_of(scene).vocabulary.cost(getattr(ability.use, "cost", "")).once_a_turn
        if is_limited or is_once or ability.expends > 0:
            return True
        return offer.group == "free" and not scene.state.turn.acted

    def _hastens(self, ability: Ability) -> bool:
        return any(
            isinstance(each, Apply)
            and not has(self.scene, self.unit, each.name or ability.name)
            and any(
                isinstance(part, Modify) and part.stat == "speed" and part.amount[0] != "-"
                for part in each.do
            )
            for each in ability.do
        )

    def _is_cheap(self, held: Held, stakes: Stakes) -> bool:
        on_me = replace(
            held.ability, do=tuple(each for each in held.ability.do if getattr(each, "to", "") == "me")
        )
        return worth(self.scene, on_me, held.context(held.owner), stakes) > -stakes.attack / 2

    def _picks(self, offer: Offer[S], held: Held, enemies: Sequence[Unit[S]]) -> Iterable[Pick]:
        scene, unit = self.scene, self.unit
        if offer.aiming.kind in ("hex", "path"):
            moves_only = all(isinstance(each, Move | Teleport) for each in held.ability.do)
            if moves_only or not enemies:
                return ()
            nearest = enemies[0].at
            picks = offer.aiming.picks(scene, unit)
            return nsmallest(_HEXES_TRIED, picks, key=lambda pick: nearest.distance(pick.hex or unit.at))
        if offer.aiming.kind == "pattern" and not is_harmful(held.ability):
            allies = (each.at for each in scene.units if each.side == unit.side)
            near = [
                *nsmallest(_HEXES_TRIED, allies, key=unit.at.distance),
                *(each.at for each in enemies[:2]),
            ]
            return [Pick(hex=at) for at in near]
        return nsmallest(
            _UNITS_TRIED,
            offer.aiming.picks(scene, unit),
            key=lambda pick: unit.at.distance(scene.unit(pick.unit).at) if pick.unit else 0,
        )

    def _uses(self, offer: Offer[S], held: Held, pick: Pick) -> Iterator[UseAbility[S]]:
        """With each of its options, for the fewest points and for the most."""
        checkpoint()
        try:
            use = offer.aiming.action(self.scene, self.unit, pick)
        except Refusal:
            return
        ability = held.ability
        options = next((each.options for each in ability.choose if isinstance(each, ChooseOption)), ("",))
        for points in sorted({1, most_points(self.scene, self.unit, ability) or 1}):
            if isinstance(use, UseAbility):
                yield from (replace(use, option=option, points=points) for option in options)

    def _rated(self, held: Held, use: UseAbility[S], stakes: Stakes) -> Rated[S] | None:
        with suppress(Refusal):
            context = with_picks(self.scene, held, use.picks(self.scene))
            return Rated(worth(self.scene, held.ability, context, stakes), use)
        return None

    def _with_more_targets(self, held: Held, rated: list[Rated[S]], stakes: Stakes) -> Rated[S]:
        """The best use, joined by the next best targets if the ability takes several."""
        count = max((each.count for each in held.ability.choose if isinstance(each, ChooseUnits)), default=1)
        best, *others = nlargest(count, rated, key=lambda each: each.worth)
        for other in others:
            use, target = best.action, getattr(other.action, "target", None)
            if isinstance(use, UseAbility) and target not in (None, use.target, *use.targets):
                more = self._rated(held, replace(use, targets=(*use.targets, target)), stakes)
                best = more if more and more.worth > best.worth else best
        return best


def with_switches(scene: Scene[Any], action: Action[S], stakes: Stakes) -> Action[S]:
    """The attack with each optional ability that is worth its cost, unless its orders are never."""
    if not isinstance(action, AbilityAttack):
        return action
    unit, attack, rules = scene.unit(action.unit), action, rules_of(scene)
    switches = {
        f"switches.{held.ability.key}": held
        for held in held_by(scene, unit, "attacking")
        if getattr(held.ability.use, "optional", False) and rules.orders(unit, held.ability) != "never"
    }
    target = next((odds.target for odds in action.preview(scene).attacks), None) if switches else None
    for field in action.inputs(scene) if target else ():
        if held := switches.get(field.field):
            # The rest of a pool is kept for defence.
            most = field.maximum if isinstance(field, NumberInput) else 1
            points = min(most, max(_POINTS_ON_AN_ATTACK, most // 2))
            context = held.context(unit.id, Event("declared", target or "", unit.id), points)
            if worth(scene, held.ability, context, stakes) >= 0:
                tried = replace(attack, switches=attack.switches | {held.ability.key: points})
                attack = tried if is_legal(scene, tried) else attack
    return attack


def moves_user(ability: Ability) -> bool:
    return any(isinstance(each, Move | Teleport) and each.to == "me" for each in ability.do)
