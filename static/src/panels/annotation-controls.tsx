// The settings that the pen and the templates share.
import { Eye, EyeOff } from "lucide";
import type { Tone } from "../net/generated";
import { SvgIcon } from "../ui/icon";

const COLOURS: [Tone, string][] = [
  ["warn", "Yellow"],
  ["danger", "Red"],
  ["good", "Green"],
  ["info", "Blue"],
];

export function Swatches({ tone, choose }: { tone: Tone | null; choose(tone: Tone): void }) {
  return (
    <>
      {COLOURS.map(([each, name]) => (
        <button
          key={each}
          type="button"
          class="quiet icon"
          title={name}
          aria-label={name}
          aria-pressed={tone === each}
          onClick={() => choose(each)}
        >
          <span class={`swatch tone-${each}`} />
        </button>
      ))}
    </>
  );
}

export function VisibilityToggle({ isOpen, toggle }: { isOpen: boolean; toggle(): void }) {
  return (
    <button type="button" class="small" title="Who sees it" onClick={toggle}>
      <SvgIcon icon={isOpen ? Eye : EyeOff} />
      {isOpen ? "Everyone" : "GM only"}
    </button>
  );
}
