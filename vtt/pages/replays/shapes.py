"""What the replay page is told before it fetches the replay itself."""

from msgspec import Struct


class Viewpoint(Struct, frozen=True):
    label: str
    page: str
    current: bool


class ReplayBoot(Struct, frozen=True):
    """Paths on this server: `data` is the replay as JSON, `log` its Markdown, and `fork` and `back` are where those
    lead.

    `others` lists the campaign's replays. `share` is this page's address for other people. A GM can choose
    one of the `viewpoints`. `delay` is in seconds.
    """

    data: str
    log: str
    back: str
    back_label: str
    others: str | None = None
    share: str | None = None
    fork: str | None = None
    csrf: str = ""
    viewpoints: tuple[Viewpoint, ...] = ()
    delay: int = 0
