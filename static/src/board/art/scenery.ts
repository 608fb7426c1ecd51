// Draws everything in one hex other than plants, centred on the origin.

import type { Theme } from "../../net/generated";
import { faded, lit, NEAR_BLACK, WHITE } from "../colours";
import { APOTHEM, offset, type Point } from "../hexes";
import {
  arc,
  type Context2D,
  cornersOf,
  disc,
  fill,
  line,
  ORIGIN,
  polygon,
  roundedRect,
  stroke,
  TAU,
  transformed,
} from "../primitives";
import { HAZARD_LOOKS, type HazardLook, paintHazardSymbol } from "./hazards";
import { type Random, scattered } from "./random";
import { THEMES } from "./themes";
import { SHADOW, SHADOW_ANGLE } from "./tile-area";

function cloud(ctx: Context2D, at: Point, radius: number, colour: string, alpha: number): void {
  const gradient = ctx.createRadialGradient(at.x, at.y, radius * 0.45, at.x, at.y, radius);
  gradient.addColorStop(0, faded(colour, alpha));
  gradient.addColorStop(1, faded(colour, 0));
  fill(ctx, disc(at, radius), gradient);
}

/** A raised shape: its shadow, a dark edge and a lit top. */
function block(
  ctx: Context2D,
  at: Point,
  angle: number,
  shape: Path2D,
  colour: string,
  detail?: Path2D,
): void {
  transformed(ctx, offset(at, SHADOW_ANGLE, 0.09), () => fill(ctx, shape, SHADOW), angle);
  const top = () => {
    stroke(ctx, shape, lit(colour, -0.7), 0.05);
    fill(ctx, shape, colour);
    if (detail) stroke(ctx, detail, lit(colour, -0.35), 0.035);
  };
  transformed(ctx, at, top, angle);
}

/** `corner` is the angle of a corner of the hex, to which deck plates are cut. */
export function paintFloor(ctx: Context2D, random: Random, theme: Theme, corner: number): void {
  const [dark, light] = [new Path2D(), new Path2D()];
  if (theme === "deck") {
    const plate = polygon(cornersOf(ORIGIN, 6, 0.92, corner));
    fill(ctx, plate, faded(random() < 0.5 ? WHITE : NEAR_BLACK, random() * 0.05));
    stroke(ctx, plate, faded(WHITE, 0.07), 0.04);
    for (const rivet of cornersOf(ORIGIN, 6, 0.77, corner)) disc(rivet, 0.014, dark);
    const kind = random();
    for (let slot = -2; slot <= 2 && kind < 0.14; slot++)
      roundedRect({ x: 0, y: slot * 0.13 }, 0.6, 0.02, 0, dark);
    if (kind > 0.9) roundedRect(ORIGIN, 0.6, 0.6, 0.1, dark);
  } else if (theme === "grass") {
    for (let tuft = 0; tuft < 6; tuft++) {
      const root = scattered(random, ORIGIN, 0.75);
      for (const lean of [-2.15, -1.6, -1.05]) {
        const from = { x: root.x + (lean + 1.6) * 0.06, y: root.y };
        line([from, offset(from, lean, 0.06 + random() * 0.07)], tuft % 2 ? light : dark);
      }
    }
  } else if (theme === "urban") {
    let at = scattered(random, ORIGIN, 0.4);
    const heading = random() * TAU;
    const crack = [0, 1, 2, 3].map(() => {
      at = offset(at, heading + random() * 1.8, 0.14);
      return at;
    });
    if (random() < 0.4) line(crack, dark);
    for (let grit = 0; grit < 4; grit++)
      disc(scattered(random, ORIGIN, 0.75), 0.006, grit % 2 ? light : dark);
  } else {
    for (let drift = Math.floor(random() * 3); drift > 0; drift--) {
      const { x, y } = scattered(random, ORIGIN, 0.5);
      light.addPath(new Path2D(`M${x - 0.35} ${y}q.2-.13 .36-.08t.34-.09`));
      dark.addPath(new Path2D(`M${x - 0.28} ${y + 0.02}q.15-.09 .29-.06t.27-.04`));
    }
  }
  stroke(
    ctx,
    dark,
    faded(NEAR_BLACK, theme === "deck" ? 0.35 : theme === "snow" || theme === "desert" ? 0.08 : 0.15),
    0.03,
  );
  stroke(ctx, light, faded(WHITE, theme === "snow" ? 0.35 : 0.12), 0.03);
}

