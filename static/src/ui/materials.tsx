// Choosing what scenery is made of, for the table's tools and the map editor alike.
import { useId } from "preact/hooks";
import type { MapMaterials, MaterialView } from "../net/generated";
import { titled } from "./format";

const USUAL: MapMaterials = {
  wall: "concrete",
  door: "wood",
  window: "glass",
  barricade: "wood",
  building: "concrete",
};
const KINDS = Object.keys(USUAL) as (keyof MapMaterials)[];
/** Any name that the game lacks cannot be broken, and this one says so. */
const UNBREAKABLE = "unbreakable";

interface MenuProps {
  label: string;
  materials: readonly MaterialView[];
  value: string;
  onChange(material: string): void;
  /** What no material means. By default, that the map decides. */
  blank?: string;
}

export function MaterialMenu({ label, materials, value, onChange, blank }: MenuProps) {
  const id = useId();
  const strengths = new Map(materials.map(({ name, strength }) => [name, strength]));
  const names = new Set([...strengths.keys(), blank ? "" : UNBREAKABLE, value].filter(Boolean));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">{blank ?? "The map's usual"}</option>
        {[...names].map((name) => (
          <option key={name} value={name}>
            {titled(name)}
            {name !== UNBREAKABLE && ` (${strengths.get(name) ?? "unbreakable"})`}
          </option>
        ))}
      </select>
    </div>
  );
}

interface UsualProps {
  materials: readonly MaterialView[];
  value: MapMaterials | null;
  onChange(usual: MapMaterials | null): void;
}

/** One switch makes a whole map breakable. */
export function UsualMaterials({ materials, value, onChange }: UsualProps) {
  if (!materials.some((each) => each.strength)) return null;
  return (
    <>
      <label class="check">
        <input type="checkbox" checked={!!value} onChange={() => onChange(value ? null : USUAL)} />
        Scenery on this map can be broken
      </label>
      {value ? (
        <details class="fold">
          <summary>The map's usual materials</summary>
          <div class="options">
            {KINDS.map((kind) => (
              <MaterialMenu
                key={kind}
                label={`${titled(kind)}s`}
                materials={materials}
                blank="Unbreakable"
                value={value[kind]}
                onChange={(material) => onChange({ ...value, [kind]: material })}
              />
            ))}
          </div>
        </details>
      ) : (
        <p class="note">Otherwise, only a wall or door with a material of its own can be.</p>
      )}
    </>
  );
}
