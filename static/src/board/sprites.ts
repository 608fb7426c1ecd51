/** A cache of small pictures by key. Past a budget of pixels, the least recently used are dropped. */
export class SpriteCache<T extends { width: number; height: number } = HTMLCanvasElement> {
  private readonly kept = new Map<string, T>();
  private pixels = 0;

  constructor(private readonly budget: number) {}

  get(key: string, draw: () => T): T {
    const found = this.kept.get(key);
    const sprite = found ?? draw();
    if (!found) this.pixels += sprite.width * sprite.height;
    // A Map iterates in order of insertion, so putting it back marks it as the newest.
    this.kept.delete(key);
    for (const [oldKey, old] of this.pixels > this.budget ? this.kept : []) {
      this.kept.delete(oldKey);
      this.pixels -= old.width * old.height;
      if (this.pixels <= this.budget) break;
    }
    this.kept.set(key, sprite);
    return sprite;
  }
}
