"""Rests between fights, in one shape for every game: kinds of rest, each with options and what they cost."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic

from msgspec import Struct

from combat.engine.display import Badge
from combat.engine.refusals import Refusal
from combat.engine.state import S

if TYPE_CHECKING:
    from combat.engine.ruleset import Ruleset

# How many times each option is taken, by its id.
Chosen = Mapping[str, int]


class Option(Struct, frozen=True):
    """Something that a rest does `least` to `most` times, each for its `cost`.

    It can be taken only with the option that it `needs`. A `rare` one is folded away, and a `shared` one is
    set for the whole party at once.
    """

    id: str
    label: str
    note: str = ""
    cost: int = 0
    least: int = 0
    most: int = 1
    suggested: int = 0
    needs: str = ""
    rare: bool = False
    shared: bool = False


class Funds(Struct, frozen=True):
    """What pays for options, under its name for one and for several."""

    one: str
    several: str
    amount: int

    def counted(self, number: int) -> str:
        return f"{number} {self.one if number == 1 else self.several}"


class Rest(ABC, Generic[S]):
    """A kind of rest. It is never asked about the dead."""

    id: str
    title: str
    summary: str
    gm_only = False

    def __init__(self, game: "Ruleset[S]") -> None:
        self._game = game

    def why_not(self, sheet: S, by_gm: bool) -> str | None:
        """A sentence, if this sheet cannot take it."""
        return None

    def options(self, sheet: S) -> Sequence[Option]:
        """Only those that apply. The suggested ones can be taken together."""
        return ()

    def funds(self, sheet: S) -> Funds | None:
        return None

    @abstractmethod
    def after(self, sheet: S, chosen: Chosen) -> S:
        """The sheet rested, with the options paid for. They have been checked, and each is in `chosen`."""


class FullRest(Rest[S]):
    """A game's `rested`, under some name."""

    def __init__(
        self, game: "Ruleset[S]", title: str, summary: str, key: str = "full", gm_only: bool = True
    ) -> None:
        super().__init__(game)
        self.id, self.title, self.summary, self.gm_only = key, title, summary, gm_only

    def after(self, sheet: S, chosen: Chosen) -> S:
        return self._game.rested(sheet)


def rests_of(game: "Ruleset[S]", by_gm: bool) -> list[Rest[S]]:
    """The usual one first, and for a GM the most complete last. A game that lists none has one for anybody."""
    summary = "Heals, repairs and rearms at no cost."
    if not (own := game._rests()):
        return [FullRest(game, "Rest", summary, gm_only=False)]
    everything = FullRest(game, "Heal everything", f"{summary} The dead stay dead.", "everything")
    return [rest for rest in (*own, everything) if by_gm or not rest.gm_only]


def why_not(game: "Ruleset[S]", rest: Rest[S], sheet: S, by_gm: bool) -> str | None:
    if game._is_dead(sheet):
        return "No rest raises the dead. Only the GM can bring them back."
    if rest.gm_only and not by_gm:
        return f"Only the GM can give “{rest.title}”."
    return rest.why_not(sheet, by_gm)


def cost_of(options: Iterable[Option], chosen: Chosen) -> int:
    return sum(option.cost * chosen.get(option.id, option.least) for option in options)


def taken(game: "Ruleset[S]", rest: Rest[S], sheet: S, chosen: Chosen, by_gm: bool) -> S:
    """The sheet after the rest, or a `Refusal`. An option that is left out is taken as little as it can be."""
    if reason := why_not(game, rest, sheet, by_gm):
        raise Refusal("cannot_rest", reason)
    options = {option.id: option for option in rest.options(sheet)}
    if unknown := chosen.keys() - options.keys():
        raise Refusal("no_option", f"“{rest.title}” has no option “{min(unknown)}” for this sheet.")
    chosen = {key: chosen.get(key, option.least) for key, option in options.items()}
    for key, option in options.items():
        if not option.least <= chosen[key] <= option.most:
            raise Refusal(
                "out_of_range", f"“{option.label}” takes a whole number from {option.least} to {option.most}."
            )
        if chosen[key] and option.needs and not chosen[option.needs]:
            raise Refusal("needs_option", f"“{option.label}” needs “{options[option.needs].label}” too.")
    funds, cost = rest.funds(sheet), cost_of(options.values(), chosen)
    if funds and cost > funds.amount:
        raise Refusal("cannot_pay", f"That costs {funds.counted(cost)}, with only {funds.amount} to spend.")
    return rest.after(sheet, chosen)


def marks_of(game: "Ruleset[S]", sheet: S) -> tuple[Badge, ...]:
    """What a list of characters must show beside their health."""
    if game._is_dead(sheet):
        return (Badge("Dead", "skull", "danger", "Only the GM can bring them back."),)
    lost = game._lost_parts(sheet)
    return (Badge(f"Lost: {', '.join(lost)}", "broken", "danger"),) if lost else ()
