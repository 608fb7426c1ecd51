"""The action bar."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import asdict, replace

from combat.abilities.display.offers import ability_offers
from combat.abilities.queries.holding import is_heard
from combat.engine.display import Icon, Overlay
from combat.engine.offers import Aiming, AtHex, AtUnit, Direct, Offer, OfferGroup
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.kit.areas import Placement, Spread
from combat.kit.doors import doors_beside
from combat.kit.movement import AlongPath
from combat.kit.placing import Placing
from combat.kit.ranges import hexes_in_range
from combat.rulesets.lancer.actions.costs import PaidAction, cost_label, is_unarmed_drone
from combat.rulesets.lancer.actions.disengage import BreakGrapple, ContestGrapple, Disengage
from combat.rulesets.lancer.actions.features import SwitchOff, Use
from combat.rulesets.lancer.actions.jockeying import Jockey, ShakeOff
from combat.rulesets.lancer.actions.mines import Disarm, FindMines, found_beside
from combat.rulesets.lancer.actions.narrative import narrative_offers
from combat.rulesets.lancer.actions.pilots import Dismount, Eject, LeaveWreck, Mount
from combat.rulesets.lancer.actions.reactor import (
    AvertMeltdown,
    BootUp,
    Overcharge,
    SelfDestruct,
    ShutDown,
    overcharge_heat,
)
from combat.rulesets.lancer.actions.ready import DropPrepared, Prepare
from combat.rulesets.lancer.actions.stabilize import Stabilize
from combat.rulesets.lancer.actions.stealth import Hide, Search
from combat.rulesets.lancer.actions.tech import Bolster, FullTech, LockOn, QuickTech, Scan
from combat.rulesets.lancer.attack.action import Attack, Counter
from combat.rulesets.lancer.attack.barrage import AttackCost
from combat.rulesets.lancer.attack.damage_roll import with_own_damage
from combat.rulesets.lancer.attack.firing import modes_to_offer
from combat.rulesets.lancer.attack.modes import GRAPPLE, IMPROVISED, INVADE, RAM, AttackMode
from combat.rulesets.lancer.attack.reach import needs_sight, reach_of, spread_of
from combat.rulesets.lancer.checks import Check
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.damage.calculation import damage_text
from combat.rulesets.lancer.display.cards import reach_text, tag_labels
from combat.rulesets.lancer.movement.doors import UseDoor
from combat.rulesets.lancer.movement.flight import flight_of, highest_hold
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.movement.in_place import FLIPPING_SIZES, Flip, Fly, Stand, flips_of
from combat.rulesets.lancer.movement.move import Boost, Move, require_movement
from combat.rulesets.lancer.movement.riders import riders_of
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_FLYING = "In a straight line, over terrain. To gain height, use Climb or dive."
_BASIC_ATTACKS: dict[str, tuple[Icon, str]] = {
    INVADE.name: ("bolt", "Tech attack: 2 heat, Impaired and Slowed."),
    RAM.name: ("fist", "Melee attack: Prone, and pushed 1."),
    GRAPPLE.name: ("link", "Melee attack: the smaller is Immobilized and dragged."),
    IMPROVISED.name: ("hand", "A melee attack with no weapon."),
}


def offers(scene: Scene[Sheet], unit: Combatant) -> Iterator[Offer[Sheet]]:
    builder = _OfferBuilder(scene, unit)
    if unit.sheet.destroyed:
        if unit.sheet.is_player_mech and not has_condition(unit, "unmanned"):
            yield builder.leave_mech(
                LeaveWreck, "person", "The pilot climbs out, and acts from the next round."
            )
        return
    if is_unarmed_drone(unit):
        yield from (each for each in builder.moves() if unit.sheet.speed and each.id != "boost")
        yield from (each for each in builder.others() if each.group == "roll")
        return
    by_id: dict[str, Offer[Sheet]] = {}
    for offer in (
        *builder.moves(),
        *builder.situational(),
        *builder.overcharge(),
        *ability_offers(scene, unit, Use, SwitchOff),
        *builder.tech_actions(),
        *builder.attacks(),
        *builder.others(),
    ):
        by_id.setdefault(offer.id, offer)
    yield from by_id.values()


class _OfferBuilder:
    def __init__(self, scene: Scene[Sheet], unit: Combatant) -> None:
        self.scene = scene
        self.unit = unit

    def moves(self) -> Iterator[Offer[Sheet]]:
        scene, unit = self.scene, self.unit
        mobile = partial(require_movement, scene, unit)
        for fly in (False, *[True] * (flight_of(scene, unit) == "take off" and not unit.altitude)):
            move, boost = Move(unit=unit.id, path=(), fly=fly), Boost(unit=unit.id, fly=fly)
            walk, dash = (_along_path(scene, unit, each) for each in (move, boost))
            moving = Offer(
                "move", "Move", "move", "move", walk, hint="It can be split round actions.", check=mobile
            )
            boosting = self._offer(boost, "dash", "Move your Speed again.", dash, group="move")
            for offer in (moving, boosting):
                flying = dataclasses.replace(
                    offer, id=f"{offer.id}:flying", label=f"{offer.label}, flying", icon="fly", hint=_FLYING
                )
                yield flying if fly else offer
        if unit.sheet.size in FLIPPING_SIZES:
            flip = AtHex(lambda at: Flip(unit=unit.id, towards=at), self._flip_hexes, "Can flip to here")
            hint = "Turn the footprint over, to fit a gap."
            yield Offer("flip", "Flip", "flip", "move", flip, cost="1 movement", hint=hint, check=mobile)
        if flight_of(scene, unit) or highest_hold(scene, unit):
            climb = Direct(Fly(unit=unit.id, altitude=min(9, unit.altitude - 1) if unit.altitude else 1))
            hint = "Change altitude, for 1 movement a level."
            yield Offer(
                "fly", "Climb or dive", "fly", "move", climb, cost="Movement", hint=hint, confirm=True
            )
        if doors := doors_beside(scene, unit):
            door = AtHex(lambda at: UseDoor(unit=unit.id, beyond=at), lambda: doors, "Door")
            yield Offer("door", "Door", "door", "move", door, cost="1 movement", check=mobile)

    def situational(self) -> Iterator[Offer[Sheet]]:
        """Actions that are offered only when they apply, such as standing up or breaking a grapple."""
        unit = self.unit
        if has_condition(unit, "prone"):
            yield Offer("stand", "Stand up", "up", "action", Direct(Stand(unit=unit.id)), cost="The move")
        if unit.readied is not None:
            give_up, hint = Direct(DropPrepared(unit=unit.id)), "It can then act and react as usual."
            yield Offer(
                "drop_prepared", "Drop prepared action", "ready", "roll", give_up, cost="Free", hint=hint
            )
        if has_condition(unit, "shut_down"):
            yield self._offer(BootUp(unit=unit.id), "power", "Power up again.")
        if unit.sheet.meltdown and unit.sheet.meltdown_avoidable:
            yield self._offer(AvertMeltdown(unit=unit.id), "heat", "An Engineering check.", confirm=True)
        if grapples_of(self.scene, unit):
            yield self._offer(BreakGrapple(unit=unit.id), "link", "Whoever was grabbed contests Hull.")
        if any(not each.lead for each in grapples_of(self.scene, unit)):
            yield self._offer(ContestGrapple(unit=unit.id), "link", "Hull against Hull. The loser is held.")
        if unit.sheet.kind == "mech" and riders_of(self.scene, unit):
            yield self._offer(ShakeOff(unit=unit.id), "person", "Hull against the rider's Grit.")
        if any(has_condition(enemy, "hidden") for enemy in self.scene.enemies_of(unit)):
            search = Search(unit=unit.id, target="")
            hiding = AtUnit(
                lambda target: replace(search, target=target.id),
                lambda other: has_condition(other, "hidden") and other.side != unit.side,
            )
            yield self._offer(search, "search", "Systems against Agility, within Sensors.", hiding)
        if found := found_beside(self.scene, unit):
            disarm = Disarm(unit=unit.id)
            at_mine = AtHex(
                lambda at: replace(disarm, aim=at), lambda: [each.hexes[0] for each in found], "Mine"
            )
            yield self._offer(disarm, "repair", "A Systems check, or the mine goes off.", at_mine)
        if unit.sheet.kind == "pilot":
            mount = Mount(unit=unit.id, target="")
            empty = AtUnit(
                lambda mech: replace(mount, target=mech.id), lambda other: has_condition(other, "unmanned")
            )
            yield self._offer(mount, "mech", "Climb into an unmanned mech beside you.", empty)
            jockey = Jockey(unit=unit.id, target="")
            enemy = AtUnit(
                lambda mech: replace(jockey, target=mech.id),
                lambda other: other.side != unit.side and other.sheet.kind == "mech",
            )
            yield self._offer(jockey, "up", "Climb onto an enemy mech, and harm it.", enemy, confirm=True)

    def overcharge(self) -> Iterator[Offer[Sheet]]:
        if self.unit.sheet.is_player_mech and not self.scene.free_play:
            hint = f"Another quick action, for {overcharge_heat(self.scene, self.unit)} heat."
            yield self._offer(Overcharge(unit=self.unit.id), "heat", hint, confirm=True)

    def attacks(self) -> Iterator[Offer[Sheet]]:
        return (self._attack(mode) for mode in modes_to_offer(self.scene, self.unit))

    def tech_actions(self) -> Iterator[Offer[Sheet]]:
        unit = self.unit
        if unit.sheet.kind != "mech":
            return
        yield self._quick_tech(LockOn, "target", "The next attack on it may take +1 Accuracy.")
        yield self._attack(INVADE)
        yield self._quick_tech(Scan, "scan", "Your side can read its sheet.")
        yield self._quick_tech(Bolster, "shield", "+2 Accuracy on an ally's next check or save.")
        if not self.scene.free_play:
            yield self._offer(
                FullTech(unit=unit.id), "chip", "Then take two quick tech options, even the same."
            )

    def others(self) -> Iterator[Offer[Sheet]]:
        scene, unit, sheet = self.scene, self.unit, self.unit.sheet
        if sheet.kind == "mech":
            stabilize = Stabilize(unit=unit.id)
            needs_repair = (
                sheet.repairs
                and not sheet.heat
                and sheet.hp < sheet.max_hp
                and not has_condition(unit, "exposed")
            )
            stabilize = replace(
                stabilize,
                first="repair" if needs_repair else "cool",
                also=next(iter(stabilize.second_choices(scene))),
            )
            yield self._offer(
                stabilize, "repair", "Cool or repair; and reload or clear a condition.", confirm=True
            )
        yield self._offer(Disengage(unit=unit.id), "step", "Ignore engagement and reactions this turn.")
        yield self._offer(Hide(unit=unit.id), "hidden", "Needs cover, and no engagement.")
        if sheet.kind == "mech":
            yield self._offer(
                FindMines(unit=unit.id), "search", "A Systems check, within Sensors.", confirm=True
            )
        if not scene.free_play:
            prepare, hint = (
                Direct(Prepare(unit=unit.id)),
                "Hold a quick action, to take as a reaction.",
            )
            yield Offer("ready", "Prepare", "ready", "action", prepare, cost="Quick", hint=hint, confirm=True)
        if sheet.is_player_mech:
            hint = "Clear heat and Exposed; Stunned and immune to tech until it boots up."
            yield self._offer(ShutDown(unit=unit.id), "power", hint, confirm=True)
            yield self.leave_mech(Dismount, "person", "The pilot climbs out beside the mech.")
            yield self.leave_mech(Eject, "up", "The pilot is thrown clear, and the mech is left Impaired.")
        if sheet.kind == "mech" and sheet.meltdown is None:
            yield self._offer(SelfDestruct(unit=unit.id), "skull", "A delayed Burst 2.", confirm=True)
        yield Offer("check", "Check or save", "dice", "roll", Direct(Check(unit=unit.id)), confirm=True)
        yield from narrative_offers(unit)

    def leave_mech(self, kind: type[Dismount], icon: Icon, hint: str) -> Offer[Sheet]:
        action = kind(unit=self.unit.id, at=self.unit.at)
        landing = AtHex(lambda at: replace(action, at=at), lambda: action.hexes(self.scene), "Can land here")
        return self._offer(action, icon, hint, landing, confirm=True)

    def _offer(
        self,
        action: PaidAction,
        icon: Icon,
        hint: str,
        aiming: Aiming[Sheet] | None = None,
        *,
        group: OfferGroup = "action",
        confirm: bool = False,
        shows: Callable[[], Sequence[Overlay]] | None = None,
    ) -> Offer[Sheet]:
        cost, name = action.cost_and_name(self.scene)
        return Offer(
            str(action.__struct_config__.tag),
            name,
            icon,
            "roll" if action.any_time else group,
            aiming or Direct(action),
            cost=cost_label(cost),
            hint=hint,
            confirm=confirm,
            check=partial(action.require_available, self.scene) if aiming else None,
            shows=shows,
        )

    def _quick_tech(self, kind: type[QuickTech], icon: Icon, hint: str) -> Offer[Sheet]:
        unit, action = self.unit, kind(unit=self.unit.id, target="")

        def among(other: Combatant) -> bool:
            friendly = other.side == unit.side
            return self.scene.in_play(other) and other.id != unit.id and friendly == (kind is Bolster)

        aiming = AtUnit(lambda target: replace(action, target=target.id), among)
        return self._offer(action, icon, hint, aiming, shows=self._reach(unit.sheet.sensors, "Sensors"))

    def _attack(self, mode: AttackMode) -> Offer[Sheet]:
        scene, unit, profile = self.scene, self.unit, mode.profile
        kind = Counter if mode.cost == "reaction" else Attack
        attack = kind(unit=unit.id, weapon=mode.name, profile=mode.profile_name)
        # A second weapon straight after a Skirmish is offered as the Barrage that it makes.
        if (
            not unit.sheet.turn.extra_action
            and replace(attack, barrage=True).weapon_cost(scene) is AttackCost.UPGRADED
        ):
            attack = replace(attack, barrage=True)
        mode = attack.with_reach(scene, mode)
        if is_heard(scene, "own_damage"):
            profile = with_own_damage(profile, attack.plan(scene, mode).standing(None))
        spread = spread_of(scene, unit, mode)
        aiming: Aiming[Sheet] = AtUnit(lambda target: replace(attack, target=target.id))
        if spread:
            aiming = _placing(spread, lambda placement: replace(attack, **asdict(placement)))
        icon: Icon = spread.pattern.shape if spread else "blade" if mode.attack_type == "melee" else "gun"
        hint = " · ".join(
            filter(None, [reach_text(unit, mode), damage_text(profile.damage), *tag_labels(profile.tags)])
        )
        is_basic = mode.weapon is None and mode.ability is None
        icon, hint = (
            _BASIC_ATTACKS[mode.name] if is_basic else ("chip" if mode.ability and not spread else icon, hint)
        )
        reach = max(reach_of(unit, mode), profile.tags.thrown)
        return Offer(
            f"attack:{mode.label}",
            mode.label,
            icon,
            "roll" if attack.any_time else "action" if is_basic else "attack",
            aiming,
            cost=attack.weapon_cost(scene) or cost_label(mode.cost or ""),
            hint=hint,
            confirm=True,
            check=partial(attack.require_available, scene),
            shows=None if spread else self._reach(reach, "In reach", needs_sight(mode)),
            ability=mode.ability.key if mode.ability else None,
        )

    def _flip_hexes(self) -> list[Hex]:
        flipped = [each for each in flips_of(self.unit) if self.scene.fits(each)]
        return sorted(
            {at for each in flipped for at in self.scene.hexes(each)}.difference(self.scene.hexes(self.unit))
        )

    def _reach(self, reach: int, label: str, sight: bool = True) -> Callable[[], Sequence[Overlay]]:
        return lambda: [
            Overlay(tuple(hexes_in_range(self.scene, self.unit, reach, sight)), "info", "outline", label)
        ]


def _along_path(scene: Scene[Sheet], unit: Combatant, action: Move | Boost) -> Aiming[Sheet]:
    return AlongPath(action.gait(scene, unit), lambda path: replace(action, path=path))


def _placing(spread: Spread, build: Callable[[Placement], Attack]) -> Aiming[Sheet]:
    """A burst that is centred on its user needs no aiming."""
    if spread.pattern.shape == "burst" and spread.range is None:
        return Direct(build(Placement()))
    return Placing(spread, build)
