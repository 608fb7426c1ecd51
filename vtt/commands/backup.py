"""`hexfront backup`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from combat.scenarios.errors import BadInput
from vtt.full_disk import is_full_disk
from vtt.site import backups, database, startup


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a new zip file; default: one in the data folder"
    )
    startup.add_data_dir_flag(parser)


def run(options: Namespace) -> None:
    startup.load_django(options.data_dir)
    target = options.file
    try:
        target = target or database.backup_path("hexfront", ".zip")
        if target.exists():
            raise BadInput(f"{target} exists already. Name a new file.")
        with database.reachable():
            backups.back_up(target)
    except (BadInput, OSError) as error:
        name = target or "The backup"
        if is_full_disk(error):
            raise BadInput(
                f"{name} cannot be written: the disk is full. Name a file on another disk."
            ) from None
        if isinstance(error, BadInput):
            raise
        raise BadInput(f"{name} cannot be written: {error.strerror}.") from None
    print(target)
