// The page that test_canvas.py drives: the real board alone, with a record of its gestures and frames.
import { createRenderer } from "../../../static/src/board/index";

const canvas = document.body.appendChild(document.createElement("canvas"));
canvas.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
const nextFrame = requestAnimationFrame.bind(window);
let requests = 0;
window.requestAnimationFrame = (callback) => {
  requests++;
  return nextFrame(callback);
};

const gestures = [];
const record = (name) => (at) => gestures.push([name, at?.hex ?? null, at?.unit ?? null]);
const renderer = createRenderer(canvas, {
  tap: record("tap"),
  cancel: record("cancel"),
  drag: record("drag"),
  dragEnd: record("dragEnd"),
  dragStart: (at) => at.unit !== null,
  get hold() {
    return window.wantsHolds ? record("hold") : undefined;
  },
});

/** Resolves once the board asks for no more frames. */
async function atRest() {
  for (let before = -1; before !== requests; ) {
    before = requests;
    await new Promise(nextFrame);
    await new Promise(nextFrame);
  }
}

function colourAt(hex) {
  const { x, y } = renderer.pointOf(hex);
  const { data } = canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1);
  return [...data.slice(0, 3)];
}

Object.assign(window, { renderer, gestures, atRest, colourAt });
