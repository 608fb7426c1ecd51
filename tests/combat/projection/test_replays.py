import pytest
from markdown_it import MarkdownIt

from combat.engine.commands import GM, Actor
from combat.engine.registry import ruleset_named
from combat.engine.storage.patches import patched
from combat.projection.audiences import audience_of
from combat.projection.projecting import view_for
from combat.projection.replays import replay_of
from combat.projection.transcripts import transcript
from combat.scenarios.scenario import read_scenario
from combat.tactics.simulation import played_out
from tests.support.fights import PLAYER, SPECTATOR, as_json, scenario

GUN = {"weapons": [{"name": "Gun", "range": 10, "damage": {"kinetic": "1d6"}}], "evasion": 11, "hp": 30}


def duel(**fields):
    """Each hits the other on 11 or more: half the time."""
    units = {
        "A": {"at": [0, 0], "sheet": GUN, "orders": "never"},
        "B": {"at": [5, 0], "sheet": GUN, "orders": "never"},
    }
    return scenario(ruleset="lancer", **units | fields)


def shoot(fight, unit, target, attack, damage=1):
    fight.do("attack", unit, weapon="Gun", target=target, dice={"attack": [attack], "damage": [damage]})


def scores(fight, reader=GM):
    recap = replay_of(fight.ruleset, fight.commits, reader).recap
    return {each.unit: (each.attacks, each.hits, each.dealt, each.taken, each.luck) for each in recap.scores}


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
@pytest.mark.slow
def test_every_take_is_the_view_that_its_reader_had_then(game):
    ruleset = ruleset_named(game)
    commits = played_out(read_scenario(ruleset.demo), "replay").commits
    for reader in (GM, PLAYER, SPECTATOR):
        replay = replay_of(ruleset, commits, reader)
        view = as_json(replay.view)
        assert len(replay.steps) > 10
        for step in replay.steps:
            view = as_json(patched(view, step.patch))
            then = as_json(view_for(ruleset, commits[int(step.key)].state, audience_of(reader)))
            assert all(view[part] == then[part] for part in ("board", "fog", "units", "ghosts", "items"))
    recap = replay_of(ruleset, commits).recap
    harms = [entry.harm for commit in commits for entry in commit.entries if entry.harm]
    assert (
        sum(score.dealt for score in recap.scores) == sum(harm.amount for harm in harms if harm.attacker) > 0
    )
    assert sum(side.by_round[-1] for side in recap.losses) == sum(harm.amount for harm in harms)


def test_the_recap_counts_hits_damage_and_luck():
    fight = duel()
    shoot(fight, "A", "B", 15, damage=4)
    shoot(fight, "A", "B", 12, damage=3)
    shoot(fight, "B", "A", 2)
    assert scores(fight) == {"A": (2, 2, 7, 0, 1.0), "B": (1, 0, 0, 7, -0.5)}


def test_what_was_undone_is_replayed_and_not_counted():
    fight = duel()
    for damage in (1, 2, 4):
        shoot(fight, "A", "B", 15, damage)
    fight.do("say", text="Oops")
    fight.do("undo")
    fight.do("undo")
    shoot(fight, "A", "B", 2)
    assert scores(fight, SPECTATOR)["A"] == (2, 1, 1, 0, 0.0)
    assert len(replay_of(fight.ruleset, fight.commits, SPECTATOR).steps) == 8


def test_an_attack_from_the_dark_is_never_credited_even_once_its_maker_is_found():
    fight = duel(fog="sight", A={"at": [0, 0], "sheet": GUN, "orders": "never", "sight_range": 2})
    shoot(fight, "B", "A", 15, damage=5)
    assert scores(fight, PLAYER) == {"A": (0, 0, 0, 5, None)}
    fight.do("move", "B", path=[[4, 0], [3, 0], [2, 0]])
    assert scores(fight, PLAYER)["B"] == (0, 0, 0, 0, None)
    assert scores(fight)["B"] == (1, 1, 5, 0, 0.5)


def test_luck_does_not_give_secret_defences_away():
    fight = duel()
    fight.do("configure", show_defences=False)
    shoot(fight, "A", "B", 15)
    assert (scores(fight, PLAYER)["A"][-1], scores(fight)["A"][-1]) == (None, 0.5)


TYPED = [
    "<script>alert(1)</script> &amp; <b>bold</b>",
    "![x](http://example.com/x.png) [a](b) <http://example.com> www.example.com a@example.com",
    "**bold** _it_ `code` ~~gone~~ \\* | cell | $x$",
    "one\n# Heading\n\n---\n- item\n```\u2028> quote",
    "1. first",
    "2) second",
    "- - -",
    "+ plus #",
]


@pytest.mark.parametrize("typed", TYPED)
def test_whatever_people_type_stays_text_in_markdown(typed):
    fight = duel(name=typed[:80], A={"at": [0, 0], "sheet": GUN, "orders": "never", "name": typed[:80]})
    fight.do_as(Actor("player", "seat-1", "players", typed[:80]), "say", text=typed)
    shoot(fight, "A", "B", 15)
    plain = duel(name="x")
    plain.do_as(PLAYER, "say", text="x")
    shoot(plain, "A", "B", 15)

    def parsed(each):
        text = transcript(replay_of(each.ruleset, each.commits))
        blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
        return [token.type for token in blocks], [part for token in blocks for part in token.children or ()]

    blocks, inline = parsed(fight)
    assert blocks == parsed(plain)[0]
    assert {part.type for part in inline} == {"text"}
    name, said = " ".join(typed[:80].split()), " ".join(typed.split())
    assert {name, f"{name}: {said}"} <= {part.content for part in inline}
