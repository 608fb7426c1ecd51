import { render } from "preact";
import { GeneratedFields } from "../forms/generated-fields";
import type { SheetPage } from "../net/generated";

const page: SheetPage = JSON.parse(document.getElementById("generated-form")?.textContent ?? "");
const place = document.getElementById("generated");
const hiddenInput = place?.closest("form")?.elements.namedItem(page.field);

if (place && hiddenInput instanceof HTMLInputElement) {
  place.replaceChildren();
  render(<GeneratedFields page={page} hiddenInput={hiddenInput} />, place);
  document.querySelector("form .error")?.scrollIntoView({ block: "center" });
}
