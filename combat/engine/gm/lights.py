"""The GM, or an event, changes how the map is lit."""

from msgspec.structs import replace

from combat.engine.commands import SetLamp
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.state import Memory, S
from combat.hexes.board import MAX_LAMPS, Light, Lighting
from combat.hexes.region import Region

_TOLD = {"lit": "The lights come on.", "dim": "The light is dim.", "dark": "The lights go out."}


def switch_lights(fight: Fight[S], lighting: Lighting | None, lamps: bool | None = None) -> None:
    """Set the whole map's `lighting`, and switch all of its `lamps` on or off. None leaves either as it is."""
    board = fight.board
    if lighting not in (None, board.lighting):
        fight.change(board=board.with_light(lighting=lighting))
        fight.tell(_TOLD[fight.board.lighting], tone="info")
    if lighting == "dark" and fight.state.settings.fog == "off":
        _start_sight_fog(fight)
    if lamps is not None and any(lamp.on != lamps for lamp in board.lights):
        fight.change(
            board=fight.board.with_light(lights=tuple(replace(each, on=lamps) for each in board.lights))
        )
        # A side learns of lamps only by seeing them.
        fight.tell(f"Every lamp is switched {'on' if lamps else 'off'}.", kind="gm", secret=True)


def set_lamp(fight: Fight[S], command: SetLamp) -> None:
    at, board = command.at, fight.board
    others = tuple(lamp for lamp in board.lights if lamp.at != at)
    if command.radius is None:
        if others == board.lights:
            raise Refusal("no_lamp", f"There is no lamp at {at}.")
        fight.change(board=board.with_light(lights=others))
        fight.tell(f"The GM removes the lamp at {at}.", kind="gm", secret=True)
        return
    if at not in board.cells:
        raise Refusal("off_map", f"{at} is not on the map.")
    if len(others) >= MAX_LAMPS:
        raise Refusal("too_many", f"A map has at most {MAX_LAMPS} lamps.")
    fight.change(board=board.with_light(lights=(*others, Light(at, command.radius, command.on))))
    switch = "on" if command.on else "off"
    fight.tell(f"The GM sets a lamp at {at}: radius {command.radius}, {switch}.", kind="gm", secret=True)


def _start_sight_fog(fight: Fight[S]) -> None:
    """Darkness hides nothing without it. Players who had the whole map in view still remember it."""
    state = fight.state
    fight.change(settings=replace(state.settings, fog="sight"))
    if state.draft is None:
        whole = Region.of_runs(
            (int(r), q, count) for r, runs in state.board.rows.items() for q, count, _ in runs
        )
        fight.change(memories=dict.fromkeys(state.settings.seated, Memory(whole)))
    fight.tell("Fog now follows sight, so that the darkness hides what is unlit.", kind="gm", secret=True)
