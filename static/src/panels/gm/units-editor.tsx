import { useFormEdits } from "../../forms/edits";
import type { FormValues, Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { UnitView } from "../../net/generated";
import { groupsAt } from "../../state/groups";
import type { Table } from "../../state/table";
import { useSeatState } from "../../table/seat-state";
import { Drawer } from "./drawer";
import { playedBy, sidesAt } from "./sides";

const RADIUS: Schema = { type: "integer", minimum: 0, maximum: 60 };

function schemaOf(table: Table, differing: string[]): Schema {
  const fields: Record<string, Schema> = {
    side: { type: "string", examples: sidesAt(table) },
    group: { type: "string", examples: [...groupsAt(table).keys()] },
    controller: playedBy(table),
    arrives: { anyOf: [{ type: "integer", minimum: 1 }, { type: "null" }], title: "Arrives in round" },
    light: { ...RADIUS, title: "Light carried" },
    dark_sight: RADIUS,
    dormant: { type: "boolean" },
    hidden: { type: "boolean" },
    autopilot: { type: "boolean" },
  };
  const described = Object.entries(fields).map(([name, field]) => [
    name,
    differing.includes(name) ? { ...field, description: "They differ." } : field,
  ]);
  return { type: "object", properties: Object.fromEntries(described) };
}

/** What units have in common at the table. Only the fields that are changed are set, for all, in one command. */
export function UnitsEditor({ units }: { units: UnitView[] }) {
  const { table, toolbox } = useSeatState();
  const chosen = table.view.value?.gm?.piloting.units ?? [];
  const [first = {}, ...others] = units.map(
    ({ id, side, controller, secrets }): FormValues => ({
      ...secrets,
      side,
      controller,
      autopilot: chosen.includes(id),
    }),
  );
  const differing = Object.keys(first).filter((name) => others.some((each) => each[name] !== first[name]));
  // Left without a value, a field on which they differ counts as changed by any value that it is given.
  const shared = Object.entries(first).filter(([name]) => !differing.includes(name));
  const form = useFormEdits(Object.fromEntries(shared));
  const ids = units.map(({ id }) => id);
  return (
    <Drawer
      title={`Edit ${units.length} units`}
      forms={[form]}
      save={() => form.save((edits) => table.connection.command({ do: "edit_units", units: ids, ...edits }))}
      close={() => (toolbox.editingSeveral.value = [])}
    >
      <p class="note">{units.map(({ name }) => name).join(", ")}</p>
      <SchemaForm name="units" schema={schemaOf(table, differing)} {...form} />
    </Drawer>
  );
}
