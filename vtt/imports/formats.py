"""Every format that is imported. The first reader to recognise a file gets it, and files are read in this order."""

from vtt.imports import encounters, swn
from vtt.imports.archive import reader as archive
from vtt.imports.findings import Reader
from vtt.imports.lancer import packs, pilots
from vtt.imports.maps import MAP_READERS
from vtt.imports.rosters.reading import roster_readers

READERS: tuple[Reader, ...] = (
    archive.READER,
    *MAP_READERS,
    encounters.READER,
    # Content comes before whatever refers to it.
    packs.READER,
    packs.STRAY_READER,
    pilots.READER,
    *roster_readers(swn.DIALECT),
)
