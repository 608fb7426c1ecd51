// What stands or lies in one hex, other than plants, drawn about the origin.
import type { Theme } from "../../net/generated";
import { faded, INK, lit, WHITE } from "../colours";
import { APOTHEM, offset, type Point } from "../hexes";
import {
  arc,
  cornersOf,
  disc,
  drawIcon,
  fill,
  line,
  ORIGIN,
  type Pen,
  placed,
  polygon,
  slab,
  stroke,
  TAU,
} from "../primitives";
import { type Chance, scattered } from "./random";
import { HAZARD, THEMES } from "./themes";
import { SHADOW, SHADOW_ANGLE } from "./tile-area";

function cloud(pen: Pen, at: Point, radius: number, colour: string, alpha: number): void {
  const gradient = pen.createRadialGradient(at.x, at.y, radius * 0.45, at.x, at.y, radius);
  gradient.addColorStop(0, faded(colour, alpha));
  gradient.addColorStop(1, faded(colour, 0));
  fill(pen, disc(at, radius), gradient);
}

/** A raised shape: its shadow, a dark edge and a lit top. */
function block(pen: Pen, at: Point, angle: number, shape: Path2D, colour: string, detail?: Path2D): void {
  placed(pen, offset(at, SHADOW_ANGLE, 0.09), () => fill(pen, shape, SHADOW), angle);
  const top = () => {
    stroke(pen, shape, lit(colour, -0.7), 0.05);
    fill(pen, shape, colour);
    if (detail) stroke(pen, detail, lit(colour, -0.35), 0.035);
  };
  placed(pen, at, top, angle);
}

/** `corner` is the angle of a corner of the hex, to which deck plates are cut. */
export function paintFloor(pen: Pen, chance: Chance, theme: Theme, corner: number): void {
  const [dark, light] = [new Path2D(), new Path2D()];
  if (theme === "deck") {
    const plate = polygon(cornersOf(ORIGIN, 6, 0.92, corner));
    fill(pen, plate, faded(chance() < 0.5 ? WHITE : INK, chance() * 0.05));
    stroke(pen, plate, faded(WHITE, 0.07), 0.04);
    for (const rivet of cornersOf(ORIGIN, 6, 0.77, corner)) disc(rivet, 0.014, dark);
    const kind = chance();
    for (let slot = -2; slot <= 2 && kind < 0.14; slot++) slab({ x: 0, y: slot * 0.13 }, 0.6, 0.02, 0, dark);
    if (kind > 0.9) slab(ORIGIN, 0.6, 0.6, 0.1, dark);
  } else if (theme === "grass") {
    for (let tuft = 0; tuft < 6; tuft++) {
      const root = scattered(chance, ORIGIN, 0.75);
      for (const lean of [-2.15, -1.6, -1.05]) {
        const from = { x: root.x + (lean + 1.6) * 0.06, y: root.y };
        line([from, offset(from, lean, 0.06 + chance() * 0.07)], tuft % 2 ? light : dark);
      }
    }
  } else if (theme === "urban") {
    let at = scattered(chance, ORIGIN, 0.4);
    const heading = chance() * TAU;
    const crack = [0, 1, 2, 3].map(() => {
      at = offset(at, heading + chance() * 1.8, 0.14);
      return at;
    });
    if (chance() < 0.4) line(crack, dark);
    for (let grit = 0; grit < 4; grit++)
      disc(scattered(chance, ORIGIN, 0.75), 0.006, grit % 2 ? light : dark);
  } else {
    for (let drift = Math.floor(chance() * 3); drift > 0; drift--) {
      const { x, y } = scattered(chance, ORIGIN, 0.5);
      light.addPath(new Path2D(`M${x - 0.35} ${y}q.2-.13 .36-.08t.34-.09`));
      dark.addPath(new Path2D(`M${x - 0.28} ${y + 0.02}q.15-.09 .29-.06t.27-.04`));
    }
  }
  stroke(
    pen,
    dark,
    faded(INK, theme === "deck" ? 0.35 : theme === "snow" || theme === "desert" ? 0.08 : 0.15),
    0.03,
  );
  stroke(pen, light, faded(WHITE, theme === "snow" ? 0.35 : 0.12), 0.03);
}

