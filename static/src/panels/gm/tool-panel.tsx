import { X } from "lucide";
import type { ComponentChildren } from "preact";
import type { View } from "../../net/generated";
import type { Tool } from "../../state/toolbox";
import { useControls } from "../../table/seat-state";
import { IconButton } from "../../ui/icon";
import { Recruits } from "./add-units";
import { Autopilot } from "./autopilot";
import { FogTool, TerrainTool, WallTool, ZoneTool } from "./map-tools";
import { Turns } from "./turns";

type PanelTool = Exclude<Tool, "play" | "place" | "settings">;

export function ToolPanel({ tool, view }: { tool: PanelTool; view: View }) {
  switch (tool) {
    case "add":
      return (
        <Frame title="Add units" how="Drag one onto the map, or pick it and click a hex.">
          <Recruits />
        </Frame>
      );
    case "terrain":
      return (
        <Frame title="Paint terrain" how="Click or drag on the map. Two fingers or the middle button pan.">
          <TerrainTool />
        </Frame>
      );
    case "walls":
      return (
        <Frame title="Walls and doors" how="Click a hex near one of its sides.">
          <WallTool />
        </Frame>
      );
    case "fog":
      return (
        <Frame title="Fog" how="What the players cannot see is dimmed for you.">
          <FogTool view={view} />
        </Frame>
      );
    case "zones":
      return (
        <Frame title="Zones" how="Click or drag on the map to mark one.">
          <ZoneTool view={view} />
        </Frame>
      );
    case "autopilot":
      return (
        <Frame title="Autopilot" how="What it would do with this turn.">
          {view.gm && <Autopilot piloting={view.gm.piloting} />}
        </Frame>
      );
    case "turns":
      return (
        <Frame title="Turns" how="Start, pause, end and reorder the fight.">
          <Turns view={view} />
        </Frame>
      );
  }
}

function Frame({ title, how, children }: { title: string; how: string; children: ComponentChildren }) {
  const { toolbox } = useControls();
  return (
    <section class="panel tool" aria-label={title}>
      <div class="panel-head">
        <div class="grow">
          <h2>{title}</h2>
          <p class="note">{how}</p>
        </div>
        <IconButton icon={X} label="Back to play" onClick={() => toolbox.take("play")} />
      </div>
      <div class="panel-body">{children}</div>
    </section>
  );
}
