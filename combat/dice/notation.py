"""Dice as people write them: `2d6+3`, `4d6kh3`, `4d6dl1`, `d20 - 1d6`, `d10!`, `d%`."""

import re
from functools import lru_cache
from typing import NamedTuple

MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 100_000
_MAX_LENGTH = 200

_TERM = re.compile(
    r"(?P<sign>[+-]{1,2}|^)(?:(?P<count>\d*)d(?P<sides>\d+|%)(?P<explodes>!!?|x)?"
    r"(?:(?P<choice>k[hl]?|d[hl]|d(?=\d))(?P<chosen>\d*)(?P<explodes_too>!!?)?)?|(?P<number>\d+))",
    re.ASCII,
)
_EXAMPLES = "like 2d6+3, 4d6kh3 or d10!."


class BadNotation(ValueError):
    pass


class Term(NamedTuple):
    """A die that `explodes` is rolled again and added on its highest face. A negative `keep` keeps the lowest."""

    number: int
    sides: int
    sign: int = 1
    explodes: bool = False
    keep: int | None = None

    def __str__(self) -> str:
        kept = "" if self.keep is None else f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return f"{self.number}d{self.sides}{'!' if self.explodes else ''}{kept}"


class Expression(NamedTuple):
    terms: tuple[Term, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")


def parse(notation: "str | int | Expression") -> Expression:
    if isinstance(notation, Expression):
        return notation
    if len(text := str(notation)) > _MAX_LENGTH:
        raise BadNotation(f"That roll is too long; the limit is {_MAX_LENGTH} characters.")
    return _parse(text)


@lru_cache(maxsize=1024)
def _parse(written: str) -> Expression:
    unreadable = BadNotation(f'"{written.strip()}" is not a roll. Write it {_EXAMPLES}')
    text = "".join(re.sub("[−–]", "-", written.lower()).split())
    if not text:
        raise BadNotation(f"Say what to roll, {_EXAMPLES}")
    # Spaces are free, but "2d6 3" must not become 2d63.
    if re.search(r"\d\s+\d", written):
        raise unreadable
    terms, bonus, position = [], 0, 0
    while position < len(text):
        match = _TERM.match(text, position)
        if match is None:
            raise unreadable
        position = match.end()
        sign = -1 if match["sign"].count("-") == 1 else 1
        if match["number"]:
            bonus += sign * int(match["number"])
        else:
            terms.append(_term(match, sign))
    if sum(term.number for term in terms) > MAX_DICE:
        raise BadNotation(f"That is too many dice; the limit is {MAX_DICE}.")
    if abs(bonus) > MAX_NUMBER:
        raise BadNotation(f"That number is too large; the limit is {MAX_NUMBER:,}.")
    return Expression(tuple(terms), bonus)


def _term(match: re.Match[str], sign: int) -> Term:
    number = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if not 1 <= sides <= MAX_SIDES:
        raise BadNotation(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if number < 1:
        raise BadNotation("Roll at least one die.")
    explodes = bool(match["explodes"] or match["explodes_too"])
    if explodes and sides == 1:
        raise BadNotation("A one-sided die would explode for ever.")
    keep = _keep(match["choice"], int(match["chosen"] or 1), number) if match["choice"] else None
    return Term(number, sides, sign, explodes, keep)


def _keep(choice: str, chosen: int, number: int) -> int:
    """Dropping the lowest is keeping the highest of the rest."""
    drops = choice.startswith("d")
    kept = number - chosen if drops else chosen
    if not 1 <= kept <= number:
        raise BadNotation(f"You cannot {'drop' if drops else 'keep'} {chosen} of {number} dice.")
    return -kept if choice in ("kl", "dh") else kept
