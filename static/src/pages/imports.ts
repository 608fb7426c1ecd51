import "../imports/imports.css";
import { wireUpload } from "../imports/upload";

const POLL_EVERY = 400;

async function followJob(form: HTMLFormElement): Promise<void> {
  const response = await fetch("?progress").catch(() => null);
  // A server that is away or restarting will take the job up again.
  if (response && response.status < 500) {
    const report = await response.json().catch(() => null);
    if (!["waiting", "running"].includes(report?.status)) return location.reload();
    form.querySelector("progress")?.setAttribute("value", report.progress);
    const doing = report.doing || (report.status === "waiting" ? "Waiting its turn" : "Starting");
    form.querySelector("[role=status]")?.replaceChildren(doing);
  }
  setTimeout(() => followJob(form), POLL_EVERY);
}

function wireAnswers(form: HTMLFormElement): void {
  const update = form.querySelector<HTMLButtonElement>("[data-update-preview]");
  form.addEventListener("change", ({ target }) => {
    if (!update || !(target instanceof HTMLSelectElement) || !("question" in target.dataset)) return;
    update.hidden = false;
  });
  // A map can have hundreds of tiles, and the server remembers what was said before.
  form.addEventListener("formdata", ({ formData }) => {
    for (const select of form.querySelectorAll("select"))
      if (select.selectedOptions[0]?.defaultSelected) formData.delete(select.name);
  });
}

document.querySelectorAll<HTMLFormElement>("[data-upload]").forEach(wireUpload);
document.querySelectorAll<HTMLFormElement>("[data-working]").forEach(followJob);
document.querySelectorAll<HTMLFormElement>("[data-answers]").forEach(wireAnswers);