export function paintRipples(ctx: Context2D, random: Random): void {
  for (const row of [-0.25, 0.25]) {
    const { x, y } = scattered(random, { x: -0.26, y: row }, 0.2);
    const wave = new Path2D(`M${x} ${y}q.12 .1 .24 0${random() < 0.6 ? "q.12 .1 .24 0" : ""}`);
    stroke(ctx, wave, faded("#d8f1f7", 0.16 + random() * 0.2), 0.035);
  }
}

export function paintRubble(ctx: Context2D, random: Random, theme: Theme): void {
  const { scree, rock } = THEMES[theme];
  const broken = theme === "urban" || theme === "deck";
  cloud(ctx, ORIGIN, 1.15, scree, 0.85);
  if (theme === "deck") {
    const ends = cornersOf(ORIGIN, 4, 0.7, random() * TAU).map(({ x, y }) => `${x} ${y}`);
    stroke(ctx, new Path2D(`M${ends[0]}C${ends[1]} ${ends[3]} ${ends[2]}`), "#a8683c", 0.04);
  }
  const turn = random() * TAU;
  for (let stone = 0; stone < 13; stone++) {
    const large = stone > 8;
    const at = large
      ? offset(ORIGIN, turn + stone * 1.7, 0.25 + random() * 0.3)
      : scattered(random, ORIGIN, 0.78);
    const size = large ? 0.13 + random() * 0.13 : 0.04 + random() * 0.05;
    const corners = cornersOf(ORIGIN, broken ? 4 : 6, size, random() * TAU).map((corner) =>
      scattered(random, corner, size * 0.35),
    );
    const colour = lit(rock, random() * 0.25 - 0.2);
    transformed(ctx, offset(at, SHADOW_ANGLE, size * 0.4), () => fill(ctx, polygon(corners), SHADOW));
    transformed(ctx, at, () => fill(ctx, polygon(corners), lit(colour, -0.22)));
    const top = lit(colour, theme === "snow" ? 0.7 : 0.16);
    transformed(ctx, offset(at, SHADOW_ANGLE, -size * 0.22), () => fill(ctx, polygon(corners), top), 0, 0.68);
  }
}

export function paintHazard(ctx: Context2D, random: Random, look: HazardLook): void {
  const { glow, colour } = HAZARD_LOOKS[look];
  cloud(ctx, ORIGIN, 0.85, glow, 0.3);
  const tips = cornersOf(ORIGIN, 5, 0.8, random() * TAU);
  const along = (tip: Point, share: number) => scattered(random, { x: tip.x * share, y: tip.y * share }, 0.1);
  if (look === "gas" || look === "radiation") {
    for (const tip of tips) cloud(ctx, along(tip, 0.7), 0.4, glow, 0.25);
  } else if (look === "acid" || look === "vacuum") {
    const size = look === "acid" ? 0.1 : 0.025;
    for (const tip of tips) fill(ctx, disc(along(tip, 0.75), size * (0.5 + random())), faded(colour, 0.6));
  } else {
    const cracks = new Path2D();
    for (const tip of tips)
      line(
        [0.5, 0.7, 0.85, 1].map((share) => along(tip, share)),
        cracks,
      );
    stroke(ctx, cracks, faded(glow, 0.35), 0.1);
    stroke(ctx, cracks, faded(colour, 0.75), 0.03);
  }
  paintHazardSymbol(ctx, look);
}

export function paintSmoke(ctx: Context2D, random: Random, theme: Theme): void {
  cloud(ctx, offset(ORIGIN, SHADOW_ANGLE, 0.15), 1.1, NEAR_BLACK, 0.28);
  for (const corner of [...cornersOf(ORIGIN, 7, 0.58, random() * TAU), ORIGIN]) {
    const [at, radius] = [scattered(random, corner, 0.15), 0.45 + random() * 0.25];
    cloud(ctx, at, radius, theme === "snow" ? "#4d525b" : "#8a9098", 0.42);
    cloud(ctx, offset(at, SHADOW_ANGLE, -0.14), radius * 0.75, "#d5d9de", 0.14 + random() * 0.24);
  }
}

