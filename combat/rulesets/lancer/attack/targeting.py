"""What the attacker has declared, whom it reaches, and from where cover and sight are measured."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from combat.abilities.definition.ability import Grant
from combat.abilities.queries.choosing import suits
from combat.abilities.queries.holding import Held, is_heard, is_related
from combat.abilities.queries.standing import (
    granted,
    standing,
    with_bonus,
)
from combat.abilities.records import Applied
from combat.abilities.resolution.attacks import BEND, AbilityAttack, AttackPlan
from combat.abilities.rules import rules_of
from combat.engine.display import Choice, ChoiceInput, Input
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.coords import Hex, gap
from combat.hexes.sight import Post
from combat.kit.areas import Placement, Spread, place, victims
from combat.kit.attacks import target_in_play
from combat.rulesets.lancer.abilities.attack_words import GRANTED_TAGS
from combat.rulesets.lancer.attack.changes import with_aiming, with_tags
from combat.rulesets.lancer.attack.drones import firing_point
from combat.rulesets.lancer.attack.firing import as_it_is_set
from combat.rulesets.lancer.attack.modes import RAM, AttackMode, invade_option, mode_named, weapon_mode
from combat.rulesets.lancer.attack.paths import bored, line_to, units_along
from combat.rulesets.lancer.attack.senses import has_line_of_sight, tech_immunity
from combat.rulesets.lancer.conditions import BADGES, can_affect, engaged_with, has_condition, untouchable_by
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.fields import Dice
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon

# What can change how far an attack reaches.
# Where a sheet's usage lists whom the action under way has hit.
STRUCK = "struck"
_AIMING = ("barred", "phases", "spares_allies", "pierces_line", "bore", "targets", "own_range")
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
    "least_threat",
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
            ChoiceInput("cover", "Cover", self.cover or "", levels, group=BEND),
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


class AimedAttack(NamedTuple):
    """An attack that has been aimed. `hexes` is its pattern, if it has one.

    Those `spared` were caught and are not attacked, and those `bored` were in the shot's path. `origins` has the
    targets of any further pattern, each with where that comes from.
    """

    attacker: Combatant
    mode: AttackMode
    origin: Post
    targets: list[Combatant]
    hexes: tuple[Hex, ...] = ()
    thrown: bool = False
    spared: tuple[str, ...] = ()
    bored: tuple[str, ...] = ()
    origins: tuple[tuple[str, Post], ...] = ()


def listed_range(unit: Combatant, mode: AttackMode) -> int | None:
    """A range bonus adds to a listed Range, and never to Threat or a pattern's size."""
    listed = mode.profile.range
    if mode.attack_type == "tech":
        listed = unit.sheet.sensors if listed is None and mode.profile.pattern is None else listed
        return listed if listed is None else max(0, listed + mode.further)
    if listed is None or mode.attack_type == "melee":
        return listed
    return max(1, listed + unit.sheet.range_bonus + mode.further)


def reach_of(unit: Combatant, mode: AttackMode) -> int:
    """How far an attack on one target goes, without throwing."""
    listed = listed_range(unit, mode)
    return max(mode.threat, listed or 0) if mode.attack_type == "melee" else listed or 0


def is_throw(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, target: Combatant) -> bool:
    """A weapon is thrown only at what it cannot otherwise reach, unless an ability says so."""
    reach, is_melee = reach_of(unit, mode), mode.attack_type == "melee"
    return is_melee and (
        mode.is_thrown or reach < min(mode.profile.tags.thrown, scene.distance(unit, target) - mode.approach)
    )


def _require_far_enough(mode: AttackMode, distance: int) -> None:
    if 0 < mode.too_close >= distance:
        raise Refusal(
            "too_close",
            f"The {mode.name} cannot now attack anything within {mode.too_close}.",
        )


def needs_sight(mode: AttackMode) -> bool:
    return not (mode.profile.tags.arcing or mode.profile.tags.seeking or mode.aiming.phases)


