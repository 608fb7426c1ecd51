"""The commands that use an ability. A talent, trait, system or core power can also be named as a `feature`."""

from msgspec.structs import asdict, replace

from combat.abilities import actions
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.choices import ChooseArea, ChooseHex, ChooseOption, ChooseUnits
from combat.abilities.definition.uses import Activated
from combat.abilities.queries.holding import Held, held_by
from combat.abilities.resolution.using import activated
from combat.engine.actions import Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.coords import gap
from combat.rulesets.lancer.abilities.launching import LAUNCHED
from combat.rulesets.lancer.actions.costs import require_able
from combat.rulesets.lancer.attack.action import Attack, Counter
from combat.rulesets.lancer.sheet.model import Sheet


def _takes_a_place(ability: Ability) -> bool:
    return any(isinstance(each, ChooseArea | ChooseHex) for each in ability.choose)


class Use(actions.UseAbility[Sheet], frozen=True, tag="use"):
    feature: str = ""

    def held(self, scene: Scene[Sheet]) -> Held:
        unit, name = scene.unit(self.unit), self.ability or self.feature
        named = [each for each in unit.sheet.features if each.name.casefold() == name.casefold()]
        if named and all(each.action == "passive" and not each.item for each in named):
            raise Refusal("passive", f"{named[0].name} is always on.")
        of_item = [
            each
            for each in held_by(scene, unit)
            if each.ability.item == name and isinstance(each.ability.use, Activated)
        ]
        chosen = (each for each in of_item if each.ability.name.casefold() == self.option.casefold())
        # With no name to go by, a hex means the action that takes a place.
        of_item.sort(key=lambda each: self.aim is not None and not _takes_a_place(each.ability))
        if not (name and of_item):
            return activated(scene, unit, name)
        found = next(chosen, None) or self._unnamed(of_item)
        if (count := len(self.picks(scene).targets)) > _most_targets(found.ability):
            # A later rank of a talent may do the same to more targets.
            ranks = (
                each for each in held_by(scene, unit, "") if _talent(each.ability) == _talent(found.ability)
            )
            found = next((each for each in ranks if _most_targets(each.ability) >= count), found)
        further = next((each for each in of_item if each.ability.key == found.ability.key + LAUNCHED), None)
        return further if further and self._is_beyond(scene, found) else found

    def _unnamed(self, actions: list[Held]) -> Held:
        """The first, unless the `option` should have named one of several."""
        names = dict.fromkeys(
            each.ability.name for each in actions if not each.ability.key.endswith(LAUNCHED)
        )
        has_options = any(isinstance(each, ChooseOption) for each in actions[0].ability.choose)
        if self.option and len(names) > 1 and not has_options:
            raise Refusal("no_option", f'There is no "{self.option[:80]}". Choose from: {", ".join(names)}.')
        return actions[0]

    def _is_beyond(self, scene: Scene[Sheet], held: Held) -> bool:
        """A script that names only the item has it launched when it must be."""
        unit, target = scene.unit(self.unit), scene.state.units.get(self.target or "")
        hexes = (self.aim,) if self.aim else scene.hexes(target or unit)
        reach = getattr(held.ability.choose[0], "range", None)
        return reach is not None and gap(scene.hexes(unit), hexes) > reach

    def require_available(self, scene: Scene[Sheet]) -> None:
        if self.feature and self.any_time != (self.cost(scene) == "reaction"):
            raise Refusal("malformed", 'A reaction is taken with "react", and any other feature with "use".')
        super().require_available(scene)

    def preview(self, scene: Scene[Sheet]) -> Preview:
        attack = self._tech_attack(scene)
        return attack.preview(scene) if attack else super().preview(scene)

    def perform(self, fight: Fight[Sheet]) -> None:
        if attack := self._tech_attack(fight):
            attack.perform(fight)
        else:
            super().perform(fight)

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
