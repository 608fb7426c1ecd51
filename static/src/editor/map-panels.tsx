// The panels of the tools that change the whole map.
import { Dices } from "lucide";
import { useId, useState } from "preact/hooks";
import { THEMES } from "../board/kinds";
import { tooLarge } from "../forms/uploads";
import type { Board } from "../net/generated";
import { titled } from "../ui/format";
import { SvgIcon } from "../ui/icon";
import { SegmentedControl } from "../ui/segmented-control";
import { useEditorState } from "./editor-state";
import { type Anchor, extentOf, resized, sizeOf, turned } from "./extent";
import { Checkbox, FieldNote, fieldsAreValid, NumberField, TextField } from "./fields";
import { withBoard } from "./map-draft";
import { messageOf } from "./server";

const ANCHORS: [Anchor, string][] = [
  ["start", "Top left"],
  ["middle", "Middle"],
  ["end", "Bottom right"],
];
const SHORTEST_GENERATED_SIDE = 12;

export function PicturePanel() {
  const { history, server, boot, aligning } = useEditorState();
  const { picture, walls_shown } = history.draft.value.board;
  const id = useId();
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const upload = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    const problem = tooLarge(file, boot.picture_bytes);
    setError(problem);
    if (!file || problem) return;
    setBusy(true);
    try {
      aligning.value = (await server.upload(file)).url;
    } catch (failure) {
      setError(messageOf(failure));
    }
    setBusy(false);
    // Without this, choosing the same file again would do nothing.
    input.value = "";
  };
  return (
    <>
      <div class="field">
        <label for={id}>{picture ? "Another picture" : "Battle-map picture"}</label>
        <input
          id={id}
          type="file"
          accept="image/png,image/jpeg,image/webp"
          disabled={busy}
          aria-invalid={error !== ""}
          aria-describedby={`${id}-about`}
          onChange={(event) => upload(event.currentTarget)}
        />
        <FieldNote id={`${id}-about`} error={error}>
          {busy ? "Uploading…" : `${boot.picture_limits}.`}
        </FieldNote>
      </div>
      {picture && (
        <div class="row even">
          <button type="button" class="primary" onClick={() => (aligning.value = picture.url)}>
            Line up the grid
          </button>
          <button
            type="button"
            onClick={() => history.edit("picture", (draft) => withBoard(draft, { picture: null }))}
          >
            Remove
          </button>
        </div>
      )}
      {picture && (
        <Checkbox
          label="Players see the walls drawn over it"
          value={walls_shown}
          onChange={(on) => history.edit("picture", (draft) => withBoard(draft, { walls_shown: on }))}
        />
      )}
      <p class="note">
        Paint terrain and walls over it, so that the rules know what it shows. Players' browsers get the whole
        picture, even under fog.
      </p>
    </>
  );
}

interface Size {
  columns: number;
  rows: number;
}

function SizeFields({ size, least, onChange }: { size: Size; least: number; onChange(size: Size): void }) {
  const most = useEditorState().boot.longest_side;
  return (
    <div class="pair">
      {(["columns", "rows"] as const).map((side) => (
        <NumberField
          key={side}
          label={titled(side)}
          value={size[side]}
          least={least}
          most={most}
          onChange={(value) => onChange({ ...size, [side]: value })}
        />
      ))}
    </div>
  );
}

