"""Set everything up and run the tests. With arguments, run pytest alone with those."""

import subprocess
import sys

import toolchain


def passes(*command: str) -> bool:
    return subprocess.run(command, cwd=toolchain.ROOT, check=False).returncode == 0


def main(arguments: list[str]) -> int:
    toolchain.set_up(for_tests=True)
    python = toolchain.PYTHON
    if not passes(python, "-m", "tests.chromium"):
        print("There is no Chromium, Chrome or Edge, so the browser tests will be skipped.", flush=True)
    suites = {} if arguments else {"Vitest": toolchain.npm("test", "--silent")}
    suites["pytest"] = [python, "-m", "pytest", *arguments]
    failed = [name for name, command in suites.items() if not passes(*command)]
    if failed:
        print(f"Failed: {' and '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
