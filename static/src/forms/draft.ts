// What the server makes of a sheet while it is being edited.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Advice, ChosenTask, Draft, Hint } from "../net/generated";
import type { FieldPath, FormValues } from "./schema";

const PAUSE_MS = 250;
const PATIENCE_MS = 5000;
const NO_ADVICE: Advice = { hints: [], tasks: [], diagram: [] };

export interface SheetDraft extends Advice {
  /** Why the sheet could not be saved as it stands. */
  refusal: string | null;
  /** What the latest task did, until the next edit. */
  outcome: (Hint & { label: string }) | null;
  /** Whether the server has yet to answer about the latest edit. */
  isPending: boolean;
  isUnanswered: boolean;
  edit(sheet: FormValues): void;
  perform(task: ChosenTask): void;
  /** The name of which a dictionary's new key is a near miss. */
  meantKey(path: FieldPath, key: string): Promise<string | null>;
}

/** The server's name for a place on a sheet. */
export function placeOf(path: FieldPath): string {
  return path.join(".");
}

/** The seat that edits: its address, and its token for posting. */
export interface EditingSeat {
  link: string;
  csrf: string;
}

/** Figures that follow from an edit come through `onChange`. */
export function useDraft(
  seat: EditingSeat,
  sheet: FormValues,
  onChange: (sheet: FormValues) => void,
): SheetDraft {
  const text = JSON.stringify(sheet);
  const [answer, setAnswer] = useState({
    of: "",
    advice: NO_ADVICE,
    refusal: null as string | null,
    outcome: null as SheetDraft["outcome"],
    isUnanswered: false,
  });
  const [isBusy, setBusy] = useState(false);
  const now = useRef({ sheet, text, onChange, before: sheet, edited: "", asked: 0, timer: 0 }).current;
  Object.assign(now, { sheet, text, onChange });
  // Nothing follows from a change that came from elsewhere, such as damage or discarding the edits.
  if (text !== now.edited) now.before = sheet;

  const edit = (next: FormValues) => {
    now.edited = JSON.stringify(next);
    now.onChange(next);
  };
  const ask = async (task?: ChosenTask) => {
    clearTimeout(now.timer);
    const [turn, { before, sheet, text }] = [++now.asked, now];
    setBusy(task !== undefined);
    const draft = await posted<Draft>(seat, "draft", { before, sheet, task });
    if (turn !== now.asked) return;
    setBusy(false);
    if (text !== now.text) return;
    const next = { ...sheet, ...draft?.changes };
    if (draft?.advice) now.before = next;
    if (Object.keys(draft?.changes ?? {}).length) edit(next);
    setAnswer((last) => ({
      of: JSON.stringify(next),
      advice: draft?.advice ?? last.advice,
      refusal: draft?.refusal ?? null,
      outcome: task && draft?.outcome ? { ...draft.outcome, label: task.label } : null,
      isUnanswered: draft === null,
    }));
  };
  useEffect(() => {
    if (answer.of === text) return;
    now.timer = window.setTimeout(() => void ask(), answer.of ? PAUSE_MS : 0);
    return () => clearTimeout(now.timer);
  }, [text, answer.of]);

  return {
    ...answer.advice,
    refusal: answer.refusal,
    outcome: answer.outcome,
    isPending: isBusy || answer.of !== text,
    isUnanswered: answer.isUnanswered,
    edit,
    perform: (task) => void (isBusy || ask(task)),
    meantKey: (path, key) => posted<string>(seat, "spelling", { at: placeOf(path), key }),
  };
}

async function posted<T>({ link, csrf }: EditingSeat, route: string, body: object): Promise<T | null> {
  try {
    const response = await fetch(`${link}sheets/${route}/`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
