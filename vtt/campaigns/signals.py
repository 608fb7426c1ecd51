"""How open tables hear of a change to a campaign at once. Without this they would hear at their next poll."""

from django.dispatch import Signal

# Sent with `campaign`, an id, possibly inside a transaction that has yet to commit.
campaign_changed = Signal()


def announce(campaign: int) -> None:
    """Call this after `update()` or a bulk write, for which Django sends no signal of its own."""
    campaign_changed.send(None, campaign=campaign)
