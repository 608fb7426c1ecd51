"""Whatever is done to a file, it gives sheets that fight or a message."""

import json
import random
from collections import Counter
from copy import deepcopy

import pytest

from combat.engine.refusals import Refusal
from combat.scenarios.errors import BadInput
from tests.combat.rulesets.lancer import fights
from tests.vtt.formats.damage import damaged, damaged_value
from tests.vtt.formats.lancer.files import CORE, NPCS, core_files, mech, pack, pilot, read, version_3, zipped
from vtt.formats.lancer.compendium import Compendium
from vtt.formats.lancer.entries import Scaling
from vtt.formats.lancer.npcs import features_available, npc_sheet, templates_in
from vtt.formats.lancer.sheet_builder import SheetBuilder

pytestmark = pytest.mark.slow

SEEDS = range(200)
PILOT = pilot(
    mech(systems=["ms_satchel", "ms_padding"]),
    level=3,
    talents=[{"id": "t_angler", "rank": 2}],
    loadout={"armor": [{"id": "pg_waders"}]},
)


def survives(attempt, may_be_refused=True):
    outcomes = Counter()
    for seed in SEEDS:
        try:
            sheets = attempt(seed)
        except (BadInput, Refusal):
            outcomes["refused"] += 1
            continue
        outcomes["read"] += bool(sheets)
        for sheet in sheets if seed % 10 == 0 else ():
            assert sheet["hp"] > 0
            assert fights.offered(fights.lancer(A=fights.mech(0, **sheet), B=fights.mech(9)))
    assert outcomes["read"] > len(SEEDS) / 3
    assert bool(outcomes["refused"]) == may_be_refused


def sheets(found):
    return [unit.sheet for unit in found.units]


def test_a_damaged_version_2_pilot():
    core = zipped(core_files())
    survives(lambda seed: sheets(read(damaged(json.dumps(PILOT).encode(), seed), core)))


def test_a_damaged_version_3_pilot():
    survives(lambda seed: sheets(read(damaged(json.dumps(version_3(PILOT)).encode(), seed))))


def test_a_damaged_pack_and_the_pilot_that_uses_it():
    def attempt(seed):
        kind = random.Random(seed).choice(list(CORE))
        content = pack(**CORE | {kind: damaged(json.dumps(CORE[kind]).encode(), seed)})
        return sheets(read(PILOT, damaged(content, seed) if seed % 7 == 0 else content))

    survives(attempt)


def test_a_damaged_pack_and_the_npcs_built_from_it():
    def attempt(seed):
        chance = random.Random(seed)
        kind = chance.choice(list(NPCS))
        compendium = Compendium(
            [read(pack(**NPCS | {kind: damaged_value(deepcopy(NPCS[kind]), chance)})).content]
        )
        built = []
        for npc_class in compendium.all("npc_classes", Scaling(tier=seed % 3 + 1)):
            templates = templates_in(compendium, npc_class)[seed % 5 :]
            offered = [features_available(each, compendium) for each in (npc_class, *templates)]
            shop = SheetBuilder(compendium)
            sheet = npc_sheet(
                npc_class, templates, [one for each in offered for one in each.base + each.optional], shop
            )
            built.append(shop.unit("It", sheet, "opponent").sheet)
        return built

    # A list that is damaged is left out, and the rest of its pack is read.
    survives(attempt, may_be_refused=False)
