import { ArrowDown, ChevronsDownUp, ChevronsUpDown } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LogLine } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { IconButton, SvgIcon } from "../ui/icon";
import { LogEntry } from "../ui/log-line";
import { preference } from "../ui/preferences";
import { Chat } from "./chat";

// Within this many pixels of the end, the log keeps up with new lines.
const NEAR_END = 40;
// With no more lines than this, a taller log would show nothing more.
const FEW_LINES = 3;

const tall = preference("log.tall", false);

/** It stays in the page when folded away, so that a screen reader still hears it. */
export function LogPanel({ pinned = false, shows }: { pinned?: boolean; shows?(line: LogLine): boolean }) {
  const { table, layout } = useSeatState();
  const open = pinned || layout.isOpen("log");
  const lines = table.log.lines.value;
  const scroller = useRef<HTMLDivElement>(null);
  const fromEnd = useRef(0);
  const first = useRef(lines[0]);
  const [behind, setBehind] = useState(false);

  useLayoutEffect(() => {
    const box = scroller.current;
    const pagedBack = first.current !== lines[0];
    first.current = lines[0];
    if (!box || !open) return;
    if (fromEnd.current < NEAR_END) box.scrollTop = box.scrollHeight;
    else if (pagedBack) box.scrollTop = box.scrollHeight - box.clientHeight - fromEnd.current;
  }, [lines, open, tall.value]);

  const measure = () => {
    const box = scroller.current;
    if (box && open) fromEnd.current = box.scrollHeight - box.clientHeight - box.scrollTop;
    setBehind(fromEnd.current >= NEAR_END * 4);
  };
  const pageBack = () => {
    measure();
    table.pageBack();
  };

  return (
    <section
      class={open ? (tall.value ? "panel log tall" : "panel log") : "visually-hidden"}
      aria-label="Log and chat"
    >
      {open && !pinned && !layout.phone.value && lines.length > FEW_LINES && (
        <div class="log-size">
          <IconButton
            icon={tall.value ? ChevronsDownUp : ChevronsUpDown}
            label="Taller log"
            pressed={tall.value}
            onClick={() => (tall.value = !tall.value)}
          />
        </div>
      )}
      <div class="lines" ref={scroller} onScroll={measure} tabIndex={open ? 0 : -1}>
        {open && lines.length > 0 && !table.log.reachesStart.value && (
          <button type="button" class="quiet small earlier" onClick={pageBack}>
            Show earlier
          </button>
        )}
        <div role="log" aria-label="Log">
          {(shows ? lines.filter(shows) : lines).map((line) => (
            <LogEntry key={line.id} line={line} reachable={open} />
          ))}
        </div>
      </div>
      {open && behind && (
        <button
          type="button"
          class="small latest"
          onClick={() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight })}
        >
          <SvgIcon icon={ArrowDown} />
          Latest
        </button>
      )}
      {table.boot.role !== "spectator" && <Chat hidden={!open} />}
    </section>
  );
}
