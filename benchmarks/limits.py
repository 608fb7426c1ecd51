"""What the rules cost at their stated limits, with no server: `python -m benchmarks.limits`."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from time import process_time
from typing import Any

import msgspec

from benchmarks.server.fight import SHEETS
from combat.engine.gm.units import MAX_UNITS
from combat.engine.limits import AREA, LINKED_WEAPONS, SPEED
from combat.engine.storage.encoding import encode_entries
from combat.engine.storage.patches import diff
from combat.hexes.coords import ORIGIN
from tests.support.fights import PLAYER, Table, scenario

_MOST_DICE = "100d1000"
_KNIFE = {"weapons": ["knife"], "skills": {"melee": 1}}
_ROOM = ([3, 3], [4, 3])


def surrounded(
    game: str, sheet: dict[str, Any], count: int, radius: int, theirs: Any, **fields: Any
) -> Table:
    """The unit A, with enemies scattered round it."""
    places = random.Random(0).sample([at for at in ORIGIN.within(radius) if at != ORIGIN], count)
    enemies = [{"at": at, "facing": sum(at) % 6, "orders": "never", "sheet": theirs} for at in places]
    return scenario(ruleset=game, A={"at": ORIGIN, "sheet": sheet}, units=enemies, **fields)


def weapon(size: int, **fields: Any) -> dict[str, Any]:
    return {"name": "bomb", "range": 100, "pattern": {"shape": "blast", "size": size}} | fields


def cases() -> Iterator[tuple[str, Table, Callable[[], object]]]:
    walls = [
        {"at": at, "direction": side} for n, at in enumerate(_ROOM) for side in range(6) if side != 3 * n
    ]
    fast = _KNIFE | {"move": 4 * SPEED.most}
    table = surrounded("swn", fast, 120, 22, _KNIFE, map={"radius": 70, "edges": walls})
    ask = partial(table.ask, actor=PLAYER, unit="A")
    yield (
        "A path of 50 hexes among 120 zones",
        table,
        partial(ask, "plan", offer="move", pick={"hex": [25, 25]}),
    )
    yield "The same into a sealed room", table, partial(ask, "plan", offer="move", pick={"hex": _ROOM[0]})
    yield "Danger there, at the greatest speed", table, partial(ask, "aim", offer="move", danger=True)
    yield "Aiming a charge there, at that speed", table, partial(ask, "aim", offer="charge")

    racks = [weapon(6, name=f"rack {n}", link="all", damage=_MOST_DICE) for n in range(LINKED_WEAPONS.most)]
    attacks = {
        "swn": ({"weapons": [weapon(AREA.most, damage=_MOST_DICE)]}, {"hp": 5, "morale": 7}),
        "lancer": (
            {"weapons": [weapon(AREA.most, damage={"kinetic": _MOST_DICE}, tags={"knockback": 3})]},
            {"hp": 1000, "structure": 20},
        ),
        "mecha": ({"reflexes": 50, "weapons": racks}, SHEETS["mecha"]),
    }
    for game, (sheet, theirs) in attacks.items():
        table, name = (
            surrounded(game, sheet, MAX_UNITS - 1, 13, theirs, fog="sight"),
            sheet["weapons"][0]["name"],
        )
        aim = partial(table.ask, "aim", PLAYER, unit="A", offer=f"attack:{name}")
        yield f"Best placements of the largest attack, in {game}", table, aim
        yield (
            f"That attack, in {game}",
            table,
            partial(table.do_as, PLAYER, "attack", "A", weapon=name, aim=[1, 0]),
        )


def main() -> None:
    print("| Work | CPU | Stored |\n|---|---|---|")
    for name, table, work in cases():
        before, start = table.state, process_time()
        work()
        seconds = process_time() - start
        stored = encode_entries(table.commits[-1].entries) + msgspec.json.encode(diff(before, table.state))
        size = "" if table.state is before else f"{len(stored) / 1e6:.1f} MB"
        print(f"| {name} | {1000 * seconds:,.0f} ms | {size} |", flush=True)


if __name__ == "__main__":
    main()
