"""The abilities of a campaign's library that are attached to items, as they reach a sheet."""

from collections.abc import Callable
from typing import Any

from combat.abilities.definition.ability import Ability
from combat.engine.refusals import Refusal
from combat.engine.sheets.applying import plain
from vtt.campaigns.models import Campaign


def attacher(campaign: Campaign) -> Callable[[Any], Any]:
    """It gives a sheet today's copy of what is attached to its items, and takes away any other copy."""
    game, attached = campaign.ruleset, dict[str, list[Ability]]()
    for row in campaign.abilities.not_binned().exclude(items=[]):
        ability = row.ability
        for item in row.items:
            attached.setdefault(item, []).append(ability)

    def with_attached(sheet: Any) -> Any:
        changed = game._with_attached(sheet, attached)
        try:
            return sheet if changed is sheet else game.read_sheet(plain(changed))
        except Refusal:
            # An ability needs a counter that this sheet lacks.
            return sheet

    return with_attached
