import { useSeatState } from "../../table/seat-state";
import { MaterialMenu, UsualMaterials } from "../../ui/materials";
import { SegmentedControl } from "../../ui/segmented-control";

const CHANGES = [
  [null, "Draw"],
  ["material", "Set material"],
  ["break", "Break"],
  ["repair", "Repair"],
] as const;

/** What the Walls and Terrain tools share: materials, and breaking or repairing by hand. */
export function SceneryTools({ material, onMaterial }: { material: string; onMaterial(name: string): void }) {
  const { table, toolbox } = useSeatState();
  const { change } = toolbox.scenery;
  const materials = toolbox.forms.value?.materials ?? [];
  return (
    <>
      <MaterialMenu label="Made of" materials={materials} value={material} onChange={onMaterial} />
      <SegmentedControl
        label="A click will"
        choices={CHANGES}
        value={change.value}
        onChange={(chosen) => (change.value = chosen)}
      />
      <UsualMaterials
        materials={materials}
        value={table.view.value?.board.materials ?? null}
        onChange={(usual) => void table.send({ do: "set_materials", materials: usual })}
      />
    </>
  );
}
