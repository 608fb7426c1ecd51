"""The Roster tab, and the page on which a GM or a player edits a sheet."""

from typing import Any

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from combat.engine.refusals import Refusal
from vtt.access.visitors import gm_page, gm_seat
from vtt.campaigns.models import Campaign, RosterEntry, Seat
from vtt.maps.models import atomic_with_pictures
from vtt.pages.campaigns.forms import GmSheetForm, SheetForm, editable
from vtt.pages.campaigns.views.reading import way_back
from vtt.pages.campaigns.views.storage import has_room
from vtt.pages.campaigns.views.tiles import tile_of
from vtt.play import characters, crews, history, roster
from vtt.play.logs import before_a_character_leaves


def sheet_form(request: HttpRequest, entry: RosterEntry, *, as_gm: bool) -> SheetForm:
    campaign = entry.campaign
    sheet = entry.values if entry.pk else roster.plain(campaign.ruleset.read_sheet({}))
    saved: dict[str, Any] = {"name": entry.name, "picture": entry.picture, "sheet": sheet}
    if not as_gm:
        form = SheetForm(request, campaign, saved)
        form.player = entry.seat
        return form
    seat = entry.seat.key if entry.seat else ""
    saved |= {"part": entry.part, "seat": seat, "secret_name": entry.secret_name, "notes": entry.notes}
    saved["machine"] = str(entry.machine_id or "")
    return GmSheetForm(request, campaign, saved)


def form_context(request: HttpRequest, seat: Seat, entry: RosterEntry, form: SheetForm) -> dict[str, Any]:
    is_fighting = bool(entry.pk and characters.sheets_on_the_table(entry.campaign, [entry]))
    return {"entry": entry, "form": form, "back": way_back(request, seat, entry), "is_fighting": is_fighting}


def store_sheet(request: HttpRequest, form: SheetForm, entry: RosterEntry, author: Seat) -> bool:
    if not form.is_valid():
        return False
    typed = {field: form.cleaned_data[field] for field in form.saved}
    if "seat" in typed:
        is_played = typed["part"] == RosterEntry.Part.CHARACTER
        typed["seat"] = entry.campaign.seats.filter(key=typed["seat"]).first() if is_played else None
        typed["machine"] = entry.campaign.roster.filter(pk=typed["machine"] or 0).first()
    is_in_lobby = RosterEntry.Part.CHARACTER in (entry.part, typed.get("part"))
    changes_hands = typed.get("seat", entry.seat) != entry.seat
    if not _stored(form, entry, typed, author):
        return False
    game = entry.campaign.ruleset
    for warning in game.sheet_warnings(game.read_sheet(entry.values)):
        messages.warning(request, warning)
    if changes_hands:
        roster.follow_assignment(entry)
    if is_in_lobby:
        roster.spread_changes(entry.campaign)
    return True


def _stored(form: SheetForm, entry: RosterEntry, typed: dict[str, Any], author: Seat) -> bool:
    campaign = entry.campaign
    before = history.sheet_of(entry) if entry.pk else None
    after = campaign.ruleset.read_sheet(msgspec.json.decode(typed["sheet"]))
    if before and not author.is_gm:
        try:
            characters.require_still_dead(entry, after)
        except Refusal as refusal:
            form.add_error(None, refusal.text)
            return False
    if before and entry.is_character and typed.get("part", entry.part) != entry.part:
        before_a_character_leaves(campaign)
    with atomic_with_pictures(), history.locked(campaign):
        if not form.store(entry, **typed):
            return False
        changes = history.changes_to(campaign, before, after) if before else []
        if changes or not before:
            history.record(entry, changes, reason="Edited" if before else "Created", author=author.name)
    return True


@gm_page
@require_safe
def listing(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    entries = campaign.roster.not_binned().select_related("seat")
    tokens = characters.sheets_on_the_table(campaign, entries)
    tiles = [tile_of(entry, tokens.get(entry.pk) or history.sheet_of(entry)) for entry in entries]
    marks = crews.crew_marks(entries)
    tiles = [tile._replace(badges=(*tile.badges, *marks.get(tile.entry.pk, ()))) for tile in tiles]
    parts = [(part, [tile for tile in tiles if tile.entry.part == part]) for part in RosterEntry.Part]
    context = {"campaign": campaign, "parts": parts, "any": bool(tiles), "in_the_fight": tokens}
    return render(request, "campaigns/roster.html", context)


def _edit(request: HttpRequest, entry: RosterEntry) -> HttpResponse:
    form, seat = sheet_form(request, entry, as_gm=True), gm_seat(request, entry.campaign_id)
    back = way_back(request, seat, entry)
    if store_sheet(request, form, entry, seat):
        if "unit" not in request.GET:
            messages.success(request, f"“{form.cleaned_data['name']}” is saved.")
        return redirect(back)
    context = {"campaign": entry.campaign} | form_context(request, seat, entry, form)
    return render(request, "campaigns/sheet.html", context)


@gm_page
def new(request: HttpRequest, campaign: Campaign, part: str) -> HttpResponse:
    if part not in RosterEntry.Part.values:
        raise Http404
    return _edit(request, RosterEntry(campaign=campaign, part=part))


@gm_page
def sheet(request: HttpRequest, campaign: Campaign, entry: int) -> HttpResponse:
    return _edit(request, editable(request, campaign.roster.all(), entry))


@gm_page
@require_POST
def duplicate(request: HttpRequest, campaign: Campaign, entry: int) -> HttpResponse:
    first = get_object_or_404(campaign.roster.not_binned(), pk=entry)
    if not has_room(request, campaign, len(first.sheet)):
        return redirect("roster", campaign.pk)
    fields = {"picture": first.picture, "secret_name": first.secret_name, "notes": first.notes}
    copy = roster.enrol(campaign, first.part, first.name, first.values, **fields)
    return redirect("sheet", campaign.pk, copy.pk)


@gm_page
@require_POST
def sample(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if has_room(request, campaign, campaign.ruleset.demo.stat().st_size):
        roster.enrol_samples(campaign)
    return redirect("roster", campaign.pk)
