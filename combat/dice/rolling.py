"""Where faces come from: the operating system at the table, a seed or a script elsewhere."""

import random
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct


class Roll(Struct, frozen=True):
    """Faces as they fell, with what they were for."""

    purpose: str
    sides: int
    faces: tuple[int, ...]


class Dice(Protocol):
    def face(self, sides: int, purpose: str) -> int: ...


class RandomDice:
    """Without a seed, the operating system's randomness."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def face(self, sides: int, purpose: str) -> int:
        return self._random.randint(1, sides)


class ImpossibleFace(ValueError):
    pass


class ScriptedDice:
    """Given faces by purpose, in order. Rolls beyond them are random."""

    def __init__(self, faces: Mapping[str, Sequence[int]], otherwise: Dice | None = None) -> None:
        self._faces = {purpose: deque(given) for purpose, given in faces.items()}
        self._otherwise = otherwise or RandomDice()

    def face(self, sides: int, purpose: str) -> int:
        if not self._faces.get(purpose):
            return self._otherwise.face(sides, purpose)
        face = self._faces[purpose].popleft()
        if not 1 <= face <= sides:
            raise ImpossibleFace(f"The {purpose} die is a d{sides}, which cannot show {face}.")
        return face
