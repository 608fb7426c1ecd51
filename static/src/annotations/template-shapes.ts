// Moving, sizing and turning a template. Which hexes it then covers is for the server to say.
import { centreOf, distance, neighbour, rounded, sameHex, within } from "../board/hexes";
import type { Hex, Template } from "../net/generated";
import { shifted } from "../state/pointer";
import { titled } from "../ui/format";

// This must match the limit in combat/kit/templates.py.
export const LARGEST = 20;

export function nameOf({ shape, size }: Pick<Template, "shape" | "size">): string {
  return `${titled(shape)} ${size}`;
}

export function movedTo(template: Template, origin: Hex): Template {
  return { ...template, origin, towards: shifted(template.towards, template.origin, origin) };
}

/** Pointing at a hex, and just large enough to reach it. */
export function stretchedTo(template: Template, hex: Hex): Template {
  const size = distance(template.origin, hex) + Number(template.shape !== "blast");
  const towards = sameHex(hex, template.origin) ? template.towards : hex;
  return { ...template, towards, size: Math.max(1, Math.min(LARGEST, size)) };
}

/** The far hex that is dragged to size and turn it. It is never the origin, by which it is moved. */
export function handleOf({ shape, size, origin, towards }: Template): Hex {
  const reach = Math.max(1, shape === "blast" ? size : size - 1);
  if (sameHex(origin, towards)) return [origin[0] + reach, origin[1]];
  const share = reach / distance(origin, towards);
  return rounded(origin[0] + (towards[0] - origin[0]) * share, origin[1] + (towards[1] - origin[1]) * share);
}

/** A cone turns by a hex side, and a line by one hex at its end. Positive is anticlockwise. */
export function turned(template: Template, steps: number): Template {
  const [{ origin, shape }, handle] = [template, handleOf(template)];
  const reach = distance(origin, handle);
  const angle = (hex: Hex) => {
    const { x, y } = centreOf(shifted(hex, origin, [0, 0]), "pointy");
    return Math.atan2(-y, x);
  };
  const ring = within(origin, reach)
    .filter((hex) => distance(origin, hex) === reach)
    .sort((a, b) => angle(a) - angle(b));
  const index = ring.findIndex((hex) => sameHex(hex, handle)) + steps * (shape === "line" ? 1 : reach);
  return { ...template, towards: ring.at(index % ring.length) ?? neighbour(origin, 0) };
}
