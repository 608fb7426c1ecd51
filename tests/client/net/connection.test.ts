import { expect, test, vi } from "vitest";
import { FakeSocket, lineOf, openTable, viewOf } from "../fake-socket";

test("a command without a receipt is sent again, under the same id, after a drop", async () => {
  const table = openTable();
  await FakeSocket.latest.greet();
  const accepted = table.send({ do: "end_turn" });
  const [first] = FakeSocket.latest.commands;

  FakeSocket.latest.drop();
  expect(table.connection.status.value).toBe("reconnecting");
  await vi.advanceTimersByTimeAsync(1000);
  expect(FakeSocket.latest.commands).toEqual([]);
  await FakeSocket.latest.greet();

  expect(FakeSocket.all).toHaveLength(2);
  expect(FakeSocket.latest.commands).toEqual([first]);
  await FakeSocket.latest.tell({ type: "receipt", id: first?.id ?? "", refused: null });
  expect(await accepted).toBe(true);
  expect(table.connection.unsent.value).toBe(0);
});

test("a reload resends only what had no receipt, and shows its refusal", async () => {
  const before = openTable();
  await FakeSocket.latest.greet();
  void before.send({ do: "say", text: "stored" });
  void before.send({ do: "say", text: "lost" });
  const [stored, lost] = FakeSocket.latest.commands;
  await FakeSocket.latest.tell({ type: "receipt", id: stored?.id ?? "", refused: null });

  const after = openTable();
  await FakeSocket.latest.greet();
  expect(FakeSocket.latest.commands).toEqual([lost]);
  await FakeSocket.latest.tell({ type: "receipt", id: lost?.id ?? "", refused: "Too late." });
  expect(after.refusal.value).toBe("Too late.");
});

test("a page that may not use storage still sends", async () => {
  vi.stubGlobal("sessionStorage", undefined);
  const table = openTable();
  await FakeSocket.latest.greet();
  void table.send({ do: "end_turn" });
  expect(FakeSocket.latest.commands).toHaveLength(1);
});

test("a socket that echoes beats is kept, and a silent one is replaced", async () => {
  openTable();
  await FakeSocket.latest.greet();
  for (let beat = 0; beat < 3; beat++) {
    await vi.advanceTimersByTimeAsync(10_000);
    expect(FakeSocket.latest.sent.at(-1)).toEqual({ type: "beat" });
    await FakeSocket.latest.tell({ type: "beat" });
  }
  expect(FakeSocket.all).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(21_000);
  expect(FakeSocket.all).toHaveLength(2);
});

test.each([
  [4403, "forbidden"],
  [4301, "moved"],
])("close code %i ends it, and no command is carried to another fight", async (code, status) => {
  const table = openTable();
  await FakeSocket.latest.greet();
  const accepted = table.send({ do: "end_turn" });
  FakeSocket.latest.drop(code);
  await vi.advanceTimersByTimeAsync(60_000);
  expect([table.connection.status.value, FakeSocket.all.length, await accepted]).toEqual([status, 1, false]);

  openTable();
  await FakeSocket.latest.greet();
  expect(FakeSocket.latest.commands).toEqual([]);
});

test("frames are acknowledged at least every 20", async () => {
  openTable();
  await FakeSocket.latest.greet();
  for (let number = 2; number <= 60; number++) {
    await FakeSocket.latest.tell({ type: "frame", number, view: null, patch: null, log: [] });
    const acknowledged = FakeSocket.latest.sent.findLast((message) => message.type === "ack")?.number ?? 0;
    expect(number - acknowledged).toBeLessThan(20);
  }
});

test("the log has no doubles and no gaps across reconnections", async () => {
  const table = openTable();
  const ids = () => table.log.lines.value.map((line) => line.id).join("");
  await FakeSocket.latest.greet(viewOf(), [..."cde"].map(lineOf));
  await FakeSocket.latest.tell({ type: "history", log: [..."ab"].map(lineOf) });
  await FakeSocket.latest.tell({ type: "private_log", log: [..."ef"].map(lineOf) });
  expect(ids()).toBe("abcdef");
  await FakeSocket.latest.greet(viewOf(), [..."efg"].map(lineOf));
  expect(ids()).toBe("abcdefg");
  await FakeSocket.latest.greet(viewOf(), [..."xyz"].map(lineOf));
  expect([ids(), table.log.reachesStart.value]).toEqual(["xyz", false]);
});

test("a command that is given again while reconnecting is sent once, and both callers hear", async () => {
  const table = openTable();
  await FakeSocket.latest.greet();
  FakeSocket.latest.drop();
  const answers = [1, 2].map(() => table.send({ do: "damage", units: ["A"], amount: "3" }));
  await vi.advanceTimersByTimeAsync(1000);
  await FakeSocket.latest.greet();
  expect(FakeSocket.latest.commands).toHaveLength(1);
  await FakeSocket.latest.tell({
    type: "receipt",
    id: FakeSocket.latest.commands[0]?.id ?? "",
    refused: null,
  });
  expect(await Promise.all(answers)).toEqual([true, true]);

  void table.send({ do: "damage", units: ["A"], amount: "3" });
  expect(FakeSocket.latest.commands).toHaveLength(2);
});

test("a command that comes again after another is no repeat", async () => {
  const table = openTable();
  await FakeSocket.latest.greet();
  for (const paused of [true, false, true]) void table.send({ do: "pause", paused });
  expect(FakeSocket.latest.commands).toHaveLength(3);
});

test("an undo strikes out lines that are paged in later, and a redo restores them", async () => {
  const table = openTable();
  const struck = () => table.log.lines.value.filter((line) => line.isUndone).map((line) => line.id);
  const undo = { ...lineOf("u.0"), reversal: { struck: ["a", "b"], restored: [] } };
  await FakeSocket.latest.greet(viewOf(), [lineOf("b.0"), lineOf("chat.0"), undo]);
  await FakeSocket.latest.tell({ type: "history", log: ["z.0", "a.0", "a.1"].map(lineOf) });
  expect(struck()).toEqual(["a.0", "a.1", "b.0"]);
  const log = [{ ...lineOf("r.0"), reversal: { struck: [], restored: ["a", "b"] } }];
  await FakeSocket.latest.tell({ type: "frame", number: 2, view: null, patch: null, log });
  expect(struck()).toEqual([]);
});
