"""Whether reading a file scales with its size, and whether an import holds up a live table.

    python -m benchmarks.imports [--no-server]

Each reader gets a file of about 4,000 hexes and one of 40,000, with art and walls in proportion. The figure is the
ratio of their processor times, the best of three. Then a server imports the large maps, a roster and a long campaign
while a GM chats at its table, and the waits for receipts are set beside those of the idle server.
"""

import argparse
import base64
import json
import math
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from PIL import Image

from tests.support.servers import Client, Server
from tests.vtt.formats.mapfiles import as_bytes, cellar, read_files, saved, spots, tiled_files, tmx, zipped

SMALL, LARGE = 4000, 40_000
COMMITS = 10_000


def megamek(hexes: int) -> bytes:
    side = math.isqrt(hexes)
    lines = (f'hex 0101 {index % 3} "woods:{index % 2};rough:1" ""' for index in range(side * side))
    return "\n".join([f"size {side} {side}", *lines]).encode()


def tiled(hexes: int) -> bytes:
    side = math.isqrt(hexes)
    cells = ",".join(str(index * 7 % 3 + 1) for index in range(side * side))
    layer = f'<layer width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>'
    return bytes(zipped(tiled_files(tmx(layer))))


def uvtt(hexes: int) -> bytes:
    side = math.isqrt(int(hexes * 0.866))
    document = cellar(
        resolution={"map_size": {"x": side, "y": side}, "pixels_per_grid": 24},
        line_of_sight=[
            spots((x, y), (x + 2, y), (x + 2, y + 2)) for x in range(0, side, 3) for y in range(0, side, 3)
        ],
        image=base64.b64encode(saved(Image.effect_noise((24 * side, 24 * side), 30))).decode(),
    )
    return bytes(as_bytes(document))


def seconds(content: bytes) -> float:
    def once() -> float:
        start = time.process_time()
        read_files({"map": content})
        return time.process_time() - start

    return min(once() for _ in range(3))


class Visitor:
    """The GM's browser, on the import page."""

    def __init__(self, server: Server) -> None:
        self.server, self.url, cookies = server, server.url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
        self.opener.open(server.links["gm"]).close()
        self.opener.open(f"{self.url}/campaigns/1/imports/").close()
        token = next(cookie.value or "" for cookie in cookies if cookie.name == "csrftoken")
        self.opener.addheaders = [("X-CSRFToken", token)]

    def send(self, path: str, body: bytes | None = None, method: str | None = None) -> bytes:
        with self.opener.open(Request(self.url + path, body, method=method)) as response:
            return bytes(response.read())

    def wait(self, address: str) -> None:
        while (report := json.loads(self.send(f"{address}?progress")))["status"] in ("waiting", "running"):
            time.sleep(0.4)
        assert report["status"] == "done", f"{report}\n{self.server.log}"

    def bring(self, content: bytes) -> None:
        address = json.loads(self.send("/campaigns/1/imports/", as_bytes([["file", len(content)]])))[
            "address"
        ]
        for at in range(0, len(content), 2**23):
            self.send(f"{address}?at={at}", content[at : at + 2**23], "PUT")
        self.wait(address)
        self.send(address, b"action=import")
        self.wait(address)

    def archive(self) -> bytes:
        with self.opener.open(f"{self.url}/campaigns/1/imports/archive/", b"") as response:
            address = response.url.removeprefix(self.url)
        self.wait(address)
        return self.send(f"{address}?download")


def chat_during(gm: Client, label: str, work: Callable[[], None]) -> None:
    began, waits = time.perf_counter(), []
    with ThreadPoolExecutor() as pool:
        working = pool.submit(work)
        while not working.done():
            start = time.perf_counter()
            assert gm.command("say", text="Still here.") is None
            waits.append(1000 * (time.perf_counter() - start))
            time.sleep(0.1)
    working.result()
    took = time.perf_counter() - began
    print(
        f"{label:<22}{took:5.1f} s; receipts: median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-server", action="store_true")
    options, large = parser.parse_args(), {}
    for make in (megamek, tiled, uvtt):
        large[make.__name__] = make(LARGE)
        short, long = seconds(make(SMALL)), seconds(large[make.__name__])
        print(
            f"{make.__name__:<8}{short:.2f} s, then {long:.2f} s for ten times as much: {long / short:.1f} times"
        )
    if options.no_server:
        return
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), demo="swn") as server:
        server.run_python(
            "from combat.service import CommitLog; from combat.engine.commands import GM\n"
            "from django.db import transaction\n"
            "with transaction.atomic():\n"
            f"    log = CommitLog(1); [log.submit(GM, str(n), dict(do='say', text='Hi')) for n in range({COMMITS})]"
        )
        visitor = Visitor(server)
        large[f"{COMMITS:,} commits"] = visitor.archive()
        large["5,000 roster rows"] = b"name,hp,ac\n" + b"Raider,8,7\n" * 5000
        with server.connect("gm") as gm:
            chat_during(gm, "idle", partial(time.sleep, 5))
            for label, content in large.items():
                chat_during(gm, label, partial(visitor.bring, content))


if __name__ == "__main__":
    main()
