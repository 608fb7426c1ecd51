import { useRef } from "preact/hooks";
import type { View } from "../net/generated";
import { openSheet } from "../state/open-sheet";
import type { GmTool } from "../state/toolbox";
import { useSeatState } from "../table/seat-state";
import { duration } from "../ui/format";
import { onDemand } from "../ui/on-demand";
import { ActionBar } from "./action-bar";
import { AnnotationBar, AnnotationButtons } from "./annotation-tools";
import { Banners, DeadLink, Refusal } from "./banners";
import { ClipboardBar, CommandLists } from "./command-lists";
import { ConfirmCard, cardPlan } from "./confirm-card";
import { HoverForecast } from "./forecast";
import { Rules } from "./gm/rules";
import { ToolPanel } from "./gm/tool-panel";
import { GmToolbar } from "./gm/toolbar";
import { Requests } from "./hand/requests";
import { Help } from "./help";
import { Hint } from "./hints";
import { LogPanel } from "./log";
import { FollowButton, HexReadout, MapCanvas, MapLegend, ZoomButtons } from "./map";
import { OpenSheet } from "./open-sheet";
import { PhoneBar, RecentLines } from "./phone-bar";
import { Prompt } from "./prompt";
import { TopBar } from "./top-bar";
import { Tracker } from "./tracker";
import { UnitCard } from "./unit-card";

const MissionTool = onDemand(async () => (await import("./mission/tool")).MissionTool);
const UnitEditor = onDemand(async () => (await import("./gm/unit-editor")).UnitEditor);
const UnitsEditor = onDemand(async () => (await import("./gm/units-editor")).UnitsEditor);

export function TablePage() {
  const { table } = useSeatState();
  const [view, status] = [table.view.value, table.connection.status.value];
  if (status === "forbidden") return <DeadLink />;
  if (!view || status === "moved") {
    return (
      <main class="page-message" aria-busy="true">
        <h1>Hexfront</h1>
        <p>
          {status === "reconnecting" ? "The server is not answering. Still trying…" : "Joining the table…"}
        </p>
        {table.boot.delay > 0 && (
          <p class="faint">This link runs {duration(table.boot.delay)} behind the table.</p>
        )}
      </main>
    );
  }
  return <JoinedTable view={view} />;
}

function JoinedTable({ view }: { view: View }) {
  const { table, layout, aiming, toolbox } = useSeatState();
  const uncovered = useRef<HTMLDivElement>(null);
  const read = table.unit(openSheet.value);
  const plays = table.boot.role !== "spectator";
  const classes = [
    "table at-table",
    layout.hasBottomSheet && "has-bottom-sheet",
    aiming.isChosen.value && "aiming",
  ];
  // Whatever the camera frames must not lie under a card that is up, or that is about to be.
  const reserved =
    layout.isOpen("unit") ||
    aiming.isChosen.value ||
    aiming.awaitsConfirm.value ||
    hasPanel(toolbox.tool.value);
  return (
    <div class={classes.filter(Boolean).join(" ")}>
      <TopBar view={view} />
      <main>
        <MapCanvas uncovered={uncovered} />
        {table.isGm && layout.isOpen("tools") && <GmToolbar view={view} />}
        <div class={reserved ? "left reserved" : "left"}>
          <SidePanel view={view} />
        </div>
        <div class="uncovered" ref={uncovered}>
          <Banners view={view} />
          <Requests requests={view.requests} />
          <div class="notices">
            <Refusal />
            {view.prompt ? <Prompt key={view.prompt.token} prompt={view.prompt} /> : <Hint />}
            <RecentLines />
            <AnnotationBar />
            <ClipboardBar />
          </div>
          <div class="map-foot">
            <MapLegend view={view} />
            <HexReadout />
            <FollowButton />
            <AnnotationButtons />
            <ZoomButtons />
          </div>
        </div>
        <div class="bottom">{plays && <ActionBar view={view} />}</div>
        <div class="right">
          {view.mission && <Tracker view={view} mission={view.mission} />}
          <LogPanel />
        </div>
        {layout.phone.value && <PhoneBar view={view} />}
      </main>
      <CommandLists />
      {layout.popup.value === "help" && <Help />}
      {read && <OpenSheet unit={read.id} />}
    </div>
  );
}

function hasPanel(tool: GmTool): tool is Exclude<GmTool, "play" | "place"> {
  return tool !== "play" && tool !== "place";
}

/** One thing at a time beside the map. Forms that are covered stay mounted, and so keep what was typed. */
function SidePanel({ view }: { view: View }) {
  const state = useSeatState();
  const { toolbox, table, layout } = state;
  const aimed = cardPlan(state);
  const [tool, edited] = [toolbox.tool.value, table.unit(toolbox.editing.value)];
  const several = toolbox.editingSeveral.value.flatMap((id) => table.unit(id) ?? []);
  const toolShown = hasPanel(tool) && !aimed && layout.isOpen("tools");
  const opened = useRef(new Set<GmTool>()).current.add(tool);
  const unitShown = !aimed && !toolShown && layout.isOpen("unit");
  return (
    <>
      {aimed ? <ConfirmCard {...aimed} /> : !toolShown && !edited && <HoverForecast />}
      <div hidden={!toolShown}>
        {hasPanel(tool) && tool !== "settings" && tool !== "mission" && <ToolPanel tool={tool} view={view} />}
      </div>
      <div hidden={!toolShown || tool !== "settings"}>
        {opened.has("settings") && view.gm && <Rules gm={view.gm} />}
      </div>
      <div hidden={!toolShown || tool !== "mission"}>
        {opened.has("mission") && view.gm && <MissionTool view={view} gm={view.gm} />}
      </div>
      <div hidden={!unitShown}>
        {edited && <UnitEditor key={edited.id} unit={edited} />}
        {!edited && (several.length ? <UnitsEditor units={several} /> : unitShown && <UnitCard />)}
      </div>
    </>
  );
}
