"""From format 1 to 2: a waiting power becomes a waiting ability, and corrected defaults leave old rules alone."""

from combat.engine.storage.upgrades import Json, Upgrade


def _state(state: Json) -> None:
    units = state.get("units", {})
    state["stack"] = [
        _ability_use(step, units) if step["step"] == "take_effect" else step
        for step in state.get("stack", ())
    ]


def _ability_use(step: Json, units: Json) -> Json:
    use, powers = step["use"], units.get(step["unit"], {}).get("sheet", {}).get("powers", ())
    wanted = use["power"].lower().split()
    power: Json = next((each for each in powers if each.get("name", "power").lower().split() == wanted), {})
    target = use.get("target") or step["unit"]
    picks: Json = {"targets": [target]}
    if power.get("blast"):
        aim = use.get("aim") or units.get(target, {}).get("at")
        picks = {"placement": {"aim": aim}} if power.get("range") else {}
    name = power.get("name", use["power"])
    return {"step": "ability_use", "unit": step["unit"], "ability": name, "picks": picks}


def _house_rules(rules: Json) -> None:
    rules.setdefault("untrained_check", -2)
    rules["mech_guns_use_intelligence"] = False
    rules["charge_from_melee"] = True
    rules["morale_by_group"] = False


def _sheet(sheet: Json) -> None:
    for weapon in sheet.get("weapons", ()):
        if isinstance(weapon, dict) and weapon.get("name", "").startswith("heavy machine gun"):
            weapon["suppresses"] = True


TO_FORMAT_2 = Upgrade(state=_state, house_rules=_house_rules, sheet=_sheet)
