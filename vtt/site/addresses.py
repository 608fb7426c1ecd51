"""The addresses that the server listens on and is reached at."""

import errno
import os
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured

from combat.scenarios.errors import BadInput

_USUAL_PORTS = {"http": 80, "https": 443}


def listenable(host: str, port: int) -> tuple[str, int]:
    """The IP address for `host`, and the port, which for 0 is one that is free just now.

    The port is tried before anything is changed, since a taken port often means that Hexfront is already running.
    """
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, kind, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        with socket.socket(family, kind) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
            return str(address[0]), probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        raise cannot_listen(host, port, error) from None


def cannot_listen(host: str, port: int, error: Exception) -> BadInput:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return BadInput(f"Port {port} on {host} is already in use. Choose another with --port.")
    cause = error.strerror if isinstance(error, OSError) else "that is not a host name"
    return BadInput(f"Cannot listen on {host!r}, port {port}: {cause}. Check --host and --port.")


def url_of(host: str, port: int) -> str:
    """Nobody can browse to 0.0.0.0, so that becomes this machine's address on its network."""
    if ip_address(host).is_unspecified:
        host = _lan_address()
    return f"http://{bracketed(host)}:{port}"


def local_url_of(host: str, port: int) -> str:
    """Where a program on this machine reaches the server."""
    return url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _lan_address() -> str:
    """Home routers hand out 192.168 addresses. The others are more often a VPN's or a container's."""
    found = [entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return min(
        usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default="127.0.0.1"
    )


def origin_of(url: str, setting: str) -> str:
    """A site's address as a browser writes it in the Origin header."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or parts.scheme not in _USUAL_PORTS or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured(
            f"{setting}: {url!r} is not an address like https://table.example.org, with no path after it."
        )
    suffix = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{bracketed(host)}{suffix}"
