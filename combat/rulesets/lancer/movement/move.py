"""Moving: the standard move and Boost, engagement, terrain and dragging."""

from contextlib import suppress
from itertools import pairwise, takewhile

from msgspec.structs import replace

from combat.abilities.definition import simple_effects as simple
from combat.abilities.queries.destinations import ANY_DISTANCE
from combat.abilities.queries.holding import PASSIVE, is_heard
from combat.abilities.queries.standing import (
    granted,
    refuse_if_forbidden,
    with_bonus,
)
from combat.abilities.records import Event
from combat.abilities.resolution.events import announce
from combat.abilities.resolution.moving import teleport
from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state
from combat.engine.hazards import touch_down
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.engine.touch import is_within_arms_reach
from combat.hexes.coords import Hex
from combat.kit.movement import Path, Walk
from combat.rulesets.lancer.actions.costs import (
    PaidAction,
    boost_left,
    drop_prepared_by_acting,
    movement_left,
    require_able,
    require_nothing_prepared,
    speed_of,
    update_turn,
)
from combat.rulesets.lancer.actions.stealth import enemy_with_clear_view, has_clear_view
from combat.rulesets.lancer.attack.overwatch import Overwatch, overwatchers
from combat.rulesets.lancer.attack.thrown import pick_up_thrown
from combat.rulesets.lancer.conditions import end_hidden, has_condition, refuse_if
from combat.rulesets.lancer.damage.taking import fall_damage
from combat.rulesets.lancer.movement.flight import Way, flight_of, highest_hold, ways_of
from combat.rulesets.lancer.movement.gait import BestGait, MoveGait, SafeGait, best_gait
from combat.rulesets.lancer.movement.grapples import drop_broken_grapples, grapples_of, is_held
from combat.rulesets.lancer.movement.riders import carry_riders
from combat.rulesets.lancer.movement.terrain import (
    DangerousTerrain,
    EnterTerrain,
)
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Salvo, Sheet


def require_mobile(scene: Scene[Sheet], unit: Combatant) -> None:
    require_able(unit, "move")
    refuse_if(unit, "move", "immobilized")
    refuse_if_forbidden(scene, unit, "move")
    if is_held(scene, unit):
        raise Refusal("grappled", f"{unit.name} is held in a grapple. Break free first.")


def require_movement(scene: Scene[Sheet], unit: Combatant, needed: int = 1) -> None:
    require_mobile(scene, unit)
    require_nothing_prepared(scene, unit, "move")
    if scene.rationed(unit) and (left := movement_left(scene, unit)) < needed:
        if unit.sheet.turn.reeling and not left:
            raise Refusal("braced", f"{unit.name} braced, so it has no standard move this turn.")
        raise Refusal("too_far", f"{unit.name} has {left or 'no'} movement left this turn.")


def spend_movement(fight: Fight[Sheet], unit: Combatant, amount: int) -> None:
    """What is left of a Boost is spent before the standard move."""
    if fight.rationed(unit):
        drop_prepared_by_acting(fight, unit)
        unit = fight.unit(unit.id)
        turn, from_boost = unit.sheet.turn, min(amount, boost_left(unit))
        moved, boosted = turn.moved + amount - from_boost, turn.boosted - from_boost
        update_turn(fight, unit, moved=moved, boosted=boosted, stirred=True, salvo=Salvo())


def note_travel(fight: Fight[Sheet], unit: Combatant, hexes: int, chose_to_fly: bool) -> None:
    turn = fight.unit(unit.id).sheet.turn
    update_turn(
        fight, unit, travelled=turn.travelled + hexes, flown=turn.flown + hexes * chose_to_fly, moving=False
    )


def boost_length(scene: Scene[Sheet], unit: Combatant) -> int:
    return with_bonus(scene, unit, "boost", speed_of(scene, unit))


