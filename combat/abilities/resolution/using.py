"""One use of an ability, from its choices to its effects."""

from collections.abc import Iterator
from contextlib import suppress
from textwrap import shorten
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability, AtHexes
from combat.abilities.definition.choices import (
    Choose,
    ChooseArea,
    ChooseHex,
    ChooseOption,
    ChoosePath,
    ChooseUnits,
)
from combat.abilities.definition.inspecting import (
    chooses_units,
    every_effect,
    has_several_targets,
    is_harmful,
    lays_mine,
    only_reminds,
)
from combat.abilities.definition.simple_effects import (
    Clear,
    Damage,
    Move,
    Push,
    Remind,
    SetOff,
    TakeAction,
    Teleport,
)
from combat.abilities.definition.uses import Activated, Triggered
from combat.abilities.definition.wording.sentences import summary
from combat.abilities.queries.choosing import Picks, choose, free_hexes, gait_for, in_order, legal_targets
from combat.abilities.queries.holding import Held, held_by, is_related
from combat.abilities.queries.testing import with_target
from combat.abilities.records import Context, Event
from combat.abilities.resolution.effects import require_first_attack, steps_for, with_damage_rolled
from combat.abilities.resolution.lasting import end_lasting
from combat.abilities.resolution.paying import note_targets, pay, reveal
from combat.abilities.resolution.scenery import after_scenery
from combat.abilities.rules import hooks_of, rules_of
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state, seen_units
from combat.engine.log import Detail
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, units_within
from combat.engine.state import Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.kit.areas import Placement, reaching

_MOST_HEXES_OFFERED = 130
_MOST_UNITS_OFFERED = 20
_ENOUGH = Choice("enough", "No more")


def activated(scene: Scene[Any], unit: Unit[Any], name: str) -> Held:
    """By its id or its name, in any letter case."""
    held = list(held_by(scene, unit))
    for spelling in (str, str.casefold):
        for each in sorted(held, key=lambda each: not isinstance(each.ability.use, Activated)):
            if spelling(name) in (spelling(each.ability.key), spelling(each.ability.name)):
                if isinstance(use := each.ability.use, Activated):
                    return each
                how = "goes off by itself" if isinstance(use, Triggered) else "is always on"
                raise Refusal("passive", f"{each.ability.name} {how}.")
    raise Refusal("no_ability", f'{unit.name} has nothing to use that is called "{name[:80]}".')


def _with_way(ability: Ability, context: Context, picks: Picks) -> Context:
    """A hex or a path that the ability does not choose answers the first effect that would ask where to."""
    if any(isinstance(each, ChooseArea | ChooseHex | ChoosePath) for each in ability.choose):
        return context
    aim, effects = picks.placement.aim, list(every_effect(ability.do))
    if any(isinstance(each, Move | Teleport | Push | TakeAction) for each in effects):
        return replace(context, at=aim, path=picks.path)
    if any(isinstance(each, AtHexes) for each in effects):
        return replace(context, path=(aim, *picks.path) if aim else picks.path)
    return context


def with_picks(scene: Scene[Any], held: Held, picks: Picks) -> Context:
    context = _with_way(held.ability, held.context(held.owner, points=picks.points), picks)
    for choice in in_order(held.ability):
        context = choose(scene, held.ability, context, choice, picks)
    return context


def go_off(fight: Fight[Any], held: Held, context: Context) -> None:
    """Pay for what is not an action, and show the ability to those who see it."""
    if only_reminds(held.ability):
        pay(fight, fight.unit(held.owner), held.ability, context.points, context.targets)
        return
    fight.irreversible = True
    pay(fight, fight.unit(held.owner), held.ability, context.points, context.targets)
    if held.lasting is None and not (lays_mine(held.ability) or context.is_secret):
        reveal(fight, held.owner, held.ability.key)
    elif held.lasting and held.lasting.once:
        end_lasting(fight, held.lasting)


