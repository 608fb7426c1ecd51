import os

import pytest

from tests.campaigns import campaign, gm  # noqa: F401

_SERVER_TESTS = {"live", "site", "tables"}


def pytest_addoption(parser):
    parser.addoption("--only-server-tests", action="store_true", help="the tests that depend on the database")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--only-server-tests"):
        items[:] = [
            item
            for item in items
            if item.path.parent.name in _SERVER_TESTS
            or item.get_closest_marker("django_db")
            or {"db", "transactional_db"} & set(item.fixturenames)
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skip means that something went untested."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("HEXFRONT_TEST_EVERYTHING"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here. {report.longrepr[-1]}"
    return report
