import { useEffect, useState } from "preact/hooks";
import type { EncounterInfo } from "./generated";
import { fetchOnce, submitOnce } from "./repeats";
import { DISK_FULL } from "./statuses";

/** The JSON at an address, fetched again whenever `version` changes. Null until it has first come. */
export function useFetched<T>(address: string, version: unknown): T | null {
  const [value, setValue] = useState<T | null>(null);
  useEffect(() => {
    if (version === null) return;
    const lifetime = new AbortController();
    fetch(address, { signal: lifetime.signal })
      .then(async (response) => response.ok && setValue(await response.json()))
      // The table's own banner tells of a lost connection, and `version` changes once it is back.
      .catch(() => {});
    return () => lifetime.abort();
  }, [address, version]);
  return value;
}

/** Post and stay on this page. Resolves to why it failed, or null. */
export async function post(
  address: string,
  encounter: EncounterInfo | null,
  fields = {},
): Promise<string | null> {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: encounter?.csrf ?? "" });
  try {
    const response = await fetchOnce(address, { method: "POST", body, redirect: "manual" });
    if (response.ok || response.type === "opaqueredirect") return null;
    return [409, DISK_FULL].includes(response.status)
      ? await response.text()
      : "That did not work. Load the page again.";
  } catch {
    return "The server is not answering. Try again.";
  }
}

/** Post to one of the campaign's pages, and go where it leads. */
export function postAndNavigate(
  address: string,
  { csrf }: { csrf: string },
  fields: Record<string, string> = {},
): void {
  const form = Object.assign(document.createElement("form"), { method: "post", action: address });
  for (const [name, value] of Object.entries({ ...fields, csrfmiddlewaretoken: csrf })) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  submitOnce(form);
}
