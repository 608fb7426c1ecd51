"""Puts the templates and a freshly built bundle into the wheel, so that nobody who installs it needs Node."""

import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SOURCES = (
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "scripts/bundle.mjs",
    "combat/engine/silhouettes.json",
)


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters vary by version.
    _build_folder: tempfile.TemporaryDirectory[str] | None = None

    def dependencies(self) -> list[str]:
        toolchain = run_path(str(Path(self.root, "scripts/toolchain.py")))
        return [] if toolchain["has_node"]() else list(toolchain["NODE_WHEELS"])

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sysconfig.get_platform() == "win-amd64":
            # On an ARM computer, x86-64 Python says ARM64 too. No marker tells it from the one that has no such wheel.
            build_data["dependencies"].append("psycopg[binary]; sys_platform == 'win32'")
        if version == "editable":
            return
        # Built in a copy, to leave a contributor's node_modules and static/dist as they are.
        self._build_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        root, copy = Path(self.root), Path(self._build_folder.name)
        shutil.copytree(root / "static/src", copy / "static/src")
        for name in _SOURCES:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, copy / name)
        npm = shutil.which("npm") or "npm"
        subprocess.run([npm, "ci", "--omit=dev", "--no-audit", "--no-fund"], cwd=copy, check=True)
        subprocess.run([npm, "run", "build"], cwd=copy, check=True)
        build_data["force_include"] |= {
            str(root / "templates"): "vtt/templates",
            str(root / "static/public"): "vtt/static/public",
            str(copy / "static/dist"): "vtt/static/dist",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._build_folder:
            self._build_folder.cleanup()