def spread_of(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> Spread | None:
    if mode.profile.pattern is None or mode.aiming.area:
        return None
    reach = listed_range(unit, mode)
    return Spread(
        mode.profile.pattern,
        reach,
        needs_sight(mode),
        scene.rules(HouseRules).symmetric_cones,
        # A shell lobbed over a wall still bursts outwards from where it lands.
        hits_unseen=mode.aiming.phases
        or mode.profile.tags.seeking
        or (mode.profile.tags.arcing and reach is None),
        hits_centre=mode.profile.tags.hits_centre,
    )


def aim(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, placement: Placement) -> AimedAttack:
    rules = mode.aiming
    if rules.barred_by:
        raise Refusal("barred", f"The {mode.name} cannot make this attack, because of {rules.barred_by}.")
    if len(rules.others) >= rules.most_targets:
        raise Refusal("too_many", f"The {mode.name} attacks at most {rules.most_targets} at a time.")
    if rules.struck and placement.target in rules.struck and spread_of(scene, unit, mode) is None:
        raise Refusal("struck", f"This action has already hit {scene.unit(placement.target).name}.")
    if rules.area:
        target = target_named(scene, unit, placement.target)
        if set(rules.area).isdisjoint(scene.hexes(target)):
            raise Refusal("out_of_range", f"{target.name} is not in the same area.")
        return AimedAttack(unit, mode, rules.area_origin or scene.post(unit), [target])
    source, placement = firing_point(scene, unit, mode, placement) or (unit, placement)
    aimed = (_bored if rules.bore else _aim)(scene, source, mode, placement)._replace(attacker=unit)
    for other in rules.others:
        aimed = _with_another(aimed, _aim(scene, unit, mode, Placement(other)))
    if rules.pierces_line and not (aimed.hexes or aimed.thrown):
        line = line_to(scene, unit, target := aimed.targets[0])
        between = units_along(scene, unit, line[:-1], scene.level(target))
        between = [each for each in between if each.id != target.id]
        aimed = aimed._replace(targets=[*aimed.targets, *between])
    if rules.struck:
        aimed = aimed._replace(targets=[each for each in aimed.targets if each.id not in rules.struck])
    if rules.spares_allies and aimed.hexes:
        spared = tuple(each.id for each in aimed.targets if each.side == unit.side)
        aimed = aimed._replace(
            targets=[each for each in aimed.targets if each.id not in spared], spared=spared
        )
    return aimed


def _bored(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, placement: Placement) -> AimedAttack:
    """A pattern that starts at its user starts at the end of the path instead, and goes the same way."""
    mark = placement.aim or placement.origin
    towards = (mark,) if mark else scene.hexes(target_named(scene, unit, placement.target))
    path, there = bored(scene, unit, towards, mode.aiming.bore)
    is_from_user = mode.profile.pattern is not None and mode.profile.range is None
    aimed = _aim(scene, there, mode, Placement(placement.target, mark) if is_from_user else placement)
    victims = units_along(scene, unit, path, scene.level(there))
    return aimed._replace(attacker=unit, bored=tuple(each.id for each in victims))


def _with_another(first: AimedAttack, second: AimedAttack) -> AimedAttack:
    if not set(first.hexes).isdisjoint(second.hexes):
        raise Refusal("overlap", f"The areas of the {first.mode.name} may not overlap.")
    more = [each for each in second.targets if each not in first.targets]
    return first._replace(
        targets=[*first.targets, *more],
        hexes=(*first.hexes, *second.hexes),
        origins=(*first.origins, *((each.id, second.origin) for each in more if second.hexes)),
    )


def _aim(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, placement: Placement) -> AimedAttack:
    phases = mode.aiming.phases
    tags = mode.profile.tags
    if (spread := spread_of(scene, unit, mode)) is None:
        target = target_named(scene, unit, placement.target)
        is_too_large = (mode.listed or mode.profile) is RAM.profile and target.sheet.size > unit.sheet.size
        if is_too_large and not granted(scene, unit, "rams_any_size"):
            raise Refusal("too_large", f"{unit.name} cannot Ram {target.name}, who is larger.")
        if not _is_meant(scene, unit, mode, target):
            raise Refusal("no_target", f"{mode.name} cannot be used on {target.name}.")
        reach = reach_of(unit, mode)
        kind = (
            "Threat" if mode.attack_type == "melee" else "Sensors" if mode.profile.range is None else "Range"
        )
        thrown = is_throw(scene, unit, mode, target)
        if mode.too_close:
            _require_far_enough(mode, scene.distance(unit, target))
        kind, reach = ("Thrown", tags.thrown) if thrown else (kind, reach)
        require_within(scene, unit, target, reach + mode.approach, kind, needs_sight(mode))
        if mode.attack_type == "tech":
            require_not_immune_to_tech(scene, target)
        if not (needs_sight(mode) or phases or has_path(scene, unit.at, target.at)):
            raise Refusal("no_path", f"{target.name} is walled off, and the {mode.name} needs a path to it.")
        return AimedAttack(unit, mode, scene.post(unit), [target], thrown=thrown)

    if placement.target not in (None, unit.id):
        target_named(scene, unit, placement.target)
    area = place(scene, unit, spread, placement)
    start = area.origin.hexes[0]
    if mode.too_close:
        _require_far_enough(mode, gap(scene.hexes(unit), area.origin.hexes))
    cause = granted(scene, unit, "short_sight") if spread.needs_sight else None
    if cause and gap(scene.hexes(unit), area.origin.hexes) > 1:
        raise Refusal("no_sight", f"{unit.name} cannot see that hex, because of {cause}.")
    if not (spread.needs_sight or phases or has_path(scene, unit.at, start)):
        raise Refusal("no_path", f"That hex is walled off, and the {mode.name} needs a path to it.")
    targets = [
        target
        for target in victims(scene, spread, area)
        if can_affect(unit, target)
        and (phases or has_path(scene, start, target.at))
        and not (mode.attack_type == "tech" and _is_immune_to_tech(scene, target))
        if _is_meant(scene, unit, mode, target)
        and not (mode.too_close and scene.distance(unit, target) <= mode.too_close)
    ]
    return AimedAttack(unit, mode, area.origin, targets, area.hexes)


def target_named(scene: Scene[Sheet], unit: Combatant, target_id: str | None) -> Combatant:
    target = target_in_play(scene, unit.id, target_id)
    if not can_affect(unit, target):
        apart = target if untouchable_by(target) else unit
        label = BADGES[untouchable_by(apart) or "intangible"].label.lower()
        raise Refusal("untouchable", f"{unit.name} cannot affect {target.name}: {apart.name} is {label}.")
    if target.side != unit.side and is_hidden_from(scene, unit, target):
        raise Refusal("hidden", f"{target.name} is Hidden. Search for it, or catch it in a pattern.")
    return target


def is_hidden_from(scene: Scene[Sheet], unit: Combatant, target: Combatant) -> bool:
    return has_condition(target, "hidden") and not (
        granted(scene, unit, "ignores_hidden")
        and scene.distance(unit, target) <= with_bonus(scene, unit, "sensors", unit.sheet.sensors)
    )


def require_within(
    scene: Scene[Sheet], unit: Combatant, target: Combatant, reach: int, kind: str, in_sight: bool = True
) -> None:
    if (distance := scene.distance(unit, target)) > reach:
        raise Refusal("out_of_range", f"{target.name} is {distance} hexes away, beyond {kind} {reach}.")
    if in_sight and not has_line_of_sight(scene, unit, target):
        raise Refusal("no_sight", f"{unit.name} cannot see {target.name}.")
    if scene.is_cut_off(unit, target):
        raise Refusal("no_path", f"Nothing can reach {target.name} from where {unit.name} is.")


def require_not_immune_to_tech(scene: Scene[Sheet], target: Combatant) -> None:
    if cause := tech_immunity(scene, target):
        raise Refusal("immune", f"{target.name} is immune to tech attacks, because of {cause}.")
    if _is_immune_to_tech(scene, target):
        why = "shut down" if has_condition(target, "shut_down") else "a person on foot"
        raise Refusal("immune", f"{target.name} is {why}, and immune to tech attacks.")


def require_not_engaged(scene: Scene[Sheet], aimed: AimedAttack) -> None:
    engaged = {enemy.id for enemy in engaged_with(scene, aimed.attacker)}
    for target in aimed.targets:
        if target.id in engaged:
            raise Refusal(
                "ordnance", f"Ordnance cannot be fired at {target.name}, who is engaged with its user."
            )


def _is_meant(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, target: Combatant) -> bool:
    if (ability := mode.ability) is None:
        return True
    choice, context = ability.choose[0], Held(ability, unit.id, unit.side).context(unit.id)
    return is_related(
        getattr(choice, "affects", getattr(choice, "among", "anyone")), unit.id, unit.side, target
    ) and suits(scene, ability, context, target)


def _is_immune_to_tech(scene: Scene[Sheet], target: Combatant) -> bool:
    return (
        has_condition(target, "shut_down")
        or target.sheet.kind == "pilot"
        or bool(tech_immunity(scene, target))
    )


def has_path(scene: Scene[Sheet], start: Hex, end: Hex) -> bool:
    """A shot can go over any building or hill. Only a sealed room stops it."""
    board = scene.board

    def rooms() -> dict[Hex, Hex]:
        room_of: dict[Hex, Hex] = {}
        for first in board.cells:
            edge = [] if first in room_of else [first]
            room_of.setdefault(first, first)
            while edge:
                here = edge.pop()
                for near in here.neighbours():
                    if near in board.cells and near not in room_of and (here, near) not in board.closed:
                        room_of[near] = first
                        edge.append(near)
        return room_of

    if not board.closed:
        return True
    room_of = board.remember("rooms", rooms)
    return room_of.get(start) == room_of.get(end)


def characters_in(targets: list[Combatant]) -> int:
    return sum(target.sheet.kind != "deployable" for target in targets)
