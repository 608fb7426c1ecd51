"""Which tests run, and in what order. tests/conftest.py loads these hooks.

A test is marked `browser` or `server` by the fixtures that it uses, and `server` too if its file imports `Server`.
One that starts either without the mark fails, so `--quick` cannot come to include it. Long seeded runs are marked
`slow` by hand.
"""

import pytest
from playwright.sync_api import BrowserType

from tests.support.servers import Server
from tests.support.services import Service

_SLOWEST_FIRST = ("browser", "server", "slow")
_FIXTURES = {"browser": {"browser", "other_browser"}, "server": {"shared_server", "start_server"}}
_STARTERS = {"browser": [(BrowserType, "launch")], "server": [(Server, "start"), (Service, "start")]}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser, no server and no long seeded runs")
    parser.addoption("--only-server-tests", action="store_true", help="the tests that depend on the database")


def pytest_itemcollected(item):
    for mark, fixtures in _FIXTURES.items():
        if fixtures & set(item.fixturenames):
            item.add_marker(mark)
    if getattr(item.module, "Server", None) is Server:
        item.add_marker("server")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    yield
    config.hook.pytest_deselected(items=[item for item in items if not _is_wanted(config, item)])
    # The slow kinds go first, so that no worker is left with a long test while the others have finished.
    items[:] = sorted(
        (item for item in items if _is_wanted(config, item)),
        key=lambda item: [not _has(item, mark) for mark in _SLOWEST_FIRST],
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with pytest.MonkeyPatch.context() as patch:
        for mark, starters in _STARTERS.items():
            for owner, method in () if _has(item, mark) else starters:
                patch.setattr(owner, method, _refusal(mark))
        return (yield)


def _is_wanted(config, item):
    if config.getoption("--quick") and any(_has(item, mark) for mark in _SLOWEST_FIRST):
        return False
    return not config.getoption("--only-server-tests") or _depends_on_the_database(item)


def _depends_on_the_database(item):
    uses_one_here = _has(item, "django_db") or bool({"db", "transactional_db"} & set(item.fixturenames))
    return uses_one_here or (_has(item, "server") and not _has(item, "browser"))


def _has(item, mark):
    return item.get_closest_marker(mark) is not None


def _refusal(mark):
    def refuse(*_, **__):
        pytest.fail(f"This test starts a {mark}. Use a fixture for that, or add @pytest.mark.{mark}.")

    return refuse
