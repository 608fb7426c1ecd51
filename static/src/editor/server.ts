// What the editor asks of the server. vtt/pages/maps/views.py is the other end.
import type { Forms } from "../net/generated";
import { DISK_FULL } from "../net/statuses";
import type { MapDraft } from "./map-draft";

export interface Version {
  revision: number;
  draft: MapDraft;
}

export interface EditorBoot {
  version: Version;
  materials: Forms["materials"];
  hazards: Forms["hazards"];
  kinds: [kind: string, name: string][];
  longest_side: number;
  picture_bytes: number;
  picture_limits: string;
  csrf: string;
  urls: { draft: string; maps: string; generate: string; upload: string };
}

/** A `temporary` error, such as a lost connection, may go away by itself. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly temporary = false,
  ) {
    super(message);
  }
}

const NO_ACCESS =
  "This map is gone, or you were signed out. Sign in again in another tab, and it will be saved.";
const TIMEOUT_MS = 120_000;

export class Server {
  constructor(private readonly boot: EditorBoot) {}

  /** Resolves to the new revision, or to another GM's version if they saved first. */
  save(version: Version): Promise<Version | { revision: number }> {
    return this.ask(this.boot.urls.draft, "PUT", JSON.stringify(version));
  }

  newerThan(revision: number): Promise<Version | null> {
    return this.ask(`${this.boot.urls.draft}?since=${revision}`);
  }

  generate(query: Record<string, string>): Promise<MapDraft> {
    return this.ask(`${this.boot.urls.generate}?${new URLSearchParams(query)}`);
  }

  upload(file: File): Promise<{ url: string }> {
    const form = new FormData();
    form.set("picture", file);
    return this.ask(this.boot.urls.upload, "POST", form);
  }

  private async ask<T>(url: string, method = "GET", body?: BodyInit): Promise<T> {
    // Signing in again changes the token, and the cookie has the newest.
    const headers = { "X-CSRFToken": document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1] ?? this.boot.csrf };
    const signal = body instanceof FormData ? null : AbortSignal.timeout?.(TIMEOUT_MS);
    try {
      const response = await fetch(url, { method, body, headers, signal });
      if (response.status === DISK_FULL) throw new RequestError("The server's disk is full.", true);
      if (response.status >= 500) throw new RequestError("The server had a fault.", true);
      const isJson = response.headers.get("Content-Type") === "application/json";
      if (!isJson && response.status !== 204) throw new RequestError(NO_ACCESS);
      const answer = isJson ? await response.json() : null;
      if (answer?.error) throw new RequestError(answer.error);
      return answer;
    } catch (error) {
      throw error instanceof RequestError ? error : new RequestError("The server cannot be reached.", true);
    }
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof RequestError) return error.message;
  throw error;
}
