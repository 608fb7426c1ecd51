/** Keeps one character's result in step with what is chosen. The server works it out. */
export function followChoices(section: HTMLElement): void {
  const form = section.closest("form");
  const result = section.querySelector(".rest-result");
  if (!form || !result) return;
  const entry = section.dataset.entry ?? "";
  const options = [...section.querySelectorAll<HTMLInputElement>("input[data-least]")];
  let asking = new AbortController();

  const disableUnmet = () => {
    for (const option of options) {
      const needed = options.find((other) => other.name === option.dataset.needs);
      option.disabled = needed !== undefined && (needed.disabled || !times(needed));
    }
  };

  const preview = async () => {
    disableUnmet();
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    const body = new URLSearchParams({ preview: entry, who: entry });
    for (const [name, value] of new FormData(form)) {
      const isShared = name === "kind" || name === "csrfmiddlewaretoken";
      if (isShared || name === `seen-${entry}` || name.startsWith(`${entry}-`)) body.set(name, String(value));
    }
    try {
      const response = await fetch(location.href, { method: "POST", body, signal });
      if (response.ok) result.innerHTML = await response.text();
      else result.textContent = "The result cannot be shown. Load the page again.";
    } catch {
      if (!signal.aborted) result.textContent = "The server is not answering, so the result cannot be shown.";
    }
  };

  disableUnmet();
  for (const option of options) option.addEventListener("input", preview);
  for (const button of section.querySelectorAll<HTMLElement>("[data-set]")) {
    button.addEventListener("click", () => {
      for (const option of options) setTimes(option, option.dataset[button.dataset.set ?? ""] ?? "0");
      preview();
    });
  }
}

/** What the whole party does together, such as how long it rests, is copied to each character. */
export function shareChoices(options: HTMLInputElement[]): void {
  for (const changed of options) {
    changed.addEventListener("change", () => {
      for (const other of options) {
        if (other === changed || other.dataset.shared !== changed.dataset.shared) continue;
        setTimes(other, String(times(changed)));
        other.dispatchEvent(new Event("input"));
      }
    });
  }
}

function times(option: HTMLInputElement): number {
  return Number(option.type === "checkbox" ? option.checked : option.value);
}

function setTimes(option: HTMLInputElement, value: string): void {
  if (option.type === "checkbox") option.checked = value !== "0";
  else option.value = value;
}
