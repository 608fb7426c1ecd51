// What the editor tells the GM: whether the map is saved, what is under the cursor, and the keys.
import { Check, CloudOff, LoaderCircle, TriangleAlert, UsersRound, X } from "lucide";
import { counted, titled } from "../ui/format";
import { HelpDialog, type Section } from "../ui/help-dialog";
import { Glyph, IconButton } from "../ui/icon";
import { useDesk } from "./editor-state";
import { extentOf, sizeOf, toOffset } from "./extent";
import { labelAt, plotAt, sideKey } from "./map-draft";
import { MOST_STARTS } from "./toolbox";

export function SaveState() {
  const { unsaved, failure, clashes } = useDesk().autosave;
  const stuck = unsaved.value && (failure.value || clashes.value);
  const [icon, word] = stuck
    ? [CloudOff, "Not saved"]
    : unsaved.value
      ? [LoaderCircle, "Saving…"]
      : [Check, "Saved"];
  return (
    <span class={`save-state ${stuck ? "toned tone-warn" : "faint"}`}>
      <Glyph icon={icon} />
      {word}
    </span>
  );
}

export function Notices() {
  const { autosave, toolbox } = useDesk();
  const [failure, clashes] = [autosave.failure.value, autosave.clashes.value];
  const hexes = new Set(clashes?.filter((clash) => typeof clash !== "string").map(String)).size;
  const places = [
    ...(hexes ? [`${counted(hexes, "hex", "hexes")} (hatched in red)`] : []),
    ...(clashes?.filter((clash) => typeof clash === "string") ?? []),
  ];
  return (
    <div class="banners" aria-live="polite">
      {failure && (!failure.passing || autosave.unsaved.value) && (
        <p class="banner refusal tone-warn">
          <Glyph icon={TriangleAlert} />
          {failure.message} {failure.passing && "Keep this page open, and your changes will be saved."}
        </p>
      )}
      {toolbox.overreached.value && (
        <p class="banner refusal tone-warn">
          <Glyph icon={TriangleAlert} />
          That is too much starting ground: a side may have up to {MOST_STARTS} hexes.
        </p>
      )}
      {clashes && (
        <div class="banner outcome tone-warn" role="alert">
          <p>
            You and another GM both changed {places.join(" and ") || "this map"}. Whose should stand? The rest
            of your work and theirs is kept either way.
          </p>
          <button type="button" onClick={() => autosave.settle("mine")}>
            Keep mine
          </button>
          <button type="button" onClick={() => autosave.settle("theirs")}>
            Take theirs
          </button>
        </div>
      )}
      {autosave.shared.value && !clashes && (
        <p class="banner tone-info">
          <Glyph icon={UsersRound} />
          Another GM is editing this map. Their changes show here.
          <IconButton icon={X} label="Dismiss" onClick={() => (autosave.shared.value = false)} />
        </p>
      )}
    </div>
  );
}

export function Readout() {
  const { shown, strokes, toolbox } = useDesk();
  const [{ board }, cursor] = [shown.value, strokes.cursor.value];
  const [extent, plot] = [extentOf(board), cursor && plotAt(board, cursor.at)];
  const { columns, rows } = sizeOf(extent);
  let facts = [`${columns} × ${rows} hexes of ${board.metres_per_hex} m`];
  if (cursor && plot) {
    const [column, row] = toOffset(cursor.at, board.orientation);
    const key = sideKey(cursor);
    const edge = toolbox.tool.value === "walls" ? board.edges.find((each) => sideKey(each) === key) : null;
    facts = [
      `Column ${column - extent.left + 1}, row ${row - extent.top + 1}`,
      titled(plot.terrain) + (plot.terrain === "building" ? `, ${plot.height} high` : ""),
      `level ${plot.elevation}`,
      plot.material,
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

const HELP: Section[] = [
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
      ["H P M", "Pan, picture, map"],
      ["B L R G", "Brush, line, box, fill"],
      ["1 to 0", "Choose a terrain, or a wall or door"],
      ["[ and ]", "Narrower, wider"],
      ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
      ["+ − F", "Zoom; show the whole map"],
    ],
  ],
];

export function Help() {
  const { helping } = useDesk();
  return <HelpDialog heading="How to edit a map" sections={HELP} onClose={() => (helping.value = false)} />;
}
