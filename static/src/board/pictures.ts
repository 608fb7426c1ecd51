import { loadPicture } from "../net/pictures";

/** Map and token pictures by address. One that has not loaded yet is null: the board draws its own art. */
export class PictureCache {
  private readonly pictures = new Map<string, { image: HTMLImageElement; wanted: AbortController }>();

  constructor(private readonly loaded: () => void) {}

  get(url: string | undefined): HTMLImageElement | null {
    if (!url) return null;
    let image = this.pictures.get(url)?.image;
    if (!image) {
      const wanted = new AbortController();
      image = loadPicture(url, wanted.signal, this.loaded);
      this.pictures.set(url, { image, wanted });
    }
    return image.complete && image.naturalWidth ? image : null;
  }

  keepOnly(urls: ReadonlySet<string | undefined>): void {
    for (const [url, { wanted }] of this.pictures) {
      if (urls.has(url)) continue;
      wanted.abort();
      this.pictures.delete(url);
    }
  }
}
