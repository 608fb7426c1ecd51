"""A process beside the shared server that works on its data, as a page of another replica would.

Each line of its input is a call, and each line of its output is the answer. It stays, so Django loads only once.
"""

import io
import json
import sys
import traceback
import uuid
from contextlib import redirect_stdout
from pathlib import Path

import django


def open_campaign(demo, scenario):
    """What `serve --demo` or `serve --scenario` opens, under an origin that no other test has."""
    from combat.engine.registry import ruleset_named
    from vtt.campaigns.models import Campaign
    from vtt.formats.maps import read_scenario_with_art
    from vtt.play.demos import open_table

    fight, art = read_scenario_with_art(ruleset_named(demo).demo if demo else Path(scenario))
    origin = uuid.uuid4().hex
    links = open_table(origin, fight, afresh=False, art=art).links
    return Campaign.objects.get(origin=origin).pk, links


def run_python(code, campaign):
    from vtt.campaigns.models import Campaign

    with redirect_stdout(io.StringIO()) as printed:
        exec(code, {"campaign": Campaign.objects.get(pk=campaign)})
    return printed.getvalue()


if __name__ == "__main__":
    django.setup()
    for line in sys.stdin:
        function, *arguments = json.loads(line)
        try:
            answer = {"result": globals()[function](*arguments)}
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), flush=True)
