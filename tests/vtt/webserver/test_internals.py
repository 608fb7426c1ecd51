"""The server on libraries whose private attributes have other names, as a later version's might."""

import subprocess
import sys

import pytest

from tests.support.servers import ROOT, Server, hexfront_after
from tests.vtt.live import test_guards
from tests.vtt.live.ambush import AMBUSH, heal, hit_points, settle

RENAME = """
from importlib.machinery import SourceFileLoader

usual = SourceFileLoader.get_code

def get_code(loader, name):
    if name != {module!r}:
        return usual(loader, name)
    assert {attribute!r} in loader.get_source(name)
    return compile(loader.get_source(name).replace({attribute!r}, "_renamed"), loader.path, "exec")

SourceFileLoader.get_code = get_code
"""


@pytest.mark.parametrize(
    ("module", "attribute"),
    [("twisted.internet.abstract", "_tempDataLen"), ("autobahn.websocket.protocol", "payloadHybi")],
)
def test_without_them_tables_play_by_ordinary_asgi_and_a_deaf_client_is_still_dropped(
    tmp_path, module, attribute
):
    program = hexfront_after(RENAME.format(module=module, attribute=attribute))
    with Server(tmp_path, scenario=AMBUSH, program=program) as server, server.connect("gm") as gm:
        with server.connect("player") as player:
            assert player.command("say", text="Привет") is None
            assert heal(gm) is None
            settle(gm, player)
            assert hit_points(player) == hit_points(gm)
            assert any("Привет" in sentence for sentence in gm.sentences)
        test_guards.test_a_client_that_asks_and_never_reads_is_dropped(server, gm)
    assert "Traceback" not in server.log


def test_the_installed_versions_have_them():
    # In another process, since the import installs Twisted's reactor.
    code = """
from vtt.webserver import internals
from twisted.internet.abstract import FileDescriptor
assert internals.can_write_directly(FileDescriptor())
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
