"""The fields of an actor and its items that are read, with the system's own defaults."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from combat.rulesets.swn.sheet.scores import modifier_of

Figure = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Fields(Struct, frozen=True, rename="camel"):
    pass


class Pool(Fields, frozen=True):
    value: Figure | None = None
    max: Figure = 0


class Stat(Fields, frozen=True):
    base: Figure = 10
    boost: Figure = 0
    temp: Figure = 0
    bonus: Figure = 0
    mod_modifier: Figure = 0

    @property
    def score(self) -> int:
        return self.base + self.boost + self.temp

    @property
    def modifier(self) -> int:
        return modifier_of(self.score) + self.bonus + self.mod_modifier


class Attacks(Fields, frozen=True):
    damage: str | int = ""
    bonus_damage: Figure = 0
    number: Figure = 0


class Level(Fields, frozen=True):
    value: Figure = 1
    exp: Figure = 0


class Strain(Fields, frozen=True):
    value: Figure = 0
    permanent: Figure = 0


class Note(Fields, frozen=True):
    label: str = ""
    contents: str = ""


class ActorData(Fields, frozen=True):
    health: Pool = Pool()
    base_ac: Figure = 10
    ab: Figure = 0
    speed: Figure = 10
    system_strain: Strain = Strain()
    stats: dict[str, Stat] = {}
    level: Level = Level()
    character_class: str = field(default="", name="class")
    credits: dict[str, Any] = {}
    hit_dice: str | int | float = ""
    saves: Figure = 0
    moral_score: Figure = 0
    skill_bonus: Figure | None = None
    attacks: Attacks = Attacks()
    notes: dict[str, Note] | str = ""


class Range(Fields, frozen=True):
    normal: Figure = 0
    max: Figure = 0


class Ammo(Pool, frozen=True):
    type: str = "none"
    burst: bool = False
    suppress: bool = False


class Shock(Fields, frozen=True):
    dmg: str | int = 0
    ac: Figure = 10


class WeaponData(Fields, frozen=True):
    damage: str | int = "1d6"
    ab: Figure = 0
    skill: str = ""
    stat: str = ""
    second_stat: str = ""
    range: Range = Range()
    ammo: Ammo = Ammo()
    shock: Shock = Shock()
    location: str = ""
    is_melee: bool = False
    is_non_lethal: bool = False


class ArmourData(Fields, frozen=True):
    ac: Figure = 10
    use: bool = False
    location: str = ""
    shield: bool = False
    shield_bonus: Figure = field(default=0, name="shieldACBonus")


class SkillData(Fields, frozen=True):
    rank: Figure = -1


class FeatureData(Fields, frozen=True):
    description: str = ""
    level1: str = ""
    level2: str = ""


class Item(Struct, frozen=True):
    """Foundry 9 and older have `data` where later versions have `system`."""

    name: str | int
    type: str
    id: str = field(default="", name="_id")
    system: dict[str, Any] = {}
    data: dict[str, Any] = {}

    @property
    def title(self) -> str:
        return " ".join(str(self.name).replace("\x00", "").split()) or "Unnamed"

    @property
    def fields(self) -> dict[str, Any]:
        return _without_blanks(self.system or self.data)


class Actor(Item, frozen=True):
    items: tuple[Item, ...] = ()
    effects: tuple[Any, ...] = ()
    stats: dict[str, Any] = field(default={}, name="_stats")

    @property
    def key(self) -> str:
        """An export has no id, but says when the actor was made. The name is in it because copies can share both."""
        origin = self.id or self.stats.get("createdTime") or ""
        return f"foundry:{self.type}:{origin}:{self.title.casefold()}"


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    """A field that was left empty in Foundry is null or empty text, whatever its type."""
    return {
        key: _without_blanks(value) if isinstance(value, dict) else value
        for key, value in fields.items()
        if value not in (None, "")
    }