def granted_gait(
    scene: Scene[Sheet], unit: Combatant, allowance: int, manner: simple.Move, starting: bool = True
) -> MoveGait:
    """For a move that an ability gives."""
    require_mobile(scene, unit)
    refuse_if(unit, "make special moves", "slowed")
    flight = flight_of(scene, unit)
    if manner.flying:
        refuse_if_forbidden(scene, unit, "fly")
    way: Way = flight if flight and (unit.altitude or flight == "fly") else "walk"
    gait = MoveGait(
        scene, unit, allowance, True, starting, way="hop" if manner.flying and not unit.altitude else way
    )
    # A move that is given says for itself whether it must be straight.
    gait._is_straight, gait._shoulders = manner.straight, manner.through
    gait.ignores_engagement |= manner.ignores_engagement
    gait.provokes &= manner.provokes
    return gait


def _preview_with_safer_path(gait: MoveGait, action: "Move | Boost") -> Preview:
    """A path that would hurt comes with a safer one: the way round if the unit can afford it, or its safe start."""
    preview = gait.plan(action.path)
    careful = SafeGait(gait.scene, gait.unit, gait.allowance, gait.limit is not None, way=gait.way)
    safe = tuple(end for _, end in takewhile(lambda step: careful.cost(*step), pairwise(preview.path)))
    if safe == preview.path[1:]:
        return preview
    for label in ("Go round", "Stop short"):
        with suppress(Refusal):
            path = careful.path_to(action.path[-1]) if label == "Go round" else safe
            careful.preview(path)
            return replace(preview, instead=((label, replace(action, path=path)),))
    return preview


class EnterThreat(Step[Sheet], frozen=True, tag="enter_threat"):
    """A hex where some may take Overwatch in the middle of a move. Its ground comes first."""

    watchers: tuple[str, ...]
    terrain: EnterTerrain | None = None

    def run(self, fight: Fight[Sheet]) -> None:
        fight.then(*filter(None, [self.terrain]))
        fight.then(*(Overwatch(unit=key, target=self.unit, on_entering=True) for key in self.watchers))


