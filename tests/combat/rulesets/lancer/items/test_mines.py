"""Grenades, mines and traps."""

import msgspec

from combat.engine.commands import Actor
from tests.combat.rulesets.lancer.items.acting import statuses
from tests.combat.rulesets.lancer.items.placing import (
    FAIL,
    PASS,
    areas,
    difficulty,
    end,
    field,
    foe,
    friend,
    hp,
    refusal,
    use,
    walk,
)
from tests.support.fights import PLAYER
from tests.support.lancer_items import built, fight_of, item

HEX = "ms_pattern_b_hex_charges"


def mined(key, name, *more, **others):
    """The mine is armed at `[1, 0]`, A has stepped back, and it is the next unit's turn."""
    fight = field(key, *more, **others)
    use(fight, name, aim=[1, 0])
    walk(fight, "A", -1, -2, -3)
    end(fight)
    return fight


@item(HEX)
def test_a_grenade_is_halved_by_a_save_and_shares_its_charges_with_the_mine():
    fight = field(HEX, B=foe(4), C=foe(5), D=foe(6))
    use(fight, "Frag", aim=[4, 0], dice={"damage": [5], "check": [9, 10]})
    assert hp(fight, "B", "C", "D") == [35, 37, 40]
    use(fight, "Explosive", aim=[1, 0])
    end(fight, 4)
    assert "beside another" in refusal(fight, "Explosive", aim=[0, 1])
    use(fight, "Explosive", aim=[-1, 0])
    assert "no uses left" in refusal(fight, "Frag", aim=[4, 0])


@item(HEX)
def test_a_mine_arms_as_the_turn_ends_and_goes_off_once():
    fight = field(HEX)
    use(fight, "Explosive", aim=[1, 0])
    walk(fight, "A", [0, 1], [-1, 1])
    end(fight)
    walk(fight, "B", 3, 2, 1, damage=[5, 3], check=FAIL)
    assert (hp(fight, "A", "B"), areas(fight)) == ([20, 32], [])


def test_leaving_a_mine_is_safe_and_stepping_along_it_is_not():
    fight = field(HEX, B=foe(2), C=foe(2, -1))
    use(fight, "Explosive", aim=[1, 0])
    end(fight)
    walk(fight, "B", 3)
    end(fight)
    assert areas(fight) == ["Explosive Mine"]
    walk(fight, "C", [2, 0], damage=[1, 1], check=FAIL)
    assert hp(fight, "A", "B", "C") == [18, 40, 38]


def enemy_mine(is_laid=True):
    fight = fight_of(B=built(4, 0, HEX, "mf_iskander:t1", npc={}), A=built(0, 0, reactions="ask"))
    if is_laid:
        use(fight, "Explosive", "B", aim=[3, 0])
    end(fight)
    return fight


def test_the_other_side_is_sent_nothing_of_a_mine():
    def sent(fight):
        pick = {"hex": [2, 0]}
        return msgspec.json.encode(
            [
                fight.view(PLAYER),
                fight.view(Actor("spectator")),
                fight.log(PLAYER),
                fight.ask("offers", PLAYER, unit="A"),
                fight.ask("aim", PLAYER, unit="A", offer="move", danger=True),
                fight.ask("plan", PLAYER, unit="A", offer="move", pick=pick),
            ]
        )

    assert sent(enemy_mine()) == sent(enemy_mine(is_laid=False))


def test_a_mine_is_found_by_a_systems_check_and_then_shows_in_previews():
    fight = enemy_mine()
    fight.do("find_mines", "A", dice={"check": FAIL})
    assert areas(fight, PLAYER) == []
    end(fight, 2)
    fight.do("find_mines", "A", dice={"check": PASS})
    assert areas(fight, PLAYER) == ["Explosive Mine"]
    plan = fight.ask("plan", PLAYER, unit="A", offer="move", pick={"hex": [2, 0]})
    assert "It sets off the Explosive Mine." in plan.notes
    assert [each.label for each in plan.alternatives] == ["Stop short"]


def test_a_found_mine_can_be_disarmed_before_it_goes_off():
    for check, left in ((PASS, 20), (FAIL, 18)):
        fight = enemy_mine()
        fight.do("find_mines", "A", dice={"check": PASS})
        walk(fight, "A", 1, 2)
        fight.do("answer", choice="yes", dice={"check": check, "damage": [1, 1]})
        assert (hp(fight, "A"), areas(fight), fight.sheet("A").turn.spent) == ([left], [], 2)


@item("ms_pattern_a_smoke_charges")
def test_smoke_gives_cover_for_a_time_and_its_mine_waits_for_an_ally():
    fight = field("ms_pattern_a_smoke_charges", B=foe(8), P=friend(0, 4))
    use(fight, "Smoke Grenade", aim=[0, 0])
    assert (difficulty(fight, "B", "A"), difficulty(fight, "B", "P")) == (1, 0)
    fight.do("hide", "A")
    end(fight, 4)
    assert areas(fight) == []
    fight = mined("ms_pattern_a_smoke_charges", "Smoke Mine", B=foe(3), P=friend(1, 2))
    walk(fight, "B", 2, 3, 4)
    end(fight)
    walk(fight, "P", [1, 1])
    assert difficulty(fight, "B", "P") == 1
    end(fight, 3)
    assert areas(fight) == ["Smoke Mine"]
    end(fight)
    assert areas(fight) == []


