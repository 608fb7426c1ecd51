import { readStored, writeStored } from "../net/storage";

/** Lets the picture of a file field be cropped, and brings it back when the server refuses the form. */
export function cropPictureField(field: HTMLElement): void {
  const input = field.querySelector<HTMLInputElement>("input[type=file]");
  const place = field.querySelector<HTMLElement>(".crop");
  const saved = field.querySelector<HTMLImageElement>("img.preview");
  if (!input || !place) return;
  const key = `portrait.${location.pathname}`;
  let cropped: (() => string) | null = null;
  let latest = "";

  const show = async (address: string) => {
    [cropped, latest] = [null, address];
    place.replaceChildren();
    field.classList.remove("is-cropping");
    const picture = Object.assign(new Image(), { src: address });
    try {
      await picture.decode();
      const { showCropper } = await import("./cropper");
      const framed = latest === address ? await showCropper(place, picture) : null;
      if (latest !== address) return;
      cropped = framed;
      field.classList.add("is-cropping");
    } catch {
      // The file is then sent as it is, and the server says what is wrong with it.
    }
  };
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    void show(file ? URL.createObjectURL(file) : "");
  });
  field.querySelector("[data-crop-saved]")?.addEventListener("click", () => saved && show(saved.src));
  field.querySelector("[data-crop-cancel]")?.addEventListener("click", () => {
    input.value = "";
    void show("");
  });
  input.form?.addEventListener("submit", () => {
    const picture = cropped?.() ?? null;
    writeStored("sessionStorage", key, picture);
    if (picture === null) return;
    const bytes = Uint8Array.from(atob(picture.slice(picture.indexOf(",") + 1)), (each) =>
      each.charCodeAt(0),
    );
    const files = new DataTransfer();
    files.items.add(new File([bytes], "portrait.png", { type: "image/png" }));
    input.files = files.files;
  });

  const [sent, lost] = [readStored("sessionStorage", key), field.querySelector("[data-picture-lost]")];
  if (lost && typeof sent === "string") void show(sent).then(() => cropped && lost.remove());
  else writeStored("sessionStorage", key, null);
}
