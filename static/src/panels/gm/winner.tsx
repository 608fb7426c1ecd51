import { useId } from "preact/hooks";
import type { View } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { titled } from "../../ui/format";

/** Changes the result of a fight that is over. */
export function Winner({ view: { turn } }: { view: View }) {
  const { table } = useSeatState();
  const id = useId();
  const sides = new Set([...table.units.value.map(({ side }) => side), turn.winner ?? ""]);
  return (
    <div class="field">
      <label for={id}>Winner</label>
      <select
        id={id}
        value={turn.winner ?? ""}
        onChange={({ currentTarget: { value } }) =>
          void table.send({ do: "end_combat", ...(value ? { winner: value } : { draw: true }) })
        }
      >
        <option value="">Nobody</option>
        {[...sides].filter(Boolean).map((side) => (
          <option key={side} value={side}>
            {titled(side)}
          </option>
        ))}
      </select>
    </div>
  );
}
