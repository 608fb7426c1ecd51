/** Why a file cannot be sent, or "". The server drops a request that is far too large, so the page checks first. */
export function tooLarge(file: File | undefined, maxBytes: number): string {
  if (!file || file.size <= maxBytes) return "";
  return `This file is ${(file.size / 2 ** 20).toFixed(1)} MB. A picture may be ${maxBytes / 2 ** 20} MB at most.`;
}

/** A browser forgets a chosen file when the server refuses its form, so an empty field is caught before that. */
export function checkFormsWithFiles(): void {
  for (const input of document.querySelectorAll<HTMLInputElement>("form[novalidate] input[type=file]")) {
    input.form?.addEventListener(
      "submit",
      (event) => {
        const empty = input.form?.querySelector<HTMLInputElement>("[name][required]:invalid");
        if (!input.value || !empty) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        empty.reportValidity();
      },
      { capture: true },
    );
  }
}

/** A file field with `data-max-bytes` rejects a larger file, and shows an error beside it. */
export function guardFileFields(): void {
  for (const input of document.querySelectorAll<HTMLInputElement>("input[data-max-bytes]")) {
    input.addEventListener("change", () => {
      const problem = tooLarge(input.files?.[0], Number(input.dataset.maxBytes));
      const id = `${input.id}_error`;
      document.getElementById(id)?.remove();
      input.ariaInvalid = String(problem !== "");
      if (!problem) return;
      input.value = "";
      const message = { id, className: "error", role: "alert", textContent: problem };
      input.parentElement?.append(Object.assign(document.createElement("p"), message));
    });
  }
}
