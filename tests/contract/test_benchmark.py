import subprocess
import sys

from tests.servers import ROOT, environment


def test_the_server_benchmark_still_runs():
    """Its figures are not judged here: a test machine may be busy."""
    command = [sys.executable, "-m", "benchmarks.server", "--quick", "--only", "relay", "--only", "tables"]
    printed = subprocess.check_output(command, cwd=ROOT, env=environment(), text=True, timeout=600)
    assert "at 200 sockets" in printed
    assert "Their memory" in printed
