"""The types of a sheet's fields, with the limits and labels that the generated forms use."""

from typing import Annotated, Literal

from msgspec import Meta

DamageType = Literal["kinetic", "energy", "explosive", "burn", "heat"]
Skill = Literal["hull", "agility", "systems", "engineering"]
Status = Literal[
    "braced", "destroyed", "exposed", "flying", "hidden", "immobilized", "impaired", "invisible", "jammed",
    "lock_on", "prone", "self_driving", "shredded", "shut_down", "slowed", "stunned", "unmanned", "absent",
    "in_stasis", "intangible",
]  # fmt: skip
Cost = Literal["free", "protocol", "quick", "full", "quick_tech", "full_tech", "reaction"]
RollKind = Literal["attacks", "melee", "ranged", "tech", "checks"]

HIDDEN = Meta(extra_json_schema={"hidden": True})
# For what abilities have replaced: a form shows it only on a sheet that has it already.
ONLY_IF_SET = Meta(extra_json_schema={"only_if_set": True})
# A published item's id, and the names of its actions and other parts, which abilities/catalogue.py explains.
ItemId = Annotated[str, Meta(max_length=200), HIDDEN]
PartNames = Annotated[dict[str, Annotated[str, Meta(max_length=80)]], Meta(max_length=60), HIDDEN]
Chosen = Annotated[tuple[Annotated[str, Meta(max_length=80)], ...], Meta(max_length=4), HIDDEN]
Title = Annotated[str, Meta(min_length=1, max_length=80)]
Words = Annotated[str, Meta(max_length=80)]
Text = Annotated[str, Meta(max_length=8000, extra_json_schema={"multiline": True})]
Dice = Annotated[str, Meta(max_length=40)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Reach = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Size = Annotated[float, Meta(extra_json_schema={"enum": [0.5, 1, 2, 3, 4], "labels": {"0.5": "½"}})]
Damage = Annotated[dict[DamageType, Dice], Meta(description="Dice or a number for each type, such as 2d6+1.")]
Statuses = Annotated[tuple[Status, ...], Meta(max_length=32)]
Lasts = Annotated[
    Literal["this_turn", "targets_next_turn", "users_next_turn", "scene"],
    Meta(
        extra_json_schema={
            "labels": {
                "this_turn": "To the end of this turn",
                "targets_next_turn": "To the end of the target's next turn",
                "users_next_turn": "To the end of the user's next turn",
                "scene": "For the rest of the fight",
            }
        }
    ),
]
Recharge = Annotated[
    int, Meta(ge=0, le=6, description="Once used, it comes back on this or more on a d6. 0 for none.")
]
SelfHeat = Annotated[Dice, Meta(title="Heat (self)", description="Dice or a number, taken on each use.")]
