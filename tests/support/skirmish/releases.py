"""The test game as three releases might have it, each storing its data in a format of its own.

The first has a sheet field and a house rule called `luck`. The second removes both, and adds `charms` to the
sheet with no upgrade, since it has a default. The third removes that.
"""

from combat.engine.storage.upgrades import Upgrade
from tests.support.skirmish import HouseRules, Sheet, Skirmish


class FirstSheet(Sheet, frozen=True):
    luck: int = 0


class FirstRules(HouseRules, frozen=True):
    luck: bool = True


class First(Skirmish):
    sheet_type = FirstSheet
    house_rules_type = FirstRules

    def begin_turn(self, fight, unit):
        fight.write(unit, actions=2, luck=unit.sheet.luck + 1)


class SecondSheet(Sheet, frozen=True):
    charms: dict[str, int] = {}  # noqa: RUF012


def drop_luck(value):
    value.pop("luck", None)


class Second(Skirmish):
    sheet_type = SecondSheet
    _upgrades = {2: Upgrade(sheet=drop_luck, house_rules=drop_luck)}  # noqa: RUF012

    def begin_turn(self, fight, unit):
        fight.write(unit, actions=2, charms=unit.sheet.charms | {f"round {fight.round}": 1})


class Third(Skirmish):
    _upgrades = Second._upgrades | {3: Upgrade(sheet=lambda sheet: sheet.pop("charms", None))}


RELEASES = {1: First(), 2: Second(), 3: Third()}
FIRST, SECOND = RELEASES[1], RELEASES[2]
