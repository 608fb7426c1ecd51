"""Moving: the standard move and Boost, engagement, terrain and dragging."""

from contextlib import suppress
from functools import cached_property
from itertools import pairwise, takewhile

from msgspec.structs import replace

from combat.abilities.queries.standing import (
    granted,
    refuse_if_forbidden,
)
from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, enemies_beside
from combat.engine.steps import Step
from combat.hexes.board import Cell
from combat.hexes.coords import Hex, gap
from combat.kit.movement import Gait, Path, Walk
from combat.rulesets.lancer.actions.costs import (
    PaidAction,
    boost_left,
    movement_left,
    require_able,
    speed_of,
    update_turn,
)
from combat.rulesets.lancer.actions.stealth import enemy_with_clear_view, has_clear_view
from combat.rulesets.lancer.attack.overwatch import Overwatch, overwatchers
from combat.rulesets.lancer.attack.thrown import pick_up_thrown
from combat.rulesets.lancer.conditions import can_fly, end_hidden, engages, has_condition, refuse_if
from combat.rulesets.lancer.movement.grapples import drop_broken_grapples, grapples_of, is_held
from combat.rulesets.lancer.movement.terrain import (
    DANGEROUS_TERRAIN_DAMAGE,
    EnterTerrain,
    fall_damage,
    ground_level,
    is_dangerous,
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
    if scene.rationed(unit) and (left := movement_left(scene, unit)) < needed:
        if unit.sheet.turn.reeling and not left:
            raise Refusal("braced", f"{unit.name} braced, so it has no standard move this turn.")
        raise Refusal("too_far", f"{unit.name} has {left or 'no'} movement left this turn.")


def spend_movement(fight: Fight[Sheet], unit: Combatant, amount: int) -> None:
    """What is left of a Boost is spent before the standard move."""
    if fight.rationed(unit):
        unit = fight.unit(unit.id)
        turn, from_boost = unit.sheet.turn, min(amount, boost_left(unit))
        moved, boosted = turn.moved + amount - from_boost, turn.boosted - from_boost
        update_turn(fight, unit, moved=moved, boosted=boosted, stirred=True, salvo=Salvo())


class MoveGait(Gait[Sheet]):
    """Only a movement that is just `starting` draws Overwatch. Whoever it is `dragging` is never in its way."""

    def __init__(
        self,
        scene: Scene[Sheet],
        unit: Combatant,
        allowance: int,
        rationed: bool | None = None,
        starting: bool = True,
        dragging: tuple[str, ...] | None = None,
    ) -> None:
        super().__init__(scene, unit, allowance, rationed)
        self.flying = can_fly(unit)
        self.starting = starting
        self.dragging = (
            tuple(each.held.id for each in grapples_of(scene, unit)) if dragging is None else dragging
        )

    def terrain_cost(self, cell: Cell) -> int:
        return 2 if has_condition(self.unit, "prone") else super().terrain_cost(cell)

    def passes(self, other: Combatant) -> bool:
        over = self.flying and self.unit.altitude >= max(1, other.sheet.size) + other.altitude
        under = other.altitude >= max(1, self.unit.sheet.size) + self.unit.altitude
        smaller = other.sheet.size < self.unit.sheet.size
        return other.side == self.unit.side or smaller or over or under or other.id in self.dragging

    def halt(self, start: Hex, end: Hex) -> str | None:
        unit = self.unit
        can_engage = engages(unit) and not unit.sheet.turn.disengaged
        for enemy in enemies_beside(self.scene, unit, end) if can_engage else ():
            stops = engages(enemy) and enemy.sheet.size >= unit.sheet.size and enemy.id not in self.dragging
            if stops and not self._is_beside(start, enemy) and self._is_beside(end, enemy):
                return f"it becomes engaged with {enemy.name}, who is no smaller"
        return None

    def provoked(self, leaving: Hex) -> frozenset[str]:
        return self._overwatchers if self.starting and leaving == self.unit.at else frozenset()

    def drop(self, start: Hex, end: Hex) -> int:
        levels = [ground_level(self.scene, self.hexes(at)) for at in (start, end)]
        known = all(at in self.scene.board.skyline for at in (start, end))
        return levels[0] - levels[1] if known and not self.flying else 0

    def is_dangerous_at(self, end: Hex) -> bool:
        return not self.flying and is_dangerous(self.scene, self.hexes(end))

    def plan(self, path: tuple[Hex, ...]) -> Preview:
        preview = self.preview(path)
        steps = list(pairwise(preview.path))
        notes = []
        if self._overwatchers:
            names = ", ".join(self.scene.unit(key).name for key in sorted(self._overwatchers))
            notes.append(f"It starts in the Threat of {names}.")
        if any(map(self.is_dangerous_at, preview.path[1:])) and (
            self.scene.free_play or not self.unit.sheet.round.endangered
        ):
            notes.append(f"Dangerous terrain: an Engineering check, or {DANGEROUS_TERRAIN_DAMAGE} damage.")
        if damage := sum(fall_damage(self.drop(*step)) for step in steps):
            notes.append(f"The drop deals {damage} AP damage.")
        has_more = len(steps) < len(path) or self.limit not in (None, preview.cost)
        if has_more and (reason := self.halt(*steps[-1])):
            notes.append(f"The rest of this movement is lost: {reason}.")
        return replace(preview, notes=tuple(notes))

    @cached_property
    def _overwatchers(self) -> frozenset[str]:
        return frozenset(enemy.id for enemy in overwatchers(self.scene, self.unit))

    def _is_beside(self, at: Hex, enemy: Combatant) -> bool:
        scene, hexes = self.scene, self.hexes(at)
        return (
            gap(hexes, scene.hexes(enemy)) <= 1
            and abs(ground_level(scene, hexes) + self.unit.altitude - scene.level(enemy)) <= 1
        )


class SafeGait(MoveGait):
    """A gait that avoids dangerous terrain and any drop that deals damage."""

    def cost(self, start: Hex, end: Hex) -> int | None:
        return (
            None
            if self.is_dangerous_at(end) or fall_damage(self.drop(start, end))
            else super().cost(start, end)
        )


def _preview_with_safer_path(gait: MoveGait, action: "Move | Boost") -> Preview:
    """A path that would hurt comes with a safer one: the way round if the unit can afford it, or its safe start."""
    preview = gait.plan(action.path)
    careful = SafeGait(gait.scene, gait.unit, gait.allowance, gait.limit is not None)
    safe = tuple(end for _, end in takewhile(lambda step: careful.cost(*step), pairwise(preview.path)))
    if safe == preview.path[1:]:
        return preview
    for label in ("Go round", "Stop short"):
        with suppress(Refusal):
            path = careful.path_to(action.path[-1]) if label == "Go round" else safe
            careful.preview(path)
            return replace(preview, instead=((label, replace(action, path=path)),))
    return preview


class ResolveMove(Walk[Sheet], frozen=True, tag="march"):
    """`route` is the whole way, from where the unit stood. `allowance` is None where it is not rationed."""

    route: tuple[Hex, ...]
    allowance: int | None
    dragging: tuple[str, ...]
    boost: bool

    def gait(self, scene: Scene[Sheet], unit: Combatant) -> MoveGait:
        require_mobile(scene, unit)
        if self.boost:
            refuse_if(unit, "Boost", "slowed")
        # Being Slowed on the way takes away what a Boost had added.
        allowance = min(self.allowance or 0, movement_left(scene, unit))
        return MoveGait(scene, unit, allowance, self.allowance is not None, not self.spent, self.dragging)

    def reaction(self, unit: Combatant, enemy: Combatant) -> Step[Sheet]:
        return Overwatch(unit=enemy.id, target=unit.id)

    def entered(self, fight: Fight[Sheet], unit: Combatant) -> Step[Sheet] | None:
        gait = MoveGait(fight, unit, 0, dragging=())
        drop = gait.drop(self._before(unit), unit.at)
        danger = gait.is_dangerous_at(unit.at) and not unit.sheet.round.endangered
        return EnterTerrain(unit=unit.id, drop=drop) if danger or fall_damage(drop) else None

    def finished(self, fight: Fight[Sheet], unit: Combatant, spent: int) -> None:
        unit = fight.unit(unit.id)
        if self.allowance is not None:
            gait = MoveGait(fight, unit, 0, dragging=self.dragging)
            halted = spent and unit.at in self.route[1:] and gait.halt(self._before(unit), unit.at)
            # Engagement takes the rest of the Boost or of the standard move, whichever was under way.
            whole = min(self.allowance, boost_left(unit)) if spent <= boost_left(unit) else self.allowance
            spend_movement(fight, unit, whole if halted else spent)
        elif fight.free_play:
            update_turn(fight, unit, disengaged=False)
        for held in (fight.state.units[key] for key in self.dragging if spent and key in fight.state.units):
            self._drag(fight, unit, held)
        after_moving(fight, replace(unit, at=self.route[0]))

    def verb(self) -> str:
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
            if fight.fits(held, at) and fight.distance(unit, there) <= 1 and fight.sees(unit, there):
                fight.tell(fight.update(held, at=at), " is dragged along.", path=(held.at, at))
                return


def after_moving(fight: Fight[Sheet], before: Combatant) -> None:
    """Update grapples, thrown weapons and Hidden. A unit that has lost its cover by the move is revealed."""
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


def _start_move(
    fight: Fight[Sheet], unit: Combatant, path: tuple[Hex, ...], allowance: int, boost: bool
) -> None:
    if fight.free_play:
        # With no rounds to count, each move through dangerous terrain is a risk.
        fight.write(unit, round=replace(unit.sheet.round, endangered=False))
    spend_movement(fight, unit, 0)
    step = ResolveMove(
        unit=unit.id,
        path=path,
        route=(unit.at, *path),
        allowance=allowance if fight.rationed(unit) else None,
        dragging=tuple(each.held.id for each in grapples_of(fight, unit)),
        boost=boost,
    )
    fight.then(step)


class Move(Action[Sheet], frozen=True, tag="move"):
    path: Path

    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_movement(scene, unit)
        return _preview_with_safer_path(
            MoveGait(scene, unit, movement_left(scene, unit), scene.rationed(unit)), self
        )

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        _start_move(fight, unit, self.path, movement_left(fight, unit), boost=False)


class Boost(PaidAction, frozen=True, tag="boost"):
    """Another move of Speed. What the `path` does not use can be moved later in the turn."""

    path: Path = ()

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

    def gait(self, scene: Scene[Sheet], unit: Combatant) -> MoveGait:
        return MoveGait(scene, unit, speed_of(scene, unit))

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        return _preview_with_safer_path(self.gait(scene, unit), self) if self.path else Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        end_hidden(fight, unit)
        if fight.rationed(unit):
            update_turn(fight, unit, boosted=unit.sheet.turn.boosted + speed_of(fight, unit))
        if self.path:
            _start_move(fight, fight.unit(unit.id), self.path, speed_of(fight, unit), boost=True)
        else:
            fight.tell(unit, " boosts.")
