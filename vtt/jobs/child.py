"""The process that does one job: `python -m vtt.jobs.child ID`, with its claim on standard input."""

import gc
import os
import sys
from threading import Thread

import django


def main() -> None:
    claim = sys.stdin.readline().strip()
    Thread(target=_end_with_the_server, args=[_take_standard_input()], daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)
    # Loading Django makes many objects and no garbage.
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()

    from django.db import connections

    from vtt.jobs.models import Job
    from vtt.jobs.running import perform

    if job := Job.objects.filter(pk=int(sys.argv[1]), claim=claim, status=Job.Status.RUNNING).first():
        perform(job)
    connections.close_all()
    os._exit(0)


def _take_standard_input() -> int:
    """Moves the pipe to a descriptor that no worker inherits.

    On Windows, while one thread waits to read a pipe, all else that touches it waits too. A new process touches its
    standard input as it starts, and so would never start (CPython issue 78961).
    """
    pipe = os.dup(sys.stdin.fileno())
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    return pipe


def _end_with_the_server(pipe: int) -> None:
    """The pipe closes however the server ends."""
    os.read(pipe, 1)
    os._exit(1)


if __name__ == "__main__":
    main()
