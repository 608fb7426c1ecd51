"""What the GM is told of groups."""

from combat.engine import exploring
from combat.engine.gm.dormancy import suggested_groups
from combat.engine.scene import Scene
from combat.engine.state import S
from combat.projection.views import GroupsView


def groups_view(truth: Scene[S]) -> GroupsView:
    state = truth.state
    played = filter(state.piloting.plays, state.units.values() if state.piloting.units else ())
    return GroupsView(
        suggested=suggested_groups(truth),
        quiet=exploring.is_quiet(truth),
        exploring=state.turn.resumes is not None,
        autopiloted=tuple(unit.id for unit in played),
    )
