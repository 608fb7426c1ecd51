"""The commit log of one of a campaign's encounters, which keeps the party in it as the roster has them."""

from collections.abc import Callable
from typing import Any

from combat.engine.commands import ROSTER, Actor
from combat.engine.state import State
from combat.service import CommitLog, Moment
from vtt.campaigns.models import Campaign, CampaignEncounter
from vtt.play.drafts import PartyLookup
from vtt.play.seated import with_seats
from vtt.play.tokens import Tokens


class CampaignLog(CommitLog):
    def __init__(self, encounter: int, on_commit: Callable[[Moment], None] = lambda moment: None) -> None:
        row = CampaignEncounter.objects.filter(encounter=encounter).select_related("campaign").first()
        self._party = PartyLookup(row.campaign, row.enrolled) if row and row.is_draft else None
        self._fight = row if row and not row.is_draft else None
        super().__init__(encounter, on_commit)

    @property
    def is_draft(self) -> bool:
        return self._party is not None

    def submit(
        self,
        actor: Actor,
        command_id: str,
        command: dict[str, Any],
        check: Callable[[Moment], None] = lambda moment: None,
        only_after: Moment | None = None,
    ) -> str | None:
        """An undo or a redo goes back to before the roster's latest changes too, so those are sent again.

        A character who is added may come from a list that was loaded before some of them.
        """
        refused = super().submit(actor, command_id, with_seats(self.encounter, command), check, only_after)
        may_lag = refused is None and command.get("do") in ("undo", "redo", "add_units")
        if may_lag and self._fight and Campaign.objects.filter(current=self.encounter).exists():
            Tokens(self._fight, self).follow()
        return refused

    def look_up_the_party(self) -> None:
        """Show a draft again, if the party has changed. Nothing is stored."""
        head = self.head
        if (state := self._filled_in(head.stored.state)) != head.state:
            self._advance(Moment(head.number, head.key, head.stored, (), state))

    def _filled_in(self, stored: State[Any]) -> State[Any]:
        return self._party.filled_in(stored) if self._party else stored

    def _to_store(self, before: State[Any], after: State[Any]) -> State[Any]:
        return self._party.to_store(before, after) if self._party else after


def before_a_character_leaves(campaign: Campaign) -> None:
    """Format 1 kept copies in its drafts, and only the roster says whose they are. This makes references of them."""
    for draft in campaign.encounters.filter(is_draft=True):
        commit_log = CampaignLog(draft.encounter_id)
        stored, shown = commit_log.head.stored.state.units, commit_log.head.state.units
        plain = [key for key, unit in stored.items() if unit.roster_revision is None]
        if any(key not in shown or shown[key].roster_revision is not None for key in plain):
            commit_log.send(ROSTER, {"do": "follow_roster"})
