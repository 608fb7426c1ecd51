#!/usr/bin/env python
"""The same as the `hexfront` command."""

import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not find_spec("channels"):
        sys.exit("Hexfront's packages are missing. Run `python scripts/toolchain.py`, then activate .venv.")

    from vtt.cli import main

    sys.exit(main())
