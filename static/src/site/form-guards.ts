import { noteSent, submitOnce } from "../net/repeats";
import { keepUnsavedEdits, unsavedEdits } from "../net/unsaved";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Edits = [name: string, value: string][];

function make<K extends keyof HTMLElementTagNameMap>(tag: K, fields: Partial<HTMLElementTagNameMap[K]>) {
  return Object.assign(document.createElement(tag), fields);
}

/** Ask before something is lost. Resolves to whether the answer was `verb`. */
export function confirmed(question: string, verb: string): Promise<boolean> {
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

/** A form with `data-guarded` is not left with unsaved edits by accident, and offers them again if it was. */
export function guardUnsavedForms(): void {
  for (const [index, form] of document.querySelectorAll<HTMLFormElement>("form[data-guarded]").entries()) {
    const name = `form ${index}`;
    let isDirty = false;
    const setDirty = (dirty: boolean) => {
      isDirty = dirty;
      keepUnsavedEdits(name, dirty ? editsIn(form) : null);
    };
    const left = unsavedEdits<Edits>(name);
    // A form that was refused holds edits already.
    if (form.querySelector(".warning[role=alert]")) setDirty(true);
    else if (Array.isArray(left)) offerToRestore(form, left, () => setDirty(isDirty));
    form.addEventListener("input", () => setDirty(true));
    form.addEventListener("submit", () => setDirty(false));
    form.querySelector("[data-abandon]")?.addEventListener("click", () => setDirty(false));
    addEventListener("beforeunload", (event) => isDirty && event.preventDefault());
  }
}

function offerToRestore(form: HTMLFormElement, edits: Edits, onDiscard: () => void): void {
  const notice = make("p", { className: "warning tone-info unsaved", role: "status" });
  const button = (textContent: string, then: () => void) => {
    const onclick = () => {
      notice.remove();
      then();
    };
    return make("button", { type: "button", className: "small", textContent, onclick });
  };
  notice.append(
    make("span", { className: "grow", textContent: "You left this form with changes that were not saved." }),
    button("Restore them", () => restore(form, edits)),
    button("Discard them", onDiscard),
  );
  form.prepend(notice);
}

/** Hidden fields count, since they say which version the edits were made to. */
function keptFields(form: HTMLFormElement): Field[] {
  return [...form.querySelectorAll<Field>("input[name], select[name], textarea[name]")].filter(
    (field) =>
      field.name !== "csrfmiddlewaretoken" &&
      !["file", "password"].includes(field.type) &&
      !field.closest("#generated"),
  );
}

function isTickable(field: Field): field is HTMLInputElement {
  return field.type === "checkbox" || field.type === "radio";
}

function editsIn(form: HTMLFormElement): Edits {
  return keptFields(form).flatMap(
    (field): Edits => (isTickable(field) && !field.checked ? [] : [[field.name, field.value]]),
  );
}

/** A part of the form that draws itself from a hidden field hears "restore" there. */
function restore(form: HTMLFormElement, edits: Edits): void {
  for (const field of keptFields(form)) {
    const values = edits.flatMap(([name, value]) => (name === field.name ? [value] : []));
    if (isTickable(field)) field.checked = values.includes(field.value);
    else field.value = values[0] ?? field.value;
    field.dispatchEvent(new Event("restore"));
  }
  form.dispatchEvent(new Event("input"));
}
