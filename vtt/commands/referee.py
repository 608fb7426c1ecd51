"""`hexfront referee`: needs no database, no data folder and no Django."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from combat.scenarios.referee import refereed
from combat.scenarios.scenario import read_scenario
from vtt.formats.maps import read_map_file


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a scenario file")


def run(options: Namespace) -> None:
    for path in options.files:
        print(json.dumps(refereed(read_scenario(path, read_map_file))), flush=True)
