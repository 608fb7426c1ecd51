import math

import pytest
from playwright.sync_api import expect

from combat.battlefields import blank, generate
from combat.hexes.board import Label
from combat.hexes.coords import Hex, from_offset
from tests.browser.editors import Editor, battle_map


@pytest.fixture
def sit(browser, open_campaign):
    """The test fails if a page logged any error but that of a refused request."""
    server, editors = open_campaign(demo="skirmish"), []

    def sit(**options):
        editors.append(Editor(browser, server, **options))
        return editors[-1]

    yield sit
    for editor in editors:
        editor.page.context.close()
    assert [error for each in editors for error in each.errors if "Failed to load" not in error] == []


def at(column, row):
    return from_offset(column, row, "pointy")


def test_a_gm_builds_a_map_by_clicks_and_it_is_there_after_a_reload(sit):
    gm = sit().create(name="Depot", columns=14, rows=10)
    gm.use("Terrain", "Water").drag(at(0, 8), at(13, 8))
    assert gm.hexes(terrain="water") == {at(column, 8) for column in range(14)}
    gm.use("Terrain", "Rough", "Fill").click(at(3, 9))
    assert gm.hexes(terrain="rough") == {at(column, 9) for column in range(14)}
    gm.use("Terrain", "Woods", "Brush", "3").click(at(2, 2))
    assert gm.hexes(terrain="woods") == set(at(2, 2).within(1))

    gm.use("Elevation").click(at(2, 5)).use("Elevation", "1").drag(at(2, 5), at(3, 5))
    assert gm.hexes(elevation=2) == {at(2, 5), at(3, 5)}
    gm.use("Cover", "Fill").page.get_by_label("Material", exact=True).fill("oak")
    assert gm.click(at(2, 2)).hexes(material="oak") == gm.hexes(terrain="woods")

    gm.use("Walls", "Room").drag(at(7, 2), at(10, 5)).use("Walls", "Locked door")
    gm.page.mouse.click(*gm.side(at(7, 3), at(6, 3)))
    assert gm.board.edge_between(at(7, 3), at(6, 3)).kind == "locked_door"
    gm.use("Terrain", "Road").click(at(8, 3))
    floor = {at(column, row) for column in range(7, 11) for row in range(2, 5)} - {at(10, 3)}
    assert gm.hexes(terrain="road") == floor

    gm.use("Labels").click(at(9, 3))
    expect(gm.page.get_by_label("Label", exact=True)).to_be_focused()
    gm.page.keyboard.type("The <b>vault")
    assert gm.keys("Enter").board.labels == (Label(at(9, 3), "The <b>vault"),)
    gm.use("Starts", "Brush").click(at(0, 0))
    assert gm.draft["starts"] == [[[0, 0]], []]

    built = gm.draft
    gm.press("Undo starts").press("Undo label")
    assert gm.board.labels == ()
    assert gm.keys(*["Control+z"] * 9).board == blank(14, 10)
    assert gm.keys(*["Control+y"] * 11).draft == built
    gm.saved().page.reload()
    assert gm.opened().draft == built
    gm.press(gm.page.get_by_role("link", name="Back to the maps"))
    expect(gm.page.get_by_role("link", name="Depot", exact=True)).to_be_visible()


@pytest.mark.parametrize(("flat", "second"), [(True, (2, 10)), (False, (15, 1))])
def test_two_clicks_line_the_grid_up_with_a_picture(sit, tmp_path, flat, second):
    centre = battle_map(tmp_path / "map.webp", flat=flat)
    (tmp_path / "notes.png").write_text("Not a picture")
    gm = sit().create().use("Picture")
    field = gm.page.get_by_label("Battle-map picture")
    field.set_input_files(tmp_path / "notes.png")
    expect(field).to_have_accessible_description("This is not a PNG, JPEG or WebP picture.")
    field.set_input_files(tmp_path / "map.webp")
    gm.pin(*centre(2, 1)).pin(*centre(*second))
    expect(gm.page.get_by_label("Hexes from pin 1")).to_have_value(str(Hex(2, 1).distance(Hex(*second))))
    assert gm.accessibility_findings() == []
    gm.press("Use this grid").saved().page.reload()

    board = gm.opened().board
    assert board.orientation == ("flat" if flat else "pointy")
    drawn = [centre(q, r) for q in range(-20, 30) for r in range(-20, 30)]
    laid = board.picture
    for q, r in board.cells:
        ours = [laid.origin[axis] + q * laid.q[axis] + r * laid.r[axis] for axis in (0, 1)]
        assert min(math.dist(ours, theirs) for theirs in drawn) < 5
    assert len(board.cells) >= sum(30 < x < 1370 and 30 < y < 970 for x, y in drawn)
    assert gm.page.request.get(gm.page.url.partition("/campaigns")[0] + laid.url).ok


