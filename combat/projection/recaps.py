"""How the mission went, and each unit's damage, hits and luck, as one audience read them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from combat.engine.log import Entry
from combat.engine.looks import Look
from combat.hexes.scenery import piece_called
from combat.projection.audiences import Audience
from combat.projection.lines import is_shared, witness_of
from combat.projection.views import MissionView


class RecapEvent(NamedTuple):
    """An attack roll, or with `hit` None a loss. `attacker` and `chance` are None where they were secret."""

    round: int
    attacker: str | None
    target: str
    hit: bool | None = None
    critical: bool = False
    chance: float | None = None
    amount: int = 0


class RecapUnit(NamedTuple):
    id: str
    name: str
    side: str
    defeated: bool = False
    look: Look | None = None
    picture: str = ""


class Score(Struct, frozen=True):
    """`luck` is its hits less those that the odds promised, over the attacks whose chance is known.

    A unit that was only ever named in the log has no `look`.
    """

    unit: str
    name: str
    side: str
    defeated: bool
    look: Look | None
    picture: str
    attacks: int
    hits: int
    criticals: int
    dealt: int
    taken: int
    luck: float | None


class Losses(Struct, frozen=True):
    """All the damage that a side had taken by the end of each round, from the first."""

    side: str
    by_round: tuple[int, ...]


class Recap(Struct, frozen=True):
    """`mission` is as it stood at the last commit, with how it was won if the fight was over."""

    scores: tuple[Score, ...]
    losses: tuple[Losses, ...]
    mission: MissionView | None = None


class Scorer:
    """Reads one fight's entries in order."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        # A loss names its attacker whether or not that was seen. Only the roll before it says if it was.
        self._last_attacker: dict[str, str | None] = {}

    def events(self, entries: Sequence[Entry], round_number: int) -> Iterator[RecapEvent]:
        for entry in entries:
            if not (entry.attack or entry.harm) or not is_shared(entry, self._audience):
                continue
            target = entry.attack.odds.target if entry.attack else entry.harm.target if entry.harm else None
            if piece_called(target):
                continue
            witness = witness_of(entry, self._audience)
            if attack := entry.attack:
                odds = attack.odds
                attacker = None if odds.attacker in witness.unseen_units else odds.attacker
                is_open = not witness.unseen_units and odds.target not in witness.guarded_units
                chance = odds.chance if is_open else None
                self._last_attacker[odds.target] = attacker
                yield RecapEvent(round_number, attacker, odds.target, attack.hit, attack.critical, chance)
            if harm := entry.harm:
                attacker = harm.attacker if harm.attacker == self._last_attacker.get(harm.target) else None
                yield RecapEvent(round_number, attacker, harm.target, amount=harm.amount)


def rounds_played(round_number: int, limit: int | None) -> int:
    """The round after the last one begins only for the fight to end in it."""
    return limit if limit is not None and round_number == limit + 1 else round_number


def recap_of(
    units: Sequence[RecapUnit],
    events: Sequence[RecapEvent],
    last_round: int,
    mission: MissionView | None = None,
) -> Recap:
    sides = {unit.id: unit.side for unit in units}
    by_attacker: defaultdict[str | None, list[RecapEvent]] = defaultdict(list)
    taken: Counter[str] = Counter()
    lost: Counter[tuple[str | None, int]] = Counter()
    for event in events:
        by_attacker[event.attacker].append(event)
        taken[event.target] += event.amount
        lost[sides.get(event.target), max(1, event.round)] += event.amount
    rounds = range(1, max(1, last_round, *(event.round for event in events)) + 1)
    order = list(dict.fromkeys(sides.values()))
    scores = [_score(unit, by_attacker[unit.id], taken[unit.id]) for unit in units]
    return Recap(
        scores=tuple(sorted(scores, key=lambda score: (order.index(score.side), -score.dealt))),
        losses=tuple(Losses(side, tuple(accumulate(lost[side, each] for each in rounds))) for side in order),
        mission=mission,
    )


def _score(unit: RecapUnit, events: Sequence[RecapEvent], taken: int) -> Score:
    attacks = [event for event in events if event.hit is not None]
    surprises = [bool(event.hit) - event.chance for event in attacks if event.chance is not None]
    return Score(
        *unit,
        attacks=len(attacks),
        hits=sum(bool(event.hit) for event in attacks),
        criticals=sum(event.critical for event in attacks),
        dealt=sum(event.amount for event in events),
        taken=taken,
        luck=(round(sum(surprises), 1) or 0.0) if surprises else None,
    )
