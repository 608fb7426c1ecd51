"""Set everything up and open a demo fight. Flags go on to `hexfront serve`, such as `--demo mecha`."""

import sys

import toolchain


def main(flags: list[str]) -> int:
    toolchain.set_up(for_tests=False)
    demo = [] if any(flag.startswith(("--demo", "--scenario")) for flag in flags) else ["--demo"]
    return toolchain.hand_over([toolchain.PYTHON, str(toolchain.ROOT / "manage.py"), "serve", *flags, *demo])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
