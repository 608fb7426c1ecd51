import { X, ZoomIn, ZoomOut } from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Point } from "../board/hexes";
import { loadPicture } from "../net/pictures";
import { IconButton } from "../ui/icon";
import { countSteps, gridThrough, hexesOn, placing, withPicture } from "./alignment";
import { AlignmentCanvas, brightnessAlong } from "./alignment-canvas";
import { useEditorState } from "./editor-state";
import { Checkbox, FieldNote, fieldsAreValid, NumberField } from "./fields";

/** Pins that are closer than this many pixels cannot be in different hexes. */
const LEAST_GAP = 4;
/** For a picture with no grid of its own, we start from about this many hexes across. */
const USUAL_COLUMNS = 28;
const INSTRUCTIONS = [
  "Click the centre of a hex on the picture. Zoom in to be exact.",
  "Now click the centre of another in the same straight row or column, the further off the better.",
  "Does our grid follow the picture's? If not, correct the number or drag a pin.",
];

export function AlignDialog({ url }: { url: string }) {
  const { history, aligning, boot, renderer, pictureHidden } = useEditorState();
  const dialog = useRef<HTMLDialogElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [image, setImage] = useState<HTMLImageElement | "failed" | null>(null);
  const [alignmentCanvas, setAlignmentCanvas] = useState<AlignmentCanvas | null>(null);
  const [pins, setPins] = useState<Point[]>([]);
  const [typedSteps, setSteps] = useState<number | null>(null);
  const [upright, setUpright] = useState(true);
  const [stretch, setStretch] = useState(100);
  const [cover, setCover] = useState(true);

  useEffect(() => {
    dialog.current?.showModal();
    const wanted = new AbortController();
    const picture = loadPicture(url, wanted.signal, () => setImage(picture));
    picture.onerror = () => setImage("failed");
    return () => wanted.abort();
  }, [url]);

  useEffect(() => {
    if (!canvas.current || !image || image === "failed") return;
    const pin = (index: number, at: Point) => setPins((old) => Object.assign([...old], { [index]: at }));
    const made = new AlignmentCanvas(canvas.current, image, pin);
    // A canvas has no elements to find, so browser tests read from here where to click.
    Object.assign(canvas.current, {
      hexfront: { pointOf: ([x, y]: [number, number]) => made.pointOf({ x, y }) },
    });
    setAlignmentCanvas(made);
    return () => made.destroy();
  }, [image]);

  const line = useMemo(() => {
    const [first, second] = pins;
    if (!first || !second || !image || image === "failed") return null;
    const length = Math.hypot(second.x - first.x, second.y - first.y);
    if (length < LEAST_GAP) return null;
    const counted = countSteps(brightnessAlong(image, first, second));
    const guess = counted ?? Math.max(1, Math.round((length / image.naturalWidth) * USUAL_COLUMNS));
    return {
      first,
      second,
      counted,
      guess,
      size: { width: image.naturalWidth, height: image.naturalHeight },
    };
  }, [pins, image]);

  const steps = typedSteps ?? line?.guess ?? 1;
  const laid = useMemo(() => {
    if (!line) return null;
    const grid = gridThrough({ ...line, steps, upright, stretch: stretch / 100 });
    return { grid, hexes: hexesOn(grid, line.size, boot.longest_side) };
  }, [line, steps, upright, stretch, boot]);

  useEffect(
    () => alignmentCanvas?.show({ pins, grid: laid?.grid ?? null, hexes: laid?.hexes ?? [] }),
    [alignmentCanvas, pins, laid],
  );

  const size = laid?.hexes?.length ? placing(laid.hexes, [0, 0], laid.grid.orientation) : null;
  const misfit = laid?.hexes
    ? "No whole hex of that size fits on the picture. Give a larger number."
    : `That makes a map of more than ${boot.longest_side} hexes a side. Give a smaller number.`;
  const apply = (button: Element) => {
    const { grid, hexes } = laid ?? {};
    if (!grid || !hexes || !fieldsAreValid(button)) return;
    history.edit("picture", (draft) => withPicture(draft, url, grid, hexes, cover));
    pictureHidden.value = false;
    renderer.value?.fit();
    dialog.current?.close();
  };

  return (
    <dialog
      ref={dialog}
      class="panel align"
      aria-label="Line up the grid"
      onClose={() => (aligning.value = null)}
    >
      <div class="alignment-canvas">
        <canvas
          ref={canvas}
          tabIndex={0}
          aria-label="The picture. Enter puts a pin, and the arrow keys move it; with Shift, further."
        />
        <div class="zoom panel">
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => alignmentCanvas?.zoomBy(1.5)} />
          <IconButton icon={ZoomOut} label="Zoom out" onClick={() => alignmentCanvas?.zoomBy(1 / 1.5)} />
        </div>
      </div>
      <div class="align-side">
        <div class="panel-head">
          <h2 class="grow">Line up the grid</h2>
          <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
        </div>
        <div class="panel-body">
          <FieldNote error={image === "failed" ? "The picture could not be loaded. Trying again…" : ""} />
          <p role="status">
            {image ? INSTRUCTIONS[line ? 2 : Math.min(1, pins.length)] : "Loading the picture…"}
          </p>
          {!line && (
            <p class="note">
              No hexes on it? Click two points side by side, and say how many hexes apart they are.
            </p>
          )}
          {line && (
            <>
              <NumberField
                label="Hexes from pin 1 to pin 2"
                note={`Neighbours are 1 apart. ${line.counted ? `It looks like ${line.counted}.` : "We found no grid to count."}`}
                value={steps}
                least={1}
                most={boot.longest_side * 2}
                onChange={setSteps}
              />
              <FieldNote error={size ? "" : misfit}>
                {size && `${size.columns} × ${size.rows} hexes, ${laid?.grid.orientation} top.`}
              </FieldNote>
              <div class="row even">
                <button
                  type="button"
                  class="primary"
                  disabled={!size}
                  onClick={(event) => apply(event.currentTarget)}
                >
                  Use this grid
                </button>
                <button
                  type="button"
                  onClick={() => {
                    setPins([]);
                    setSteps(null);
                  }}
                >
                  Start again
                </button>
              </div>
              <Checkbox label="Resize the map to cover the picture" value={cover} onChange={setCover} />
              <Checkbox
                label="The picture is upright (not a slanted scan)"
                value={upright}
                onChange={setUpright}
              />
              <NumberField
                label="Stretch across the line (%)"
                note="For hexes that are drawn squashed."
                value={stretch}
                least={50}
                most={200}
                fractions
                onChange={setStretch}
              />
            </>
          )}
        </div>
      </div>
    </dialog>
  );
}
