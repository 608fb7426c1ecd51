"""A fight's results: carrying them back, leaving them, reversing them, and asking about them."""

import re
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from combat.engine.display import Card
from combat.engine.looks import Look
from combat.engine.scene import Scene
from combat.engine.sheets.changes import lines_of
from combat.engine.state import PARTY
from combat.projection.looks import look_of
from vtt.access.visitors import gm_page, gm_seat, table_path
from vtt.campaigns.models import Campaign, CampaignEncounter, RosterEntry
from vtt.formats.parsed import counted
from vtt.play import encounters, history, results
from vtt.play.logs import CampaignLog
from vtt.play.tokens import Tokens

_NOT_REPEATED = ("csrfmiddlewaretoken", "results", "fight")


@dataclass(frozen=True)
class ResultRow:
    """`carried` says in words what the roster already holds of the fight's series."""

    result: results.UnitResult
    card: Card
    defeated: bool
    look: Look
    carried: list[str]

    @property
    def part(self) -> str:
        return RosterEntry.Part.CHARACTER if self.result.unit.side == PARTY else RosterEntry.Part.OPPONENT


def results_context(encounter: CampaignEncounter) -> dict[str, Any]:
    tokens = Tokens(encounter, CampaignLog(encounter.encounter_id)).with_the_removed()
    scene, found = Scene(tokens.game, tokens.state), results.unit_results(tokens)
    rows = [
        ResultRow(
            each,
            tokens.game.describe(each.unit, scene).private,
            scene.defeated(each.unit),
            look_of(scene, each.unit, health=1, is_gm=True),
            _carried(encounter, each),
        )
        for each in found
    ]
    series = encounter.campaign.encounters.filter(series=encounter.series).exclude(pk=encounter.pk)
    return {
        "rows": rows,
        "can_carry": any(each.items for each in found),
        "is_waiting": not encounter.settled and results.has_usual_items(found),
        "can_reverse": encounter.carried or any(row.carried for row in rows),
        "replaces": series.filter(carried=True).first(),
    }


def _carried(fight: CampaignEncounter, result: results.UnitResult) -> list[str]:
    if result.entry is None or fight.is_draft:
        return []
    events = result.entry.history.filter(series=fight.series)
    latest = events.last()
    if latest is None or latest.reason.startswith(results.REVERSED):
        return []
    return lines_of(latest.changes(fight.campaign.ruleset))


def asked_first(request: HttpRequest, campaign: Campaign, but: str = "") -> HttpResponse | None:
    """The page that asks about results which are waiting, and then repeats the request with the answer."""
    waiting, answer = results.waiting(campaign, but), request.POST.get("results")
    if waiting and answer not in ("carry", "leave", "later"):
        repeated = [(key, value) for key, value in request.POST.items() if key not in _NOT_REPEATED]
        context = {"campaign": campaign, "waiting": list(waiting.items()), "repeated": repeated}
        return render(request, "campaigns/waiting_results.html", context)
    for fight in waiting:
        if str(fight.pk) in request.POST.getlist("fight") and answer != "later":
            if answer == "carry":
                results.carry_back(fight, gm_seat(request, campaign.pk).name)
            results.leave(fight)
    return None


def _fight(campaign: Campaign, pk: int) -> CampaignEncounter:
    return get_object_or_404(campaign.encounters.not_binned(), pk=pk, is_draft=False)


def _as_posted(posted: QueryDict) -> results.Choose:
    """A number that was typed counts as a difference from the one that was shown, which may be out of date."""
    taken = set(posted.getlist("item"))

    def choose(result: results.UnitResult, item: results.Item) -> int | None:
        if "reviewed" not in posted:
            if "unit" in posted:
                is_wanted = result.unit.id in posted.getlist("unit") and not item.is_left_behind
                return 0 if is_wanted else None
            return results.as_usual(result, item)
        if item.id not in taken:
            return None
        return int(posted.get(f"new-{item.id}", 0)) - int(posted.get(f"shown-{item.id}", 0))

    return choose


def _wrong_numbers(posted: QueryDict) -> bool:
    numbers = (
        str(posted.get(f"{side}-{item}", "0")) for item in posted.getlist("item") for side in ("new", "shown")
    )
    return not all(re.fullmatch(r"-?[0-9]{1,12}", number.strip()) for number in numbers)


def _to_the_lobby_if_over(request: HttpRequest, fight: CampaignEncounter) -> HttpResponse:
    campaign = fight.campaign
    if campaign.current_id == fight.encounter_id and encounters.state_of(fight).phase == "ended":
        encounters.move_table_to(campaign, None)
    if "table" in request.POST:
        return redirect(table_path(request, gm_seat(request, campaign.pk)))
    return redirect(fight)


@gm_page
@require_POST
def carry_back(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    fight = _fight(campaign, encounter)
    if _wrong_numbers(request.POST):
        messages.error(
            request, "Each number that is carried back must be a whole number. Nothing has changed."
        )
        return redirect(fight)
    with history.locked(campaign):
        fight.refresh_from_db(fields=["carried", "settled"])
        # What the GM has unticked once is not carried by a second click on the short way.
        if "reviewed" in request.POST or not (fight.settled and fight.carried):
            count = results.carry_back(fight, gm_seat(request, campaign.pk).name, _as_posted(request.POST))
            if "table" not in request.POST:
                messages.success(request, f"{counted(count, 'sheet')} brought up to date.")
    return _to_the_lobby_if_over(request, fight)


@gm_page
@require_POST
def leave(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    fight = _fight(campaign, encounter)
    results.leave(fight)
    messages.success(request, "The roster is left as it is.")
    return _to_the_lobby_if_over(request, fight)


@gm_page
@require_POST
def reverse(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    fight = _fight(campaign, encounter)
    count = results.reverse(fight, gm_seat(request, campaign.pk).name)
    messages.success(request, f"The fight's results are taken off {counted(count, 'sheet')}.")
    return redirect(fight)
