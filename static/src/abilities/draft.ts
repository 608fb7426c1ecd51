// An ability as it is being written: plain JSON, which may still be wrong.
import {
  blankOf,
  type FieldShape,
  type FormValues,
  isFormValues,
  memberOf,
  type Schema,
  shapeOf,
} from "../forms/schema";
import type { Offered } from "../net/generated";

export function listIn(values: unknown, key: string): unknown[] {
  const list = isFormValues(values) ? values[key] : null;
  return Array.isArray(list) ? list : [];
}

export function kindOf(part: unknown): string {
  return isFormValues(part) ? String(part.kind ?? "") : "";
}

export function nameOf(value: unknown): string {
  return String((isFormValues(value) ? value.name : value) ?? "");
}

/** What `AbilityForms.offered` has an ability's parts under. */
export function useOf(ability: FormValues): string {
  const use = isFormValues(ability.use) ? ability.use : {};
  return String(use.on ?? use.kind ?? "passive");
}

/** The names of the counters on a sheet, with those that its abilities bring and the numbers that they leave. */
export function countersOf(sheet: FormValues | undefined): string[] {
  const abilities = listIn(sheet, "abilities");
  const counters = [sheet, ...abilities].flatMap((each) => listIn(each, "counters")).map(nameOf);
  const numbers = abilities.flatMap((each) => numbersLeftBy(each, nameOf(each)));
  return [...new Set([...counters, ...numbers])].filter(Boolean);
}

function numbersLeftBy(part: unknown, ability: string): string[] {
  if (!isFormValues(part)) return [];
  if (part.kind === "apply") return part.value ? [nameOf(part) || ability] : [];
  return Object.values(part)
    .flat()
    .flatMap((each) => numbersLeftBy(each, ability));
}

/** The members of a tagged union, by tag. */
export function branchesOf(union: FieldShape, root: Schema): Map<string, FieldShape> {
  const branches = (union.anyOf ?? []).map((each) => shapeOf(each, root));
  return new Map(branches.map((each) => [String(each.properties?.kind?.enum?.[0]), each]));
}

/** A new part, which starts with words that make sense where it goes. */
export function blankPart(shape: FieldShape, root: Schema, offered: Offered | undefined): FormValues {
  const part = blankOf(shape, root) as FormValues;
  for (const key of Object.keys(part)) {
    const member = memberOf(shape, key, root);
    part[key] = member.starts_as ?? offered?.words[member.words ?? ""]?.[0] ?? part[key];
  }
  return part;
}

/** With the choice that an effect needs, such as the hex of a teleport. */
export function withChoice(ability: FormValues, kind: string): FormValues {
  const choose = listIn(ability, "choose");
  return !kind || choose.map(kindOf).includes(kind) ? ability : { ...ability, choose: [...choose, { kind }] };
}

export function moved<T>(items: T[], from: number, to: number): T[] {
  const result = [...items];
  result.splice(to, 0, ...result.splice(from, 1));
  return result;
}

/** Whether a value is more than its field's default. */
export function isSet(shape: FieldShape, value: unknown): boolean {
  return value !== undefined && JSON.stringify(value) !== JSON.stringify(shape.default);
}
