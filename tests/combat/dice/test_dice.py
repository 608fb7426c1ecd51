from collections import Counter
from itertools import product

import pytest

from combat.dice.notation import BadNotation, parse
from combat.dice.odds import at_least, average, chances
from combat.dice.rolling import ImpossibleFace, RandomDice, ScriptedDice


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("2d6+3", "2d6+3"),
        (" 2 D 6 + 3 ", "2d6+3"),
        ("d20 + 1d6", "1d20+1d6"),
        ("4d6KH3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("4d6k3 − 1", "4d6kh3-1"),
        ("d10! - d10!", "1d10!-1d10!"),
        ("4d6dl1", "4d6kh3"),
        ("4d6 d1", "4d6kh3"),
        ("3d20dh", "3d20kl2"),
        ("3d6!!", "3d6!"),
        ("3d6X + 1", "3d6!+1"),
        ("4d6kh3!", "4d6!kh3"),
        ("d20 + -1", "1d20-1"),
        ("d20 - -d4 – 1", "1d20+1d4-1"),
        ("d%", "1d100"),
        ("-2", "-2"),
        (7, "7"),
        ("1+2-3", "0"),
    ],
)
def test_notation_is_read_however_it_is_typed(written, read):
    assert str(parse(written)) == read


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (" ", "Say what to roll"),
        ("fireball", "not a roll"),
        ("2d6 3", "not a roll"),
        ("2d6d6", "cannot drop"),
        ("2d6d", "not a roll"),
        ("3d6x10", "not a roll"),
        ("2d6+", "not a roll"),
        ("٢d6", "not a roll"),
        ("0d6", "at least one"),
        ("1d0", "sides"),
        ("d1001", "sides"),
        ("60d6+60d6", "too many dice"),
        ("9" * 50 + "d6", "too many dice"),
        ("9" * 50, "too large"),
        ("1+" * 500 + "1", "too long"),
        ("d1!", "for ever"),
        ("2d6kh3", "cannot keep"),
    ],
)
def test_bad_notation_says_why(written, cause):
    with pytest.raises(BadNotation, match=cause):
        parse(written)


@pytest.mark.parametrize(
    ("notation", "sides", "total"),
    [
        ("2d6+1", (6, 6), lambda faces: sum(faces) + 1),
        ("4d6kh3", (6, 6, 6, 6), lambda faces: sum(faces) - min(faces)),
        ("2d8kl1", (8, 8), min),
        ("d20-2d6kh1", (20, 6, 6), lambda faces: faces[0] - max(faces[1:])),
    ],
)
def test_odds_agree_with_counting_every_roll(notation, sides, total):
    counted = Counter(total(faces) for faces in product(*(range(1, each + 1) for each in sides)))
    assert chances(notation) == pytest.approx(
        {key: count / counted.total() for key, count in counted.items()}
    )


def test_an_exploding_die_never_shows_its_top_face():
    assert chances("d10!").get(10, 0) == 0
    assert at_least("d10!", 21) == pytest.approx(0.01)
    assert average("d10!") == pytest.approx(sum(total * chance for total, chance in chances("d10!").items()))


def test_scripted_faces_go_by_purpose_and_must_exist():
    dice = ScriptedDice({"attack": [20, 7], "damage": [3]})
    assert [dice.face(6, "damage"), dice.face(20, "attack")] == [3, 20]
    with pytest.raises(ImpossibleFace, match="d6, which cannot show 7"):
        dice.face(6, "attack")


def test_a_seed_repeats_and_every_face_comes_up():
    first, second = ([dice.face(6, "") for _ in range(100)] for dice in (RandomDice(4), RandomDice(4)))
    assert first == second
    assert set(first) == {1, 2, 3, 4, 5, 6}
