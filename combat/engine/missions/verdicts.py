"""Who wins a mission: by an objective, on points, or as the last side standing."""

from typing import Generic

from msgspec.structs import replace

from combat.engine.missions.judging import at_the_end, is_destroyed, is_wiped_out, points_of, tally_of
from combat.engine.missions.presence import contenders, objectives_of, sides_after
from combat.engine.missions.wording import title_of
from combat.engine.scene import Scene
from combat.engine.sides import standing_sides, without_dormant
from combat.engine.state import ENEMIES, S
from combat.missions.definition import Escort, Hold, Objective, Protect
from combat.missions.progress import Progress, Status, Verdict

_UNDECIDED = Verdict(None, "Undecided", "The fight ended before the mission was decided.")


def scores_of(scene: Scene[S], progress: Progress | None = None) -> dict[str, int]:
    """Empty if nothing scores. A scene that a side knows has no secret objectives, so it has none of their points."""
    progress = progress or scene.state.progress
    scoring = [each for each in objectives_of(scene.state) if _scores(each)]
    if not scoring and not progress.adjustments:
        return {}
    scores = dict.fromkeys(contenders(scene), 0) | progress.adjustments
    for objective in scoring:
        mine = progress.of(objective.id)
        for side in dict.fromkeys((*mine.tallies, *mine.at_the_end, *mine.ruled)):
            if points := points_of(objective, tally_of(mine, side)):
                scores[side] = scores.get(side, 0) + points
    return scores


def judged_to_the_end(scene: Scene[S]) -> Progress:
    """The progress as it would be if the last round ended now."""
    progress = scene.state.progress
    if progress.out_of_time:
        return progress
    objectives = {
        each.id: replace(
            progress.of(each.id),
            at_the_end={side: at_the_end(scene, each, side) for side in sides_after(scene, each)},
        )
        for each in objectives_of(scene.state)
    }
    return replace(progress, objectives=objectives)


def reached_by_play(scene: Scene[S]) -> Verdict | None:
    """What the objectives, the scores or the clock have decided."""
    progress = scene.state.progress
    judge = _Judge(scene, progress)
    verdict = judge.final() if progress.out_of_time else judge.by_objectives()
    return verdict and replace(verdict, settled=True)


def verdict_of(scene: Scene[S]) -> Verdict | None:
    """The result, if it is beyond doubt. One that rests on a side being wiped out goes when more units come."""
    return scene.state.progress.verdict or scene.state.remember("verdict", lambda: _with_one_side_left(scene))


def if_ended_now(scene: Scene[S]) -> Verdict:
    """Ending early hands out nothing that is judged at the end. Points that were scored do count."""
    # To deny a side its win over all who woke would show that there are more.
    has_dormant = any(unit.dormant for unit in scene.units)
    decided = verdict_of(scene) or (verdict_of(without_dormant(scene)) if has_dormant else None)
    return decided or _Judge(scene, scene.state.progress).early()


def _with_one_side_left(scene: Scene[S]) -> Verdict | None:
    """The survivor must still earn what it has not yet got, so play goes on while that could change the result."""
    standing = standing_sides(scene)
    fielded = {unit.side for unit in scene.state.units.values()}.intersection(contenders(scene))
    if len(standing) > 1 or fielded <= standing:
        return None
    verdict = _Judge(scene, judged_to_the_end(scene)).final()
    for survivor in standing:
        if verdict.winner != survivor and _Judge(scene, scene.state.progress).can_improve(survivor):
            return None
    return verdict


def _scores(objective: Objective) -> bool:
    return bool(objective.points or (isinstance(objective, Hold) and objective.bonus))


