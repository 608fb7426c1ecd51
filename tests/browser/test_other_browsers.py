"""A turn in Firefox and in WebKit, the engine of Safari and of every browser on an iPhone."""

import json

from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.browser.pictures import lose_pictures, pictures_in
from tests.browser.test_table_play import DUEL
from tests.support.services import eventually

_KEEP_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""
_POINT_OF = """
const canvas = document.querySelector("canvas.map");
const [point, box] = [canvas.hexfront.pointOf(arguments[0]), canvas.getBoundingClientRect()];
return [Math.round(point.x + box.x), Math.round(point.y + box.y)];
"""


class Player:
    """Each action waits until the page has had its answers."""

    def __init__(self, driver, link):
        self.driver = driver
        driver.get(link)
        driver.execute_script(_KEEP_ERRORS)
        self.settle()

    def read(self, call):
        hook = "document.querySelector('canvas.map')?.hexfront"
        return json.loads(self.driver.execute_script(f"return JSON.stringify({hook}?.{call} ?? null)"))

    def settle(self):
        eventually(lambda: self.read("settled()"), "the page to settle")

    def find(self, path):
        return eventually(lambda: self.driver.find_elements(By.XPATH, path), path)[0]

    def press(self, name):
        self.find(f"//button[contains(., '{name}') or @aria-label='{name}']").click()
        self.settle()

    def click(self, at):
        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(*self.driver.execute_script(_POINT_OF, at)).click()
        mouse.perform()
        self.settle()

    @property
    def log(self):
        return self.find("//*[@role='log']").get_property("textContent")


def test_pictures_that_failed_appear_and_a_turn_is_played(other_browser, open_campaign, tmp_path):
    campaign = open_campaign(scenario=DUEL)
    put_back = lose_pictures(campaign, tmp_path)
    player = Player(other_browser, campaign.link("player"))
    assert "Your turn" in other_browser.title

    player.press("Handouts")
    assert not pictures_in(other_browser.get_screenshot_as_png())
    put_back()
    eventually(lambda: len(pictures_in(other_browser.get_screenshot_as_png())) == 3, "the pictures")
    player.press("Handouts")

    with campaign.connect("gm") as gm:
        player.click([1, -1])
        gm.until(lambda gm: gm.view["units"]["ada"]["at"] == [1, -1])
        player.press("Laser rifle")
        player.click([4, 0])
        assert "%" in player.find("//*[@aria-label='Confirm']").text
        player.press("Confirm")
        player.find("//*[@role='log']//*[contains(@class, 'attack')]")
        player.find("//*[@aria-label='Message']").send_keys("Over to you")
        other_browser.switch_to.active_element.send_keys(Keys.ENTER)
        gm.hear("Over to you")
        player.press("End turn")
        gm.until(lambda gm: gm.view["turn"]["active"] == "raider")
        assert gm.command("say", text="My turn") is None
        eventually(lambda: "My turn" in player.log, "the GM's words")
        assert player.read("view()")["turn"]["active"] == "raider"
    assert other_browser.execute_script("return errors") == []
