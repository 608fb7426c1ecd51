from tests.combat.rulesets.lancer.fights import gun, shoot
from tests.support.lancer_items import built, fight_of, item


@item("mf_black_witch:t0")
def test_kinetic_damage_is_halved_after_armor():
    fight = fight_of(A=built(0, weapons=[gun("7")]), B=built(3, 0, "mf_black_witch:t0", armor=1))
    shoot(fight)
    assert fight.sheet("B").hp == 17
