"""The types of a sheet's fields, with the limits and labels that the generated forms use."""

from typing import Annotated, Literal

from msgspec import Meta

Skill = Literal["gunnery", "missiles", "melee", "piloting", "dodge"]
Amount = Annotated[int, Meta(ge=0, le=9999)]
Word = Annotated[str, Meta(min_length=1, max_length=60)]

Scale = Literal["mech", "powersuit", "human"]
Status = Literal["prone", "braced", "dodging", "flying", "stunned", "unconscious", "entangled"]
PartKind = Literal["head", "torso", "arm", "leg", "wing", "tail", "sensor", "thruster"]
Movement = Annotated[int, Meta(ge=0, le=60)]

PART_NAMES = Meta(extra_json_schema={"choices_from": "locations", "labels": {"": "The usual arm"}})
HIDDEN = Meta(extra_json_schema={"hidden": True})
