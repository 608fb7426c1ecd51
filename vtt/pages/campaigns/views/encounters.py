"""The Encounters tab. The building itself happens on the table page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from combat import battlefields
from combat.battlefields import Battlefield
from combat.engine.commands import GM
from combat.engine.state import PARTY, State
from combat.projection.audiences import audience_of
from combat.projection.missions import result_of
from combat.projection.projecting import view_for
from combat.projection.recaps import rounds_played
from combat.scenarios.scenario import read_scenario
from combat.service import submit
from vtt.access.visitors import gm_page, gm_seat, table_path
from vtt.campaigns.models import Campaign, CampaignEncounter
from vtt.pages.campaigns.forms import EncounterForm, RenameForm
from vtt.pages.campaigns.views.results import asked_first, results_context
from vtt.pages.maps.forms import GENERATED_KINDS
from vtt.pages.maps.responses import thumbnail_response
from vtt.play import encounters, results
from vtt.play.logs import CampaignLog

_FIGHTS_A_PAGE = 24
_DOTS = {PARTY: "#3fb6f2", "enemies": "#f4623a"}
_OTHER_DOT = "#e9d53c"


@dataclass(frozen=True)
class EncounterSummary:
    """An encounter as its tile shows it."""

    encounter: CampaignEncounter
    state: State[Any]
    version: str

    @property
    def status(self) -> str:
        return "Prepared" if self.encounter.is_draft else results.status_of(self.state)

    @property
    def forces(self) -> str:
        sides = Counter(unit.side for unit in self.state.units.values())
        return " · ".join(f"{side.capitalize()}: {count}" for side, count in sides.items()) or "No units yet"

    @property
    def rounds(self) -> int:
        return rounds_played(self.state.turn.round, self.state.settings.round_limit)

    @property
    def mission_name(self) -> str:
        mission = self.state.mission
        return "" if mission is None else f"Mission: {mission.name}" if mission.name else "Mission"

    @property
    def result(self) -> str:
        """How a fight that is over was won."""
        return result_of(self.state, for_gm=True) or ""

    @property
    def thumbnail(self) -> str:
        return f"{self.encounter.get_absolute_url()}thumbnail/?v={self.version}"


def summaries_of(kept: Iterable[CampaignEncounter]) -> list[EncounterSummary]:
    heads = [(encounter, CampaignLog(encounter.encounter_id).head) for encounter in kept]
    return [
        EncounterSummary(encounter, head.state, _version(encounter, head.number)) for encounter, head in heads
    ]


def _version(encounter: CampaignEncounter, commit: int) -> str:
    """A draft also changes with the party."""
    return f"{encounter.encounter.uid.hex[:8]}-{commit}-{encounter.campaign.notices * encounter.is_draft}"


def _encounter(campaign: Campaign, pk: int) -> CampaignEncounter:
    return get_object_or_404(campaign.encounters.not_binned(), pk=pk)


def _table(
    request: HttpRequest, campaign: Campaign, encounter: CampaignEncounter | None = None
) -> HttpResponse:
    """The GM's own table page: where the campaign is, or else at this encounter."""
    link = table_path(request, gm_seat(request, campaign.pk))
    is_aside = encounter and encounter.encounter_id != campaign.current_id
    return redirect(f"{link}{encounter.encounter.uid.hex}/" if encounter and is_aside else link)


def _generated(campaign: Campaign, kind: str, seed: int) -> Battlefield:
    if kind == "blank":
        field = Battlefield("", battlefields.blank(28, 22), ((), ()))
    else:
        field = battlefields.generate(kind, seed)
    return replace(field, board=replace(field.board, metres_per_hex=campaign.ruleset.metres_per_hex))


