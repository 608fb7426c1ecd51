/** A picture that fails to load is asked for again, less and less often, for as long as it is wanted. */

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

const failures = new WeakMap<HTMLImageElement, { url: string; count: number }>();

function retryLater(image: HTMLImageElement): void {
  const { src: url, isConnected } = image;
  // A `blob:` or `data:` picture would fail in the same way again.
  if (!url.startsWith("http")) return;
  const before = failures.get(image);
  const failure = { url, count: before?.url === url ? before.count + 1 : 0 };
  failures.set(image, failure);
  setTimeout(
    () => {
      const isWanted = image.src === url && image.isConnected === isConnected;
      if (isWanted && failures.get(image) === failure) image.src = url;
    },
    Math.min(FIRST_WAIT_MS * 2 ** failure.count, LONGEST_WAIT_MS),
  );
}

/** For a picture that is drawn on a canvas. It is tried until it loads or `signal` aborts. */
export function loadPicture(url: string, signal: AbortSignal, loaded: () => void): HTMLImageElement {
  const image = new Image();
  image.addEventListener("load", loaded, { signal });
  image.addEventListener("error", () => retryLater(image), { signal });
  signal.addEventListener("abort", () => failures.delete(image));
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
