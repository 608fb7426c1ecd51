"""What the board animates for a log entry, and the dice that it shows, for one audience."""

from collections.abc import Iterator
from typing import Literal

from combat.engine.checks import AttackLook, AttackRoll, ToHit
from combat.engine.log import Entry, Witness
from combat.engine.state import Mention
from combat.hexes.coords import Hex
from combat.projection.views import AreaCue, Cue, FloatCue, RollView, ShotCue, WalkCue

# The top face of a smaller die comes up too often to be remarked on.
_FEWEST_SIDES = 10


def roll_view(entry: Entry, witness: Witness) -> RollView | None:
    """An entry that names no dice of its own shows the last that were rolled for an attack."""
    attack = entry.attack
    if attack is None and entry.to_hit is None:
        return None
    to_hit = entry.to_hit or (attack and attack.to_hit) or ToHit()
    dice = to_hit.dice or next((each for each in reversed(entry.rolls) if each.purpose == "attack"), None)
    if dice is None or not dice.faces:
        return None
    # The number needed sums up the target's defences, and the range and cover from the attacker.
    is_secret = witness.unseen_units or (attack and attack.odds.target in witness.guarded_units)
    needed = None if is_secret or to_hit.needed is None else max(1, to_hit.needed)
    hit = attack.hit if attack else bool(to_hit.hit)
    is_natural = hit and dice.faces[0] == dice.sides >= _FEWEST_SIDES
    if attack and attack.critical:
        verdict = "Critical"
    elif attack and (attack.hits or 0) > 1:
        verdict = f"{attack.hits} hits"
    else:
        verdict = f"Natural {dice.sides}" if is_natural else "Hit" if hit else "Miss"
    if needed is not None and (sum(dice.faces) >= needed) != hit:
        verdict += " anyway"
    outcome: Literal["miss", "hit", "critical"] = (
        "critical" if is_natural or (attack and attack.critical) else "hit" if hit else "miss"
    )
    return RollView(dice, to_hit.defence, needed, outcome, verdict)


def cues(entry: Entry, witness: Witness, roll: RollView | None) -> Iterator[Cue]:
    unseen = set(witness.unseen_hexes)
    actor = next((word.unit for word in entry.words if isinstance(word, Mention)), "")
    if path := tuple(at for at in entry.path if at not in unseen):
        yield WalkCue(actor, path)
    if area := tuple(at for at in entry.area if at not in unseen):
        origin = entry.places.get(actor) if entry.look and actor not in witness.unseen_units else None
        yield AreaCue(area, origin, entry.look or "blast", None if entry.attack else roll)
    if (attack := entry.attack) and (target := entry.places.get(attack.odds.target)):
        odds, lands = attack.odds, attack.hit or bool(entry.harm and entry.harm.amount)
        origin = (
            None if odds.attacker in witness.unseen_units else odds.origin or entry.places.get(odds.attacker)
        )
        yield ShotCue(origin, target, lands, _look(attack, origin, target), attack.shots, roll)
        if not lands and roll is None:
            yield FloatCue(target, "Miss", "neutral")
    if entry.harm and (at := entry.places.get(entry.harm.target)):
        amount = entry.harm.amount
        yield FloatCue(at, f"−{amount}" if amount else "No damage", "danger" if amount else "neutral")


def _look(attack: AttackRoll, origin: Hex | None, target: Hex) -> AttackLook:
    return attack.look or ("blow" if origin is not None and origin.distance(target) <= 1 else "bullet")
