import type { GiveOrders, UnitView } from "../net/generated";
import { useSeatState } from "../table/seat-state";
import { SegmentedControl } from "../ui/segmented-control";

type Orders = GiveOrders["orders"];

const ORDERS: [Orders, string][] = [
  ["ask", "Ask me"],
  ["always", "Always"],
  ["never", "Never"],
];

/** What the unit does without asking: for its reactions, for all its optional abilities, and for each. */
export function StandingOrders({ unit }: { unit: UnitView }) {
  const { table } = useSeatState();
  const each = unit.ability_orders;
  const shared = each.every(({ orders }) => orders === each[0]?.orders) ? (each[0]?.orders ?? null) : null;
  const control = (label: string, value: Orders | null, about: Partial<GiveOrders>) => (
    <SegmentedControl
      key={about.ability}
      label={label}
      choices={ORDERS}
      value={value}
      onChange={(orders) => void table.send({ do: "orders", unit: unit.id, orders, ...about })}
    />
  );
  return (
    <>
      {control("Take reactions", unit.orders, {})}
      {each.length > 1 && control("Use optional abilities", shared, { abilities: true })}
      {each.map(({ ability, name, orders }) => control(`Use ${name}`, orders, { ability }))}
    </>
  );
}
