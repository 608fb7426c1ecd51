import "../styles/log.css";
import "../styles/readouts.css";
import { render } from "preact";
import { sheetEditors } from "../abilities/sheet-abilities";
import { GeneratedFields } from "../forms/generated-fields";
import type { SheetPage } from "../net/generated";

const page: SheetPage = JSON.parse(document.getElementById("generated-form")?.textContent ?? "");
const place = document.getElementById("generated");
const hiddenInput = place?.closest("form")?.elements.namedItem(page.field);

if (place && hiddenInput instanceof HTMLInputElement) {
  const link = place.dataset.table ?? "";
  const csrf = document.querySelector<HTMLInputElement>("[name=csrfmiddlewaretoken]")?.value ?? "";
  place.replaceChildren();
  render(
    <GeneratedFields
      page={page}
      seat={{ link, csrf }}
      hiddenInput={hiddenInput}
      editorsFor={(sheet) => sheetEditors(link, sheet)}
    />,
    place,
  );
  document.querySelector("form .error")?.scrollIntoView({ block: "center" });
}
