"""How smoothly the board pans: `python -m benchmarks.panning`, after `npm ci`.

Method. The real renderer runs alone in headless Chromium at 1280 x 800, on a generated 100 x 100 map
that is all explored, with sight fog and 200 tokens (see panning.ts). One pointer event in each animation
frame drags the map round a circle at 600 pixels a second, so ground that comes into view is painted
during the run. A figure is frames over seconds, and the median of the runs is shown with their range.
Before each run the same canvas is filled with one colour in each frame. That is the ceiling: when it is
under 60, the machine was busy, and the ratio says more than the rate.
"""

import argparse
import os
import shutil
import subprocess
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from tests.support.chromium import installed_browser

HERE = Path(__file__).resolve().parent
SECONDS = 4
HEX_WIDTHS = {"whole map": 0, "24 px hexes": 24, "60 px hexes": 60, "140 px hexes": 140}


def bundled() -> str:
    command = [shutil.which("npx") or "npx", "--no", "esbuild", str(HERE / "panning.ts"), "--bundle"]
    return subprocess.run(command, cwd=HERE.parent, check=True, stdout=subprocess.PIPE).stdout.decode()


def report(page: Page, runs: int, dark: bool) -> None:
    for side in (200, 100):
        print(
            f"Opening {side} x {side}: {page.evaluate('(given) => benchmark.open(...given)', [side, dark]):.0f} ms"
        )
    for name, width in HEX_WIDTHS.items():
        ceilings, rates = [], []
        for _ in range(runs):
            ceilings.append(page.evaluate("benchmark.ceiling(1)"))
            rates.append(page.evaluate(f"benchmark.pan({width}, {SECONDS})"))
        rate, ceiling = median(rates), median(ceilings)
        print(
            f"Panning, {name}: {rate:.1f} fps ({min(rates):.1f} to {max(rates):.1f}), "
            f"{rate / ceiling:.2f} of the ceiling of {ceiling:.1f}"
        )
    print(f"Idle for 2 s: {page.evaluate('benchmark.idle(2)')} pictures drawn")
    if hasattr(os, "getloadavg"):
        print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how smoothly the board pans.")
    parser.add_argument("--runs", type=int, default=3, help="runs at each zoom (default: 3)")
    parser.add_argument("--dark", action="store_true", help="make the map dark, with 100 lamps")
    given = parser.parse_args()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser())
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.add_script_tag(content=bundled())
        print(f"Chromium {browser.version}")
        report(page, given.runs, given.dark)


if __name__ == "__main__":
    main()
