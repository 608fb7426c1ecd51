"""Writing abilities with no JSON, by real clicks. Grit of 20 and flat damage leave nothing to the dice."""

import json

from playwright.sync_api import expect

from tests.browser.visitors import Visitor

CLUB = {"name": "Club", "melee": True, "damage": {"kinetic": 3}}
DUEL = {
    "ruleset": "lancer",
    "turns": ["brute", "ace"],
    "map": {"radius": 4},
    "units": [
        {
            "id": "ace",
            "name": "Ace",
            "side": "players",
            "at": [0, 0],
            "orders": "never",
            "ability_orders": "ask",
        },
        {
            "id": "brute",
            "name": "Brute",
            "at": [1, 0],
            "sheet": {"npc": True, "hp": 15, "grit": 20, "weapons": [CLUB]},
        },
    ],
}


class Editor:
    def __init__(self, seat):
        self.seat = seat
        self.dialog = seat.page.get_by_role("dialog", name="Ability editor")
        self.sentence = self.dialog.get_by_label("It reads")
        self.trial = self.dialog.get_by_role("region", name="Trial")

    def field(self, label):
        return self.dialog.get_by_label(label, exact=True)

    def press(self, name):
        self.seat.press(self.dialog.get_by_role("button", name=name))
        return self

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        return self

    def options(self, label):
        return self.field(label).locator("option").all_text_contents()

    def finish(self, button):
        self.dialog.get_by_role("button", name=button).click()
        expect(self.dialog).to_have_count(0)


def test_a_reaction_is_written_at_the_table_and_goes_off_in_the_fight(open_table):
    table = open_table(scenario=DUEL)
    gm, player = table.gm, table.player
    editor = Editor(gm.click("ace").press("Edit").press("Add an ability"))
    expect(editor.dialog).to_contain_text("When I am hit")
    assert gm.accessibility_findings() == []
    editor.press("Start from nothing").field("Name").fill("Thorns")
    assert not any("Deal damage" in each for each in editor.options("Add an effect"))

    editor.press("On an event").choose("When", "I have been hit").field("I choose whether to use it").check()
    editor.choose("Add an effect", "Deal damage").choose("To", "The attacker").field("Amount").fill("2d")
    expect(editor.field("Amount")).to_have_attribute("aria-invalid", "true")
    editor.press("Put on the sheet")
    expect(editor.dialog.get_by_role("alert")).to_be_in_viewport()
    editor.field("Amount").fill("4")
    editor.field("It has limited uses").check()
    expect(editor.sentence).to_have_text(
        "When I have been hit, I may deal 4 kinetic to the attacker. Once a fight."
    )

    editor.press("Try it")
    expect(editor.trial).to_contain_text("Dummy takes 4 damage from Thorns")
    assert gm.accessibility_findings() == []
    editor.finish("Put on the sheet")
    expect(gm.page.get_by_role("form", name="Edit Ace")).to_contain_text("I may deal 4 kinetic")
    gm.press("Save").sees("edits Ace's sheet").press("Close")

    gm.click("brute").attack("Club", "ace")
    expect(player.prompt).to_contain_text("Use Thorns?")
    player.answer("yes").sees("Ace uses Thorns")
    gm.until(lambda view: gm.meter("brute", "HP") == 11)


def test_the_gm_shares_an_ability_and_a_player_takes_it_on_a_phone(open_table, tmp_path):
    table = open_table()
    gm, player = Visitor(table), Visitor(table, phone=True)
    player.join(gm.set_up("Lancer").copy_invite(), "Pat")
    editor = Editor(gm.follow("Abilities"))
    for pattern in ("Mark an enemy", "A condition of my own"):
        gm.press("New ability")
        editor.press(pattern).finish("Save to the library")
    gm.press("Share Venom").finds("Shared with the players")
    assert gm.accessibility_findings() == []
    with gm.page.expect_download() as download:
        gm.press("Export all")
    exported = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert [each["name"] for each in exported["abilities"]] == ["Hunter's mark", "Venom"]

    player.follow("Make your character").fill("Name", "Wasp").press("Add an ability")
    editor = Editor(player)
    library = editor.dialog.get_by_role("region", name="This campaign's library").get_by_role("button")
    expect(library).to_contain_text(["Venom"])
    expect(library).to_have_count(1)
    (file := tmp_path / "theirs.json").write_text(json.dumps(exported | {"ruleset": "swn"}))
    editor.dialog.locator("[type=file]").set_input_files(file)
    expect(editor.dialog).to_contain_text("are for Stars Without Number, and this campaign plays Lancer")

    player.press(library)
    editor.field("Its number").fill("3")
    editor.press("Close").press("Keep editing").press("Try it")
    expect(editor.trial).to_contain_text("Dummy now has Poisoned 3")
    assert player.accessibility_findings() == []
    assert editor.dialog.locator(".writing").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    editor.finish("Put on the sheet")
    player.submit("Save")
    gm.follow("Roster").follow("Wasp").finds("give the target Poisoned 3")
    assert gm.accessibility_findings() == []


def test_the_house_rules_have_their_preset_and_a_sheet_its_counters(open_table):
    gm = Visitor(open_table()).set_up("Stars Without Number").follow("Settings")
    ticked = gm.page.locator("#generated :checked[type=checkbox]")
    expect(gm.field("Fill in: House rules")).to_be_visible()
    before = ticked.count()
    gm.field("Fill in: House rules").select_option(index=1)
    gm.submit("Save").follow("Settings")
    expect(ticked.nth(before)).to_be_attached()

    gm.open(gm.page.url.replace("settings/", "roster/new/character/")).fill("Name", "Ada")
    expect(gm.field("Fill in: Armour")).to_be_visible()
    expect(gm.field("Fill in: House rules")).to_have_count(0)
    expect(gm.page.locator("#generated")).not_to_contain_text("Powers")
    counter = gm.page.locator("details", has_text="Counters")
    gm.press(counter.locator("summary")).press("Add a counter")
    counter.get_by_label("Name").fill("Luck")
    counter.get_by_label("Now").fill("9")
    gm.submit("Save")
    expect(counter.get_by_role("alert")).to_contain_text("more than its most")
    counter.get_by_label("Now").fill("2")
    gm.submit("Save").follow("Ada").follow("Edit sheet")
    gm.press(counter.locator("summary"))
    expect(counter).to_contain_text("2 of 3")


def test_a_barrier_a_mine_and_a_drone_are_taken_from_patterns_and_put_on_the_map(open_table):
    gm = open_table(scenario=DUEL | {"turns": "free"}).gm.click("ace").press("Edit")
    for pattern in ("Raise a barrier", "Lay a mine", "Deploy a drone"):
        Editor(gm.press("Add an ability")).press(pattern).finish("Put on the sheet")
    gm.press("Save").press("Close")
    gm.choose("Barricade").click([-2, 3]).click([-1, 3]).confirm().sees("Ace uses Barricade")
    gm.choose("Mine").click([-1, 0]).confirm().sees("Ace uses Mine")
    gm.choose("Sentry").click([2, -2]).confirm()
    assert [each["at"] for each in gm.view["units"].values() if "Sentry" in each["name"]] == [[2, -2]]
