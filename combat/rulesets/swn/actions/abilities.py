"""The command that uses an ability. An old item or psychic power can also be named as a `power`."""

from msgspec.structs import replace

from combat.abilities.actions import UseAbility
from combat.abilities.definition.choices import ChooseArea
from combat.abilities.queries.choosing import Picks
from combat.abilities.queries.holding import Held
from combat.abilities.resolution.using import activated
from combat.abilities.rules import rules_of
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.kit.areas import Placement
from combat.rulesets.swn.attack.targeting import centred
from combat.rulesets.swn.sheet.model import Sheet
from combat.rulesets.swn.sheet.reading import named


class Use(UseAbility[Sheet], frozen=True, tag="use"):
    """With neither `target` nor `aim`, a `power` affects its user."""

    power: str = ""

    def held(self, scene: Scene[Sheet]) -> Held:
        unit = scene.unit(self.unit)
        power = named(unit.sheet.powers, self.power)
        return activated(scene, unit, self.ability or (power.name if power else self.power))

    def picks(self, scene: Scene[Sheet]) -> Picks:
        unit, ability, picks = scene.unit(self.unit), self.held(scene).ability, super().picks(scene)
        for choice in ability.choose:
            if isinstance(choice, ChooseArea):
                if self.power and choice.range is None and choice.shape == "burst":
                    return replace(picks, placement=Placement())
                spread = rules_of(scene).spread(scene, choice)
                return replace(picks, placement=centred(scene, unit, spread, picks.placement))
        if not self.power:
            return picks
        if self.aim is not None and self.target is None and named(unit.sheet.powers, self.power):
            raise Refusal("no_target", f"Choose a target: {ability.name} has no blast to aim at a hex.")
        if not ability.choose and self.target not in (None, unit.id):
            raise Refusal("out_of_range", f"{unit.name} can use {ability.name} on nobody else.")
        return replace(picks, targets=picks.targets or (unit.id,))
