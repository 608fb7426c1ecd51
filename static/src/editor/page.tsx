import {
  ArrowLeft,
  BrickWall,
  ChevronDown,
  ChevronUp,
  CircleQuestionMark,
  Flag,
  Hand,
  type IconNode,
  Image,
  ImageOff,
  Lightbulb,
  MapPin,
  Maximize,
  Mountain,
  Paintbrush,
  Redo2,
  Settings,
  Shield,
  Sparkles,
  SunMoon,
  Type,
  Undo2,
  ZoomIn,
  ZoomOut,
} from "lucide";
import type { FunctionComponent } from "preact";
import { useRef } from "preact/hooks";
import { IconButton, SvgIcon } from "../ui/icon";
import { lightTheme } from "../ui/preferences";
import { AlignDialog } from "./align-dialog";
import { EditorCanvas } from "./canvas";
import { useEditorState } from "./editor-state";
import { TOOL_KEYS } from "./keys";
import { LightPanel } from "./light-panel";
import { GeneratePanel, MapPanel, PicturePanel } from "./map-panels";
import {
  ElevationPanel,
  LabelsPanel,
  MaterialPanel,
  StartsPanel,
  TerrainPanel,
  WallsPanel,
} from "./paint-panels";
import { PinsPanel } from "./pins-panel";
import { CursorReadout, EditorHelp, Notices, SaveState } from "./status";
import type { EditorTool } from "./toolbox";

const TOOLS: Record<EditorTool, [name: string, icon: IconNode, panel?: FunctionComponent]> = {
  pan: ["Pan", Hand],
  terrain: ["Terrain", Paintbrush, TerrainPanel],
  elevation: ["Elevation", Mountain, ElevationPanel],
  material: ["Cover", Shield, MaterialPanel],
  walls: ["Walls", BrickWall, WallsPanel],
  labels: ["Labels", Type, LabelsPanel],
  light: ["Light", Lightbulb, LightPanel],
  pins: ["Pins", MapPin, PinsPanel],
  starts: ["Starts", Flag, StartsPanel],
  picture: ["Picture", Image, PicturePanel],
  generate: ["Generate", Sparkles, GeneratePanel],
  map: ["Map", Settings, MapPanel],
};

export function EditorPage() {
  const { helpOpen, aligning, renderer } = useEditorState();
  const uncovered = useRef<HTMLDivElement>(null);
  return (
    <div class="table editor">
      <TopBar />
      <main>
        <EditorCanvas uncovered={uncovered} />
        <Toolbar />
        <div class="left reserved">
          <ToolPanel />
        </div>
        <div ref={uncovered} class="uncovered">
          <Notices />
          <div class="grow" />
          <div class="map-foot">
            <CursorReadout />
            <div class="zoom panel">
              <IconButton icon={ZoomIn} label="Zoom in" onClick={() => renderer.value?.zoomBy(1.25)} />
              <IconButton icon={ZoomOut} label="Zoom out" onClick={() => renderer.value?.zoomBy(0.8)} />
              <IconButton icon={Maximize} label="Show the whole map" onClick={() => renderer.value?.fit()} />
            </div>
          </div>
        </div>
      </main>
      {helpOpen.value && <EditorHelp />}
      {aligning.value && <AlignDialog url={aligning.value} />}
    </div>
  );
}

function TopBar() {
  const { history, autosave, boot, helpOpen, pictureHidden } = useEditorState();
  const [done, undone] = [history.done.value.at(-1), history.undone.value.at(-1)];
  const leave = async (event: MouseEvent) => {
    if (!autosave.unsaved.value || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // The first sync may only wait for a save that was already under way.
    await autosave.sync();
    if (autosave.unsaved.value) await autosave.sync();
    location.assign(boot.urls.maps);
  };
  return (
    <header class="top">
      <a
        class="button quiet icon"
        href={boot.urls.maps}
        aria-label="Back to the maps"
        title="Maps"
        onClick={leave}
      >
        <SvgIcon icon={ArrowLeft} />
      </a>
      <div class="map-title grow">
        <h1>{history.draft.value.name}</h1>
        <SaveState />
      </div>
      {history.draft.value.board.picture && (
        <IconButton
          icon={ImageOff}
          label="Show the terrain without the picture"
          pressed={pictureHidden.value}
          onClick={() => (pictureHidden.value = !pictureHidden.value)}
        />
      )}
      <IconButton
        icon={Undo2}
        label={done ? `Undo ${done.label}` : "Undo"}
        disabled={!done}
        onClick={() => history.undo()}
      />
      <IconButton
        icon={Redo2}
        label={undone ? `Redo ${undone.label}` : "Redo"}
        disabled={!undone}
        onClick={() => history.redo()}
      />
      <IconButton
        icon={SunMoon}
        label="Light theme"
        pressed={lightTheme.value}
        onClick={() => (lightTheme.value = !lightTheme.value)}
      />
      <IconButton icon={CircleQuestionMark} label="Help" onClick={() => (helpOpen.value = true)} />
    </header>
  );
}

function Toolbar() {
  const { toolbox, strokes } = useEditorState();
  const select = (tool: EditorTool) => {
    strokes.finish();
    if (toolbox.tool.value === tool) toolbox.folded.value = !toolbox.folded.value;
    else toolbox.select(tool);
  };
  return (
    <nav class="panel toolbar" aria-label="Tools">
      {(Object.keys(TOOLS) as EditorTool[]).map((tool) => (
        <button
          key={tool}
          type="button"
          class="quiet"
          title={TOOL_KEYS[tool] && `Key ${TOOL_KEYS[tool].toUpperCase()}`}
          aria-pressed={toolbox.tool.value === tool}
          onClick={() => select(tool)}
        >
          <SvgIcon icon={TOOLS[tool][1]} />
          {TOOLS[tool][0]}
        </button>
      ))}
    </nav>
  );
}

function ToolPanel() {
  const { tool, folded } = useEditorState().toolbox;
  const [name, , Panel] = TOOLS[tool.value];
  if (!Panel) return null;
  return (
    <section class="panel tool" aria-label={`${name} tool`}>
      <div class="panel-head">
        <h2 class="grow">{name}</h2>
        <IconButton
          icon={folded.value ? ChevronUp : ChevronDown}
          label={folded.value ? "Unfold" : "Fold away"}
          onClick={() => (folded.value = !folded.value)}
        />
      </div>
      <div class="panel-body" hidden={folded.value}>
        <Panel />
      </div>
    </section>
  );
}
