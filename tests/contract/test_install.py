"""What a user gets who installs the package, or deploys it, with no checkout at hand."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from runpy import run_path

import pytest
from packaging.requirements import Requirement
from ruamel.yaml import YAML

from tests.support.servers import ROOT, Server, environment, get, hexfront_after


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


def test_compose_reaps_the_workers_of_jobs_offers_http3_and_rotates_every_log():
    services = YAML(typ="safe").load(ROOT / "docker-compose.yml")["services"]
    assert [name for name, service in services.items() if service.get("init")] == ["web1", "web2", "migrate"]
    assert "443:443/udp" in services["caddy"]["ports"]
    assert all(
        {"max-size", "max-file"} <= service["logging"]["options"].keys() for service in services.values()
    )


@pytest.mark.parametrize("setting", ["DAILY_BACKUPS", "CAMPAIGN_QUOTA_MB", "SEAT_QUOTA_MB"])
def test_compose_passes_on_the_settings_of_storage(setting):
    services = YAML(typ="safe").load(ROOT / "docker-compose.yml")["services"]
    assert services["web1"]["environment"].get(f"HEXFRONT_{setting}") == f"${{HEXFRONT_{setting}:-}}"


@pytest.mark.parametrize("library", ["autobahn", "daphne", "twisted"])
def test_the_libraries_that_the_web_server_extends_are_capped(library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    everywhere = {each.name: each for each in map(Requirement, project["dependencies"]) if not each.marker}
    assert library in everywhere
    assert "<" in {limit.operator for limit in everywhere[library].specifier}


def test_where_psycopg_has_no_library_sqlite_serves_and_postgresql_is_refused_in_words(tmp_path):
    program = hexfront_after("import sys; sys.modules['psycopg'] = None")
    with Server(tmp_path, demo="swn", program=program, env={"DATABASE_URL": ""}) as server:
        assert get(server.link("gm"))[0] == 200
    env = environment(DATABASE_URL="postgresql://127.0.0.1/none")
    result = subprocess.run(
        [*program, "check", "--data-dir", tmp_path], env=env, capture_output=True, text=True
    )
    assert (result.returncode, "libpq" in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize(("python", "added"), [("win-amd64", ["psycopg"]), ("win-arm64", [])])
def test_x86_python_on_an_arm_computer_still_gets_postgresql_s_library(monkeypatch, python, added):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: python)
    hook = run_path(ROOT / "scripts/wheel_hook.py")["BundleHook"](str(ROOT), {}, None, None, "", "wheel")
    hook.initialize("editable", built := {"dependencies": []})
    computer = {"sys_platform": "win32", "platform_machine": "ARM64"}
    needed = [each for each in map(Requirement, built["dependencies"]) if each.marker.evaluate(computer)]
    assert [each.name for each in needed if "binary" in each.extras] == added


def test_the_manual_names_the_browsers_that_the_bundle_is_built_for():
    targets = re.search(r"target: \[(.*?)\]", (ROOT / "scripts/bundle.mjs").read_text(encoding="utf-8"))[1]
    oldest = dict(re.findall(r'"([a-z]+)([\d.]+)"', targets))
    assert oldest.keys() == {"chrome", "firefox", "safari"}
    manual = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
    assert all(re.search(rf"\| {name.title()}.*\| {version} \|", manual) for name, version in oldest.items())
