"""The real settings, for tests that use Django in their own process, on data that is thrown away."""

import atexit
import os
import shutil
import tempfile

from tests.support.services import ON_POSTGRESQL, shared_postgresql

_folder = tempfile.mkdtemp(prefix="hexfront-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("REDIS_URL", "HEXFRONT_HOST", "HEXFRONT_PUBLIC_URL", "HEXFRONT_ORIGINS"):
    os.environ.pop(_name, None)
os.environ["HEXFRONT_DATA_DIR"] = _folder
os.environ["DATABASE_URL"] = shared_postgresql().database("hexfront") if ON_POSTGRESQL else ""

from vtt.settings import *  # noqa: E402, F403

# Static files are tested on real servers. Here each new client would list them all, and each request would start
# an event loop for this middleware alone.
MIDDLEWARE = [name for name in MIDDLEWARE if not name.endswith(".AssetMiddleware")]  # noqa: F405
