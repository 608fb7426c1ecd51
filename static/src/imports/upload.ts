import { DISK_FULL } from "../net/statuses";

/** Files are sent in chunks of this size, since one request may hold far less than a map or an archive. */

const CHUNK_BYTES = 8 * 2 ** 20;
const TRIES = 3;

type Named = [path: string, file: File];

/** The server refused the upload. The message is fit to show to the user. */
class Refused extends Error {}

async function filesUnder(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Named[] = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (!entries.length) return found;
    found.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

function named(files: FileList): Named[] {
  return [...files].map((file) => [file.name, file]);
}

async function dropped({ items, files }: DataTransfer): Promise<Named[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some((entry) => entry.isDirectory)
    ? (await Promise.all(entries.map(filesUnder))).flat()
    : named(files);
}

async function answerTo(address: string, request: RequestInit, tries = 1): Promise<{ address?: string }> {
  let response: Response;
  try {
    response = await fetch(address, request);
  } catch (error) {
    if (tries <= 1 || request.signal?.aborted) throw error;
    await new Promise((done) => setTimeout(done, 1000));
    return answerTo(address, request, tries - 1);
  }
  if (response.status === DISK_FULL) throw new Refused(await response.text());
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Refused(
    answer?.refused ?? `The server did not take the upload (${response.status}). Reload the page.`,
  );
}

/** Resolves to the address of the upload's own page. */
async function send(
  form: HTMLFormElement,
  files: Named[],
  signal: AbortSignal,
  onProgress: (part: number) => void,
) {
  const headers = { "X-CSRFToken": String(new FormData(form).get("csrfmiddlewaretoken")) };
  const listing = JSON.stringify(files.map(([path, file]) => [path, file.size]));
  const { address = "" } = await answerTo(location.pathname, {
    method: "POST",
    body: listing,
    headers,
    signal,
  });
  const whole = new Blob(files.map(([, file]) => file));
  let at = 0;
  do {
    const body = whole.slice(at, at + CHUNK_BYTES);
    await answerTo(`${address}?at=${at}`, { method: "PUT", body, headers, signal }, TRIES);
    at += CHUNK_BYTES;
    onProgress(at / (whole.size || 1));
  } while (at < whole.size);
  return address;
}

export function wireUpload(form: HTMLFormElement): void {
  const input = form.querySelector<HTMLInputElement>("[type=file]");
  const sending = form.querySelector<HTMLElement>(".sending");
  const alert = form.querySelector<HTMLElement>("[role=alert]");
  const bar = form.querySelector("progress");
  if (!input || !sending || !alert || !bar) return;
  let current: AbortController | undefined;

  const upload = async (files: Named[] | Promise<Named[]>) => {
    current?.abort();
    const own = new AbortController();
    current = own;
    [sending.hidden, alert.hidden, bar.value] = [false, true, 0];
    try {
      const onProgress = (part: number) => bar.setAttribute("value", String(part));
      location.assign(await send(form, await files, own.signal, onProgress));
    } catch (error) {
      alert.textContent =
        error instanceof Refused
          ? error.message
          : "The upload broke off. Check the connection, and choose the files again.";
      alert.hidden = own.signal.aborted;
    }
    if (current === own) [sending.hidden, input.value] = [true, ""];
  };

  input.addEventListener("change", () => input.files?.length && upload(named(input.files)));
  sending.querySelector("button")?.addEventListener("click", () => current?.abort());
  // The whole page accepts a drop. Otherwise a drop outside the box would make the browser open the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("ready");
  });
  document.addEventListener("dragleave", () => form.classList.remove("ready"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.remove("ready");
    upload(dropped(event.dataTransfer));
  });
  // The user may have chosen files before this script ran.
  if (input.files?.length) upload(named(input.files));
}
