"""What abilities and the hand tools bring to an attack before it is rolled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from textwrap import shorten
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.modifications import Grant, Modification, Modify, Retype
from combat.abilities.definition.predicates import First
from combat.abilities.definition.sheet import Usage
from combat.abilities.definition.wording.sentences import limit_text, spend_text, summary
from combat.abilities.queries.affording import most_points, require_affordable
from combat.abilities.queries.firsts import firsts_among
from combat.abilities.queries.holding import FIRST, PASSIVE, RETYPED, Held, covers, held_by, is_heard
from combat.abilities.queries.listeners import orders_for
from combat.abilities.queries.standing import Standing, applied_by, standing
from combat.abilities.queries.testing import holds
from combat.abilities.records import Applied, Event
from combat.abilities.resolution.events import Notice
from combat.abilities.resolution.paying import require_together
from combat.abilities.resolution.pending import Listening, may_go_off
from combat.abilities.resolution.using import go_off, tell_and_do
from combat.abilities.rules import rules_of
from combat.dice.notation import parse
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput, TextInput, ToggleInput
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import seen_units
from combat.engine.interruptions import interrupt
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.kit.attacks import AttackAction

BEND = "Bend this attack"
_BY_HAND = "By hand"
_MOST_RANGE = 1000
_NOBODY: Sequence[Unit[Any] | None] = (None,)


class Bend(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a player changes by hand, for an ability that is only text. `free` takes no action."""

    range: Annotated[int, Meta(ge=-_MOST_RANGE, le=_MOST_RANGE)] = 0
    damage: Annotated[str, Meta(max_length=40)] = ""
    damage_type: Annotated[str, Meta(max_length=80)] = ""
    ignores_armor: bool = False
    half_damage: bool = False
    free: bool = False

    def effects(self) -> Iterator[Modification]:
        yield from [Modify("range", str(self.range))] if self.range else ()
        yield from [Modify("damage", str(parse(self.damage)))] if self.damage.strip() else ()
        yield from [Retype(self.damage_type)] if self.damage_type else ()
        yield from (Grant(name) for name in ("ignores_armor", "half_damage") if getattr(self, name))


_STRAIGHT = Bend()


class AbilityAttack(AttackAction[S], frozen=True, kw_only=True):
    """`switches` turns the attacker's optional abilities on or off by id, or gives the points to spend on one.

    An attack that is `unplanned` comes from a reaction, and so had no confirm card.
    """

    switches: Annotated[dict[str, bool | Annotated[int, Meta(ge=0, le=1000)]], Meta(max_length=150)] = {}  # noqa: RUF012
    bend: Bend = _STRAIGHT
    unplanned: bool = False

    def _given(self) -> tuple[Applied, ...]:
        """What holds for it because of the ability that gave it."""
        return ()

    def _is_bent(self) -> bool:
        return self.bend != _STRAIGHT

    def _hand_inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        bend, vocabulary = self.bend, rules_of(scene).vocabulary
        types = (
            Choice("", "As it is"),
            *(Choice(word, word.capitalize()) for word in vocabulary.damage_types),
        )
        unit = "metres" if vocabulary.in_metres else "hexes"
        return (
            NumberInput(
                "bend.range", "More range", bend.range, -_MOST_RANGE, _MOST_RANGE, f"In {unit}.", BEND
            ),
            TextInput("bend.damage", "More damage", bend.damage, "Such as 1d6, or -2.", BEND),
            *[ChoiceInput("bend.damage_type", "Damage type", bend.damage_type, types, group=BEND)]
            * (len(types) > 2),
            ToggleInput("bend.ignores_armor", "Pierce armour", bend.ignores_armor, group=BEND),
            ToggleInput("bend.half_damage", "Half damage", bend.half_damage, group=BEND),
            ToggleInput("bend.free", "At no cost", bend.free, "It takes no action.", BEND),
        )


@lru_cache(maxsize=1024)
def _spelled_alike(kinds: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(normalised, ("attack", *filter(None, kinds)))))


