import { openSheet } from "../state/open-sheet";
import { useParty } from "../table/party";
import { useSeatState } from "../table/seat-state";
import { onDemand } from "../ui/on-demand";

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
