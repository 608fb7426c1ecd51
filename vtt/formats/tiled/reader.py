"""From a Tiled map to a board."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat.hexes.board import Board, Cell
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from combat.scenarios.maps import MAX_HEXES
from vtt.formats.boards import ParsedMap
from vtt.formats.files import File
from vtt.formats.parsed import ImportQuestion, ReadContext, Reader, counted, listed
from vtt.formats.tiled.art import Canvas, swatch
from vtt.formats.tiled.document import TiledMap, map_in
from vtt.formats.tiled.layers import TILE_BITS, DecodedLayer, Grid, decoded_layers
from vtt.formats.tiled.meanings import DECORATION, MEANINGS, guess
from vtt.formats.tiled.objects import with_objects
from vtt.formats.tiled.tilesets import Tiles
from vtt.maps import pictures

_MOST_QUESTIONS = 400
_MOST_KINDS = 20_000
_OPTIONS = {meaning: label for meaning, (label, _) in MEANINGS.items()}
_HIDDEN = {"hexes": "Only add hexes where nothing else is", "terrain": "Decide terrain like any other layer"}
_EMPTY = {"none": "Are off the map", "clear": "Are clear ground over the picture"}
_GRIDS = {"orthogonal": "a square grid", "isometric": "an isometric grid", "staggered": "an isometric grid"}


def _is_map(file: File) -> bool:
    if file.is_xml:
        return re.search(r"<map\b", file.opening) is not None and "tilewidth" in file.xml.attrib
    return "layers" in file.fields and not file.fields.keys().isdisjoint({"tilesets", "orientation"})


def _read(file: File, context: ReadContext) -> ParsedMap:
    tiled = map_in(file)
    if tiled.orientation != "hexagonal":
        grid_name = _GRIDS.get(tiled.orientation, "another grid")
        raise BadInput(
            f'{file.name}: this Tiled map has {grid_name} ("{tiled.orientation[:20]}"), and only hexagonal '
            "ones are read. Export it as an image, and make a new map from that picture."
        )
    grid = Grid(tiled)
    layers = decoded_layers(tiled, grid, file.name)
    ground, asked = _ground_under_picture(tiled, grid, layers, context, file.name)
    if not (ground or any(decoded.cells for decoded in layers)):
        raise BadInput(f"{file.name}: the map has no tiles and no picture, and an empty cell is no hex.")
    tiles = Tiles(tiled.tilesets, file)
    legend = _Legend(layers, tiles, context, file.name)
    board = Board(orientation="flat" if grid.is_flat else "pointy").with_cells(ground | legend.cells)
    board, starts, left_out = with_objects(board, layers, grid.lattice, file.name)
    art = None
    if context.pictures:
        canvas = Canvas(board.cells, grid, tiles, file)
        image = canvas.draw(
            layers, tiled.backgroundcolor, lambda part: context.progress(part, "Drawing the tiles")
        )
        if image:
            art, board = pictures.encoded(image), replace(board, picture=canvas.placing)
        tiles.claim_pictures()
    return ParsedMap(
        name=file.title,
        board=board,
        starts=starts,
        art=art,
        questions=(*asked, *legend.questions),
        warnings=tuple(_warnings(tiles, legend, left_out)),
    )


READER = Reader("Tiled hex maps", _is_map, _read)


def _ground_under_picture(
    tiled: TiledMap, grid: Grid, layers: Sequence[DecodedLayer], context: ReadContext, name: str
) -> tuple[dict[Hex, Cell], tuple[ImportQuestion, ...]]:
    """A map that is only a picture has a hex in every cell. If it has tiles too, the GM is asked."""
    shown = [decoded.layer for decoded in layers if decoded.layer.visible]
    tiled_hexes = {at for decoded in layers for at in decoded.cells}
    has_objects = any(shape.gid for layer in shown for shape in layer.objects)
    if not (any(layer.image for layer in shown) or (has_objects and not tiled_hexes)):
        return {}, ()
    if tiled.width * tiled.height + len(tiled_hexes) > MAX_HEXES:
        if tiled_hexes:
            return {}, ()
        raise BadInput(f"{name}: a map has at most {MAX_HEXES:,} hexes.")
    every = (grid.hex_of(column, row) for row in range(tiled.height) for column in range(tiled.width))
    ground = {at: Cell() for at in every if at not in tiled_hexes}
    if not (ground and tiled_hexes):
        return ground, ()
    question = context.ask("empty", "Cells with no tile", _EMPTY, "none")
    return ground if question.chosen == "clear" else {}, (question,)


class _Legend:
    """A hex has the terrain of its topmost tile that is more than decoration."""

    def __init__(self, layers: Sequence[DecodedLayer], tiles: Tiles, context: ReadContext, name: str) -> None:
        self.questions: list[ImportQuestion] = []
        self.cells: dict[Hex, Cell] = {}
        self.unknown = self.unasked = self.artless = 0
        layers = [decoded for decoded in layers if decoded.cells]
        self.hidden = [decoded.layer.label for decoded in layers if not decoded.layer.visible]
        if self.hidden:
            self.questions.append(context.ask("hidden", "Hidden layers", _HIDDEN, "hexes"))
            if self.questions[0].chosen == "hexes":
                shown = {at for decoded in layers if decoded.layer.visible for at in decoded.cells}
                layers = [
                    decoded if decoded.layer.visible else _without(decoded, shown) for decoded in layers
                ]
        counts: Counter[int] = Counter()
        layer_names: dict[int, set[str]] = {}
        lowest: dict[Hex, int] = {}
        for layer, cells in layers:
            for at, gid in cells.items():
                counts[gid & TILE_BITS] += 1
                layer_names.setdefault(gid & TILE_BITS, set()).add(layer.label)
                lowest.setdefault(at, gid & TILE_BITS)
        if len(counts) > _MOST_KINDS:
            raise BadInput(f"{name}: a map may use at most {_MOST_KINDS:,} different tiles.")
        ground = set(lowest.values())
        meant: dict[int, Cell | None] = {}
        for rank, (gid, count) in enumerate(counts.most_common()):
            guessed = guess(*tiles.place_of(gid), min(layer_names[gid]) if len(layer_names[gid]) == 1 else "")
            fallback = guessed.meaning or ("clear" if gid in ground else DECORATION)
            is_asked = rank < _MOST_QUESTIONS
            picture = swatch(tiles.tile_image_of(gid)) if is_asked and context.pictures else ""
            hint = counted(count, "hex", "hexes")
            question = context.ask(
                f"tile-{gid}", guessed.name, _OPTIONS, fallback, picture=picture, hint=hint
            )
            meant[gid] = guessed.cell(question.chosen)
            self.unknown += not guessed.meaning and question.id not in context.answers
            self.artless += is_asked and context.pictures and not picture
            if is_asked:
                self.questions.append(question)
            else:
                self.unasked += 1
        self.cells = dict.fromkeys(lowest, Cell())
        for decoded in layers:
            for at, gid in decoded.cells.items():
                if cell := meant[gid & TILE_BITS]:
                    # Woods on a hill stay on the hill.
                    self.cells[at] = replace(cell, elevation=cell.elevation or self.cells[at].elevation)


def _without(decoded: DecodedLayer, hexes: set[Hex]) -> DecodedLayer:
    return DecodedLayer(decoded.layer, {at: gid for at, gid in decoded.cells.items() if at not in hexes})


def _warnings(tiles: Tiles, legend: _Legend, left_out: int) -> Iterator[str]:
    if tiles.missing:
        yield f"Missing, so not drawn: {listed(tiles.missing)}. Bring the map with its tilesets and pictures."
    yield from list(tiles.problems)[:8]
    if legend.artless and not (tiles.missing or tiles.problems):
        yield f"The map's tilesets have no art for {counted(legend.artless, 'kind')} of tile."
    if legend.unknown:
        yield f"No terrain could be guessed for {counted(legend.unknown, 'kind')} of tile."
    if legend.unasked:
        yield f"The {legend.unasked:,} rarest kinds of tile keep their guess. Paint over them in the map editor."
    if legend.hidden:
        yield f"Hidden layers are not drawn: {listed(legend.hidden)}."
    if left_out:
        yield f"Only walls, doors, text and starting places are read from objects, which leaves out {left_out:,}."
