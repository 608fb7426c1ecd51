"""What happens to a unit unasked: being pushed, falling, dangerous terrain, burning and melting down."""

from itertools import pairwise

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.lines import offsets
from combat.hexes.patterns import Pattern
from combat.kit.areas import Placement, Spread, caught, place
from combat.rulesets.lancer.checks import check
from combat.rulesets.lancer.conditions import can_fly, destroy
from combat.rulesets.lancer.damage.taking import Toll, halved, hurt, suffer
from combat.rulesets.lancer.movement.grapples import drop_broken_grapples, is_held
from combat.rulesets.lancer.sheet.model import Mech, Sheet

DANGER_DAMAGE = 5
MELTDOWN = Spread(Pattern("burst", 2))
_MELTDOWN_DAMAGE = "4d6"


def fall_damage(levels: int) -> int:
    return min(9, max(0, levels) // 3 * 3)


def ground_level(scene: Scene[Sheet], hexes: tuple[Hex, ...]) -> int:
    skyline = scene.board.skyline
    return max((skyline[at][0] for at in hexes if at in skyline), default=0)


def is_dangerous(scene: Scene[Sheet], hexes: tuple[Hex, ...]) -> bool:
    return any((cell := scene.cell(at)) and cell.terrain == "hazard" for at in hexes)


class Fall(Step[Sheet], frozen=True, tag="fall"):
    """Off a ledge `levels` high; or, without them, out of the air if the unit cannot stay there."""

    levels: int = 0

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        levels = self.levels or (0 if can_fly(unit) and not is_held(fight, unit) else unit.altitude)
        if levels and not unit.sheet.destroyed:
            fight.tell(fight.update(unit, altitude=0), " falls.", tone="warn")
            if amount := fall_damage(levels):
                hurt(fight, unit, {"kinetic": amount}, ap=True, cause="the fall")


class Danger(Step[Sheet], frozen=True, tag="danger"):
    crossed: bool = False

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        inside = self.crossed or is_dangerous(fight, fight.hexes(unit))
        if (
            not inside
            or unit.sheet.destroyed
            or unit.sheet.round.endangered
            or unit.altitude
            or can_fly(unit)
        ):
            return
        fight.write(unit, round=replace(unit.sheet.round, endangered=True))
        if not check(fight, unit, "engineering", "in dangerous terrain"):
            hurt(fight, unit, {"energy": DANGER_DAMAGE}, cause="dangerous terrain")


class Push(Step[Sheet], frozen=True, tag="push"):
    """Straight away from the middle of `source`, until something is in the way. It provokes nothing."""

    source: tuple[Hex, ...]
    distance: int

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed:
            return
        hexes = fight.hexes(unit)
        q, r = (
            sum(at[axis] for at in hexes) * len(self.source)
            - sum(at[axis] for at in self.source) * len(hexes)
            for axis in (0, 1)
        )
        line = [Hex(unit.at.q + at.q, unit.at.r + at.r) for at in offsets(q, r, self.distance)[0]]
        path, level, drop = [unit.at], fight.level(unit), 0
        for start, end in pairwise(line):
            before, after = fight.hexes(unit, start), fight.hexes(unit, end)
            walled = any(crossing in fight.board.closed for crossing in zip(before, after, strict=True))
            ground = ground_level(fight, after)
            if walled or not fight.fits(unit, end) or ground > level:
                break
            path.append(end)
            if not (unit.altitude and can_fly(unit)):
                level, drop = ground, max(drop, level - ground)
        if len(path) == 1:
            return
        altitude = level - ground_level(fight, fight.hexes(unit, path[-1]))
        fight.tell(
            fight.update(unit, at=path[-1], altitude=min(1000, altitude)), " is knocked back.", path=path
        )
        drop_broken_grapples(fight)
        if fall_damage(drop) and not can_fly(unit):
            fight.then(Fall(unit=unit.id, levels=drop))
        if any(is_dangerous(fight, fight.hexes(unit, at)) for at in path[1:]):
            fight.then(Danger(unit=unit.id, crossed=True))


def pushes(
    fight: Fight[Sheet], user: Mech, origin: tuple[Hex, ...], targets: list[Mech], distance: int
) -> list[Push]:
    """The farthest goes first, to make room. A unit at the very origin is pushed away from the user."""
    return [
        Push(
            unit=target.id,
            source=fight.hexes(user) if origin[0] in fight.hexes(target) else origin,
            distance=distance,
        )
        for target in sorted(targets, key=lambda target: -target.at.distance(origin[0]))
        if distance
    ]


class Burning(Step[Sheet], frozen=True, tag="burning"):
    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if not unit.sheet.burn or unit.sheet.destroyed:
            return
        if check(fight, unit, "engineering", "to put out its burn"):
            fight.write(unit, burn=0)
        else:
            suffer(fight, unit, Toll(unit.sheet.burn, 0, 0, ()), "burn")


class Countdown(Step[Sheet], frozen=True, tag="countdown"):
    """A turn of a failing reactor ends. One that has blown keeps the count 0, and leaves no wreck."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.meltdown is None or unit.sheet.destroyed:
            return
        if unit.sheet.meltdown > 1:
            fight.write(unit, meltdown=unit.sheet.meltdown - 1)
            return
        area = place(fight, unit, MELTDOWN, Placement())
        victims = caught(fight, area)
        amount = fight.roll(_MELTDOWN_DAMAGE, "damage").total
        fight.tell(unit, f"'s reactor explodes: {amount} explosive.", tone="danger", area=area.hexes)
        destroy(fight, unit)
        fight.write(unit, meltdown=0)
        for victim in victims:
            saved = check(fight, victim, "agility", "against the explosion", save=unit.sheet.save_target)
            hurt(fight, victim, {"explosive": halved(amount) if saved else amount})
