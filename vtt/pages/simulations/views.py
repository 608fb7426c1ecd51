import secrets
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from combat.engine.missions.problems import require_playable
from combat.engine.refusals import refusal_of
from combat.engine.registry import ruleset_named
from combat.engine.scene import Scene
from combat.engine.state import State
from combat.projection.replays import Replay, replay_of
from combat.tactics import simulation
from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign
from vtt.jobs.models import Job
from vtt.pages.replays.responses import log_response, replay_page, replay_response
from vtt.pages.replays.shapes import ReplayBoot
from vtt.pages.simulations.charts import Charts
from vtt.pages.simulations.forms import SimulationForm
from vtt.play import encounters
from vtt.simulations import work

_EARLIER_LISTED = 8


def _job(campaign: Campaign, job_token: str) -> Job:
    return get_object_or_404(work.simulations_of(campaign), token=job_token)


def _shown(job: Job) -> dict[str, Any]:
    setup, found = work.setup_of(job), job.result_as(work.SimulationResults)
    return {"job": job, "setup": setup, "charts": found and Charts(setup, found)}


def _unfit(state: State[Any]) -> str | None:
    if state.phase != "setup":
        return "This fight has begun. Duplicate it, and test the copy."
    if reason := simulation.unfit_to_simulate(state):
        return f"{reason} Put {'some opponents' if state.units else 'some units'} on the map first."
    return refusal_of(lambda: require_playable(Scene(ruleset_named(state.ruleset), state)))


@gm_page
def new(request: HttpRequest, campaign: Campaign, encounter: int) -> HttpResponse:
    found = get_object_or_404(campaign.encounters.not_binned(), pk=encounter)
    state = encounters.as_it_would_start(found) if found.is_draft else encounters.state_of(found)
    form, unfit = SimulationForm(request.POST if request.method == "POST" else None), _unfit(state)
    earlier = work.simulations_of(campaign)
    if form.is_valid() and not unfit:
        if not earlier.filter(status__in=Job.OPEN).exists():
            seed = form.cleaned_data["seed"]
            seed = secrets.randbelow(100_000) if seed is None else seed
            return redirect(
                "simulation", campaign.pk, work.start(found, state, form.cleaned_data["runs"], seed).token
            )
        form.add_error(None, "Another test is still running. Wait for it, or open it below and cancel it.")
    context = {
        "campaign": campaign,
        "encounter": found,
        "form": form,
        "unfit": unfit,
        "caveat": simulation.CAVEAT,
        "round_limit": state.settings.round_limit or simulation.ROUND_LIMIT,
        "earlier": [_shown(job) for job in earlier[:_EARLIER_LISTED]],
    }
    return render(request, "simulations/new.html", context)


@gm_page
@require_safe
def results(request: HttpRequest, campaign: Campaign, job_token: str) -> HttpResponse:
    """With `run`, it leads on to that run's replay."""
    job = _job(campaign, job_token)
    context = _shown(job) | {"campaign": campaign, "caveat": simulation.CAVEAT}
    if (run := request.GET.get("run")) is not None:
        played = context["charts"].played if context["charts"] else 0
        if run.isdecimal() and len(run) < 10 and 1 <= int(run) <= played:
            return redirect("simulation_replay", campaign.pk, job_token, int(run))
        messages.error(request, f"Give the number of a run, from 1 to {played:,}.")
    context["encounter"] = campaign.encounters.not_binned().filter(pk=context["setup"].encounter).first()
    return render(request, "simulations/results.html", context)


@gm_page
@require_safe
def progress(request: HttpRequest, campaign: Campaign, job_token: str) -> HttpResponse:
    """The part of the page that changes, or no content once the simulation is over."""
    job = _job(campaign, job_token)
    return (
        render(request, "simulations/progress.html", _shown(job)) if job.is_open else HttpResponse(status=204)
    )


@gm_page
@require_POST
def cancel(request: HttpRequest, campaign: Campaign, job_token: str) -> HttpResponse:
    _job(campaign, job_token).cancel()
    return redirect("simulation", campaign.pk, job_token)


def _with_run(campaign: Campaign, job_token: str, run: int) -> Job:
    job = _job(campaign, job_token)
    if not 1 <= run <= work.setup_of(job).runs:
        raise Http404
    return job


def _replay_of_run(campaign: Campaign, job_token: str, run: int) -> Replay:
    """No run is stored: its seed plays it again."""
    given = work.input_of(_with_run(campaign, job_token, run))
    table = simulation.played_out(given.scenario, simulation.seeds(given.seed, run)[-1])
    return replay_of(table.ruleset, table.commits)


@gm_page
@require_safe
def replay(request: HttpRequest, campaign: Campaign, job_token: str, run: int) -> HttpResponse:
    _with_run(campaign, job_token, run)
    data, log = (
        reverse(name, args=[campaign.pk, job_token, run]) for name in ("simulation_data", "simulation_log")
    )
    back = reverse("simulation", args=[campaign.pk, job_token])
    return replay_page(request, ReplayBoot(data=data, log=log, back=back, back_label="Test results"))


@gm_page
@require_safe
def data(request: HttpRequest, campaign: Campaign, job_token: str, run: int) -> HttpResponse:
    return replay_response(_replay_of_run(campaign, job_token, run))


@gm_page
@require_safe
def log(request: HttpRequest, campaign: Campaign, job_token: str, run: int) -> HttpResponse:
    return log_response(_replay_of_run(campaign, job_token, run))
