"""From format 1 to 2: boons and running bursts become lasting effects, and waiting steps become events."""

import msgspec

from combat.engine.storage.upgrades import Json, Upgrade
from combat.rulesets.lancer.abilities.converting import affliction_effects, boon_effect
from combat.rulesets.lancer.sheet.model import Boon
from combat.rulesets.lancer.sheet.weapons import Affliction

_BOON, _ONGOING = "boon:", "ongoing:"


def _state(state: Json) -> None:
    units, stack = state.get("units", {}), state.get("stack", [])
    lasting = [each for unit in units.values() for each in _lasting(unit)]
    state["lasting"] = {f"{each['holder']}|{each['name']}|{each['source']}|": each for each in lasting}
    state["stack"] = [_step(step, units) for step in stack]
    if state.get("prompt") and stack and stack[-1]["step"] == "blow":
        state["stack"][-1]["listening"] = {"offered": {"yes": [[f"{stack[-1]['unit']}|brace", 1]]}}


def _lasting(unit: Json) -> list[Json]:
    timers = {timer["condition"]: timer | {"condition": ""} for timer in unit.get("timers", ())}
    sheet, held = unit["sheet"], {"holder": unit["id"], "source": unit["id"], "side": unit["side"]}
    found = []
    for boon in sheet.get("boons", ()):
        effect = msgspec.to_builtins(boon_effect(msgspec.convert(boon, Boon), "scene"))
        passive = {"name": boon["name"], "when": effect.get("when", ()), "do": effect.get("do", ())}
        timer = timers.get(_BOON + boon["name"])
        found.append(
            held
            | {"name": boon["name"], "abilities": [passive], "timer": timer, "once": boon.get("once", False)}
        )
    for feature in sheet.get("features", ()):
        if feature.get("running"):
            found.append(
                held
                | {
                    "name": feature["name"],
                    "timer": timers.get(_ONGOING + feature["name"]),
                    "dismissible": True,
                }
            )
    return msgspec.json.decode(msgspec.json.encode(found), type=list[Json])


def _unit(unit: Json) -> None:
    unit["timers"] = [
        each for each in unit.get("timers", ()) if not each["condition"].startswith((_BOON, _ONGOING))
    ]


def _step(step: Json, units: Json) -> Json:
    unit = step["unit"]
    match step["step"]:
        case "blow":
            kinds = ["attack", "hit"] if step["can_brace"] else ["attack"]
            event = {"phase": "damage", "target": unit, "attacker": step["attacker"], "kinds": kinds}
            return {
                "step": "blow",
                "unit": unit,
                "ap": step["ap"],
                "event": event | {"damage": step["dealt"]},
            }
        case "on_hit" if step["affliction"] is None:
            return {"step": "grapple_hit", "unit": unit, "attacker": step["attacker"]}
        case "on_hit":
            affliction, attacker = msgspec.convert(step["affliction"], Affliction), step["attacker"]
            boon = (
                (boon_effect(msgspec.convert(step["boon"], Boon), affliction.lasts),)
                if step.get("boon")
                else ()
            )
            effects = msgspec.json.decode(msgspec.json.encode(affliction_effects(affliction, boon)))
            context = {
                "me": attacker,
                "side": units.get(attacker, {}).get("side", ""),
                "name": "The attack",
                "targets": [unit],
            }
            return {"step": "ability_effects", "unit": attacker, "context": context, "effects": effects}
        case "inside_bursts":
            return {"step": "ability_notice", "unit": unit, "event": {"phase": "turn_start", "target": unit}}
    return step


def _house_rules(rules: Json) -> None:
    """A table goes on playing by what were the defaults."""
    rules.setdefault("nothing_left_to_lose", False)
    rules.setdefault("free_meltdown_check", False)
    rules.setdefault("strict_prepare", False)
    rules.setdefault("drones_share_turns", False)


TO_FORMAT_2 = Upgrade(house_rules=_house_rules, state=_state, unit=_unit)
