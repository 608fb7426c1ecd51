import { titled } from "../../ui/format";

/** A refusal or a problem, split into the objective that it is about, the field, and the cause. */
export interface Problem {
  objective: number | null;
  field: string;
  cause: string;
}

export function problemOf(text: string): Problem {
  const found = /^(?:[\w.]*\.)?mission(?:\.objectives\[(\d+)\])?\.?([\w.[\]]*): (.*)$/s.exec(text);
  const [, index, field = "", cause = text] = found ?? [];
  return { objective: index === undefined ? null : Number(index), field, cause };
}

/** As a `SchemaForm` with this name wants it, to show it beside its field. */
export function refusalFor(name: string, problem: Problem | undefined): string | null {
  if (!problem) return null;
  return problem.field ? `${name}.${problem.field}: ${problem.cause}` : problem.cause;
}

/** For where its field is out of sight. */
export function sentenceOf({ field, cause }: Problem): string {
  return field ? `${titled(field.match(/[a-z_]+/g)?.at(-1) ?? field)}: ${cause}` : cause;
}
