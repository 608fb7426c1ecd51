"""What an area does to the walls, doors and cover inside it. It hits them with no roll."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.engine.scenery.breaking import damage_scenery
from combat.engine.scenery.stand_ins import stand_in, strength_of
from combat.engine.state import S, Unit
from combat.hexes.scenery import Piece, has_materials, pieces_within, scenery_at
from combat.kit.areas import Area
from combat.work import checkpoint


def exposed(scene: Scene[S], area: Area, done: Collection[Piece] = ()) -> dict[Piece, Unit[S]]:
    """A stand-in for each piece that can be broken and that nothing shields from the area's origin."""
    if not has_materials(scene.board):
        return {}
    found = {}
    for piece in pieces_within(scene.board, area.hexes, area.origin.hexes):
        checkpoint()
        thing = scenery_at(scene.board, piece)
        if piece not in done and thing and strength_of(scene, thing):
            unit = stand_in(scene, piece, area.origin)
            if (area.span is None or area.span.holds(scene, unit)) and scene.sees(area.origin, unit):
                found[piece] = unit
    return found


def harm_area(
    fight: Fight[S],
    area: Area,
    dealer: Unit[S] | None,
    through: Callable[[Unit[S]], int],
    details: Sequence[Detail] = (),
) -> None:
    """`through` gives what a stand-in would lose. The area goes on past what it breaks, so find its victims after."""
    done: set[Piece] = set()
    while pieces := exposed(fight, area, done):
        done.update(pieces)
        if not damage_scenery(
            fight, {piece: through(unit) for piece, unit in pieces.items()}, dealer, details
        ):
            return


def area_notes(scene: Scene[S], area: Area) -> tuple[str, ...]:
    """For the confirm card of an area that deals damage."""
    names = Counter(unit.name.lower() for unit in exposed(scene, area).values())
    listed = ", ".join(name + f" ({count})" * (count > 1) for name, count in sorted(names.items()))
    odds = "The odds are for the scenery as it stands."
    return (f"It also hits scenery, and goes on past what it breaks: {listed}. {odds}",) if names else ()
