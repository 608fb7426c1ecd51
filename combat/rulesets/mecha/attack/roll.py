"""Rolling one shot and landing its hits one by one (M9, M10)."""

from combat.engine.checks import AttackRoll, Harm
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.rulesets.mecha.attack.hit_location import rolled_part
from combat.rulesets.mecha.attack.odds import Contest
from combat.rulesets.mecha.attack.targeting import Shot
from combat.rulesets.mecha.checks import DIE, total
from combat.rulesets.mecha.conditions import mark
from combat.rulesets.mecha.damage.calculation import Wound
from combat.rulesets.mecha.damage.defeat import aftermath, listed
from combat.rulesets.mecha.damage.taking import strike
from combat.rulesets.mecha.sheet.body_parts import BodyPart, is_destroyed, remaining
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted


def fire(fight: Fight[Sheet], contest: Contest, rulings: tuple[Detail, ...]) -> None:
    shot = contest.shot
    target = fight.unit(shot.target.id)
    attack = fight.roll(DIE, "attack").total + total(contest.attack)
    die = fight.roll(DIE, "defence").total if contest.defender_rolls else 0
    defence = die + total(contest.defence)
    hits = contest.scoring.hits(attack - defence)
    wounds: list[Wound] = []
    for _ in range(hits):
        part = _landing(fight, shot, wounds)
        wounds.append(
            strike(fight, target, part, _in_hits(fight, shot), ap=shot.weapon.ap, lethal=not shot.knockout)
        )

    taken = sum(wound.taken for wound in wounds)
    details = [
        *(Detail(f"Defender: {each.label}", f"{each.value:+}", of=target.id) for each in contest.defence),
        Detail("Defence total", str(defence), of=target.id),
        Detail("Margin", f"{attack - defence:+}: {counted(hits, 'hit')}", of=target.id),
        *rulings,
        *(
            wound.detail(f"Hit {number}: {wound.part.label}", target)
            for number, wound in enumerate(wounds, start=1)
        ),
    ]
    fight.tell(
        shot.attacker,
        " hits " if hits else " misses ",
        target,
        _outcome(shot, wounds, taken),
        attack=AttackRoll(
            contest.odds(),
            attack,
            hits > 0,
            hits=hits,
            locations=tuple(each.part.location for each in wounds),
        ),
        harm=Harm(target.id, taken, shot.attacker.id) if hits else None,
        details=details,
    )
    if hits:
        aftermath(fight, target, wounds, shot.knockout)
        target = fight.unit(target.id)
        if (
            shot.weapon.entangles
            and "entangled" not in target.sheet.statuses
            and not is_destroyed(target.sheet)
        ):
            fight.tell(mark(fight, target, "entangled"), " is entangled.", tone="warn")


def _landing(fight: Fight[Sheet], shot: Shot, earlier: list[Wound]) -> BodyPart:
    """M10. A linked weapon whose called part has just been shot away hits at random."""
    if earlier and shot.weapon.fire == "autofire":
        return earlier[0].part
    sheet = fight.unit(shot.target.id).sheet
    called = None if earlier else shot.called
    if called and (is_destroyed(sheet) or any(part.id == called.id for part in remaining(sheet))):
        return called
    return rolled_part(fight, sheet)


def _in_hits(fight: Fight[Sheet], shot: Shot) -> int:
    damage = shot.weapon.damage
    return max(0, fight.roll(damage, "damage").total) if isinstance(damage, str) else damage * HITS_IN_A_KILL


def _outcome(shot: Shot, wounds: list[Wound], taken: int) -> str:
    if not wounds:
        return f" with the {shot.weapon.name}."
    times = {1: "", 2: " twice"}.get(len(wounds), f" {len(wounds)} times")
    opening = f"{times} with the {shot.weapon.name}"
    if not taken:
        was_stopped = shot.weapon.damage != 0 and all(wound.part.armor for wound in wounds)
        return f"{opening}, but the armour holds." if was_stopped else f"{opening}, for no damage."
    where = listed(list(dict.fromkeys(wound.part.label for wound in wounds if wound.taken)))
    harm = counted(taken, shot.target.sheet.measure)
    return f"{opening}: {harm} to the {where}{', non-lethal' if shot.knockout else ''}."
