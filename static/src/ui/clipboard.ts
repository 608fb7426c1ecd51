/** Copy a field's text. Plain HTTP on a LAN has no clipboard API, so this falls back to `execCommand`. */
export async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** A button with `data-copy` copies the field beside it, and says so. */
export function wireCopyButtons(): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-copy]")) {
    const [field, word] = [button.parentElement?.querySelector("input"), button.querySelector("[aria-live]")];
    if (!field || !word) continue;
    button.addEventListener("click", async () => {
      word.textContent = (await copyFrom(field)) ? "Copied" : "Selected";
      setTimeout(() => word.replaceChildren("Copy"), 2000);
    });
  }
}
