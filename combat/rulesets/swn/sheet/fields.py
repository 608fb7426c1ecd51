"""The types of a sheet's fields, with the limits and labels that the generated forms use."""

from typing import Annotated

from msgspec import Meta

HIDDEN = Meta(extra_json_schema={"hidden": True})

# For what abilities have replaced: a form shows it only on a sheet that has it already.
ONLY_IF_SET = Meta(extra_json_schema={"only_if_set": True})
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Dice = Annotated[str, Meta(max_length=60)]
Metres = Annotated[int, Meta(ge=0, le=100_000)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Bonus = Annotated[int, Meta(ge=-30, le=30)]


def titled(title: str, description: str | None = None) -> Meta:
    return Meta(title=title, description=description)


def only_for(*kinds: str) -> Meta:
    return Meta(extra_json_schema={"shown_when": {"kind": list(kinds)}})
