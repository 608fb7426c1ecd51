/** Map and token pictures by address. One that is loading, or that failed, is null: the board draws its own art. */
export class PictureCache {
  private readonly images = new Map<string, HTMLImageElement>();

  constructor(private readonly loaded: () => void) {}

  get(url: string | undefined): HTMLImageElement | null {
    if (!url) return null;
    let image = this.images.get(url);
    if (!image) {
      image = new Image();
      image.onload = this.loaded;
      image.src = url;
      this.images.set(url, image);
    }
    return image.complete && image.naturalWidth ? image : null;
  }

  keepOnly(urls: ReadonlySet<string | undefined>): void {
    for (const url of this.images.keys()) if (!urls.has(url)) this.images.delete(url);
  }
}
