import { useEffect, useRef } from "preact/hooks";
import type { BelongingsChanged, SheetChange } from "../net/generated";
import { fetchOnce } from "../net/repeats";
import { DISK_FULL } from "../net/statuses";

/** Resolves to why the change was refused, or to null. */
export type Change = (change: SheetChange) => Promise<string | null>;

/** Resolves to the server's answer, or to why there was none. It is sent even if the page is being left. */
export async function postChange(
  address: string,
  csrf: string,
  change: SheetChange,
): Promise<BelongingsChanged | string> {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
  try {
    const response = await fetchOnce(address, {
      method: "POST",
      headers,
      body: JSON.stringify(change),
      keepalive: true,
    });
    if (response.ok) return await response.json();
    if (response.status === DISK_FULL) return "Not saved: the server's disk is full.";
    return response.status === 404
      ? "Not saved: this sheet is no longer yours to change."
      : "Not saved. Load the page again.";
  } catch {
    return "Not saved: the server is not answering. Try again.";
  }
}

/** Calls the latest `leave` when the component goes, or the page does. */
export function useLeaving(leave: () => void): void {
  const latest = useRef(leave);
  latest.current = leave;
  useEffect(() => {
    const call = () => latest.current();
    addEventListener("pagehide", call);
    return () => {
      removeEventListener("pagehide", call);
      call();
    };
  }, []);
}
