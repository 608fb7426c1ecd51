"""What the replay page is told before it fetches the replay itself."""

from msgspec import Struct


class Viewpoint(Struct, frozen=True):
    label: str
    page: str
    current: bool


class ReplayBoot(Struct, frozen=True):
    """Paths on this server: `reel` is the replay's data, `log` its Markdown, and `fork` and `back` are where those
    lead.

    `others` lists the campaign's replays. `share` is this page's address for other people. `lenses` are the
    viewpoints that a GM can choose. `delay` is in seconds.
    """

    reel: str
    log: str
    back: str
    back_label: str
    others: str | None = None
    share: str | None = None
    fork: str | None = None
    csrf: str = ""
    lenses: tuple[Viewpoint, ...] = ()
    delay: int = 0
