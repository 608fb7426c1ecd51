"""The talents, traits, systems and core powers that a sheet lists, and the simple effects of format 1."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

from combat.hexes.patterns import Pattern
from combat.rulesets.lancer.sheet.fields import (
    HIDDEN,
    ONLY_IF_SET,
    Bonus,
    Chosen,
    Cost,
    Count,
    Damage,
    Dice,
    ItemId,
    Lasts,
    PartNames,
    Reach,
    Recharge,
    RollKind,
    SelfHeat,
    Size,
    Skill,
    Statuses,
    Text,
    Title,
    Words,
)
from combat.rulesets.lancer.sheet.weapons import Weapon

# Those of a deployable that a weapon can carry.
WEAPON_FIGURES = ("hp", "armor", "evasion", "e_defense")


class Deployable(Struct, frozen=True, forbid_unknown_fields=True):
    name: Title
    kind: Literal["drone", "deployable"] = "drone"
    size: Size = 0.5
    hp: Annotated[int, Meta(ge=1, le=1000, title="HP")] = 5
    armor: Count = 0
    evasion: Count = 10
    e_defense: Annotated[Count, Meta(title="E-Defense")] = 10
    speed: Reach = 0
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=4)] = ()
    text: Text = ""
    own_turns: Annotated[
        bool,
        Meta(description="With a weapon or a Speed it takes turns, if the house rules let a drone do so."),
    ] = True

    def as_sheet(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.decode(json.encode(self))
        figures = {name: value for name, value in fields.items() if name not in ("name", "text", "own_turns")}
        turns = int(self.own_turns and bool(self.weapons or self.speed))
        return figures | {"notes": self.text, "activations": turns}


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
    """It is only data, which `abilities/converting.py` makes into an ability."""

    target: Annotated[
        Literal["self", "ally", "enemy", "anyone"],
        Meta(description="With a pattern: which of those inside it are affected. There, self means anyone."),
    ] = "self"
    range: Annotated[
        Reach | None, Meta(description="Blank means Sensors for a target, and no Range for a pattern.")
    ] = None
    pattern: Pattern | None = None
    ongoing: Annotated[
        bool, Meta(description="A burst that travels with its user, and acts on whoever starts a turn in it.")
    ] = False
    tech_attack: Annotated[
        bool, Meta(description="Its damage, conditions, Accuracy and knockback need a tech attack to hit.")
    ] = False
    attack_bonus: Annotated[Bonus, Meta(description="Added to that attack, on top of Tech Attack.")] = 0
    attack_accuracy: Annotated[Bonus, Meta(description="That attack's Accuracy, or Difficulty.")] = 0
    save: Annotated[
        Skill | None, Meta(description="Passing it halves the damage, and avoids conditions and knockback.")
    ] = None
    damage: Damage = {}
    ap: Annotated[bool, Meta(title="AP")] = False
    knockback: Reach = 0
    conditions: Statuses = ()
    lasts: Lasts = "targets_next_turn"
    accuracy: Annotated[
        Bonus, Meta(description="Accuracy on the target's rolls, or Difficulty if negative.")
    ] = 0
    bonus_damage: Annotated[Dice, Meta(description="Added to the target's melee and ranged attacks.")] = ""
    applies_to: Annotated[RollKind, Meta(description="Which rolls get that Accuracy and bonus damage.")] = (
        "attacks"
    )
    once: Annotated[bool, Meta(title="Next roll only")] = False
    overshield: Dice = ""
    repair: Annotated[Dice, Meta(title="HP restored")] = ""
    deploys: Annotated[Deployable | None, Meta(description="Placed within the range, or adjacent.")] = None


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    name: Title
    kind: Literal["system", "trait", "talent", "core_power", "core_bonus", "gear", "reserve"] = "system"
    text: Text = ""
    action: Literal["passive", Cost] = "passive"
    uses: Annotated[Count, Meta(description="0 for no limit.")] = 0
    per: Annotated[Literal["round", "scene", "mission"], Meta(title="Uses come back each")] = "mission"
    used: Annotated[Count, Meta(title="Uses spent")] = 0
    recharge: Recharge = 0
    heat: SelfHeat = ""
    effect: Annotated[Effect | None, ONLY_IF_SET] = None
    part_of: Annotated[
        Words, Meta(description="The system that this is one action of. They share its uses, and its loss.")
    ] = ""
    destroyed: bool = False
    on_foot: Annotated[
        bool,
        Meta(title="The pilot's", description="It goes with the pilot, and its action needs them on foot."),
    ] = False
    charged: Annotated[bool, HIDDEN] = True
    running: Annotated[bool, HIDDEN] = False
    item: ItemId = ""
    tags: Annotated[tuple[Words, ...], Meta(max_length=30), HIDDEN] = ()
    names: PartNames = {}
    deployables: Annotated[tuple[Deployable, ...], Meta(max_length=8), HIDDEN] = ()
    chosen: Chosen = ()
    fitted_to: Annotated[Words, ONLY_IF_SET, Meta(description="The weapon or mount that it is on.")] = ""
