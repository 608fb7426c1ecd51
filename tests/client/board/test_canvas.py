"""The board in a real browser: what it draws, and what it makes of real pointers."""

import base64
import io
import json
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from combat.engine.checks import AttackLook
from combat.hexes.board import Board, Cell, Picture
from combat.hexes.coords import ORIGIN, Hex
from combat.hexes.region import Region

HERE = Path(__file__).parent
FIELD = Board().with_cells(dict.fromkeys(ORIGIN.within(8), Cell()))
ADA = {
    "id": "ada", "name": "Ada", "side": "players", "at": [0, 0], "hexes": [[0, 0]], "facing": 0,
    "altitude": 0, "picture": "", "health": 1, "auras": [],
    "card": {"badges": [], "meters": []},
    "defeated": False, "look": {"silhouette": "person", "state": None, "rounds_left": None, "figures": 0},
}  # fmt: skip
ROLL = {"dice": {"sides": 20, "faces": [20]}, "needed": 9, "outcome": "critical", "verdict": "Critical"}
SHOT = {
    "cue": "shot",
    "origin": [0, 0],
    "target": [4, 0],
    "hit": True,
    "look": "beam",
    "shots": 2,
    "roll": ROLL,
}


@pytest.fixture(scope="module")
def script():
    command = [shutil.which("npx"), "--no", "esbuild", "canvas.js", "--bundle"]
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE).stdout.decode()


@pytest.fixture
def open_board(browser, script):
    pages, errors = [], []

    def opened(board=FIELD, **options):
        page = browser.new_page(viewport={"width": 800, "height": 600}, **options)
        page.on("pageerror", lambda error: errors.append(error))
        page.add_script_tag(content=script)
        pages.append(page)
        show(page, board)
        return page

    yield opened
    for page in pages:
        page.close()
    assert errors == []


def show(page, board, visible=None):
    contents = {"board": board, "visible": visible, "units": [ADA], "ghosts": [], "items": [], "zones": []}
    page.evaluate(
        "contents => { renderer.show(contents); return atRest() }", json.loads(msgspec.json.encode(contents))
    )


def point(page, q, r):
    at = page.evaluate("hex => renderer.pointOf(hex)", [q, r])
    return at["x"], at["y"]


def difference(first, second):
    pictures = [Image.open(io.BytesIO(each)).convert("RGB") for each in (first, second)]
    return max(high for _, high in ImageChops.difference(*pictures).getextrema())


def touch(session, kind, *points):
    fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
    session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