export function paintRooftop(ctx: Context2D, random: Random, theme: Theme, corner: number): void {
  const kind = random();
  const at = scattered(random, { x: 0, y: -0.08 }, 0.1);
  const slats = (width: number) => new Path2D([-0.1, 0, 0.1].map((y) => `M${-width} ${y}H${width}`).join(""));
  if (theme === "deck") {
    stroke(ctx, polygon(cornersOf(ORIGIN, 6, 1, corner)), faded(NEAR_BLACK, 0.25), 0.03);
    if (kind < 0.3) {
      block(ctx, ORIGIN, 0, disc(ORIGIN, 0.42), "#252d38");
      for (let blade = 0; blade < 6; blade++)
        stroke(
          ctx,
          arc(offset(ORIGIN, blade * 1.047, 0.2), 0.2, blade * 1.047 + 1, blade * 1.047 + 3),
          "#8593a3",
          0.05,
        );
    } else if (kind < 0.6) {
      block(ctx, ORIGIN, 0, roundedRect(ORIGIN, 0.8, 0.5, 0.06), "#1c242e");
      stroke(ctx, slats(0.27), kind < 0.45 ? "#58c7d8" : "#d9a04a", 0.04, [0.2, 0.05, 0.08, 0.05]);
    } else {
      for (const y of [-0.22, 0, 0.22])
        block(
          ctx,
          { x: 0, y },
          0,
          roundedRect(ORIGIN, 0.95, 0.13, 0.06),
          "#8794a3",
          new Path2D("M-.25-.06v.12M.25-.06v.12"),
        );
    }
    return;
  }
  if (theme === "snow") cloud(ctx, ORIGIN, 1, "#e6eef5", 0.4);
  if (kind < 0.25) block(ctx, at, 0, roundedRect(ORIGIN, 0.46, 0.34, 0.03), "#a9aeb0", slats(0.15));
  else if (kind < 0.42)
    block(ctx, at, 0, disc(ORIGIN, 0.17), "#a9aeb0", new Path2D("M-.1-.1l.2 .2M.1-.1l-.2 .2"));
  else if (kind < 0.6)
    block(ctx, at, 0, roundedRect(ORIGIN, 0.5, 0.3), "#7fa3b8", new Path2D("M-.08-.15v.3M.08-.15v.3"));
}

export type CoverKind = "sandbags" | "crates" | "cargo" | "concrete" | "glass";

const COVER_BY_MATERIAL: [RegExp, CoverKind][] = [
  [/sand|earth|dirt/i, "sandbags"],
  [/wood|timber|crate|furniture/i, "crates"],
  [/steel|metal|iron|hull|armou?r/i, "cargo"],
  [/concrete|stone|brick|rock/i, "concrete"],
  [/glass|mirror|\bice\b/i, "glass"],
];

export function coverOf(material: string, theme: Theme): CoverKind {
  const usual = theme === "deck" ? "cargo" : theme === "urban" ? "concrete" : "sandbags";
  return COVER_BY_MATERIAL.find(([words]) => words.test(material))?.[1] ?? usual;
}

/** `arms` are the angles along which a line of cover runs out from the centre. */
export function paintBarricade(ctx: Context2D, random: Random, cover: CoverKind, arms: number[]): void {
  if (cover === "crates" || cover === "cargo") {
    const bracing = new Path2D(
      cover === "crates" ? "M-.2-.2h.4v.4h-.4zl.4 .4" : "M-.16-.19v.38M0-.19v.38M.16-.19v.38",
    );
    const colours = cover === "crates" ? ["#b08a55", "#9c7546"] : ["#b97f3e", "#6f8fa3", "#8d9770"];
    for (const at of cornersOf(ORIGIN, 3, 0.42, random() * TAU)) {
      const colour = colours[Math.floor(random() * colours.length)] ?? NEAR_BLACK;
      block(ctx, at, random() * 0.5 - 0.25, roundedRect(ORIGIN, 0.56, 0.54, 0.04), colour, bracing);
    }
    return;
  }
  if (cover !== "sandbags") {
    const [colour, width] = cover === "glass" ? ["#a9dbe8", 0.18] : ["#b6b5ad", 0.38];
    const ridge = new Path2D(
      cover === "glass" ? "M-.1 .05l.1-.1M.05 .05l.1-.1" : "M-.32-.07H.32M-.32 .07H.32",
    );
    for (const angle of arms)
      block(ctx, offset(ORIGIN, angle, 0.44), angle, roundedRect(ORIGIN, 0.78, width, 0.04), colour, ridge);
    return;
  }
  const bag = roundedRect(ORIGIN, 0.42, 0.28, 0.11);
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
        ctx,
        at,
        angle + random() * 0.2 - 0.1,
        bag,
        lit("#bfab7c", (across ? -0.18 : 0.04) + random() * 0.1),
      );
    }
  }
  block(ctx, ORIGIN, arms[0] ?? 0, bag, "#c8b68a");
}
