"""The table page as its users meet it: real clicks, taps and keys, each seat in a browser context of its own.

table = open_table(demo="swn")
table.player.choose("Rifle")
table.player.click("raider")
table.player.confirm()
table.spectator.sees("Raider")
"""

import json
import re
import time
from functools import cached_property
from pathlib import Path

from playwright.sync_api import expect

from tests.support.servers import ROOT

PATIENCE_MS = 30_000
# The page takes a second tap within this time for a slip, if the first one sent something.
DOUBLE_TAP_SECONDS = 0.36
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_SERIOUS_FINDINGS = """async () => (await axe.run()).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))"""


class Table:
    """One server and the seats at it. `gm`, `player` and `spectator` sit down when first used."""

    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        self.seats = []

    def sit(self, role, *, phone=False, prepare=None, **options):
        """`prepare` is called with the page before it loads. `options` are those of a browser context."""
        defaults = (PHONE if phone else DESKTOP) | {"reduced_motion": "reduce"}
        page = self.browser.new_context(**defaults | options).new_page()
        seat = Seat(page, touch=phone)
        self.seats.append(seat)
        if prepare:
            prepare(page)
        page.goto(self.server.link(role))
        return seat.settle()

    @cached_property
    def gm(self):
        return self.sit("gm")

    @cached_property
    def player(self):
        return self.sit("player")

    @cached_property
    def spectator(self):
        return self.sit("spectator")

    @property
    def errors(self):
        return [error for seat in self.seats for error in seat.errors]

    def close(self):
        for seat in self.seats:
            seat.page.context.close()


class Seat:
    """Every action waits until the page has had its answers. A `place` is a unit's id or a hex."""

    def __init__(self, page, *, touch=False):
        self.page = page
        self.touch = touch
        self.clicks = 0
        self._tapped = 0
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(path=Path(__file__).with_name("frames.js"))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.canvas = page.locator("canvas.map")
        self.log = page.get_by_role("log")
        self.bar = page.get_by_role("region", name="Actions", exact=True)
        self.unit_card = page.get_by_role("region", name="Unit", exact=True)
        self.confirm_card = page.get_by_role("region", name="Confirm", exact=True)
        self.prompt = page.get_by_role("region", name="Prompt", exact=True)
        self.refusal = page.locator(".refusal")

    @property
    def view(self):
        """What the server has sent this seat."""
        return self._read("view()")

    @property
    def highlights(self):
        """What the page has asked the board to draw: overlays, path, tags and the rest of `Highlights`."""
        return self._read("highlights()")

    def unit(self, unit_id):
        return self.view["units"][unit_id]

    def meter(self, unit_id, label):
        return next(each["value"] for each in self.unit(unit_id)["card"]["meters"] if each["label"] == label)

    def until(self, condition):
        """Wait until `condition(view)` holds, as after another seat's action."""
        self._wait(lambda: condition(self.view))
        return self.settle()

    def settle(self):
        self._wait(lambda: self._read("settled()"))
        return self

    def sees(self, text):
        expect(self.log).to_contain_text(text)
        return self.settle()

    def press(self, target):
        """Click a locator, or the button with this name."""
        if isinstance(target, str):
            if self.unit_card.locator(".unit-details[hidden] button", has_text=target).count():
                self.unfold_card()
            target = self.page.get_by_role("button", name=target, exact=True)
        self.clicks += 1
        self._tap(target.tap) if self.touch else target.click()
        return self.settle()

    def unfold_card(self):
        """Show the unit card's stats, weapons, crew and standing orders. The browser remembers it."""
        folded = self.unit_card.get_by_role("button", name="Stats and weapons", expanded=False)
        if folded.count():
            folded.click()
        return self

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def hover(self, place):
        self.page.mouse.move(*self.point(place))
        return self.settle()

    def click(self, place, *, shift=False):
        """Click or tap the map."""
        x, y = self.point(place)
        self.clicks += 1
        if self.touch:
            self._tap(lambda: self.page.touchscreen.tap(x, y))
        elif shift:
            self.page.keyboard.down("Shift")
            self.page.mouse.click(x, y)
            self.page.keyboard.up("Shift")
        else:
            self.page.mouse.click(x, y)
        return self.settle()

    def drag(self, start, end):
        self.point(end)
        return self.drag_from(*self.point(start), to=end)

    def drag_from(self, x, y, *, to):
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(*self.point(to), steps=4)
        self.page.mouse.up()
        return self.settle()

    def offer(self, name):
        """The button of the offer with this id or label. It opens the "more" menu if it has to."""
        label = self.page.locator("b", has_text=re.compile(f"^{re.escape(name)}$", re.I))
        button = self.bar.locator(f'[data-offer="{name}"]').or_(self.bar.locator(".offer", has=label))
        button = button.filter(visible=True)
        if not button.count():
            self.press("More")
        return button.first

    def choose(self, name):
        return self.press(self.offer(name))

    def confirm(self):
        self.press(self.confirm_card.get_by_role("button", name="Confirm"))
        expect(self.refusal).to_have_count(0)
        return self

    def attack(self, offer, place):
        return self.choose(offer).click(place).confirm()

    def answer(self, choice):
        return self.press(self.prompt.locator(f'[data-choice="{choice}"]'))

    def end_turn(self):
        self.press("End turn")
        again = self.page.get_by_role("button", name="Actions left")
        return self.press(again) if again.count() else self

    def say(self, text):
        self.page.get_by_label("Message").fill(text)
        return self.press("Send")

    def point(self, place):
        """Where to click. A place that a panel covers is first dragged into the open, as a user would."""
        at = self.unit(place)["at"] if isinstance(place, str) else list(place)
        for _ in range(6):
            x, y, is_open = self.canvas.evaluate(
                """(canvas, at) => {
                    // The camera moves in a frame, which must not come between this and the click.
                    drawNow();
                    const [point, box] = [canvas.hexfront.pointOf(at), canvas.getBoundingClientRect()];
                    const [x, y] = [point.x + box.x, point.y + box.y];
                    return [x, y, document.elementFromPoint(x, y) === canvas];
                }""",
                at,
            )
            if is_open:
                return x, y
            self._pan_towards(x, y)
        raise AssertionError(f"{place} cannot be brought into the open.")

    def accessibility_findings(self):
        """What axe rates serious or critical on the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
        return self.page.evaluate(_SERIOUS_FINDINGS)

    def _tap(self, tap):
        self.page.wait_for_timeout(1000 * max(0, self._tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        tap()
        self._tapped = time.monotonic()

    def _pan_towards(self, x, y):
        box = self.page.locator(".uncovered").bounding_box()
        middle_x, middle_y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 3
        self.page.mouse.move(middle_x, middle_y)
        self.page.mouse.down(button="middle")
        self.page.mouse.move(2 * middle_x - x, 2 * middle_y - y, steps=2)
        self.page.mouse.up(button="middle")

    def _read(self, call):
        # As text, because Playwright is slow to carry a large object across.
        hook = "document.querySelector('canvas.map')?.hexfront"
        return json.loads(self.page.evaluate(f"JSON.stringify({hook}?.{call} ?? null)"))

    def _wait(self, condition):
        # Playwright's own wait_for_function needs eval, which the page's security policy forbids.
        deadline, pause = time.monotonic() + PATIENCE_MS / 1000, 15
        while not condition():
            assert time.monotonic() < deadline, f"Waited in vain. The page's errors: {self.errors}"
            self.page.wait_for_timeout(pause)
            pause = min(1.5 * pause, 200)
