import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.seats import PATIENCE_MS, Table
from tests.chromium import chromium_path
from tests.servers import Server

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """One a module: while Playwright's event loop runs, async tests and the `db` fixture cannot."""
    path = chromium_path()
    if path is None:
        pytest.skip("There is no Chromium. `python -m tests.chromium` fetches one.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def open_table(browser, tmp_path):
    """Call it with `demo=RULESET` or `scenario=DICT`. The test fails if any page logged an error."""
    tables = []

    def open_table(**fight):
        tables.append(Table(browser, Server(tmp_path / f"server{len(tables)}", **fight).start()))
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()
    assert [error for table in tables for error in table.errors] == []
