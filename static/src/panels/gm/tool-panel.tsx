import { X } from "lucide";
import type { ComponentChildren } from "preact";
import type { View } from "../../net/generated";
import type { GmTool } from "../../state/toolbox";
import { useSeatState } from "../../table/seat-state";
import { IconButton } from "../../ui/icon";
import { onDemand } from "../../ui/on-demand";
import { AddUnitsTool } from "./add-units";
import { AutopilotTool } from "./autopilot";
import { CrewTool } from "./crew";
import { FogTool, TerrainTool, WallTool } from "./map-tools";
import { Turns } from "./turns";
import { ZoneTool } from "./zones";

const LightTool = onDemand(async () => (await import("./light")).LightTool);
const PropsTool = onDemand(async () => (await import("./props")).PropsTool);

type PanelTool = Exclude<GmTool, "play" | "place" | "settings" | "mission">;

export function ToolPanel({ tool, view }: { tool: PanelTool; view: View }) {
  switch (tool) {
    case "add":
      return (
        <ToolCard title="Add units" how="Drag one onto the map, or pick it and click a hex.">
          <AddUnitsTool />
        </ToolCard>
      );
    case "terrain":
      return (
        <ToolCard title="Paint terrain" how="Click or drag on the map. Two fingers or the middle button pan.">
          <TerrainTool />
        </ToolCard>
      );
    case "walls":
      return (
        <ToolCard
          title="Walls and doors"
          how="Click a hex near one of its sides, or drag for a wall or a room."
        >
          <WallTool />
        </ToolCard>
      );
    case "props":
      return (
        <ToolCard title="Props and pins" how="Click a hex to place one, or click one to edit it.">
          <PropsTool view={view} />
        </ToolCard>
      );
    case "fog":
      return (
        <ToolCard title="Fog" how="What the players cannot see is dimmed for you.">
          <FogTool view={view} />
        </ToolCard>
      );
    case "light":
      return (
        <ToolCard title="Light" how="What the players cannot see is hatched.">
          <LightTool view={view} />
        </ToolCard>
      );
    case "zones":
      return (
        <ToolCard title="Zones" how="Click or drag on the map to mark one.">
          <ZoneTool />
        </ToolCard>
      );
    case "crew":
      return (
        <ToolCard title="Crew" how="Choose who is on foot, and who is in a machine.">
          <CrewTool />
        </ToolCard>
      );
    case "autopilot":
      return (
        <ToolCard title="Autopilot" how="What it would do with this turn.">
          {view.gm && <AutopilotTool autopilot={view.gm.piloting} />}
        </ToolCard>
      );
    case "turns":
      return (
        <ToolCard title="Turns" how="Start, pause, end and reorder the fight.">
          <Turns view={view} />
        </ToolCard>
      );
  }
}

function ToolCard({ title, how, children }: { title: string; how: string; children: ComponentChildren }) {
  const { toolbox } = useSeatState();
  return (
    <section class="panel tool" aria-label={title}>
      <div class="panel-head">
        <div class="grow">
          <h2>{title}</h2>
          <p class="note">{how}</p>
        </div>
        <IconButton icon={X} label="Back to play" onClick={() => toolbox.select("play")} />
      </div>
      <div class="panel-body">{children}</div>
    </section>
  );
}
