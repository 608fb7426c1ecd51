"""Who is at a table, in this process and in others."""

from time import monotonic

from msgspec import Struct

from vtt.access.links import CampaignAccess
from vtt.live.messages import Person, PresenceMessage

REPEAT_SECONDS = 4
# A process that was killed never reports that its sockets have gone.
_FORGET_SECONDS = 3.5 * REPEAT_SECONDS


class PresenceCount(Struct, frozen=True):
    seats: frozenset[str] = frozenset()
    watching: int = 0


class Presence:
    def __init__(self) -> None:
        self._elsewhere: dict[str, tuple[PresenceCount, float]] = {}

    def receive(self, process: str, count: PresenceCount) -> bool:
        """Returns True if that process is new here, and so has yet to be sent our count."""
        is_new = process not in self._elsewhere
        self._elsewhere[process] = count, monotonic()
        if count == PresenceCount():
            del self._elsewhere[process]
        return is_new and process in self._elsewhere

    def messages(
        self, campaign_access: CampaignAccess, here: PresenceCount
    ) -> tuple[PresenceMessage, PresenceMessage]:
        """Returns one message for the GM, and one for everyone else."""
        cutoff = monotonic() - _FORGET_SECONDS
        self._elsewhere = {process: heard for process, heard in self._elsewhere.items() if heard[1] > cutoff}
        counts = [here, *(count for count, _ in self._elsewhere.values())]
        seats = {seat for count in counts for seat in count.seats}
        people = tuple(
            Person(actor.seat, actor.name, actor.role, actor.side, actor.seat in seats)
            for actor in campaign_access.actors.values()
            if actor.role != "spectator"
        )
        watching = sum(count.watching for count in counts)
        return PresenceMessage(people, watching, campaign_access.notices), PresenceMessage(
            people, None, campaign_access.notices
        )
