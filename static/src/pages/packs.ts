import "../imports/packs.css";
import { drawIcons } from "../site/icons";

/** Ask the server for the page as the form now stands, and take its `data-live` parts. Focus stays put. */
function followChanges(form: HTMLFormElement): void {
  let latest = new AbortController();
  form.addEventListener("change", async () => {
    latest.abort();
    latest = new AbortController();
    const body = new FormData(form);
    body.set("preview", "");
    try {
      const response = await fetch(form.action, { method: "POST", body, signal: latest.signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const [fresh, shown] = [page.querySelectorAll("[data-live]"), form.querySelectorAll("[data-live]")];
      if (fresh.length !== shown.length) return;
      for (const [index, part] of shown.entries()) {
        if (part.textContent !== fresh[index]?.textContent)
          part.replaceChildren(...(fresh[index]?.childNodes ?? []));
      }
      drawIcons();
    } catch {
      // The preview is out of date until the next change, but saving does not depend on it.
    }
  });
}

/** The server drops a request that is far too large, so the page checks first. */
function guardSize(input: HTMLInputElement): void {
  const most = Number(input.dataset.mostBytes);
  input.addEventListener("change", () => {
    const isTooLarge = (input.files?.[0]?.size ?? 0) > most;
    input.setCustomValidity(isTooLarge ? `This file may be at most ${most / 2 ** 20} MB.` : "");
    input.reportValidity();
  });
}

document.querySelectorAll<HTMLFormElement>("form[data-npc-builder]").forEach(followChanges);
document.querySelectorAll<HTMLInputElement>("input[data-most-bytes]").forEach(guardSize);
