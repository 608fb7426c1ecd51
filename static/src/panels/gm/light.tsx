import type { UnitView, View } from "../../net/generated";
import { useSeatState } from "../../table/seat-state";
import { LightControls } from "../../ui/light-controls";

const TORCH = 4;

export function LightTool({ view }: { view: View }) {
  const { table, toolbox } = useSeatState();
  const { board, fog } = view;
  const party = Object.values(view.units).filter((unit) => unit.side === "players" && !unit.defeated);
  const giveLights = () => table.send({ do: "edit_units", units: party.map(({ id }) => id), light: TORCH });
  return (
    <>
      <LightControls
        board={board}
        brush={toolbox.lampBrush}
        setLighting={(lighting) =>
          lighting !== board.lighting && table.send({ do: "switch_lights", lighting })
        }
        switchLamps={(lamps) => void table.send({ do: "switch_lights", lamps })}
      />
      {fog.mode === "off" && board.lighting !== "dark" && (
        <p class="note">Choosing Dark also turns on fog by sight.</p>
      )}
      {fog.mode !== "sight" && board.lighting === "dark" && (
        <>
          <p class="error">Without fog by sight, the darkness hides nothing. It only makes shots harder.</p>
          <button type="button" onClick={() => void table.send({ do: "configure", fog: "sight" })}>
            Use fog by sight
          </button>
        </>
      )}
      {board.lighting !== "lit" && party.length > 0 && !party.some(hasLight) && (
        <button type="button" onClick={giveLights}>
          Give the party lights
        </button>
      )}
      <p class="note">
        A sheet keeps a carried light and dark sight. For this fight alone, set them with Edit on a unit.
      </p>
    </>
  );
}

function hasLight(unit: UnitView): boolean {
  return unit.card.badges.some(({ icon }) => icon === "light");
}
