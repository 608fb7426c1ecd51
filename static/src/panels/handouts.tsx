import { Eye, EyeOff, Image } from "lucide";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { HandoutView } from "../net/generated";
import { post } from "../net/requests";
import { useParty } from "../table/party";
import { useSeatState } from "../table/seat-state";
import { IconButton, SvgIcon } from "../ui/icon";
import { Popover } from "./popover";

/** Lists the handouts that the group is shown. A GM also sees the rest, and can show them. */
export function Handouts({ handouts }: { handouts: HandoutView[] }) {
  return (
    <div class="handouts">
      {handouts.map((handout) => (
        <Handout key={handout.id} handout={handout} />
      ))}
    </div>
  );
}

function Handout({ handout: { name, text, picture, shown, switch: address } }: { handout: HandoutView }) {
  const { table } = useSeatState();
  const toggle = async (at: string) =>
    table.refuse(await post(at, table.boot.encounter, shown ? {} : { shown: "yes" }));
  return (
    <article class={shown ? "handout" : "handout not-shown"} aria-label={name}>
      <div class="row">
        <h2 class="grow">{name}</h2>
        {address && (
          <button type="button" class="small" onClick={() => void toggle(address)}>
            <SvgIcon icon={shown ? EyeOff : Eye} />
            {shown ? "Put away" : "Show the group"}
          </button>
        )}
      </div>
      {shown && picture && (
        <a href={picture} target="_blank" rel="noopener" title="Open at full size">
          <img src={picture} alt={name} />
        </a>
      )}
      {shown && text && <p class="prose">{text}</p>}
    </article>
  );
}

/** The top bar's handouts button. It opens by itself when the GM or an event shows something new. */
export function HandoutButton() {
  const { layout, table } = useSeatState();
  const party = useParty();
  const byEvents = table.view.value?.handouts;
  const handouts = useMemo(
    () =>
      party &&
      byEvents && [
        ...byEvents
          .map((each, index) => ({
            text: "",
            picture: "",
            ...each,
            id: -1 - index,
            shown: true,
            switch: null,
          }))
          .reverse(),
        ...party.handouts,
      ],
    [party, byEvents],
  );
  const known = useRef<number[] | null>(null);
  useEffect(() => {
    if (!handouts) return;
    const [before, now] = [known.current, handouts.filter((each) => each.shown).map((each) => each.id)];
    known.current = now;
    // A GM needs no telling of one that they showed by hand.
    const isNew = (id: number) => !before?.includes(id) && (id < 0 || !table.isGm);
    if (before && now.some(isNew)) layout.popup.value = "handouts";
  }, [handouts, layout, table]);
  if (!handouts?.length) return null;
  const isOpen = layout.popup.value === "handouts";
  return (
    <>
      <IconButton
        icon={Image}
        label="Handouts"
        expanded={isOpen}
        onClick={() => layout.togglePopup("handouts")}
      />
      {isOpen && (
        <Popover classes="dropdown handouts-menu" label="Handouts">
          <Handouts handouts={handouts} />
          <button type="button" class="handouts-close" onClick={() => layout.togglePopup("handouts")}>
            Close
          </button>
        </Popover>
      )}
    </>
  );
}
