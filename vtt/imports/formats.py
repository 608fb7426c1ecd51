"""Every format that is imported. The first reader to recognise a file gets it, and files are read in this order."""

from vtt.imports.findings import Reader

READERS: tuple[Reader, ...] = (
    # Content comes before whatever refers to it.
)
