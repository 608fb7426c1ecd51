"""The points of a drawing, as a socket sends them and an archive holds them."""

from typing import Annotated

from msgspec import Meta

MOST_POINTS = 200

# An axial coordinate, in hundredths of a hex.
_Coordinate = Annotated[int, Meta(ge=-(10**8), le=10**8)]
Points = Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Meta(min_length=2, max_length=MOST_POINTS)]
