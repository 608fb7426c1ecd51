"""`serve --share`: a Cloudflare quick tunnel, which gives this machine a public address with no account."""

import re
import shutil
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread

from combat.scenarios.errors import BadInput

ADDRESS_SECONDS = 45
_STOP_SECONDS = 2

# The service's own address, at api., appears in messages about failing to reach it.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")

_MISSING = """--share needs the program cloudflared, which is not on your PATH. It is free, and needs no account.
  Windows: winget install --id Cloudflare.cloudflared
  macOS:   brew install cloudflared
  Any:     https://github.com/cloudflare/cloudflared/releases
Then open a new terminal, and run this again."""
_ENDED = (
    "The tunnel has stopped, so its links no longer work. Nothing is lost. "
    "Press Ctrl+C and start again for a new address."
)


@contextmanager
def quick_tunnel(local_url: str) -> Iterator[str]:
    """The public address, which leads to `local_url` until the block ends."""
    with _exit_on_sigterm():
        process, stopping = _start(local_url), Event()
        try:
            yield _address_from(process.stdout or (), stopping)
        finally:
            stopping.set()
            process.terminate()
            # Left to itself, it would wait half a minute for its connections.
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                process.wait(_STOP_SECONDS)
            process.kill()
            process.wait()


def _start(local_url: str) -> "subprocess.Popen[str]":
    program = shutil.which("cloudflared")
    if not program:
        raise BadInput(_MISSING)
    print("Opening a tunnel with cloudflared...", file=sys.stderr, flush=True)
    try:
        # An update would restart it, at another address. It shares the terminal, so closing that ends it too.
        return subprocess.Popen(
            [program, "tunnel", "--no-autoupdate", "--url", local_url],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise BadInput(f"--share: {program} cannot be run: {error.strerror}.") from None


def _address_from(output: Iterable[str], stopping: Event) -> str:
    found: SimpleQueue[str | None] = SimpleQueue()
    last_lines: deque[str] = deque(maxlen=8)

    def read() -> None:
        lines = iter(output)
        for line in lines:
            if match := _ADDRESS.search(line):
                found.put(match[0])
                break
            last_lines.append(line)
        else:
            found.put(None)
            return
        # The rest is read so that the pipe never fills, and dropped since it may name links.
        deque(lines, maxlen=0)
        # Ctrl+C reaches both programs, and the tunnel may be the first to go.
        if not stopping.wait(1):
            print(_ENDED, file=sys.stderr, flush=True)

    Thread(target=read, name="tunnel", daemon=True).start()
    try:
        if address := found.get(timeout=ADDRESS_SECONDS):
            return address
        what = "stopped without giving an address"
    except Empty:
        what = f"gave no address in {ADDRESS_SECONDS} seconds"
    said = "".join(last_lines).rstrip()
    raise BadInput(f"--share: cloudflared {what}. Is this machine online?" + (said and f" It said:\n{said}"))


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """Until the web server takes this signal over, it would end the process with the tunnel left open."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
