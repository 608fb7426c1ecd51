"""The commands that use an activated ability, and that end what one has left."""

from textwrap import shorten
from typing import Annotated, Any

from msgspec import Meta

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.choices import ChooseHex, ChooseOption, ChoosePath, ChooseUnits
from combat.abilities.definition.inspecting import (
    chooses_units,
    every_effect,
    is_harmful,
    lays_mine,
    tests_of,
)
from combat.abilities.definition.uses import Activated
from combat.abilities.definition.wording.sentences import sentence
from combat.abilities.queries.affording import most_points, require_affordable
from combat.abilities.queries.catching import caught_by
from combat.abilities.queries.choosing import Picks, gait_for, is_for_a_hex_alone, legal_targets, standing_at
from combat.abilities.queries.holding import Held, is_heard
from combat.abilities.queries.standing import Standing, standing
from combat.abilities.queries.stock import require_stock
from combat.abilities.queries.testing import amount_of, holds, units_in_role
from combat.abilities.records import Context, Event, Lasting
from combat.abilities.resolution.effects import require_first_attack
from combat.abilities.resolution.lasting import end_lasting
from combat.abilities.resolution.paying import count
from combat.abilities.resolution.scenery import scenery_notes
from combat.abilities.resolution.using import UseActivated, activated, with_picks
from combat.abilities.rules import rules_of
from combat.dice.odds import average
from combat.engine.actions import Action, Preview
from combat.engine.checks import Odds
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput, ToggleInput
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.coords import Direction, Hex
from combat.hexes.scenery import piece_called
from combat.kit.areas import Placement
from combat.kit.movement import Path

_Id = Annotated[str, Meta(max_length=200)]
_MOST_LISTED = 20


class UseAbility(Action[S], frozen=True, kw_only=True):
    """A game gives it the tag "use". A hex is given as `aim`. The confirm card adds to the targets through `also`."""

    ability: _Id = ""
    target: str | None = None
    targets: Annotated[tuple[str, ...], Meta(max_length=_MOST_LISTED)] = ()
    also: Annotated[dict[str, bool], Meta(max_length=100)] = {}  # noqa: RUF012
    aim: Hex | None = None
    origin: Hex | None = None
    direction: Direction | None = None
    path: Path = ()
    option: _Id = ""
    points: Annotated[int, Meta(ge=1, le=1000)] = 1

    can_be_readied = True

    def held(self, scene: Scene[S]) -> Held:
        return activated(scene, scene.unit(self.unit), self.ability)

    def cost(self, scene: Scene[S]) -> str:
        use = self.held(scene).ability.use
        if self._waivers(scene).trait("costs_nothing"):
            return "free"
        return (use.cost if isinstance(use, Activated) else "") or next(
            iter(rules_of(scene).vocabulary.costs)
        )

    def picks(self, scene: Scene[S]) -> Picks:
        named = (self.target, *self.targets, *(key for key, chosen in self.also.items() if chosen))
        placement = Placement(self.target, self.aim, self.origin, self.direction)
        return Picks(
            tuple(dict.fromkeys(filter(None, named))), placement, self.path, self.option, self.points
        )

    def _scenery_target(self, scene: Scene[S]) -> str | None:
        if piece_called(self.target) is None:
            return None
        choices = self.held(scene).ability.choose
        return (
            self.target if any(isinstance(each, ChooseUnits) and each.scenery for each in choices) else None
        )

    def require_available(self, scene: Scene[S]) -> None:
        """Refuse for any reason that does not depend on the choices."""
        unit, held = scene.unit(self.unit), self.held(scene)
        if self._is_any_time(scene) and not self.override:
            # The engine leaves these checks to an action that can be taken at any time.
            if scene.state.phase == "setup":
                raise Refusal("not_started", "The fight has not started yet.")
            if unit.hidden:
                raise Refusal("hidden", f"{unit.name} is hidden and out of play. Reveal it first.")
        if scene.defeated(unit):
            raise Refusal("defeated", f"{unit.name} is out of the fight.")
        require_affordable(scene, unit, held.ability, self.points)
        require_stock(scene, unit, held.ability)
        rules_of(scene).require_cost(scene, self, self.cost(scene), held.ability.name)
        if not holds(scene, held.context(unit.id), tests_of(held.ability, for_each_target=False)):
            raise Refusal("not_now", f"{held.ability.name} does not apply now.")
        for choice in held.ability.choose:
            if isinstance(choice, ChoosePath):
                gait_for(scene, unit, held.ability, choice)

    def preview(self, scene: Scene[S]) -> Preview:
        self.require_available(scene)
        unit, held, rules = scene.unit(self.unit), self.held(scene), rules_of(scene)
        ability, context = held.ability, with_picks(scene, held, self.picks(scene))
        require_affordable(scene, unit, ability, self.points, context.targets)
        require_first_attack(scene, ability, context)
        catch = next((each for each in ability.do if isinstance(each, parts.Catch)), None)
        on_scenery = scenery_notes(scene, ability, context, catch)
        context = caught_by(scene, context, catch) if catch else context
        targets = units_in_role(scene, context, "target")
        has_targets = chooses_units(ability) or catch is not None
        is_attack = has_targets and is_harmful(ability)
        names = ", ".join(each.name for each in targets) or "nobody that you can see"
        notes = (
            shorten(ability.text, 600, placeholder="…"),
            sentence(rules.vocabulary, ability) if ability.do and not ability.has_published_text else "",
            f"Affects {names}." if has_targets and not (is_attack and targets) else "",
            *on_scenery,
            *rules.cost_notes(scene, unit, self.cost(scene)),
        )
        placed: tuple[Hex, ...] = (context.at,) if context.at else ()
        if context.at and not is_for_a_hex_alone(ability):
            placed = scene.hexes(standing_at(scene, ability, context, context.at))
        return Preview(
            attacks=tuple(_odds(scene, unit, ability, context, target) for target in targets if is_attack),
            hexes=context.area or placed,
            path=(unit.at, *context.path) if context.path else (),
            footprint=scene.hexes(unit, context.path[-1]) if context.path else (),
            notes=tuple(filter(None, notes)),
        )

    def perform(self, fight: Fight[S]) -> None:
        ability, picks = self.held(fight).ability, self.picks(fight)
        waivers = self._waivers(fight)
        waivers.trait("costs_nothing")
        rules_of(fight).pay_cost(fight, self, self.cost(fight), ability.name)
        count(fight, waivers)
        fight.then(UseActivated(unit=self.unit, ability=ability.key, picks=picks))

    def inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        unit, held, inputs = scene.unit(self.unit), self.held(scene), list[Input]()
        ability = held.ability
        for choice in ability.choose:
            if isinstance(choice, ChooseOption):
                options = tuple(Choice(each, each) for each in choice.options)
                inputs.append(ChoiceInput("option", "Option", self.option or choice.options[0], options))
            elif isinstance(choice, ChooseUnits):
                inputs += self._target_inputs(scene, held, choice)
        if most := most_points(scene, unit, ability):
            counter = next(each.counter for each in ability.spends if each.up_to)
            inputs.append(NumberInput("points", f"{counter} to spend", self.points, 1, most))
        return tuple(inputs)

    def _target_inputs(self, scene: Scene[S], held: Held, choice: ChooseUnits) -> list[Input]:
        """The pointer gives one target, unless it is needed for a place."""
        is_pointed_at = not any(isinstance(each, ChooseHex | ChoosePath) for each in held.ability.choose)
        if is_pointed_at and choice.count == 1:
            return []
        legal = legal_targets(scene, held.ability, held.context(self.unit), choice)[:_MOST_LISTED]
        names = (Choice("", "Choose"), *(Choice(each.id, each.name) for each in legal))
        inputs: list[Input] = (
            [] if is_pointed_at else [ChoiceInput("target", "Target", self.target or "", names)]
        )
        for each in legal if choice.count > 1 else ():
            if each.id != self.target:
                inputs.append(
                    ToggleInput(f"also.{each.id}", f"Also {each.name}", self.also.get(each.id, False))
                )
        return inputs

    def _waivers(self, scene: Scene[S]) -> Standing:
        """The test "using" knows the ability by its name, by its item, as a mine, and as placed adjacent."""
        if not is_heard(scene, "costs_nothing"):
            return Standing()
        ability = self.held(scene).ability
        is_adjacent = any(isinstance(each, ChooseHex) and each.range == 1 for each in ability.choose)
        words = (ability.name, ability.item, "mine" * lays_mine(ability), "adjacent" * is_adjacent)
        kinds = tuple(map(normalised, words))
        return standing(scene, scene.unit(self.unit), Event("paying", self.unit, kinds=kinds))

    def _is_any_time(self, scene: Scene[S]) -> bool:
        return self.any_time or rules_of(scene).vocabulary.cost(self.cost(scene)).any_time


