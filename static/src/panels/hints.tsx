import { useSignalEffect } from "@preact/signals";
import { Lightbulb, X } from "lucide";
import { type SeatState, useSeatState } from "../table/seat-state";
import { IconButton, SvgIcon } from "../ui/icon";
import { preference } from "../ui/preferences";

// Each hint is hidden permanently once the player has followed it.
const learnt = {
  move: preference("hint.move", false),
  attack: preference("hint.attack", false),
  confirm: preference("hint.confirm", false),
  log: preference("hint.log", false),
};

function hintFor({ aiming, table, selection, layout }: SeatState): string | null {
  const awaited = table.awaited.value;
  const [offer, touch] = [aiming.offer.value, layout.touch];
  if ((awaited !== "turn" && awaited !== "choice") || !selection.unit.value) return null;
  if (aiming.suspended.value) return null;
  if (aiming.isChosen.value) {
    if (learnt.confirm.value || offer?.group !== "attack" || aiming.pinned.value) return null;
    return `${touch ? "Tap" : "Click"} a target to see the odds, and again to attack.`;
  }
  if (aiming.pinned.value) return null;
  if (offer && !learnt.move.value && !learnt.attack.value) {
    return `${touch ? "Tap an outlined hex twice" : "Click an outlined hex"} to move, or pick a weapon.`;
  }
  const armed = aiming.offers.value.some((each) => each.group === "attack" && each.refused === null);
  if (armed && !learnt.attack.value) return "Pick a weapon, and each target shows your chance to hit.";
  if (learnt.attack.value && !learnt.log.value)
    return "Open a line in the log to see its dice. End your turn when done.";
  return null;
}

export function Hint() {
  const state = useSeatState();
  useSignalEffect(() => {
    const done = state.aiming.lastDone.value;
    if (done?.aim === "path") learnt.move.value = true;
    if (done?.group === "attack") learnt.attack.value = learnt.confirm.value = true;
  });
  useSignalEffect(() => {
    if (state.ending.busy.value && learnt.attack.peek()) learnt.log.value = true;
  });
  const hint = hintFor(state);
  if (!hint) return null;
  const dismiss = () => {
    for (const each of Object.values(learnt)) each.value = true;
  };
  return (
    <div class="banner hint tone-accent">
      <SvgIcon icon={Lightbulb} />
      <p>{hint}</p>
      <IconButton icon={X} label="No more hints" onClick={dismiss} />
    </div>
  );
}
