// What walls and doors are made of, and the map's usual materials.
import { useSignal } from "@preact/signals";
import { sideKey } from "../board/wall-stroke";
import { MaterialMenu, UsualMaterials } from "../ui/materials";
import { useEditorState, useMapClick } from "./editor-state";
import { withBoard } from "./map-draft";

export function MapMaterialsField() {
  const { history, boot } = useEditorState();
  return (
    <UsualMaterials
      materials={boot.materials}
      value={history.draft.value.board.materials ?? null}
      onChange={(materials) => history.edit("materials", (draft) => withBoard(draft, { materials }))}
    />
  );
}

export function EdgeMaterialField() {
  const { toolbox, boot } = useEditorState();
  const { edgeDetails } = toolbox;
  const choose = (material: string) => {
    const { material: _, ...others } = edgeDetails.value;
    edgeDetails.value = material ? { ...others, material } : others;
  };
  const material = edgeDetails.value.material ?? "";
  const remakes = useSignal(false);
  return (
    <>
      <MaterialMenu label="Made of" materials={boot.materials} value={material} onChange={choose} />
      <label class="check">
        <input type="checkbox" checked={remakes.value} onChange={() => (remakes.value = !remakes.value)} />A
        click only sets the material of what is there
      </label>
      {remakes.value && <Remaking material={material} />}
    </>
  );
}

/** A door keeps its kind and its lock. */
function Remaking({ material }: { material: string }) {
  const { history } = useEditorState();
  useMapClick((side) => {
    const { edges } = history.draft.value.board;
    const old = edges.find((edge) => sideKey(edge) === sideKey(side));
    if (!old || (old.material ?? "") === material) return;
    const { material: _, ...bare } = old;
    const remade = edges.map((edge) => (edge === old ? { ...bare, ...(material && { material }) } : edge));
    history.edit("material", (draft) => withBoard(draft, { edges: remade }));
  });
  return null;
}
