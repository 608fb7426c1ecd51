// Completing the message box's commands and names. The server decides whom a name means.
import type { Table } from "./table";

export interface Completion {
  label: string;
  note: string;
  /** What the box holds once this is chosen. */
  text: string;
}

type Named = Omit<Completion, "text">;

const MOST_SHOWN = 8;
const WHISPER = /^\s*\/(?:w|whisper|tell|msg)\s+(.*)$/i;
const COMMANDS: Completion[] = [
  { label: "/w NAME", note: "Whisper", text: "/w " },
  { label: "/roll 2d6", note: "Roll in the open", text: "/roll " },
  { label: "/gmroll 2d6", note: "Roll for the GM", text: "/gmroll " },
];

/** Those whom this seat could whisper to: the GM, the other people, and each character with one player. */
export function whisperNames(table: Table): Named[] {
  const people = table.people.value;
  const others = people.filter(({ seat, name }) => seat !== table.boot.seat && name.toLowerCase() !== "gm");
  const characters = [...table.units.value, ...table.pilots.value].flatMap(({ name, side, controller }) => {
    const [player, second] = people.filter(
      (one) => one.side === side && (controller ?? one.seat) === one.seat,
    );
    const isListed = player && !second && player.seat !== table.boot.seat && player.name !== name;
    return isListed ? { label: name, note: `Played by ${player.name}` } : [];
  });
  return [
    { label: "GM", note: table.isGm ? "A secret note" : "" },
    ...others.map(({ name, role }) => ({ label: name, note: role === "gm" ? "GM" : "" })),
    ...characters,
  ];
}

export function isWhisper(text: string): boolean {
  return WHISPER.test(text);
}

export function completionsOf(text: string, names: readonly Named[]): Completion[] {
  const command = text.trimStart().toLowerCase();
  if (/^\/\w*$/.test(command)) return COMMANDS.filter((each) => each.text.startsWith(command));
  const typed = WHISPER.exec(text)?.[1]?.replace(/^["“]/, "").toLowerCase();
  if (typed === undefined) return [];
  const lowered = names.map(({ label }) => label.toLowerCase());
  // After a whole name comes the message, and Enter must then send it.
  if (lowered.some((name) => typed.startsWith(`${name} `))) return [];
  return names
    .filter(({ label }) => ` ${label.toLowerCase()}`.includes(` ${typed}`))
    .slice(0, MOST_SHOWN)
    .map((each) => {
      const own = each.label.toLowerCase();
      const needsQuotes = lowered.some((name) => own.startsWith(`${name} `) || name.startsWith(`${own} `));
      return { ...each, text: `/w ${needsQuotes ? `"${each.label}"` : each.label} ` };
    });
}
