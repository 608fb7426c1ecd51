"""The GM's changes to a fight's name, zones, settings and house rules."""

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from combat.engine.commands import (
    Configure,
)
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.refusals import checked
from combat.engine.state import S


def configure(fight: Fight[S], command: Configure) -> None:
    fields = {key: value for key, value in asdict(command).items() if value is not UNSET}
    if "name" in fields:
        fight.change(name=fields.pop("name"))
    if "zones" in fields:
        fight.change(zones=fields.pop("zones"))
    if "house_rules" in fields:
        old = msgspec.to_builtins(fight.state.house_rules)
        rules = checked(old | fields.pop("house_rules"), fight.ruleset.house_rules_type, "house_rules")
        if rules != fight.state.house_rules:
            fight.change(house_rules=rules)
            fight.tell("The GM changes the house rules.", kind="gm")
    fight.change(settings=replace(fight.state.settings, **fields))
    details = [Detail(key, str(value)) for key, value in fields.items()]
    fight.tell("The GM changes the settings.", kind="gm", details=details, secret=True)
