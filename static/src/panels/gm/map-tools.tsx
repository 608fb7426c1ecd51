import { cellsOf } from "../../board/hexes";
import { EDGES, TERRAINS, THEMES } from "../../board/kinds";
import { makesRooms } from "../../board/wall-stroke";
import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { FogView, Hex, View } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";
import { HazardPicker } from "../../ui/hazard-picker";
import { DoorFields } from "../../ui/scenery-fields";
import { SegmentedControl } from "../../ui/segmented-control";
import { SceneryTools } from "./scenery";

const BRUSH_SIZES: [number, string][] = [
  [0, "1 hex"],
  [1, "7"],
  [2, "19"],
  [4, "61"],
];
const FOGS: [FogView["mode"], string][] = [
  ["off", "Off"],
  ["painted", "Painted"],
  ["sight", "By sight"],
];

export function BrushSize() {
  const { radius } = useSeatState().toolbox;
  return (
    <SegmentedControl
      label="Brush"
      choices={BRUSH_SIZES}
      value={radius.value}
      onChange={(size) => (radius.value = size)}
    />
  );
}

function BrushMode({ add, erase }: { add: string; erase: string }) {
  const { adding } = useSeatState().toolbox;
  const choices = [[true, add] as const, [false, erase] as const];
  return (
    <SegmentedControl
      label="The brush will"
      choices={choices}
      value={adding.value}
      onChange={(on) => (adding.value = on)}
    />
  );
}

export function TerrainTool() {
  const { table, toolbox } = useSeatState();
  const { terrainBrush, forms } = toolbox;
  const board = table.view.value?.board;
  const schema: Schema = {
    type: "object",
    properties: {
      elevation: {
        anyOf: [{ type: "integer" }, { type: "null" }],
        description: "Empty keeps each hex's own.",
      },
      height: { type: "integer", minimum: 0, hidden: terrainBrush.value.terrain !== "building" },
    },
  };
  return (
    <>
      <SegmentedControl
        label="Terrain"
        choices={TERRAINS.map((terrain) => [terrain, titled(terrain)] as const)}
        value={terrainBrush.value.terrain}
        onChange={(terrain) => (terrainBrush.value = { ...terrainBrush.value, terrain })}
      />
      {terrainBrush.value.terrain === "hazard" && forms.value && (
        <HazardPicker
          choices={forms.value.hazards}
          kinds={board?.hazards ?? []}
          value={terrainBrush.value.hazard}
          onChange={(hazard) => (terrainBrush.value = { ...terrainBrush.value, hazard })}
          store={(hazards) => table.connection.command({ do: "configure", hazards })}
        />
      )}
      <SchemaForm
        name="cell"
        schema={schema}
        value={{ ...terrainBrush.value }}
        onChange={(values) => (terrainBrush.value = { ...terrainBrush.value, ...values })}
      />
      <BrushSize />
      {board && !board.picture && (
        <SegmentedControl
          label="The map's look"
          choices={THEMES.map((theme) => [theme, titled(theme)] as const)}
          value={board.theme}
          onChange={(theme) => void table.send({ do: "configure", theme })}
        />
      )}
      <SceneryTools
        material={terrainBrush.value.material}
        onMaterial={(material) => (terrainBrush.value = { ...terrainBrush.value, material })}
      />
    </>
  );
}

export function WallTool() {
  const { door, edge, room, scenery } = useSeatState().toolbox;
  return (
    <>
      <SegmentedControl
        label="Put there"
        choices={EDGES}
        value={edge.value}
        onChange={(kind) => (edge.value = kind)}
      />
      {makesRooms(edge.value) && (
        <SegmentedControl
          label="Draw a"
          choices={[
            [false, "Line"],
            [true, "Room"],
          ]}
          value={room.value}
          onChange={(on) => (room.value = on)}
        />
      )}
      <DoorFields kind={edge.value} settings={door} />
      <p class="note">
        With Door in hand, a click opens, shuts, unlocks or reveals a door that is already there.
      </p>
      <SceneryTools
        material={scenery.material.value}
        onMaterial={(name) => (scenery.material.value = name)}
      />
    </>
  );
}

export function FogTool({ view }: { view: View }) {
  const { table } = useSeatState();
  const paintAll = (revealed: boolean) => {
    const hexes = [...cellsOf(view.board).keys()].map((key): Hex => JSON.parse(`[${key}]`));
    void table.send({ do: "paint_fog", hexes, revealed });
  };
  return (
    <>
      <SegmentedControl
        label="Fog"
        choices={FOGS}
        value={view.fog.mode}
        onChange={(fog) => void table.send({ do: "configure", fog })}
      />
      {view.fog.mode === "off" ? (
        <p class="note">The players see the whole map. Turn fog on to paint it.</p>
      ) : (
        <>
          <BrushMode add="Reveal" erase="Cover" />
          <BrushSize />
          <div class="row even">
            <button type="button" onClick={() => paintAll(true)}>
              Reveal all
            </button>
            <button type="button" onClick={() => paintAll(false)}>
              Cover all
            </button>
          </div>
        </>
      )}
    </>
  );
}
