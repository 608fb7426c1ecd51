"""Draw the manual's diagram of patterns from the geometry that the referee uses.

python -m scripts.draw_patterns
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from combat.hexes.coords import ORIGIN, Hex
from combat.hexes.footprints import footprint
from combat.hexes.patterns import Pattern, burst
from combat.kit.areas import Placement, Spread, outline

TARGET = Path(__file__).parents[1] / "docs" / "rules" / "patterns.svg"

_RADIUS = 5
_HEX = 10
_WIDTH, _HEIGHT = 210, 205
_COLUMNS = 4
_GROUND, _PATTERN, _ORIGIN, _USER = "#222c38", "#e8833a", "#ffd9a0", "#3fa9f5"


class Figure(NamedTuple):
    title: str
    user: tuple[Hex, ...]
    spread: Spread
    placement: Placement = Placement()

    @property
    def hexes(self) -> tuple[Hex, ...]:
        if self.spread.pattern.shape == "burst":
            return burst(self.user, self.spread.pattern.size)
        return outline(self.user, self.spread, self.placement)

    @property
    def origin(self) -> Hex | None:
        """Where cover and sight run from, when that is not the user."""
        return None if self.spread.range is None else self.placement.origin or self.placement.aim


def _figures() -> list[Figure]:
    west = Hex(-3, 1)
    small, large = footprint(west, 1), footprint(west, 2)
    cone, line = Pattern("cone", 5), Pattern("line", 7)
    return [
        Figure("Line 7", small, Spread(line), Placement(aim=Hex(4, -2))),
        Figure("Cone 5", small, Spread(cone), Placement(origin=west.step(0), direction=0)),
        Figure("Blast 2, Range 5", small, Spread(Pattern("blast", 2), 5), Placement(aim=Hex(2, -1))),
        Figure("Burst 2", (ORIGIN,), Spread(Pattern("burst", 2))),
        Figure(
            "Cone 3, Range 4", small, Spread(Pattern("cone", 3), 4), Placement(origin=Hex(1, 1), direction=1)
        ),
        Figure("Cone 5 from size 2", large, Spread(cone), Placement(origin=Hex(-1, 0), direction=0)),
        Figure(
            "Symmetric Cone 5",
            footprint(Hex(-3, 0), 1),
            Spread(cone, symmetric_cones=True),
            Placement(origin=Hex(-2, 0), direction=0),
        ),
        Figure("Burst 2 from size 4", footprint(ORIGIN, 4), Spread(Pattern("burst", 2))),
    ]


def _drawn(figure: Figure) -> Iterator[str]:
    fills = dict.fromkeys(ORIGIN.within(_RADIUS), _GROUND) | dict.fromkeys(figure.hexes, _PATTERN)
    fills |= dict.fromkeys(figure.user, _USER) | ({figure.origin: _ORIGIN} if figure.origin else {})
    for colour in dict.fromkeys(fills.values()):
        centres = [
            (_HEX * math.sqrt(3) * (at.q + at.r / 2), _HEX * 1.5 * at.r)
            for at in fills
            if fills[at] == colour
        ]
        shapes = "".join(f"M{x:.1f} {y - 9:.0f}l7.8 4.5v9l-7.8 4.5l-7.8-4.5v-9z" for x, y in centres)
        yield f'<path fill="{colour}" d="{shapes}"/>'
    yield f'<text y="104">{figure.title}: {len(figure.hexes)} hexes</text>'


def diagram() -> str:
    figures = _figures()
    width, height = _WIDTH * _COLUMNS, _HEIGHT * math.ceil(len(figures) / _COLUMNS) + 10
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img"'
        ' font-family="sans-serif" font-size="13" text-anchor="middle" fill="#e6edf3">',
        "<title>Lines, cones, blasts and bursts on hexes</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="#11171f"/>',
    ]
    for index, figure in enumerate(figures):
        row, column = divmod(index, _COLUMNS)
        lines += [
            f'<g transform="translate({_WIDTH * column + _WIDTH // 2} {_HEIGHT * row + 96})">',
            *_drawn(figure),
            "</g>",
        ]
    return "\n".join([*lines, "</svg>", ""])


if __name__ == "__main__":
    TARGET.write_text(diagram(), encoding="utf-8")
