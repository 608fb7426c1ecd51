import type { CommandMessage } from "./generated";
import { readStored, writeStored } from "./storage";

/** Commands that have no receipt yet. They outlast a reload and keep their ids, so each is applied once. */
export class Outbox {
  private messages: CommandMessage[];

  constructor(private readonly key: string) {
    const stored = readStored("sessionStorage", key);
    this.messages = Array.isArray(stored) ? stored.filter((each) => each?.type === "command") : [];
  }

  get waiting(): readonly CommandMessage[] {
    return this.messages;
  }

  add(command: object): CommandMessage {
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
