// The panels of the tools that draw on the map.

import type { Signal } from "@preact/signals";
import { Trash } from "lucide";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { paintTile } from "../board/art/terrain";
import { TileArea } from "../board/art/tile-area";
import { BoardIndex } from "../board/board-index";
import { hexKey } from "../board/hexes";
import { EDGES } from "../board/kinds";
import { contextOf } from "../board/primitives";
import { makesRooms } from "../board/wall-stroke";
import type { Board, Theme } from "../net/generated";
import { titled } from "../ui/format";
import { HazardPicker } from "../ui/hazard-picker";
import { IconButton } from "../ui/icon";
import { DoorFields } from "../ui/scenery-fields";
import { SegmentedControl } from "../ui/segmented-control";
import { useEditorState } from "./editor-state";
import { NumberField, TextField } from "./fields";
import { labelAt, withHazards, withLabel } from "./map-draft";
import { EdgeMaterialField, MapMaterialsField } from "./material-panels";
import { FURTHEST_LEVEL, MOST_STARTS, PAINT_KEYS, PAINTS, RADII, type TerrainPaint } from "./toolbox";

const SWATCH_PIXELS = 96;
const LISTED_LABELS = 200;

interface ChoiceProps<T> {
  label: string;
  of: Signal<T>;
  choices: readonly (readonly [T, string])[];
}

export function Choice<T>({ label, of, choices }: ChoiceProps<T>) {
  return (
    <SegmentedControl
      label={label}
      choices={choices}
      value={of.value}
      onChange={(value) => (of.value = value)}
    />
  );
}

export function Shapes() {
  const { shape, radius } = useEditorState().toolbox;
  const shapes = (["brush", "line", "box", "fill"] as const).map((each) => [each, titled(each)] as const);
  const sizes = RADII.map((each) => [each, String(2 * each + 1)] as const);
  return (
    <>
      <Choice label="Draw with" of={shape} choices={shapes} />
      {["brush", "line"].includes(shape.value) && <Choice label="Hexes wide" of={radius} choices={sizes} />}
      {shape.value === "fill" && (
        <p class="note">A fill spreads over like hexes, and stops at walls and doors.</p>
      )}
    </>
  );
}

/** One hex, in the board's own art. */
function Swatch({ terrain, theme }: { terrain: TerrainPaint; theme: Theme }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { board } = useEditorState().boot.version.draft;
  useEffect(() => {
    if (!canvas.current || !terrain) return;
    const [ctx, scale] = [contextOf(canvas.current), SWATCH_PIXELS / 2];
    const rows: Board["rows"] = { 0: [[0, 1, { terrain }]] };
    const bare = { edges: [], labels: [], pins: [], picture: null };
    const boardIndex = new BoardIndex({ ...board, ...bare, rows, orientation: "pointy", theme });
    ctx.setTransform(scale, 0, 0, scale, scale, scale);
    ctx.clearRect(-1, -1, 2, 2);
    paintTile(new TileArea(ctx, boardIndex, boardIndex.box, scale, 20), null);
  }, [terrain, theme]);
  return <canvas ref={canvas} class={terrain ? "" : "hole"} width={SWATCH_PIXELS} height={SWATCH_PIXELS} />;
}

function Hazards() {
  const { toolbox, history, boot } = useEditorState();
  return (
    <HazardPicker
      choices={boot.hazards}
      kinds={history.draft.value.board.hazards}
      value={toolbox.hazard.value}
      onChange={(name) => (toolbox.hazard.value = name)}
      store={async (kinds) => {
        history.edit("hazard", (draft) => withHazards(draft, kinds));
        return null;
      }}
    />
  );
}

export function TerrainPanel() {
  const { toolbox, theme } = useEditorState();
  const { terrain, height } = toolbox;
  return (
    <>
      <fieldset class="palette" aria-label="Terrain">
        {PAINTS.map((each, index) => (
          <button
            key={each}
            type="button"
            title={`Key ${PAINT_KEYS[index]?.toUpperCase()}`}
            aria-pressed={each === terrain.value}
            onClick={() => (terrain.value = each)}
          >
            <Swatch terrain={each} theme={theme.value} />
            {titled(each ?? "no hex")}
          </button>
        ))}
      </fieldset>
      {terrain.value === "hazard" && <Hazards />}
      {terrain.value === "building" && (
        <NumberField
          label="Height in levels"
          value={height.value}
          least={0}
          most={FURTHEST_LEVEL}
          onChange={(value) => (height.value = value)}
        />
      )}
      <Shapes />
    </>
  );
}

