/**
 * Back may show a page from the browser's memory, whatever its headers said. If the visitor has lost access to it
 * meanwhile, it is loaded again.
 */
export function checkAccessWhenRestored(): void {
  addEventListener("pageshow", async ({ persisted }) => {
    if (!persisted) return;
    const response = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => null);
    if (response?.type === "opaqueredirect" || response?.status === 404) location.reload();
  });
}
