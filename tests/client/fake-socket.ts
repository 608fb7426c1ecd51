// A fake WebSocket whose server side the tests play, and the smallest view that a table needs.
import { afterEach, beforeEach, vi } from "vitest";
import type {
  Boot,
  FromBrowser,
  LogLine,
  Question,
  Reply,
  ToBrowser,
  UnitView,
  View,
} from "../../static/src/net/generated";
import { Table } from "../../static/src/state/table";

export class FakeSocket {
  static all: FakeSocket[] = [];
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;
  sent: FromBrowser[] = [];
  private answered = new Set<string>();

  constructor() {
    FakeSocket.all.push(this);
  }

  static get latest(): FakeSocket {
    const socket = FakeSocket.all.at(-1);
    if (!socket) throw new Error("No socket has been opened.");
    return socket;
  }

  send(text: string): void {
    this.sent.push(JSON.parse(text));
  }

  close(): void {}

  async tell(message: ToBrowser): Promise<void> {
    this.onmessage?.({ data: JSON.stringify(message) });
    await vi.advanceTimersByTimeAsync(0);
  }

  greet(view = viewOf(), log: LogLine[] = []): Promise<void> {
    return this.tell({ type: "frame", number: 1, view, patch: null, log });
  }

  drop(code = 1006): void {
    this.onclose?.({ code });
  }

  get commands() {
    return this.sent.filter((message) => message.type === "command");
  }

  /** The questions of one kind that have no reply yet. */
  open(ask: Question["ask"]) {
    const questions = this.sent.filter((message) => message.type === "question");
    return questions.filter(({ id, question }) => question.ask === ask && !this.answered.has(id));
  }

  reply(ask: Question["ask"], reply: Reply): Promise<void> {
    const [asked] = this.open(ask);
    if (!asked) throw new Error(`The page has not asked for ${ask}.`);
    this.answered.add(asked.id);
    return this.tell({ type: "reply", id: asked.id, reply });
  }
}

beforeEach(() => {
  const stored = new Map<string, string>();
  FakeSocket.all = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  vi.stubGlobal("sessionStorage", { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

export function openTable(role: Boot["role"] = "player"): Table {
  const side = role === "player" ? "players" : null;
  const table = new Table(
    {
      socket: "/ws",
      role,
      seat: "me",
      side,
      name: "Me",
      about: "/",
      link: "/",
      home: null,
      encounter: null,
      viewpoint: null,
    },
    "",
  );
  table.connection.open();
  return table;
}

export function unitOf(id: string, fields: Partial<UnitView> = {}): UnitView {
  const card = { subtitle: "", meters: [], badges: [], stats: [], diagram: [], tables: [] };
  return {
    ...{
      id,
      name: id,
      side: "players",
      controller: null,
      at: [0, 0],
      hexes: [[0, 0]],
      facing: 0,
      altitude: 0,
    },
    ...{
      look: { silhouette: "person", state: null, rounds_left: null, figures: 0 },
      picture: "",
      health: 1,
      defeated: false,
      card,
      auras: [],
    },
    ...{ orders: null, ability_orders: [], readied: null, secrets: null },
    ...fields,
  };
}

export function viewOf(units = [unitOf("ada"), unitOf("raider", { side: "enemies" })]): View {
  return {
    ...{
      name: "Test",
      game: "Test",
      ghosts: {},
      items: [],
      zones: [],
      prompt: null,
      undo: null,
      redo: null,
      gm: null,
    },
    ...{ areas: [], hand_tools: false, requests: [] },
    board: {
      ...{ rows: {}, edges: [], labels: [], orientation: "pointy" },
      ...{ metres_per_hex: 2, sight_range: 30, theme: "grass", picture: null },
    },
    fog: { mode: "off", visible: null },
    units: Object.fromEntries(units.map((unit) => [unit.id, unit])),
    turn: {
      ...{ phase: "running", paused: false, free: false, round: 1, round_limit: null },
      ...{ active: units[0]?.id ?? null, choosing: null, slots: [], token: "first", winner: null },
    },
  };
}

export function lineOf(id: string): LogLine {
  const working = { rolls: [], modifiers: [], details: [], cues: [], reversal: null, recipient: null };
  return { id, kind: "note", spans: [], tone: "neutral", speaker: null, private: false, ...working };
}
