"""What a game adds to the form of its sheet: the layout, figures that follow from others, hints and tasks.

A place on a sheet, `at`, is its fields, keys and indexes joined with dots, such as "weapons.0.damage".
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, Literal, NamedTuple

from msgspec import Struct

from combat.dice.rolling import Dice
from combat.engine.display import Part
from combat.engine.refusals import Refusal
from combat.engine.state import S


class FormSection(Struct, frozen=True):
    """Fields under one heading. If the first holds others, they are shown in its place.

    The last section of a layout also takes every field that none names. `presets` are groups of the library's.
    """

    title: str
    fields: tuple[str, ...] = ()
    folded: bool = False
    presets: tuple[str, ...] = ()


Layout = tuple[FormSection, ...]


class Hint(Struct, frozen=True):
    """A few words beside a field, or on the one line of a folded item."""

    at: str
    text: str
    warns: bool = False


class TaskControl(Struct, frozen=True):
    """A button, a button with a box to type in, or a menu. `shown` is the box's placeholder or the menu's choice."""

    at: str
    label: str
    asks: Literal["nothing", "number", "text", "choice"] = "nothing"
    choices: tuple[str, ...] = ()
    shown: str = ""


class Task(NamedTuple, Generic[S]):
    """A change to several fields at once. `perform` takes the answer, and returns the sheet and what it did."""

    control: TaskControl
    perform: Callable[[str, Dice], tuple[S, str]]


class SheetBuilder(Generic[S]):
    """This one adds nothing. None of its answers is stored until the form is saved."""

    layouts: Mapping[type, Layout] = {}

    def followed(self, before: S, after: S) -> S:
        """`after`, with the figures moved that follow from what was edited since `before`."""
        return after

    def hints(self, sheet: S) -> Iterable[Hint]:
        return ()

    def tasks(self, sheet: S) -> Iterable[Task[S]]:
        return ()

    def diagram(self, sheet: S) -> tuple[Part, ...]:
        """For the field whose `editor` is "diagram". A part's id is its key there."""
        return ()

    def meant_key(self, at: str, key: str) -> str | None:
        """The name of which a key that is being typed is a near miss."""
        return None


def fix(at: str, label: str, fixed: Callable[[], S]) -> Task[S]:
    """A button beside a field, whose result speaks for itself."""
    return Task(TaskControl(at, label), lambda answer, dice: (fixed(), ""))


def whole_number(answer: str, least: int, most: int) -> int:
    digits = answer.strip()
    if not (digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most):
        raise Refusal("malformed", f"Type a whole number from {least} to {most}.")
    return int(digits)


def moved_pool(now: int, most: int, new_most: int) -> int:
    """What is left when the maximum changes. Damage is kept, but it neither destroys nor revives anything."""
    return max(1, min(new_most, now + new_most - most)) if now else 0
