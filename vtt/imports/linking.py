"""Keeping a Lancer campaign's sheets in step with its content, and with the abilities attached to its items."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import Q

from combat.engine.refusals import Refusal
from combat.engine.sheets.applying import plain
from vtt.campaigns.models import Campaign, LibraryAbility, RosterEntry
from vtt.campaigns.signals import announce
from vtt.formats.lancer.compendium import GAME, Compendium
from vtt.imports.cleanup import IMPORTING
from vtt.imports.packs import content_of
from vtt.play import characters, history
from vtt.play.attached import attacher
from vtt.play.tokens import on_the_table


def sheet_linker(campaign: Campaign) -> Callable[[Any], Any]:
    """It gives a sheet its items' ids if it lacks them, and what is attached to those items."""
    if campaign.game != GAME:
        return lambda sheet: sheet
    # This loads the game's rules, which another game's campaign has no need of.
    from vtt.formats.lancer.earlier_sheets import with_ids

    with_attached, compendium = attacher(campaign), cache(lambda: Compendium(content_of(campaign)))

    def linked(sheet: Any) -> Any:
        try:
            changed = with_ids(sheet, compendium())
            return with_attached(sheet if changed == sheet else campaign.ruleset.read_sheet(plain(changed)))
        except Refusal:
            # A damaged pack.
            return sheet

    return linked


def link_roster(campaign: Campaign, reason: str) -> None:
    """Sheets in the bin too, so that they are right when they come back."""
    if campaign.game != GAME:
        return
    linked = sheet_linker(campaign)
    imported = Q(sheet__contains="Mount ") | Q(sheet__contains="licence level") | Q(sheet__contains='"path":')
    behind: dict[RosterEntry, Callable[[Any], Any]] = {}
    for entry in campaign.roster.filter(imported | Q(sheet__regex='"item":"[^"]')):
        if linked(sheet := history.sheet_of(entry)) != sheet:
            behind[entry] = linked
    if behind:
        characters.change_sheets(campaign, behind, reason=reason, author="")


def follow_attachments(campaign: Campaign, reason: str) -> None:
    """After a change to what is attached: the roster, the fight on the table, and any draft that is open."""
    with history.locked(campaign):
        link_roster(campaign, reason)
        if tokens := on_the_table(campaign):
            tokens.follow()
        announce(campaign.pk)


def follow_ability(row: LibraryAbility) -> None:
    """After it has been changed, put in the bin or brought back."""
    if row.items:
        follow_attachments(row.campaign, f"“{row.name}” changed in the library")


def link_earlier_rosters() -> None:
    """For a server that starts on sheets of format 1, whose pilots have no ids."""
    campaigns = Campaign.objects.filter(game=GAME, roster__format=1).exclude(origin__startswith=IMPORTING)
    for campaign in campaigns.distinct():
        link_roster(campaign, "Its items were automated")
