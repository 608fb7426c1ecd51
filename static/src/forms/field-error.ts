import {
  branchOf,
  type FieldPath,
  type FieldShape,
  isFormValues,
  memberOf,
  type Schema,
  shapeOf,
} from "./schema";

/** A refusal, and the field to show it beside. An empty path stands for the whole form. */
export interface FieldError {
  path: FieldPath;
  message: string;
  /** Whether it came while the user typed, and so must not move the page. */
  isLive?: boolean;
}

/**
 * Place a refusal such as "sheet.weapons[0].damage: cause" at the deepest field that the form shows.
 * `name` is what the server calls the form's value, here "sheet".
 */
export function fieldErrorOf(refusal: string, name: string, root: Schema, value: unknown): FieldError {
  const [, place = "", cause = ""] = /^([\p{L}\p{N}_.[\] '"/()&-]+?): (.*)$/su.exec(refusal) ?? [];
  const steps: string[] = place.match(/[^.[\]'"]+/g) ?? [];
  const wanted = steps.slice(steps.indexOf(name) + 1);
  const path: (string | number)[] = [];
  let [shape, inner]: [FieldShape, unknown] = [shapeOf(root, root), value];
  for (const step of wanted) {
    if (shape.kind === "union") shape = shapeOf(shape.anyOf?.[branchOf(shape, inner, root)] ?? {}, root);
    const key = Array.isArray(inner) ? Number(step) : step;
    const held = Array.isArray(inner) ? inner[Number(key)] : isFormValues(inner) ? inner[key] : undefined;
    const shown =
      shape.kind === "record" ? shape.properties?.[key] : shape.kind !== "checks" && held !== undefined;
    const member = memberOf(shape, key, root);
    if (!shown || member.hidden) break;
    path.push(key);
    [shape, inner] = [member, held ?? member.default];
  }
  if (!path.length) return { path, message: refusal };
  if (path.length < wanted.length) return { path, message: `${wanted.at(-1)}: ${cause}` };
  // An empty number field is sent as text, which is not what its user sees in it.
  return { path, message: shape.kind === "number" ? cause.replace(/, got .*/, ".") : cause };
}

export function isWithin(error: FieldError | null, path: FieldPath): error is FieldError {
  return error !== null && path.every((step, index) => error.path[index] === step);
}

export function messageAt(error: FieldError | null, path: FieldPath): string | null {
  return isWithin(error, path) && error.path.length === path.length ? error.message : null;
}