export function paintRipples(pen: Pen, chance: Chance): void {
  for (const row of [-0.25, 0.25]) {
    const { x, y } = scattered(chance, { x: -0.26, y: row }, 0.2);
    const wave = new Path2D(`M${x} ${y}q.12 .1 .24 0${chance() < 0.6 ? "q.12 .1 .24 0" : ""}`);
    stroke(pen, wave, faded("#d8f1f7", 0.16 + chance() * 0.2), 0.035);
  }
}

export function paintRubble(pen: Pen, chance: Chance, theme: Theme): void {
  const { scree, rock } = THEMES[theme];
  const broken = theme === "urban" || theme === "deck";
  cloud(pen, ORIGIN, 1.15, scree, 0.85);
  if (theme === "deck") {
    const ends = cornersOf(ORIGIN, 4, 0.7, chance() * TAU).map(({ x, y }) => `${x} ${y}`);
    stroke(pen, new Path2D(`M${ends[0]}C${ends[1]} ${ends[3]} ${ends[2]}`), "#a8683c", 0.04);
  }
  const turn = chance() * TAU;
  for (let stone = 0; stone < 13; stone++) {
    const large = stone > 8;
    const at = large
      ? offset(ORIGIN, turn + stone * 1.7, 0.25 + chance() * 0.3)
      : scattered(chance, ORIGIN, 0.78);
    const size = large ? 0.13 + chance() * 0.13 : 0.04 + chance() * 0.05;
    const corners = cornersOf(ORIGIN, broken ? 4 : 6, size, chance() * TAU).map((corner) =>
      scattered(chance, corner, size * 0.35),
    );
    const colour = lit(rock, chance() * 0.25 - 0.2);
    placed(pen, offset(at, SHADOW_ANGLE, size * 0.4), () => fill(pen, polygon(corners), SHADOW));
    placed(pen, at, () => fill(pen, polygon(corners), lit(colour, -0.22)));
    const top = lit(colour, theme === "snow" ? 0.7 : 0.16);
    placed(pen, offset(at, SHADOW_ANGLE, -size * 0.22), () => fill(pen, polygon(corners), top), 0, 0.68);
  }
}

export function paintHazard(pen: Pen, chance: Chance): void {
  cloud(pen, ORIGIN, 0.85, "#d9531e", 0.3);
  const cracks = new Path2D();
  for (const tip of cornersOf(ORIGIN, 5, 0.8, chance() * TAU)) {
    line(
      [0.5, 0.7, 0.85, 1].map((share) => scattered(chance, { x: tip.x * share, y: tip.y * share }, 0.1)),
      cracks,
    );
  }
  stroke(pen, cracks, "#f0742c55", 0.1);
  stroke(pen, cracks, "#f7a545bb", 0.03);
  drawIcon(pen, "alert", ORIGIN, 0.56, HAZARD);
}

export function paintSmoke(pen: Pen, chance: Chance, theme: Theme): void {
  cloud(pen, offset(ORIGIN, SHADOW_ANGLE, 0.15), 1.1, INK, 0.28);
  for (const corner of [...cornersOf(ORIGIN, 7, 0.58, chance() * TAU), ORIGIN]) {
    const [at, radius] = [scattered(chance, corner, 0.15), 0.45 + chance() * 0.25];
    cloud(pen, at, radius, theme === "snow" ? "#4d525b" : "#8a9098", 0.42);
    cloud(pen, offset(at, SHADOW_ANGLE, -0.14), radius * 0.75, "#d5d9de", 0.14 + chance() * 0.24);
  }
}

