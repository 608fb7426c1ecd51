import type { CommandMessage } from "./generated";
import { identityOf } from "./repeats";
import { readStored, writeStored } from "./storage";

/** Commands that have no receipt yet. They outlast a reload and keep their ids, so each is applied once. */
export class Outbox {
  private messages: CommandMessage[];
  private latestIdentity: string;

  constructor(private readonly key: string) {
    const stored = readStored("sessionStorage", key);
    this.messages = Array.isArray(stored) ? stored.filter((each) => each?.type === "command") : [];
    this.latestIdentity = identityOf(this.messages.at(-1)?.command);
  }

  get waiting(): readonly CommandMessage[] {
    return this.messages;
  }

  /** The latest command, if it is still waiting and this one only repeats it. */
  repeatedBy(command: object): CommandMessage | null {
    const latest = this.messages.at(-1);
    const identity = identityOf(command);
    return latest && identity === this.latestIdentity && identity === identityOf(latest.command)
      ? latest
      : null;
  }

  add(command: object): CommandMessage {
    this.latestIdentity = identityOf(command);
    const message: CommandMessage = { type: "command", id: freshId(), command: { ...command } };
    this.keep([...this.messages, message]);
    return message;
  }

  remove(id: string): void {
    this.keep(this.messages.filter((message) => message.id !== id));
  }

  private keep(messages: CommandMessage[]): void {
    this.messages = messages;
    writeStored("sessionStorage", this.key, messages);
  }
}

/** `crypto.randomUUID` is missing on plain-http origins, such as a GM's laptop on the local network. */
function freshId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
