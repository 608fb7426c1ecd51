import { Plus, Target, Trash } from "lucide";
import type { Schema } from "../../forms/schema";
import { SchemaForm } from "../../forms/schema-form";
import { type ZoneDetails, type ZoneMode, zoneName } from "../../state/zones";
import { useSeatState } from "../../table/seat-state";
import { counted } from "../../ui/format";
import { IconButton, SvgIcon } from "../../ui/icon";
import { SegmentedControl } from "../../ui/segmented-control";
import { BrushSize } from "./map-tools";
import { sidesAt } from "./sides";

const MODES: [ZoneMode, string][] = [
  ["mark", "Mark"],
  ["erase", "Erase"],
  ["move", "Move"],
];
const PURPOSES: Record<ZoneDetails["kind"], string> = {
  objective: "Everyone sees it, and a mission can name it.",
  deployment: "Its side sets up here before the fight.",
  entry: "Its side's reserves arrive here. Only you see it.",
};

export function ZoneTool() {
  const { table, toolbox } = useSeatState();
  const { zones } = toolbox;
  const [chosen, mode, present] = [zones.chosen.value, zones.mode.value, zones.present.value];
  const schema: Schema = {
    type: "object",
    properties: {
      kind: { enum: Object.keys(PURPOSES) },
      label: { type: "string" },
      side: { type: "string", examples: sidesAt(table), hidden: chosen.kind === "objective" },
    },
  };
  const edit = (values: Partial<ZoneDetails>) => {
    const side = values.kind === "entry" && chosen.kind !== "entry" ? "enemies" : values.side;
    zones.chosen.value = { ...chosen, ...values, side: side ?? chosen.side };
  };
  return (
    <>
      {/* A field's change event comes when the typing ends, so a name is stored once. */}
      <div onChange={() => zones.saveDetails()}>
        <SchemaForm name="zone" schema={schema} value={chosen} onChange={edit} />
      </div>
      <p class="note">{PURPOSES[chosen.kind]}</p>
      <SegmentedControl
        label="The brush will"
        choices={MODES.filter(([each]) => present || each === "mark")}
        value={mode}
        onChange={(next) => (zones.mode.value = next)}
      />
      {mode === "move" ? (
        <p class="note">Drag the zone, or click where its middle should be.</p>
      ) : (
        <BrushSize />
      )}
      {zones.all.value.map((zone) => (
        <div key={zone.id} class="row">
          <button
            type="button"
            class="grow"
            aria-pressed={zone === present}
            onClick={() => zones.choose(zone, mode)}
          >
            <span class="clipped">{zoneName(zone)}</span>
            <span class="note">{counted(zone.hexes.length, "hex", "hexes")}</span>
          </button>
          <IconButton icon={Trash} label={`Remove ${zoneName(zone)}`} onClick={() => zones.remove(zone.id)} />
        </div>
      ))}
      {present && (
        <button type="button" onClick={() => zones.choose()}>
          <SvgIcon icon={Plus} />
          New zone
        </button>
      )}
      {table.view.value?.mission && (
        <button type="button" onClick={() => toolbox.select("mission")}>
          <SvgIcon icon={Target} />
          Back to the mission
        </button>
      )}
    </>
  );
}
