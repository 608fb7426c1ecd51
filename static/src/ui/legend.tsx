import { useState } from "preact/hooks";
import type { Overlay, View } from "../net/generated";

/** The auras and lasting areas, which everyone who sees them has on their map. */
export function lastingOverlays(view: View): Overlay[] {
  return [...view.areas, ...Object.values(view.units).flatMap((unit) => unit.auras)];
}

/** Names the overlays that have a label. A `folded` legend shows only their colours until it is opened. */
export function Legend({ overlays, folded = false }: { overlays: Overlay[]; folded?: boolean }) {
  const labelled = overlays.filter((overlay) => overlay.label && overlay.hexes.length);
  const entries = [...new Map(labelled.map((overlay) => [overlay.label, overlay])).values()];
  const [unfolded, setUnfolded] = useState(false);
  if (!entries.length) return null;
  const list = (
    <ul aria-label="Legend">
      {entries.map(({ label, tone, style }) => (
        <li key={label}>
          <span class={`swatch ${style} tone-${tone}`} />
          {label}
        </li>
      ))}
    </ul>
  );
  if (!folded) return <div class="legend">{list}</div>;
  return (
    <details class="legend" open={unfolded} onToggle={(event) => setUnfolded(event.currentTarget.open)}>
      <summary>
        {entries.slice(0, 5).map(({ label, tone, style }) => (
          <span key={label} class={`swatch ${style} tone-${tone}`} />
        ))}
        Legend
      </summary>
      {list}
    </details>
  );
}
