"""What a cold first load of the table costs over the wire: `python -m benchmarks.first_load`, after a build.

Method. Each demo is served by a real `hexfront serve`, and each role's link is opened in a new headless
Chromium profile. The browser reaches the server through a relay that counts every byte coming back, so the
figure has headers, compression and the socket's first frames in it. Counting stops once the table is ready
and the line has been quiet for a second. The demos have no map art. A kB is 1,000 bytes.
It exits with 1 if a load is over the target, or asks another site for anything.
"""

import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from tests.support.chromium import installed_browser

ROOT = Path(__file__).resolve().parent.parent
TARGET_KB = 250
GAMES = ("swn", "lancer", "mecha")
ROLES = ("GM", "Player", "Spectator")
PATIENCE_SECONDS = 60


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, upstream: int) -> None:
        super().__init__(("127.0.0.1", 0), Line)
        self.upstream = upstream
        self.chunks: list[int] = []


class Line(BaseRequestHandler):
    server: Relay

    def handle(self) -> None:
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            Thread(target=carry, args=(self.request, upstream, []), daemon=True).start()
            carry(upstream, self.request, self.server.chunks)


def carry(source: socket.socket, sink: socket.socket, chunks: list[int]) -> None:
    with suppress(OSError):
        while chunk := source.recv(65536):
            chunks.append(len(chunk))
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def served(game: str) -> Iterator[dict[str, str]]:
    """The demo's links, by role."""
    with TemporaryDirectory() as folder:
        serve = [sys.executable, str(ROOT / "manage.py"), "serve", "--demo", game, "--port", "0"]
        with subprocess.Popen([*serve, "--data-dir", folder], stdout=subprocess.PIPE, text=True) as server:
            try:
                links: dict[str, str] = {}
                for line in server.stdout or ():
                    links.update(re.findall(r"^(\w+): (http\S+)", line))
                    if all(role in links for role in ROLES):
                        break
                yield links
            finally:
                server.terminate()


def load(browser: Browser, link: str) -> tuple[int, list[str], list[str]]:
    """The bytes received, the addresses asked for, and those of them that are elsewhere."""
    address = urlsplit(link)
    with Relay(address.port or 80) as relay, browser.new_context() as context:
        Thread(target=relay.serve_forever, daemon=True).start()
        host, page = f"127.0.0.1:{relay.server_address[1]}", context.new_page()
        asked: list[str] = []
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda opened: asked.append(opened.url))
        page.goto(f"http://{host}{address.path}")
        deadline, counted = time.monotonic() + PATIENCE_SECONDS, -1
        ready = "document.querySelector('canvas.map')?.hexfront?.settled()"
        while not page.evaluate(ready) or counted != len(relay.chunks):
            if time.monotonic() > deadline:
                raise SystemExit(f"The table at {link} did not finish loading.")
            counted = len(relay.chunks)
            page.wait_for_timeout(1000)
        relay.shutdown()
        return sum(relay.chunks), asked, [url for url in asked if urlsplit(url).netloc not in (host, "")]


def main() -> int:
    largest, foreign = 0, []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser())
        print(f"Chromium {browser.version}")
        for game in GAMES:
            with served(game) as links:
                for role in ROLES:
                    size, asked, elsewhere = load(browser, links[role])
                    print(f"{game:7}{role:10}{size / 1000:6.1f} kB in {len(asked)} requests")
                    largest = max(largest, size)
                    foreign += elsewhere
    print(f"Largest: {largest / 1000:.1f} kB, against a target of {TARGET_KB} kB")
    print(f"From other sites: {', '.join(foreign) or 'nothing'}")
    return int(largest > TARGET_KB * 1000 or bool(foreign))


if __name__ == "__main__":
    sys.exit(main())
