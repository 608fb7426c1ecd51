"""`python manage.py runserver`: Django's own would serve no sockets."""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from django.utils import autoreload

from combat.scenarios.errors import BadInput
from vtt.commands import serve
from vtt.site import folders


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("address", metavar="[HOST:]PORT", nargs="?", help="the same as --host and --port")
    parser.add_argument("--noreload", action="store_true", help="do not restart when the code changes")
    serve.configure(parser)


def run(options: Namespace) -> None:
    if options.address:
        host, _, port = options.address.rpartition(":")
        try:
            options.host, options.port = host or options.host, serve.port_number(port)
        except ArgumentTypeError as error:
            raise BadInput(f"{options.address}: {error}") from None
    if options.share and not options.noreload:
        raise BadInput("--share needs --noreload here, since each restart would change the address.")
    os.environ["HEXFRONT_RELOAD_TEMPLATES"] = "true"
    if os.environ.get(autoreload.DJANGO_AUTORELOAD_ENV) == "true":
        # Django's reloader wants the main thread, and so do the server's signal handlers.
        serve.run(options, alongside=_exit_when_code_changes)
        return
    _build_bundle()
    if options.noreload:
        serve.run(options)
    else:
        sys.exit(autoreload.restart_with_reloader())


def _exit_when_code_changes() -> None:
    try:
        autoreload.StatReloader().run_loop()
    except SystemExit as restart:
        os._exit(restart.code if isinstance(restart.code, int) else 1)


def _build_bundle() -> None:
    checkout = folders.STATIC.parent
    if not (checkout / "package.json").exists():
        return
    npm = shutil.which("npm")
    if npm and (checkout / "node_modules").exists():
        subprocess.run([npm, "run", "--silent", "build"], cwd=checkout, stdout=sys.stderr, check=False)
    else:
        print("To build the browser's bundle, run: python scripts/toolchain.py", file=sys.stderr)
