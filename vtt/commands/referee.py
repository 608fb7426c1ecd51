"""`hexfront referee`: needs no database, no data folder and no Django."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from combat.scenarios.referee import refereed
from combat.scenarios.scenario import read_scenario
from vtt.formats.content import add_content_flag, content_in, sheet_filler
from vtt.formats.maps import read_map_file


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a scenario file")
    add_content_flag(parser)


def run(options: Namespace) -> None:
    fill = sheet_filler(content_in(options.content))
    for path in options.files:
        print(json.dumps(refereed(read_scenario(path, read_map_file, fill))), flush=True)
