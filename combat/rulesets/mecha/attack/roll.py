"""Rolling one weapon against one target, and resolving its hits one by one (M9, M10)."""

from combat.engine.checks import AttackRoll, Harm
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.rulesets.mecha.attack.hit_location import rolled_part
from combat.rulesets.mecha.attack.odds import OpposedRoll
from combat.rulesets.mecha.attack.targeting import AimedAttack
from combat.rulesets.mecha.checks import DIE, total_of
from combat.rulesets.mecha.conditions import add_condition
from combat.rulesets.mecha.damage.calculation import DamageTaken
from combat.rulesets.mecha.damage.defeat import apply_losses, joined_with_and
from combat.rulesets.mecha.damage.taking import take_damage
from combat.rulesets.mecha.sheet.body_parts import BodyPart, is_destroyed, remaining_parts
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import HITS_IN_A_KILL, counted


def roll_attack(fight: Fight[Sheet], opposed: OpposedRoll, forced_details: tuple[Detail, ...]) -> None:
    aimed = opposed.aimed
    target = fight.unit(aimed.target.id)
    attack = fight.roll(DIE, "attack").total + total_of(opposed.attack)
    die = fight.roll(DIE, "defence").total if opposed.defender_rolls else 0
    defence = die + total_of(opposed.defence)
    hits = opposed.scoring.hits(attack - defence)
    hits_taken: list[DamageTaken] = []
    for _ in range(hits):
        part = _part_hit(fight, aimed, hits_taken)
        hits_taken.append(
            take_damage(
                fight, target, part, _roll_damage(fight, aimed), ap=aimed.weapon.ap, lethal=not aimed.knockout
            )
        )

    taken = sum(hit.taken for hit in hits_taken)
    details = [
        *(Detail(f"Defender: {each.label}", f"{each.value:+}", of=target.id) for each in opposed.defence),
        Detail("Defence total", str(defence), of=target.id),
        Detail("Margin", f"{attack - defence:+}: {counted(hits, 'hit')}", of=target.id),
        *forced_details,
        *(
            hit.detail(f"Hit {number}: {hit.part.label}", target)
            for number, hit in enumerate(hits_taken, start=1)
        ),
    ]
    fight.tell(
        aimed.attacker,
        " hits " if hits else " misses ",
        target,
        _outcome_text(aimed, hits_taken, taken),
        attack=AttackRoll(
            opposed.odds(),
            attack,
            hits > 0,
            hits=hits,
            locations=tuple(each.part.location for each in hits_taken),
        ),
        harm=Harm(target.id, taken, aimed.attacker.id) if hits else None,
        details=details,
    )
    if hits:
        apply_losses(fight, target, hits_taken, aimed.knockout)
        target = fight.unit(target.id)
        if (
            aimed.weapon.entangles
            and "entangled" not in target.sheet.statuses
            and not is_destroyed(target.sheet)
        ):
            fight.tell(add_condition(fight, target, "entangled"), " is entangled.", tone="warn")


def _part_hit(fight: Fight[Sheet], aimed: AimedAttack, earlier: list[DamageTaken]) -> BodyPart:
    """Choose where a hit lands (M10). A linked weapon whose called part has just been destroyed hits at random."""
    if earlier and aimed.weapon.fire == "autofire":
        return earlier[0].part
    sheet = fight.unit(aimed.target.id).sheet
    called = None if earlier else aimed.called
    if called and (is_destroyed(sheet) or any(part.id == called.id for part in remaining_parts(sheet))):
        return called
    return rolled_part(fight, sheet)


def _roll_damage(fight: Fight[Sheet], aimed: AimedAttack) -> int:
    damage = aimed.weapon.damage
    return max(0, fight.roll(damage, "damage").total) if isinstance(damage, str) else damage * HITS_IN_A_KILL


def _outcome_text(aimed: AimedAttack, hits_taken: list[DamageTaken], taken: int) -> str:
    if not hits_taken:
        return f" with the {aimed.weapon.name}."
    times = {1: "", 2: " twice"}.get(len(hits_taken), f" {len(hits_taken)} times")
    opening = f"{times} with the {aimed.weapon.name}"
    if not taken:
        was_stopped = aimed.weapon.damage != 0 and all(hit.part.armor for hit in hits_taken)
        return f"{opening}, but the armour holds." if was_stopped else f"{opening}, for no damage."
    where = joined_with_and(list(dict.fromkeys(hit.part.label for hit in hits_taken if hit.taken)))
    harm = counted(taken, aimed.target.sheet.damage_unit)
    return f"{opening}: {harm} to the {where}{', non-lethal' if aimed.knockout else ''}."
