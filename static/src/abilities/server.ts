import { signal } from "@preact/signals";
import type { FormValues } from "../forms/schema";
import type {
  AbilityForms,
  AbilityLibrary,
  Exported,
  KeptAbility,
  Readings,
  TrialView,
} from "../net/generated";
import { fetchOnce } from "../net/repeats";
import { DISK_FULL } from "../net/statuses";

/** A reply, or the sentence that says why there is none. */
export type Answer<T> = T | string;

const MAX_FILE_BYTES = 2 * 2 ** 20;

/** The editor's routes under one seat's address, which is `link`. */
export class AbilityServer {
  readonly forms = signal<AbilityForms | null>(null);
  readonly failure = signal<string | null>(null);

  constructor(readonly link: string) {}

  /** Call it again to see what others have put in the library. */
  async load(): Promise<void> {
    const forms = await this.fetched<AbilityForms>("forms", {});
    this.failure.value = typeof forms === "string" ? forms : null;
    if (typeof forms !== "string") this.forms.value = forms;
  }

  read(abilities: unknown[], counters: string[]): Promise<Answer<Readings>> {
    return this.post("read", { abilities, counters });
  }

  trial(asked: { ability: FormValues; counters: string[]; sheet?: FormValues; seed: number }) {
    return this.post<TrialView>("try", asked);
  }

  keep(ability: FormValues, shared: boolean, kept?: Pick<KeptAbility, "id" | "revision">) {
    return this.changeLibrary("keep", { ability, shared, id: kept?.id, revision: kept?.revision });
  }

  discard({ id }: KeptAbility) {
    return this.changeLibrary("discard", { id });
  }

  async upload(file: File): Promise<Answer<AbilityLibrary>> {
    if (file.size > MAX_FILE_BYTES)
      return `A file of abilities may be at most ${MAX_FILE_BYTES / 2 ** 20} MB.`;
    const body = new FormData();
    body.append("file", file);
    return this.changeLibrary("import", body);
  }

  /** Resolves to why it failed, or null. */
  async download(abilities: FormValues[]): Promise<string | null> {
    const file = await this.post<Exported>("export", { abilities });
    if (typeof file === "string") return file;
    const href = URL.createObjectURL(new Blob([file.text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return null;
  }

  private async changeLibrary(route: string, body: object): Promise<Answer<AbilityLibrary>> {
    const library = await this.post<AbilityLibrary>(route, body);
    if (typeof library === "string") await this.load();
    else if (this.forms.value) this.forms.value = { ...this.forms.value, library };
    return library;
  }

  private post<T>(route: string, body: object): Promise<Answer<T>> {
    const headers = { "X-CSRFToken": this.forms.value?.csrf ?? "" };
    return this.fetched(route, {
      method: "POST",
      ...(body instanceof FormData
        ? { body, headers }
        : { body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } }),
    });
  }

  private async fetched<T>(route: string, request: RequestInit): Promise<Answer<T>> {
    try {
      const response = await (request.method === "POST" ? fetchOnce : fetch)(
        `${this.link}abilities/${route}/`,
        request,
      );
      if (response.status === DISK_FULL) return "The server's disk is full, so nothing can be saved.";
      if (!response.ok) return "That did not work. Load the page again.";
      const reply = await response.json();
      return reply.refused ?? reply;
    } catch {
      return "The server is not answering. Try again.";
    }
  }
}