export function ElevationPanel() {
  const { elevationChange, level } = useEditorState().toolbox;
  const elevationChanges = [[1, "Raise"] as const, [-1, "Lower"] as const, ["level", "Set level"] as const];
  return (
    <>
      <Choice label="The ground" of={elevationChange} choices={elevationChanges} />
      {elevationChange.value === "level" ? (
        <NumberField
          label="Level"
          value={level.value}
          least={-FURTHEST_LEVEL}
          most={FURTHEST_LEVEL}
          onChange={(value) => (level.value = value)}
        />
      ) : (
        <p class="note">By one level for each stroke.</p>
      )}
      <Shapes />
    </>
  );
}

export function MaterialPanel() {
  const { toolbox, boot } = useEditorState();
  const { material } = toolbox;
  const choices = ["", ...boot.materials.map((each) => each.name)].map(
    (each) => [each, titled(each || "the usual")] as const,
  );
  const onText = (text: string) => {
    material.value = text;
    return undefined;
  };
  return (
    <>
      {boot.materials.length > 0 && <Choice label="Cover is made of" of={material} choices={choices} />}
      <TextField
        label="Material"
        note={
          boot.materials.length
            ? "Paint it on barricades, woods and buildings. Empty is the usual."
            : "This game's rules take no account of it, but it shows on the map."
        }
        value={material.value}
        maxLength={40}
        onText={onText}
      />
      <Shapes />
      <MapMaterialsField />
    </>
  );
}

export function WallsPanel() {
  const { toolbox, strokes } = useEditorState();
  const { edge, room } = toolbox;
  const ways = [[false, "Line"] as const, [true, "Room"] as const];
  const hint = edge.value
    ? room.value && makesRooms(edge.value)
      ? "Drag from corner to corner to wall a room in."
      : "Click the side of a hex, or drag for a long wall."
    : "Click a wall or door, or drag over them.";
  return (
    <>
      <Choice label="Put there" of={edge} choices={EDGES} />
      <DoorFields kind={edge.value} settings={toolbox.door} />
      {makesRooms(edge.value) && <Choice label="Draw a" of={room} choices={ways} />}
      <p class="note">{strokes.spans ? hint : "Click the side of a hex. A door replaces the wall there."}</p>
      <EdgeMaterialField />
      <MapMaterialsField />
    </>
  );
}

export function LabelsPanel() {
  const { toolbox, history, renderer } = useEditorState();
  const [at, { board }] = [toolbox.labelling.value, history.draft.value];
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!at) return;
    input.current?.focus();
    input.current?.select();
  }, [at]);
  const onText = (text: string) => {
    if (at) history.edit("label", (draft) => withLabel(draft, at, text), `label ${at}`);
    return undefined;
  };
  return (
    <>
      {at ? (
        <TextField
          label="Label"
          value={labelAt(board, at)}
          maxLength={80}
          inputRef={input}
          onText={onText}
          onEnter={() => (toolbox.labelling.value = null)}
        />
      ) : (
        <p class="note">Click a hex to write on it. Players can read labels on ground that they have seen.</p>
      )}
      <ul class="labels">
        {board.labels.slice(-LISTED_LABELS).map((label) => (
          <li key={hexKey(label.at)}>
            <button
              type="button"
              class="quiet grow"
              onClick={() => {
                toolbox.labelling.value = label.at;
                renderer.value?.reveal(label.at);
              }}
            >
              {label.text.trim() || "(blank)"}
            </button>
            <IconButton
              icon={Trash}
              label={`Remove ${label.text}`}
              onClick={() => history.edit("label", (draft) => withLabel(draft, label.at, ""))}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

export function StartsPanel() {
  const { side } = useEditorState().toolbox;
  const sides = [[0, "Players"] as const, [1, "Opponents"] as const, [null, "Erase"] as const];
  return (
    <>
      <Choice label="Starting ground for" of={side} choices={sides} />
      <p class="note">
        A new encounter here deploys the party on the players' ground. Up to {MOST_STARTS} hexes each.
      </p>
      <Shapes />
    </>
  );
}