class ResolveMove(Walk[Sheet], frozen=True, tag="march"):
    """`route` is the whole way, from where the unit stood. `allowance` is None where it is not rationed.

    One that an ability gives has a `manner`. `kinds` are what abilities know it as.
    """

    route: tuple[Hex, ...]
    allowance: int | None
    dragging: tuple[str, ...]
    boost: bool
    way: Way | None = None
    manner: simple.Move | None = None
    kinds: tuple[str, ...] = ()

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if is_heard(fight, PASSIVE) and not (unit.sheet.turn.moving or fight.defeated(unit)):
            update_turn(fight, unit, moving=True)
        super().run(fight)

    def _kinds(self) -> tuple[str, ...]:
        return self.kinds

    def _is_standard(self, scene: Scene[Sheet], unit: Combatant, spent: int) -> bool:
        return self.manner is None and (
            spent > boost_left(unit) if self.allowance is not None else not self.boost
        )

    def gait(self, scene: Scene[Sheet], unit: Combatant) -> MoveGait:
        if self.manner:
            return granted_gait(scene, unit, ANY_DISTANCE, self.manner, not self.spent)
        require_mobile(scene, unit)
        if self.boost:
            refuse_if(unit, "Boost", "slowed")
        # Being Slowed on the way takes away what a Boost had added.
        allowance = min(self.allowance or 0, movement_left(scene, unit))
        return MoveGait(
            scene, unit, allowance, self.allowance is not None, not self.spent, self.dragging, self.way
        )

    def reaction(self, unit: Combatant, enemy: Combatant) -> Step[Sheet]:
        return Overwatch(unit=enemy.id, target=unit.id)

    def entered(self, fight: Fight[Sheet], unit: Combatant) -> Step[Sheet] | None:
        gait = MoveGait(fight, unit, 0, dragging=(), way=self.way)
        drop = gait.drop(self._before(unit), unit.at)
        danger = gait.is_dangerous_at(unit.at) and not unit.sheet.round.endangered
        terrain = EnterTerrain(unit=unit.id, drop=drop) if danger or fall_damage(drop) else None
        is_watched = is_heard(fight, "watches_threat") and self.gait(fight, unit).provokes
        watchers = (
            tuple(each.id for each in overwatchers(fight, unit, on_entering=True)) if is_watched else ()
        )
        return EnterThreat(unit=unit.id, watchers=watchers, terrain=terrain) if watchers else terrain

    def finished(self, fight: Fight[Sheet], unit: Combatant, spent: int) -> None:
        unit = fight.unit(unit.id)
        if self.allowance is not None:
            gait = MoveGait(fight, unit, 0, dragging=self.dragging, way=self.way)
            halted = spent and unit.at in self.route[1:] and gait.halt(self._before(unit), unit.at)
            # Engagement takes the rest of the Boost or of the standard move, whichever was under way.
            whole = min(self.allowance, boost_left(unit)) if spent <= boost_left(unit) else self.allowance
            spend_movement(fight, unit, whole if halted else spent)
        elif fight.free_play:
            update_turn(fight, unit, disengaged=False)
        if (
            unit.altitude
            and self.hexes
            and not flight_of(fight, unit)
            and highest_hold(fight, replace(unit, at=self.route[0]))
        ):
            # It has left the face that it clung to.
            fight.update(unit, altitude=0)
        note_travel(fight, unit, self.hexes, self.way == "take off")
        if self.way in ("hop", "jump", "take off") and self.hexes:
            fight.then(DangerousTerrain(unit=unit.id))
            touch_down(fight, unit)
        for held in (fight.state.units[key] for key in self.dragging if spent and key in fight.state.units):
            self._drag(fight, unit, held)
        after_moving(fight, replace(unit, at=self.route[0]))

    def verb(self) -> str:
        if self.way in ("hop", "take off", "jump"):
            return "jumps" if self.way == "jump" else "flies"
        return "boosts" if self.boost else "moves"

    def _before(self, unit: Combatant) -> Hex:
        """The hex from which the unit came to where it stands."""
        steps = list(pairwise(self.route))
        return next(start for start, end in steps[-len(self.path) :] + steps if end == unit.at)

    def _drag(self, fight: Fight[Sheet], unit: Combatant, held: Combatant) -> None:
        start = self.route[0]
        mirrored = Hex(held.at.q + unit.at.q - start.q, held.at.r + unit.at.r - start.r)
        for at in sorted(mirrored.within(5), key=mirrored.distance) if fight.in_play(held) else ():
            there = replace(held, at=at)
            if fight.fits(held, at) and is_within_arms_reach(fight, unit, there):
                fight.tell(fight.update(held, at=at), " is dragged along.", path=(held.at, at))
                announce(
                    fight, Event("forced", held.id, unit.id, ("grapple",), distance=held.at.distance(at))
                )
                return


def after_moving(fight: Fight[Sheet], before: Combatant) -> None:
    """Update grapples, thrown weapons and Hidden. A unit that has lost its cover by the move is revealed."""
    carry_riders(fight, before)
    drop_broken_grapples(fight)
    pick_up_thrown(fight, fight.unit(before.id))
    then = Scene(fight.ruleset, replace(fight.state, units={**fight.state.units, before.id: before}))
    mover = fight.unit(before.id)
    for unit in fight.units:
        if (
            has_condition(unit, "hidden")
            # Only the mover has a new view of anyone else, unless it was their cover.
            and (
                unit.id == mover.id or mover.sheet.kind == "deployable" or has_clear_view(fight, mover, unit)
            )
            and enemy_with_clear_view(fight, unit)
            and not enemy_with_clear_view(then, then.unit(unit.id))
        ):
            end_hidden(fight, unit)


def granted_move(
    scene: Scene[Sheet], unit: Combatant, path: tuple[Hex, ...], manner: simple.Move
) -> ResolveMove:
    gait = granted_gait(scene, unit, ANY_DISTANCE, manner)
    return ResolveMove(
        unit=unit.id,
        path=path,
        route=(unit.at, *path),
        allowance=None,
        dragging=gait.dragging,
        boost=False,
        way=gait.way,
        manner=manner,
        kinds=("ability", *["boost"] * bool(granted(scene, unit, "moves_by_boost")), *_kinds_of(gait)),
    )


