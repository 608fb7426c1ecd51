"""Every format that is imported. The first reader to recognise a file gets it, and files are read in this order."""

from vtt.formats import abilities, encounters, swn
from vtt.formats.archive import reader as archive
from vtt.formats.foundry import documents as foundry
from vtt.formats.lancer import packs, pilots
from vtt.formats.maps import MAP_READERS
from vtt.formats.parsed import Reader
from vtt.formats.rosters.reading import roster_readers

READERS: tuple[Reader, ...] = (
    archive.READER,
    *MAP_READERS,
    abilities.READER,
    encounters.READER,
    # Content comes before whatever refers to it.
    packs.READER,
    packs.STRAY_READER,
    pilots.READER,
    foundry.READER,
    foundry.STRAY_READER,
    *roster_readers(swn.DIALECT),
)
