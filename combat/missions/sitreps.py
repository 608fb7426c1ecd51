"""Lancer's six sitreps as missions, with where their zones lie. Every game can play them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from combat.missions.definition import Escort, Hold, Mission, Objective, Reserves, Sitrep

# The id of the unit that Escort and Extraction are about.
OBJECTIVE_UNIT = "objective"

_QUADRANTS = 4


class Spot(NamedTuple):
    """A rectangle's middle, as shares of the way `along` the field from the players' end and `across` it."""

    along: float
    across: float
    length: int
    width: int


class Plan(NamedTuple):
    """The field reaches `radius` steps from its middle, so that the rounds suffice on a map of any size.

    A side with no spots of its own deploys in the objective zone. Without `prize`, an objective unit starts with
    the players. A `fortified` zone gets cover.
    """

    radius: int
    zones: tuple[Spot, ...]
    players: tuple[Spot, ...]
    enemies: tuple[Spot, ...]
    entries: tuple[Spot, ...] = ()
    prize: Spot | None = None
    fortified: bool = False


class ReadyMadeMission(NamedTuple):
    title: str
    summary: str
    rounds: int
    briefing: str
    objective: Callable[[tuple[str, ...]], Objective]
    zone_label: str
    plan: Plan
    reserves: Reserves = Reserves()

    def on(self, zones: Sequence[str]) -> Mission:
        """The mission for the zones with these ids."""
        return Mission(name=self.title, briefing=self.briefing, objectives=(self.objective(tuple(zones)),))

    def label(self, index: int, zones: int) -> str:
        return self.zone_label if zones == 1 else f"{self.zone_label} {chr(ord('A') + index % 26)}"


def _control(zones: tuple[str, ...]) -> Objective:
    bonus = int(len(zones) >= _QUADRANTS)
    return Hold(
        id="control",
        title="Control the zones",
        side=None,
        zones=zones,
        judged="each_round",
        points=1,
        bonus=bonus,
    )


def _extract(zones: tuple[str, ...]) -> Objective:
    return Escort(
        id="extract",
        title="Extract the objective",
        unit=OBJECTIVE_UNIT,
        zones=zones,
        leaves=True,
        draw_if_destroyed=True,
        required=True,
    )


def _gauntlet(zones: tuple[str, ...]) -> Objective:
    return Hold(id="gauntlet", title="Take the position", zones=zones, by="outnumbering", required=True)


def _holdout(zones: tuple[str, ...]) -> Objective:
    return Hold(
        id="holdout", title="Hold the position", zones=zones, by="keeping_out", points=1, required=True
    )


def _recon(zones: tuple[str, ...]) -> Objective:
    return Hold(id="recon", title="Find and hold the true zone", zones=zones, decoys=True, required=True)


_NEAR_END, _FAR_END = (Spot(0, 0.5, 3, 8),), (Spot(1, 0.5, 3, 8),)
_FLANKS = Spot(0.55, 0, 4, 2), Spot(0.55, 1, 4, 2)
_FOUR_ZONES = tuple(Spot(along, across, 4, 4) for across in (0.25, 0.75) for along in (0.3, 0.7))
_LEADING = (
    "It follows the standard move of whoever starts a turn beside it, and halts while both sides touch it. "
    "Leave from the exit while beside it to take it with you. If it is destroyed, nobody wins."
)

SITREPS: dict[Sitrep, ReadyMadeMission] = {
    "control": ReadyMadeMission(
        "Control",
        "Score for each of four zones held as a round ends.",
        6,
        "As each round ends, a side scores 1 for each zone that it has to itself, and 1 more for all four. "
        "The higher score wins. Each side rolls a d6, and the lower deploys first.",
        _control,
        "Zone",
        Plan(16, _FOUR_ZONES, _NEAR_END, _FAR_END),
    ),
    "escort": ReadyMadeMission(
        "Escort",
        "Bring the objective across the map and out.",
        8,
        f"Bring the objective to the exit before time runs out. {_LEADING} The players deploy first.",
        _extract,
        "Exit",
        Plan(12, (Spot(1, 0.5, 4, 6),), _NEAR_END, (Spot(0.7, 0.5, 3, 8),), _FLANKS),
        Reserves(held="half", per_round=1, varies_entry=True),
    ),
    "extraction": ReadyMadeMission(
        "Extraction",
        "Fetch the objective from across the map, and bring it back.",
        10,
        f"Fetch the objective and bring it back before time runs out. {_LEADING} The players deploy first.",
        _extract,
        "Exit",
        Plan(12, (Spot(0, 0.5, 4, 6),), (), _FAR_END, _FLANKS, prize=Spot(0.85, 0.5, 1, 1)),
        Reserves(held="all", per_round=2),
    ),
    "gauntlet": ReadyMadeMission(
        "Gauntlet",
        "Cross the map and outnumber the enemy in their own position.",
        8,
        "When the last round ends, outnumber the enemies inside their position. The GM deploys first.",
        _gauntlet,
        "Position",
        Plan(16, (Spot(0.92, 0.5, 5, 8),), _NEAR_END, (), _FLANKS, fortified=True),
        Reserves(held="half"),
    ),
    "holdout": ReadyMadeMission(
        "Holdout",
        "Keep the enemy out of a position in the middle.",
        6,
        "You have 4 points, less 1 for each enemy inside your position when the last round ends. "
        "You need at least 1. The players deploy first.",
        _holdout,
        "Position",
        Plan(16, (Spot(0.5, 0.5, 10, 5),), (), _NEAR_END + _FAR_END, _FLANKS, fortified=True),
        Reserves(held="half", per_round=2),
    ),
    "recon": ReadyMadeMission(
        "Recon",
        "Find which of four zones is the true one, and hold it.",
        6,
        "Only one zone is the true one. A full action inside a zone tests it. Have the true zone to yourselves "
        "when the last round ends. The players deploy first.",
        _recon,
        "Zone",
        Plan(16, _FOUR_ZONES, _NEAR_END, _FAR_END, _FLANKS),
        Reserves(held="half", per_round=1),
    ),
}
