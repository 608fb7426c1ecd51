"""What a user gets who installs the package, or deploys it, with no checkout at hand."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.support.servers import ROOT, Server, environment, get


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.skipif(
    not os.environ.get("HEXFRONT_TEST_EVERYTHING"), reason="builds a wheel, which only CI does"
)
def test_installed_from_git_it_serves_each_demo_from_the_user_s_data_folder(tmp_path):
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, f"git+{ROOT.as_uri()}")
    # -S leaves out the editable install, so nothing can come from the checkout.
    env = {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    program = [sys.executable, "-S", str(site / "bin/hexfront")]
    for game in ("swn", "lancer", "mecha"):
        with Server(tmp_path / game, demo=game, program=program, env=env, empty=True) as server:
            with server.connect("player") as player:
                assert player.view["units"]
            assets = re.findall(r'"(/static/[^"]+)"', player.page)
            assert len(assets) >= 3
            assert {get(server.url + path)[0] for path in [*assets, "/about/"]} == {200}

    code = "import vtt; from django.conf import settings; print(vtt.__file__, settings.DATA_DIR, sep='\\n')"
    home = environment(**env, HOME=str(tmp_path), XDG_DATA_HOME="")
    package, data = run(*program, "shell", "--no-imports", "-c", code, env=home, cwd=tmp_path).splitlines()
    assert Path(package).is_relative_to(site)
    assert Path(data) == tmp_path / ".local/share/hexfront"


def test_the_compose_file_is_valid_and_exposes_only_the_proxy():
    path = ROOT / "docker-compose.yml"
    run(sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec", path)
    services = YAML(typ="safe").load(path)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    secrets = [
        value
        for service in services.values()
        for name, value in service.get("environment", {}).items()
        if re.search("PASSWORD|SECRET", name)
    ]
    assert secrets
    assert all(re.fullmatch(r"\$\{\w+:\?.*\}", value) for value in secrets), "each must be asked for"
