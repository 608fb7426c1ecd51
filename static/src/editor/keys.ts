// The keyboard: shortcuts anywhere on the page, and a hex cursor that can do all that the pointer can.
import { clamp } from "../board/camera";
import { wrapped } from "../board/hexes";
import { EDGES } from "../board/kinds";
import type { EditorState } from "./editor-state";
import { extentOf, fromOffset, toOffset } from "./extent";
import { type DrawShape, type EditorTool, PAINT_KEYS, PAINTS, RADII } from "./toolbox";

export const TOOL_KEYS: Partial<Record<EditorTool, string>> = {
  pan: "h",
  terrain: "t",
  elevation: "e",
  material: "c",
  walls: "w",
  labels: "n",
  light: "o",
  pins: "k",
  starts: "s",
  picture: "p",
  map: "m",
};
const SHAPE_KEYS: Record<string, DrawShape> = { b: "brush", l: "line", r: "box", g: "fill" };
const ARROWS: Record<string, [number, number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

export function watchKeys(editor: EditorState, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    const { target } = event;
    if (event.altKey && !event.ctrlKey) return;
    if (target instanceof Element && target.closest("dialog, select, input:not([type=file])")) {
      if (event.key === "Escape" && !target.closest("dialog")) canvas.focus();
      return;
    }
    const key = event.key.toLowerCase();
    const onMap = target === canvas || target === document.body;
    // AltGr, which types [ and ] on many keyboards, reads as Ctrl with Alt.
    const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (
      isCommand
        ? command(editor, key, event.shiftKey)
        : shortcut(editor, key) || moveCursor(editor, event, onMap)
    ) {
      event.preventDefault();
      if (key in ARROWS) canvas.focus();
    }
  };
  const release = () => {
    editor.strokes.panning = false;
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", (event) => event.key === " " && release(), { signal });
  addEventListener("blur", release, { signal });
}

function command({ history, strokes, autosave }: EditorState, key: string, shift: boolean): boolean {
  if (key === "s") void autosave.sync();
  else if (key !== "z" && key !== "y") return false;
  else if (strokes.stroke.value) strokes.stroke.value = null;
  else if (key === "y" || shift) history.redo();
  else history.undo();
  return true;
}

function shortcut({ toolbox, strokes, renderer, helpOpen }: EditorState, key: string): boolean {
  if (key === "+" || key === "=") renderer.value?.zoomBy(1.25);
  else if (key === "-") renderer.value?.zoomBy(0.8);
  else if (key === "f") renderer.value?.fit();
  else if (key === "?") helpOpen.value = true;
  else if (key === "escape") strokes.stroke.value = toolbox.labelling.value = null;
  else return !strokes.stroke.value && choose(toolbox, key);
  return true;
}

function choose(toolbox: EditorState["toolbox"], key: string): boolean {
  const tool = (Object.keys(TOOL_KEYS) as EditorTool[]).find((each) => TOOL_KEYS[each] === key);
  const shape = SHAPE_KEYS[key];
  const number = key.length === 1 ? PAINT_KEYS.indexOf(key) : -1;
  const walling = toolbox.tool.value === "walls";
  if (tool) toolbox.select(tool);
  else if (walling && (shape === "box" || shape === "line")) toolbox.room.value = shape === "box";
  else if (shape) toolbox.shape.value = shape;
  else if (key === "[" || key === "]") {
    const index = RADII.indexOf(toolbox.radius.value) + (key === "]" ? 1 : -1);
    toolbox.radius.value = RADII[index] ?? toolbox.radius.value;
  } else if (number < 0) return false;
  else if (walling) toolbox.edge.value = (EDGES[number] ?? [toolbox.edge.value])[0];
  else {
    toolbox.select("terrain");
    toolbox.terrain.value = PAINTS[number] ?? null;
  }
  return true;
}

function moveCursor(
  { strokes, history, renderer, toolbox }: EditorState,
  event: KeyboardEvent,
  onMap: boolean,
): boolean {
  const { board } = history.draft.value;
  const { left, top, right, bottom } = extentOf(board);
  const middle = fromOffset((left + right) >> 1, (top + bottom) >> 1, board.orientation);
  const cursor = strokes.cursor.value ?? { at: middle, direction: 0 };
  const key = event.key.toLowerCase();
  const arrow = ARROWS[key];
  if (arrow || key === "," || key === ".") {
    const [column, row] = toOffset(cursor.at, board.orientation);
    const [across, down] = strokes.cursor.value && arrow ? arrow : [0, 0];
    const at = fromOffset(
      clamp(column + across, left, right),
      clamp(row + down, top, bottom),
      board.orientation,
    );
    const moved = { at, direction: wrapped(cursor.direction + (arrow ? 0 : key === "," ? 1 : -1)) };
    if (event.shiftKey && strokes.spans && !strokes.stroke.value) strokes.begin(cursor);
    strokes.cursor.value = moved;
    strokes.extend(moved);
    renderer.value?.reveal(at);
  } else if (key === "i") strokes.sample(cursor.at);
  else if (key === " " && onMap) strokes.panning = true;
  else if (key === "enter" && onMap) {
    const hasTwoEnds = toolbox.tool.value === "walls" ? toolbox.room.value : toolbox.shape.value !== "brush";
    strokes.cursor.value = cursor;
    if (strokes.stroke.value) strokes.finish();
    else if (strokes.spans && hasTwoEnds) strokes.begin(cursor);
    else strokes.applyAt(cursor);
  } else return false;
  return true;
}
