"""`hexfront restore`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from combat.scenarios.errors import BadInput
from vtt.site import backups, database, startup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file that `hexfront backup` wrote")
    startup.add_data_dir_flag(parser)


def run(options: Namespace) -> None:
    startup.load_django(options.data_dir)
    try:
        with database.reachable():
            kept = backups.restore(options.file)
    except OSError as error:
        raise BadInput(f"{error.filename or options.file}: {error.strerror}.") from None
    print(f"Restored {options.file}." + (f" What it replaced is kept as {kept}" if kept else ""))