def _kinds_of(gait: MoveGait) -> tuple[str, ...]:
    return *["flight"] * (gait.way in ("fly", "take off", "hop")), *["unprovoking"] * (not gait.provokes)


def _start_move(fight: Fight[Sheet], action: "Move | Boost") -> None:
    unit, path, boost = fight.unit(action.unit), action.path, isinstance(action, Boost)
    scene: Scene[Sheet] = fight
    if len(ways_of(fight, unit, boost or bool(boost_left(unit)), action.fly)) > 1 and not unit.hidden:
        # It goes in the way that its preview did, whatever its side did not know.
        scene = Scene(fight.ruleset, known_state(fight, unit.side), fight.unrationed)
    gait = action.gait(scene, scene.unit(unit.id)).gait_for(path)
    allowance, left = gait.allowance, boost_left(unit) if fight.rationed(unit) else 0
    kinds = (*["boost"] * bool(boost or left), *["standard move"] * (not boost and len(path) > left))
    if fight.free_play:
        # With no rounds to count, each move through dangerous terrain is a risk.
        fight.write(unit, round=replace(unit.sheet.round, endangered=False))
    spend_movement(fight, unit, 0)
    if gait.way == "teleport":
        fight.then(Blink(unit=unit.id, at=path[-1], cost=len(path) * fight.rationed(unit), kinds=kinds))
        return
    step = ResolveMove(
        unit=unit.id,
        path=path,
        route=(unit.at, *path),
        allowance=allowance if fight.rationed(unit) else None,
        dragging=tuple(each.held.id for each in grapples_of(fight, unit)),
        boost=boost,
        way=gait.way,
        kinds=(*kinds, *_kinds_of(gait)),
    )
    fight.then(step)


class Blink(Step[Sheet], frozen=True, tag="blink"):
    """A standard move or a Boost that is made as a teleport."""

    at: Hex
    cost: int
    kinds: tuple[str, ...]

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        require_mobile(fight, unit)
        if self.cost:
            spend_movement(fight, unit, self.cost)
        if fight.fits(unit, self.at):
            note_travel(fight, unit, 1, False)
            teleport(fight, fight.unit(unit.id), self.at, self.kinds)
        else:
            fight.irreversible = True
            fight.tell(unit, "'s teleport fails: there is no room.", only_side=unit.side)


class Move(Action[Sheet], frozen=True, tag="move"):
    """`fly` demands flight, or rules out one that has a price. Otherwise that is used only where it is needed."""

    path: Path
    fly: bool | None = None

    can_be_taken_back = True

    def gait(self, scene: Scene[Sheet], unit: Combatant) -> BestGait:
        return best_gait(scene, unit, movement_left(scene, unit), scene.rationed(unit), False, self.fly)

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_movement(scene, unit)
        return _preview_with_safer_path(self.gait(scene, unit).gait_for(self.path), self)

    def perform(self, fight: Fight[Sheet]) -> None:
        _start_move(fight, self)


class Boost(PaidAction, frozen=True, tag="boost"):
    """Another move of Speed. What the `path` does not use can be moved later in the turn."""

    path: Path = ()
    fly: bool | None = None

    can_be_taken_back = True

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Boost"

    def require_available(self, scene: Scene[Sheet]) -> None:
        unit = scene.unit(self.unit)
        require_mobile(scene, unit)
        refuse_if(unit, "Boost", "slowed")
        if grapples_of(scene, unit) and not granted(scene, unit, "acts_in_grapple"):
            raise Refusal("grappled", f"{unit.name} is in a grapple, so it cannot Boost.")
        super().require_available(scene)

    def gait(self, scene: Scene[Sheet], unit: Combatant) -> BestGait:
        return best_gait(scene, unit, boost_length(scene, unit), None, True, self.fly)

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        return (
            _preview_with_safer_path(self.gait(scene, unit).gait_for(self.path), self)
            if self.path
            else Preview()
        )

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        end_hidden(fight, unit)
        if fight.rationed(unit):
            update_turn(fight, unit, boosted=unit.sheet.turn.boosted + boost_length(fight, unit))
        if self.path:
            _start_move(fight, self)
        else:
            fight.tell(unit, " boosts.")
