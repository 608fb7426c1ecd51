import { X } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import type { Party } from "../net/generated";
import type { Table } from "../state/table";
import { IconButton } from "../ui/icon";
import { LiveSheet, useLiveSheet } from "./live-sheet";

interface SheetDialogProps {
  table: Table;
  unit: string;
  party: Party | null;
  onClose(): void;
}

export function SheetDialog({ table, unit, party, onClose }: SheetDialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const followed = useLiveSheet(table, unit);
  const close = () => dialog.current?.close();
  useEffect(() => dialog.current?.showModal(), []);
  // A new prompt that no roll from here has caused is answered at the map.
  const isAwaited = table.awaited.value === "prompt";
  const wasAwaited = useRef(isAwaited);
  useEffect(() => {
    if (isAwaited && !wasAwaited.current && !followed.rolling.isUnsettled.value) close();
    wasAwaited.current = isAwaited;
  }, [isAwaited]);
  return (
    <dialog
      ref={dialog}
      class="panel sheet-dialog"
      aria-label="Sheet"
      onClose={onClose}
      onPointerDown={(event) => event.target === dialog.current && close()}
    >
      <IconButton icon={X} label="Close" onClick={close} />
      <div class="sheet-scroller">
        <LiveSheet followed={followed} unit={unit} party={party} />
      </div>
    </dialog>
  );
}
