"""A fight whose map, token and handout have pictures, which the server cannot find until they are put back."""

import io
import json
from pathlib import Path

from PIL import Image

from tests.browser.test_table_play import DUEL

COLOURS = {"map": (0, 160, 0), "token": (255, 0, 255), "handout": (0, 0, 255)}

_STORE = """
import io
from pathlib import Path
from django.utils import timezone
from msgspec.structs import replace
from PIL import Image
from combat.hexes import board
from vtt.formats.maps import read_scenario_with_art
from vtt.maps import models, pictures
from vtt.play.demos import open_table

kept = {{}}
for name, colour in {colours}.items():
    Image.new("RGB", (400, 400), colour).save(content := io.BytesIO(), "PNG")
    kept[name] = models.Picture.objects.keep(campaign, pictures.prepare(content.getvalue(), longest_side=400))
    print(kept[name].path)
campaign.handouts.create(name="Chart", picture=kept["handout"].url, shown=timezone.now())
fight, _ = read_scenario_with_art(Path({scenario!r}))
art = board.Picture(kept["map"].url, (200, 200), (30, 0), (15, 26))
units = fight.state.units | {{"ada": replace(fight.state.units["ada"], picture=kept["token"].url)}}
state = replace(fight.state, board=replace(fight.state.board, picture=art), units=units)
open_table(campaign.origin, fight._replace(state=state), afresh=True)
"""


def lose_pictures(campaign, folder):
    """Returns the function that puts them back."""
    (scenario := folder / "duel.json").write_text(json.dumps(DUEL), encoding="utf-8")
    paths = campaign.run_python(_STORE.format(colours=COLOURS, scenario=str(scenario))).splitlines()
    lost = {Path(path).rename(f"{path}.lost"): path for path in paths}
    return lambda: [file.rename(path) for file, path in lost.items()]


def pictures_in(screenshot):
    """The names of those that cover more than a few pixels."""
    counts = Image.open(io.BytesIO(screenshot)).convert("RGB").getcolors(2**24)

    def area(colour):
        return sum(
            count for count, seen in counts if all(abs(a - b) < 12 for a, b in zip(seen, colour, strict=True))
        )

    return {name for name, colour in COLOURS.items() if area(colour) > 200}
