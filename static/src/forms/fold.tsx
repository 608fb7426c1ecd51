import { Trash } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { titled } from "../ui/format";
import { IconButton } from "../ui/icon";
import type { FieldError } from "./field-error";
import { type FieldKind, isFormValues } from "./schema";

interface FoldProps {
  label: string;
  summary: string;
  /** An error that is somewhere inside it, which opens it. */
  error: FieldError | null;
  onRemove?(): void;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** One line that opens into fields. */
export function Fold({ label, summary, error, onRemove, startsOpen, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen ?? false);
  useEffect(() => {
    if (error) setOpen(true);
  }, [error?.message, String(error?.path), error?.isLive]);
  return (
    <div class="group full">
      <details class="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <span>{label}</span>
          <span class="note grow">{summary}</span>
        </summary>
        {open && <div class="fields">{children}</div>}
      </details>
      {onRemove && <IconButton icon={Trash} label={`Remove ${label}`} onClick={onRemove} />}
    </div>
  );
}

/** What a folded value holds, in a few words. */
export function summaryOf(kind: FieldKind, value: unknown): string {
  if (Array.isArray(value)) return value.map(nameOf).filter(Boolean).join(", ") || String(value.length || "");
  if (!isFormValues(value)) return kind === "text" ? String(value ?? "").slice(0, 200) : "";
  const keys = Object.keys(value).filter((key) => kind === "dictionary" || value[key] === true);
  return nameOf(value) || keys.map(titled).join(", ");
}

export function nameOf(value: unknown): string {
  if (typeof value !== "object") return String(value);
  return isFormValues(value) && typeof value.name === "string" ? value.name : "";
}