@pytest.mark.parametrize(
    ("theme", "orientation"),
    [("grass", "pointy"), ("desert", "flat"), ("snow", "pointy"), ("urban", "flat"), ("deck", "pointy")],
)
def test_repainting_only_what_changed_gives_the_same_picture_as_a_fresh_start(open_board, theme, orientation):
    terrains = ["water", "road", "woods", "building", "rough", "hazard", "smoke", "barricade", "unexplored"]
    cells = {at: Cell(terrains[(at.q // 2 + at.r // 2 * 4) % 9], at.q % 2) for at in FIELD.cells}
    before = replace(FIELD, theme=theme, orientation=orientation).with_cells(cells)
    edits = {Hex(-2, -1): Cell("building", height=6), Hex(-3, 0): Cell("road"), Hex(-1, -2): Cell("water")}
    after = before.with_cells(cells | edits).with_edge(Hex(3, 1), 2, "locked_door")
    page = open_board(before)
    unchanged = page.screenshot()
    show(page, after)
    fresh = open_board(after).screenshot()
    assert difference(unchanged, fresh) > 50
    assert difference(page.screenshot(), fresh) <= 2


def test_ground_out_of_sight_is_dimmed(open_board):
    page = open_board(device_scale_factor=2)
    near, far = page.evaluate("[colourAt([2, 0]), colourAt([5, 0])]")
    show(page, FIELD, Region.of(ORIGIN.within(3)))
    assert page.evaluate("colourAt([2, 0])") == near
    assert sum(page.evaluate("colourAt([5, 0])")) < sum(far) * 0.7


def test_a_picture_lines_up_with_the_grid_even_when_it_is_skewed(open_board):
    art, file = Image.new("RGB", (400, 400), "blue"), io.BytesIO()
    art.paste("red", (235, 170, 255, 190))
    art.save(file, "PNG")
    url = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    page = open_board(replace(FIELD, picture=Picture(url, origin=(200, 200), q=(20, 2), r=(15, 26))))
    page.wait_for_function("String(colourAt([3, -1])) === '255,0,0'")
    assert page.evaluate("[colourAt([2, -1]), colourAt([3, 0])]") == [[0, 0, 255]] * 2


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cues_leave_no_trace_and_the_board_comes_to_rest(open_board, motion):
    page = open_board(reduced_motion=motion)
    before = page.screenshot()
    cues = [
        {"cue": "walk", "unit": "ada", "path": [[-2, 0], [-1, 0], [0, 0]]},
        *(SHOT | {"look": look} for look in get_args(AttackLook)),
        SHOT | {"origin": None, "target": [0, 0], "hit": False},
        *(
            {"cue": "area", "hexes": [[3, 0], [4, 0]], "origin": [0, 0], "look": look}
            for look in get_args(AttackLook)
        ),
        {"cue": "float", "at": [4, 0], "text": "7", "tone": "danger"},
    ]
    page.evaluate(
        "cues => { renderer.play(cues); renderer.ping([1, 1], 'info', 'Bo'); return atRest() }", cues
    )
    assert difference(page.screenshot(), before) == 0


@pytest.mark.parametrize(
    ("motion", "is_animated", "shows"),
    [("no-preference", True, True), ("reduce", True, True), ("reduce", False, False)],
)
def test_dice_show_until_skipped_unless_animations_are_off(open_board, motion, is_animated, shows):
    page = open_board(reduced_motion=motion)
    before = page.screenshot()
    # The clock stops when the shot has faded and only its dice are left.
    page.evaluate(
        """([shot, isAnimated]) => {
            const start = performance.now();
            renderer.setAnimated(isAnimated);
            renderer.play([shot]);
            performance.now = () => start + 1600;
            return new Promise(requestAnimationFrame);
        }""",
        [SHOT, is_animated],
    )
    assert (difference(page.screenshot(), before) > 0) == shows
    page.evaluate("() => { renderer.skipAnimations(); return atRest() }")
    assert difference(page.screenshot(), before) == 0


def test_a_mouse_taps_drags_a_token_and_pans_the_ground(open_board):
    page = open_board()
    page.mouse.click(*point(page, 0, 0))
    page.mouse.click(*point(page, 2, -3), button="right")
    for start in [(0, 0), (-2, 1)]:
        target = point(page, 3, 1)
        page.mouse.move(*point(page, *start))
        page.mouse.down()
        page.mouse.move(*target)
        page.mouse.up()
    assert page.evaluate("gestures") == [
        ["tap", [0, 0], "ada"],
        ["cancel", [2, -3], None],
        ["drag", [3, 1], None],
        ["dragEnd", [3, 1], None],
    ]
    assert point(page, -2, 1) == pytest.approx(target, abs=1)


def test_a_second_finger_abandons_a_drag_and_pinches(open_board):
    page = open_board(has_touch=True)
    session = page.context.new_cdp_session(page)
    token, left, right = point(page, 0, 0), point(page, -2, 0), point(page, 2, 0)
    wide = point(page, -4, 0), point(page, 4, 0)
    touch(session, "touchStart", token)
    touch(session, "touchMove", left)
    touch(session, "touchStart", left, right)
    touch(session, "touchMove", *wide)
    touch(session, "touchEnd")
    page.evaluate("atRest()")
    assert page.evaluate("gestures") == [["drag", [-2, 0], None], ["dragEnd", None, None]]
    assert point(page, -2, 0) + point(page, 2, 0) == pytest.approx(wide[0] + wide[1], abs=2)


def test_a_long_press_is_not_also_a_tap(open_board):
    page = open_board(has_touch=True)
    page.evaluate("window.wantsHolds = true")
    session = page.context.new_cdp_session(page)
    touch(session, "touchStart", point(page, 1, 2))
    page.wait_for_function("gestures.length > 0")
    touch(session, "touchEnd")
    page.evaluate("atRest()")
    assert page.evaluate("gestures") == [["hold", [1, 2], None]]


def test_a_panel_does_not_move_the_map_once_the_viewer_points_at_it(open_board):
    page = open_board()
    page.evaluate("renderer.setInsets({top: 0, right: 0, bottom: 0, left: 200})")
    assert point(page, 0, 0) == pytest.approx((500, 300))
    page.mouse.click(500, 300)
    page.evaluate("renderer.setInsets({top: 0, right: 0, bottom: 200, left: 200})")
    assert point(page, 0, 0) == pytest.approx((500, 300))
