"""Where the site's own files are, and the data folder that holds what its users make."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock, Timeout
from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these inside the package. A checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"

KEY_FILE = "secret-key"


def data_folder() -> Path:
    """It is made on first use, and only this user may read it."""
    chosen = os.environ.get("HEXFRONT_DATA_DIR")
    folder = Path(chosen).expanduser().absolute() if chosen else user_data_path("hexfront", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{folder} cannot be the data folder: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"{folder} cannot be the data folder: you may not write there.")
    return folder


def secret_key(folder: Path) -> str:
    """Generated once. The lock keeps two processes that start together from making one each."""
    path = folder / KEY_FILE
    try:
        with FileLock(folder / f".{KEY_FILE}.lock"):
            path.touch(mode=0o600)
            if not (key := path.read_text(encoding="utf-8", errors="replace").strip()):
                key = secrets.token_urlsafe(50)
                path.write_text(key, encoding="utf-8")
    except OSError as error:
        raise ImproperlyConfigured(f"{path}: {error.strerror}.") from None
    return key


@contextmanager
def in_use(folder: Path) -> Iterator[None]:
    """Each server holds a lock of its own, which the system frees however the process ends."""
    with setting_up(folder):
        is_in_use(folder)
        lock = FileLock(folder / f".server-{secrets.token_hex(8)}.lock")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def is_in_use(folder: Path) -> bool:
    """Also clears away the locks of servers that have stopped."""
    held = False
    for path in folder.glob(".server-*.lock"):
        try:
            FileLock(path).acquire(blocking=False).lock.release()
        except Timeout:
            held = True
        else:
            with suppress(OSError):
                path.unlink()
    return held


def setting_up(folder: Path) -> FileLock:
    """Held while a server starts or a backup is restored, so that only one does at a time."""
    return FileLock(folder / ".setup.lock")


def allow_open_files(count: int) -> int:
    """How many of those are allowed now. The usual allowance is 1,024 on Linux and 256 on macOS."""
    if sys.platform == "win32":
        return count
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
    if 0 <= soft < wanted:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):
            return soft
    return wanted
