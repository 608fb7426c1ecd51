"""What the attacker has declared, and what abilities make of that before the attack is aimed."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, cast

from msgspec import Meta

from combat.abilities.definition.modifications import Grant
from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import (
    standing,
)
from combat.abilities.records import Applied
from combat.abilities.resolution.attacks import BEND, AbilityAttack, AttackPlan
from combat.abilities.rules import rules_of
from combat.engine.display import Choice, ChoiceInput, Input
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.hexes.sight import Post
from combat.kit.areas import Placement
from combat.rulesets.lancer.abilities.attack_words import GRANTED_TAGS
from combat.rulesets.lancer.attack.changes import with_aiming, with_tags
from combat.rulesets.lancer.attack.firing import as_it_is_set
from combat.rulesets.lancer.attack.modes import AttackMode, invade_option, mode_named, weapon_mode
from combat.rulesets.lancer.attack.reach import is_throw, reach_of
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.fields import Dice
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

# Where a sheet's usage lists whom the action under way has hit.
STRUCK = "struck"
_AIMING = ("barred", "phases", "spares_allies", "pierces_line", "bore", "targets", "own_range")
# What can change how far an attack reaches.
_FURTHER = (
    *_AIMING,
    *("fires_from_drone", "centres_on_drones"),
    "attacking",
    "range",
    "threat",
    "sensors",
    "thrown",
    "knockback",
    "too_close",
    "least_threat",
    "hits_once",
    *GRANTED_TAGS,
)


class Declaration(AbilityAttack[Sheet], frozen=True, tag="declaration"):
    """What the attacker has chosen. `cover` overrides the map, as one of the hand tools.

    A weapon that attacks several at once takes `targets`, to which the confirm card adds through `also`. An Invade
    takes the name of an `option`.
    """

    targets: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    also: Annotated[dict[str, bool], Meta(max_length=100)] = {}  # noqa: RUF012
    profile: str | None = None
    option: Annotated[str, Meta(max_length=200)] = ""
    barrage: bool = False
    bonus_damage: Dice | Annotated[int, Meta(ge=0, le=1000)] = ""
    consume_lock: bool = True
    knock_back: bool = True
    cover: Literal["none", "soft", "hard"] | None = None

    def mode(self, scene: Scene[Sheet]) -> AttackMode:
        """One preview asks for it many times, so a state keeps the last one."""
        memo = vars(scene.state)
        declared, unrationed, mode = memo.get("last mode", (None, None, None))
        if declared is not self or unrationed != scene.unrationed:
            memo["last mode"] = self, scene.unrationed, (mode := self._mode(scene))
        return cast(AttackMode, mode)

    def _mode(self, scene: Scene[Sheet]) -> AttackMode:
        unit = scene.unit(self.unit)
        mode = mode_named(unit, self.weapon, self.profile)
        mode = invade_option(unit, mode, self.option) if self.option else mode
        return self.with_reach(scene, as_it_is_set(scene, unit, mode) if self.profile is None else mode)

    @property
    def placement(self) -> Placement:
        target = self.target if self.aim or self.origin else next(iter(self._named()), None)
        return Placement(target, self.aim, self.origin, self.direction)

    def _named(self) -> tuple[str, ...]:
        named = (self.target, *self.targets, *(key for key, chosen in self.also.items() if chosen))
        return tuple(dict.fromkeys(filter(None, named)))

    def plan(self, scene: Scene[Sheet], mode: AttackMode, targets: Sequence[Combatant] = ()) -> AttackPlan:
        unit = scene.unit(self.unit)

        def kinds_against(target: Combatant) -> Iterator[str]:
            if self.consume_lock and target.side != unit.side and has_condition(target, "lock_on"):
                yield "lock on"
            if mode.profile.tags.thrown and is_throw(scene, unit, mode, target):
                yield "thrown"

        given = [each.effect for each in self._given()]
        mount = mode.weapon and mode.weapon.mount_name
        kinds = (
            *mode.kinds,
            *self._kinds(scene, mode),
            "no bonus"
            * (mode.attack_type == "tech" or not mode.profile.damage or Grant("no_bonus_damage") in given),
            *(f"mount of {each.name}" for each in unit.sheet.weapons if each.mount_name == mount),
            "reaction" * (mode.cost == "reaction"),
            "reroll" * (Grant("reroll") in given),
        )
        return AttackPlan(
            scene,
            self,
            kinds,
            kinds_against=kinds_against,
            targets=targets,
            weapon=mode.label,
            reach=reach_of(unit, mode),
        )

    def _kinds(self, scene: Scene[Sheet], mode: AttackMode) -> tuple[str, ...]:
        """A prepared attack is a reaction."""
        unit = scene.unit(self.unit)
        return ("reaction",) * (
            scene.unrationed == unit.id and unit.readied is not None and not self.override
        )

    def with_reach(self, scene: Scene[Sheet], mode: AttackMode) -> AttackMode:
        others = tuple(each for each in self._named() if each != self.placement.target)
        if not (
            others or self.bend.range or self._given() or any(is_heard(scene, each) for each in _FURTHER)
        ):
            return mode
        helping = self.plan(scene, mode).reach()
        further = (
            helping.total("threat") + self.bend.range
            if mode.attack_type == "melee"
            else helping.total("range")
        )
        if mode.attack_type == "tech" and mode.profile.range is None:
            further += standing(scene, scene.unit(self.unit)).total("sensors")
        mode = with_aiming(mode, helping, others)
        mode = with_tags(mode, helping)
        if helping.trait("hits_once") and (mode.is_reroll or "follows" in self._kinds(scene, mode)):
            struck = rules_of(scene).usage(scene.unit(self.unit), STRUCK).targets
            mode = mode._replace(aiming=mode.aiming._replace(struck=struck))
        return mode._replace(
            further=further,
            too_close=helping.total("too_close"),
            approach=helping.total("approach"),
            least_threat=max((each.bonus for _, each in helping.amounts("least_threat")), default=0),
        )

    def _is_bent(self) -> bool:
        return self.cover is not None or super()._is_bent()

    def _hand_inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        levels = (
            Choice("", "From the map"),
            *(Choice(each, each.title()) for each in ("none", "soft", "hard")),
        )
        return (
            ChoiceInput("cover", "Cover", self.cover or "", levels, group=BEND, _per_target=True),
            *super()._hand_inputs(scene),
        )


class Granted(Declaration, frozen=True, tag="granted_attack"):
    """One that the rules make, such as Overwatch. It is no command, so nobody can send its `given` or its `kinds`."""

    given: tuple[Applied, ...] = ()
    kinds: tuple[str, ...] = ()
    area: tuple[Hex, ...] = ()
    area_origin: Post | None = None
    # A weapon that is on no sheet.
    own: Weapon | None = None

    def mode(self, scene: Scene[Sheet]) -> AttackMode:
        return self.with_reach(scene, weapon_mode(self.own, self.own)) if self.own else super().mode(scene)

    def with_reach(self, scene: Scene[Sheet], mode: AttackMode) -> AttackMode:
        mode = super().with_reach(scene, mode)
        if not self.area:
            return mode
        return mode._replace(aiming=mode.aiming._replace(area=self.area, area_origin=self.area_origin))

    def _given(self) -> tuple[Applied, ...]:
        return self.given

    def _kinds(self, scene: Scene[Sheet], mode: AttackMode) -> tuple[str, ...]:
        return self.kinds
