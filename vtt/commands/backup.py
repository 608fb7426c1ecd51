"""`hexfront backup`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from combat.scenarios.errors import BadInput
from vtt.site import backups, database, startup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a new zip file; default: one in the data folder"
    )
    startup.add_data_dir_flag(parser)


def run(options: Namespace) -> None:
    startup.load_django(options.data_dir)
    target = options.file or database.backup_path("hexfront", ".zip")
    try:
        if target.exists():
            raise BadInput(f"{target} exists already. Name a new file.")
        with database.reachable():
            backups.back_up(target)
    except OSError as error:
        raise BadInput(f"{target} cannot be written: {error.strerror}.") from None
    print(target)
