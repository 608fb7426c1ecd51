// What a seat can do that concerns no one unit.
import {
  Bell,
  Circle,
  ClipboardPaste,
  Eraser,
  Eye,
  Flag,
  Focus,
  Footprints,
  Gavel,
  History,
  House,
  type IconNode,
  IdCard,
  Keyboard,
  LocateFixed,
  MapPin,
  Maximize,
  MessageSquare,
  Moon,
  Pause,
  Pencil,
  Play,
  Radio,
  Redo2,
  Ruler,
  ScrollText,
  Slash,
  Sun,
  Target,
  Triangle,
  Undo2,
  Users,
  ZoomIn,
  ZoomOut,
} from "lucide";
import type { AnnotationTool } from "../../annotations/annotations";
import type { Hex, Template } from "../../net/generated";
import type { GmTool } from "../../state/toolbox";
import type { SeatState } from "../../table/seat-state";
import { focusChat } from "../../table/tool-keys";
import { lightTheme } from "../../ui/preferences";
import { startFight, VIEWPOINTS } from "../encounter";
import { GM_TOOLS, gmToolsAt } from "../gm/toolbar";
import { type ListedCommand, present } from "./command";

const SHAPES: [Template["shape"], IconNode][] = [
  ["blast", Circle],
  ["cone", Triangle],
  ["line", Slash],
];

/** What each of the GM's tools is for, in the words that someone might look for. */
const PURPOSES: Partial<Record<GmTool, string>> = {
  place: "move drag units",
  add: "units enemy npc reinforcements spawn",
  crew: "pilot machine aboard",
  terrain: "paint elevation hazard",
  walls: "doors lock",
  props: "pins items notes",
  fog: "reveal sight",
  light: "lamps darkness",
  zones: "deployment",
  mission: "objectives events sitrep reserves",
  turns: "initiative order groups surprise",
  autopilot: "autopilot",
  settings: "settings house",
};

/** With a hex they act there. Without one, they wait for a click on the map. */
export function mapCommands(
  { table, aiming, annotations, clipboard }: SeatState,
  at: Hex | null,
): ListedCommand[] {
  if (!annotations.canAnnotate) return [];
  const [{ templates }, group] = [annotations, "Map"];
  const take = (tool: AnnotationTool) => {
    annotations.select(null);
    annotations.select(tool);
  };
  const there = at && templates.under(at);
  const lay = (shape: Template["shape"]) => {
    take("template");
    templates.reshape({ shape });
    if (at) templates.layAt(at);
  };
  const measure = () => {
    take("ruler");
    if (at) annotations.ruler.click(at);
  };
  const change = (key: string) => {
    take("template");
    templates.pick(key);
  };
  return present([
    clipboard.copied && {
      label: `Paste ${clipboard.description}`,
      icon: ClipboardPaste,
      group,
      also: "units",
      run: () => void clipboard.paste(at),
    },
    at &&
      aiming.offer.value?.aim === "path" && {
        label: "Go by this hex",
        icon: MapPin,
        group,
        run: () => aiming.addWaypoint(at),
      },
    table.isGm &&
      !annotations.isPreparing && {
        label: "Bring everyone here",
        icon: Focus,
        group,
        also: "camera view gather",
        run: () => (at ? annotations.ping(at, true) : annotations.selectGathering()),
      },
    { label: "Ping", icon: Radio, group, run: () => (at ? annotations.ping(at) : take("ping")) },
    { label: at ? "Measure from here" : "Measure", icon: Ruler, group, also: "ruler distance", run: measure },
    ...SHAPES.map(([shape, icon]) => ({
      label: `Lay a ${shape}`,
      icon,
      group,
      also: "template area",
      run: () => lay(shape),
    })),
    there && { label: "Change this template", icon: Pencil, group, run: () => change(there.key) },
    there && { label: "Remove this template", icon: Eraser, group, run: () => templates.remove([there]) },
    !at && { label: "Draw", icon: Pencil, group, also: "pen sketch", run: () => take("pen") },
    !at && { label: "Erase drawings", icon: Eraser, group, run: () => take("eraser") },
  ]);
}

