"""Write log entries out for one audience."""

from collections.abc import Iterator, Sequence

from combat.engine.checks import AttackRoll, Modifier
from combat.engine.commands import Actor
from combat.engine.display import Stat
from combat.engine.log import GM_SEAT, Entry, Witness
from combat.engine.state import Mention
from combat.projection.audiences import Audience, audience_of
from combat.projection.runs import with_runs_joined
from combat.projection.views import AreaCue, Cue, FloatCue, LogLine, ShotCue, Span, WalkCue


def shared_lines(entries: Sequence[Entry], key: str, audience: Audience) -> tuple[LogLine, ...]:
    """The lines of one commit that a whole audience reads."""
    return _lines([entry for entry in entries if is_shared(entry, audience)], key, audience)


def lines_for_seat(
    entries: Sequence[Entry], key: str, actor: Actor, only_private: bool = False
) -> tuple[LogLine, ...]:
    """The lines of one commit that a seat reads. A commit's lines are either all shared or all private."""
    audience = audience_of(actor)
    seats = set() if actor.role == "spectator" else {actor.seat, GM_SEAT} if actor.is_gm else {actor.seat}
    private = _lines([entry for entry in entries if seats.intersection(entry.only_seats)], key, audience)
    return private if only_private else private + shared_lines(entries, key, audience)


def is_shared(entry: Entry, audience: Audience) -> bool:
    if audience.is_gm:
        return not entry.only_seats
    reaches = entry.reaches(audience.side, through_fog=audience.kind == "lifted")
    return reaches and (entry.only_side is None or audience.owns(entry.only_side))


def witness_of(entry: Entry, audience: Audience) -> Witness:
    """What the audience missed of an entry that it reads."""
    if audience.is_gm:
        return Witness()
    witness = entry.witnesses.get(audience.side, Witness())
    return Witness(guarded_units=witness.guarded_units) if audience.kind == "lifted" else witness


def _lines(entries: Sequence[Entry], key: str, audience: Audience) -> tuple[LogLine, ...]:
    # Numbered after filtering, so that no gap shows where a secret line was.
    lines = [_line(entry, f"{key}.{index}", audience) for index, entry in enumerate(entries)]
    return tuple(with_runs_joined(lines))


def _line(entry: Entry, line_id: str, audience: Audience) -> LogLine:
    witness = witness_of(entry, audience)
    details = list(_details(entry, audience, witness))
    if entry.attack:
        details[:0] = _working(entry.attack, witness)
    return LogLine(
        id=line_id,
        kind=entry.kind,
        spans=tuple(_span(word, index == 0, witness) for index, word in enumerate(entry.words)),
        tone=entry.tone,
        speaker=entry.speaker,
        recipient=entry.recipient,
        private=bool(entry.only_seats) or (audience.is_gm and not entry.reaches(audience.side)),
        rolls=entry.rolls,
        # Range and cover would say where an unseen attacker is.
        modifiers=() if witness.unseen_units else _modifiers(entry),
        details=tuple(details),
        cues=tuple(_cues(entry, witness)),
    )


def _details(entry: Entry, audience: Audience, witness: Witness) -> Iterator[Stat]:
    guarded = {*witness.guarded_units, *witness.unseen_units}
    for detail in entry.details:
        reads_sheet = audience.is_gm or (audience.kind == "side" and detail.of not in witness.closed_sheets)
        if detail.of in guarded:
            continue
        if detail.outside is None or reads_sheet:
            yield Stat(detail.label, detail.value)
        elif detail.outside:
            yield Stat(detail.label, detail.outside)


def _span(word: str | Mention, first: bool, witness: Witness) -> Span:
    if isinstance(word, str):
        return Span(word)
    if word.unit in witness.unseen_units:
        return Span("Someone" if first else "someone")
    return Span(word.name, word.side)


def _modifiers(entry: Entry) -> tuple[Modifier, ...]:
    if entry.attack:
        return entry.attack.odds.modifiers
    return entry.check.modifiers or entry.modifiers if entry.check else entry.modifiers


def _working(attack: AttackRoll, witness: Witness) -> Iterator[Stat]:
    odds = attack.odds
    if witness.unseen_units:
        return
    if odds.roll:
        yield Stat("Roll", odds.roll)
    if odds.target not in witness.guarded_units:
        yield Stat("Total", str(attack.total))
        if odds.against:
            yield Stat("Against", odds.against)
        if odds.chance is not None:
            yield Stat("Chance", f"{odds.chance:.0%}")


def _cues(entry: Entry, witness: Witness) -> Iterator[Cue]:
    unseen = set(witness.unseen_hexes)
    if path := tuple(at for at in entry.path if at not in unseen):
        yield WalkCue(next(word.unit for word in entry.words if isinstance(word, Mention)), path)
    if area := tuple(at for at in entry.area if at not in unseen):
        yield AreaCue(area)
    if entry.attack and (target := entry.places.get(entry.attack.odds.target)):
        odds = entry.attack.odds
        origin = (
            None if odds.attacker in witness.unseen_units else odds.origin or entry.places.get(odds.attacker)
        )
        yield ShotCue(origin, target, entry.attack.hit)
        if not entry.attack.hit:
            yield FloatCue(target, "Miss", "neutral")
    if entry.harm and (at := entry.places.get(entry.harm.target)):
        amount = entry.harm.amount
        yield FloatCue(at, f"−{amount}" if amount else "No damage", "danger" if amount else "neutral")
