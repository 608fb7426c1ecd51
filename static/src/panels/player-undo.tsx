import { Redo2, Undo2 } from "lucide";
import { useSeatState } from "../table/seat-state";
import { SvgIcon } from "../ui/icon";

/** A player's buttons for their own last move or change by hand. Each shows only while it would work. */
export function PlayerUndo() {
  const { table } = useSeatState();
  const [undo, redo] = [table.undoable.value, table.redoable.value];
  return (
    <>
      {undo && (
        <button type="button" class="small" title={undo.label} onClick={() => table.undo()}>
          <SvgIcon icon={Undo2} />
          {undo.seat ? "Undo" : "Take back"}
        </button>
      )}
      {redo && (
        <button type="button" class="small" title={redo.label} onClick={() => table.redo()}>
          <SvgIcon icon={Redo2} />
          Redo
        </button>
      )}
    </>
  );
}