@gm_page
@require_safe
def listing(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    kept = campaign.encounters.not_binned()
    page = Paginator(kept.filter(is_draft=False), _FIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "campaign": campaign,
        "drafts": summaries_of(kept.filter(is_draft=True)),
        "fights": summaries_of(page),
        "page": page,
    }
    return render(request, "campaigns/encounters.html", context)


@gm_page
def new(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = EncounterForm(request, campaign, encounters.free_name(campaign, "Encounter 1"))
    if form.is_valid():
        typed = form.cleaned_data
        field = form.maps.get(typed["battlefield"]) or _generated(
            campaign, typed["battlefield"], typed["seed"]
        )
        state = encounters.new_state(campaign, typed["name"], field.board, field.starts, typed["fog"])
        return _table(request, campaign, encounters.prepare(campaign, state))
    seed = form.cleaned_data.get("seed", 0) if form.is_bound else form.initial["seed"]
    choices = [(key, each.name, "Your map", each.thumbnail_url) for key, each in form.maps.items()]
    for kind, label in (*GENERATED_KINDS, ("blank", "Open ground")):
        picture = reverse("map_preview", args=[campaign.pk], query={"kind": kind, "seed": seed})
        choices.append((kind, label, "Made for you", picture))
    return render(
        request, "campaigns/new_encounter.html", {"campaign": campaign, "form": form, "battlefields": choices}
    )


@gm_page
@require_POST
def sample(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    state = replace(read_scenario(campaign.ruleset.demo).state, house_rules=campaign.rules)
    return _table(request, campaign, encounters.prepare(campaign, state))


@gm_page
def detail(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    """Lists the encounter's units. For a fight, this is its summary."""
    found = _encounter(campaign, encounter)
    form = RenameForm(request, campaign, {"name": found.name})
    if form.is_valid() and form.store(found, name=form.cleaned_data["name"]):
        submit(found.encounter_id, GM, {"do": "configure", "name": found.name})
        return redirect(found)
    [summary] = summaries_of([found])
    context = {"campaign": campaign, "summary": summary, "form": form} | results_context(found)
    if summary.state.mission:
        context["mission"] = view_for(campaign.ruleset, summary.state, audience_of(GM)).mission
    return render(request, "campaigns/encounter.html", context)


@gm_page
@require_safe
def thumbnail(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    state = encounters.state_of(_encounter(campaign, encounter))
    dots = [(unit.at, _DOTS.get(unit.side, _OTHER_DOT)) for unit in state.units.values()]
    response = thumbnail_response(
        campaign, state.board, dots, (item.at for item in state.items if item.is_prop)
    )
    if "v" in request.GET:
        patch_cache_control(response, private=True, max_age=24 * 60 * 60)
    return response


@gm_page
@require_safe
def open_encounter(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    return _table(request, campaign, _encounter(campaign, encounter))


@gm_page
@require_POST
def put_on_table(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    found = get_object_or_404(campaign.encounters, pk=encounter)
    if found.binned:
        messages.error(request, f"Someone has moved “{found.name}” to the bin. Restore it to play it.")
        return redirect("bin", campaign.pk)
    if found.is_draft and (fault := encounters.why_unplayable(found, to_start="start" in request.POST)):
        messages.error(request, f"“{found.name}” stays off the table. {fault}")
        return redirect("encounter", campaign.pk, found.pk)
    if question := asked_first(request, campaign, but=found.series):
        return question
    fight = encounters.put_on_table(found)
    if "start" in request.POST:
        submit(fight.encounter_id, gm_seat(request, campaign.pk).actor, {"do": "start_combat"})
    return _table(request, campaign)


@gm_page
@require_POST
def play_again(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    fight = get_object_or_404(campaign.encounters.not_binned(), pk=encounter, is_draft=False)
    if question := asked_first(request, campaign, but=fight.series):
        return question
    encounters.play_again(fight)
    return _table(request, campaign)


@gm_page
@require_POST
def duplicate(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    copy = encounters.duplicate(_encounter(campaign, encounter))
    messages.success(request, f"“{copy.name}” is ready to edit.")
    return redirect("encounters", campaign.pk)


@gm_page
@require_POST
def clear_table(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A fight that is only put aside has no results yet."""
    fight = campaign.encounters.filter(encounter=campaign.current_id or 0).first()
    has_ended = fight and encounters.state_of(fight).phase == "ended"
    if has_ended and (question := asked_first(request, campaign)):
        return question
    encounters.move_table_to(campaign, None)
    return _table(request, campaign)