class AttackPlan:
    """One attack, with the words that the test "using" finds in it. Ask it everything before calling `begin`.

    `kinds_against` gives the words that depend on the target. `targets` are all of them, once it has been aimed.
    """

    def __init__(
        self,
        scene: Scene[Any],
        attack: AbilityAttack[Any],
        kinds: Iterable[str],
        *,
        kinds_against: Callable[[Unit[Any]], Iterable[str]] | None = None,
        targets: Sequence[Unit[Any]] = (),
        weapon: str = "",
        reach: int | None = None,
    ) -> None:
        self._scene, self._attack = scene, attack
        self._events: dict[str, Event] = {}
        self._kinds_against, self._targets = kinds_against, targets
        self._weapon, self._reach = weapon or attack.weapon, reach
        self._attacker = unit = scene.unit(attack.unit)
        self._kinds = _spelled_alike(tuple(kinds))
        own = held_by(scene, unit, "attacking") if is_heard(scene, "attacking") else ()
        self._own = [held for held in own if covers(scene, held, unit)]
        self._given = (
            [Applied(_BY_HAND, each, "by_hand") for each in attack.bend.effects()]
            if attack.bend != _STRAIGHT
            else []
        )
        self._given += attack._given()
        if attack.bend.damage_type and attack.bend.damage_type not in rules_of(scene).vocabulary.damage_types:
            raise Refusal("no_kind", f'There is no damage of the type "{attack.bend.damage_type}".')

    def event(self, target: Unit[Any] | None, effects: Iterable[Applied] = ()) -> Event:
        """The attack as it is declared. Give it the `effects` that the rest of the attack is to find."""
        key = target.id if target else ""
        if key not in self._events:
            self._events[key] = self._worked_out(target)
        return replace(self._events[key], effects=given) if (given := tuple(effects)) else self._events[key]

    def with_switches(self, target: Unit[Any], effects: Iterable[Applied] = ()) -> Event:
        """The event, with the names of the switches that are on among its kinds."""
        event, names = self.event(target, effects), self.switches_on([target])
        return replace(event, kinds=(*event.kinds, *names)) if names else event

    def _worked_out(self, target: Unit[Any] | None) -> Event:
        event = self._plain_event(target)
        if is_heard(self._scene, FIRST):
            firsts = self._firsts if self._targets else firsts_among(self._scene, self._attacker, [event])
            event = replace(
                event, kinds=(*event.kinds, *(test.key for test, key in firsts if key == event.target))
            )
        if is_heard(self._scene, RETYPED) and (
            kind := standing(self._scene, self._attacker, event, "attack").damage_type()
        ):
            event = replace(event, kinds=(*event.kinds, f"deals {kind}"))
        return event

    @cached_property
    def _firsts(self) -> list[tuple[First, str]]:
        """A target that the attacker's side cannot see comes last, so that a preview has the same first."""
        seen = seen_units(self._scene, self._attacker.side, self._targets)
        rolls = [
            self._plain_event(each) for each in sorted(self._targets, key=lambda each: each.id not in seen)
        ]
        return list(firsts_among(self._scene, self._attacker, rolls))

    def _plain_event(self, target: Unit[Any] | None) -> Event:
        attack = self._attack
        against = self._kinds_against(target) if target and self._kinds_against else ()
        first = next((each for each in self._targets if not each.hidden), target)
        further = ("further target",) if target and first and target.id != first.id else ()
        return Event(
            "declared",
            target.id if target else "",
            attack.unit,
            (*self._kinds, *against, *further),
            unplanned=attack.unplanned,
            ruled=attack.force is not None,
            weapon=self._weapon,
            reach=self._reach,
        )

    def standing(self, target: Unit[Any] | None) -> Standing:
        """The attacker's side of it and the target's against the roll."""
        if not (self._own or is_heard(self._scene, PASSIVE)):
            return Standing(self._given)
        scene, event = self._scene, self.event(target)
        applied = [*standing(scene, self._attacker, event, "attack"), *self._given]
        for held, points in self._switched_on([target]):
            applied += applied_by(scene, held, held.context(held.owner, event, points), held.ability.do)
        return Standing((*applied, *(standing(scene, target, event, "defence") if target else ())))

    def reach(self) -> Standing:
        """What serves for the range, which may depend on the one target that is named."""
        return self.standing(self._scene.state.units.get(self._attack.target or ""))

    def inputs(self, targets: Sequence[Unit[Any]]) -> list[Input]:
        scene, inputs = self._scene, list[Input]()
        for held in self._available(targets or _NOBODY, if_secret=True):
            ability, points = held.ability, self._points(held)
            if not getattr(ability.use, "optional", False):
                continue
            costs = [
                *(spend_text(each) for each in ability.spends if not each.up_to),
                *([limit_text(ability.limit)] if ability.limit else ()),
            ]
            text = shorten(ability.text, 200, placeholder="…") or summary(rules_of(scene).vocabulary, ability)
            hint = " ".join((text, *(f"({each})" for each in costs)))
            field, most = f"switches.{ability.key}", most_points(scene, self._attacker, ability)
            inputs.append(
                ToggleInput(field, ability.name, bool(points), hint)
                if most is None
                else NumberInput(field, ability.name, points, 0, most, hint)
            )
        return inputs

    def check(self) -> None:
        """Refuse switches that cannot all be paid for."""
        asked = [
            (held.ability, self._points(held))
            for held in self._own
            if self._attack.switches.get(held.ability.key)
        ]
        if asked:
            require_together(self._scene, self._attacker, asked)

    def switches_on(self, targets: Sequence[Unit[Any]]) -> tuple[str, ...]:
        """Their names, as kinds for whatever follows the attack to know it by."""
        on = self._switched_on(targets or _NOBODY) if self._own else ()
        return tuple(
            normalised(held.ability.name) for held, _ in on if getattr(held.ability.use, "optional", False)
        )

    def begin(self, fight: Fight[Any], targets: Sequence[Unit[Any]]) -> None:
        """Pay for the switches, tell of them and of any bending, and start whatever else they do."""
        if self._attack._is_bent():
            fight.tell(self._attacker, f" bends the attack by hand: {self._bending()}.", tone="warn")
        seen = [target for target in targets if not target.hidden]
        switched_on, self._targets = self._switched_on(seen or _NOBODY), self._targets or seen
        for test, _ in self._firsts if is_heard(fight, FIRST) and not fight.free_play else ():
            if test.per != "attack":
                rules_of(fight).set_usage(fight, self._attacker, test.key, Usage(1, test.per))
        self._start(fight, switched_on, seen)

    def begin_early(self, fight: Fight[Any], targets: Sequence[Unit[Any]], stat: str) -> list[str]:
        """Only the switches that give this stat, which are over before the attack is aimed again. Returns their ids."""
        early = [
            (held, points)
            for held, points in self._switched_on(targets)
            if any(isinstance(each, Modify) and each.stat == stat for each in held.ability.do)
        ]
        self._start(fight, early, targets)
        return [held.ability.key for held, _ in early]

    def _start(self, fight: Fight[Any], switches: list[tuple[Held, int]], seen: Sequence[Unit[Any]]) -> None:
        for held, points in switches:
            context = held.context(held.owner, self.event(seen[0] if seen else None), points)
            context = replace(context, targets=tuple(target.id for target in seen))
            go_off(fight, held, context)
            rest = tuple(effect for effect in held.ability.do if not isinstance(effect, Modification))
            if not rest:
                fight.tell(self._attacker, f" uses {held.ability.name}.", tone="info")
            elif may_go_off(fight, held):
                tell_and_do(fight, replace(held.ability, do=rest), context)
                waiting = Notice(
                    unit=held.owner, event=Event("", held.owner), listening=Listening(running=held.ref)
                )
                interrupt(fight, waiting)

    def _bending(self) -> str:
        bend = self._attack.bend
        changes = (
            f"range {bend.range:+}" * bool(bend.range),
            f"{bend.damage.strip()} more damage" * bool(bend.damage.strip()),
            f"{bend.damage_type} damage" * bool(bend.damage_type),
            "it pierces armour" * bend.ignores_armor,
            "half damage" * bend.half_damage,
            "at no cost" * bend.free,
        )
        return ", ".join(filter(None, changes)) or "cover"

    def _points(self, held: Held) -> int:
        """0 for one that is off."""
        chosen = (
            self._attack.switches.get(held.ability.key)
            if getattr(held.ability.use, "optional", False)
            else None
        )
        return int(orders_for(self._scene, held) == "always" if chosen is None else chosen)

    def _available(self, targets: Sequence[Unit[Any] | None], if_secret: bool = False) -> list[Held]:
        return [
            held for held in self._own if any(self._applies(held, target, if_secret) for target in targets)
        ]

    def _applies(self, held: Held, target: Unit[Any] | None, if_secret: bool) -> bool:
        scene, event = self._scene, self.event(target)
        return holds(scene, held.context(held.owner, event), held.ability.when, if_secret) and not refusal_of(
            lambda: require_affordable(scene, self._attacker, held.ability, targets=[event.target])
        )

    def _switched_on(self, targets: Sequence[Unit[Any] | None]) -> list[tuple[Held, int]]:
        """Those that were asked for come first, and one that is only on by default gives way to them."""
        chosen: list[tuple[Held, int]] = []
        for held in sorted(
            self._available(targets), key=lambda held: held.ability.key not in self._attack.switches
        ):
            if points := self._points(held):
                uses = [*((each.ability, spent) for each, spent in chosen), (held.ability, points)]
                if self._can_pay(uses):
                    chosen.append((held, points))
        return chosen

    def _can_pay(self, uses: Any) -> bool:
        return refusal_of(lambda: require_together(self._scene, self._attacker, uses)) is None
