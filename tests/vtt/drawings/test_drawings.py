from combat.engine.commands import GM, Actor
from combat.projection.audiences import GM_AUDIENCE, PUBLIC, Audience
from tests.support.campaigns import draft_of
from vtt.live import drawings
from vtt.live.annotations import AddDrawing
from vtt.play import encounters

STROKE = ((0, 0), (100, 50))


def seen_by(audience, encounter):
    redrawn = drawings.redrawn_for(audience, {}, drawings.read(encounter.encounter_id, {}, False))
    return [drawing.points for drawing in redrawn.added] if redrawn else []


def test_what_was_drawn_while_preparing_comes_to_the_table_for_the_gm_alone(campaign):
    draft = draft_of(campaign, "Ada")
    assert drawings.draw(draft.encounter_id, GM, AddDrawing("a", "warn", STROKE, openly=True)) is None
    fight = encounters.put_on_table(encounters.duplicate(draft))
    assert seen_by(GM_AUDIENCE, fight) == [STROKE]
    assert seen_by(Audience("side"), fight) == seen_by(PUBLIC, fight) == []


def test_a_rival_sides_drawing_is_its_own(campaign):
    fight = encounters.put_on_table(draft_of(campaign, "Ada"))
    rival = Actor("player", "rex", "rivals", "Rex")
    drawings.draw(fight.encounter_id, rival, AddDrawing("a", "warn", STROKE, openly=True))
    assert seen_by(Audience("side", "rivals"), fight) == seen_by(GM_AUDIENCE, fight) == [STROKE]
    assert seen_by(Audience("side"), fight) == seen_by(PUBLIC, fight) == []
