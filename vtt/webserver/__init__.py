"""Daphne, with what it lacks: limits on requests and connections, back-pressure, cheap fan-out and a gentle stop."""

# This installs the asyncio reactor, so it must come before anything of Twisted's.
import daphne.server  # noqa: F401
