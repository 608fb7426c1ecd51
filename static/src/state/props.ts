// The GM's Props tool: what a click on the map places, and which prop or pin is being edited.
import { batch, computed, signal } from "@preact/signals";
import { sameHex } from "../board/hexes";
import type { Hex, NewProp, Pin } from "../net/generated";
import type { Table } from "./table";

export const PROP_KINDS = {
  Terminal: { icon: "terminal", use: "Use" },
  Lever: { icon: "lever", use: "Pull" },
  Crate: { icon: "crate", use: "Open", once: true },
  Key: { icon: "key", portable: true },
  Document: { icon: "document", use: "Read", portable: true },
  Pin: null,
} satisfies Record<string, Partial<NewProp> | null>;

export class PropEditor {
  readonly kind = signal<keyof typeof PROP_KINDS>("Terminal");
  /** A prop's id, or a pin's hex. */
  readonly chosen = signal<string | Hex | null>(null);
  /** Whether the next click moves what is chosen. */
  readonly moving = signal(false);
  /** An edit that is on its way, so that the next one builds on it. */
  private readonly sent = signal<{ prop?: NewProp; pin?: Pin }>({});

  readonly prop = computed(() => {
    const [id, { prop }] = [this.chosen.value, this.sent.value];
    return prop?.id === id
      ? prop
      : (this.table.view.value?.items.find((item) => item.id === id)?.secrets ?? null);
  });
  readonly pin = computed(() => {
    const [at, { pin }] = [this.chosen.value, this.sent.value];
    const pins = [...(pin ? [pin] : []), ...(this.table.view.value?.board.pins ?? [])];
    return Array.isArray(at) ? (pins.find((each) => sameHex(each.at, at)) ?? null) : null;
  });

  constructor(private readonly table: Table) {}

  choose(chosen: string | Hex | null): void {
    batch(() => {
      this.chosen.value = chosen;
      this.moving.value = false;
    });
  }

  /** Where a hex has several things, each click chooses the next. A portable prop goes to the unit that is clicked. */
  click(at: Hex, unit: string | null, isOnPin: boolean): void {
    const [prop, pin, name] = [this.prop.value, this.pin.value, this.kind.value];
    const [view, kind] = [this.table.view.value, PROP_KINDS[name]];
    if (!view) return;
    const hasPin = view.board.pins.some((each) => sameHex(each.at, at));
    const ids = view.items.filter((item) => item.is_prop && sameHex(item.at, at)).map((item) => item.id);
    const isMove = this.moving.value;
    this.moving.value = false;
    if (isMove && prop) void this.saveProp({ ...prop, at, carrier: prop.portable ? unit : null });
    else if (isMove && pin && !hasPin) void this.movePin(pin, at);
    else if (!kind || (hasPin && isOnPin)) {
      this.choose(at);
      if (!hasPin) void this.savePin({ at, title: "Note", notes: "" });
    } else if (ids.length) this.choose(ids[(ids.indexOf(prop?.id ?? "") + 1) % ids.length] ?? null);
    else {
      // Players are sent a prop's id, so it must not count the hidden ones.
      const id = `prop-${Math.random().toString(36).slice(2, 8)}`;
      this.choose(id);
      void this.saveProp({ ...BLANK, ...kind, id, name, at, carrier: "portable" in kind ? unit : null });
    }
  }

  saveProp(prop: NewProp): Promise<boolean> {
    return this.send({ prop }, { do: "put_prop", prop });
  }

  savePin(pin: Pin): Promise<boolean> {
    return this.send({ pin }, { do: "set_pin", ...pin });
  }

  remove(): void {
    const [prop, pin] = [this.prop.value, this.pin.value];
    if (prop?.id) void this.table.send({ do: "remove_prop", prop: prop.id });
    else if (pin) void this.table.send({ do: "set_pin", at: pin.at });
    this.choose(null);
  }

  private async movePin(pin: Pin, at: Hex): Promise<void> {
    this.choose(at);
    if (await this.savePin({ ...pin, at })) await this.table.send({ do: "set_pin", at: pin.at });
  }

  private async send(
    edit: { prop?: NewProp; pin?: Pin },
    command: Parameters<Table["send"]>[0],
  ): Promise<boolean> {
    this.sent.value = edit;
    const accepted = await this.table.send(command);
    if (this.sent.value === edit) this.sent.value = {};
    return accepted;
  }
}

const BLANK = {
  hidden: false,
  find: null,
  use: "",
  check: null,
  once: false,
  says: "",
  used_by: [],
  portable: false,
} satisfies Partial<NewProp>;
