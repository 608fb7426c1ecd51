// What the editor tells the GM: whether the map is saved, what is under the cursor, and the keys.
import { Check, CloudOff, LoaderCircle, TriangleAlert, UsersRound, X } from "lucide";
import { sideKey } from "../board/wall-stroke";
import { counted, titled } from "../ui/format";
import { HelpDialog, type HelpSection } from "../ui/help-dialog";
import { IconButton, SvgIcon } from "../ui/icon";
import { useEditorState } from "./editor-state";
import { extentOf, sizeOf, toOffset } from "./extent";
import { cellAt, labelAt } from "./map-draft";
import { MOST_STARTS } from "./toolbox";

export function SaveState() {
  const { unsaved, failure, conflicts } = useEditorState().autosave;
  const stuck = unsaved.value && (failure.value || conflicts.value);
  const [icon, word] = stuck
    ? [CloudOff, "Not saved"]
    : unsaved.value
      ? [LoaderCircle, "Saving…"]
      : [Check, "Saved"];
  return (
    <span class={`save-state ${stuck ? "toned tone-warn" : "faint"}`}>
      <SvgIcon icon={icon} />
      {word}
    </span>
  );
}

export function Notices() {
  const { autosave, toolbox } = useEditorState();
  const [failure, conflicts] = [autosave.failure.value, autosave.conflicts.value];
  const hexes = new Set(conflicts?.filter((conflict) => typeof conflict !== "string").map(String)).size;
  const places = [
    ...(hexes ? [`${counted(hexes, "hex", "hexes")} (hatched in red)`] : []),
    ...(conflicts?.filter((conflict) => typeof conflict === "string") ?? []),
  ];
  return (
    <div class="banners" aria-live="polite">
      {failure && (!failure.temporary || autosave.unsaved.value) && (
        <p class="banner refusal tone-warn">
          <SvgIcon icon={TriangleAlert} />
          {failure.message} {failure.temporary && "Keep this page open, and your changes will be saved."}
        </p>
      )}
      {toolbox.tooManyStarts.value && (
        <p class="banner refusal tone-warn">
          <SvgIcon icon={TriangleAlert} />
          That is too much starting ground: a side may have up to {MOST_STARTS} hexes.
        </p>
      )}
      {conflicts && (
        <div class="banner outcome tone-warn" role="alert">
          <p>
            You and another GM both changed {places.join(" and ") || "this map"}. Whose should stand? The rest
            of your work and theirs is kept either way.
          </p>
          <button type="button" onClick={() => autosave.resolveConflict("mine")}>
            Keep mine
          </button>
          <button type="button" onClick={() => autosave.resolveConflict("theirs")}>
            Take theirs
          </button>
        </div>
      )}
      {autosave.mergedOthersWork.value && !conflicts && (
        <p class="banner tone-info">
          <SvgIcon icon={UsersRound} />
          Another GM is editing this map. Their changes show here.
          <IconButton icon={X} label="Dismiss" onClick={() => (autosave.mergedOthersWork.value = false)} />
        </p>
      )}
    </div>
  );
}

export function CursorReadout() {
  const { shown, strokes, toolbox } = useEditorState();
  const [{ board }, cursor] = [shown.value, strokes.cursor.value];
  const [extent, cell] = [extentOf(board), cursor && cellAt(board, cursor.at)];
  const { columns, rows } = sizeOf(extent);
  let facts = [`${columns} × ${rows} hexes of ${board.metres_per_hex} m`];
  if (cursor && cell) {
    const [column, row] = toOffset(cursor.at, board.orientation);
    const key = sideKey(cursor);
    const edge = toolbox.tool.value === "walls" ? board.edges.find((each) => sideKey(each) === key) : null;
    facts = [
      `Column ${column - extent.left + 1}, row ${row - extent.top + 1}`,
      titled(cell.hazard || cell.terrain) + (cell.terrain === "building" ? `, ${cell.height} high` : ""),
      `level ${cell.elevation}`,
      cell.material,
      labelAt(board, cursor.at),
      titled(edge?.kind ?? ""),
    ];
  }
  return (
    <p class="legend faint" role="status">
      {facts.filter(Boolean).join(" · ")}
    </p>
  );
}

const HELP: HelpSection[] = [
  [
    "Pointer and touch",
    [
      ["Click, drag", "Use the tool"],
      ["Right-drag, Space-drag", "Move the map"],
      ["Wheel", "Zoom"],
      ["Two fingers", "Move and zoom"],
      ["Right-click", "Pick up what is there"],
    ],
  ],
  [
    "With no pointer",
    [
      ["Arrows", "Move the cursor"],
      [", and .", "Next side of the hex, for walls"],
      ["Enter", "Use the tool; end a stroke"],
      ["Shift+arrow", "Begin a stroke"],
      ["Esc", "Give up a stroke"],
      ["I", "Pick up what is there"],
    ],
  ],
  [
    "Shortcuts",
    [
      ["T E C", "Terrain, elevation, cover"],
      ["W N S", "Walls, labels, starts"],
      ["O K", "Light, pins"],
      ["H P M", "Pan, picture, map"],
      ["B L R G", "Brush, line, box, fill"],
      ["1 to 0, X", "Choose a terrain, or a wall or door"],
      ["[ and ]", "Narrower, wider"],
      ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
      ["+ − F", "Zoom; show the whole map"],
    ],
  ],
];

export function EditorHelp() {
  const { helpOpen } = useEditorState();
  return <HelpDialog heading="How to edit a map" sections={HELP} onClose={() => (helpOpen.value = false)} />;
}
