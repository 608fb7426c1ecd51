"""The page on which a GM or a player chooses a rest and sees what it would do, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect, ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from combat.engine.refusals import Refusal
from combat.engine.rests import Funds, Option, Rest, cost_of, rests_of
from combat.engine.sheets.changes import lines_of
from vtt.access.cookies import remember_link
from vtt.access.links import seat_for
from vtt.access.sign_ins import is_account_token
from vtt.access.visitors import gm_page, gm_seat, table_path
from vtt.campaigns.models import Campaign, RosterEntry, Seat
from vtt.pages.campaigns.views.tiles import Tile, tile_of
from vtt.play import characters, history, rests, results

_METHODS = ("GET", "HEAD", "POST")


class Field(NamedTuple):
    """An option in the form. `value` is as it was typed, and `needs` is another field's name."""

    option: Option
    name: str
    value: str
    needs: str
    price: str


@dataclass
class Resting:
    """One sheet's part of the page. `tile` shows it as the rest would leave it, unless that is refused."""

    plan: rests.Plan
    tile: Tile
    seen: str
    barred: str | None = None
    is_ticked: bool = False
    fields: list[Field] = field(default_factory=list)
    balance: str = ""
    changes: list[str] = field(default_factory=list)
    refusal: str | None = None

    @property
    def rare_fields(self) -> list[Field]:
        return [each for each in self.fields if each.option.rare]

    @property
    def has_rare_choice(self) -> bool:
        return any(self.plan.chosen[each.option.id] for each in self.rare_fields)


@gm_page
@require_http_methods(_METHODS)
def from_roster(request: HttpRequest, campaign: Campaign, entry: int | None = None) -> HttpResponse:
    one = None if entry is None else get_object_or_404(campaign.roster.not_binned(), pk=entry)
    return _respond(request, gm_seat(request, campaign.pk), one, in_lobby=False)


@never_cache
@csrf_exempt
@ensure_csrf_cookie
@require_http_methods(_METHODS)
def from_lobby(request: HttpRequest, token: str, entry: int | None = None) -> HttpResponse:
    """Another site cannot know a link's token, but it can guess an account token."""
    return (csrf_protect(_from_lobby) if is_account_token(token) else _from_lobby)(request, token, entry)


def _from_lobby(request: HttpRequest, token: str, entry: int | None) -> HttpResponse:
    seat = seat_for(token, request.session.session_key)
    if seat is None or (entry is None and not seat.is_gm):
        raise Http404
    theirs = seat.campaign.characters if seat.is_gm else seat.campaign.characters.filter(seat=seat)
    one = None if entry is None else get_object_or_404(theirs, pk=entry)
    return remember_link(request, _respond(request, seat, one, in_lobby=True), token)


def _respond(request: HttpRequest, seat: Seat, one: RosterEntry | None, *, in_lobby: bool) -> HttpResponse:
    campaign, posted = seat.campaign, request.POST if request.method == "POST" else None
    entries = [one] if one else list(campaign.characters)
    back = table_path(request, seat) if in_lobby else reverse("roster", args=[campaign.pk])
    if posted is not None and "bring_back" in posted:
        _bring_back(request, seat, _named(entries, posted["bring_back"]))
        return redirect(request.get_full_path() if "kind" in posted else back)
    if posted is not None and "kind" not in posted:
        return _one_click(request, seat, entries, None if in_lobby else back)

    kinds = rests_of(campaign.ruleset, seat.is_gm)
    wanted = (posted or request.GET).get("kind", kinds[0].id)
    if (rest := next((each for each in kinds if each.id == wanted), None)) is None:
        raise Http404
    if posted and "preview" in posted:
        entry = _named(entries, posted["preview"])
        resting = _resting(entry, characters.current_sheet(entry), rest, seat, posted)
        return render(request, "campaigns/rest_result.html", {"resting": resting})

    tokens = characters.sheets_on_the_table(campaign, entries)
    everyone = [
        _resting(each, tokens.get(each.pk) or history.sheet_of(each), rest, seat, posted) for each in entries
    ]
    error = None
    if posted:
        ticked = [each for each in everyone if each.is_ticked]
        if not ticked:
            error = "Tick at least one character."
        elif any(each.barred or each.refusal for each in ticked):
            error = "Nobody has rested. The reason is given below."
        else:
            refused = rests.take(rest, [each.plan for each in ticked], seat.actor)
            if refused or not in_lobby:
                _report(request, rest.title, [each.plan.entry for each in ticked], refused)
            return redirect(request.get_full_path() if refused else back)
    context = {
        "campaign": campaign,
        "seat": seat,
        "one": one,
        "in_lobby": in_lobby,
        "back": back,
        "kinds": kinds,
        "rest": rest,
        "everyone": everyone,
        "error": error,
        "can_rest": any(not each.barred for each in everyone),
        # A rest sees the wounds of the fight on the table, but not those of one that was put away undecided.
        "waiting": [each for each in results.waiting(campaign) if each.encounter_id != campaign.current_id],
    }
    return render(request, "campaigns/rest.html", context)


