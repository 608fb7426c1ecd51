import type { RequestView } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";

/** Changes that wait for the GM. Play goes on meanwhile. A player sees their own. */
export function Requests({ requests }: { requests: RequestView[] }) {
  const { table, aiming, layout } = useSeatState();
  // They must not cover what is being aimed at. Only a GM at a desk keeps them in view meanwhile.
  const isInTheWay =
    (aiming.isChosen.value || table.awaited.value === "prompt") && (layout.phone.value || !table.isGm);
  const shown = isInTheWay ? [] : requests.filter(({ seat }) => table.isGm || seat === table.boot.seat);
  const button = (label: string, some: RequestView[], accept: boolean) => (
    <button
      type="button"
      class={accept ? "small primary" : "small"}
      onClick={() => void table.send({ do: "settle_requests", requests: some.map(({ id }) => id), accept })}
    >
      {label}
    </button>
  );
  return (
    <div class="requests" aria-live="polite">
      {shown.length > 0 && (
        <section class="panel" aria-label="Requests">
          <ul>
            {shown.map((request) => (
              <li key={request.id}>
                <span class="grow">
                  <span class="note">{table.isGm ? `${request.name} asks` : "Waiting for the GM"}</span>
                  {request.text}
                </span>
                {table.isGm && button("Accept", [request], true)}
                {button(table.isGm ? "Decline" : "Withdraw", [request], false)}
              </li>
            ))}
          </ul>
          {table.isGm && shown.length > 1 && (
            <div class="panel-foot">{button("Accept all", shown, true)}</div>
          )}
        </section>
      )}
    </div>
  );
}
