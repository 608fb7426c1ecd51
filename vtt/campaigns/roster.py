"""A campaign's sheets: taking them in, and copying them into fights."""

from typing import Any

import msgspec

from combat.engine.units import numbered
from vtt.campaigns.models import Campaign, RosterEntry


def stored_sheet(campaign: Campaign, raw: dict[str, Any]) -> str:
    """Raises a `Refusal` that names the field."""
    return msgspec.json.encode(campaign.ruleset.read_sheet(raw)).decode()


def enrol(campaign: Campaign, part: str, name: str, sheet: dict[str, Any], **fields: Any) -> RosterEntry:
    """A name that is taken gets a number. Raises a `Refusal` if the sheet is wrong."""
    name = numbered(name[:76], set(campaign.roster.kept().values_list("name", flat=True)))
    return campaign.roster.create(part=part, name=name, sheet=stored_sheet(campaign, sheet), **fields)
