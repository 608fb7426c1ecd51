import pytest

from vtt.imports.work import export_archive, import_upload, preview_upload
from vtt.jobs.models import Job
from vtt.jobs.names import function_named
from vtt.simulations.work import simulate


@pytest.mark.parametrize(
    ("released", "function"),
    [
        ("imports.work.look", preview_upload),
        ("imports.work.store", import_upload),
        ("imports.work.send_out", export_archive),
        ("trials.work.play", simulate),
    ],
)
def test_a_job_keeps_the_name_that_the_first_release_stored(db, released, function):
    assert function_named(f"vtt.{released}") is function
    assert Job.objects.start(function, None).work == f"vtt.{released}"
