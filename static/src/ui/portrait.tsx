import { CRACK, coloursOf, STATE_LOOKS, silhouetteUrl, stateText } from "../board/looks";
import { cornersOfSide, sideLook } from "../board/sides";
import type { Look } from "../net/generated";
import { SvgIcon } from "./icon";

const MOST_FIGURES = 3;

/** A unit's token, for a panel. Its size is its CSS `width`. It is decoration: name the unit beside it. */
export function Portrait({ unit }: { unit: { side: string; picture: string; look: Look } }) {
  const { side, picture, look } = unit;
  const state = look.state && STATE_LOOKS[look.state];
  const { rim, face } = coloursOf(side, look);
  const corners = cornersOfSide(sideLook(side), 50, "pointy").map(({ x, y }) => `${50 + x}% ${50 + y}%`);
  const style = {
    "--rim": rim,
    "--face": face,
    "--shape": corners.length ? `polygon(${corners.join()})` : "circle(50%)",
    "--badge": state?.badge,
    "--opacity": state?.opacity,
    "--tilt": state ? `${state.tilt}rad` : undefined,
  };
  const figures = picture ? 1 : Math.max(1, Math.min(MOST_FIGURES, look.figures));
  const kind = picture ? "picture" : state?.isPale ? "silhouette dark" : "silhouette";
  return (
    <span
      class="portrait"
      style={style}
      data-state={look.state ?? undefined}
      title={stateText(look) || undefined}
      aria-hidden="true"
    >
      <span class={figures > 1 ? "face crowd" : "face"}>
        {Array.from({ length: figures }, (_, index) => (
          <img key={index} class={kind} src={picture || silhouetteUrl(look.silhouette)} alt="" />
        ))}
        {state?.isCracked && (
          <svg class="crack" viewBox="-1 -1 2 2" aria-hidden="true">
            <path d={CRACK} />
          </svg>
        )}
      </span>
      {state && (
        <span class="state" data-rounds={look.rounds_left ?? undefined}>
          {look.rounds_left === null && <SvgIcon icon={state.icon} />}
        </span>
      )}
    </span>
  );
}
