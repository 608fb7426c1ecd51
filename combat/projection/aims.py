"""What others are shown of an action that is still being aimed."""

from msgspec import Struct

from combat.engine.acting import ActingUnit
from combat.engine.commands import Actor
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.scene import Scene
from combat.engine.state import S, State
from combat.hexes.coords import Hex
from combat.projection.audiences import Audience, audience_of
from combat.projection.questions import AskPlan, Plan
from combat.projection.replies import reply_to


class AimedTarget(Struct, frozen=True):
    """`origin` is where the line of fire starts, when that is not at the attacker."""

    unit: str
    chance: float | None
    origin: Hex | None


class AimView(Struct, frozen=True):
    """`label` names the offer. `hexes` is the pattern."""

    unit: str
    label: str
    path: tuple[Hex, ...]
    hexes: tuple[Hex, ...]
    targets: tuple[AimedTarget, ...]


def aim_of(ruleset: Ruleset[S], state: State[S], actor: Actor, question: AskPlan) -> AimView | None:
    """Planned afresh from what the actor knows. None unless it could be done now, and shows on the map."""
    plan = reply_to(ruleset, state, actor, question)
    if not isinstance(plan, Plan) or plan.command is None or not (plan.path or plan.hexes or plan.attacks):
        return None
    try:
        acting = ActingUnit(Scene(ruleset, state), actor, question.unit, question.override, activate=True)
    except Refusal:
        return None
    label = next((offer.label for offer in acting.offers() if offer.id == question.offer), "")
    first = {odds.target: odds for odds in reversed(plan.attacks)}
    end = plan.path[-1] if question.after else None
    targets = tuple(AimedTarget(odds.target, odds.chance, odds.origin or end) for odds in first.values())
    return AimView(question.unit, label, plan.path, plan.hexes, targets)


def aim_for(audience: Audience, actor: Actor, aim: AimView) -> AimView | None:
    """Only for those who know all that the actor does. Weapons and odds would tell the public of a sheet."""
    if audience.is_gm or audience == audience_of(actor):
        return aim
    if audience.kind == "public" and actor.role == "player" and audience.side == audience_of(actor).side:
        targets = tuple(AimedTarget(target.unit, None, target.origin) for target in aim.targets)
        return AimView(aim.unit, "", aim.path, aim.hexes, targets)
    return None
