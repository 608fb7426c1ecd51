"""Testing an encounter, from the form to a replay."""

import re

import pytest
from django.urls import reverse

from combat.tactics.simulation import CAVEAT, Chance, Summary
from tests.support.campaigns import direct, draft_of, new_campaign, signed_in
from tests.support.jobs import run_jobs
from vtt.jobs.models import Job
from vtt.pages.simulations.charts import ChanceBar, Charts
from vtt.play import encounters
from vtt.simulations.work import RunResult, SimulatedUnit, SimulationResults, SimulationSetup


@pytest.fixture
def draft(campaign):
    return draft_of(campaign, "Ada <b>")


def form_of(encounter):
    return reverse("new_simulation", args=[encounter.campaign_id, encounter.pk])


def started(gm, encounter, **fields):
    return gm.post(form_of(encounter), {"runs": 4, "seed": 7} | fields).url


def test_a_test_runs_as_a_job_and_every_run_replays_as_it_was_counted(gm, draft):
    assert form_of(draft) in gm.get(draft.get_absolute_url()).text
    page = started(gm, draft)
    assert "Waiting for a worker" in gm.get(page).text
    assert gm.get(f"{page}progress/").status_code == 200
    run_jobs()
    assert gm.get(f"{page}progress/").status_code == 204
    results = gm.get(page).text
    assert CAVEAT in results
    assert "Ada &lt;b&gt;" in results
    assert "Ada <b>" not in results

    direct(draft, "add_units", units=[{"id": "late", "name": "Latecomer", "at": [5, 5]}])
    findings = Job.objects.get().result_as(SimulationResults)
    assert len(findings.runs) == findings.summary.runs == 4
    for number, ending in enumerate(findings.runs, 1):
        replay = gm.get(page, {"run": number}, follow=True)
        assert replay.status_code == 200
        address = replay.redirect_chain[0][0]
        assert "Latecomer" not in gm.get(f"{address}reel/").text
        rounds = re.findall(r"^#+ Round (\d+)", gm.get(f"{address}log/").text, re.M)
        assert int(rounds[-1]) == ending.rounds
    for number in (0, 5):
        assert gm.get(f"{page}runs/{number}/reel/").status_code == 404
    for typed in ("5", "", "-1", "²", "9" * 5000):
        assert "from 1 to 4." in gm.get(page, {"run": typed}).text


def test_the_same_seed_gives_the_same_findings(gm, draft):
    for _ in range(2):
        started(gm, draft, seed=0)
        run_jobs()
    first, second = Job.objects.all()
    assert first.result == second.result != ""


@pytest.mark.parametrize(
    "runs", ["", "0", "-3", "10001", "1e99", "2.5", "many", "9" * 5000], ids=lambda r: r[:6]
)
def test_an_absurd_run_count_is_refused_beside_its_field(gm, draft, runs):
    response = gm.post(form_of(draft), {"runs": runs})
    assert response.context["form"].errors == {"runs": ["Give a whole number of runs from 1 to 10,000."]}
    assert not Job.objects.exists()


def test_a_one_sided_or_begun_fight_says_why_it_cannot_be_tested(gm, campaign):
    assert "at least two sides" in gm.post(form_of(draft_of(campaign)), {"runs": 4}).text
    fight = encounters.put_on_table(draft_of(campaign, "Ada"))
    direct(fight, "start_combat")
    assert "This fight has begun" in gm.post(form_of(fight), {"runs": 4}).text
    assert not Job.objects.exists()


def test_a_campaign_runs_one_test_at_a_time_and_can_cancel_it(gm, draft):
    page = started(gm, draft)
    assert "still running" in gm.post(form_of(draft), {"runs": 4}).text
    assert "Cancelled after 0 of 4 runs" in gm.post(f"{page}cancel/", follow=True).text
    assert started(gm, draft) != page


def test_another_campaign_cannot_reach_a_test(gm, draft):
    page, other = started(gm, draft), new_campaign(owner="other")
    borrowed = page.replace(f"/campaigns/{draft.campaign_id}/", f"/campaigns/{other.pk}/")
    stranger = signed_in(other.owner)
    for address in (page, borrowed):
        for rest in ("", "progress/", "runs/1/", "runs/1/reel/", "runs/1/log/"):
            assert stranger.get(address + rest).status_code == 404
        assert stranger.post(f"{address}cancel/").status_code == 404


def test_a_wide_spread_of_rounds_is_gathered_into_columns():
    endings = (
        *[RunResult("players", 2, 0)] * 6,
        *[RunResult("enemies", 3, 1)] * 2,
        *[RunResult(None, 30, 0)] * 2,
    )
    summary = Summary(10, {"enemies": 2, "players": 6}, 2, {}, {}, {})
    charts = Charts(
        SimulationSetup(1, "Ford", 10, 0, (SimulatedUnit("ada", "Ada", "players"),)),
        SimulationResults(summary, endings),
    )
    assert [(bar.label, bar.figure) for bar in charts.wins] == [
        ("Players", "60%"),
        ("Enemies", "20%"),
        ("Draw", "20%"),
    ]
    assert charts.wins[0].interval == "31 to 84%"
    first, *between, last = charts.rounds
    assert (first.label, first.figure, last.label, last.figure) == ("2\N{EN DASH}3", "80%", "30", "20%")
    assert [column.is_crowded for column in charts.rounds[:3]] == [False, True, False]
    assert [(block.top, block.height) for block in first.blocks] == [
        ("25.00%", "75.00%"),
        ("0.00%", "25.00%"),
    ]
    assert [column.blocks for column in between] == [[]] * 13
    assert charts.nobody_down.figure == "80%"
    assert [run.number for _, run, _ in charts.notable] == [1, 1, 9, 7]


@pytest.mark.parametrize(("share", "figure"), [(0, "0%"), (0.001, "<1%"), (0.999, ">99%"), (1, "100%")])
def test_a_rare_outcome_is_not_rounded_away(share, figure):
    assert ChanceBar("", "", Chance(share, 0, 1)).figure == figure


def test_the_page_shows_wins_by_objective(gm, draft):
    last = {"kind": "survive", "id": "last", "title": "Last <i>out", "wins": True}
    direct(draft, "set_mission", mission={"objectives": [last]}, round_limit=1)
    page = started(gm, draft)
    run_jobs()
    causes, _, met = gm.get(page).text.partition("Wins by objective")[2].partition("Objectives met")
    assert "Last &lt;i&gt;out" in causes
    assert "Last &lt;i&gt;out" in met
