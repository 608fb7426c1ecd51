"""The commands that use an ability. A talent, trait, system or core power can also be named as a `feature`."""

from msgspec.structs import asdict, replace

from combat.abilities import actions
from combat.abilities.definition.ability import Ability, Deploy, Trap
from combat.abilities.definition.choices import ChooseArea, ChooseHex, ChooseOption, ChooseUnits
from combat.abilities.definition.inspecting import every_effect
from combat.abilities.definition.modifications import Grant
from combat.abilities.definition.uses import Activated, Triggered
from combat.abilities.queries.holding import Held, held_by
from combat.abilities.resolution.using import activated, go_off, tell_and_do, with_picks
from combat.engine.actions import Action, Preview
from combat.engine.display import Input
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.coords import gap
from combat.rulesets.lancer.abilities.launching import LAUNCHED
from combat.rulesets.lancer.actions.costs import actions_left, require_able, speed_of, update_turn
from combat.rulesets.lancer.attack.action import Attack, Counter
from combat.rulesets.lancer.movement.move import Boost, Move
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

# The traits that let a unit fly, with the action in which it does.
_FLIGHTS: dict[str, type[Move | Boost]] = {"flies_on_move": Move, "may_fly": Move, "flies_on_boost": Boost}
_NOT_ACTIONS = ("name", "deployable", "counter", "profile")


def _takes_a_place(ability: Ability) -> bool:
    return any(isinstance(each, ChooseArea | ChooseHex) for each in ability.choose)


def _ends_the_turn(ability: Ability) -> bool:
    """What its owner may do as its turn ends. Its limit keeps it from going off again when the turn does end."""
    use = ability.use
    return (
        isinstance(use, Triggered)
        and (use.on, use.whose, use.optional) == ("turn_end", "me", True)
        and bool(ability.limit)
    )


def _placed_by(ability: Ability) -> list[str]:
    return [each.name.casefold() for each in every_effect(ability.do) if isinstance(each, Deploy | Trap)]


def _listed_actions(unit: Combatant, item: str) -> set[str]:
    """The names of the item's actions in the content, whether or not they are buttons here."""
    owners: tuple[Feature | Weapon, ...] = (*unit.sheet.features, *unit.sheet.weapons)
    return {
        name.casefold()
        for owner in owners
        if owner.item == item
        for key, name in owner.names.items()
        if not key.startswith(_NOT_ACTIONS)
    }