class _Judge(Generic[S]):
    def __init__(self, scene: Scene[S], progress: Progress) -> None:
        self._scene, self._progress = scene, progress
        self._sides = contenders(scene)
        self._objectives = objectives_of(scene.state)
        self._scores = scores_of(scene, progress)

    def by_objectives(self, is_final: bool = False) -> Verdict | None:
        for objective in self._objectives:
            if self._is_a_draw(objective):
                return self._because(
                    None, objective, "Nobody wins: the objective was destroyed.", "Objective destroyed"
                )
        lost = {side: failed for side in self._sides if (failed := self._first(side, "failed", "required"))}
        rest = [side for side in self._sides if side not in lost]
        won = {side: met for side in rest if (met := self._winning_objective(side, is_final))}
        if len(won) > 1:
            return self._on_points([*won]) or Verdict(
                None, "Draw", "Nobody wins: more than one side succeeded."
            )
        for side, objective in won.items():
            return self._because(side, objective, f"The {side} win: {self._deeds(side, objective)}.")
        mission = self._scene.state.mission
        if mission and (target := mission.score_to_win):
            there = [side for side in rest if self._scores.get(side, 0) >= target]
            if there and (verdict := self._on_points(rest)):
                return verdict
        contending = [side for side in rest if self._own(side)]
        if not lost or len(contending) > 1:
            return None
        others = contending or rest or [ENEMIES] * (ENEMIES not in lost and len(lost) == 1)
        winner = others[0] if len(others) == 1 else ENEMIES if ENEMIES in others else None
        loser, objective = next(iter(lost.items()))
        title = self._title(objective)
        outcome = f"The {winner} win" if winner else "Nobody wins"
        return self._because(
            winner, objective, f"{outcome}, as the {loser} failed: {title}.", f"Failed: {title}"
        )

    def final(self) -> Verdict:
        if verdict := self.by_objectives(is_final=True):
            return verdict
        sides = [side for side in self._sides if not self._first(side, "failed", "required")]
        standing = standing_sides(self._scene).intersection(sides)
        survivor = next(iter(standing)) if len(standing) == 1 else None
        rivals = [side for side in sides if side != survivor]
        is_contest = survivor is None or (self._can_score(survivor) and any(map(self._can_score, rivals)))
        # Points that only one side could score do not make up for its being wiped out.
        eligible = [side for side in sides if is_contest or not is_wiped_out(self._scene, side)]
        if (is_contest or len(eligible) > 1 or not rivals) and (verdict := self._on_points(eligible)):
            return verdict
        if survivor and rivals and not (is_contest and self._progress.out_of_time):
            return Verdict(
                survivor, "Last side standing", f"The {survivor} win: only they are left standing."
            )
        if any(self._scores.values()) or sum(map(self._can_score, sides)) > 1:
            return self._about_scores(Verdict(None, "Draw", "Nobody wins: the scores are level."))
        why = "time has run out" if self._progress.out_of_time else "nobody is left standing"
        return Verdict(None, "Draw", f"Nobody wins: {why}.")

    def early(self) -> Verdict:
        verdict = self._on_points(list(self._sides))
        if verdict is None or (leader := verdict.winner) is None or is_wiped_out(self._scene, leader):
            return _UNDECIDED
        return _UNDECIDED if self._unmet(leader) else verdict

    def can_improve(self, side: str) -> bool:
        """Whether playing on could better the result for a side that has nobody left to stop it."""
        left = [each for each in self._own(side) if self._status(each, side) == "open"]
        if any((each.wins or each.required) and not isinstance(each, Protect) for each in left):
            return True
        gain = sum(
            self._most_points(each) for each in self._own(side) if each in left or isinstance(each, Hold)
        )
        best_other = max((points for other, points in self._scores.items() if other != side), default=0)
        return gain > 0 and self._scores.get(side, 0) + gain >= best_other

    def _most_points(self, objective: Objective) -> float:
        if not isinstance(objective, Hold):
            return max(0, objective.points)
        times = {"being_alone": len(objective.zones), "outnumbering": 1, "keeping_out": objective.overrun_by}
        once = max(0, objective.points * times[objective.by] + objective.bonus)
        limit = self._scene.state.settings.round_limit
        if objective.judged == "at_the_end" or not once:
            return once
        return once * (limit - self._scene.round + 1) if limit else float("inf")

    def _winning_objective(self, side: str, is_final: bool) -> Objective | None:
        if enough := self._first(side, "met", "wins"):
            return enough
        required = [each for each in self._own(side) if each.required]
        if not required or self._unmet(side):
            return None
        if deeds := [each for each in required if not isinstance(each, Protect)]:
            return deeds[-1]
        # Protecting someone is only a condition of winning, where there is anything else to win by.
        rivals_score = any(self._can_score(other) for other in self._sides if other != side)
        return (
            required[0]
            if is_final and not rivals_score and not any(e.wins for e in self._own(side))
            else None
        )

    def _deeds(self, side: str, winning: Objective) -> str:
        """Unless one was enough, a side has won by all the deeds that were required of it."""
        met = (each for each in self._own(side) if each.required and not isinstance(each, Protect))
        others = [] if winning.wins else [each for each in met if each != winning and not each.secret]
        return "; ".join(map(self._title, (*others, winning)))

    def _unmet(self, side: str) -> bool:
        return any(
            each.required and self._status(each, side) not in ("met", *["open"] * isinstance(each, Protect))
            for each in self._own(side)
        )

    def _is_a_draw(self, objective: Objective) -> bool:
        return (
            isinstance(objective, Escort)
            and objective.draw_if_destroyed
            and is_destroyed(self._scene, objective)
            and all(self._status(objective, side) == "failed" for side in sides_after(self._scene, objective))
        )

    def _on_points(self, sides: list[str]) -> Verdict | None:
        ranked = sorted(((self._scores.get(side, 0), side) for side in sides), reverse=True)
        runner_up = ranked[1][0] if len(ranked) > 1 else 0
        if not ranked or ranked[0][0] <= runner_up:
            return None
        points, side = ranked[0]
        return self._about_scores(
            Verdict(side, "Points", f"The {side} win on points, {points} to {runner_up}.")
        )

    def _about_scores(self, verdict: Verdict) -> Verdict:
        has_secret_points = any(
            each.secret and points_of(each, tally_of(self._progress.of(each.id), side))
            for each in self._objectives
            for side in self._sides
        )
        return replace(verdict, public_how=_bare(verdict.winner)) if has_secret_points else verdict

    def _because(self, winner: str | None, objective: Objective, how: str, cause: str = "") -> Verdict:
        return Verdict(
            winner, cause or self._title(objective), how, _bare(winner) if objective.secret else None
        )

    def _own(self, side: str) -> list[Objective]:
        return [each for each in self._objectives if each.side in (None, side)]

    def _first(self, side: str, status: Status, flag: str) -> Objective | None:
        flagged = (each for each in self._own(side) if getattr(each, flag))
        return next((each for each in flagged if self._status(each, side) == status), None)

    def _status(self, objective: Objective, side: str) -> Status:
        return tally_of(self._progress.of(objective.id), side).status

    def _can_score(self, side: str) -> bool:
        return any(map(_scores, self._own(side)))

    def _title(self, objective: Objective) -> str:
        return title_of(self._scene, objective).rstrip(".!")


def _bare(winner: str | None) -> str:
    return f"The {winner} win." if winner else "Nobody wins."