@item("ms_bb_breach_blast_charges")
def test_a_breaching_charge_waits_to_be_detonated_and_wrecks_objects():
    fight = mined("ms_bb_breach_blast_charges", "Breaching", B=foe(3), C=foe(1, 1, kind="deployable"))
    walk(fight, "B", 2)
    end(fight)
    use(fight, "Detonate", dice={"damage": [2, 2], "check": FAIL})
    assert hp(fight, "B", "C") == [36, 10]


@item("ms_webjaw_snare")
def test_a_snare_holds_whoever_steps_on_it_until_it_is_destroyed():
    fight = mined("ms_webjaw_snare", "Webjaw")
    walk(fight, "B", 3, 2, 1, 0, damage=[3], check=FAIL)
    assert (hp(fight, "B"), statuses(fight, "B"), tuple(fight.unit("B").at)) == (
        [37],
        {"immobilized"},
        (1, 0),
    )
    fight.do("damage", units=["A-deployable"], amount="10")
    assert statuses(fight, "B") == set()


@item("ms_flash_charges")
def test_a_flash_grenade_keeps_others_from_seeing_out_and_its_mine_dazzles():
    fight = field("ms_flash_charges", B=foe(5))
    use(fight, "Flash Grenade", aim=[5, 0])
    assert difficulty(field(B=foe(5)), "B", "A") == 0
    end(fight)
    assert "cannot see" in fight.refusal("attack", "B", weapon="gun", target="A")
    fight = mined("ms_flash_charges", "Flash Mine")
    walk(fight, "B", 3, 2, check=FAIL)
    assert "cannot see" in fight.refusal("attack", "B", weapon="gun", target="A")


@item("ms_javelin_rockets")
def test_each_rocket_hits_one_unit_until_my_next_turn():
    fight = field("ms_javelin_rockets", B=foe(6))
    use(fight, "Javelin", aim=[5, 0])
    assert "4,0" not in [each.id for each in fight.state.prompt.choices]
    fight.do("answer", choice="3,0")
    fight.do("answer", choice="0,3")
    end(fight)
    walk(fight, "B", 5, 4, 3, 4)
    assert (hp(fight, "B"), areas(fight)) == ([34], ["Javelin Rockets"])
    end(fight)
    assert areas(fight) == []


@item("ms_mesmer_charges")
def test_a_beacon_stops_retreat_and_its_mine_immobilizes_in_a_wide_burst():
    fight = field("ms_mesmer_charges")
    use(fight, "Mesmer Beacon", target="B", dice={"check": FAIL})
    end(fight)
    assert "away from" in fight.refusal("move", "B", path=[[5, 0]])
    assert "except towards" in fight.refusal("move", "B", path=[[3, 1]])
    walk(fight, "B", 3)
    fight = mined("ms_mesmer_charges", "Mesmer Mine", B=foe(4), C=foe(1, 2), D=foe(1, 3))
    walk(fight, "B", 3, 2, check=FAIL)
    assert [statuses(fight, each) for each in "BCD"] == [{"immobilized"}, {"immobilized"}, set()]


@item("ms_roller_directed_payload_charges")
def test_a_roller_stops_at_the_first_character_and_its_mine_waits_for_a_flier():
    key = "ms_roller_directed_payload_charges"
    fight = field(key, B=foe(4, 1), C=foe(9))
    use(fight, "Roller", aim=[6, 0], dice={"damage": [2], "check": FAIL})
    assert (hp(fight, "B", "C"), tuple(fight.unit("B").at)) == ([35, 40], (7, 1))
    fight = mined(key, "Bouncing", B=foe(3), C=foe(1, 3, flies=True, altitude=5))
    walk(fight, "B", 2, 3)
    end(fight)
    walk(fight, "C", [1, 2], [1, 1], damage=[2, 2], check=FAIL)
    assert (hp(fight, "B", "C"), fight.unit("C").altitude) == ([40, 36], 0)


@item("ms_havok_charges")
def test_napalm_burns_a_line_and_its_mine_fires_towards_whoever_set_it_off():
    fight = field("ms_havok_charges", B=foe(4, 3))
    use(fight, "Napalm", origin=[4, 0], aim=[4, 4], dice={"check": PASS})
    assert fight.sheet("B").burn == 1
    fight = mined("ms_havok_charges", "HAVOK Mine", B=foe(3), C=foe(6), D=foe(1, -1), E=foe(7))
    walk(fight, "B", 2, check=[1, 20])
    assert [fight.sheet(each).burn for each in "BCDE"] == [4, 2, 0, 0]


