"""A unit lights or puts out the light that it carries. That is free, and open out of turn."""

from collections.abc import Iterator

from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.offers import Direct, Offer
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, require_on_map
from combat.engine.senses import carried_light
from combat.engine.state import S, Unit


class SwitchLight(Action[S], frozen=True, tag="light"):
    on: bool = True

    any_time = True

    def preview(self, scene: Scene[S]) -> Preview:
        unit = scene.unit(self.unit)
        require_on_map(scene, unit)
        if not carried_light(unit):
            raise Refusal("no_light", f"{unit.name} carries no light.")
        if scene.defeated(unit) and not self.override:
            raise Refusal("defeated", f"{unit.name} is out of the fight.")
        if unit.light_on == self.on:
            raise Refusal("no_change", f"{unit.name}'s light is {'on' if self.on else 'off'} already.")
        return Preview()

    def perform(self, fight: Fight[S]) -> None:
        # Either way it is told while the light shines, to whoever sees that.
        unit = fight.update(fight.unit(self.unit), light_on=True)
        fight.tell(unit, " turns a light on." if self.on else " puts a light out.")
        fight.update(unit, light_on=self.on)


def light_offers(scene: Scene[S], unit: Unit[S]) -> Iterator[Offer[S]]:
    if scene.board.lighting == "lit" or not (radius := carried_light(unit)):
        return
    switch: SwitchLight[S] = SwitchLight(unit=unit.id, on=not unit.light_on)
    label = "Light on" if switch.on else "Light off"
    hint = f"It lights the hexes within {radius}, and shows its carrier to everyone in sight."
    yield Offer("light", label, "light", "free", Direct(switch), hint=hint)
