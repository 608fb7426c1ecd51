import { noteSent, submitOnce } from "../net/repeats";

/** Ask before something is lost. Resolves to whether the answer was `verb`. */
export function confirmed(question: string, verb: string): Promise<boolean> {
  const make = <K extends keyof HTMLElementTagNameMap>(tag: K, fields: Partial<HTMLElementTagNameMap[K]>) =>
    Object.assign(document.createElement(tag), fields);
  const dialog = make("dialog", { className: "panel question", ariaLabel: question });
  const form = make("form", { method: "dialog", className: "row" });
  form.append(
    make("button", { textContent: "Cancel", value: "" }),
    make("button", { textContent: verb, value: "yes", className: "caution" }),
  );
  dialog.append(make("p", { textContent: question }), form);
  document.body.append(dialog);
  noteSent();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** A form with `data-confirm` asks that question first, and repeats its button's word as the answer. */
export function askBeforeSubmitting(): void {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.confirm) return;
    event.preventDefault();
    if (await confirmed(form.dataset.confirm, event.submitter?.textContent?.trim() || "Yes"))
      submitOnce(form);
  });
}

/** A form with `data-guarded` is not left with unsaved edits by accident. */
export function guardUnsavedForms(): void {
  for (const form of document.querySelectorAll<HTMLFormElement>("form[data-guarded]")) {
    // A form that was refused holds edits already.
    let isDirty = form.querySelector(".warning[role=alert]") !== null;
    form.addEventListener("input", () => (isDirty = true));
    form.addEventListener("submit", () => (isDirty = false));
    form.querySelector("[data-abandon]")?.addEventListener("click", () => (isDirty = false));
    addEventListener("beforeunload", (event) => isDirty && event.preventDefault());
  }
}
