"""Who shares a view: the GM, each side, and the public."""

from typing import Literal, NamedTuple

from combat.engine.commands import Actor
from combat.engine.state import PARTY


class Audience(NamedTuple):
    """The public knows what `side` knows, without its private sheets. `lifted` is the public without fog."""

    kind: Literal["gm", "side", "public", "lifted"]
    side: str = PARTY

    @property
    def is_gm(self) -> bool:
        return self.kind == "gm"

    def owns(self, side: str) -> bool:
        return self.is_gm or (self.kind == "side" and self.side == side)


GM_AUDIENCE = Audience("gm")
PUBLIC = Audience("public")
LIFTED = Audience("lifted")


def audience_of(actor: Actor) -> Audience:
    if actor.role == "player":
        return Audience("side", actor.side or PARTY)
    return GM_AUDIENCE if actor.is_gm else LIFTED if actor.sees_through_fog else PUBLIC
