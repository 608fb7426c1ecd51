"""Stars Without Number at the table. The dice are live, so nothing here depends on how they fall."""

from playwright.sync_api import expect


def unit(name, side, at, facing=0, **sheet):
    return {
        "id": name.lower(),
        "name": name,
        "side": side,
        "at": at,
        "facing": facing,
        "sheet": {"hp": 200} | sheet,
    }


def fight(*units, **fields):
    order = [each["id"] for each in units]
    return {"ruleset": "swn", "turns": order, "map": {"radius": 6, "theme": "deck"}, "units": units} | fields


def unfolded(seat, sentence):
    """The latest such line of the log, opened to show its working."""
    line = seat.log.locator("details", has_text=sentence).last
    line.locator("summary").click()
    return line


def test_a_charge_a_free_attack_and_the_ammunition_check(open_table):
    kestrel = unit("Kestrel", "players", [-2, 0], skills={"melee": 2}, weapons=["monoblade"])
    gunner = unit("Gunner", "enemies", [2, 0], skills={"gunnery": 6}, weapons=["heavy machine gun"])
    table = open_table(scenario=fight(kestrel, gunner))
    player, gm = table.player, table.gm

    player.choose("Charge").click("gunner")
    expect(player.confirm_card).to_contain_text("Attacking from behind")
    player.confirm().sees("Kestrel's charge")
    expect(unfolded(player, "Kestrel's charge")).to_contain_text("Charging")
    assert player.unit("kestrel")["at"] == [1, 0]
    player.end_turn()

    gm.sees("Gunner's turn").choose("Heavy machine gun").click("kestrel")
    expect(gm.confirm_card).to_contain_text("provokes a free attack from Kestrel")
    expect(gm.confirm_card).to_contain_text("2 worse for charging")
    gm.confirm()
    expect(player.prompt).to_contain_text("Take a free attack?")
    expect(player.log).not_to_contain_text("heavy machine gun")
    player.answer("yes").sees("with the heavy machine gun")
    expect(unfolded(player, "Kestrel's free attack")).to_contain_text("Free attack")

    gm.press("Turns").press("End the fight")
    player.sees("Ammo check: Gunner's heavy machine gun still has ammunition.").sees("The fight is over")

    gm.page.get_by_role("group", name="Sides that check for surprise").get_by_label("Players").check()
    gm.press("Start combat")
    player.sees("for surprise.")


def test_a_path_out_of_a_zone_offers_the_step_and_a_unit_turns_drops_and_picks_up(open_table):
    ada = unit("Ada", "players", [0, 0], weapons=["rifle"])
    bosun = unit("Bosun", "enemies", [1, 0], facing=3, skills={"melee": 1}, weapons=["monoblade"])
    player = open_table(scenario=fight(ada, bosun)).player

    player.click([-3, 0])
    expect(player.confirm_card).to_contain_text("provokes a free attack from Bosun")
    player.press("Step one hex instead (safe)").sees("Ada steps.")
    assert player.unit("ada")["at"] == [-1, 0]

    (x, y), (ahead, _) = player.point("ada"), player.point([0, 0])
    player.page.mouse.move(x + (ahead - x) * 0.45, y)
    player.page.mouse.down()
    player.page.mouse.move(*player.point([-3, 0]), steps=4)
    player.page.mouse.up()
    player.sees("Ada turns.")
    assert player.unit("ada")["facing"] == 3
    player.keys("q")
    assert player.unit("ada")["facing"] in (2, 4)

    player.choose("Drop rifle")
    assert [item["name"] for item in player.view["items"]] == ["Rifle"]
    player.choose("Pick up rifle").sees("Ada picks up the rifle.")
    expect(player.offer("Rifle")).to_contain_text("Already acted")


