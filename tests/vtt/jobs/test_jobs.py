import json
import subprocess
from datetime import timedelta
from unittest.mock import Mock

import psutil
import pytest
from django.utils import timezone

from tests.support.jobs import run_jobs
from tests.support.servers import ROOT
from tests.support.services import eventually
from tests.vtt.jobs import sample_jobs
from vtt.jobs import supervisor
from vtt.jobs.models import Job
from vtt.jobs.running import CRASHED, claim_next, perform
from vtt.jobs.supervisor import DIED, MOST_ATTEMPTS, clean_up_jobs


@pytest.mark.parametrize(
    ("work", "message"), [(sample_jobs.refuse, "map.tmx: the file is empty."), (sample_jobs.crash, CRASHED)]
)
def test_a_failure_is_told_without_the_servers_details(db, work, message):
    job = Job.objects.start(work, None)
    run_jobs()
    job.refresh_from_db()
    assert (job.status, job.doing) == ("failed", message)


def test_a_job_is_claimed_once(db):
    job = Job.objects.start(sample_jobs.add_up, [1, 2])
    assert (claim_next(), claim_next()) == (job, None)


@pytest.mark.parametrize(("cancelled", "name"), [(False, "Renamed"), (True, "Dust and Ashes")])
def test_work_cancelled_at_the_last_moment_stores_nothing(campaign, cancelled, name):
    job = Job.objects.start(sample_jobs.rename, None, campaign)
    claimed = claim_next()
    if cancelled:
        assert job.cancel()
    perform(claimed)
    campaign.refresh_from_db()
    assert campaign.name == name
    assert not job.cancel()


def test_a_silent_servers_job_goes_to_another_and_its_late_work_counts_for_nothing(campaign):
    job = Job.objects.start(sample_jobs.rename, None, campaign)
    for attempt in range(1, MOST_ATTEMPTS + 1):
        claimed = claim_next()
        clean_up_jobs()
        assert Job.objects.get().status == "running"
        Job.objects.update(heard=timezone.now() - timedelta(minutes=5))
        clean_up_jobs()
        perform(claimed)
        job.refresh_from_db()
        assert job.status == ("waiting" if attempt < MOST_ATTEMPTS else "failed")
    campaign.refresh_from_db()
    assert campaign.name == "Dust and Ashes"


def test_old_jobs_are_forgotten(db):
    old, new = (Job.objects.start(sample_jobs.add_up, []) for _ in range(2))
    Job.objects.filter(pk=old.pk).update(created=timezone.now() - timedelta(days=2))
    clean_up_jobs()
    assert list(Job.objects.all()) == [new]


def test_on_windows_a_job_has_a_process_group_that_ctrl_c_does_not_reach(db, monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start := Mock())
    supervisor._begin(Job.objects.start(sample_jobs.add_up, []))
    assert start.call_args.kwargs.get("creationflags") == 0x200


def test_a_server_runs_jobs_in_children_which_end_when_cancelled_or_orphaned(start_server, tmp_path):
    server = start_server(env={"PYTHONPATH": str(ROOT)})

    def shell(code):
        script = (
            f"import json; from vtt.jobs.models import Job; from tests.vtt.jobs import sample_jobs; {code}"
        )
        return server.run_python(script)

    def jobs():
        return json.loads(
            shell(
                "print(json.dumps([[j.status, j.doing, j.result_as(object)] for j in Job.objects.order_by('pk')]))"
            )
        )

    def is_gone(process):
        try:
            return psutil.Process(process).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    never = f"Job.objects.start(sample_jobs.wait_for_file, {str(tmp_path / 'never')!r})"
    shell(
        f"Job.objects.start(sample_jobs.add_up, [1, 2]); Job.objects.start(sample_jobs.die, 0); {never}; {never}"
    )
    eventually(lambda: [job[1] for job in jobs()[1:]] == [DIED, "Waiting", "Waiting"], "the jobs to run")
    added, _, first, second = jobs()
    assert (added[0], added[2]["sum"]) == ("done", 3)
    assert psutil.Process(first[2]["process"]).ppid() == server.process.pid
    shell("Job.objects.order_by('pk')[2].cancel()")
    eventually(lambda: is_gone(first[2]["process"]), "the cancelled job to end")
    assert not is_gone(second[2]["process"])
    # On Windows, a worker that inherits the pipe which its job is watching never starts.
    shell("Job.objects.start(sample_jobs.ask_a_worker_if_its_input_is_a_pipe, 0)")
    assert eventually(lambda: jobs()[-1][2], "the worker's answer") == "False"
    server.kill()
    eventually(lambda: is_gone(second[2]["process"]), "the orphan to end")
