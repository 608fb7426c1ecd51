"""`/w NAME` reaches whom it names, or nobody."""

import pytest

from combat.engine.commands import GM, Actor
from combat.projection.lines import lines_for_seat
from tests.support.fights import SPECTATOR, scenario

ANN = Actor("player", "ann", "players", "Ann")
LEE = Actor("player", "lee", "players", "Ann Lee")
BO = Actor("player", "bo", "players", "Bo Diaz")
EVERYONE = (ANN, LEE, BO, GM, SPECTATOR)
SEATS = [{"seat": each.seat, "name": each.name, "side": each.side} for each in (ANN, LEE, BO, GM)]


@pytest.fixture
def fight():
    fight = scenario("A B")
    fight.do("edit_unit", "A", name="Iron Kestrel", controller="lee")
    return fight


def say(fight, text, by=BO, to=()):
    """Who reads it, with the words and the recipient that they are shown."""
    entries = fight.do_as(by, "say", text=text, to=list(to), seats=SEATS).entries
    read = {each.seat: lines_for_seat(entries, "key", each) for each in EVERYONE}
    [(words, recipient)] = {(line.spans[0].text, line.recipient) for lines in read.values() for line in lines}
    return {seat for seat, lines in read.items() if lines} - {by.seat}, words, recipient


@pytest.mark.parametrize(
    ("text", "seat", "words", "recipient"),
    [
        ("/w gm I take it", "gm", "I take it", "the GM"),
        ("/Whisper ANN hush", "ann", "hush", "Ann"),
        ('/w "Ann Lee" is a spy', "lee", "is a spy", "Ann Lee"),
        ("/w “Ann” Lee is a spy", "ann", "Lee is a spy", "Ann"),
        ("/w iron  kestrel, duck", "lee", "duck", "Ann Lee (Iron Kestrel)"),
        ("/w Ann /roll 2", "ann", "rolls 2: 2", "Ann"),
        ("/w Ann /gmroll 2", "gm", "rolls 2: 2", "the GM"),
    ],
)
@pytest.mark.parametrize("chosen", [(), ("lee",), ("gm",)])
def test_a_typed_name_is_the_only_recipient(fight, text, chosen, seat, words, recipient):
    assert say(fight, text, to=chosen) == ({seat}, words, recipient)


def test_a_name_may_have_spaces_and_a_chosen_recipient_is_named(fight):
    assert say(fight, "/w Bo Diaz run", by=GM) == ({"bo"}, "run", "Bo Diaz")
    assert say(fight, "run", to=["ann"]) == ({"ann"}, "run", "Ann")
    assert say(fight, "and/or /w")[2] is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/w Zed hello", 'Nobody here is called "Zed"'),
        ("/w Iron hello", "Try Iron Kestrel."),
        ("/w Annie hello", "Nobody here"),
        ("/w Ann Lee is a spy", 'could mean "Ann" or "Ann Lee". Put the name in quotes.'),
        ("/w", "Type a name"),
        ("/w Iron Kestrel", "Type the message"),
        ("/secret hello", "/secret is not a command"),
        ("/ w Ann hello", "is not a command"),
        ("/wAnn hello", "is not a command"),
    ],
)
@pytest.mark.parametrize("chosen", [[], ["ann"]])
def test_what_is_unclear_reaches_nobody(fight, text, chosen, cause):
    assert cause in fight.refusal("say", by=BO, text=text, to=chosen, seats=SEATS, typed=True)


def test_a_character_that_the_party_shares_names_no_one_player(fight):
    fight.do("edit_unit", "A", controller=None)
    assert "choose the player" in fight.refusal("say", by=BO, text="/w Iron Kestrel hi", seats=SEATS)


def test_a_player_cannot_find_a_hidden_character_by_name(fight):
    fight.do("hide_units", units=["A"])
    assert "Kestrel" not in fight.refusal("say", by=BO, text="/w Iron hi", seats=SEATS)
    assert say(fight, "/w Iron Kestrel wait", by=GM) == ({"lee"}, "wait", "Ann Lee")


def test_a_seat_that_has_gone_is_refused(fight):
    assert "no longer" in fight.refusal("say", by=BO, text="hi", to=["gone"], seats=SEATS)