def tell_and_do(fight: Fight[Any], ability: Ability, context: Context) -> None:
    me, use = fight.unit(context.me), ability.use
    if isinstance(use, Triggered) and ability.do == (SetOff(),):
        # The trap tells of itself, unless it is disarmed first.
        fight.then(*steps_for(context, ability.do))
        return
    ability = replace(
        ability, do=tuple(Remind(ability.text[:600]) if each == Remind() else each for each in ability.do)
    )
    if only_reminds(ability) or (isinstance(use, Triggered) and ability.do == (Clear(ability.name, "me"),)):
        # Its effect says all that there is to say.
        fight.then(*steps_for(context, ability.do))
        return
    if has_several_targets(ability):
        context = with_damage_rolled(fight, context, ability.do)
    has_chosen = any(isinstance(each, ChooseUnits) for each in ability.choose)
    named = context.targets if has_chosen else (context.them,)
    others = [fight.state.units[key] for key in named if key != me.id and key in fight.state.units]
    whom: list[str | Unit[Any]] = [word for other in others for word in (" and ", other)][1:]
    is_automatic = isinstance(use, Triggered) and not use.optional
    verb = f"'s {ability.name} takes effect" if is_automatic else f" uses {ability.name}"
    texts = (
        ("Effect", "" if ability.has_published_text else summary(rules_of(fight).vocabulary, ability)),
        ("Text", shorten(ability.text, 600, placeholder="…")),
    )
    is_seen = all(seen_units(fight, side, [me]) for side in fight.state.settings.seated)
    secrecy = () if is_seen else (me.id, "")
    fight.tell(
        me,
        verb + f" ({context.option})" * bool(context.option) + " on " * bool(whom),
        *whom,
        ".",
        tone="info",
        area=context.area,
        look=None if any(isinstance(each, Damage) for each in every_effect(ability.do)) else "tech",
        details=[Detail(label, text, *secrecy) for label, text in texts if text],
        ability=ability.name,
        only_side=me.side if lays_mine(ability) or context.is_secret else None,
    )
    fight.then(*steps_for(after_scenery(fight, ability, context), ability.do))


class UseActivated(Step[Any], frozen=True, tag="ability_use"):
    """The action is paid for, and whatever it provoked is over. An area is placed again, on the true board."""

    ability: str
    picks: Picks = Picks()

    def run(self, fight: Fight[Any]) -> None:
        unit = fight.unit(self.unit)
        if fight.defeated(unit):
            return
        held = activated(fight, unit, self.ability)
        context = _with_way(held.ability, held.context(unit.id, points=self.picks.points), self.picks)
        for choice in in_order(held.ability):
            # Whatever the side did not know of only moves a unit aside, or stops it short.
            if isinstance(choice, ChooseHex | ChoosePath):
                context = replace(context, at=self.picks.placement.aim, path=self.picks.path)
            else:
                context = choose(fight, held.ability, context, choice, self.picks)
        go_off(fight, held, context)
        for target in context.targets if chooses_units(held.ability) and is_harmful(held.ability) else ():
            hooks_of(fight).announce(fight, Event("singled_out", target, unit.id))
        tell_and_do(fight, held.ability, context)
        rules_of(fight).used(fight, unit, held.ability)
        if lays_mine(held.ability):
            hooks_of(fight).announce(fight, Event("laid_mine", unit.id))


class MakeChoices(Step[Any], frozen=True, tag="ability_choices"):
    """A triggered ability asks for each of its choices in turn. `picked` has the units chosen so far."""

    ability: Ability
    context: Context
    made: int = 0
    picked: tuple[str, ...] = ()
    # The choice is one of the effects of a use that has been told of.
    is_under_way: bool = False

    def run(self, fight: Fight[Any]) -> None:
        if self.made == len(self.ability.choose) and self.is_under_way:
            fight.then(*steps_for(self.context, self.ability.do))
            return
        if self.made == len(self.ability.choose):
            note_targets(fight, fight.unit(self.unit), self.ability, self.context.targets)
            tell_and_do(fight, self.ability, self.context)
            return
        choices = list(self._answers(fight))
        if not choices and not self.picked:
            if self.is_under_way:
                return
            raise Refusal("no_choice", f"{self.ability.name} has nothing left to choose.")
        choice, unit = in_order(self.ability)[self.made], fight.unit(self.unit)
        is_automatic = rules_of(fight).orders(unit, self.ability) == "always"
        if (
            is_automatic
            and isinstance(choice, ChooseUnits)
            and len(self.picked) + len(choices) <= choice.count
        ):
            self._go_on(fight, Picks((*self.picked, *(each.id for each in choices))))
            return
        question = "Where?" if isinstance(choice, ChooseHex | ChoosePath) else "Which?"
        choices += [_ENOUGH] * bool(self.picked)
        verb = "uses" if unit.id == self.context.me else "must choose for"
        fight.ask(self, unit, unit, f" {verb} {self.ability.name}. {question}", choices=choices, orders="ask")

    def answered(self, fight: Fight[Any], choice: str) -> None:
        kind = in_order(self.ability)[self.made]
        if isinstance(kind, ChooseUnits):
            picked = self.picked if choice == _ENOUGH.id and self.picked else (*self.picked, choice)
            if picked != self.picked and len(picked) < kind.count:
                fight.then(replace(self, picked=picked))
            else:
                self._go_on(fight, Picks(picked))
        elif picks := next(
            (picks for each, picks in self._answers(fight).items() if each.id == choice), None
        ):
            self._go_on(fight, picks)

    def _go_on(self, fight: Fight[Any], picks: Picks) -> None:
        choice = in_order(self.ability)[self.made]
        scene = fight if isinstance(choice, ChooseArea) else _known(fight, self.context)
        context = choose(scene, self.ability, self.context, choice, picks)
        fight.then(replace(self, context=context, made=self.made + 1, picked=()))

    def _answers(self, fight: Fight[Any]) -> dict[Choice, Picks]:
        answers = answers_to(fight, self.ability, self.context, in_order(self.ability)[self.made])
        return {choice: picks for choice, picks in answers if choice.id not in self.picked}


