"""Loading Django for a command, with a wrong setting reported as bad input."""

import os
from argparse import ArgumentParser
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured

from combat.scenarios.errors import BadInput


def add_data_dir_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", metavar="DIR", type=Path, help="where everything is kept; default: your data folder"
    )


def load_django(data_dir: Path | None) -> None:
    if data_dir is not None:
        os.environ["HEXFRONT_DATA_DIR"] = str(data_dir)
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise BadInput(str(error)) from None
