// The page that panning.py drives: the real board, a generated battlefield, and a clock.
import { seeded } from "../static/src/board/art/random";
import { distance, within } from "../static/src/board/hexes";
import { createRenderer } from "../static/src/board/index";
import type { BoardContents } from "../static/src/board/renderer";
import type { Cell, Hex, Region, Terrain, UnitView } from "../static/src/net/generated";

const canvas = document.body.appendChild(document.createElement("canvas"));
canvas.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
const renderer = createRenderer(canvas, {});
const nextFrame = () => new Promise<number>(requestAnimationFrame);

let copies = 0;
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (...parts: unknown[]) {
  copies++;
  Reflect.apply(drawImage, this, parts);
};

const TERRAINS: Terrain[] = ["woods", "woods", "water", "rough", "building", "road"];
const hexOf = (column: number, row: number): Hex => [column - (row >> 1), row];

/** Clumps of about a dozen hexes. Two in five are something other than clear ground. */
function cellAt([q, r]: Hex): Cell {
  const clump: Hex = [
    Math.floor(q / 4 + seeded([q, r], 1) * 0.6),
    Math.floor(r / 3 + seeded([q, r], 2) * 0.6),
  ];
  const elevation = Math.round(Math.sin(q / 7) * 2 + Math.cos(r / 5) * 2);
  return { terrain: TERRAINS[Math.floor(seeded(clump, 3) * 15)] ?? "clear", elevation };
}

function unitOf(index: number, side: number): UnitView {
  const at = hexOf(Math.floor(seeded([index, 0], 4) * side), Math.floor(seeded([index, 0], 5) * side));
  return {
    id: `unit${index}`,
    name: `Trooper ${index}`,
    side: index % 10 ? "enemies" : "players",
    controller: null,
    at,
    hexes: [at],
    facing: index % 6,
    altitude: 0,
    look: { silhouette: "stahlhelm", state: null, rounds_left: null, figures: 0 },
    picture: "",
    health: seeded(at, 6),
    defeated: false,
    card: { subtitle: "", meters: [], badges: [], stats: [], diagram: [], tables: [] },
    auras: [],
    orders: null,
    readied: null,
    secrets: null,
  };
}

/** All of it is explored, which is the most to draw; what is in sight has a ragged edge and holes. */
function battlefield(side: number, dark: boolean): BoardContents {
  const units = Array.from({ length: 200 }, (_, index) => unitOf(index, side));
  const watchers = units.filter((unit) => unit.side === "players");
  const rows: BoardContents["board"]["rows"] = {};
  const visible: Region = { rows: {} };
  for (let row = 0; row < side; row++) {
    const hexes = Array.from({ length: side }, (_, column) => hexOf(column, row));
    const seen = hexes.filter(
      (hex) => seeded(hex, 7) < 0.93 && watchers.some(({ at }) => distance(at, hex) < 12),
    );
    rows[row] = hexes.map((hex) => [hex[0], 1, cellAt(hex)]);
    visible.rows[row] = seen.map(([q]) => [q, 1]);
  }
  const lamps = Array.from({ length: dark ? 100 : 0 }, (_, index) => {
    const [column, row] = [seeded([index, 0], 8), seeded([index, 0], 9)];
    return { at: hexOf(Math.floor(column * side), Math.floor(row * side)), radius: 6, on: true };
  });
  const lit: Region = { rows: {} };
  for (const [q, r] of lamps.flatMap(({ at, radius }) => within(at, radius)))
    lit.rows[r] = [...(lit.rows[r] ?? []), [q, 1]];
  return {
    light: dark ? { lit, lamps, carried: [] } : null,
    board: {
      lighting: dark ? "dark" : "lit",
      lights: lamps,
      rows,
      edges: [],
      labels: [],
      orientation: "pointy",
      metres_per_hex: 2,
      sight_range: 30,
      theme: "grass",
      picture: null,
    },
    visible,
    units,
    ghosts: [],
    items: [],
    zones: [],
    active: "unit0",
  };
}

async function settled(): Promise<void> {
  for (let quiet = 0; quiet < 20; ) {
    const before = copies;
    await nextFrame();
    quiet = copies === before ? quiet + 1 : 0;
  }
}

async function framesPerSecond(seconds: number, step: (elapsed: number) => void): Promise<number> {
  const start = await nextFrame();
  let [frames, now] = [0, start];
  for (; now - start < seconds * 1000; frames++) {
    step((now - start) / 1000);
    now = await nextFrame();
  }
  return (frames * 1000) / (now - start);
}

function pointer(type: string, clientX: number, clientY: number): void {
  canvas.dispatchEvent(new PointerEvent(type, { pointerId: 1, pointerType: "mouse", clientX, clientY }));
}

const benchmark = {
  /** Milliseconds until the whole map is on the screen. */
  async open(side: number, dark: boolean): Promise<number> {
    const contents = battlefield(side, dark);
    const start = performance.now();
    renderer.show(contents);
    renderer.fit();
    await nextFrame();
    await nextFrame();
    const taken = performance.now() - start;
    await settled();
    return taken;
  },

  /** Drag once round a circle at 600 pixels a second. A `hexWidth` of 0 shows the whole map. */
  async pan(hexWidth: number, seconds: number): Promise<number> {
    renderer.fit();
    if (hexWidth) renderer.zoomBy(hexWidth / (renderer.pointOf([1, 0]).x - renderer.pointOf([0, 0]).x));
    await settled();
    const radius = hexWidth ? (600 * seconds) / (2 * Math.PI) : 150;
    pointer("pointerdown", 0, 0);
    const rate = await framesPerSecond(seconds, (elapsed) => {
      const angle = (elapsed * 600) / radius;
      pointer("pointermove", Math.sin(angle) * radius, (1 - Math.cos(angle)) * radius);
    });
    pointer("pointerup", 0, 0);
    await settled();
    return rate;
  },

  /**
   * The highest frame rate that this machine allows now, measured with one flat fill of the canvas a frame.
   */
  async ceiling(seconds: number): Promise<number> {
    const ctx = canvas.getContext("2d");
    return framesPerSecond(seconds, () => ctx?.fillRect(-1e4, -1e4, 2e4, 2e4));
  },

  /** Counts the images that are drawn while nothing happens. */
  async idle(seconds: number): Promise<number> {
    const before = copies;
    await framesPerSecond(seconds, () => {});
    return copies - before;
  },
};

Object.assign(window, { benchmark });