def _known(truth: Scene[Any], context: Context) -> Scene[Any]:
    return Scene(truth.ruleset, known_state(truth, context.side))


def answers_to(
    truth: Scene[Any], ability: Ability, context: Context, choice: Choose
) -> Iterator[tuple[Choice, Picks]]:
    """The legal answers, as far as the user's side knows. Under standing orders, harm falls on enemies alone."""
    scene = _known(truth, context)
    me, rules = scene.unit(context.me), rules_of(scene)
    is_for_allies = getattr(choice, "among", "") in ("allies", "other_allies")
    spares_allies = is_harmful(ability) and not is_for_allies and rules.orders(me, ability) == "always"
    match choice:
        case ChooseOption():
            yield from ((Choice(f"option:{each}", each), Picks(option=each)) for each in choice.options)
        case ChooseUnits():
            targets = legal_targets(scene, ability, context, choice)
            targets = [each for each in targets if not (spares_allies and each.side == me.side)]
            targets = [each for each in targets if _can_attack(scene, ability, with_target(context, each))]
            # The first is the answer to "yes", and the autopilot's.
            targets.sort(
                key=lambda each: ((each.side == me.side) == is_harmful(ability), me.at.distance(each.at))
            )
            for target in targets[:_MOST_UNITS_OFFERED]:
                yield Choice(target.id, target.name, at=target.at), Picks((target.id,))
        case ChooseArea(shape="burst", range=None):
            yield Choice("here", "Here"), Picks()
        case ChooseArea():
            yield from _placements(scene, me, choice)
        case ChooseHex():
            for at in free_hexes(scene, me, choice)[:_MOST_HEXES_OFFERED]:
                with suppress(Refusal):
                    choose(scene, ability, context, choice, picks := Picks(placement=Placement(aim=at)))
                    yield _hex_choice(at), picks
        case ChoosePath():
            with suppress(Refusal):
                gait = gait_for(scene, me, ability, choice)
                costs = gait.reachable()
                for at in sorted(costs, key=lambda at: (costs[at], at))[:_MOST_HEXES_OFFERED]:
                    yield _hex_choice(at), Picks(path=gait.path_to(at))


def _can_attack(scene: Scene[Any], ability: Ability, context: Context) -> bool:
    return refusal_of(lambda: require_first_attack(scene, ability, context)) is None


def _hex_choice(at: Hex) -> Choice:
    return Choice(f"{at.q},{at.r}", "", at=at)


def _placements(scene: Scene[Any], me: Unit[Any], choice: ChooseArea) -> Iterator[tuple[Choice, Picks]]:
    """A reaction's area is aimed at a unit."""
    spread = rules_of(scene).spread(scene, choice)
    near = units_within(scene, me, (spread.range or 1) + spread.pattern.size)
    wanted = [
        each for each in near if scene.in_play(each) and is_related(choice.affects, me.id, me.side, each)
    ]
    wanted.sort(key=lambda each: (each.side == me.side, me.at.distance(each.at)))
    for target in wanted[:_MOST_UNITS_OFFERED]:
        with suppress(Refusal):
            placement = reaching(scene, me, spread, target)
            yield Choice(target.id, f"At {target.name}", at=target.at), Picks(placement=placement)
