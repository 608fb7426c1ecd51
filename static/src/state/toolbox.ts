import { batch, computed, effect, signal } from "@preact/signals";
import { afterDoorTool, doorDetails, USUAL_DOOR } from "../board/doors";
import { cellsOf, distance, hexKey, lineBetween, within } from "../board/hexes";
import { brushedLamp, FIRST_LAMP_BRUSH } from "../board/light/brush";
import type { PointerTarget } from "../board/renderer";
import { edgeOn } from "../board/scenery";
import { type HexSide, isDragged, WallStroke } from "../board/wall-stroke";
import type { EdgeKind, Forms, Hex, Terrain } from "../net/generated";
import { LiveQuery } from "./live-query";
import { MissionDraft } from "./mission-draft";
import { type NewUnitOptions, newUnitsAt, type UnitTemplate } from "./new-units";
import { PropEditor } from "./props";
import { SceneryTool } from "./scenery-tool";
import type { Table } from "./table";
import { ZoneEditor } from "./zones";

export type GmTool =
  | "play"
  | "place"
  | "add"
  | "terrain"
  | "walls"
  | "fog"
  | "light"
  | "zones"
  | "props"
  | "mission"
  | "crew"
  | "turns"
  | "autopilot"
  | "settings";

/** With `elevation` null, each hex keeps its own. */
export interface TerrainBrush {
  terrain: Terrain;
  elevation: number | null;
  height: number;
  material: string;
  /** The name of a kind of hazard, or empty for the usual one. */
  hazard: string;
}

const BRUSHES: readonly GmTool[] = ["terrain", "fog", "zones"];
const MAP_TOOLS: readonly GmTool[] = ["place", "add", "walls", "light", "props", ...BRUSHES];

/** The GM's tools: which is selected, its settings, and what it does to the map. */
export class GmToolbox {
  readonly tool = signal<GmTool>("play");
  /** The unit whose sheet is open. */
  readonly editing = signal<string | null>(null);
  readonly forms = signal<Forms | null>(null);

  /** The units that are being edited together. */
  readonly editingSeveral = signal<readonly string[]>([]);
  readonly radius = signal(0);
  readonly terrainBrush = signal<TerrainBrush>({
    terrain: "woods",
    elevation: null,
    height: 2,
    material: "",
    hazard: "",
  });
  readonly edge = signal<EdgeKind | null>("wall");
  readonly lampBrush = signal(FIRST_LAMP_BRUSH);
  readonly room = signal(false);
  /** The drag of the Walls tool that is not yet sent, and the sides that it has picked. */
  readonly walling = signal<{ stroke: WallStroke; sides: HexSide[] } | null>(null);
  /** Whether the fog brush reveals. */
  readonly adding = signal(true);
  readonly zones: ZoneEditor;
  readonly mission: MissionDraft;
  readonly props: PropEditor;
  readonly door = signal(USUAL_DOOR);
  readonly unitToAdd = signal<{ key: string; template: UnitTemplate }>({ key: "", template: {} });
  readonly newUnitOptions = signal<NewUnitOptions>({
    name: null,
    side: "",
    count: 1,
    group: "",
    dormant: false,
    hidden: false,
    arrives: null,
  });
  /** Places that an open form offers by number. */
  readonly marks = signal<readonly { hexes: Hex[]; text: string; isChosen: boolean }[]>([]);
  /** The hexes under a brush stroke that is not yet sent. */
  readonly stroke = signal<readonly Hex[]>([]);

  /** Whether clicks on the map belong to the tool, and not to play. */
  readonly onMap = computed(() => MAP_TOOLS.includes(this.tool.value));
  readonly isBrush = computed(() => BRUSHES.includes(this.tool.value));

  readonly scenery: SceneryTool;
  readonly sheet: LiveQuery<"sheet">;
  readonly suggestion: LiveQuery<"suggestion">;

  private strokeStart: Hex | null = null;
  private strokeEnd: Hex | null = null;

  constructor(private readonly table: Table) {
    this.zones = new ZoneEditor(table);
    this.mission = new MissionDraft(table, this.zones);
    this.props = new PropEditor(table);
    this.scenery = new SceneryTool(table);
    this.sheet = new LiveQuery(table, "sheet", () =>
      this.editing.value === null ? null : { ask: "sheet", unit: this.editing.value },
    );
    this.suggestion = new LiveQuery(table, "suggestion", () =>
      this.tool.value === "autopilot" && !table.isAutopilotTurn.value ? { ask: "suggestion" } : null,
    );
    effect(() => {
      // They are as large as the rest of the page together, so they wait until a tool or a sheet is opened.
      const areWanted = table.isGm && (this.tool.value !== "play" || this.editing.value !== null);
      if (!areWanted || this.forms.value || table.connection.status.value !== "open") return;
      void table.connection.ask({ ask: "forms" }).then((reply) => {
        if (reply?.reply === "forms") this.forms.value = reply;
      });
    });
  }

  select(tool: GmTool): void {
    batch(() => {
      this.tool.value = tool;
      this.scenery.change.value = null;
      this.adding.value = true;
      this.dropStroke();
    });
  }

  /** Open the editor of one unit, or of what several have in common. */
  edit(units: readonly { id: string }[]): void {
    const ids = units.map(({ id }) => id);
    if (ids.length > 1) this.editingSeveral.value = ids;
    else this.editing.value = ids[0] ?? null;
  }

