import pytest
from playwright.sync_api import expect

from tests.browser.seats import PATIENCE_MS, Table
from tests.support.webdrivers import other_browser  # noqa: F401

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def open_table(browser, open_campaign, start_server):
    """Call it with `demo=RULESET` or `scenario=DICT`. The test fails if any page logged an error.

    With `own_server`, it takes any options of a `Server`. With nothing, it is a new site that has no owner yet.
    """
    tables = []

    def open_table(*, own_server=False, **options):
        serve = start_server if own_server or not options else open_campaign
        tables.append(Table(browser, serve(**options)))
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()
    assert [error for table in tables for error in table.errors] == []
