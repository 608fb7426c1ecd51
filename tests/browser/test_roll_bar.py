"""The bar at the foot of a sheet, on a phone."""

from tests.browser.test_reading_sheets import ENROL, own_sheet


def test_it_never_covers_the_links_of_a_sheet_that_has_just_come_into_view(open_table):
    table = open_table(demo="swn")
    table.server.run_python(ENROL)
    page = own_sheet(table, phone=True).page
    page.set_viewport_size({"width": 375, "height": 560})
    link = page.get_by_role("link", name="Edit sheet")
    link.evaluate("link => link.scrollIntoView({ block: 'end' })")
    box, bar = link.bounding_box(), page.get_by_role("region", name="Rolls").bounding_box()
    assert bar["y"] >= box["y"] + box["height"]
