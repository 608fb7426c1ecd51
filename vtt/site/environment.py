"""Settings that come from environment variables. A wrong value is named, but never a password in it."""

import math
import os
import secrets
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "hexfront.sqlite3"


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def positive(name: str, default: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number above 0, not {text(name)!r}.")
    return value


def count(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 10):
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value)


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each.strip(), strict=False) for each in (text(name) or default).split(",")]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, like 10.0.0.5,172.16.0.0/12, not {text(name)!r}."
        ) from None


def database(data_dir: Path) -> dict[str, Any]:
    url = _url("DATABASE_URL", "postgresql", "postgres", "sqlite")
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(data_dir / SQLITE_FILE)}
    )
    if config["ENGINE"].endswith("sqlite3"):
        if config["NAME"] == ":memory:":
            raise ImproperlyConfigured("DATABASE_URL must name a file: a database in memory keeps nothing.")
        # SQLite's default transactions fail when two writers meet. These wait their turn.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        _require_postgresql_library()
        options = {
            # `restore` tells by this name whether a server is running.
            "application_name": f"hexfront-{secrets.token_hex(4)}",
            "connect_timeout": 5,
            # A pool that kept retrying would back off for minutes, and be slow to notice a restart.
            "pool": {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 3},
        }
    return config | {"OPTIONS": options | config.get("OPTIONS", {}), "CONN_HEALTH_CHECKS": True}


def _require_postgresql_library() -> None:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's client library, libpq, which was not found. Put it on PATH. "
            "On Windows on ARM, you can instead install Hexfront with x86-64 Python, which brings its own."
        ) from None


def channel_layer() -> dict[str, Any]:
    """The pub/sub layer, since the other Redis layer drops messages at capacity and idle sockets."""
    if url := _url("REDIS_URL", "redis", "rediss", "unix"):
        # Importing this takes a tenth of a second, which a site with no Redis need not spend.
        from redis.connection import parse_url

        # Redis publishes across all of its numbered databases, so the number goes in the channels' names.
        number = parse_url(url).get("db")  # type: ignore[no-untyped-call]
        prefix = f"hexfront{number or ''}"
        host = {"address": url, "socket_connect_timeout": 3}
        return {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [host], "prefix": prefix},
        }
    return {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}


def _url(name: str, *schemes: str) -> str:
    url = text(name)
    try:
        parts = urlsplit(url)
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if url and not valid:
        raise ImproperlyConfigured(f"{name} is not an address like {schemes[0]}://user:password@host:port/0.")
    return url
