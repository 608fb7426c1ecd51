/** A picture that fails to load is asked for again, less and less often, for as long as it is wanted. */

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

function retryLater(image: HTMLImageElement, signal?: AbortSignal): void {
  const { src, isConnected } = image;
  // A `blob:` or `data:` picture would fail in the same way again.
  if (!src.startsWith("http")) return;
  // Each try has an address of its own, because WebKit does not ask again for one that has failed.
  const next = new URL(src);
  const retries = Number(next.searchParams.get("retry"));
  next.searchParams.set("retry", String(retries + 1));
  setTimeout(
    () => {
      if (image.src === src && image.isConnected === isConnected && !signal?.aborted) image.src = next.href;
    },
    Math.min(FIRST_WAIT_MS * 2 ** retries, LONGEST_WAIT_MS),
  );
}

/** For a picture that is drawn on a canvas. It is tried until it loads or `signal` aborts. */
export function loadPicture(url: string, signal: AbortSignal, loaded: () => void): HTMLImageElement {
  const image = new Image();
  image.addEventListener("load", loaded, { signal });
  image.addEventListener("error", () => retryLater(image, signal), { signal });
  image.src = url;
  return image;
}

/** For every `<img>` that the page has or will have. */
export function retryFailedPictures(): void {
  // This event does not bubble, but it can be caught on its way down.
  document.addEventListener(
    "error",
    ({ target }) => target instanceof HTMLImageElement && retryLater(target),
    {
      capture: true,
    },
  );
  for (const image of document.images) if (image.complete && !image.naturalWidth) retryLater(image);
}
