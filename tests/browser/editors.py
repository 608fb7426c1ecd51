"""The map editor as a GM meets it, and a battle-map picture to give it."""

import math
from random import Random

import msgspec
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from combat.hexes.board import Board
from tests.browser.seats import DESKTOP, PHONE, Seat


class Editor(Seat):
    """A browser of its own that holds the GM's link. It starts on the Maps tab."""

    def __init__(self, browser, server, *, phone=False):
        context = browser.new_context(**(PHONE if phone else DESKTOP), reduced_motion="reduce")
        super().__init__(context.new_page(), touch=phone)
        context.request.get(server.link("gm"))
        self.page.goto(f"{server.home}maps/")

    def settle(self):
        return self

    def create(self, kind="Open ground", **fields):
        self.press(self.page.get_by_role("link", name="New map"))
        self.page.get_by_label(kind).check()
        for label, value in fields.items():
            self.page.get_by_label(label.capitalize(), exact=True).fill(str(value))
        return self.press("Create map").opened()

    def opened(self):
        self.canvas.wait_for()
        self._wait(lambda: self._read("pointOf([0, 0])"))
        # Frames pass before the board has framed the map.
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self

    def saved(self):
        expect(self.page.locator(".save-state")).to_have_text("Saved")
        return self

    def use(self, tool, *choices):
        button = self.page.get_by_role("navigation", name="Tools").get_by_role(
            "button", name=tool, exact=True
        )
        if button.get_attribute("aria-pressed") == "false":
            self.press(button)
        for choice in choices:
            self.press(self.page.locator(".tool").get_by_role("button", name=choice, exact=True))
        return self

    def side(self, first, second):
        """A point just inside the first hex, on the side that it shares with the second."""
        (x, y), (other_x, other_y) = self.point(first), self.point(second)
        return x + (other_x - x) * 0.4, y + (other_y - y) * 0.4

    def swipe(self, *fingers):
        """Each finger goes from one hex to another."""
        screen = self.page.context.new_cdp_session(self.page)
        tracks = [[self.point(end) for end in finger] for finger in fingers]
        for kind, end in (("touchStart", 0), ("touchMove", 1)):
            points = [{"x": track[end][0], "y": track[end][1]} for track in tracks]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.opened()

    def pin(self, x, y):
        canvas = self.page.locator(".alignment-canvas canvas")
        self._wait(lambda: canvas.evaluate("(canvas) => canvas.hexfront && canvas.width !== 300"))
        position = canvas.evaluate("(canvas, at) => canvas.hexfront.pointOf(at)", [x, y])
        canvas.tap(position=position) if self.touch else canvas.click(position=position)
        return self

    @property
    def draft(self):
        return self._read("draft()")

    @property
    def board(self):
        return msgspec.convert(self.draft["board"], Board)

    def hexes(self, **wanted):
        cells = self.board.cells.items()
        return {
            at for at, cell in cells if all(getattr(cell, name) == value for name, value in wanted.items())
        }


def battle_map(path, *, flat, pitch=72.0, first=(61.0, 47.0), size=(1400, 1000)):
    """Mottled ground under a thin grid. Returns a function from a hex to the pixel at its centre."""
    chance, radius = Random(1), pitch / math.sqrt(3)
    image = Image.new("RGB", size, "#8a7a55")
    pen = ImageDraw.Draw(image)
    for _ in range(500):
        colour = tuple(
            part + chance.randint(-18, 18) for part in chance.choice([(138, 122, 85), (96, 124, 70)])
        )
        pen.circle((chance.uniform(0, size[0]), chance.uniform(0, size[1])), chance.uniform(6, 60), colour)

    def centre(q, r):
        x, y = (1.5 * radius * q, pitch * (r + q / 2)) if flat else (pitch * (q + r / 2), 1.5 * radius * r)
        return first[0] + x, first[1] + y

    for q in range(-20, 40):
        for r in range(-20, 40):
            x, y = centre(q, r)
            angles = [math.radians(60 * corner + (0 if flat else 30)) for corner in range(4)]
            pen.line([(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles], "#3c3524", 2)
    image.save(path)
    return centre
