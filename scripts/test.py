"""Set everything up and run the tests, on every core.

With --quick, leave out those that need a browser or a server, and the long seeded runs. With other arguments, run
pytest alone with those.
"""

import os
import subprocess
import sys

import toolchain


def passes(*command: str) -> bool:
    return subprocess.run(command, cwd=toolchain.ROOT, check=False).returncode == 0


def workers(arguments: list[str]) -> list[str]:
    """Each worker collects the tests again, which is not worth it for a file or a name."""
    if any(argument.startswith("-k") or ".py" in argument for argument in arguments):
        return []
    # Tests are handed out one at a time and in order, since some take a thousand times as long as others.
    # Those of one `xdist_group` share a costly fixture, and go to one worker together.
    return ["--numprocesses=logical", "--dist=loadgroup", "--no-loadscope-reorder"]


def main(arguments: list[str]) -> int:
    toolchain.set_up(for_tests=True)
    python = toolchain.PYTHON
    # Without its cache, pytest would rewrite every test file's assertions in every worker of every run.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if "--quick" not in arguments and not passes(python, "-m", "tests.support.chromium"):
        print("There is no Chromium, Chrome or Edge, so the browser tests will be skipped.", flush=True)
    suites = {"Vitest": toolchain.npm("test", "--silent")} if arguments in ([], ["--quick"]) else {}
    suites["pytest"] = [python, "-m", "pytest", *workers(arguments), *arguments]
    failed = [name for name, command in suites.items() if not passes(*command)]
    if failed:
        print(f"Failed: {' and '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
