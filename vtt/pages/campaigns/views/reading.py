"""A sheet as it is read: its page in the roster, and the changes that are made without opening its form."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.urls import NoReverseMatch, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from combat.abilities.definition.sheet import AbilitySheet
from combat.abilities.sheet_changes import SheetChange, changed
from combat.engine.commands import GM
from combat.engine.refusals import Refusal
from combat.projection.sheets import belongings_of, full_sheet
from combat.scenarios.errors import BadInput
from vtt.access.links import access_for, seat_for
from vtt.access.visitors import gm_page, gm_seat, table_path, token_for
from vtt.campaigns.models import Campaign, RosterEntry, Seat
from vtt.pages.abilities.requests import posted
from vtt.pages.campaigns.shapes import BelongingsChanged, Member, ReadSheetPage
from vtt.pages.tables.views import boot_of
from vtt.play import characters, lobby, quotas, roster
from vtt.play.tokens import on_the_table


def member_of(entry: RosterEntry, seat: Seat | None, token: str) -> Member:
    player = entry.seat.name if entry.seat else None
    if seat is None or not (seat.is_gm or entry.seat == seat):
        return Member(entry.source, player)

    def page(for_gm: str, for_player: str) -> str:
        route, place = (for_gm, entry.campaign_id) if seat.is_gm else (for_player, token)
        return reverse(route, args=[place, entry.pk])

    return Member(
        unit=entry.source,
        player=player,
        edit=page("sheet", "own_sheet"),
        rest=reverse("own_rest", args=[token, entry.pk]) if entry.is_character else page("rest", ""),
        history=page("sheet_history", "own_history"),
        change=reverse("change_sheet", args=[token, entry.pk]),
    )


def way_back(request: HttpRequest, seat: Seat, entry: RosterEntry) -> str:
    """Where the form's Save and Cancel lead. Its address names the `unit` if it was opened from the table."""
    unit = request.GET.get("unit")
    if unit is None and seat.is_gm:
        return entry.get_absolute_url() if entry.pk else reverse("roster", args=[entry.campaign_id])
    try:
        table = reverse("pinned_table", args=["play", token_for(request, seat), request.GET.get("pin", "")])
    except NoReverseMatch:
        table = table_path(request, seat)
    unit = unit or (_unit_at_the_table(entry) if entry.pk else None)
    return f"{table}#{urlencode({'sheet': unit})}" if unit else table


def _unit_at_the_table(entry: RosterEntry) -> str | None:
    if (tokens := on_the_table(entry.campaign)) is None:
        return entry.source if entry.is_character else None
    return unit.id if (unit := tokens.unit_of(entry)) else None


@gm_page
@require_safe
def page(request: HttpRequest, campaign: Campaign, entry: int) -> HttpResponse:
    """A character who is in the lobby or the fight is followed over the table's socket, which its rolls need."""
    found = get_object_or_404(campaign.roster.not_binned(), pk=entry)
    seat = gm_seat(request, campaign.pk)
    token, unit = token_for(request, seat), _unit_at_the_table(found)
    if unit and campaign.current_id is None:
        lobby.open_lobby(campaign)
    access = access_for("play", token, session=request.session.session_key) if unit else None
    scene = roster.scene_with(found, characters.current_sheet(found))
    sheet = full_sheet(scene, GM, found.source, with_rolls=False)
    data = ReadSheetPage(sheet, member_of(found, seat, token), get_token(request), unit if access else None)
    boot = access and boot_of(request, campaign, access, "play")
    context = msgspec.to_builtins({"page": data, "boot": boot})
    return render(request, "campaigns/read_sheet.html", context | {"campaign": campaign, "entry": found})


@never_cache
@require_POST
def change(request: HttpRequest, token: str, entry: int) -> HttpResponse:
    """A refusal is an ordinary answer, and brings the sheet as it is now."""
    if (seat := seat_for(token, request.session.session_key)) is None:
        raise Http404
    campaign, game = seat.campaign, seat.campaign.ruleset
    theirs = campaign.roster.not_binned() if seat.is_gm else campaign.characters.filter(seat=seat)
    found = get_object_or_404(theirs, pk=entry)
    if not issubclass(game.sheet_type, AbilitySheet):
        raise Http404

    def apply(sheet: Any) -> Any:
        after = game.read_sheet(roster.plain(changed(sheet, posted(request, SheetChange))))  # type: ignore[arg-type]
        growth = len(msgspec.json.encode(after)) - len(msgspec.json.encode(sheet))
        if growth > quotas.SMALL_EDIT and (no_room := quotas.refusal(campaign, growth, seat)):
            raise Refusal("no_room", no_room)
        return after

    refused = None
    try:
        characters.change_sheet(found, apply, reason="Changed on the sheet", author=seat.name)
    except (Refusal, BadInput) as refusal:
        text = str(refusal)
        refused = text.partition(": ")[2] if text.startswith("sheet.") else text
    unit = roster.scene_with(found, characters.current_sheet(found)).unit(found.source)
    reply = BelongingsChanged(belongings_of(unit, with_notes=True), refused)
    return HttpResponse(msgspec.json.encode(reply), content_type="application/json")
