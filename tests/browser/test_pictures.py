import base64

from tests.browser.pictures import lose_pictures, pictures_in
from tests.browser.test_table_play import DUEL
from tests.support.services import eventually

_BOARD = "document.querySelector('canvas.map').toDataURL().split(',')[1]"


def test_pictures_that_failed_appear_without_a_reload(open_table, tmp_path):
    table = open_table(scenario=DUEL)
    put_back = lose_pictures(table.server, tmp_path)
    gm, player = table.gm, table.player.press("Handouts")
    gm.page.goto(f"{table.server.home}handouts/")
    eventually(lambda: not pictures_in(player.page.screenshot()) and len(player.errors) > 3, "them to fail")
    assert not pictures_in(gm.page.screenshot())

    put_back()
    eventually(lambda: pictures_in(player.page.screenshot()) == {"map", "token", "handout"}, "the table's")
    assert pictures_in(base64.b64decode(player.page.evaluate(_BOARD))) == {"map", "token"}
    eventually(lambda: pictures_in(gm.page.screenshot()) == {"handout"}, "the campaign page's")
    for seat in (gm, player):
        seat.errors[:] = [error for error in seat.errors if "404" not in error]
