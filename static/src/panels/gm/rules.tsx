import { useFormEdits } from "../../forms/edits";
import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import type { GmView } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { Drawer } from "./drawer";

const SETTINGS: Schema = {
  type: "object",
  properties: {
    fog: { enum: ["off", "painted", "sight"], labels: { sight: "By line of sight" } },
    round_limit: { anyOf: [{ type: "integer", minimum: 1 }, { type: "null" }] },
    notes: { type: "string", title: "Your notes", multiline: true },
    show_defences: {
      type: "boolean",
      title: "Show enemy defences",
      description: "Players see what they roll against, and so their odds.",
    },
    ends_itself: {
      type: "boolean",
      title: "End the fight without asking",
      description: "As soon as a side is beaten or the last round is over.",
    },
  },
};

export function Rules({ gm }: { gm: GmView }) {
  const { table, toolbox } = useSeatState();
  const settings = useFormEdits({ ...gm.settings });
  const rules = useFormEdits(gm.house_rules);
  const forms = toolbox.forms.value;
  const configure = (fields: object) => table.connection.command({ do: "configure", ...fields });
  const save = async () =>
    (await settings.save(configure)) && rules.save((edits) => configure({ house_rules: edits }));
  return (
    <Drawer
      title="Settings and house rules"
      forms={[settings, rules]}
      save={save}
      close={() => toolbox.select("play")}
    >
      <SchemaForm name="settings" schema={SETTINGS} {...settings} />
      <h3>House rules</h3>
      {forms && (
        <SchemaForm
          name="house_rules"
          schema={forms.house_rules}
          catalogue={forms.catalogue}
          presets={forms.presets}
          {...rules}
        />
      )}
    </Drawer>
  );
}