export function paintRooftop(pen: Pen, chance: Chance, theme: Theme, corner: number): void {
  const kind = chance();
  const at = scattered(chance, { x: 0, y: -0.08 }, 0.1);
  const slats = (width: number) => new Path2D([-0.1, 0, 0.1].map((y) => `M${-width} ${y}H${width}`).join(""));
  if (theme === "deck") {
    stroke(pen, polygon(cornersOf(ORIGIN, 6, 1, corner)), faded(INK, 0.25), 0.03);
    if (kind < 0.3) {
      block(pen, ORIGIN, 0, disc(ORIGIN, 0.42), "#252d38");
      for (let blade = 0; blade < 6; blade++)
        stroke(
          pen,
          arc(offset(ORIGIN, blade * 1.047, 0.2), 0.2, blade * 1.047 + 1, blade * 1.047 + 3),
          "#8593a3",
          0.05,
        );
    } else if (kind < 0.6) {
      block(pen, ORIGIN, 0, slab(ORIGIN, 0.8, 0.5, 0.06), "#1c242e");
      stroke(pen, slats(0.27), kind < 0.45 ? "#58c7d8" : "#d9a04a", 0.04, [0.2, 0.05, 0.08, 0.05]);
    } else {
      for (const y of [-0.22, 0, 0.22])
        block(
          pen,
          { x: 0, y },
          0,
          slab(ORIGIN, 0.95, 0.13, 0.06),
          "#8794a3",
          new Path2D("M-.25-.06v.12M.25-.06v.12"),
        );
    }
    return;
  }
  if (theme === "snow") cloud(pen, ORIGIN, 1, "#e6eef5", 0.4);
  if (kind < 0.25) block(pen, at, 0, slab(ORIGIN, 0.46, 0.34, 0.03), "#a9aeb0", slats(0.15));
  else if (kind < 0.42)
    block(pen, at, 0, disc(ORIGIN, 0.17), "#a9aeb0", new Path2D("M-.1-.1l.2 .2M.1-.1l-.2 .2"));
  else if (kind < 0.6)
    block(pen, at, 0, slab(ORIGIN, 0.5, 0.3), "#7fa3b8", new Path2D("M-.08-.15v.3M.08-.15v.3"));
}

export type Cover = "sandbags" | "crates" | "cargo" | "concrete" | "glass";

const COVER_BY_MATERIAL: [RegExp, Cover][] = [
  [/sand|earth|dirt/i, "sandbags"],
  [/wood|timber|crate|furniture/i, "crates"],
  [/steel|metal|iron|hull|armou?r/i, "cargo"],
  [/concrete|stone|brick|rock/i, "concrete"],
  [/glass|mirror|\bice\b/i, "glass"],
];

export function coverOf(material: string, theme: Theme): Cover {
  const usual = theme === "deck" ? "cargo" : theme === "urban" ? "concrete" : "sandbags";
  return COVER_BY_MATERIAL.find(([words]) => words.test(material))?.[1] ?? usual;
}

/** `arms` are the angles along which a line of cover runs out from the centre. */
export function paintBarricade(pen: Pen, chance: Chance, cover: Cover, arms: number[]): void {
  if (cover === "crates" || cover === "cargo") {
    const bracing = new Path2D(
      cover === "crates" ? "M-.2-.2h.4v.4h-.4zl.4 .4" : "M-.16-.19v.38M0-.19v.38M.16-.19v.38",
    );
    const colours = cover === "crates" ? ["#b08a55", "#9c7546"] : ["#b97f3e", "#6f8fa3", "#8d9770"];
    for (const at of cornersOf(ORIGIN, 3, 0.42, chance() * TAU)) {
      const colour = colours[Math.floor(chance() * colours.length)] ?? INK;
      block(pen, at, chance() * 0.5 - 0.25, slab(ORIGIN, 0.56, 0.54, 0.04), colour, bracing);
    }
    return;
  }
  if (cover !== "sandbags") {
    const [colour, width] = cover === "glass" ? ["#a9dbe8", 0.18] : ["#b6b5ad", 0.38];
    const ridge = new Path2D(
      cover === "glass" ? "M-.1 .05l.1-.1M.05 .05l.1-.1" : "M-.32-.07H.32M-.32 .07H.32",
    );
    for (const angle of arms)
      block(pen, offset(ORIGIN, angle, 0.44), angle, slab(ORIGIN, 0.78, width, 0.04), colour, ridge);
    return;
  }
  const bag = slab(ORIGIN, 0.42, 0.28, 0.11);
  const courses = [
    [-0.2, 0.25],
    [0.2, 0.25],
    [-0.2, 0.75],
    [0.2, 0.75],
    [0, 0.5],
    [0, 1],
  ] as const;
  for (const [across, along] of courses) {
    for (const angle of arms) {
      const at = offset(offset(ORIGIN, angle, along * APOTHEM), angle + TAU / 4, across);
      block(
        pen,
        at,
        angle + chance() * 0.2 - 0.1,
        bag,
        lit("#bfab7c", (across ? -0.18 : 0.04) + chance() * 0.1),
      );
    }
  }
  block(pen, ORIGIN, arms[0] ?? 0, bag, "#c8b68a");
}
