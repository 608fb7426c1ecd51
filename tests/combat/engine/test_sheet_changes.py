"""Changes to the sheet of a game that lets several things have one name."""

import pytest
from msgspec import Struct

from combat.engine.sheets.applying import summed
from combat.engine.sheets.changes import changes_between


class Sheet(Struct):
    pack: list[str]


@pytest.mark.parametrize("left", [0, 1, 2])
def test_several_things_of_one_name_can_be_lost_at_once_and_come_back(left):
    old, new = {"pack": ["rope", *["flare"] * 3]}, {"pack": ["rope", *["flare"] * left]}
    changes = changes_between(Sheet, old, new)
    assert summed(old, changes) == new
    assert summed(new, [each.reverse for each in reversed(changes)]) == old
