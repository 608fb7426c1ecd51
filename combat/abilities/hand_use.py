"""Using an ability that is only text and has no action of its own, so that the hand tools can follow it."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Annotated, Any

from msgspec import Meta

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.uses import Activated
from combat.abilities.queries.holding import held_by
from combat.abilities.resolution.paying import reveal
from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.offers import Direct, Offer
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit


class UseByHand(Action[S], frozen=True, tag="use_by_hand"):
    """It tells the table which text applies. It costs nothing and changes nothing."""

    ability: Annotated[str, Meta(max_length=200)] = ""

    any_time = True

    def preview(self, scene: Scene[S]) -> Preview:
        return Preview(notes=(_text(self._ability(scene), 600),))

    def perform(self, fight: Fight[S]) -> None:
        ability = self._ability(fight)
        reveal(fight, self.unit, ability.key)
        details = [Detail("Text", _text(ability, 600))]
        fight.tell(
            fight.unit(self.unit),
            f" uses {ability.name}.",
            tone="info",
            details=details,
            ability=ability.name,
        )

    def _is_bent(self) -> bool:
        return True

    def _ability(self, scene: Scene[S]) -> Ability:
        unit = scene.unit(self.unit)
        if (ability := _only_text(scene, unit).get(self.ability)) is None:
            raise Refusal(
                "no_ability", f'{unit.name} has nothing to use by hand that is called "{self.ability[:80]}".'
            )
        return ability


def offers_by_hand(scene: Scene[Any], unit: Unit[Any]) -> Iterator[Offer[Any]]:
    for key, ability in _only_text(scene, unit).items():
        yield Offer(
            f"by_hand:{key}",
            ability.name,
            "hand",
            "roll",
            Direct(UseByHand(unit=unit.id, ability=key)),
            cost="By hand",
            hint=_text(ability, 100),
            confirm=True,
            check=lambda: None,
            ability=key,
        )


def _only_text(scene: Scene[Any], unit: Unit[Any]) -> dict[str, Ability]:
    abilities = (held.ability for held in held_by(scene, unit))
    return {
        each.key: each for each in abilities if each.text and not (each.do or isinstance(each.use, Activated))
    }


def _text(ability: Ability, width: int) -> str:
    return shorten(ability.text[: 4 * width], width, placeholder="…")
