"""Fights whose sheets name items of the publisher's data, which is a development dependency and is never shipped.

Set HEXFRONT_TEST_LANCER_DATA to a folder with another version's lib/ to try the catalogue against that.
"""

import functools
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from combat.rulesets.lancer.abilities import catalogue
from tests.combat.rulesets.lancer.fights import lancer
from tests.vtt.formats.lancer.files import read, zipped
from vtt.formats.lancer.compendium import Compendium
from vtt.formats.lancer.written_sheets import with_items

DATA = Path(
    os.environ.get("HEXFRONT_TEST_LANCER_DATA")
    or Path(__file__).parents[2] / "node_modules/@massif/lancer-data"
)


@functools.cache
def core_zip():
    return zipped(
        {f"lancer-data/lib/{file.name}": file.read_bytes() for file in (DATA / "lib").glob("*.json")}
    )


@functools.cache
def compendium():
    return Compendium([read(core_zip()).content])


def built(q, r=0, *items, orders="always", reactions="never", **sheet):
    """A unit with these items, 20 HP unless it says otherwise, and standing orders for their optional abilities."""
    unit = {name: sheet.pop(name) for name in ("side", "altitude", "hidden") if name in sheet}
    chosen = sheet.pop("chosen", {})
    sheet = with_items({"hp": 20, "abilities": list(items)} | sheet, compendium())
    for each in (*sheet["features"], *sheet["weapons"]):
        if isinstance(each, dict) and each.get("item") in chosen:
            each["chosen"] = chosen[each["item"]]
    return unit | {"at": [q, r], "orders": reactions, "ability_orders": orders, "sheet": sheet}


def fight_of(turns=None, **fields):
    """The units take turns in the order in which they are given. A, P, Q and R are the players'."""
    return lancer(turns=turns or [name for name in fields if name.isupper()], **fields)


@contextmanager
def without(key):
    """As if the catalogue had nothing for the item."""
    entry = catalogue.entries()[key]
    catalogue.entries()[key] = catalogue.Entry("full")
    catalogue.abilities_of.cache_clear()
    try:
        yield
    finally:
        catalogue.entries()[key] = entry
        catalogue.abilities_of.cache_clear()


def item(*keys):
    """Marks the test of these items. It must pass, and must fail when any one of them is taken out of the catalogue."""

    def decorate(test):
        @functools.wraps(test)
        def checked(*arguments, **named):
            test(*arguments, **named)
            for key in keys:
                with without(key):
                    try:
                        test(*arguments, **named)
                    except (Exception, pytest.fail.Exception):
                        continue
                pytest.fail(f"This passes without {key}.")

        checked.items = keys
        return checked

    return decorate
