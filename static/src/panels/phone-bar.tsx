import { IdCard, ScrollText, Wrench } from "lucide";
import { useRef } from "preact/hooks";
import type { View } from "../net/generated";
import { tickerLines } from "../state/ticker";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";
import { Sentence } from "../ui/log-line";
import { TurnButton } from "./action-bar";

/** The bottom row on a phone, with the buttons that open the panels and end the turn. */
export function PhoneBar({ view }: { view: View }) {
  const { table, layout, selection } = useSeatState();
  const read = useRef(0);
  if (layout.isOpen("log")) read.current = table.log.chats.value;
  const unread = table.log.chats.value - read.current;
  const shown = selection.shown.value;
  return (
    <nav class="phone-bar" aria-label="Panels">
      <button
        type="button"
        class="quiet"
        aria-pressed={layout.isOpen("unit")}
        onClick={() => layout.toggle("unit")}
      >
        <SvgIcon icon={IdCard} />
        <span>{shown?.name ?? "Unit"}</span>
      </button>
      <button
        type="button"
        class="quiet"
        aria-pressed={layout.isOpen("log")}
        onClick={() => layout.toggle("log")}
      >
        <SvgIcon icon={ScrollText} />
        <span>Log{unread > 0 && <b class="toned tone-accent"> · {unread}</b>}</span>
      </button>
      {table.isGm && (
        <button
          type="button"
          class="quiet"
          aria-pressed={layout.isOpen("tools")}
          onClick={() => layout.toggle("tools")}
        >
          <SvgIcon icon={Wrench} />
          <span>Tools</span>
        </button>
      )}
      {table.boot.role !== "spectator" && <TurnButton view={view} />}
    </nav>
  );
}

/** The latest results, for when the log is folded away. */
export function RecentLines() {
  const { table, layout, aiming } = useSeatState();
  if (layout.isOpen("log") || aiming.isChosen.value || aiming.pinned.value) return null;
  const recent = tickerLines(table.log.lines.value.filter((line) => !line.isUndone));
  return (
    <div class="recent-lines" aria-hidden="true">
      {recent.map((line) => (
        <p key={line.id}>
          <Sentence line={line} />
        </p>
      ))}
    </div>
  );
}
