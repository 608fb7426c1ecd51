"""Record the turn that opens the README: `python -m scripts.record_turn`, after a build.

It plays the Lancer demo on a real server. The page's clock is stepped between frames, so the recording is smooth on
any machine. The dice are real, so a take in which the shot misses is made again.
"""

import io
import sys
import time
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.first_load import served
from tests.support.chromium import installed_browser

RECORDING = Path(__file__).resolve().parent.parent / "docs/images/turn.webp"
MOST_BYTES = 2_000_000
MOST_TAKES = 8
FRAME_MS = 50
_BOARD = "document.querySelector('canvas.map')?.hexfront"
_POINTER = ((0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14))

Point = tuple[float, float]


class Take:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []
        self._pointer: Point = (420, 520)

    def point_of(self, q: int, r: int) -> Point:
        point = self.page.evaluate(f"{_BOARD}.pointOf([{q}, {r}])")
        return point["x"], point["y"]

    def point_at(self, place: Point | Locator, hold_ms: int) -> None:
        if isinstance(place, Locator):
            box = place.bounding_box()
            assert box
            place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        (x, y), steps = self._pointer, 5
        for step in range(1, steps):
            self._pointer = x + (place[0] - x) * step / steps, y + (place[1] - y) * step / steps
            self._add_frame(FRAME_MS)
        self._pointer = place
        self.page.mouse.move(*place)
        self.hold(hold_ms)

    def click(self, hold_ms: int) -> None:
        self.page.mouse.click(*self._pointer)
        self.hold(hold_ms)

    def hold(self, hold_ms: int) -> None:
        self.settle()
        self._add_frame(hold_ms)

    def play(self, frames: int) -> None:
        for _ in range(frames):
            self.page.clock.run_for(FRAME_MS)
            self._add_frame(FRAME_MS)

    def settle(self) -> None:
        """Wait for the server's answers, and let the page draw them."""
        deadline = time.monotonic() + 60
        self.page.clock.run_for(2 * FRAME_MS)
        while not self.page.evaluate(f"{_BOARD}?.settled()"):
            if time.monotonic() > deadline:
                sys.exit("The table did not answer.")
            self.page.wait_for_timeout(100)
            self.page.clock.run_for(FRAME_MS)
        self.page.clock.run_for(FRAME_MS)

    def _add_frame(self, duration: int) -> None:
        frame = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        x, y = self._pointer
        ImageDraw.Draw(frame).polygon([(x + dx, y + dy) for dx, dy in _POINTER], "white", "black")
        self.frames.append(frame)
        self.durations.append(duration)


def record(browser: Browser, link: str) -> Take | None:
    """None if the shot misses."""
    page = browser.new_context(viewport={"width": 1280, "height": 720}, color_scheme="dark").new_page()
    page.clock.install()
    page.goto(link)
    page.get_by_role("button", name="Got it").click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    take = Take(page)
    take.settle()
    page.clock.run_for(2000)
    take.hold(800)
    take.point_at(take.point_of(5, 7), 1100)
    take.point_at(take.point_of(4, 6), 1400)
    page.keyboard.down("Control")
    take.click(400)
    page.keyboard.up("Control")
    take.point_at(take.point_of(8, 5), 200)
    take.click(2000)
    take.point_at(page.get_by_role("button", name="Confirm"), 300)
    take.click(FRAME_MS)
    take.play(50)
    take.hold(1500)
    return take if "Needle hits" in page.get_by_role("log").inner_text() else None


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser())
        for _ in range(MOST_TAKES):
            with served("lancer") as links:
                if take := record(browser, links["Player"]):
                    break
        else:
            sys.exit(f"The shot missed in all {MOST_TAKES} takes.")
    first, *others = take.frames
    written = io.BytesIO()
    first.save(
        written, "webp", save_all=True, append_images=others, duration=take.durations, quality=75, kmax=0
    )
    if written.tell() > MOST_BYTES:
        sys.exit(f"The recording has {written.tell():,} bytes, and may have {MOST_BYTES:,}.")
    RECORDING.write_bytes(written.getvalue())
    print(f"Wrote {sum(take.durations) / 1000:.0f} seconds in {written.tell():,} bytes.")


if __name__ == "__main__":
    main()
