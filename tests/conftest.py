import gc
import os
import signal

import pytest

from tests.support.campaigns import campaign, gm  # noqa: F401
from tests.support.chromium import browser, chromium  # noqa: F401
from tests.support.selection import (  # noqa: F401
    pytest_addoption,
    pytest_collection_modifyitems,
    pytest_itemcollected,
    pytest_runtest_protocol,
)
from tests.support.shared_server import open_campaign, shared_server, start_server  # noqa: F401

# The rules make many short-lived objects and few cycles, so Python's usual pace of collection is wasted on them.
gc.set_threshold(50_000, 10, 10)


@pytest.fixture
def interruptible():
    """A background job ignores SIGINT and hands that down to its children, unless it has a handler."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A test on a server or in a browser often waits, so one more worker keeps every core busy."""
    cores = yield
    return cores if config.getoption("--quick") else cores + 1


def pytest_collection_finish():
    """What was imported and collected stays to the end, so the garbage collector need not look at it again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skip means that something went untested."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("HEXFRONT_TEST_EVERYTHING"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here. {report.longrepr[-1]}"
    return report
