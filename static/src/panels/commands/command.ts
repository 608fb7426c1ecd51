import type { IconNode } from "lucide";
import type { Icon, Tone, UnitView } from "../../net/generated";

/** Something that a seat can do, as the token menu and the search box list it. */
export interface ListedCommand {
  label: string;
  icon: Icon | IconNode | UnitView;
  group: string;
  run(): void;
  /** A cost, a key or a state, shown after the label. */
  note?: string;
  chance?: { text: string; tone: Tone };
  /** Why it cannot be done now. */
  refused?: string | null;
  /** Other words that find it. */
  also?: string;
}

/** A list may be written with `condition && command`. */
export function present(commands: (ListedCommand | false | null | undefined)[]): ListedCommand[] {
  return commands.filter((each) => !!each);
}

export function wordsOf(text: string): string[] {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Those in which each typed word begins or is inside a word, best first: the label counts for more than the other
 * words, and what can be done now comes before what cannot.
 */
export function matching(commands: readonly ListedCommand[], query: string): ListedCommand[] {
  const typed = wordsOf(query);
  const scored = commands.map((command) => {
    const [own, other] = [wordsOf(command.label), wordsOf(`${command.also ?? ""} ${command.group}`)];
    const costs = typed.map((word) => {
      if (own.includes(word)) return 0;
      if (own.some((each) => each.startsWith(word))) return 1;
      if (other.some((each) => each.startsWith(word))) return 4;
      return own.some((each) => each.includes(word)) ? 8 : Infinity;
    });
    const isLeading = own[0]?.startsWith(typed[0] ?? "");
    const cost = costs.reduce((sum, each) => sum + each, 0) + (isLeading ? 0 : 2) + (command.refused ? 3 : 0);
    return { command, cost: String(own) === String(typed) ? -1 : cost };
  });
  return scored
    .filter(({ cost }) => typed.length > 0 && cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .map(({ command }) => command);
}
