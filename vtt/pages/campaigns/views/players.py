"""Seats and links: the Players tab, and the invite's own page."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from combat.engine.commands import GM
from combat.service import CommitLog, submit
from vtt.access.cookies import remember_link
from vtt.access.joining import count_seat, why_no_seat
from vtt.access.sign_ins import account_seats, holds
from vtt.access.visitors import gm_page, gm_seat, owns, seats_of
from vtt.campaigns.models import Campaign, Seat, new_token
from vtt.pages.campaigns.forms import PLAYER_HAS_LEFT, SeatForm
from vtt.play import lobby, roster


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.not_binned().filter(invite=token).first()
    if campaign is None:
        return render(request, "tables/dead_link.html", status=404)
    form, limit = SeatForm(request, campaign), why_no_seat(request, campaign)
    if not limit and form.is_valid():
        seat = campaign.seats.create(name=form.cleaned_data["name"])
        count_seat(request, campaign)
        return remember_link(request, redirect(seat), seat.token)
    held = seats_of(request).filter(campaign=campaign)
    context = {"campaign": campaign, "form": form, "held": held, "limit": limit}
    return render(request, "campaigns/join.html", context)


def _in_charge_of(request: HttpRequest, campaign: Campaign) -> list[Seat]:
    """The seats whose links the visitor may see and change. A co-GM has the players' and their own."""
    own = gm_seat(request, campaign.pk)
    manages_all = owns(request, campaign) or own == campaign.first_gm_seat
    return [seat for seat in campaign.seats.all() if manages_all or seat == own or not seat.is_gm]


def _seat(request: HttpRequest, campaign: Campaign, pk: int, *, except_first_gm: bool = False) -> Seat:
    seat = get_object_or_404(campaign.seats, pk=pk)
    if seat not in _in_charge_of(request, campaign) or (except_first_gm and seat == campaign.first_gm_seat):
        raise Http404
    return seat


@gm_page
@require_safe
def listing(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = {
        "campaign": campaign,
        "in_charge": _in_charge_of(request, campaign),
        "by_account": account_seats(request.user).filter(campaign=campaign),
    }
    return render(request, "campaigns/players.html", context)


@gm_page
def seat_page(request: HttpRequest, campaign: Campaign, seat: int) -> HttpResponse:
    found = _seat(request, campaign, seat)
    form = SeatForm(request, campaign, found)
    form.fields["name"].label = "Name"
    form.fields["name"].widget.attrs.update(autofocus=False, autocomplete="off")
    if form.is_valid():
        found.name = form.cleaned_data["name"]
        found.save(update_fields=["name"])
        lobby.refresh(campaign)
        return redirect("players", campaign.pk)
    # The link of the account's own seat outlasts a sign-in, so it is shown only when it is asked for.
    hides_link = holds(request.user, found) and "link" not in request.GET
    context = {"campaign": campaign, "seat": found, "form": form, "hides_link": hides_link}
    return render(request, "campaigns/seat.html", context)


@gm_page
@require_POST
def assign(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Each choice comes with the one that the page showed, so only what this GM changed is stored."""
    seats = {seat.key: seat for seat in campaign.seats.all()}
    for entry in campaign.characters:
        key, was = (request.POST.get(f"{field}-{entry.pk}", "") for field in ("seat", "was"))
        now = entry.seat.key if entry.seat else ""
        if key in (was, now):
            continue
        if key and key not in seats:
            messages.error(request, f"{entry}: {PLAYER_HAS_LEFT}")
        elif now and now != was:
            messages.error(request, f"Someone else has just given {entry} to {entry.seat}. Choose again.")
        else:
            roster.assign(entry, seats.get(key))
            messages.success(request, f"{entry.seat or 'Any player'} plays {entry}.")
    return redirect("players", campaign.pk)


@gm_page
@require_POST
def change_role(request: HttpRequest, campaign: Campaign, seat: int) -> HttpResponse:
    found = _seat(request, campaign, seat, except_first_gm=True)
    is_own = found == gm_seat(request, campaign.pk)
    found.role = Seat.Role.GM if request.POST.get("role") == Seat.Role.GM else Seat.Role.PLAYER
    found.save(update_fields=["role"])
    messages.success(request, f"{found} is now a {'co-GM' if found.is_gm else 'player'}.")
    return redirect("home") if is_own else redirect("players", campaign.pk)


@gm_page
@require_POST
def replace_link(request: HttpRequest, campaign: Campaign, seat: int) -> HttpResponse:
    found = _seat(request, campaign, seat)
    is_own = found == gm_seat(request, campaign.pk)
    found.token = new_token()
    found.save(update_fields=["token"])
    messages.success(request, f"{found} has a new link. The old one no longer works.")
    onward = redirect("seat", campaign.pk, found.pk)
    return remember_link(request, onward, found.token) if is_own else onward


@gm_page
@require_POST
def remove(request: HttpRequest, campaign: Campaign, seat: int) -> HttpResponse:
    found = _seat(request, campaign, seat, except_first_gm=True)
    is_own = found == gm_seat(request, campaign.pk)
    with transaction.atomic():
        found.delete()
        if (fight := campaign.current_id) is not None:
            for unit in CommitLog(fight).head.state.units.values():
                if unit.controller == found.key:
                    submit(fight, GM, {"do": "edit_unit", "unit": unit.id, "controller": None})
        lobby.refresh(campaign)
    messages.success(request, f"{found} is removed. To keep them out, replace the invite link too.")
    return redirect("home") if is_own else redirect("players", campaign.pk)


@gm_page
@require_POST
def replace_invite(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    Campaign.objects.filter(pk=campaign.pk).update(invite=new_token())
    messages.success(request, "The invite link is new. Those who have joined keep their seats.")
    return redirect("players", campaign.pk)
