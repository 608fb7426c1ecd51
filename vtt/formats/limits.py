"""What an import may hold. docs/imports.md states these."""

MB = 2**20

MAX_UPLOAD_BYTES = 1024 * MB
MAX_FILE_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 2048 * MB
# A tar has no index, so it is unpacked whole.
MAX_TAR_BYTES = 200 * MB
# YAML is parsed in pure Python, which is slow.
MAX_YAML_BYTES = 1 * MB
MAX_FILES = 20_000
MAX_ARCHIVE_DEPTH = 2
MAX_PARSED = 100
MAX_DEPTH = 64
MAX_VALUES = 4_000_000
MAX_TILES = 2_000_000
MAX_WALL_SEGMENTS = 200_000
MAX_WALL_CROSSINGS = 2_000_000
MAX_PIXELS = 160_000_000
MAX_LOOSE_FILES = 2000