export function turnCommands(state: SeatState): ListedCommand[] {
  const { table, ending, selection, aiming, layout } = state;
  const [turn, undo, group] = [table.view.value?.turn, table.undoable.value, "Fight"];
  const redo = table.redoable.value;
  const isRunning = table.isGm && turn?.phase === "running";
  const { override } = selection;
  return present([
    ending.token.value !== null && {
      label: "End turn",
      icon: Flag,
      group,
      note: "X",
      run: () => void ending.end(),
    },
    aiming.offer.value?.aim === "path" && {
      label: aiming.showsDanger.value ? "Hide the danger" : "Show the danger",
      icon: "alert",
      group,
      note: "D",
      also: "exposed",
      run: () => (aiming.showsDanger.value = !aiming.showsDanger.value),
    },
    table.view.value?.mission && {
      label: "Briefing and objectives",
      icon: Target,
      group,
      also: "mission score",
      run: () => layout.open("mission"),
    },
    undo && {
      label: "Undo",
      icon: Undo2,
      group,
      note: undo.label,
      also: "take back",
      run: () => table.undo(),
    },
    redo && {
      label: "Redo",
      icon: Redo2,
      group,
      note: redo.label,
      run: () => table.redo(),
    },
    table.isGm &&
      turn?.phase === "setup" && {
        label: "Start the fight",
        icon: Play,
        group,
        also: "combat",
        run: () => void startFight(state),
      },
    isRunning && {
      label: turn.paused ? "Resume" : "Pause",
      icon: turn.paused ? Play : Pause,
      group,
      run: () => void table.send({ do: "pause", paused: !turn.paused }),
    },
    isRunning &&
      !turn.free && {
        label: "Explore",
        icon: Footprints,
        group,
        also: "free play",
        run: () => void table.send({ do: "explore" }),
      },
    isRunning && {
      label: "End the fight",
      icon: Flag,
      group,
      also: "combat",
      run: () => void table.send({ do: "end_combat" }),
    },
    table.isGm && {
      label: override.value ? "Override off" : "Override on",
      icon: Gavel,
      group,
      run: () => (override.value = !override.value),
    },
  ]);
}

export function gmToolCommands({ table, toolbox, layout }: SeatState): ListedCommand[] {
  return (table.isGm ? gmToolsAt(table) : []).map((tool) => ({
    label: GM_TOOLS[tool][0],
    icon: GM_TOOLS[tool][1],
    group: "GM tools",
    also: PURPOSES[tool] ?? "",
    run: () => {
      toolbox.select(tool);
      layout.open("tools");
    },
  }));
}

export function pageCommands(state: SeatState): ListedCommand[] {
  const {
    table: { boot },
    layout,
    renderer,
    message,
  } = state;
  const [group, plays] = ["Table", boot.role !== "spectator"];
  const type = (text: string) => () => {
    message.value = text || message.value;
    focusChat(state);
  };
  const link = (label: string, icon: IconNode, address: string) => ({
    label,
    icon,
    group,
    run: () => location.assign(address),
  });
  return present([
    plays && { label: "Chat", icon: MessageSquare, group, note: "Y", also: "say message", run: type("") },
    plays && { label: "Whisper", icon: MessageSquare, group, note: "/w", also: "private", run: type("/w ") },
    plays && { label: "Roll dice", icon: MessageSquare, group, note: "/roll", run: type("/roll ") },
    {
      label: "Follow the action",
      icon: LocateFixed,
      group,
      note: "C",
      also: "camera",
      run: () => (layout.following.value = true),
    },
    {
      label: "Show the whole map",
      icon: Maximize,
      group,
      note: "F",
      also: "fit camera",
      run: () => renderer.value?.fit(),
    },
    { label: "Zoom in", icon: ZoomIn, group, note: "+", run: () => renderer.value?.zoomBy(1.25) },
    { label: "Zoom out", icon: ZoomOut, group, note: "−", run: () => renderer.value?.zoomBy(0.8) },
    { label: "Unit card", icon: IdCard, group, also: "panel", run: () => layout.toggle("unit") },
    { label: "Log and chat", icon: ScrollText, group, also: "panel", run: () => layout.toggle("log") },
    plays && {
      label: "Who is here",
      icon: Users,
      group,
      also: "people players",
      run: () => layout.togglePopup(layout.phone.value ? "menu" : "people"),
    },
    {
      label: lightTheme.value ? "Dark theme" : "Light theme",
      icon: lightTheme.value ? Moon : Sun,
      group,
      run: () => (lightTheme.value = !lightTheme.value),
    },
    {
      label: "Sound and other settings…",
      icon: Bell,
      group,
      also: "volume chime animations menu lobby broadcast",
      run: () => layout.togglePopup("menu"),
    },
    {
      label: "Help and keys",
      icon: Keyboard,
      group,
      note: "?",
      also: "shortcuts",
      run: () => layout.togglePopup("help"),
    },
    boot.replay !== null && link("Replay and recap", History, boot.replay),
    ...(boot.encounter ? VIEWPOINTS.map((each) => link(`View as ${each}`, Eye, `?as=${each}`)) : []),
    boot.home !== null && link("Campaign", House, boot.home),
  ]);
}