export function GeneratePanel() {
  const { history, server, boot, renderer } = useEditorState();
  const newSeed = () => String(Math.floor(Math.random() * 100_000));
  const [kind, setKind] = useState(boot.kinds[0]?.[0] ?? "");
  const [seed, setSeed] = useState(newSeed);
  const [size, setSize] = useState<Size>(() => {
    const { columns, rows } = sizeOf(extentOf(history.draft.value.board));
    const fitting = (side: number) => Math.min(boot.longest_side, Math.max(SHORTEST_GENERATED_SIDE, side));
    return { columns: fitting(columns), rows: fitting(rows) };
  });
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const generate = async (button: Element, chosen: string) => {
    if (busy || !fieldsAreValid(button)) return;
    const { orientation, metres_per_hex, sight_range, hazards } = history.draft.value.board;
    setSeed(chosen);
    setBusy(true);
    try {
      const [columns, rows] = [String(size.columns), String(size.rows)];
      const { board, starts } = await server.generate({ kind, seed: chosen, columns, rows, orientation });
      history.edit("generate", ({ name }) => ({
        name,
        starts,
        board: { ...board, metres_per_hex, sight_range, hazards },
      }));
      renderer.value?.fit();
      setError("");
    } catch (failure) {
      setError(messageOf(failure));
    }
    setBusy(false);
  };
  const onSeed = (text: string) => {
    setSeed(text);
    return undefined;
  };
  return (
    <>
      <SegmentedControl label="Battlefield" choices={boot.kinds} value={kind} onChange={setKind} />
      <SizeFields size={size} least={SHORTEST_GENERATED_SIDE} onChange={setSize} />
      <TextField label="Seed" value={seed} maxLength={40} onText={onSeed} />
      <div class="row even">
        <button
          type="button"
          class="primary"
          onClick={(event) => generate(event.currentTarget, seed || newSeed())}
        >
          Generate
        </button>
        <button type="button" onClick={(event) => generate(event.currentTarget, newSeed())}>
          <SvgIcon icon={Dices} />
          Another
        </button>
      </div>
      <FieldNote error={error}>
        {busy ? "Generating…" : "This replaces the whole map. Undo brings it back."}
      </FieldNote>
    </>
  );
}

function Resizer({ now }: { now: Size }) {
  const { history, renderer } = useEditorState();
  const [size, setSize] = useState(now);
  const [anchor, setAnchor] = useState<Anchor>("start");
  const resize = (button: Element) => {
    if (!fieldsAreValid(button)) return;
    history.edit("resize", (draft) => resized(draft, size.columns, size.rows, anchor));
    renderer.value?.fit();
  };
  return (
    <>
      <SizeFields size={size} least={1} onChange={setSize} />
      {(size.columns !== now.columns || size.rows !== now.rows) && (
        <>
          <SegmentedControl label="Keep in place" choices={ANCHORS} value={anchor} onChange={setAnchor} />
          <button type="button" class="primary" onClick={(event) => resize(event.currentTarget)}>
            Resize
          </button>
        </>
      )}
    </>
  );
}

export function MapPanel() {
  const { history, renderer } = useEditorState();
  const { name, board } = history.draft.value;
  const size = sizeOf(extentOf(board));
  const set = (label: string, changes: Partial<Board>) =>
    history.edit(label, (draft) => withBoard(draft, changes), label);
  const rename = (text: string) => {
    if (!text.trim()) return "A map needs a name.";
    history.edit("name", (draft) => ({ ...draft, name: text }), "name");
  };
  return (
    <>
      <TextField label="Name" value={name} maxLength={200} onText={rename} />
      <Resizer key={`${size.columns} ${size.rows}`} now={size} />
      <SegmentedControl
        label="Hexes (the map turns to match)"
        choices={[
          ["pointy", "Pointy top"],
          ["flat", "Flat top"],
        ]}
        value={board.orientation}
        onChange={(orientation) => {
          if (orientation !== board.orientation) history.edit("turn", turned);
          renderer.value?.fit();
        }}
      />
      <div class="pair">
        <NumberField
          label="Metres to a hex"
          value={board.metres_per_hex}
          least={0.01}
          most={100_000}
          fractions
          onChange={(metres_per_hex) => set("scale", { metres_per_hex })}
        />
        <NumberField
          label="Sight in hexes"
          value={board.sight_range}
          least={0}
          most={60}
          onChange={(sight_range) => set("sight range", { sight_range })}
        />
      </div>
      <SegmentedControl
        label="Look"
        choices={THEMES.map((theme) => [theme, titled(theme)] as const)}
        value={board.theme}
        onChange={(theme) => set("look", { theme })}
      />
    </>
  );
}
