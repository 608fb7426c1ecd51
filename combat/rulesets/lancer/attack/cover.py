"""Soft and hard cover, from terrain and from deployables."""

from msgspec.structs import replace

from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import (
    Standing,
    granted,
    standing,
)
from combat.abilities.records import Event
from combat.engine.checks import Modifier
from combat.engine.scene import Scene
from combat.hexes.sight import Post
from combat.kit.cover import Cover, Crossing, cover_from
from combat.rulesets.lancer.attack.targeting import AimedAttack
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_SOFT, _HARD = 1, 2
_ABOVE_COVER = 2


def cover_of(scene: Scene[Sheet], origin: Post, target: Combatant) -> Cover | None:
    has_guards = is_heard(scene, "gives_hard_cover")

    def rate(crossing: Crossing) -> int:
        if has_guards and _guard_at(scene, crossing, target):
            return _HARD
        if _has_barrier(scene, crossing):
            crossing = crossing._replace(cell=replace(crossing.cell, terrain="barricade"))
        if crossing.cell.terrain in ("woods", "smoke"):
            return _SOFT
        if crossing.cell.terrain != "barricade" or crossing.is_attackers_barricade:
            return 0
        return (
            _HARD if target.sheet.size <= 1 and (crossing.under_target or crossing.beside_target) else _SOFT
        )

    return cover_from(scene, origin, scene.post(target), rate) if target.altitude < _ABOVE_COVER else None


def has_cover(scene: Scene[Sheet], viewer: Combatant, target: Combatant) -> bool:
    """Against a ranged attack from where the viewer stands."""
    event = Event("declared", target.id, viewer.id, ("attack", "ranged"))
    given = standing(scene, target, event, "defence")
    return not given.trait("no_cover") and bool(
        cover_of(scene, scene.post(viewer), target) or given.trait("cover") or given.trait("hard_cover")
    )


def cover_modifier(
    scene: Scene[Sheet], aimed: AimedAttack, target: Combatant, by_hand: str | None, standing: Standing
) -> Modifier | None:
    """Cover counts against ranged attacks and thrown weapons only."""
    if (aimed.mode.attack_type != "ranged" and not aimed.thrown) or target.is_scenery:
        return None
    if by_hand is not None:
        level = {"soft": _SOFT, "hard": _HARD}.get(by_hand, 0)
        return Modifier("cover", f"{by_hand.title() if level else 'No'} cover (set by hand)", -level)
    cover = cover_of(scene, aimed.origin, target)
    level, source = (cover.level, _source(scene, cover.source, target)) if cover else (0, "")
    for given, trait in ((_HARD, "hard_cover"), (_SOFT, "cover")):
        if given > level and (cause := standing.trait(trait)):
            level, source = given, cause
    if not level:
        return None
    label = f"{'Hard' if level == _HARD else 'Soft'} cover ({source})"
    ignored_by = "Seeking" if aimed.mode.profile.tags.seeking else standing.trait("ignores_cover")
    if ignored_by := ignored_by or standing.trait("phases") or standing.trait("no_cover"):
        return Modifier("cover", f"{label}, ignored by {ignored_by}", 0)
    more = standing.modifiers("soft_cover") if level == _SOFT else []
    label += "".join(f", {each.value:+} for {each.label}" for each in more)
    return Modifier("cover", label, -max(0, level + sum(each.value for each in more)))


def _source(scene: Scene[Sheet], crossing: Crossing, target: Combatant) -> str:
    barrier = "deployable" if _has_barrier(scene, crossing) else crossing.cell.terrain
    return _guard_at(scene, crossing, target) or barrier


def _guard_at(scene: Scene[Sheet], crossing: Crossing, target: Combatant) -> str | None:
    """The ability of an adjacent ally, no smaller than the target, that stands there as its cover."""
    ally = None if crossing.under_target else scene.occupant(crossing.at)
    if ally is None or ally.side != target.side or ally.sheet.size < target.sheet.size:
        return None
    return granted(scene, ally, "gives_hard_cover") if scene.distance(ally, target) <= 1 else None


def _has_barrier(scene: Scene[Sheet], crossing: Crossing) -> bool:
    unit = None if crossing.under_target else scene.occupant(crossing.at)
    return unit is not None and unit.sheet.kind == "deployable" and unit.sheet.size >= 1
