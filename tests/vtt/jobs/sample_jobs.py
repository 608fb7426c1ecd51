"""Work for the tests to give to jobs."""

import os
import subprocess
import sys
import time
from pathlib import Path

from django.db import transaction

from combat.scenarios.errors import BadInput


def add_up(run):
    return {"sum": sum(run.input_as(list[int])), "process": os.getpid()}


def refuse(run):
    raise BadInput("map.tmx: the file is empty.")


def crash(run):
    raise KeyError("secret detail")


def die(run):
    os._exit(9)


def wait_for_file(run):
    while not Path(run.input_as(str)).exists():
        run.progress(0.5, "Waiting", so_far={"process": os.getpid()})
        time.sleep(0.05)
    return "released"


def rename(run):
    with transaction.atomic():
        run.job.campaign.revise(None, name="Renamed")
        run.finish("renamed")


def ask_a_worker_if_its_input_is_a_pipe(run):
    code = "import os, stat; print(stat.S_ISFIFO(os.fstat(0).st_mode))"
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()
