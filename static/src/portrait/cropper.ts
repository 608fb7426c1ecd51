import { CropperCanvas, CropperHandle, CropperImage } from "cropperjs";
import { covering, FRAME, type Framing, framingOf, leastScale, MOST_ZOOM, matrixOf } from "./framing";

const LONGEST_SIDE = 512;
const KEY_STEP = 8;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};
const ZOOMS: Record<string, number> = { "+": 0.1, "=": 0.1, "-": -0.1 };

for (const element of [CropperCanvas, CropperHandle, CropperImage]) element.$define();

/** Shows `picture` in a round frame in `place`. Returns a function that gives what is framed, as a data URL. */
export async function showCropper(place: HTMLElement, picture: HTMLImageElement): Promise<() => string> {
  const [canvas, image, handle] = [new CropperCanvas(), new CropperImage(), new CropperHandle()];
  Object.assign(canvas, { tabIndex: 0, role: "application", className: "crop-frame" });
  canvas.ariaLabel = "Crop the picture. Arrow keys move it, and plus and minus zoom.";
  canvas.style.width = canvas.style.height = `${FRAME}px`;
  Object.assign(image, { translatable: true, scalable: true, alt: "The chosen picture" });
  Object.assign(handle, { action: "move", plain: true });
  canvas.append(image, handle);
  const zoom = Object.assign(document.createElement("input"), { type: "range", min: 1, max: MOST_ZOOM });
  Object.assign(zoom, { step: 0.05, value: 1, ariaLabel: "Zoom" });
  const hint = Object.assign(document.createElement("p"), { className: "note" });
  hint.textContent = "Drag to move it. Scroll, pinch or use the slider to zoom.";
  place.replaceChildren(canvas, zoom, hint);
  image.setAttribute("src", picture.src);
  await image.$ready();

  const size = { width: picture.naturalWidth, height: picture.naturalHeight };
  let framing: Framing = { scale: leastScale(size), x: FRAME / 2, y: FRAME / 2 };
  let isSetting = false;
  const set = (wanted: Framing) => {
    framing = covering(wanted, framing, size);
    zoom.valueAsNumber = framing.scale / leastScale(size);
    isSetting = true;
    image.$setTransform(matrixOf(framing, size));
    isSetting = false;
  };
  set(framing);
  // The library would stop a drag that leaves a gap. This lets it slide along the edge.
  image.addEventListener("transform", (event) => {
    if (isSetting) return;
    event.preventDefault();
    set(framingOf((event as CustomEvent<{ matrix: number[] }>).detail.matrix, size));
    place.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const zoomTo = (times: number) => {
    const scale = times * leastScale(size);
    const fromCentre = (at: number) => FRAME / 2 + ((at - FRAME / 2) * scale) / framing.scale;
    set({ scale, x: fromCentre(framing.x), y: fromCentre(framing.y) });
  };
  zoom.addEventListener("input", () => zoomTo(zoom.valueAsNumber));
  canvas.addEventListener("keydown", (event) => {
    const [arrow, step] = [ARROWS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || step)) return;
    event.preventDefault();
    if (arrow) image.$move(...arrow);
    if (step) zoomTo(zoom.valueAsNumber * (1 + step));
  });
  return () => cropped(picture, framing);
}

/** Unlike the library's own, this does not wait, so it can run as the form is submitted. */
function cropped(picture: HTMLImageElement, { scale, x, y }: Framing): string {
  const across = FRAME / scale;
  const side = Math.max(1, Math.min(LONGEST_SIDE, Math.round(across)));
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  const [left, top] = [picture.naturalWidth / 2 - x / scale, picture.naturalHeight / 2 - y / scale];
  context?.drawImage(picture, left, top, across, across, 0, 0, side, side);
  return canvas.toDataURL("image/png");
}
