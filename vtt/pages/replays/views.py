"""Replays under a link. Each shows what that link would have shown at the table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from combat.engine.commands import Actor
from combat.models import Encounter
from combat.service import CommitLog
from vtt.access.cookies import remember_link
from vtt.access.delays import TooEarly, due_by
from vtt.access.links import LinkAccess, access_for
from vtt.access.visitors import absolute_url, gm_page, seats_of, spectator_links_of, token_for
from vtt.campaigns.models import Campaign, CampaignEncounter
from vtt.pages.replays.forks import fork_response
from vtt.pages.replays.responses import log_response, replay_page, replay_response
from vtt.pages.replays.shapes import ReplayBoot, Viewpoint
from vtt.replays.stored import replay_or_progress, stored_replay

T = TypeVar("T")

_FIGHTS_A_PAGE = 30
_VIEWPOINT_LABELS = {None: "The GM", "players": "The players", "spectators": "Spectators"}


@dataclass(frozen=True)
class _Visit:
    link_kind: str
    access: LinkAccess
    viewpoint: str | None

    @property
    def delay(self) -> int:
        return self.access.spectator_options.delay if self.access.spectator_options else 0

    @property
    def fights(self) -> QuerySet[CampaignEncounter]:
        fights = _fights(self.access.campaign)
        return fights.filter(encounter__created__lte=due_by(self.delay)) if self.delay else fights

    def path(self, route: str, *parts: str) -> str:
        query = {"as": self.viewpoint} if self.viewpoint else None
        return reverse(route, args=[self.link_kind, self.access.token, *parts], query=query)


def _fights(campaign: int) -> QuerySet[CampaignEncounter]:
    """The encounters that have been on the table."""
    fights = CampaignEncounter.objects.not_binned().filter(campaign=campaign, is_draft=False)
    return fights.select_related("encounter").defer("encounter__opening")


def _visit(request: HttpRequest, link_kind: str, token: str) -> _Visit | None:
    viewpoint = request.GET.get("as") or None
    access = access_for(link_kind, token, viewpoint=viewpoint, session=request.session.session_key)
    return _Visit(link_kind, access, viewpoint) if access else None


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "tables/dead_link.html", status=404)


@never_cache
@require_safe
def listing(request: HttpRequest, link_kind: str, token: str) -> HttpResponse:
    if (visit := _visit(request, link_kind, token)) is None:
        return _dead_link(request)
    page = Paginator(visit.fights, _FIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "title": Campaign.objects.get(pk=visit.access.campaign).name,
        "table": visit.path("table"),
        "page": page,
        "fights": [
            (
                each,
                visit.path("replay", each.encounter.uid.hex),
                visit.path("replay_log", each.encounter.uid.hex),
            )
            for each in page
        ],
    }
    return render(request, "replays/listing.html", context)


@never_cache
@require_safe
def replay(request: HttpRequest, link_kind: str, token: str, pin: str) -> HttpResponse:
    """Like the table's page, it holds nothing of the fight."""
    visit = _visit(request, link_kind, token)
    fight = _fights(visit.access.campaign).filter(encounter__uid=pin).first() if visit else None
    if visit is None or fight is None:
        return _dead_link(request)
    is_gm, campaign = visit.access.holder.is_gm, visit.access.campaign
    is_on_table = visit.access.table == pin and not visit.delay
    # A seat's link is its holder's password, so what they pass on must not contain it.
    share = reverse("shared_replay", args=[campaign, pin]) if link_kind == "play" else request.path
    boot = ReplayBoot(
        data=visit.path("replay_data", pin),
        log=visit.path("replay_log", pin),
        back=visit.path("table" if is_on_table else "replays"),
        back_label="Back to the table" if is_on_table else "All replays",
        others=visit.path("replays") if is_on_table else None,
        share=absolute_url(request, share),
        fork=reverse("fork", args=[campaign, fight.pk]) if is_gm else None,
        viewpoints=tuple(
            Viewpoint(
                label,
                _Visit(link_kind, visit.access, viewpoint).path("replay", pin),
                viewpoint == visit.viewpoint,
            )
            for viewpoint, label in _VIEWPOINT_LABELS.items()
            if is_gm
        ),
        delay=visit.delay,
    )
    return remember_link(request, replay_page(request, boot), token)


@never_cache
@require_safe
@gzip_page
def data(request: HttpRequest, link_kind: str, token: str, pin: str) -> HttpResponse:
    """With `progress` in the query, a replay that takes long gets status 202 until it is whole."""
    build = replay_or_progress if "progress" in request.GET else stored_replay
    return _sent(build, replay_response, request, link_kind, token, pin)


@never_cache
@require_safe
def log(request: HttpRequest, link_kind: str, token: str, pin: str) -> HttpResponse:
    return _sent(stored_replay, log_response, request, link_kind, token, pin)


def _sent(
    build: Callable[[Encounter, Actor, int, str | None], T],
    respond: Callable[[T], HttpResponse],
    request: HttpRequest,
    link_kind: str,
    token: str,
    pin: str,
) -> HttpResponse:
    if (visit := _visit(request, link_kind, token)) is None:
        raise Http404
    fight = get_object_or_404(_fights(visit.access.campaign), encounter__uid=pin)
    reader = visit.access.spectator_options.actor if visit.access.spectator_options else visit.access.actor
    try:
        return respond(build(fight.encounter, reader, visit.delay, request.GET.get("at")))
    except TooEarly:
        return HttpResponse(status=204)


@never_cache
@require_safe
def shared(request: HttpRequest, campaign: int, pin: str) -> HttpResponse:
    """An address with no secret in it: each member is sent on to the replay under their own link."""
    seat = seats_of(request).filter(campaign=campaign).order_by("role", "pk").first()
    if (link := seat or spectator_links_of(request).filter(campaign=campaign).first()) is None:
        return render(request, "replays/open_own_link.html", status=404)
    get_object_or_404(_fights(campaign), encounter__uid=pin)
    query = {"at": request.GET["at"]} if "at" in request.GET else None
    own = ("play", token_for(request, seat)) if seat else ("watch", link.token)
    return redirect(reverse("replay", args=[*own, pin], query=query))


@gm_page
@require_POST
def fork(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    fight = get_object_or_404(_fights(campaign.pk), pk=encounter)
    commit_log, key = CommitLog(fight.encounter_id), request.POST.get("at", "")
    if (number := commit_log.number_of(key) if key.isalnum() else None) is None:
        return render(request, "replays/no_moment.html", {"fight": fight}, status=400)
    return fork_response(request, fight, commit_log.moment(number).state)
