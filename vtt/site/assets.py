"""Static files, served as they were built. A file's address changes with its content, so none goes stale."""

import hashlib
from functools import lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        version = _version_of(name or "")
        return super().url(name) + (f"?v={version}" if version else "")


class AssetMiddleware(ServeStaticMiddleware):
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase
        if not request.path_info.startswith(self.static_prefix):
            response = await self.get_response(request)
            return response
        response = await super().__call__(request)
        name = request.path_info.removeprefix(self.static_prefix)
        is_chunk = name.startswith("dist/chunks/")  # Its name holds a hash of its content.
        if response.status_code == 200 and (is_chunk or request.GET.get("v", "") == _version_of(name)):
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


def _version_of(name: str) -> str | None:
    found = finders.find(str(Path(name)))
    if not found or not (path := Path(found)).is_file():
        return None
    return _digest(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def _digest(path: Path, modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
