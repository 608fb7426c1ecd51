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
    metres_per_hex: {
      type: "number",
      minimum: 0.01,
      title: "Metres to a hex",
      description: "Rulers follow, and so do ranges and speeds that the game gives in metres.",
    },
    notes: { type: "string", title: "Your notes", multiline: true },
    show_defences: {
      type: "boolean",
      title: "Show enemy defences",
      description: "Players see what they roll against, and so their odds.",
    },
    show_damage: {
      type: "boolean",
      title: "Show the chance of taking an enemy down",
      description:
        "Players who aim see the likely damage on its health bar, which hints at its health and armour.",
      shown_when: { show_defences: [true] },
    },
    walls_shown: {
      type: "boolean",
      title: "Show walls over the picture",
      description: "Otherwise players and spectators see only the art, with its doors and windows marked.",
      shown_when: { has_picture: [true] },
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
  const { metres_per_hex, walls_shown, picture } = table.view.value?.board ?? {};
  const settings = useFormEdits({
    metres_per_hex,
    walls_shown,
    has_picture: Boolean(picture),
    ...gm.settings,
  });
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
