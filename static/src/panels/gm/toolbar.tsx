import {
  Bot,
  BrickWall,
  CloudFog,
  Footprints,
  Gavel,
  type IconNode,
  LandPlot,
  Lightbulb,
  ListOrdered,
  MousePointer2,
  Move,
  Package,
  Paintbrush,
  Redo2,
  Settings,
  Target,
  Undo2,
  UserPlus,
} from "lucide";
import type { View } from "../../net/generated";
import type { Table } from "../../state/table";
import type { GmTool } from "../../state/toolbox";
import { useSeatState } from "../../table/seat-state";
import { SvgIcon } from "../../ui/icon";
import { hasMachines } from "./crew";

export const GM_TOOLS: Record<GmTool, [name: string, icon: IconNode]> = {
  play: ["Play", MousePointer2],
  place: ["Place", Move],
  add: ["Add", UserPlus],
  crew: ["Crew", Footprints],
  terrain: ["Terrain", Paintbrush],
  walls: ["Walls", BrickWall],
  props: ["Props", Package],
  fog: ["Fog", CloudFog],
  light: ["Light", Lightbulb],
  zones: ["Zones", LandPlot],
  mission: ["Mission", Target],
  turns: ["Turns", ListOrdered],
  autopilot: ["Auto", Bot],
  settings: ["Rules", Settings],
};

// The tools for units come first, then those for the map, then those for the fight.
const STARTS_GROUP: GmTool[] = ["terrain", "mission"];

export function gmToolsAt(table: Table): GmTool[] {
  return (Object.keys(GM_TOOLS) as GmTool[]).filter((tool) => tool !== "crew" || hasMachines(table));
}

export function GmToolbar({ view }: { view: View }) {
  const { toolbox, selection, table } = useSeatState();
  const override = selection.override;
  const tools = gmToolsAt(table);
  return (
    <nav class="panel toolbar" aria-label="GM tools">
      {tools.map((tool) => (
        <button
          key={tool}
          type="button"
          class={STARTS_GROUP.includes(tool) ? "quiet starts-group" : "quiet"}
          aria-pressed={toolbox.tool.value === tool}
          onClick={() => toolbox.select(toolbox.tool.value === tool ? "play" : tool)}
        >
          <SvgIcon icon={GM_TOOLS[tool][1]} />
          <span>{GM_TOOLS[tool][0]}</span>
        </button>
      ))}
      <hr />
      <button
        type="button"
        class={override.value ? "caution" : "quiet"}
        title="Act with any unit, out of turn and at no cost"
        aria-pressed={override.value}
        onClick={() => (override.value = !override.value)}
      >
        <SvgIcon icon={Gavel} />
        <span>Override</span>
      </button>
      <button
        type="button"
        class="quiet"
        title={view.undo ? `Undo: ${view.undo.label}` : "Nothing to undo"}
        disabled={!view.undo}
        onClick={() => table.undo()}
      >
        <SvgIcon icon={Undo2} />
        <span>Undo</span>
      </button>
      <button
        type="button"
        class="quiet"
        title={view.redo ? `Redo: ${view.redo.label}` : "Nothing to redo"}
        disabled={!view.redo}
        onClick={() => table.redo()}
      >
        <SvgIcon icon={Redo2} />
        <span>Redo</span>
      </button>
    </nav>
  );
}
