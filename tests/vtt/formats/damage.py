"""Seeded damage to files, of the kinds that editors, downloads and other programs do."""

import json
import random
import re

_ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    3,
    2**31,
    2**64,
    -1e300,
    1e-300,
    "",
    "x",
    "-",
    "1e999",
    "nan",
    "\0",
    "é" * 300,
]
_ODD_VALUES += [[], {}, [[]], [None], [1, 2], {"x": {}}]
_ODD_WORDS = [
    b"",
    b"-1",
    b"0",
    b"0.5",
    b"99999",
    b"9" * 30,
    b"1e999",
    b"nan",
    b"x",
    b"\xff",
    b"../../x",
    b"&#0;",
]


def damaged(content, seed):
    """Mostly one that still parses, so that the damage reaches the reader behind the parser."""
    chance = random.Random(seed)
    if chance.random() < 0.75:
        try:
            return json.dumps(damaged_value(json.loads(content), chance)).encode()
        except ValueError:
            words = list(re.finditer(rb'(?<==")[^"]*|-?\d+|<[a-z][^<>]*/>| [a-z]+="[^"]*"', content))
            if words:
                word = chance.choice(words)
                return content[: word.start()] + chance.choice(_ODD_WORDS) + content[word.end() :]
    at, length = chance.randrange(len(content)), chance.choice([1, 2, 8, 60])
    return chance.choice(
        [
            content[:at],
            content[:at] + content[at + length :],
            content[:at] + chance.randbytes(length) + content[at + length :],
            content[: at + length] + content[at:],
        ]
    )


def damaged_value(document, chance):
    """Decoded JSON with one part, at any depth, removed or replaced."""
    holder, key = chance.choice(list(_places(root := [document])))
    if holder is not root and chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(_ODD_VALUES)
    return root[0]


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(min(len(holder), 4)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
