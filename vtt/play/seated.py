"""The seats that a whisper may name. A fight knows only their keys, so each whisper is handed their names."""

from typing import Any

from django.db.models import Q

from vtt.campaigns.models import Campaign, Seat


def with_seats(encounter: int, command: dict[str, Any]) -> dict[str, Any]:
    """Whatever a sender gave as `seats` is dropped, so nobody can put a false name in the log."""
    if command.get("do") != "say":
        return command
    said = {key: value for key, value in command.items() if key != "seats"}
    if not (said.get("to") or str(said.get("text")).lstrip().startswith("/")):
        return said
    campaigns = Campaign.objects.filter(Q(lobby=encounter) | Q(encounters__encounter=encounter))
    actors = (seat.actor for seat in Seat.objects.filter(campaign__in=campaigns).order_by("pk"))
    return said | {"seats": [{"seat": each.seat, "name": each.name, "side": each.side} for each in actors]}