def _named(entries: Sequence[RosterEntry], pk: object) -> RosterEntry:
    if (entry := next((each for each in entries if str(each.pk) == pk), None)) is None:
        raise Http404
    return entry


def _resting(
    entry: RosterEntry, sheet: object, rest: Rest[Any], seat: Seat, posted: QueryDict | None
) -> Resting:
    seen, is_ticked = rests.fingerprint(sheet), posted is None or str(entry.pk) in posted.getlist("who")
    if barred := rests.why_barred(entry, rest, sheet, seat.actor):
        return Resting(rests.Plan(entry, {}), tile_of(entry, sheet), seen, barred, is_ticked)

    options, funds = rest.options(sheet), rest.funds(sheet)
    fields = [_field(entry, option, funds, posted if is_ticked else None) for option in options]
    chosen = {each.option.id: _times(each) for each in fields}
    plan = rests.Plan(entry, chosen, posted.get(f"seen-{entry.pk}", "") if posted and is_ticked else seen)
    try:
        after, refusal = rests.outcome(plan, rest, sheet, seat.actor), None
    except Refusal as refused:
        after, refusal = sheet, refused.text
    resting = Resting(plan, tile_of(entry, after), seen, None, is_ticked, fields, refusal=refusal)
    resting.changes = lines_of(history.changes_to(entry.campaign, sheet, after))
    if funds and not refusal:
        cost = cost_of(options, chosen)
        resting.balance = f"Spends {funds.counted(cost)}, and leaves {funds.amount - cost}."
    return resting


def _field(entry: RosterEntry, option: Option, funds: Funds | None, posted: QueryDict | None) -> Field:
    name = f"{entry.pk}-{option.id}"
    value = str(option.suggested) if posted is None else posted.get(name, "").strip() or str(option.least)
    price = funds.counted(option.cost) + " each" * (option.most > 1) if funds and option.cost > 0 else ""
    return Field(option, name, value, option.needs and f"{entry.pk}-{option.needs}", price)


def _times(typed: Field) -> int:
    """What is not a whole number is out of every option's range."""
    return int(typed.value) if typed.value.isdecimal() and len(typed.value) < 10 else -1


def _bring_back(request: HttpRequest, seat: Seat, entry: RosterEntry) -> None:
    try:
        rests.bring_back(entry, seat.actor)
    except Refusal as refusal:
        messages.error(request, refusal.text)
    else:
        messages.success(request, f"{entry} is alive again, though barely.")


def _one_click(
    request: HttpRequest, seat: Seat, entries: list[RosterEntry], back: str | None
) -> HttpResponse:
    """A post with no choices, as the released pages send. The lobby's stays where it is."""
    refused = rests.take_without_choosing(entries, seat.actor)
    if back:
        _report(request, "Rested", entries, refused)
        return redirect(back)
    if entries and len(refused) == len(entries):
        return HttpResponse(refused[entries[0]], content_type="text/plain", status=409)
    return HttpResponse(status=204)


def _report(
    request: HttpRequest, title: str, entries: Sequence[RosterEntry], refused: dict[RosterEntry, str]
) -> None:
    if rested := [entry.name for entry in entries if entry not in refused]:
        messages.success(request, f"{title}: {', '.join(rested)}.")
    for entry, reason in refused.items():
        messages.warning(request, f"{entry} did not rest. {reason}")
