"""Files named on the command line. Unlike an upload, they can refer to the files round them."""

from os.path import isfile
from pathlib import Path

from vtt.formats.files import File, Folder


class DiskFolder(Folder):
    def find(self, reference: str, beside: File) -> File | None:
        """A file inside an archive still reaches nothing outside it."""
        if beside.folder is not self:
            return None
        here, relative = Path(beside.path).parent, reference.replace("\\", "/")
        for path in (here / relative, here / relative.rpartition("/")[2]):
            # Two slashes would name another machine on Windows.
            if not relative.startswith("//") and isfile(path):  # noqa: PTH113 (it takes any name without raising)
                return self.add_path(path)
        return None
