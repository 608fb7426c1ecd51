import type { SeatState } from "../../table/seat-state";
import { SvgIcon } from "../../ui/icon";
import { Portrait } from "../../ui/readouts";
import type { ListedCommand } from "./command";

/** Close the list and carry the command out. What comes next is usually aimed on the map, so that gets the focus. */
export function runListed({ layout, table }: SeatState, command: ListedCommand): void {
  layout.popup.value = null;
  document.querySelector<HTMLElement>("canvas.map")?.focus();
  if (command.refused) table.refuse(command.refused);
  else command.run();
}

export function CommandRow({ command: { icon, label, note, chance, refused } }: { command: ListedCommand }) {
  return (
    <>
      {typeof icon === "string" || Array.isArray(icon) ? <SvgIcon icon={icon} /> : <Portrait unit={icon} />}
      <span class="command-words">
        <span class="clipped">{label}</span>
        {refused && <span class="note">{refused}</span>}
      </span>
      {!refused && note && <span class="note clipped">{note}</span>}
      {chance && <b class={`badge tone-${chance.tone}`}>{chance.text}</b>}
    </>
  );
}