def test_two_gms_keep_each_others_work_and_are_asked_where_it_clashes(sit):
    ada, bo = sit().create(columns=8, rows=6), sit()
    bo.page.goto(ada.page.url)
    bo.opened().page.context.set_offline(True)
    ada.use("Terrain", "Water").click(at(1, 1)).click(at(3, 3)).saved()
    bo.use("Terrain", "Woods").click(at(3, 3)).click(at(5, 5))
    expect(bo.page.locator(".save-state")).to_have_text("Not saved")
    bo.page.context.set_offline(False)
    expect(bo.page.get_by_role("alert")).to_contain_text("both changed 1 hex")
    assert bo.accessibility_findings() == []
    bo.press("Take theirs").saved()
    expect(ada.page.get_by_text("Another GM is editing")).to_be_visible()
    for gm in (ada, bo):
        assert (gm.hexes(terrain="water"), gm.hexes(terrain="woods")) == ({at(1, 1), at(3, 3)}, {at(5, 5)})
    ada.keys("Control+z", "Control+z")
    assert (ada.hexes(terrain="water"), ada.hexes(terrain="woods")) == (set(), {at(5, 5)})


def test_too_much_starting_ground_is_refused_with_the_limit(sit):
    gm = sit().create(columns=50, rows=41)
    warning = gm.page.get_by_text("a side may have up to 2000 hexes")
    gm.use("Starts", "Fill").click(at(25, 20))
    expect(warning).to_be_visible()
    assert gm.draft["starts"] == [[], []]
    gm.use("Starts", "Brush").click(at(25, 20))
    expect(warning).to_be_hidden()
    assert gm.draft["starts"] == [[list(at(25, 20))], []]


def test_the_keyboard_alone_can_draw(sit):
    gm = sit().create(columns=9, rows=9)
    gm.keys("4", "ArrowUp", "Enter", "ArrowDown", "2", "Shift+ArrowRight", "ArrowRight", "Enter")
    assert gm.hexes(terrain="water") == {at(4, 4)}
    assert gm.hexes(terrain="road") == {at(4, 5), at(5, 5), at(6, 5)}
    gm.keys("r", "Enter", "ArrowDown", "Escape", "w", "2", ",", "Enter")
    assert len(gm.hexes(terrain="road")) == 3
    assert [(edge.at, edge.direction, edge.kind) for edge in gm.board.edges] == [(at(6, 6), 1, "door")]


def test_a_phone_generates_resizes_and_paints_and_wrong_values_stay_in_their_fields(sit):
    gm = sit(phone=True).create("Forest", seed=5, columns=14, rows=12)
    assert gm.board == generate("forest", 5, 14, 12).board
    gm.use("Generate", "Town").page.get_by_label("Seed").fill("9")
    gm.use("Generate", "Generate")
    expect(gm.page.get_by_role("button", name="Undo generate")).to_be_visible()
    assert gm.board == generate("town", 9, 14, 12).board

    columns = gm.use("Map").page.get_by_label("Columns")
    gm.page.get_by_label("Rows").fill("13")
    columns.fill("999")
    gm.press("Resize")
    expect(columns).to_have_accessible_description("Give a whole number from 1 to 200.")
    expect(columns).to_have_value("999")
    columns.fill("10")
    assert gm.press("Resize").board.cells.keys() == blank(10, 13).cells.keys()
    gm.use("Terrain", "Hazard").opened().click(at(4, 12))
    assert gm.board.cells[at(4, 12)].terrain == "hazard"
    painted = gm.swipe([at(1, 6), at(6, 6)]).hexes(terrain="hazard")
    assert painted >= {at(column, 6) for column in range(1, 7)}
    before = gm.point(at(4, 4))
    assert gm.swipe([at(3, 3), at(2, 3)], [at(5, 3), at(7, 3)]).hexes(terrain="hazard") == painted
    assert gm.point(at(4, 4)) != before
    assert gm.saved().page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_pages_and_panels_pass_axe_in_the_dark_and_then_the_light(sit):
    gm = sit()
    for tools in (
        ("Terrain", "Elevation", "Cover", "Walls", "Labels"),
        ("Light", "Pins", "Starts", "Picture", "Generate", "Map"),
    ):
        assert gm.accessibility_findings() == []
        gm.press(gm.page.get_by_role("link", name="Town", exact=True))
        expect(gm.page.get_by_label("Seed")).to_be_visible()
        assert gm.accessibility_findings() == []
        gm.press("Create map").opened()
        for tool in tools:
            assert gm.use(tool).accessibility_findings() == [], tool
        assert gm.press("Help").accessibility_findings() == []
        gm.keys("Escape").press("Light theme").press(gm.page.get_by_role("link", name="Back to the maps"))
        expect(gm.page.get_by_role("heading", name="Maps", exact=True)).to_be_visible()
