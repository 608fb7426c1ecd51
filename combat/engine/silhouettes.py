"""The shapes that stand for units, and choosing a fitting one for a sheet that names none.

`silhouettes.json` lists them by group, under their names in the Game Icons set, each with the words that suggest it.
Sheets store these names, so none may be removed.
"""

import re
import zlib
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta

from combat.engine.belongings import Belongings

SILHOUETTES = msgspec.json.decode(
    Path(__file__).with_suffix(".json").read_bytes(), type=dict[str, dict[str, str]]
)

if TYPE_CHECKING:
    SilhouetteOrBlank = str
else:
    SilhouetteOrBlank = Literal[("", *(name for group in SILHOUETTES.values() for name in group))]


class SheetWithSilhouette(Belongings, frozen=True, kw_only=True):
    silhouette: Annotated[
        SilhouetteOrBlank,
        Meta(
            title="Silhouette",
            description="Its token shows this unless it has a picture. Blank for one that fits its name and kind.",
            extra_json_schema={"editor": "silhouette"},
        ),
    ] = ""


class Role(NamedTuple):
    """A name may suggest any silhouette in the `groups`. One that suggests none gets one of the `usual`."""

    usual: tuple[str, ...]
    groups: tuple[str, ...] = ()


_MECHS = ("Mechs",)
PERSON = Role(
    ("light-helm", "bandit", "cowled", "cyborg-face", "eyepatch", "stahlhelm", "full-motorcycle-helmet"),
    ("People", "Creatures"),
)
SPACER = Role(("astronaut-helmet", "full-motorcycle-helmet", "hazmat-suit"), PERSON.groups)
BEAST = Role(("direwolf", "alien-bug", "velociraptor", "praying-mantis"), ("Creatures",))
CROWD = Role(("person", "hooded-figure", "bully-minion", "swordman"), PERSON.groups)
SUIT = Role(("space-suit", "robot-helmet"), _MECHS)
SMALL_MECH = Role(("spider-bot", "mono-wheel-robot", "space-suit"), _MECHS)
MECH = Role(("battle-mech", "mecha-head", "mecha-mask", "robot-helmet", "walking-scout"), _MECHS)
LARGE_MECH = Role(("robot-golem", "missile-mech", "metal-golem-head", "tracked-robot"), _MECHS)
HUGE_MECH = Role(("megabot", "overlord-helm"), _MECHS)
FLIER = Role(("starfighter", "jet-fighter", "interceptor-ship"), ("Vehicles",))
VEHICLE = Role(("jeep", "apc", "truck"), ("Vehicles", "Devices"))
TANK = Role(("battle-tank", "tank", "great-war-tank"), ("Vehicles",))
TURRET = Role(("turret", "sentry-gun", "autogun"), ("Devices",))
DRONE = Role(("delivery-drone", "nano-bot"), ("Devices",))
OBJECT = Role(("cargo-crate",), ("Devices",))


@lru_cache(maxsize=2048)
def fitting_silhouette(name: str, role: Role) -> str:
    """Numbers are ignored, so that "Raider 1" and "Raider 2" look alike while other kinds tend to differ."""
    words = re.findall(r"[^\W\d_]+", name.casefold())
    # In "pirate captain", the last word says most.
    for word in reversed(words):
        for group in role.groups:
            for silhouette, suggested_by in SILHOUETTES[group].items():
                if not {word, word.removesuffix("s")}.isdisjoint(suggested_by.split()):
                    return silhouette
    return role.usual[zlib.crc32(" ".join(words).encode()) % len(role.usual)]