  under(at: Hex): Hex[] {
    const board = this.table.view.value?.board;
    return board ? within(at, this.radius.value).filter((hex) => cellsOf(board).has(hexKey(hex))) : [];
  }

  extendStroke(to: Hex): void {
    const swept = lineBetween(this.strokeEnd ?? to, to).flatMap((hex) => this.under(hex));
    this.strokeStart ??= to;
    this.strokeEnd = to;
    this.stroke.value = this.movesZone
      ? this.zones.moved(this.strokeStart, to)
      : distinct([...this.stroke.value, ...swept]);
  }

  dropStroke(): void {
    this.strokeStart = this.strokeEnd = null;
    this.stroke.value = [];
    this.walling.value = null;
  }

  finishStroke(): void {
    const hexes = [...this.stroke.value];
    this.dropStroke();
    if (!hexes.length) return;
    if (this.tool.value === "terrain") this.paint(hexes);
    else if (this.tool.value === "zones") this.zones.paint(hexes);
    else void this.table.send({ do: "paint_fog", hexes, revealed: this.adding.value });
  }

  /** Whether a drag on the map draws or erases walls. */
  get dragsWalls(): boolean {
    return this.tool.value === "walls" && isDragged(this.edge.value);
  }

  extendWalls({ hex, side, point }: PointerTarget): void {
    const [board, start] = [this.table.view.value?.board, { at: hex, direction: side }];
    if (!board || !point) return;
    const stroke =
      this.walling.value?.stroke ?? new WallStroke(board, this.edge.value, this.room.value, start, point);
    stroke.extend(point);
    this.walling.value = { stroke, sides: stroke.sides };
  }

  finishWalls(): void {
    const [first, ...more] = this.walling.value?.sides ?? [];
    this.dropStroke();
    if (first) this.setEdge(first.at, first.direction, more);
  }

  /** Put the chosen kind on a hex side. The door tool opens, shuts or reveals a door that is already there. */
  setEdge(at: Hex, direction: number, further: HexSide[] = []): void {
    const board = this.table.view.value?.board;
    const kind =
      this.edge.value === "door" ? afterDoorTool(board && edgeOn(board, at, direction)) : this.edge.value;
    const door = { find: "normal", ...doorDetails(this.edge.value, this.door.value) } as const;
    const more = further.map((side): [Hex, number] => [side.at, side.direction]);
    const material = this.scenery.material.value;
    void this.table.send({
      do: "set_edge",
      at,
      direction,
      more,
      kind,
      ...door,
      ...(material && { material }),
    });
  }

  changeScenery(at: Hex, side: number): void {
    if (this.tool.value === "walls") this.scenery.apply(at, side, this.scenery.material.value);
    else this.scenery.apply(at, null, this.terrainBrush.value.material);
  }

  setLamp(at: Hex): void {
    const lamp = brushedLamp(this.lampBrush.value, this.table.view.value?.board.lights ?? [], at);
    if (lamp !== undefined) void this.table.send({ do: "set_lamp", ...(lamp ?? { at, radius: null }) });
  }

  addUnits(at: Hex): void {
    const [view, { template }] = [this.table.view.value, this.unitToAdd.value];
    if (view)
      void this.table.send({
        do: "add_units",
        units: newUnitsAt(view, template, this.newUnitOptions.value, at),
      });
  }

  /** Shift units by the step from one hex to another, keeping their formation. */
  async shift(ids: readonly string[], from: Hex, to: Hex): Promise<void> {
    const [q, r] = [to[0] - from[0], to[1] - from[1]];
    const ahead: Hex = [to[0] + q * 1000, to[1] + r * 1000];
    const units = ids.flatMap((id) => this.table.unit(id) ?? []);
    // The units in front move first, so that none lands on one that has yet to move.
    for (const unit of units.sort((a, b) => distance(a.at, ahead) - distance(b.at, ahead))) {
      if (!(await this.table.send({ do: "place", unit: unit.id, at: [unit.at[0] + q, unit.at[1] + r] })))
        return;
    }
  }

  private paint(hexes: Hex[]): void {
    const board = this.table.view.value?.board;
    const terrainBrush = this.terrainBrush.value;
    const kinds = [...(board?.hazards ?? []), ...(this.forms.value?.hazards.ready_made ?? [])];
    const isKind =
      terrainBrush.terrain === "hazard" && kinds.some(({ name }) => name === terrainBrush.hazard);
    const hazard = isKind ? terrainBrush.hazard : "";
    const byLevel = new Map<number, Hex[]>();
    for (const hex of hexes) {
      const level = terrainBrush.elevation ?? (board && cellsOf(board).get(hexKey(hex))?.elevation) ?? 0;
      if (!byLevel.get(level)?.push(hex)) byLevel.set(level, [hex]);
    }
    for (const [elevation, level] of byLevel) {
      void this.table.send({ do: "paint", hexes: level, cell: { ...terrainBrush, elevation, hazard } });
    }
  }

  private get movesZone(): boolean {
    return this.tool.value === "zones" && this.zones.mode.value === "move";
  }
}

function distinct(hexes: Hex[]): Hex[] {
  return [...new Map(hexes.map((hex) => [hexKey(hex), hex])).values()];
}
