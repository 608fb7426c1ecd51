import "../styles/log.css";
import { render } from "preact";
import { sheetEditors } from "../abilities/sheet-abilities";
import { GeneratedFields } from "../forms/generated-fields";
import type { SheetPage } from "../net/generated";

const page: SheetPage = JSON.parse(document.getElementById("generated-form")?.textContent ?? "");
const place = document.getElementById("generated");
const hiddenInput = place?.closest("form")?.elements.namedItem(page.field);

if (place && hiddenInput instanceof HTMLInputElement) {
  place.replaceChildren();
  render(
    <GeneratedFields
      page={page}
      hiddenInput={hiddenInput}
      editorsFor={(sheet) => sheetEditors(place.dataset.table ?? "", sheet)}
    />,
    place,
  );
  document.querySelector("form .error")?.scrollIntoView({ block: "center" });
}
