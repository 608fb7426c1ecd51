import type { IconNode } from "lucide";
import { h } from "preact";
import { ICONS } from "../board/icons";
import type { Icon } from "../net/generated";

/** An icon, by the server's name for it or straight from lucide. It is decoration: label what holds it. */
export function SvgIcon({ icon }: { icon: Icon | IconNode }) {
  const shapes = typeof icon === "string" ? ICONS[icon] : icon;
  return (
    <svg class="svg-icon" viewBox="0 0 24 24" aria-hidden="true">
      {shapes.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface IconButtonProps {
  icon: Icon | IconNode;
  label: string;
  onClick(): void;
  pressed?: boolean;
  expanded?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, pressed, expanded, disabled }: IconButtonProps) {
  return (
    <button
      type="button"
      class="quiet icon"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      disabled={disabled}
      onClick={onClick}
    >
      <SvgIcon icon={icon} />
    </button>
  );
}
