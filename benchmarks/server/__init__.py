"""The server beside a plain Channels relay: `python -m benchmarks.server`. docs/performance.md has the method."""
