// Browsers may forbid storage or run out of it. The page then keeps working without it.

export type StorageKind = "localStorage" | "sessionStorage";

export function readStored(storage: StorageKind, key: string): unknown {
  try {
    return JSON.parse(globalThis[storage].getItem(`hexfront.1.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function writeStored(storage: StorageKind, key: string, value: unknown): void {
  try {
    globalThis[storage].setItem(`hexfront.1.${key}`, JSON.stringify(value));
  } catch {
    // The page works without storage, so the value is just not kept.
  }
}
