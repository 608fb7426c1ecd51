// Draws the plants of one hex, centred on the origin.
import type { Theme } from "../../net/generated";
import { faded, lit, mix, NEAR_BLACK } from "../colours";
import { offset, type Point } from "../hexes";
import {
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
import { type Random, scattered } from "./random";
import { type Colours, THEMES } from "./themes";
import { SHADOW, SHADOW_ANGLE } from "./tile-area";

type Tree = (
  ctx: Context2D,
  random: Random,
  at: Point,
  radius: number,
  shade: (light: number) => string,
) => void;

const broadleaf: Tree = (ctx, random, at, radius, shade) => {
  [1, 0.84, 0.6, 0.32].forEach((size, tier) => {
    const centre = offset(at, SHADOW_ANGLE, (size - 1) * radius * 0.52);
    const crown = disc(centre, radius * size * 0.7);
    for (const lobe of cornersOf(centre, 9 - tier, radius * size * 0.68, random() * TAU)) {
      disc(scattered(random, lobe, radius * 0.09), radius * size * (0.25 + random() * 0.12), crown);
    }
    if (!tier) stroke(ctx, crown, faded(NEAR_BLACK, 0.45), 0.04);
    fill(ctx, crown, shade(tier * 0.25));
  });
};

const conifer: Tree = (ctx, random, at, radius, shade) => {
  [1.1, 0.84, 0.56, 0.28].forEach((size, tier) => {
    const centre = offset(at, SHADOW_ANGLE, (size - 1) * radius * 0.22);
    const [count, turn] = [22 - tier * 4, random() * TAU];
    const tips = Array.from({ length: count }, (_, index) =>
      offset(
        centre,
        turn + (index * TAU) / count,
        radius * size * (index % 2 ? 0.66 : 0.92 + random() * 0.14),
      ),
    );
    fill(ctx, polygon(tips), shade((tier / 3) ** 2 * 0.9));
  });
};

const palm: Tree = (ctx, random, at, radius, shade) => {
  for (const size of [1.2, 0.85]) {
    const turn = random() * TAU;
    for (let frond = 0; frond < 7; frond++) {
      const angle = turn + (frond * TAU) / 7;
      const light = (size < 1 ? 0.65 : 0.2) - Math.cos(angle - SHADOW_ANGLE) * 0.2;
      transformed(
        ctx,
        at,
        () => fill(ctx, new Path2D("M0 0Q.5-.42 1 .1Q.5 .14 0 0"), shade(light)),
        angle,
        radius * size,
      );
    }
  }
  fill(ctx, disc(at, radius * 0.1), "#6b5230");
};

function paintHydroponics(ctx: Context2D, random: Random, { leaf, sunlitLeaf }: Colours): void {
  for (const y of [-0.33, 0.33]) {
    fill(ctx, roundedRect({ x: 0.05, y: y + 0.08 }, 1.36, 0.54, 0.14), SHADOW);
    fill(ctx, roundedRect({ x: 0, y }, 1.3, 0.5, 0.12), "#17261f");
    stroke(ctx, roundedRect({ x: 0, y }, 1.3, 0.5, 0.12), "#93a1ad", 0.05);
    for (const x of [-0.4, 0, 0.4]) {
      broadleaf(ctx, random, { x, y }, 0.21 + random() * 0.09, (light) => mix(leaf, sunlitLeaf, light));
    }
  }
  stroke(
    ctx,
    line([
      { x: -0.55, y: 0 },
      { x: 0.55, y: 0 },
    ]),
    "#d9a3f0",
    0.035,
  );
}

export function paintWoods(ctx: Context2D, random: Random, theme: Theme): void {
  const colours = THEMES[theme];
  if (theme === "deck") {
    paintHydroponics(ctx, random, colours);
    return;
  }
  const tree = theme === "snow" ? conifer : theme === "desert" ? palm : broadleaf;
  const count = random() < 0.6 ? 3 : 4;
  const trees = cornersOf(ORIGIN, count, 0.46, random() * TAU)
    .map((at) => ({ at: scattered(random, at, 0.1), radius: (count > 3 ? 0.33 : 0.39) + random() * 0.17 }))
    .sort((a, b) => a.radius - b.radius);
  const shadows = new Path2D();
  for (const { at, radius } of trees)
    disc(offset(at, SHADOW_ANGLE, 0.18), radius * (tree === palm ? 0.8 : 1), shadows);
  fill(ctx, shadows, SHADOW);
  for (const { at, radius } of trees) {
    const sunlit = mix(colours.sunlitLeaf, theme === "snow" ? "#7fb09a" : "#b3b04e", random() * 0.45);
    const leaf = lit(colours.leaf, -random() * 0.2);
    tree(ctx, random, at, radius, (light) => mix(leaf, sunlit, light));
  }
}
