import base64
import json
import random

from PIL import Image
from playwright.sync_api import expect

from tests.browser.seats import DESKTOP, PHONE, Seat
from tests.vtt.formats.mapfiles import as_bytes, cellar, saved, tiled_files
from tests.vtt.formats.test_foundry import as_yaml, character

_DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "cellar.dd2vtt"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def import_page(table, **options):
    seat = table.sit("gm", **options)
    seat.page.goto(f"{table.server.home}imports/")
    return seat


def reaches(page, heading):
    expect(page.get_by_role("heading", name=heading, level=1, exact=True)).to_be_visible()


def confirm(page):
    reaches(page, "Preview")
    page.get_by_role("button", name="Import", exact=True).click()
    reaches(page, "Imported")


def test_a_tiled_map_is_given_its_meanings_and_reaches_the_table(open_table):
    gm = import_page(open_table(demo="swn"), phone=True)
    page = gm.page
    assert gm.accessibility_findings() == []
    files = [
        {"name": name.rpartition("/")[2], "mimeType": "", "buffer": as_bytes(content)}
        for name, content in tiled_files().items()
    ]
    page.get_by_label("Choose files").set_input_files(files)
    expect(page.get_by_label("DeepWater")).to_have_value("water")
    assert gm.accessibility_findings() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    page.get_by_label("Tile 2").select_option("woods")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("1 woods")).to_be_visible()
    confirm(page)
    page.get_by_role("link", name="Use in a fight").click()
    with page.expect_response(lambda response: "/pictures/" in response.url and response.ok):
        page.locator("main button.primary").click()
    expect(gm.canvas).to_be_visible()
    assert {"terrain": "woods"} in [
        cell for row in gm.settle().view["board"]["rows"].values() for _, _, cell in row
    ]


def test_a_cut_off_file_is_refused_and_one_larger_than_a_request_arrives(open_table, tmp_path):
    page = import_page(open_table(demo="swn")).page
    page.evaluate(_DROP, json.dumps(cellar())[:-40])
    expect(page.get_by_role("alert")).to_contain_text("probably cut short")
    page.get_by_role("button", name="Choose other files").click()
    noise = Image.frombytes("RGB", (4160, 3120), random.Random(1).randbytes(3 * 4160 * 3120))
    (path := tmp_path / "vast.dd2vtt").write_text(
        json.dumps(cellar(image=base64.b64encode(saved(noise, "BMP")).decode()))
    )
    assert path.stat().st_size > 50_000_000
    page.get_by_label("Choose files").set_input_files(path)
    expect(page.get_by_text("picture of 4,160 × 3,120")).to_be_visible()


def test_a_campaign_moves_to_another_server_and_its_fight_goes_on(
    open_table, start_server, browser, tmp_path
):
    table = open_table(demo="swn")
    table.gm.say("Remember the airlock.")
    units, page = table.gm.view["units"], table.gm.page
    page.goto(f"{table.server.home}imports/")
    page.get_by_role("button", name="Make an archive").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(archive := tmp_path / download.value.suggested_filename)

    other = start_server()
    with browser.new_context(**DESKTOP) as context:
        gm = Seat(page := context.new_page())
        page.goto(other.links["set-up"])
        page.locator("[name=username]").fill("morgan")
        for field in page.locator("[type=password]").all():
            field.fill("a long way from home")
        page.locator("main button.primary").click()
        page.get_by_role("link", name="Import a campaign").click()
        page.get_by_label("Choose files").set_input_files(archive)
        confirm(page)
        page.get_by_role("link", name="Open").click()
        page.get_by_role("link", name="Table", exact=True).click()
        assert gm.sees("Remember the airlock.").view["units"] == units
        gm.say("Onward.").sees("Onward.")
        assert table.server.links["gm"].split("/")[-2] not in page.url
        assert gm.errors == []


def test_a_roster_in_a_code_page_is_named_and_read_again_in_another(open_table):
    page = import_page(open_table(demo="swn")).page
    roster = {"name": "foes.csv", "mimeType": "", "buffer": "name;hp\r\nГромов;8\r\n".encode("cp866")}
    page.get_by_label("Choose files").set_input_files([roster])
    expect(page.get_by_text("Not Unicode, and so read as")).to_be_visible()
    page.get_by_label("Encoding").select_option("cp866")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("Громов")).to_be_visible()


def test_a_sheet_with_no_name_keeps_its_chosen_picture_and_the_storage_page_counts_it(open_table):
    table = open_table(demo="swn")
    gm = table.sit("gm", phone=True)
    page = gm.page
    page.goto(f"{table.server.home}roster/new/opponent/")
    picture = {"name": "a.png", "mimeType": "image/png", "buffer": saved(Image.effect_noise((200, 200), 90))}
    page.get_by_label("Token picture").set_input_files([picture])
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#id_name")).to_be_focused()
    page.locator("#id_name").fill("Static")
    page.get_by_role("button", name="Save").click()
    reaches(page, "Roster")
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="See storage").click()
    expect(page.get_by_role("list", name="By kind").get_by_role("listitem").first).to_contain_text("Pictures")
    assert gm.accessibility_findings() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_foundry_character_joins_the_roster_and_a_mistyped_skill_is_caught(open_table):
    table = open_table(demo="swn")
    page = import_page(table).page
    file = {"name": "zoe.yml", "mimeType": "", "buffer": as_yaml(character()).encode()}
    page.get_by_label("Choose files").set_input_files(file)
    expect(page.get_by_text("Zoë Marsh").first).to_be_visible()
    confirm(page)
    page.goto(f"{table.server.home}roster/")
    page.get_by_role("link", name="Zoë Marsh").first.click()
    page.get_by_role("link", name="Edit sheet").click()
    expect(page.locator("datalist option[value='Tech/Postech']")).to_have_count(1)
    page.get_by_label("New entry in Skills").fill("Percepton")
    expect(page.get_by_role("button", name="Use Perception")).to_be_visible()
