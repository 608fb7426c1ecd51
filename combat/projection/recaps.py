"""Damage, hits and luck for each unit, counted from the log as one audience read it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from combat.engine.log import Entry
from combat.projection.audiences import Audience
from combat.projection.lines import is_shared, witness_of


class Blow(NamedTuple):
    """An attack roll, or with `hit` None a loss. `attacker` and `chance` are None where they were secret."""

    round: int
    attacker: str | None
    target: str
    hit: bool | None = None
    critical: bool = False
    chance: float | None = None
    amount: int = 0


class Fighter(NamedTuple):
    id: str
    name: str
    side: str
    defeated: bool = False


class Score(Struct, frozen=True):
    """`luck` is its hits less those that the odds promised, over the attacks whose chance is known."""

    unit: str
    name: str
    side: str
    defeated: bool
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
    scores: tuple[Score, ...]
    losses: tuple[Losses, ...]


class Scorer:
    """Reads one fight's entries in order."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        # A loss names its attacker whether or not that was seen. Only the roll before it says if it was.
        self._last_attacker: dict[str, str | None] = {}

    def blows(self, entries: Sequence[Entry], round_number: int) -> Iterator[Blow]:
        for entry in entries:
            if not (entry.attack or entry.harm) or not is_shared(entry, self._audience):
                continue
            witness = witness_of(entry, self._audience)
            if attack := entry.attack:
                odds = attack.odds
                attacker = None if odds.attacker in witness.unseen_units else odds.attacker
                is_open = not witness.unseen_units and odds.target not in witness.guarded_units
                chance = odds.chance if is_open else None
                self._last_attacker[odds.target] = attacker
                yield Blow(round_number, attacker, odds.target, attack.hit, attack.critical, chance)
            if harm := entry.harm:
                attacker = harm.attacker if harm.attacker == self._last_attacker.get(harm.target) else None
                yield Blow(round_number, attacker, harm.target, amount=harm.amount)


def recap_of(fighters: Sequence[Fighter], blows: Sequence[Blow], last_round: int) -> Recap:
    sides = {fighter.id: fighter.side for fighter in fighters}
    struck: defaultdict[str | None, list[Blow]] = defaultdict(list)
    taken: Counter[str] = Counter()
    lost: Counter[tuple[str | None, int]] = Counter()
    for blow in blows:
        struck[blow.attacker].append(blow)
        taken[blow.target] += blow.amount
        lost[sides.get(blow.target), max(1, blow.round)] += blow.amount
    rounds = range(1, max(1, last_round, *(blow.round for blow in blows)) + 1)
    order = list(dict.fromkeys(sides.values()))
    scores = [_score(fighter, struck[fighter.id], taken[fighter.id]) for fighter in fighters]
    return Recap(
        scores=tuple(sorted(scores, key=lambda score: (order.index(score.side), -score.dealt))),
        losses=tuple(Losses(side, tuple(accumulate(lost[side, each] for each in rounds))) for side in order),
    )


def _score(fighter: Fighter, blows: Sequence[Blow], taken: int) -> Score:
    attacks = [blow for blow in blows if blow.hit is not None]
    surprises = [bool(blow.hit) - blow.chance for blow in attacks if blow.chance is not None]
    return Score(
        *fighter,
        attacks=len(attacks),
        hits=sum(bool(blow.hit) for blow in attacks),
        criticals=sum(blow.critical for blow in attacks),
        dealt=sum(blow.amount for blow in blows),
        taken=taken,
        luck=(round(sum(surprises), 1) or 0.0) if surprises else None,
    )