def test_a_suit_mech_switches_rockets_and_fires_a_burst_with_cover_overridden(open_table):
    weapons = ["rocket launcher", "combat rifle"]
    suit = unit("Suit", "players", [-2, 0], kind="suit_mech", ammunition_cells=True, weapons=weapons)
    player = open_table(scenario=fight(suit, unit("Crowd", "enemies", [3, 0], kind="mob"))).player

    player.choose("Load anti-personnel")
    expect(player.offer("Rocket launcher")).to_contain_text("switching rockets")
    player.choose("Combat rifle").click("crowd")
    player.confirm_card.get_by_label("Burst fire").check()
    player.settle().confirm_card.get_by_label("Cover").select_option("heavy")
    player.settle().confirm()
    line = unfolded(player, "with the combat rifle")
    expect(line).to_contain_text("Burst fire")
    expect(line).to_contain_text("Heavy cover (set by hand)")


def test_grenades_powers_saves_and_stabilising(open_table):
    gear = {"weapons": ["grenade"], "powers": ["mind spike"], "skills": {"medical": 6}}
    medic, patient = (
        unit("Iven", "players", [0, 0], **gear),
        unit("Bo", "players", [-1, 0], hp=0, statuses=["dying"]),
    )
    player = open_table(
        scenario=fight(medic, patient, unit("Raider", "enemies", [5, 0]), turns="free")
    ).player

    player.click("iven").choose("Stabilise Bo").confirm().sees("Iven stabilises Bo.")
    player.choose("Luck save").sees("a Luck save")
    player.attack("Mind spike", "raider").sees("Mind spike strikes Raider")
    player.attack("Grenade", [4, 0]).sees("and explodes.")


def test_a_warriors_luck_turns_a_hit_into_a_miss(open_table):
    warrior = unit("Kestrel", "players", [-2, 0], character_class="warrior", ac=9)
    gunner = unit("Gunner", "enemies", [2, 0], weapons=["revolver"], attack_bonus=20)
    table = open_table(scenario=fight(gunner, warrior, turns="free"))
    player, gm = table.player, table.gm

    # A natural 1 misses, and asks nothing.
    gm.click("gunner")
    while not gm.view["prompt"]:
        gm.attack("Revolver", "kestrel").settle()
    expect(player.prompt).to_contain_text("Gunner is about to hit Kestrel with the revolver")
    player.answer("yes").sees("Kestrel uses Veteran's luck.")
    expect(unfolded(player, "Gunner misses Kestrel")).to_contain_text("changed by an ability")
    assert player.meter("kestrel", "HP") == 200


def test_a_psychic_teleports_and_raises_a_shield_that_changes_the_odds(open_table):
    powers = ["force_screen", "short_jump"]
    psychic = unit("Iven", "players", [-2, 0], character_class="psychic", abilities=powers)
    gunner = unit("Gunner", "enemies", [2, 0], weapons=["revolver"], skills={"projectile": 0})
    table = open_table(scenario=fight(psychic, gunner))
    player, gm = table.player, table.gm

    player.choose("Short jump")
    player.click([-2, 3]).confirm().sees("Iven appears.")
    assert player.unit("iven")["at"] == [-2, 3]
    player.choose("Force screen").click("iven")
    player.confirm().sees("Iven uses Force screen")
    assert player.meter("iven", "Psi points") == 2
    player.end_turn()

    gm.sees("Gunner's turn").choose("Revolver").click("iven")
    expect(gm.confirm_card).to_contain_text("AC 7 (2 better for Force screen)")
    expect(gm.confirm_card).to_contain_text("40%")


def test_a_class_is_one_step_on_the_sheet(open_table):
    gm = open_table(scenario=fight(unit("Iven", "players", [0, 0]), turns="free")).gm
    gm.click("iven").press("Edit").page.get_by_label("Class", exact=True).select_option(label="Psychic")
    gm.press("Save").sees("The GM edits Iven")
    assert (gm.meter("iven", "Psi points"), gm.meter("iven", "System Strain")) == (4, 0)
    saves = next(each for each in gm.unit("iven")["card"]["tables"] if each["title"] == "Saves")
    assert saves["rows"][0]["cells"] == ["13", "12", "15", "16", "14"]
