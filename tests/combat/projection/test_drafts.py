"""What holds for the form of a sheet in every game."""

import pytest

from combat.engine.registry import ruleset_named
from combat.projection.drafts import sheet_schema
from tests.support.drafts import Form

GAMES = [ruleset_named(name) for name in ("swn", "lancer", "mecha")]
SWN, LANCER, MECHA = GAMES
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)


@each_game
def test_a_layout_names_real_fields_once_and_real_presets(game):
    laid_out = [kind for kind in sheet_schema(game)["$defs"].values() if "layout" in kind]
    assert laid_out
    for kind in laid_out:
        named = [field for section in kind["layout"] for field in section["fields"]]
        assert len(named) == len(set(named))
        assert set(named) <= set(kind["properties"])
        assert {name for section in kind["layout"] for name in section["presets"]} <= set(
            game.library().presets
        )


@each_game
def test_opening_a_ready_made_changes_nothing_and_gives_each_weapon_a_line(game):
    for made in game.library().ready_made:
        form = Form(game, **made.sheet)
        assert (form.draft.changes, form.draft.refusal) == ({}, None)
        assert all(form.hint(f"weapons.{index}") for index, _ in enumerate(form.sheet.weapons))


@each_game
def test_every_offered_task_is_answered_and_leaves_a_sound_sheet(game):
    start = game.library().ready_made[0].sheet
    for task in Form(game, **start).draft.advice.tasks:
        for answer in task.choices[:1] or ("3", "", "-1", "9" * 5000, "²"):
            form = Form(game, **start).do(task.at, task.label, answer)
            assert form.draft.outcome.warns == (form.sheet == game.read_sheet(start)) or task.choices
    assert Form(game, **start).do("nowhere", "Nothing").draft.outcome.warns


def test_text_is_not_tidied_while_it_is_typed():
    assert Form(SWN, weapons=["knife"]).type("weapons.0.damage", "1D6 + 2").draft.changes == {}


def test_what_follows_from_an_edit_waits_until_the_sheet_is_sound():
    form = Form(SWN, character_class="warrior").type("move", -1).type("level", 4)
    assert (form.draft.refusal[:11], form.values["attack_bonus"]) == ("sheet.move:", 1)
    assert form.do("level", "Gain a level").draft.outcome.warns
    assert form.type("move", 10).sheet.attack_bonus == 3


def test_a_template_is_applied_once():
    form = Form(LANCER, npc={"tier": 1}, hp=10).type("npc.templates", ["ultra"])
    assert form.values["max_hp"] == form.type("speed", 5).sheet.max_hp == 15


@pytest.mark.parametrize(
    ("game", "sheet", "at", "value", "place"),
    [
        (SWN, {"skills": {"melee": 1, "tech/postech": 1, "luck": 0}}, "skills.tech/postech", 99, None),
        (SWN, {"skills": {"melee": 1, "energy": 1}}, "skills.energy", "", None),
        (MECHA, {"skills": {"melee": 1, "dodge": 1}}, "skills.melee", 99, None),
        (MECHA, {}, "locations.head.max_kills", 2, None),
        (LANCER, {"weapons": ["Rifle"]}, "weapons.0.damage.kinetic", "1" * 50, "weapons[0].damage.kinetic"),
    ],
)
def test_a_wrong_value_in_a_dictionary_is_refused_by_its_key(game, sheet, at, value, place):
    assert Form(game, **sheet).type(at, value).draft.refusal.startswith(f"sheet.{place or at}: ")
