// Browsers may forbid storage or run out of it. The page then works on without remembering.

export type Shelf = "localStorage" | "sessionStorage";

export function recall(shelf: Shelf, key: string): unknown {
  try {
    return JSON.parse(globalThis[shelf].getItem(`hexfront.1.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(shelf: Shelf, key: string, value: unknown): void {
  try {
    globalThis[shelf].setItem(`hexfront.1.${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
