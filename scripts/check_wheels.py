"""Checks that Hexfront installs with no compiler on each system, processor and Python that the manual names.

pip takes a package's newest allowed version even if it must compile it. So each way of installing is resolved twice,
once as pip would and once from wheels alone, and the two must agree. Nothing is installed.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from itertools import product

import toolchain

PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)
OLDEST_MACOS = "11.0"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
WAYS = {
    "pip install .": [],
    # scripts/demo.py installs a part of these, at the same versions.
    "scripts/test.py": ["--extra=dev", "--constraints=constraints.txt"],
}


_COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-"]


def compile_with_uv(flags: list[str]) -> subprocess.CompletedProcess[str]:
    project = tomllib.loads((toolchain.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return subprocess.run(
        [
            *_COMPILE,
            "--no-header",
            "--no-annotate",
            f"--python={sys.executable}",
            "--no-python-downloads",
            *flags,
        ],
        input="\n".join([*project["build-system"]["requires"], *toolchain.NODE_WHEELS]),
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS, "RUST_LOG": "warn"},
        cwd=toolchain.ROOT,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def resolve(flags: list[str]) -> subprocess.CompletedProcess[str]:
    """What was fetched for one platform serves most others, and using it is far quicker than asking again."""
    cached = compile_with_uv([*flags, "--offline"])
    # Offline, uv passes over a version that it has not fetched, and only logs that.
    is_whole = not cached.returncode and "needs to be downloaded" not in cached.stderr
    return cached if is_whole else compile_with_uv(flags)


def fault(way: str, platform: str, python: str, cache: str) -> str | None:
    place = f"{way} on {platform} with Python {python}"
    flags = [
        *WAYS[way],
        f"--python-platform={platform}",
        f"--python-version={python}",
        f"--cache-dir={cache}",
    ]
    as_pip, from_wheels = resolve(flags), resolve([*flags, "--only-binary=:all:"])
    for result in (as_pip, from_wheels):
        if result.returncode:
            return f"{place} does not resolve:\n{result.stderr}"
    if differing := sorted(set(as_pip.stdout.split()) - set(from_wheels.stdout.split())):
        return f"{place} takes {', '.join(differing)}, of which some must be compiled."
    return None


def main() -> int:
    cases, failed = list(product(WAYS, PLATFORMS, PYTHONS)), 0
    with tempfile.TemporaryDirectory() as cache:
        for case in cases:
            if found := fault(*case, cache):
                print(found, flush=True)
                failed += 1
    print(f"{len(cases) - failed} of {len(cases)} installs need no compiler.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
