import "../simulations/simulation.css";

const POLL_MS = 700;

/** The server draws the charts. While a simulation runs, this polls for new ones. */
async function follow(panel: HTMLElement, address: string): Promise<void> {
  let shown = "";
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      const response = await fetch(address, { redirect: "manual" });
      if (response.status >= 500) continue;
      if (response.status !== 200) return location.reload();
      const html = await response.text();
      if (html !== shown) panel.innerHTML = html;
      shown = html;
    } catch {
      // The server is unreachable. It resumes the simulation when it is back.
    }
  }
}

const panel = document.querySelector<HTMLElement>("[data-progress]");
if (panel?.dataset.progress) void follow(panel, panel.dataset.progress);
