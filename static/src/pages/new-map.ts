import "../editor/new-map.css";

const PREVIEW_AFTER = 250;

const form = document.querySelector<HTMLFormElement>(".new-map");
const image = document.querySelector<HTMLImageElement>("[data-preview]");
let timer: ReturnType<typeof setTimeout> | undefined;

function preview(): void {
  if (!form || !image) return;
  const given = new FormData(form);
  const [kind, file] = [given.get("kind"), given.get("picture")];
  const query = new URLSearchParams(
    ["kind", "seed", "columns", "rows", "orientation"].map((name) => [name, String(given.get(name))]),
  );
  const hasPicture = kind === "picture" && file instanceof File && file.size > 0;
  const address = hasPicture ? URL.createObjectURL(file) : `${image.dataset.preview}?${query}`;
  if (image.src.startsWith("blob:")) URL.revokeObjectURL(image.src);
  if (image.getAttribute("src") === address) return;
  image.classList.add("stale");
  // A size that is still being typed leaves the last preview, dimmed.
  if (hasPicture || !form.querySelector(":is([name=columns], [name=rows]):invalid")) image.src = address;
}

image?.addEventListener("load", () => image.classList.remove("stale"));
form?.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, PREVIEW_AFTER);
});
form?.querySelector("[data-reseed]")?.addEventListener("click", () => {
  const seed = form.querySelector<HTMLInputElement>("[name=seed]");
  if (seed) seed.value = String(Math.floor(Math.random() * 100_000));
  preview();
});
preview();
