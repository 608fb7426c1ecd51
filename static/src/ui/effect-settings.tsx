import { Volume2, VolumeX } from "lucide";
import { SvgIcon } from "./icon";
import { animations, sounds, volume } from "./preferences";
import type { SoundName } from "./sound/recipes";
import { playSound, wake } from "./sound/speaker";

async function playSample(): Promise<void> {
  await wake();
  const sample: SoundName = sounds.peek() === "all" ? "dice" : "awaited";
  playSound(sample);
}

/** `hasTurns` is for a seat that the table can wait for. */
export function EffectSettings({ hasTurns = false }: { hasTurns?: boolean }) {
  const choice = sounds.value === "turn" && !hasTurns ? "none" : sounds.value;
  return (
    <fieldset class="effect-settings" aria-label="Sound and animations">
      <label>
        <span>Sound</span>
        <select
          value={choice}
          onChange={({ currentTarget }) => {
            sounds.value = currentTarget.value;
            void playSample();
          }}
        >
          <option value="none">Off</option>
          {hasTurns && <option value="turn">Only my turn</option>}
          <option value="all">On</option>
        </select>
      </label>
      <label>
        <span>Volume</span>
        <input
          type="range"
          min={5}
          max={100}
          step={5}
          value={volume.value}
          disabled={choice === "none"}
          onInput={({ currentTarget }) => (volume.value = currentTarget.valueAsNumber)}
          onChange={playSample}
        />
      </label>
      <label>
        <span>Animations</span>
        <input
          type="checkbox"
          checked={animations.value}
          onChange={({ currentTarget }) => (animations.value = currentTarget.checked)}
        />
      </label>
    </fieldset>
  );
}

/** The same settings behind a button, for a page with no menu. */
export function EffectSettingsButton() {
  return (
    <details class="effect-menu">
      <summary class="button quiet icon" aria-label="Sound and animations" title="Sound and animations">
        <SvgIcon icon={sounds.value === "all" ? Volume2 : VolumeX} />
      </summary>
      <div class="panel">
        <EffectSettings />
      </div>
    </details>
  );
}
