import { signal } from "@preact/signals";
import type {
  AnnotationViewMessage,
  FrameMessage,
  FromBrowser,
  HistoryMessage,
  PresenceMessage,
  PrivateLogMessage,
  Question,
  Reply,
  ToBrowser,
} from "./generated";
import type { Outbox } from "./outbox";
import { noteSent } from "./repeats";

/** The connection is not retried after `forbidden` or `moved`. */
export type ConnectionStatus = "connecting" | "open" | "reconnecting" | "forbidden" | "moved";
export type TableMessage =
  FrameMessage | PrivateLogMessage | HistoryMessage | PresenceMessage | AnnotationViewMessage;

export interface Listener {
  onMessage(message: TableMessage): void;
  /** A command from before the page was loaded has been refused. */
  refused(reason: string): void;
}

const FINAL_CODES: Record<number, ConnectionStatus> = { 4403: "forbidden", 4301: "moved" };
const TOO_BIG = 1009;
const ACK_EVERY = 5;
const HEARTBEAT_MS = 10_000;
const RETRY_MS = [250, 500, 1000, 2000, 4000];

/** The table's socket. It reconnects by itself, and sends each command until it has a receipt. */
export class Connection {
  readonly status = signal<ConnectionStatus>("connecting");
  /** How many commands wait for a receipt. */
  readonly unsent = signal(0);

  private socket: WebSocket | null = null;
  private receipts = new Map<string, (refused: string | null) => void>();
  private replies = new Map<string, (reply: Reply | null) => void>();
  private asked = 0;
  private unacknowledged = 0;
  private failures = 0;
  private heard = true;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly url: string,
    private readonly outbox: Outbox,
    private readonly listener: Listener,
  ) {
    this.unsent.value = outbox.waiting.length;
  }

  open(): void {
    const socket = new WebSocket(this.url);
    this.socket = socket;
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = (event) => this.disconnected(event.code);
    this.heard = false;
    this.after(HEARTBEAT_MS, () => this.heartbeat());
  }

  /**
   * Call this when the network or the tab is back. It retries at once, or tests a socket that may have died.
   */
  wake(): void {
    if (this.status.value === "reconnecting" && !this.socket) this.open();
    else if (this.status.value === "open" && this.heard) this.heartbeat();
  }

  /** Resolves to the refusal, or to null once the command is stored. A repeat shares the first one's receipt. */
  command(command: object): Promise<string | null> {
    noteSent();
    const repeated = this.outbox.repeatedBy(command);
    const message = repeated ?? this.outbox.add(command);
    this.unsent.value = this.outbox.waiting.length;
    if (!repeated) this.send(message);
    const earlier = this.receipts.get(message.id);
    return new Promise((resolve) =>
      this.receipts.set(message.id, (refused) => {
        earlier?.(refused);
        resolve(refused);
      }),
    );
  }

  /**
   * Resolves to null when there is no connection, or it drops first. The server drops and refuses an unanswered
   * question of the same kind and `topic`.
   */
  ask(question: Question, topic?: string): Promise<Reply | null> {
    const id = `q${++this.asked}`;
    if (!this.send({ type: "question", id, question, topic: topic ?? id })) return Promise.resolve(null);
    return new Promise((resolve) => this.replies.set(id, resolve));
  }

  send(message: FromBrowser): boolean {
    if (this.status.peek() !== "open" || !this.socket) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  private receive(message: ToBrowser): void {
    this.heard = true;
    switch (message.type) {
      case "beat":
        break;
      case "reply":
        this.reply(message.id, message.reply);
        break;
      case "receipt":
        this.receipt(message.id, message.refused);
        break;
      case "frame":
        this.frame(message);
        break;
      default:
        this.listener.onMessage(message);
    }
  }

  private frame(frame: FrameMessage): void {
    if (this.status.value !== "open") {
      this.failures = 0;
      this.status.value = "open";
      for (const message of this.outbox.waiting) this.send(message);
    }
    if (frame.view || ++this.unacknowledged >= ACK_EVERY) {
      this.unacknowledged = 0;
      this.send({ type: "ack", number: frame.number });
    }
    this.listener.onMessage(frame);
  }

  private reply(id: string, reply: Reply | null): void {
    this.replies.get(id)?.(reply);
    this.replies.delete(id);
  }

  private receipt(id: string | null, refused: string | null): void {
    // A question that the server cannot read is refused like any other malformed message.
    if (id !== null && this.replies.has(id)) {
      this.reply(id, { reply: "refused", refused: refused ?? "" });
      return;
    }
    const resolve = id === null ? undefined : this.receipts.get(id);
    if (id !== null) {
      this.receipts.delete(id);
      this.outbox.remove(id);
      this.unsent.value = this.outbox.waiting.length;
    }
    if (resolve) resolve(refused);
    else if (refused) this.listener.refused(refused);
  }

  private heartbeat(): void {
    if (!this.heard) {
      this.disconnected(0);
      return;
    }
    this.heard = false;
    this.send({ type: "beat" });
    this.after(HEARTBEAT_MS, () => this.heartbeat());
  }

  private disconnected(code: number): void {
    if (this.socket) {
      this.socket.onmessage = null;
      this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    const final = FINAL_CODES[code];
    this.status.value = final ?? "reconnecting";
    for (const id of [...this.replies.keys()]) this.reply(id, null);
    // Sending these again would reach another fight, or break the next socket as well.
    if (final || code === TOO_BIG) {
      const reason = final ? "This table is closed." : "That was too large to send.";
      for (const { id } of this.outbox.waiting) this.receipt(id, reason);
    }
    if (final) {
      clearTimeout(this.timer);
      return;
    }
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)] ?? 0;
    // The jitter keeps a crowd from returning to a restarted server all at once.
    this.after(wait * (1 + Math.random() / 2), () => this.open());
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}
