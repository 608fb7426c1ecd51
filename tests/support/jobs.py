"""For tests with no server to run their jobs."""

from vtt.jobs.running import claim_next, perform


def run_jobs():
    """Do every waiting job, here and now."""
    while job := claim_next():
        perform(job)