@item("ms_grounding_charges")
def test_gravity_slows_until_a_still_turn_and_its_mine_pulls_one_unit():
    fight = field("ms_grounding_charges")
    use(fight, "Gravity", target="B", dice={"check": FAIL})
    end(fight)
    walk(fight, "B", 5)
    end(fight, 2)
    assert statuses(fight, "B") == {"slowed"}
    end(fight)
    assert statuses(fight, "B") == set()
    fight = mined("ms_grounding_charges", "Grounding Mine", B=foe(6), C=foe(7))
    end(fight, 2)
    assert refusal(fight, "Detonate", target="C")
    use(fight, "Detonate", target="B", dice={"check": FAIL})
    assert (tuple(fight.unit("B").at), statuses(fight, "B"), areas(fight)) == ((1, 0), {"prone"}, [])


@item("ms_repulser_field")
def test_a_pulse_pushes_and_sets_off_mines_that_spare_me():
    fight = field(HEX, "ms_repulser_field", B=foe(2), C=foe(0, 2))
    use(fight, "Explosive", aim=[1, 0])
    use(fight, "Repulser", dice={"check": [20, 1, 1], "damage": [3, 3]})
    assert (hp(fight, "A", "B"), tuple(fight.unit("C").at), fight.sheet("A").heat) == ([20, 34], (0, 4), 1)


@item("mf_iskander:t1")
def test_two_more_mines_are_free_once_a_round():
    fight = field(HEX, "ms_mesmer_charges", "mf_iskander:t1")
    for at in ([1, 0], [-1, 1], [0, -1]):
        use(fight, "Explosive", aim=at)
    assert fight.sheet("A").turn.spent == 1
    walk(fight, "A", -1, -2, -3)
    use(fight, "Mesmer Mine", aim=[-4, 0])
    assert fight.sheet("A").turn.spent == 2


@item("mf_iskander:t1")
def test_a_launched_mine_is_not_one_of_the_free_ones():
    fight = field("ms_mesmer_charges", HEX, "mf_iskander:t0", "mf_iskander:t1")
    use(fight, "Explosive", aim=[1, 0])
    fight.do("use", "A", ability="ms_mesmer_charges", option="Mesmer Mine", aim=[-8, 0])
    use(fight, "Explosive", aim=[-1, 1])
    assert fight.sheet("A").turn.spent == 2


@item("mf_iskander:t2")
def test_i_set_off_a_mine_only_when_i_choose_to():
    fight = mined(HEX, "Explosive", "mf_iskander:t2")
    end(fight)
    walk(fight, "A", -2, -1, 0, check=FAIL)
    assert hp(fight, "A") == [20]
    use(fight, "Set off", dice={"damage": [1, 1], "check": FAIL})
    assert hp(fight, "A") == [18]


@item("mf_dusk_wing:core")
def test_each_movement_leaves_a_hologram_that_hurts_enemies_or_takes_me_back():
    fight = field("mf_dusk_wing:core", B=foe(3), C=foe(-2, -1))
    use(fight, "Hall")
    walk(fight, "A", -1)
    walk(fight, "A", [-1, 1])
    fight.do("boost", "A", path=[[-2, 2], [-3, 3]])
    assert areas(fight) == ["Hologram"] * 2
    end(fight)
    walk(fight, "B", 2, 1, [1, 1], [0, 2], damage=[4, 4], check=FAIL)
    assert (hp(fight, "B"), areas(fight)) == ([36], ["Hologram"])
    end(fight, 2)
    use(fight, "Hologram Teleport", aim=[-1, 1], dice={"damage": [4], "check": PASS})
    assert (tuple(fight.unit("A").at), hp(fight, "B", "C")) == ((-1, 1), [36, 40])
    walk(fight, "A", -1)
    assert areas(fight) == []


@item("ms_h0r_os_system_upgrade_iii")
def test_constructs_heat_whoever_passes_and_shackles_pull_a_target_back():
    def invade(option):
        fight = field("ms_h0r_os_system_upgrade_iii")
        fight.do("attack", "A", weapon="Invade", target="B", option=option, dice={"attack": PASS})
        return fight

    fight = invade("Dimensional Emblems")
    for choice in ("3,0", "5,0", "enough"):
        fight.do("answer", choice=choice) if fight.state.prompt else None
    end(fight)
    walk(fight, "B", 3)
    assert fight.sheet("B").heat == 4
    fight = invade("Celestial Shackles")
    end(fight)
    walk(fight, "B", 5, 6)
    end(fight)
    use(fight, "Pull back", target="B")
    assert (tuple(fight.unit("B").at), areas(fight)) == ((4, 0), [])


@item("mf_dusk_wing:core")
def test_a_hologram_goes_off_under_whoever_starts_a_turn_in_it_but_not_beside_it():
    for at, left in (([1, 0], 40), ([0, 0], 36)):
        fight = field("mf_dusk_wing:core", B=foe(1))
        use(fight, "Hall")
        walk(fight, "A", -1, -2)
        fight.do("place", "B", at=at)
        assert areas(fight) == ["Hologram"]
        end(fight, damage=[4], check=FAIL)
        assert hp(fight, "B") == [left]
