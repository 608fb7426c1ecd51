import { openSheet } from "../state/open-sheet";
import { useSeatState } from "../table/seat-state";
import { onDemand } from "../ui/on-demand";
import { useParty } from "./handouts";

const SheetDialog = onDemand(async () => (await import("../sheet/dialog")).SheetDialog);

export function OpenSheet({ unit }: { unit: string }) {
  const { table } = useSeatState();
  const party = useParty();
  return (
    <div class="sheet-holder">
      <SheetDialog
        key={unit}
        table={table}
        unit={unit}
        party={party}
        onClose={() => (openSheet.value = null)}
      />
    </div>
  );
}