class Use(actions.UseAbility[Sheet], frozen=True, tag="use"):
    feature: str = ""

    def held(self, scene: Scene[Sheet]) -> Held:
        unit, name = scene.unit(self.unit), self.ability or self.feature
        named = [each for each in unit.sheet.features if each.name.casefold() == name.casefold()]
        if named and all(each.action == "passive" and not each.item for each in named):
            raise Refusal("passive", f"{named[0].name} is always on.")
        of_item = [
            each
            for each in self._of_item(scene)
            if isinstance(each.ability.use, Activated) or _ends_the_turn(each.ability)
        ]
        option = self.option.casefold()
        chosen = [each for each in of_item if each.ability.name.casefold() == option]
        chosen += [each for each in of_item if option and option in _placed_by(each.ability)]
        # With no name to go by, a hex means the action that takes a place.
        of_item.sort(key=lambda each: self.aim is not None and not _takes_a_place(each.ability))
        if not (name and of_item):
            return activated(scene, unit, name)
        found = chosen[0] if chosen else self._unnamed(unit, of_item)
        if (count := len(self.picks(scene).targets)) > _most_targets(found.ability):
            # A later rank of a talent may do the same to more targets.
            ranks = (
                each for each in held_by(scene, unit, "") if _talent(each.ability) == _talent(found.ability)
            )
            found = next((each for each in ranks if _most_targets(each.ability) >= count), found)
        further = next((each for each in of_item if each.ability.key == found.ability.key + LAUNCHED), None)
        return further if further and self._is_beyond(scene, found) else found

    def _of_item(self, scene: Scene[Sheet]) -> list[Held]:
        name = self.ability or self.feature
        return [each for each in held_by(scene, scene.unit(self.unit)) if name and each.ability.item == name]

    def _unnamed(self, unit: Combatant, actions: list[Held]) -> Held:
        """The first, unless the `option` should have named one of several."""
        names = dict.fromkeys(
            each.ability.name for each in actions if not each.ability.key.endswith(LAUNCHED)
        )
        has_options = any(isinstance(each, ChooseOption) for each in actions[0].ability.choose)
        listed = _listed_actions(unit, actions[0].ability.item)
        if {self.option.casefold(), actions[0].ability.name.casefold()} <= listed and not has_options:
            raise Refusal(
                "no_option", f"{self.option[:80]} cannot be used now. Choose from: {', '.join(names)}."
            )
        if self.option and len(names) > 1 and not has_options:
            raise Refusal("no_option", f'There is no "{self.option[:80]}". Choose from: {", ".join(names)}.')
        return actions[0]

    def _is_beyond(self, scene: Scene[Sheet], held: Held) -> bool:
        """A script that names only the item has it launched when it must be."""
        unit, target = scene.unit(self.unit), scene.state.units.get(self.target or "")
        hexes = (self.aim,) if self.aim else scene.hexes(target or unit)
        reach = getattr(held.ability.choose[0], "range", None)
        return reach is not None and gap(scene.hexes(unit), hexes) > reach

    def cost(self, scene: Scene[Sheet]) -> str:
        return "free" if _ends_the_turn(self.held(scene).ability) else super().cost(scene)

    def require_available(self, scene: Scene[Sheet]) -> None:
        if self.feature and self.any_time != (self.cost(scene) == "reaction"):
            raise Refusal("malformed", 'A reaction is taken with "react", and any other feature with "use".')
        super().require_available(scene)

    def preview(self, scene: Scene[Sheet]) -> Preview:
        action = self._flight(scene) or self._tech_attack(scene)
        return action.preview(scene) if action else super().preview(scene)

    def perform(self, fight: Fight[Sheet]) -> None:
        if action := self._flight(fight) or self._tech_attack(fight):
            action.perform(fight)
        elif _ends_the_turn((held := self.held(fight)).ability):
            self._end_with(fight, held)
        else:
            super().perform(fight)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return () if self._flight(scene) else super().inputs(scene)

    def _is_any_time(self, scene: Scene[Sheet]) -> bool:
        return not self._flight(scene) and super()._is_any_time(scene)

    def _end_with(self, fight: Fight[Sheet], held: Held) -> None:
        """The unit gives up its movement and its actions, so that this is the last thing that it does."""
        unit, context = fight.unit(self.unit), with_picks(fight, held, self.picks(fight))
        if fight.rationed(unit) and not self.override:
            spent, moved = unit.sheet.turn.spent + actions_left(unit), speed_of(fight, unit)
            update_turn(fight, unit, spent=spent, moved=moved, boosted=0, extra_action=False, stirred=True)
        go_off(fight, held, context)
        tell_and_do(fight, held.ability, context)

    def _flight(self, scene: Scene[Sheet]) -> Action[Sheet] | None:
        """An item that lets its owner fly is used by flying along a `path`, unless an action of it takes that."""
        abilities = [each.ability for each in self._of_item(scene)] if self.path else []
        buttons = [each.name.casefold() for each in abilities if isinstance(each.use, Activated)]
        if self.option.casefold() in buttons or (buttons and not self.option):
            return None
        traits = [effect.trait for each in abilities for effect in each.do if isinstance(effect, Grant)]
        kind = next((kind for trait, kind in _FLIGHTS.items() if trait in traits), None)
        return kind(unit=self.unit, path=self.path, fly=True, override=self.override) if kind else None

    def _tech_attack(self, scene: Scene[Sheet]) -> Attack | None:
        ability = self.held(scene).ability
        if not (isinstance(ability.use, Activated) and ability.use.attack):
            return None
        if self.feature:
            raise Refusal(
                "malformed", f'{ability.name} is a tech attack: name it as the weapon of an "attack".'
            )
        kind = Counter if self.cost(scene) == "reaction" else Attack
        weapon, option = ("Invade", ability.name) if ability.use.cost == "invade" else (ability.name, "")
        placement = asdict(self.picks(scene).placement) | ({"aim": self.path[-1]} if self.path else {})
        return kind(unit=self.unit, weapon=weapon, option=option, override=self.override, **placement)


def _most_targets(ability: Ability) -> int:
    return next((each.count for each in ability.choose if isinstance(each, ChooseUnits)), 0)


def _talent(ability: Ability) -> tuple[str, object]:
    """Its item without a rank, and whom it may choose."""
    among = [replace(each, count=1) for each in ability.choose if isinstance(each, ChooseUnits)]
    return ability.item.partition(":")[0], among


class React(Use, frozen=True, tag="react"):
    """A feature that is a reaction. The table judges its trigger."""

    any_time = True

    def require_available(self, scene: Scene[Sheet]) -> None:
        if self.cost(scene) != "reaction":
            raise Refusal("malformed", 'Only a reaction is taken with "react".')
        super().require_available(scene)


class SwitchOff(actions.SwitchOff[Sheet], frozen=True, tag="switch_off"):
    feature: str = ""

    def name(self) -> str:
        return self.ability or self.feature

    def preview(self, scene: Scene[Sheet]) -> Preview:
        require_able(scene.unit(self.unit))
        return super().preview(scene)
