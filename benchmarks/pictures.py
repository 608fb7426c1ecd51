"""The memory that the largest picture of each kind takes to upload: `python -m benchmarks.pictures`, on Linux."""

import multiprocessing
import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image

from vtt.maps.pictures import MAX_SIDE, prepare

TOKEN, HANDOUT = 512, 2560
OPAQUE, SEE_THROUGH = (20, 90, 90, 255), (20, 90, 90, 99)
# A name, the side that it is shrunk to, its own side, its mode and its colour.
CASES = (
    ("token.jpg", TOKEN, 8940, "RGB", OPAQUE),
    ("token.png", TOKEN, 5650, "RGBA", SEE_THROUGH),
    ("handout.webp", HANDOUT, 4000, "RGB", OPAQUE),
    ("map.jpg", MAX_SIDE, 8940, "RGB", OPAQUE),
    ("map.png", MAX_SIDE, 8940, "RGBA", OPAQUE),
    ("see-through map.png", MAX_SIDE, 8940, "RGBA", SEE_THROUGH),
    ("map.webp", MAX_SIDE, 6320, "RGB", OPAQUE),
)


def draw(path: Path, side: int, mode: str, colour: tuple[int, ...]) -> None:
    Image.new(mode, (side, side), colour).save(path, compress_level=1, method=0)


def megabytes_to_prepare(path: Path, longest_side: int) -> int:
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    with path.open("rb") as file:
        prepare(file, longest_side=longest_side)
    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1024


def main() -> None:
    """A process remembers its highest use of memory, so each step gets a new one."""
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for name, longest_side, side, mode, colour in CASES:
            pool.submit(draw, path := Path(folder, name), side, mode, colour).result()
            taken = pool.submit(megabytes_to_prepare, path, longest_side).result()
            print(f"{name}, {side * side / 10**6:.0f} megapixels: {taken} MB")


if __name__ == "__main__":
    main()