def _odds(scene: Scene[S], user: Unit[S], ability: Ability, context: Context, target: Unit[S]) -> Odds:
    """The chance is that of failing the first save."""
    rules, effects = rules_of(scene), list(every_effect(ability.do))
    save = next((each for each in effects if isinstance(each, parts.Save) and each.to == "target"), None)
    chance = 1 - rules.save_chance(scene, target, save.save, user) if save else 1
    damage = [
        (each.type or next(iter(rules.vocabulary.damage_types)), amount_of(scene, context, each.amount))
        for each in effects
        if isinstance(each, simple.Damage) and each.to == "target"
    ]
    share = (1 + chance) / 2 if save and save.half else chance
    return Odds(
        user.id,
        target.id,
        ability.name,
        (),
        chance,
        roll=f"It must fail its {rules.vocabulary.saves[save.save]} save" if save else "No roll",
        damage=" + ".join(f"{amount} {kind}" for kind, amount in damage),
        harm=share * min(1, sum(rules.harm(scene, target, kind, average(amount)) for kind, amount in damage)),
    )


def dismissible(scene: Scene[Any], unit_id: str) -> list[Lasting]:
    return [each for each in scene.state.lasting.values() if each.dismissible and each.source == unit_id]


class SwitchOff(Action[S], frozen=True, tag="switch_off"):
    """End a lasting effect or an area early, by its name. It is free, and the use that began it stays spent."""

    ability: _Id = ""

    def name(self) -> str:
        return self.ability

    def preview(self, scene: Scene[S]) -> Preview:
        if not self._running(scene):
            raise Refusal("not_running", f"{self.name()[:80]} is not running.")
        return Preview()

    def perform(self, fight: Fight[S]) -> None:
        running = self._running(fight)
        for lasting in running:
            end_lasting(fight, lasting)
        fight.tell(fight.unit(self.unit), f" switches off {running[0].name}.")

    def _running(self, scene: Scene[S]) -> list[Lasting]:
        wanted = normalised(self.name())
        return [
            each
            for each in dismissible(scene, self.unit)
            if wanted in map(normalised, (each.name, each.cause))
        ]
