import { sheetEditors } from "../../abilities/sheet-abilities";
import { useFormEdits } from "../../forms/edits";
import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import { SheetForm } from "../../forms/sheet-form";
import type { UnitView } from "../../net/generated";
import type { Table } from "../../state/table";
import { useSeatState } from "../../table/seat-state";
import { Drawer } from "./drawer";
import { playedBy, sidesAt } from "./sides";

const RADIUS: Schema = { type: "integer", minimum: 0, maximum: 60 };
const optional = (schema: Schema): Schema => ({ anyOf: [schema, { type: "null" }] });

function detailsSchema(table: Table, unit: UnitView): Schema {
  return {
    type: "object",
    properties: {
      name: { type: "string" },
      side: { type: "string", examples: sidesAt(table) },
      // A crewed machine is played by whoever plays its pilot.
      controller: { ...playedBy(table), hidden: unit.pilot !== null },
      secret_name: { type: "string", description: "Only you see it." },
      arrives: {
        ...optional({ type: "integer", minimum: 1 }),
        title: "Arrives in round",
        description: "If it is hidden.",
      },
      sight_range: {
        ...optional({ type: "integer", minimum: 0 }),
        description: "In hexes. Empty is the map's.",
      },
      light: {
        ...RADIUS,
        title: "Light for this fight",
        description: "Its radius, if more than the sheet's.",
      },
      dark_sight: {
        ...RADIUS,
        title: "Dark sight for this fight",
        description: "In hexes, if more than the sheet's.",
      },
      group: { type: "string", description: "It shares an initiative, and wakes together." },
      notes: { type: "string", title: "Your notes", multiline: true },
    },
  };
}

const POSITION: Schema = {
  type: "object",
  properties: {
    altitude: { type: "integer", minimum: 0 },
    facing: { enum: [null, 0, 1, 2, 3, 4, 5], labels: { "": "As it is" } },
  },
};

export function UnitEditor({ unit }: { unit: UnitView }) {
  const { table, toolbox } = useSeatState();
  const [forms, saved] = [toolbox.forms.value, toolbox.sheet.reply.value?.sheet];
  const own = useFormEdits({
    ...unit.secrets,
    name: unit.name,
    side: unit.side,
    controller: unit.controller,
  });
  const position = useFormEdits({ altitude: unit.altitude, facing: unit.facing });
  const sheet = useFormEdits(saved ?? {});
  const send = (command: object) => table.connection.command({ unit: unit.id, ...command });
  const save = async () =>
    (await sheet.save((edits) => send({ do: "edit_unit", sheet: edits }))) &&
    (await own.save((edits) => send({ do: "edit_unit", ...edits }))) &&
    position.save((edits) => send({ do: "place", at: unit.at, ...edits }));
  return (
    <Drawer
      title={`Edit ${unit.name}`}
      forms={[sheet, own, position]}
      save={save}
      close={() => (toolbox.editing.value = null)}
    >
      {forms && saved ? (
        <SheetForm
          seat={{ link: table.boot.link, csrf: table.boot.encounter?.csrf ?? "" }}
          forms={forms}
          editors={sheetEditors(table.boot.link, sheet.value)}
          token={{ ...unit, fitting: saved.silhouette ? "" : unit.look.silhouette }}
          {...sheet}
        />
      ) : (
        <p class="note">{toolbox.sheet.refused.value ?? "Loading…"}</p>
      )}
      <h3>At the table</h3>
      <SchemaForm name="unit" schema={detailsSchema(table, unit)} {...own} />
      {!unit.aboard && <SchemaForm name="place" schema={POSITION} {...position} />}
    </Drawer>
  );
}
