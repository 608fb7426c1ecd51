import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { FullSheet, Party } from "../net/generated";
import { LiveQuery } from "../state/live-query";
import type { Table } from "../state/table";
import { CharacterSheet } from "./character-sheet";
import { Rolling } from "./rolling";

interface FollowedSheet {
  sheet: FullSheet | null;
  refused: string | null;
  rolling: Rolling;
}

/** A unit's sheet, asked for again whenever the table changes. */
export function useLiveSheet(table: Table, unit: string): FollowedSheet {
  const { isOpen, query, rolling } = useMemo(() => {
    const isOpen = signal(true);
    const query = new LiveQuery(table, "full_sheet", () =>
      isOpen.value ? { ask: "full_sheet", unit } : null,
    );
    return { isOpen, query, rolling: new Rolling(table, unit) };
  }, [table, unit]);
  useEffect(
    () => () => {
      isOpen.value = false;
    },
    [isOpen],
  );
  return { sheet: query.reply.value, refused: query.refused.value, rolling };
}

interface LiveSheetProps {
  followed: FollowedSheet;
  unit: string;
  party: Party | null;
}

/** The sheet as the lobby and the table show it. */
export function LiveSheet({ followed: { sheet, refused, rolling }, unit, party }: LiveSheetProps) {
  if (!sheet) {
    return (
      <p class="character-wait faint" role="status">
        {refused ?? "Opening the sheet…"}
      </p>
    );
  }
  const { encounter, socket, viewpoint, is_lobby } = rolling.table.boot;
  // A fight that is off the table does not follow the roster.
  const isLinked = encounter?.status !== "off_table" && !viewpoint;
  const pin = socket.match(/([^/]+)\/\?pinned/)?.[1];
  return (
    <CharacterSheet
      key={unit}
      sheet={sheet}
      member={party?.members.find((member) => isLinked && member.unit === (is_lobby ? unit : sheet.source))}
      csrf={party?.csrf ?? ""}
      rolling={rolling}
      returnQuery={`?${new URLSearchParams({ unit, ...(pin && { pin }) })}`}
    />
  );
}
